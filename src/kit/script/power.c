// Lua's `^` calls the C library's `pow`, whose results differ between machines, and there is no way
// to replace it for numbers. So the source is changed: `a ^ b` becomes `a ^""^ b`, which groups as
// `a ^ ("" ^ b)`, keeps its precedence and its line, and calls the strings' `__pow` twice.
#include "kit/script/sandbox.h"

#include <herald/bulk.h>
#include <math.h>

#define POWER "^\"\"^"

/// The end of the `[[long bracket]]` that starts here, or `at` itself if none does.
static const char *skip_long_bracket(const char *at) {
    if (*at != '[') return at;
    size_t level = strspn(at + 1, "=");
    if (at[level + 1] != '[') return at;
    for (const char *end = at; (end = strchr(end + 1, ']'));)
        if (strspn(end + 1, "=") == level && end[level + 1] == ']') return end + level + 2;
    return at + strlen(at);
}

/// The end of the string, the comment or the one other byte that starts here.
static const char *skip_token(const char *at) {
    if (*at == '"' || *at == '\'') {
        const char *end = at + 1;
        while (*end && *end != *at) end += *end == '\\' && end[1] ? 2 : 1;
        return end + (*end != 0);
    }
    bool is_comment = at[0] == '-' && at[1] == '-';
    const char *start = is_comment ? at + 2 : at, *end = skip_long_bracket(start);
    if (end != start) return end;
    return is_comment ? start + strcspn(start, "\r\n") : at + 1;
}

char *hr_with_own_powers(const hr_context *ctx, const char *source) {
    char *changed = hr_scratch(ctx, NULL, strlen(source) * strlen(POWER) + 1), *out = changed;
    for (const char *end; *source; source = end) {
        end = skip_token(source);
        size_t length = *source == '^' ? strlen(POWER) : (size_t)(end - source);
        memcpy(out, *source == '^' ? POWER : source, length);
        out += length;
    }
    *out = 0;
    return changed;
}

double hr_script_power(double base, double exponent) {
    if (exponent == 0.5) return sqrt(base);
    if (exponent != floor(exponent) || fabs(exponent) > INT32_MAX)
        return hr_pow((float)base, (float)exponent);
    // By squaring, so that a whole result is exact.
    double result = 1;
    for (uint32_t bits = (uint32_t)fabs(exponent); bits; bits >>= 1, base *= base)
        if (bits & 1) result *= base;
    return exponent < 0 ? 1 / result : result;
}

static double operand(lua_State *lua, int index) {
    if (!lua_isnumber(lua, index))
        luaL_error(lua, "attempt to perform arithmetic on a %s value", luaL_typename(lua, index));
    return lua_tonumber(lua, index);
}

int hr_lua_power(lua_State *lua) {
    hr_sandbox *box = hr_sandbox_of(lua);
    if (lua_type(lua, 2) == LUA_TSTRING && lua_rawlen(lua, 2) == 0) {
        lua_pushnumber(lua, hr_script_power(operand(lua, 1), box->exponent));
    } else {
        box->exponent = operand(lua, 2);
        lua_pushvalue(lua, 1);
    }
    return 1;
}
