// One order for the keys of a table. Lua's own changes from run to run.
#include "kit/script/sandbox.h"

#include <herald/bulk.h>
#include <stdlib.h>

typedef enum key_rank { NUMBER_KEY, STRING_KEY, BOOLEAN_KEY, HANDLE_KEY } key_rank;

typedef struct key {
    key_rank rank;
    double real;
    /// Parts the integers that round to one double.
    lua_Integer integer;
    const char *text;
    size_t length;
    /// Its place in Lua's order.
    lua_Integer position;
} key;

static key key_at(lua_State *lua, int index) {
    key found = {.text = ""};
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER:
        found.real = lua_tonumber(lua, index);
        found.integer = lua_tointeger(lua, index);
        break;
    case LUA_TSTRING:
        found.rank = STRING_KEY;
        found.text = lua_tolstring(lua, index, &found.length);
        break;
    case LUA_TBOOLEAN:
        found.rank = BOOLEAN_KEY;
        found.integer = lua_toboolean(lua, index);
        break;
    case LUA_TUSERDATA:
        found.rank = HANDLE_KEY;
        found.real = ((const hr_handle *)lua_touserdata(lua, index))->index;
        found.integer = ((const hr_handle *)lua_touserdata(lua, index))->generation;
        break;
    default:
        hr_sandbox_stop(lua, "a table with a %s as a key has no fixed order; keep a list beside it",
                        luaL_typename(lua, index));
    }
    return found;
}

static int compare_keys(const void *first, const void *second) {
    const key *a = first, *b = second;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    if (a->real != b->real) return a->real < b->real ? -1 : 1;
    if (a->integer != b->integer) return a->integer < b->integer ? -1 : 1;
    int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return order ? order : (a->length > b->length) - (a->length < b->length);
}

/// Counts a table's keys, and charges for walking them.
static int count_keys(lua_State *lua, int table) {
    const hr_sandbox *box = hr_sandbox_of(lua);
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) count++;
    hr_sandbox_charge(lua, (uint64_t)(count * box->weight));
    hr_sandbox_charge_walk(lua);
    return count;
}

lua_Integer hr_push_keys(lua_State *lua, int table) {
    const hr_context *ctx = hr_sandbox_of(lua)->ctx;
    int count = count_keys(lua, table);
    lua_createtable(lua, count, 0);
    lua_createtable(lua, count, 0);
    int unsorted = lua_gettop(lua), sorted = unsorted - 1;
    if ((size_t)count > HR_MAX_SCRATCH_SIZE / sizeof(key))
        hr_sandbox_stop(lua, "a table of %d keys is too large to put in order", count);
    key *keys = hr_scratch(ctx, NULL, (size_t)count * sizeof(key)), *next = keys;
    for (lua_pushnil(lua); lua_next(lua, table); next++) {
        *next = key_at(lua, -2);
        next->position = next - keys + 1;
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, unsorted, next->position);
    }
    qsort(keys, (size_t)count, sizeof(key), compare_keys);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, unsorted, keys[i].position);
        lua_rawseti(lua, sorted, i + 1);
    }
    hr_scratch_release(ctx, keys);
    lua_pop(lua, 1);
    return count;
}

/// Pushes the value of the key on top of the stack. False if it has none.
static bool push_value(lua_State *lua, int table) {
    lua_pushvalue(lua, -1);
    return lua_rawget(lua, table) != LUA_TNIL;
}

/// It keeps no place, so each call looks at every key.
int hr_lua_next(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    count_keys(lua, 1);
    key previous = {0}, best = {0};
    if (!lua_isnil(lua, 2)) previous = key_at(lua, 2);
    lua_pushnil(lua);
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        key found = key_at(lua, -2);
        if (previous.text && compare_keys(&found, &previous) <= 0) continue;
        if (best.text && compare_keys(&found, &best) >= 0) continue;
        best = found;
        lua_copy(lua, -2, 3);
    }
    return best.text ? 1 + push_value(lua, 1) : 1;
}

/// The upvalues are the table, its keys, and how many of them have been visited.
static int visit_next(lua_State *lua) {
    lua_Integer visited = lua_tointeger(lua, lua_upvalueindex(3));
    while (lua_rawgeti(lua, lua_upvalueindex(2), visited + 1) != LUA_TNIL) {
        lua_pushinteger(lua, ++visited);
        lua_replace(lua, lua_upvalueindex(3));
        if (push_value(lua, lua_upvalueindex(1))) return 2;
        lua_pop(lua, 2);
    }
    return 1;
}

int hr_lua_pairs(lua_State *lua) {
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) return hr_call_original(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_pushvalue(lua, 1);
    hr_push_keys(lua, 1);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, visit_next, 3);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}
