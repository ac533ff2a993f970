// order-check FILE: runs a file of delivery-order cases. docs/messages.md describes the format.
#include "cast.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

enum { LONGEST_LINE = 1 << 14, LINES_OF_EXPECTATIONS = 4 };

typedef struct record {
    char keyword[16], word[64];
    int numbers[LONGEST_LINE / 2];
    int count;
} record;

typedef struct checker {
    const char *path;
    int line;
    record record;
    /// Null between cases.
    hr_world *world;
    char name[64];
    int steps, expectations_due;
    bool mismatched;
    int passed, failed;
} checker;

/// Returns false, having said what is wrong with the file.
static bool refuse(const checker *check, const char *cause) {
    fprintf(stderr, "%s:%d: %s\n", check->path, check->line, cause);
    return false;
}

static bool is(const record *line, const char *keyword) {
    return strcmp(line->keyword, keyword) == 0;
}

static bool parse(checker *check, const char *text) {
    record *line = &check->record;
    int used = 0;
    line->count = 0;
    if (sscanf(text, " %15[a-z]%n", line->keyword, &used) != 1)
        return refuse(check, "expected a keyword in lower case");
    if (is(line, "case"))
        return sscanf(text + used, " %63[!-~]", line->word) == 1 ||
               refuse(check, "the case has no name");
    for (text += used;;) {
        while (isspace((unsigned char)*text)) text++;
        if (!*text) return true;
        char *end;
        long number = strtol(text, &end, 10);
        if (end == text || number < -UINT16_MAX || number > UINT16_MAX)
            return refuse(check, "expected a whole number of 16 bits");
        line->numbers[line->count++] = (int)number;
        text = end;
    }
}

static Numbers numbers_from(hr_context *ctx, const record *line, int first) {
    Numbers numbers = {0};
    for (int i = first; i < line->count; i++) Numbers_push(ctx, &numbers, line->numbers[i]);
    return numbers;
}

static void compare(checker *check, const int *seen, int count) {
    const record *expected = &check->record;
    int same = 0;
    while (same < count && same < expected->count && seen[same] == expected->numbers[same]) same++;
    if (same == count && count == expected->count) return;
    check->mismatched = true;
    printf("%s:%d: case %s, step %d: `%s` differs at number %d; got", check->path, check->line,
           check->name, check->steps, expected->keyword, same + 1);
    for (int i = 0; i < count; i++) printf(" %d", seen[i]);
    puts(count ? "" : " nothing");
}

static void check_expectation(void *user, hr_context *ctx) {
    static const char *const keywords[LINES_OF_EXPECTATIONS] = {"visit", "recv", "out", "blocked"};
    checker *check = user;
    Observed *seen = hr_common(ctx, Observed);
    int index = LINES_OF_EXPECTATIONS - check->expectations_due;
    if (!is(&check->record, keywords[index])) hr_fail(ctx, "expected a `%s` line", keywords[index]);
    if (index < 3) {
        Numbers numbers = (Numbers[]){seen->visit, seen->recv, seen->out}[index];
        compare(check, Numbers_items(ctx, numbers), Numbers_count(ctx, numbers));
    } else {
        compare(check, &(int){!seen->reached_parent}, 1);
        *seen = (Observed){0};
    }
}

static void direct(void *user, hr_context *ctx) {
    const record *line = user;
    const int *n = line->numbers;
    if (is(line, "obj") && line->count >= 1)
        hr_send(ctx, ctx->self, AddActor, .id = n[0], .tags = numbers_from(ctx, line, 1));
    else if (is(line, "msg") && line->count == 2)
        hr_send(ctx, ctx->self, AddRule, .rule = {.low = n[0], .high = n[1]});
    else if (is(line, "evt") && line->count == 3)
        hr_send(ctx, ctx->self, AddRule,
                .rule = {.on_event = true, .low = n[0], .high = n[1], .blocks = n[2]});
    else if ((is(line, "id") || is(line, "tag")) && line->count == 4)
        hr_send(ctx, ctx->self, AddSend,
                .send = {is(line, "id") ? TO_ID : TO_TAG, n[0], n[1], n[2], n[3]});
    else if ((is(line, "parent") || is(line, "system")) && line->count == 3)
        hr_send(ctx, ctx->self, AddSend,
                .send = {is(line, "parent") ? TO_PARENT : TO_SYSTEM, 0, n[0], n[1], n[2]});
    else if (is(line, "send") && line->count % 3 == 0)
        hr_send(ctx, ctx->self, Batch, .triples = numbers_from(ctx, line, 0));
    else
        hr_fail(ctx, "`%s` with %d numbers does not belong here", line->keyword, line->count);
}

static void end_case(checker *check) {
    if (check->mismatched)
        check->failed++;
    else
        check->passed++;
    hr_world_free(check->world);
    check->world = NULL;
}

static bool start_case(checker *check) {
    if (!is(&check->record, "case")) return refuse(check, "expected a `case` line");
    check->world = hr_world_create(&(hr_world_options){.root = HR_TYPE(Director)});
    memcpy(check->name, check->record.word, sizeof check->name);
    check->steps = check->expectations_due = 0;
    check->mismatched = false;
    return true;
}

/// A world that stops fails its case, whose other lines are then passed over.
static void run_line_of_case(checker *check) {
    hr_world *world = check->world;
    record *line = &check->record;
    if (is(line, "end") && (!check->expectations_due || hr_world_error(world))) {
        end_case(check);
        return;
    }
    if (hr_world_error(world)) return;
    if (check->expectations_due) {
        hr_world_call(world, hr_world_root(world), check_expectation, check);
        check->expectations_due--;
    } else {
        bool is_event = is(line, "event") && line->count == 1;
        if (is_event)
            hr_world_input(world,
                           &(hr_event){.kind = HR_EVENT_TOUCH_DOWN, .finger = line->numbers[0]});
        else
            hr_world_call(world, hr_world_root(world), direct, line);
        if (is_event || is(line, "send")) {
            check->steps++;
            check->expectations_due = LINES_OF_EXPECTATIONS;
        }
    }
    if (!hr_world_error(world)) return;
    check->mismatched = true;
    printf("%s:%d: case %s: %s\n", check->path, check->line, check->name, hr_world_error(world));
    if (is(line, "end")) end_case(check);
}

static bool run_file(checker *check, FILE *file) {
    char buffer[LONGEST_LINE];
    while (fgets(buffer, sizeof buffer, file)) {
        const char *text = buffer;
        if (check->line++ == 0 && strncmp(text, "\xEF\xBB\xBF", 3) == 0) text += 3;
        if (!strchr(text, '\n') && !feof(file))
            return refuse(check, "the line is too long, or is not text");
        while (isspace((unsigned char)*text)) text++;
        if (!*text || *text == '#') continue;
        if (!parse(check, text)) return false;
        if (check->world)
            run_line_of_case(check);
        else if (!start_case(check))
            return false;
    }
    if (ferror(file)) return refuse(check, strerror(errno));
    if (check->world) return refuse(check, "the last case has no `end`");
    return check->passed + check->failed > 0 || refuse(check, "the file has no cases");
}

int main(int argc, char **argv) {
    if (argc != 2 || argv[1][0] == '-') {
        fputs("usage: order-check FILE\n", stderr);
        return 2;
    }
    FILE *file = fopen(argv[1], "rb");
    if (!file) {
        perror(argv[1]);
        return 2;
    }
    checker check = {.path = argv[1]};
    bool read = run_file(&check, file);
    fclose(file);
    hr_world_free(check.world);
    if (!read) return 2;
    printf("%d passed, %d failed\n", check.passed, check.failed);
    return check.failed != 0;
}
