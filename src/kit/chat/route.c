// What becomes of one line: it is judged, logged, and sent to those who should hear it.
#include "kit/chat/state.h"

#include <herald/text.h>

typedef struct utterance {
    hr_chat_member *speaker;
    hr_chat_channel channel;
    /// The room, member, party or guild.
    hr_name to;
    char text[HR_MAX_CHAT_LINE + 1];
} utterance;

hr_chat_verdict hr_chat_charge(const hr_chat *self, hr_context *ctx, hr_chat_member *member) {
    double now = (double)ctx->tick, cost = 1 / ((double)self->lines_per_second * (double)ctx->dt);
    if (now < member->muted_until) {
        hr_chat_notify(ctx, member, "You are muted.");
        return HR_CHAT_MUTED;
    }
    if (member->busy_until < now) member->busy_until = now;
    // Half a tick allows for rounding.
    if (member->busy_until - now > (self->burst - 1.0) * cost + (cost < 1 ? cost : 1) / 2) {
        hr_chat_notify(ctx, member, "You are talking too fast.");
        return HR_CHAT_TOO_FAST;
    }
    member->busy_until += cost;
    return HR_CHAT_PASSED;
}

static bool address(hr_context *ctx, utterance *said, const hr_name *to) {
    const hr_chat_member *speaker = said->speaker;
    if (said->channel == HR_CHAT_SAY) said->to = speaker->room;
    if (said->channel == HR_CHAT_SAY || said->channel == HR_CHAT_SHOUT) return true;
    if (said->channel == HR_CHAT_WHISPER) {
        const hr_chat_member *receiver = hr_chat_find(ctx, HR_CHAT_WHISPER, to);
        said->to = receiver ? receiver->name : *to;
        if (!receiver) hr_chat_notify(ctx, speaker, "Nobody is called %s.", to->text);
        return receiver != NULL;
    }
    bool is_party = said->channel == HR_CHAT_PARTY;
    said->to = is_party ? speaker->party.name : speaker->guild.name;
    if (*said->to.text) return true;
    hr_chat_notify(ctx, speaker, "You are not in a %s.", is_party ? "party" : "guild");
    return false;
}

static hr_chat_verdict judge(const hr_chat *self, hr_context *ctx, utterance *said,
                             const hr_name *to) {
    if (!address(ctx, said, to)) return HR_CHAT_NO_RECEIVER;
    hr_chat_verdict verdict = hr_chat_charge(self, ctx, said->speaker);
    if (verdict != HR_CHAT_PASSED) return verdict;
    if (hr_chat_mask(ctx, self->blocked, said->text)) {
        hr_chat_notify(ctx, said->speaker, "That was not sent: it has a word that is not allowed.");
        return HR_CHAT_BLOCKED;
    }
    return hr_chat_mask(ctx, self->masked, said->text) ? HR_CHAT_MASKED : HR_CHAT_PASSED;
}

static hr_chat_heard phrase(hr_context *ctx, const utterance *said, bool for_speaker) {
    static const struct {
        const char *label, *verb;
    } forms[] = {
        {"", "say"}, {"", "shout"}, {"", "whisper"}, {"[party] ", "say"}, {"[guild] ", "say"}};
    const hr_chat_member *speaker = said->speaker;
    bool names_receiver = for_speaker && said->channel == HR_CHAT_WHISPER;
    hr_chat_heard heard = {said->channel, speaker->name, speaker->speaking,
                           .text = hr_string_format(ctx, "%s", said->text)};
    heard.line = hr_string_format(
        ctx, "%s%s %s%s%s%s%s%s: %s", forms[said->channel].label,
        for_speaker ? "You" : speaker->name.text, forms[said->channel].verb, for_speaker ? "" : "s",
        names_receiver ? " to " : "", names_receiver ? said->to.text : "",
        *speaker->speaking.text ? " in " : "", speaker->speaking.text, said->text);
    return heard;
}

static void tell(hr_context *ctx, const hr_chat_member *member, const hr_chat_heard *heard) {
    hr_forward(ctx, member->object, ((hr_message){HR_SCHEMA(hr_chat_heard), heard}));
}

static void spread(hr_context *ctx, utterance *said) {
    const hr_chat_member *speaker = said->speaker;
    hr_chat_heard echo = phrase(ctx, said, true);
    tell(ctx, speaker, &echo);

    hr_chat_heard clear = phrase(ctx, said, false), garbled = clear;
    if (*speaker->speaking.text) {
        hr_chat_garble(&speaker->speaking, said->text);
        garbled = phrase(ctx, said, false);
    }
    hr_name tag = hr_chat_tag(said->channel, &said->to);
    bool to_all = said->channel == HR_CHAT_SHOUT;
    HR_EACH (ctx, it, to_all ? hr_all(HR_CHAT_SEATS) : hr_tagged(HR_CHAT_SEATS, tag.text)) {
        if (hr_same(it.handle, speaker->seat)) continue;
        const hr_chat_member *member = hr_chat_member_at(ctx, it.handle);
        if (!member || hr_chat_names_have(ctx, member->ignored, &speaker->name)) continue;
        bool understands = hr_chat_names_have(ctx, member->languages, &speaker->speaking);
        tell(ctx, member, understands ? &clear : &garbled);
    }
}

void hr_chat_route(const hr_chat *self, hr_context *ctx, hr_chat_member *speaker,
                   hr_chat_channel channel, const hr_name *to, const char *text) {
    if (!*text) {
        hr_chat_notify(ctx, speaker, "What do you want to say?");
        return;
    }
    utterance said = {.speaker = speaker, .channel = channel};
    memcpy(said.text, text, strlen(text) + 1);
    hr_chat_verdict verdict = judge(self, ctx, &said, to);
    if (self->logger.index)
        hr_send(ctx, self->logger, hr_chat_logged, channel, speaker->name, said.to,
                hr_string_format(ctx, "%s", text), verdict);
    if (verdict == HR_CHAT_PASSED || verdict == HR_CHAT_MASKED) spread(ctx, &said);
}
