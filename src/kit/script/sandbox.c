// The limits on a script, and where it has got to.
#include "kit/script/sandbox.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    /// Lua's instructions between two looks at the count.
    HOOK_PERIOD = 101,
    /// How long a list of arguments adds 1 to the weight of each instruction.
    ARGUMENTS_PER_WEIGHT = 256,
    /// It ends an endless recursion long before its stack meets a limit that is less exact.
    HR_MAX_SCRIPT_CALLS = 10000,
};

void hr_sandbox_add_weight(hr_sandbox *box, uint64_t extra) {
    if (extra >= (uint64_t)box->weight) box->weight = (int64_t)extra + 1;
}

hr_outline *hr_sandbox_here(lua_State *lua) {
    hr_sandbox *box = hr_sandbox_of(lua);
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sl", &frame);
        for (int i = 0; frame.currentline > 0 && i < box->file_count; i++) {
            if (strcmp(frame.source, box->files[i].chunk) != 0) continue;
            box->outline.place = (hr_outline_place){box->files[i].label, frame.currentline};
            return &box->outline;
        }
    }
    return box->thread && lua != box->thread ? hr_sandbox_here(box->thread) : &box->outline;
}

static void refuse_for_shortage(hr_outline *outline, hr_sandbox *box) {
    if (outline->error[0]) return;
    // The result may be kept in state, so it must not show how far the script got.
    if (box->shortage != HR_SHORT_OF_MEMORY) {
        outline->place = (hr_outline_place){box->files[0].label, 0};
        if (box->output) box->output[0] = '\0';
    }
    if (box->shortage == HR_SHORT_OF_UPKEEP)
        hr_outline_refuse(outline,
                          "the script's work on large tables passed its limit of %" PRId64
                          " instructions",
                          box->options.instructions);
    else
        hr_outline_refuse(outline, "the script passed its limit of %zu bytes of memory",
                          box->options.memory);
}

static void count_instructions(lua_State *lua, HR_UNUSED lua_Debug *event) {
    hr_sandbox *box = hr_sandbox_of(lua);
    lua_Debug frame;
    hr_sandbox_check(lua);
    if (lua_getstack(lua, HR_MAX_SCRIPT_CALLS, &frame))
        hr_sandbox_stop(lua, "the script passed its limit of %d calls inside one another",
                        HR_MAX_SCRIPT_CALLS);
    // A negative index is one of the arguments in `...`.
    while (lua_getstack(lua, 0, &frame) &&
           lua_getlocal(lua, &frame, -(int)box->weight * ARGUMENTS_PER_WEIGHT)) {
        lua_pop(lua, 1);
        box->weight *= 2;
    }
    hr_sandbox_add_weight(box, hr_weight_of_chains(lua));
    hr_sandbox_charge(lua, (uint64_t)(HOOK_PERIOD * box->weight));
}

void hr_stop_at_next_instruction(lua_State *lua) {
    if (lua_gethookcount(lua) != 1) lua_sethook(lua, count_instructions, LUA_MASKCOUNT, 1);
}

void hr_sandbox_check(lua_State *lua) {
    hr_sandbox *box = hr_sandbox_of(lua);
    if (box->shortage) refuse_for_shortage(hr_sandbox_here(lua), box);
    if (!box->outline.error[0]) return;
    hr_stop_at_next_instruction(lua);
    lua_pushboolean(lua, false);
    lua_error(lua);
}

void hr_sandbox_charge(lua_State *lua, uint64_t work) {
    hr_sandbox *box = hr_sandbox_of(lua);
    if (work > (uint64_t)box->instructions_left)
        hr_outline_refuse(hr_sandbox_here(lua),
                          "the script passed its limit of %" PRId64 " instructions; does it loop "
                          "for ever?",
                          box->options.instructions);
    else
        box->instructions_left -= (int64_t)work;
    hr_sandbox_check(lua);
}

void hr_sandbox_charge_list(lua_State *lua, uint64_t length) {
    hr_sandbox_charge(lua, length);
    hr_sandbox_add_weight(hr_sandbox_of(lua),
                          (length < LUAI_MAXSTACK ? length : 0) / ARGUMENTS_PER_WEIGHT);
}

/// If Lua put "chunk:line: " before the text, takes the outline's place from it.
static const char *take_place(hr_sandbox *box, const char *text) {
    for (int i = 0; i < box->file_count; i++) {
        const char *name = box->files[i].chunk + 1;
        size_t length = strlen(name);
        if (strncmp(text, name, length) != 0 || text[length] != ':') continue;
        char *end;
        long line = strtol(text + length + 1, &end, 10);
        if (line < 1 || line > INT32_MAX || strncmp(end, ": ", 2) != 0) continue;
        box->outline.place = (hr_outline_place){box->files[i].label, (int)line};
        return end + 2;
    }
    return text;
}

void hr_sandbox_take_error(lua_State *lua) {
    hr_sandbox *box = hr_sandbox_of(lua);
    hr_outline *outline = hr_sandbox_here(lua);
    if (box->shortage)
        refuse_for_shortage(outline, box);
    else if (lua_type(lua, -1) == LUA_TSTRING)
        hr_outline_refuse(outline, "%s", take_place(box, lua_tostring(lua, -1)));
    else
        hr_outline_refuse(outline, "the script raised a %s as an error", luaL_typename(lua, -1));
}

void hr_sandbox_run(hr_sandbox *box, lua_CFunction body) {
    box->instructions_left = box->options.instructions;
    box->weight = 1;
    lua_State *lua = hr_script_memory_open(box);
    if (lua) {
        // Each new thread inherits the pointer and the hook.
        *(hr_sandbox **)lua_getextraspace(lua) = box;
        lua_sethook(lua, count_instructions, LUA_MASKCOUNT, HOOK_PERIOD);
        lua_gc(lua, LUA_GCSTOP);
        lua_pushcfunction(lua, body);
        if (lua_pcall(lua, 0, 0, 0) != LUA_OK) hr_sandbox_take_error(lua);
    }
    if (box->shortage) refuse_for_shortage(&box->outline, box);
    hr_script_memory_close(box);
}
