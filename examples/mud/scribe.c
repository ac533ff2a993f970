// The chat's logger. It keeps the latest lines, which `--dump` shows.
#include "mud.h"

enum { KEPT = 100 };

HR_ARRAY(Chronicle, hr_chat_logged);
HR_STRUCT(Scribe, (Chronicle, chronicle));

static void write_down(Scribe *self, hr_context *ctx, const hr_chat_logged *line) {
    if (Chronicle_count(ctx, self->chronicle) == KEPT) Chronicle_remove(ctx, &self->chronicle, 0);
    Chronicle_push(ctx, &self->chronicle, *line);
}

HR_HANDLERS(Scribe, (hr_chat_logged, write_down));
HR_OBJECT(Scribe, .on = Scribe_on);
