// An action as text.
#include "kit/action/format.h"
#include "kit/action/outline.h"

#include <herald/bulk.h>
#include <herald/utf8.h>
#include <stdio.h>

typedef struct writer {
    const hr_outline *outline;
    char *text;
    size_t length;
    int indent;
} writer;

static void write_item(writer *out, const hr_item *item);

static void put_bytes(writer *out, const char *bytes, size_t count) {
    out->text = hr_scratch(out->outline->ctx, out->text, out->length + count + 1);
    memcpy(out->text + out->length, bytes, count);
    out->text[out->length += count] = 0;
}

static void put(writer *out, const char *text) {
    put_bytes(out, text, strlen(text));
}

static void start_line(writer *out) {
    put(out, "\n");
    for (int i = 0; i < out->indent; i++) put(out, "    ");
}

static void write_escaped(writer *out, char byte) {
    const char *bytes = HR_ESCAPED_BYTES, *known = strchr(bytes, byte);
    char text[8];
    if (known)
        snprintf(text, sizeof text, "\\%c", HR_ESCAPE_LETTERS[known - bytes]);
    else
        snprintf(text, sizeof text, "\\x%02x", (unsigned char)byte);
    put(out, text);
}

static void write_text(writer *out, const char *text) {
    put(out, "\"");
    while (*text) {
        const char *start = text;
        uint32_t code = hr_utf8_next(&text);
        if (hr_utf8_is_control(code) || code == HR_REPLACEMENT_CHARACTER || code == '"' ||
            code == '\\')
            while (start < text) write_escaped(out, *start++);
        else
            put_bytes(out, start, (size_t)(text - start));
    }
    put(out, "\"");
}

static void write_number(writer *out, const hr_item *item) {
    max_align_t value = {0};
    hr_number_set(item->schema, &value, item->number);
    hr_name text = hr_number_text(item->schema, &value);
    put(out, text.text);
}

static void write_table(writer *out, const hr_item *table) {
    put(out, "{");
    HR_EACH_ITEM (item, table) {
        put(out, item == table + 1 ? " " : ", ");
        put(out, hr_outline_text(out->outline, item->key));
        if (item->key) put(out, " = ");
        write_item(out, item);
    }
    put(out, table->count ? " }" : "}");
}

static void write_call(writer *out, const hr_item *call) {
    const char *name = hr_outline_text(out->outline, call->text);
    put(out, name);
    if (!call->count) return;
    put(out, " ");
    if (strcmp(name, HR_WAIT_NAME) == 0)
        write_number(out, call + 1);
    else
        write_table(out, call);
}

static void write_steps(writer *out, const hr_item *block) {
    HR_EACH_ITEM (step, block) {
        start_line(out);
        write_item(out, step);
    }
}

static void write_block(writer *out, const hr_item *block) {
    put(out, "[");
    out->indent++;
    write_steps(out, block);
    out->indent--;
    if (block->count) start_line(out);
    put(out, "]");
}

static void write_item(writer *out, const hr_item *item) {
    switch (item->kind) {
    case HR_ITEM_BOOL: put(out, item->number.magnitude ? "true" : "false"); break;
    case HR_ITEM_NUMBER: write_number(out, item); break;
    case HR_ITEM_TEXT: write_text(out, hr_outline_text(out->outline, item->text)); break;
    case HR_ITEM_WORD: put(out, hr_outline_text(out->outline, item->text)); break;
    case HR_ITEM_HANDLE: put(out, "nobody"); break;
    case HR_ITEM_TABLE: write_table(out, item); break;
    case HR_ITEM_CALL: write_call(out, item); break;
    case HR_ITEM_BLOCK: write_block(out, item); break;
    }
}

hr_string hr_action_text(hr_context *ctx, hr_action action) {
    hr_outline outline = {.ctx = ctx};
    hr_message whole = hr_message_of(hr_action, &action);
    bool fits = hr_outline_describe(&outline, whole);
    if (!fits) {
        // A file may have kept within the limits only by leaving fields out.
        hr_outline_finish(&outline);
        outline = (hr_outline){.ctx = ctx, .is_terse = true};
        fits = hr_outline_describe(&outline, whole);
    }
    if (!fits) hr_fail(ctx, "cannot write an action as text: %s; split it up", outline.error);
    writer out = {.outline = &outline};
    put(&out, HR_ACTION_HEADING "\n");
    write_steps(&out, outline.items);
    hr_string text = hr_string_format(ctx, "%s\n", out.text);
    hr_scratch_release(ctx, out.text);
    hr_outline_finish(&outline);
    return text;
}
