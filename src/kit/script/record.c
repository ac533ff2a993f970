// A script's globals: calls that add to the outline, and parameters that come from it.
#include "kit/script/sandbox.h"

enum { INSTRUCTIONS_PER_VALUE = 4 };

static void add_value(lua_State *lua, hr_outline_string key, int index);

static hr_outline *outline_of(lua_State *lua) {
    return &hr_sandbox_of(lua)->outline;
}

static hr_outline_string keep_string(lua_State *lua, int index) {
    size_t length;
    const char *text = lua_tolstring(lua, index, &length);
    if (strlen(text) != length) hr_sandbox_stop(lua, "text in a message cannot hold a zero byte");
    return hr_outline_keep(outline_of(lua), text, length);
}

static void open_item(lua_State *lua, hr_item item) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    hr_outline_open(hr_sandbox_here(lua), item);
    hr_sandbox_charge(lua, INSTRUCTIONS_PER_VALUE);
}

static void add_entries(lua_State *lua, int table) {
    lua_Integer count = hr_push_keys(lua, table);
    int keys = lua_gettop(lua);
    for (lua_Integer i = 1; i <= count; i++) {
        bool is_named = lua_rawgeti(lua, keys, i) == LUA_TSTRING;
        if (!is_named && lua_tointeger(lua, -1) != i)
            hr_sandbox_stop(lua, "a table in a message must have names, or be a list with no gaps");
        hr_outline_string key = is_named ? keep_string(lua, -1) : 0;
        lua_rawget(lua, table);
        add_value(lua, key, keys + 1);
        lua_settop(lua, keys);
    }
    lua_pop(lua, 1);
}

/// An error here cannot be caught, since it leaves a message half made.
static void add_block(lua_State *lua, hr_outline_string key, int function) {
    open_item(lua, (hr_item){.kind = HR_ITEM_BLOCK, .key = key});
    hr_outline_place place = outline_of(lua)->place;
    lua_pushvalue(lua, function);
    if (lua_pcall(lua, 0, 0, 0) != LUA_OK) hr_sandbox_take_error(lua);
    outline_of(lua)->place = place;
    hr_outline_close(outline_of(lua));
}

static hr_item item_of_scalar(lua_State *lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN:
        return (hr_item){.kind = HR_ITEM_BOOL,
                         .number = hr_number_of_integer(lua_toboolean(lua, index))};
    case LUA_TNUMBER:
        return (hr_item){.kind = HR_ITEM_NUMBER,
                         .number = lua_isinteger(lua, index)
                                       ? hr_number_of_integer(lua_tointeger(lua, index))
                                       : hr_number_of_real(lua_tonumber(lua, index))};
    case LUA_TSTRING: return (hr_item){.kind = HR_ITEM_TEXT, .text = keep_string(lua, index)};
    case LUA_TUSERDATA:
        return (hr_item){.kind = HR_ITEM_HANDLE,
                         .handle = *(hr_handle *)lua_touserdata(lua, index)};
    default:
        hr_sandbox_stop(lua, "a message cannot hold a %s", luaL_typename(lua, index));
        return (hr_item){0};
    }
}

static void add_value(lua_State *lua, hr_outline_string key, int index) {
    if (lua_isfunction(lua, index)) {
        add_block(lua, key, index);
    } else if (lua_istable(lua, index)) {
        open_item(lua, (hr_item){.kind = HR_ITEM_TABLE, .key = key});
        add_entries(lua, index);
        hr_outline_close(outline_of(lua));
    } else {
        hr_item item = item_of_scalar(lua, index);
        item.key = key;
        hr_outline_add(outline_of(lua), item);
    }
    hr_sandbox_charge(lua, INSTRUCTIONS_PER_VALUE);
}

static int add_call(lua_State *lua) {
    int count = lua_gettop(lua);
    if (count == 1 && lua_istable(lua, 1))
        add_entries(lua, 1);
    else
        for (int i = 1; i <= count; i++) add_value(lua, 0, i);
    return 0;
}

/// `Name { field = value }`, or `Name(value, ...)`. The upvalue is the name in the outline.
static int call_message(lua_State *lua) {
    hr_outline_string name = (hr_outline_string)lua_tointeger(lua, lua_upvalueindex(1));
    int count = lua_gettop(lua);
    open_item(lua, (hr_item){.kind = HR_ITEM_CALL, .text = name});
    // Protected, so that not even a stack overflow leaves the call open and the script running.
    lua_pushcfunction(lua, add_call);
    lua_insert(lua, 1);
    if (lua_pcall(lua, count, 0, 0) != LUA_OK) hr_sandbox_take_error(lua);
    hr_outline_close(outline_of(lua));
    hr_sandbox_check(lua);
    return 0;
}

static int nest(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    add_value(lua, 0, 1);
    return 0;
}

/// Goes by index, since the items move as the outline grows.
static void copy_contents(lua_State *lua, uint32_t holder) {
    hr_outline *outline = outline_of(lua);
    uint32_t end = holder + outline->items[holder].span;
    for (uint32_t i = holder + 1; i < end; i += outline->items[i].span) {
        hr_outline_open(outline, outline->items[i]);
        hr_sandbox_charge(lua, INSTRUCTIONS_PER_VALUE);
        copy_contents(lua, i);
        hr_outline_close(outline);
    }
}

/// An action among the parameters is a function that records its steps.
static int record_parameter(lua_State *lua) {
    hr_sandbox_here(lua);
    copy_contents(lua, (uint32_t)lua_tointeger(lua, lua_upvalueindex(1)));
    return 0;
}

/// One object is always the same userdata, so it can be compared and be a key. A script can make
/// no other userdata, and so cannot forge a handle.
static void push_handle(lua_State *lua, hr_handle handle) {
    lua_Integer id = (lua_Integer)((uint64_t)handle.index << 32 | handle.generation);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, "handles");
    if (lua_rawgeti(lua, -1, id) == LUA_TNIL) {
        lua_pop(lua, 1);
        *(hr_handle *)lua_newuserdatauv(lua, sizeof handle, 0) = handle;
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, id);
    }
    lua_remove(lua, -2);
}

static void push_number(lua_State *lua, const hr_item *item) {
    int64_t integer;
    if (item->schema->kind != HR_KIND_FLOAT &&
        hr_number_set(HR_SCHEMA(int64_t), &integer, item->number))
        lua_pushinteger(lua, integer);
    else
        lua_pushnumber(lua, item->number.real);
}

static void offer_keys(lua_State *lua, int table, hr_suggestion *nearest) {
    for (lua_Integer i = hr_push_keys(lua, table); i > 0; i--) {
        if (lua_rawgeti(lua, -1, i) == LUA_TSTRING)
            hr_suggestion_offer(nearest, lua_tostring(lua, -1));
        lua_pop(lua, 1);
    }
}

static int refuse_parameter(lua_State *lua) {
    if (!lua_istable(lua, 1) || lua_type(lua, 2) != LUA_TSTRING) return 0;
    hr_suggestion nearest = {.wanted = lua_tostring(lua, 2)};
    offer_keys(lua, 1, &nearest);
    hr_sandbox_stop(lua, "the parameters have no field \"%.60s\"%s", nearest.wanted, nearest.hint);
    return 0;
}

static void set_fallback(lua_State *lua, lua_CFunction fallback) {
    lua_createtable(lua, 0, 1);
    lua_pushcfunction(lua, fallback);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
}

/// `lua_pushstring` reuses text by its address, which would make the memory used vary.
static void push_text(lua_State *lua, const char *text) {
    lua_pushlstring(lua, text, strlen(text));
}

static void push_item(lua_State *lua, const hr_item *item);

static void push_table(lua_State *lua, const hr_item *table) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_newtable(lua);
    lua_Integer position = 0;
    HR_EACH_ITEM (item, table) {
        push_item(lua, item);
        if (item->key)
            lua_setfield(lua, -2, hr_outline_text(outline_of(lua), item->key));
        else
            lua_rawseti(lua, -2, ++position);
    }
    set_fallback(lua, refuse_parameter);
}

static void push_item(lua_State *lua, const hr_item *item) {
    switch (item->kind) {
    case HR_ITEM_BOOL: lua_pushboolean(lua, item->number.magnitude != 0); break;
    case HR_ITEM_NUMBER: push_number(lua, item); break;
    case HR_ITEM_TEXT:
    case HR_ITEM_WORD: push_text(lua, hr_outline_text(outline_of(lua), item->text)); break;
    case HR_ITEM_HANDLE: push_handle(lua, item->handle); break;
    case HR_ITEM_TABLE:
    case HR_ITEM_CALL: push_table(lua, item); break;
    case HR_ITEM_BLOCK:
        lua_pushinteger(lua, item - outline_of(lua)->items);
        lua_pushcclosure(lua, record_parameter, 1);
        break;
    }
}

static void push_nobody(lua_State *lua) {
    push_handle(lua, (hr_handle){0});
}

/// Made on first use, since most scripts use few of them.
static const struct {
    const char *name;
    void (*push)(lua_State *lua);
} late_globals[] = {{"coroutine", hr_open_coroutine},
                    {"math", hr_open_math},
                    {"table", hr_open_table},
                    {"utf8", hr_open_utf8},
                    {"nobody", push_nobody}};

static const char *const withheld[] = {"collectgarbage", "debug",    "dofile", "io",
                                       "load",           "loadfile", "os",     "package"};

static void refuse_global(lua_State *lua, const char *name) {
    for (size_t i = 0; i < HR_COUNT(withheld); i++)
        if (strcmp(name, withheld[i]) == 0) hr_sandbox_stop(lua, "scripts cannot use %s", name);
    hr_suggestion nearest = {.wanted = name};
    offer_keys(lua, 1, &nearest);
    for (size_t i = 0; i < HR_COUNT(late_globals); i++)
        hr_suggestion_offer(&nearest, late_globals[i].name);
    hr_outline_refuse_name(hr_sandbox_here(lua), "message or variable", nearest);
    hr_sandbox_check(lua);
}

static void push_global(lua_State *lua, const char *name) {
    for (size_t i = 0; i < HR_COUNT(late_globals); i++) {
        if (strcmp(name, late_globals[i].name) != 0) continue;
        late_globals[i].push(lua);
        return;
    }
    if (!hr_outline_message(outline_of(lua), name)) refuse_global(lua, name);
    lua_pushinteger(lua, keep_string(lua, 2));
    lua_pushcclosure(lua, call_message, 1);
}

static int find_global(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    hr_drop_signs_of_nans(lua);
    push_global(lua, luaL_checkstring(lua, 2));
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, 1);
    return 1;
}

void hr_open_globals(lua_State *lua) {
    hr_open_base(lua);
    hr_open_string(lua);
    hr_open_operators(lua);
    lua_setfield(lua, -2, "string");
    lua_pushcfunction(lua, nest);
    lua_setfield(lua, -2, "nest");
    push_item(lua, outline_of(lua)->items);
    lua_setfield(lua, -2, "params");
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, LUA_GNAME);
    set_fallback(lua, find_global);
    lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
}
