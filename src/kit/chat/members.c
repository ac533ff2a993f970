// Who is in the chat, and where.
#include "kit/chat/state.h"

#include <herald/text.h>
#include <herald/utf8.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

HR_DEFINE(hr_chat_circle);
HR_DEFINE(hr_chat_member);

HR_STRUCT(hr_chat_seat);
HR_OBJECT(hr_chat_seat, .common = HR_SCHEMA(hr_chat_member));

hr_name hr_chat_tag(hr_chat_channel channel, const hr_name *name) {
    hr_name tag = {{(char)('0' + channel)}};
    // One byte more than any name has, so that a longer one matches none.
    memcpy(tag.text + 1, name->text, HR_MAX_CHAT_NAME + 1);
    return hr_name_lowered(tag);
}

static hr_name tag_of_object(hr_handle object) {
    hr_name tag = {""};
    snprintf(tag.text, sizeof tag.text, "#%" PRIu32 ":%" PRIu32, object.index, object.generation);
    return tag;
}

static hr_handle seat_of(const hr_context *ctx, hr_handle object) {
    hr_name tag = tag_of_object(object);
    return hr_first(ctx, hr_tagged(HR_CHAT_SEATS, tag.text));
}

hr_chat_member *hr_chat_member_at(hr_context *ctx, hr_handle seat) {
    if (!hr_is_alive(ctx, seat)) return NULL;
    hr_chat_member *member = hr_common_of(ctx, seat, HR_SCHEMA(hr_chat_member));
    if (hr_is_alive(ctx, member->object)) return member;
    hr_destroy(ctx, seat);
    return NULL;
}

hr_chat_member *hr_chat_find(hr_context *ctx, hr_chat_channel channel, const hr_name *name) {
    hr_name tag = hr_chat_tag(channel, name);
    HR_EACH (ctx, it, hr_tagged(HR_CHAT_SEATS, tag.text)) {
        hr_chat_member *member = hr_chat_member_at(ctx, it.handle);
        if (member) return member;
    }
    return NULL;
}

hr_chat_member *hr_chat_sender(hr_context *ctx) {
    hr_handle seat = seat_of(ctx, ctx->sender);
    // Last words still count.
    if (seat.index) return hr_common_of(ctx, seat, HR_SCHEMA(hr_chat_member));
    if (!hr_is_alive(ctx, ctx->sender)) return NULL;
    hr_fail(ctx, "got a message from an object that is not a member; send hr_chat_join first");
}

const char *hr_chat_check_name(const char *name) {
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    if (length && length <= HR_MAX_CHAT_NAME && !name[length]) return NULL;
    return "A name is one word of up to " HR_PP_TEXT(
        HR_MAX_CHAT_NAME) " letters (A to Z) and digits.";
}

void hr_chat_notify(hr_context *ctx, const hr_chat_member *member, const char *format, ...) {
    // It is a sentence with a few names in it.
    char notice[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice, sizeof notice, format, arguments);
    va_end(arguments);
    hr_utf8_make_plain(notice);
    hr_string text = hr_string_format(ctx, "%s", notice);
    hr_send(ctx, member->object, hr_chat_heard, .channel = HR_CHAT_NOTICE, .text = text,
            .line = text);
}

static void check_length(const hr_context *ctx, const char *what, const hr_name *name) {
    if (strlen(name->text) > HR_MAX_CHAT_NAME)
        hr_fail(ctx, "the %s \"%s\" needs a name of at most %d bytes", what, name->text,
                HR_MAX_CHAT_NAME);
}

static void enter_room(hr_context *ctx, hr_chat_member *member, const hr_name *room) {
    check_length(ctx, "room", room);
    hr_name old = hr_chat_tag(HR_CHAT_SAY, &member->room), next = hr_chat_tag(HR_CHAT_SAY, room);
    hr_object_remove_tag(ctx, member->seat, old.text);
    hr_object_add_tag(ctx, member->seat, next.text);
    member->room = *room;
}

static void seat_sender(hr_context *ctx, const hr_name *name, const hr_name *room) {
    hr_handle seat = hr_spawn(ctx, HR_CHAT_SEATS, hr_chat_seat);
    hr_chat_member *member = hr_common_of(ctx, seat, HR_SCHEMA(hr_chat_member));
    *member = (hr_chat_member){.seat = seat, .object = ctx->sender, .name = *name};
    hr_name by_object = tag_of_object(ctx->sender), by_name = hr_chat_tag(HR_CHAT_WHISPER, name);
    hr_object_add_tag(ctx, seat, by_object.text);
    hr_object_add_tag(ctx, seat, by_name.text);
    enter_room(ctx, member, room);
}

void hr_chat_admit(HR_UNUSED hr_chat *self, hr_context *ctx, const hr_chat_join *join) {
    hr_name name;
    const char *rest = hr_chat_take_word(hr_string_text(ctx, join->name), &name);
    const char *problem = hr_chat_check_name(*rest ? "" : name.text);
    if (!problem && hr_chat_find(ctx, HR_CHAT_WHISPER, &name)) problem = "That name is taken.";
    if (seat_of(ctx, ctx->sender).index) problem = "You have a name already.";
    if (problem) {
        hr_send(ctx, ctx->sender, hr_chat_joined, .problem = hr_string_format(ctx, "%s", problem));
        return;
    }
    seat_sender(ctx, &name, &join->room);
    hr_send(ctx, ctx->sender, hr_chat_joined, .ok = true, .name = name);
}

void hr_chat_dismiss(HR_UNUSED hr_chat *self, hr_context *ctx,
                     HR_UNUSED const hr_chat_leave *leave) {
    const hr_chat_member *member = hr_chat_sender(ctx);
    if (member) hr_destroy(ctx, member->seat);
}

void hr_chat_relocate(HR_UNUSED hr_chat *self, hr_context *ctx, const hr_chat_move *move) {
    hr_chat_member *member = hr_chat_sender(ctx);
    if (member) enter_room(ctx, member, &move->room);
}

void hr_chat_teach(HR_UNUSED hr_chat *self, hr_context *ctx, const hr_chat_learn *learn) {
    check_length(ctx, "language", &learn->language);
    hr_chat_member *member = hr_chat_sender(ctx);
    if (member) hr_chat_names_add(ctx, &member->languages, &learn->language);
}
