#include "run/trace.h"

#include "schema/value.h"

#include <inttypes.h>

// Type names are C identifiers, so they need no escaping.
static void write_object(FILE *out, const char *role, const char *type, hr_handle handle) {
    if (!handle.index && !handle.generation) {
        fprintf(out, ",\"%s\":null", role);
        return;
    }
    fprintf(out, ",\"%s\":\"%s#%" PRIu32 ":%" PRIu32 "\"", role, type ? type : "", handle.index,
            handle.generation);
}

void hr_trace_write(FILE *out, const hr_context *ctx, const hr_delivery *delivery) {
    fprintf(out, "{\"tick\":%" PRIu64, ctx->tick);
    write_object(out, "sender", delivery->sender_type, delivery->sender);
    write_object(out, "receiver", delivery->receiver_type, delivery->receiver);
    fprintf(out, ",\"message\":\"%s\",\"data\":", delivery->message.schema->name);
    hr_print(ctx, delivery->message, out);
    fputs(",\"where\":", out);
    hr_text_print(delivery->where ? delivery->where : "", out);
    fputs(delivery->dropped ? ",\"dropped\":true}\n" : "}\n", out);
}
