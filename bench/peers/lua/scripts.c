// Plain Lua with bindings written by hand and no sandbox. A new state for each run keeps runs
// apart, as Herald does; one state with the chunk compiled once is the fastest that Lua can go.
#include "bench.h"
#include "script_inputs.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>

typedef struct state {
    /// Null for a new one each time.
    lua_State *kept;
    lua_Integer power, size;
    uint64_t sum;
} state;

static state *state_of(lua_State *lua) {
    return *(state **)lua_getextraspace(lua);
}

static int scorch(lua_State *lua) {
    lua_getfield(lua, 1, "points");
    state_of(lua)->sum += (uint64_t)luaL_checkinteger(lua, -1);
    return 0;
}

static int pause_spell(lua_State *lua) {
    state_of(lua)->sum += luaL_checknumber(lua, 1) > 0;
    return 0;
}

/// Leaves the chunk at 1 and `params` at 2. It opens only the libraries that the spell uses.
static lua_State *open_lua(state *self) {
    lua_State *lua = luaL_newstate();
    *(state **)lua_getextraspace(lua) = self;
    luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, 1);
    lua_settop(lua, 0);
    lua_register(lua, "Scorch", scorch);
    lua_register(lua, "wait", pause_spell);
    if (luaL_loadstring(lua, SPELL) != LUA_OK) abort();
    lua_createtable(lua, 0, 2);
    lua_pushinteger(lua, self->size);
    lua_setfield(lua, 2, "size");
    lua_pushvalue(lua, 2);
    lua_setglobal(lua, "params");
    return lua;
}

static void *start_new(const bench_job *job) {
    state *self = malloc(sizeof *self);
    if (self)
        *self = (state){.power = (lua_Integer)(job->seed % 100), .size = (lua_Integer)job->size};
    return self;
}

static void *start_kept(const bench_job *job) {
    state *self = start_new(job);
    if (self) self->kept = open_lua(self);
    return self;
}

static size_t run(void *data) {
    state *self = data;
    for (int i = 0; i < SPELLS_IN_A_ROUND; i++) {
        lua_State *lua = self->kept ? self->kept : open_lua(self);
        lua_pushinteger(lua, ++self->power);
        lua_setfield(lua, 2, "power");
        lua_pushvalue(lua, 1);
        if (lua_pcall(lua, 0, 0, 0) != LUA_OK) abort();
        if (!self->kept) lua_close(lua);
    }
    return SPELLS_IN_A_ROUND;
}

static uint64_t checksum(void *data) {
    return ((state *)data)->sum;
}

static void stop(void *data) {
    state *self = data;
    if (self->kept) lua_close(self->kept);
    free(self);
}

BENCH_SIDE(lua_new, .workload = "scripts", .name = "Lua, a new state", .start = start_new,
           .run = run, .checksum = checksum, .stop = stop);
BENCH_SIDE(lua_kept, .workload = "scripts", .name = "Lua, compiled once", .start = start_kept,
           .run = run, .checksum = checksum, .stop = stop);
