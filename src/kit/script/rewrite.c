// Three of Lua's operators can differ between runs or machines, and for plain values there is no
// way to replace them. So the source is changed, in ways that keep precedence and lines, to reach
// the strings' metamethods in operators.c:
//
//     a ^ b          a ^""^ b                 which groups as a ^ ("" ^ b)
//     #a             "\0#"^a                  since nothing but ^ binds more tightly than #
//     a .. b .. c    ("\0.")((a),(b),(c))
//
// The source is known to compile, so finding where the operands of .. start and end takes little.
#include "kit/script/sandbox.h"

#include <herald/bulk.h>

#define DIGITS "0123456789"
#define WORD "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_" DIGITS

/// What came last: no operand yet, the . or : before a name, an operand that a call or an index may
/// extend, or one that they may not.
typedef enum progress { NO_OPERAND, BEFORE_MEMBER, OPEN_OPERAND, CLOSED_OPERAND } progress;

/// The inside of brackets, or of a block that has an `end`.
typedef struct level {
    /// Where in the output the current operand starts.
    size_t start;
    bool is_joining;
    progress afterwards;
} level;

typedef struct rewriter {
    const hr_context *ctx;
    char *text;
    size_t length;
    /// Where in the output the last token ends.
    size_t token_end;
    level *levels;
    size_t depth;
    progress progress;
    const char *token;
    size_t token_length;
} rewriter;

/// The end of the `[[long bracket]]` that starts here, or `at` itself if none does.
static const char *skip_long_bracket(const char *at) {
    if (*at != '[') return at;
    size_t signs = strspn(at + 1, "=");
    if (at[signs + 1] != '[') return at;
    for (const char *end = at; (end = strchr(end + 1, ']'));)
        if (strspn(end + 1, "=") == signs && end[signs + 1] == ']') return end + signs + 2;
    return at + strlen(at);
}

static const char *skip_blanks(const char *at) {
    while (at += strspn(at, " \t\r\n\f\v"), at[0] == '-' && at[1] == '-') {
        const char *end = skip_long_bracket(at + 2);
        at = end != at + 2 ? end : at + strcspn(at, "\r\n");
    }
    return at;
}

static bool is_number(const char *at) {
    at += *at == '.';
    return *at >= '0' && *at <= '9';
}

/// The sign of an exponent comes out as an operator, which does no harm.
static const char *skip_token(const char *at) {
    if (*at == '"' || *at == '\'') {
        const char *end = at + 1;
        while (*end && *end != *at) end += *end == '\\' && end[1] ? 2 : 1;
        return end + (*end != 0);
    }
    if (at[0] == '.' && at[1] == '.') return at + 2 + (at[2] == '.');
    if (at[0] == ':' && at[1] == ':') return at + 2;
    if (is_number(at)) return at + strspn(at, WORD ".");
    const char *end = *at == '[' ? skip_long_bracket(at) : at + strspn(at, WORD);
    return end > at ? end : at + 1;
}

/// Whether the token is one of `choices`, each of which has a space after it.
static bool is_one_of(const rewriter *in, const char *choices) {
    for (size_t length; *choices; choices += length + 1) {
        for (length = 1; choices[length] != ' ';) length++;
        if (length == in->token_length && memcmp(choices, in->token, length) == 0) return true;
    }
    return false;
}

static void insert(rewriter *in, size_t place, const char *text, size_t length) {
    in->text = hr_scratch(in->ctx, in->text, in->length + length + 1);
    memmove(in->text + place + length, in->text + place, in->length - place);
    memcpy(in->text + place, text, length);
    in->text[in->length += length] = 0;
}

static void insert_text(rewriter *in, size_t place, const char *text) {
    insert(in, place, text, strlen(text));
}

static void enter(rewriter *in, progress afterwards) {
    in->levels = hr_scratch(in->ctx, in->levels, ++in->depth * sizeof(level));
    in->levels[in->depth - 1] = (level){in->length + in->token_length, false, afterwards};
    in->progress = NO_OPERAND;
}

/// For a token that cannot be part of an operand of `..`.
static void end_operand(rewriter *in) {
    level *here = &in->levels[in->depth - 1];
    // A bracket here starts a statement, and must not call the result.
    if (here->is_joining) insert_text(in, in->token_end, *in->token == '(' ? "));" : "))");
    here->is_joining = false;
    here->start = in->length + in->token_length;
    in->progress = NO_OPERAND;
}

static const char *join(rewriter *in) {
    level *here = &in->levels[in->depth - 1];
    if (!here->is_joining) insert_text(in, here->start, "(\"\\0.\")((");
    here->is_joining = true;
    in->progress = NO_OPERAND;
    return "),(";
}

/// False for a token that opens or closes nothing.
static bool follow_nesting(rewriter *in) {
    if (is_one_of(in, ") ] } end ")) {
        end_operand(in);
        if (in->depth > 1) in->progress = in->levels[--in->depth].afterwards;
    } else if (is_one_of(in, "( [ ")) {
        if (in->progress == CLOSED_OPERAND) end_operand(in);
        enter(in, OPEN_OPERAND);
    } else if (is_one_of(in, "{ ")) {
        enter(in, in->progress == OPEN_OPERAND ? OPEN_OPERAND : CLOSED_OPERAND);
    } else if (is_one_of(in, "function do if ")) {
        if (in->progress != NO_OPERAND) end_operand(in);
        enter(in, is_one_of(in, "function ") ? CLOSED_OPERAND : NO_OPERAND);
    } else {
        return false;
    }
    return true;
}

static void follow_operand(rewriter *in) {
    static const char keywords[] =
        "and break else elseif for goto in local or repeat return then until while ";
    bool is_unary = in->progress == NO_OPERAND && *in->token == '~';
    if (is_unary || is_one_of(in, "+ - * / % ^ # not ")) {
        in->progress = NO_OPERAND;
    } else if (is_one_of(in, ". : ")) {
        in->progress = BEFORE_MEMBER;
    } else if (is_number(in->token) || is_one_of(in, "... nil true false ")) {
        in->progress = CLOSED_OPERAND;
    } else if (strchr("\"'[", *in->token)) {
        if (in->progress != OPEN_OPERAND) in->progress = CLOSED_OPERAND;
    } else if (strchr(WORD, *in->token) && !is_one_of(in, keywords)) {
        if (in->progress >= OPEN_OPERAND) end_operand(in);
        in->progress = OPEN_OPERAND;
    } else {
        end_operand(in);
    }
}

static void take_token(rewriter *in) {
    const char *replacement = *in->token == '^' ? "^\"\"^" : *in->token == '#' ? "\"\\0#\"^" : NULL;
    if (is_one_of(in, ".. "))
        replacement = join(in);
    else if (!follow_nesting(in))
        follow_operand(in);
    if (replacement)
        insert_text(in, in->length, replacement);
    else
        insert(in, in->length, in->token, in->token_length);
    in->token_end = in->length;
}

char *hr_with_own_operators(const hr_context *ctx, const char *source) {
    if (!strpbrk(source, "^#") && !strstr(source, "..")) return NULL;
    rewriter in = {.ctx = ctx};
    enter(&in, NO_OPERAND);
    for (; *(in.token = skip_blanks(source)); source = in.token + in.token_length) {
        insert(&in, in.length, source, (size_t)(in.token - source));
        in.token_length = (size_t)(skip_token(in.token) - in.token);
        take_token(&in);
    }
    end_operand(&in);
    hr_scratch_release(ctx, in.levels);
    return in.text;
}
