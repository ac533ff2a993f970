#include "kit/script/pattern.h"

#include <ctype.h>

enum { HR_MAX_PATTERN_DEPTH = 200, BYTES_PER_INSTRUCTION = 8 };

static const char *match(hr_matcher *in, const char *at, const char *pattern);

static void charge(const hr_matcher *in, ptrdiff_t bytes) {
    hr_sandbox_charge(in->lua, 1 + (uint64_t)bytes / BYTES_PER_INSTRUCTION);
}

/// The end of what stands for one byte: itself, a %class or a [set].
static const char *item_end(const hr_matcher *in, const char *item) {
    if (*item == '%' && item + 1 == in->pattern_end)
        luaL_error(in->lua, "malformed pattern (ends with '%%')");
    if (*item != '[') return item + 1 + (*item == '%');
    const char *first = item + 1 + (item[1] == '^');
    for (const char *at = first; at < in->pattern_end; at++) {
        if (*at == ']' && at > first) return at + 1;
        at += *at == '%';
    }
    luaL_error(in->lua, "malformed pattern (missing ']')");
    return in->pattern_end;
}

/// Classes hold only ASCII, whatever the locale.
static bool is_in_class(unsigned char byte, unsigned char letter) {
    static const char letters[] = "acdglpsuwxACDGLPSUWX";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                        ispunct, isspace, isupper, isalnum, isxdigit};
    const char *found = letter ? strchr(letters, letter) : NULL;
    if (!found) return byte == letter;
    size_t index = (size_t)(found - letters);
    bool is_member = byte < 0x80 && tests[index % HR_COUNT(tests)](byte);
    return is_member != (index >= HR_COUNT(tests));
}

static bool is_in_set(unsigned char byte, const char *set, const char *set_end) {
    bool is_negated = set[1] == '^', found = false;
    const unsigned char *at = (const unsigned char *)set + 1 + is_negated;
    for (const unsigned char *end = (const unsigned char *)set_end - 1; at < end && !found;) {
        int length = *at == '%' ? 2 : at[1] == '-' && at + 2 < end ? 3 : 1;
        found = length == 2 ? is_in_class(byte, at[1]) : byte >= *at && byte <= at[length - 1];
        at += length;
    }
    return found != is_negated;
}

static bool item_matches(const hr_matcher *in, const char *at, const char *item, const char *end) {
    charge(in, end - item);
    if (at == in->text_end) return false;
    if (*item == '%') return is_in_class((unsigned char)*at, (unsigned char)item[1]);
    if (*item == '[') return is_in_set((unsigned char)*at, item, end);
    return *item == '.' || *item == *at;
}

/// An item that is followed by one of * + - ?, and then the rest of the pattern.
static const char *match_repeated(hr_matcher *in, const char *at, const char *item,
                                  const char *mark) {
    const char *end = NULL;
    if (*mark == '-') {
        while (!(end = match(in, at, mark + 1)) && item_matches(in, at, item, mark)) at++;
        return end;
    }
    ptrdiff_t count = 0;
    while ((*mark != '?' || !count) && item_matches(in, at + count, item, mark)) count++;
    for (; !end && count >= (*mark == '+'); count--) end = match(in, at + count, mark + 1);
    return end;
}

static const char *open_capture(hr_matcher *in, const char *at, const char *pattern) {
    if (in->capture_count == HR_MAX_CAPTURES)
        luaL_error(in->lua, "too many captures: the limit is %d", HR_MAX_CAPTURES);
    bool is_position = pattern[1] == ')';
    in->captures[in->capture_count++] = (hr_capture){at, is_position ? at : NULL, is_position};
    const char *end = match(in, at, pattern + 1 + is_position);
    if (!end) in->capture_count--;
    return end;
}

static const char *close_capture(hr_matcher *in, const char *at, const char *pattern) {
    for (int i = in->capture_count; i-- > 0;) {
        if (in->captures[i].end) continue;
        in->captures[i].end = at;
        const char *end = match(in, at, pattern + 1);
        if (!end) in->captures[i].end = NULL;
        return end;
    }
    luaL_error(in->lua, "invalid pattern capture");
    return NULL;
}

// Each of the next three matches in just one way, and moves `*pattern` past itself.

/// %bxy
static const char *match_balanced(const hr_matcher *in, const char *at, const char **pattern) {
    if (in->pattern_end - *pattern < 4)
        luaL_error(in->lua, "malformed pattern (missing arguments to '%%b')");
    char opener = (*pattern)[2], closer = (*pattern)[3];
    *pattern += 4;
    if (at == in->text_end || *at != opener) return NULL;
    const char *end = at + 1;
    ptrdiff_t depth = 1;
    for (; depth && end < in->text_end; end++) depth += *end == closer ? -1 : *end == opener;
    charge(in, end - at);
    return depth ? NULL : end;
}

/// %f[set]
static const char *match_frontier(const hr_matcher *in, const char *at, const char **pattern) {
    const char *set = *pattern + 2;
    if (*set != '[') luaL_error(in->lua, "missing '[' after '%%f' in pattern");
    *pattern = item_end(in, set);
    charge(in, *pattern - set);
    unsigned char before = at > in->text ? (unsigned char)at[-1] : 0;
    bool is_edge =
        !is_in_set(before, set, *pattern) && is_in_set((unsigned char)*at, set, *pattern);
    return is_edge ? at : NULL;
}

/// %1 to %9
static const char *match_earlier(const hr_matcher *in, const char *at, const char **pattern) {
    int index = (*pattern)[1] - '1';
    *pattern += 2;
    if (index < 0 || index >= in->capture_count || !in->captures[index].end) {
        luaL_error(in->lua, "invalid capture index %%%d in pattern", index + 1);
        return NULL;
    }
    hr_capture earlier = in->captures[index];
    ptrdiff_t length = earlier.end - earlier.start;
    charge(in, length);
    if (earlier.is_position || length > in->text_end - at) return NULL;
    return memcmp(at, earlier.start, (size_t)length) == 0 ? at + length : NULL;
}

static const char *match_rest(hr_matcher *in, const char *at, const char *pattern) {
    while (at && pattern < in->pattern_end) {
        if (*pattern == '(') return open_capture(in, at, pattern);
        if (*pattern == ')') return close_capture(in, at, pattern);
        if (*pattern == '$' && pattern + 1 == in->pattern_end)
            return at == in->text_end ? at : NULL;
        int escaped = *pattern == '%' ? pattern[1] : 0;
        if (escaped == 'b') {
            at = match_balanced(in, at, &pattern);
        } else if (escaped == 'f') {
            at = match_frontier(in, at, &pattern);
        } else if (escaped >= '0' && escaped <= '9') {
            at = match_earlier(in, at, &pattern);
        } else {
            const char *end = item_end(in, pattern);
            bool repeats = *end && strchr("*+-?", *end);
            if (repeats) return match_repeated(in, at, pattern, end);
            at = item_matches(in, at, pattern, end) ? at + 1 : NULL;
            pattern = end;
        }
    }
    return at;
}

static const char *match(hr_matcher *in, const char *at, const char *pattern) {
    if (++in->depth > HR_MAX_PATTERN_DEPTH)
        luaL_error(in->lua, "pattern too complex: its match is more than %d deep",
                   HR_MAX_PATTERN_DEPTH);
    charge(in, 0);
    const char *end = match_rest(in, at, pattern);
    in->depth--;
    return end;
}

const char *hr_pattern_match(hr_matcher *matcher, const char *at) {
    matcher->depth = matcher->capture_count = 0;
    return match(matcher, at, matcher->pattern);
}
