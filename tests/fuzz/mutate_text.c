#include "fuzz/fuzz.h"

#include <ctype.h>

typedef struct span {
    size_t start, size;
} span;

typedef struct mutation {
    char *text;
    size_t size, room;
    unsigned seed;
} mutation;

// clang-format off
static const char *const edge_numbers[] = {
    "0", "1", "-1", "2", "3", "4", "5", "7", "8", "16", "31", "32", "33", "64", "100", "255", "256",
    "-2", "-128", "1000", "4096", "32767", "65535", "65536", "1000000", "16777216", "268435457",
    "1073741824", "2147483647", "-2147483648", "2147483648", "4294967295", "4294967296",
    "9223372036854775807", "-9223372036854775808", "0.5", "-0.5", "0.001", "1e-9", "1e-38", "1e-45",
    "1e9", "-1e9", "1e18", "3e38", "-3e38", "1e308", "nan", "inf", "\"nan\"", "\"inf\"", "\"-inf\"",
    "\"18446744073709551615\"", "true", "false", "null", "[]", "{}", "\"\""};
// clang-format on

static size_t pick(mutation *in, size_t count) {
    return (size_t)rand_r(&in->seed) % count;
}

static bool is_in_word(char byte) {
    return isalnum((unsigned char)byte) || byte == '-' || byte == '.' || byte == '_';
}

/// These give the size of the part that starts at `at`, or 0 if none does.
typedef size_t measure(const mutation *in, size_t at);

static size_t word_at(const mutation *in, size_t at) {
    if (at && is_in_word(in->text[at - 1])) return 0;
    size_t end = at;
    while (end < in->size && is_in_word(in->text[end])) end++;
    return end - at;
}

static size_t number_at(const mutation *in, size_t at) {
    return isdigit((unsigned char)in->text[at]) || in->text[at] == '-' ? word_at(in, at) : 0;
}

static size_t through(const mutation *in, size_t at, char last) {
    const char *end = memchr(in->text + at + 1, last, in->size - at - 1);
    return end ? (size_t)(end - in->text) + 1 - at : 0;
}

static size_t line_at(const mutation *in, size_t at) {
    return !at || in->text[at - 1] == '\n' ? through(in, at, '\n') : 0;
}

static size_t tag_at(const mutation *in, size_t at) {
    return in->text[at] == '<' ? through(in, at, '>') : 0;
}

static size_t attribute_at(const mutation *in, size_t at) {
    size_t quote = in->text[at] == ' ' && at + 1 < in->size ? at + 2 + word_at(in, at + 1) : 0;
    bool is_one = quote && quote < in->size && memcmp(in->text + quote - 1, "=\"", 2) == 0;
    return is_one ? quote - at + through(in, quote, '"') : 0;
}

static size_t json_value_at(const mutation *in, size_t at) {
    if (at < 2 || in->text[at - 1] == '"') return 0;
    if (memcmp(in->text + at - 2, ": ", 2) != 0 && in->text[at - 1] != ':') return 0;
    if (in->text[at] == '"') return through(in, at, '"');
    if (in->text[at] != '{' && in->text[at] != '[') return word_at(in, at);
    for (size_t end = at, depth = 0; end < in->size; end++) {
        depth += in->text[end] == '{' || in->text[end] == '[';
        depth -= in->text[end] == '}' || in->text[end] == ']';
        if (!depth) return end + 1 - at;
    }
    return 0;
}

// It tries places at random, so that each part is as likely as any other.
static span find(mutation *in, measure *size_at) {
    for (int tries = 0; tries < 400; tries++) {
        size_t at = pick(in, in->size), size = size_at(in, at);
        if (size) return (span){at, size};
    }
    return (span){0};
}

static size_t replace(mutation *in, span old, const char *with, size_t size) {
    if (in->size - old.size + size > in->room) return 0;
    hr_bytes copy = copy_bytes(with, size);
    char *at = in->text + old.start;
    memmove(at + size, at + old.size, in->size - old.start - old.size);
    memcpy(at, copy.data, size);
    free(copy.data);
    return in->size - old.size + size;
}

size_t mutate_text(char *text, size_t size, size_t room, unsigned seed) {
    static measure *const kinds[] = {number_at, number_at, json_value_at, json_value_at,
                                     word_at,   line_at,   tag_at,        attribute_at};
    if (!size) return 0;
    mutation in = {text, size, room, seed};
    measure *kind = kinds[pick(&in, HR_COUNT(kinds))];
    span part = find(&in, kind), other = find(&in, kind);
    if (!part.size) return 0;
    const char *number = edge_numbers[pick(&in, HR_COUNT(edge_numbers))];
    if (kind == number_at || (kind == json_value_at && pick(&in, 2)))
        return replace(&in, part, number, strlen(number));
    if (kind != word_at && kind != json_value_at) {
        size_t choice = pick(&in, 3);
        if (choice == 0) other.size = 0;
        if (choice == 1) part.size = 0;
    }
    return replace(&in, part, text + other.start, other.size);
}
