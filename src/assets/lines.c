// Text files, a line at a time.
#include <herald/assets.h>
#include <herald/bulk.h>
#include <herald/utf8.h>

hr_line hr_line_start(const hr_context *ctx, const char *name, const char *extension) {
    hr_raw_asset file = hr_asset_read(ctx, name, extension);
    if (file.error) hr_fail(ctx, "%s", file.error);
    if (strlen(file.bytes) != file.size)
        hr_fail(ctx, "%s: it holds a zero byte; save it as UTF-8 text", file.label);
    return (hr_line){
        .label = file.label, .ctx = ctx, .rest = file.bytes + hr_utf8_mark_length(file.bytes)};
}

bool hr_line_next(hr_line *line) {
    hr_scratch_release(line->ctx, line->copy);
    line->text = line->copy = NULL;
    if (!*line->rest) return false;
    size_t length = strcspn(line->rest, "\r\n");
    line->text = line->copy = hr_scratch(line->ctx, NULL, length + 1);
    memcpy(line->copy, line->rest, length);
    line->copy[length] = '\0';
    line->length = (int)length;
    line->number++;
    line->rest += length;
    if (*line->rest == '\r') line->rest++;
    if (*line->rest == '\n') line->rest++;
    return true;
}
