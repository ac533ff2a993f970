// Lua seeds its hash of strings from addresses and the clock. That decides when a table that has
// lost keys is rebuilt, and so how much memory a script takes and where it meets its limits.
// Lua 5.4 has no call to choose the seed, so it is written into the state before the first string
// is made.
#include "kit/script/sandbox.h"

typedef struct tagged_value {
    union {
        void *pointer;
        lua_Integer integer;
        lua_Number number;
    } value;
    unsigned char tag;
} tagged_value;

/// How Lua 5.4's private `global_State` starts.
typedef struct state_start {
    lua_Alloc allocate;
    void *user;
    ptrdiff_t total_bytes, debt;
    size_t estimate, last_atomic;
    struct {
        void *buckets;
        int count, size;
    } strings;
    tagged_value registry, unfinished_mark;
    unsigned seed;
} state_start;

/// A Lua that is laid out otherwise matches nowhere, and is left alone.
static bool is_new_state(const state_start *found, lua_Alloc allocate, const void *user) {
    return found->allocate == allocate && found->user == user && !found->strings.buckets &&
           !found->strings.count && !found->strings.size && found->registry.tag == LUA_TNIL &&
           found->unfinished_mark.tag == LUA_TNUMBER && !found->unfinished_mark.value.integer;
}

void hr_fix_hash_seed(char *state, size_t size, lua_Alloc allocate, const void *user) {
    for (size_t at = 0; at + sizeof(state_start) <= size; at += sizeof(void *)) {
        state_start found;
        memcpy(&found, state + at, sizeof found);
        if (!is_new_state(&found, allocate, user)) continue;
        memset(state + at + offsetof(state_start, seed), 0, sizeof found.seed);
        return;
    }
}
