/// What the files of the chat share.
#ifndef HERALD_KIT_CHAT_STATE_H
#define HERALD_KIT_CHAT_STATE_H

#include <herald/chat.h>
#include <herald/object.h>

/// The chat has one child in this group for each member, a seat, whose tags index the members.
#define HR_CHAT_SEATS "seats"

HR_EXTERN_ARRAY(hr_chat_names, hr_name);

/// A party or a guild, as one member sees it. `inviter` is a seat.
HR_EXTERN_STRUCT(hr_chat_circle, (hr_name, name), (hr_handle, inviter));

/// A seat's common data, which the chat can write. `ignored` and `languages` are lowered and
/// sorted. `busy_until` is the tick by which the lines sent so far are paid for.
HR_EXTERN_STRUCT(hr_chat_member, (hr_handle, seat), (hr_handle, object), (hr_name, name),
                 (hr_name, room), (hr_chat_circle, party), (hr_chat_circle, guild),
                 (hr_chat_names, ignored), (hr_chat_names, languages), (hr_name, speaking),
                 (double, busy_until), (double, muted_until));

HR_EXTERN_STRUCT(hr_chat, (hr_chat_names, masked), (hr_chat_names, blocked), (int, burst),
                 (float, lines_per_second), (hr_handle, logger));

// members.c

/// The tag of the seats that a channel reaches: those of a room, a member, a party or a guild.
hr_name hr_chat_tag(hr_chat_channel channel, const hr_name *name);
/// Null if there is no such seat, or its object has gone, in which case the seat goes too.
hr_chat_member *hr_chat_member_at(hr_context *ctx, hr_handle seat);
/// The first member that a channel reaches, or null.
hr_chat_member *hr_chat_find(hr_context *ctx, hr_chat_channel channel, const hr_name *name);
/// The member that sent the message being handled.
hr_chat_member *hr_chat_sender(hr_context *ctx);
/// Null if the name will do. Otherwise, a sentence that says what will.
const char *hr_chat_check_name(const char *name);
HR_PRINTF(3)
void hr_chat_notify(hr_context *ctx, const hr_chat_member *member, const char *format, ...);
void hr_chat_admit(hr_chat *self, hr_context *ctx, const hr_chat_join *join);
void hr_chat_dismiss(hr_chat *self, hr_context *ctx, const hr_chat_leave *leave);
void hr_chat_relocate(hr_chat *self, hr_context *ctx, const hr_chat_move *move);
void hr_chat_teach(hr_chat *self, hr_context *ctx, const hr_chat_learn *learn);

// words.c

/// These three keep a set of names, in either case.
bool hr_chat_names_have(const hr_context *ctx, hr_chat_names names, const hr_name *name);
void hr_chat_names_add(hr_context *ctx, hr_chat_names *names, const hr_name *name);
void hr_chat_names_drop(hr_context *ctx, hr_chat_names *names, const hr_name *name);
hr_chat_names hr_chat_words_of(hr_context *ctx, const char *text);
/// Turns each of those words in the text into stars. Returns whether there was any.
bool hr_chat_mask(const hr_context *ctx, hr_chat_names words, char *text);
/// One word of one language always comes out the same.
void hr_chat_garble(const hr_name *language, char *text);

// route.c

/// Counts a line against the member's rate. If it is muted or too fast, tells it so.
hr_chat_verdict hr_chat_charge(const hr_chat *self, hr_context *ctx, hr_chat_member *member);
/// `text` is plain, and no longer than HR_MAX_CHAT_LINE.
void hr_chat_route(const hr_chat *self, hr_context *ctx, hr_chat_member *speaker,
                   hr_chat_channel channel, const hr_name *to, const char *text);

// commands.c

void hr_chat_obey(const hr_chat *self, hr_context *ctx, hr_chat_member *member, const char *line);

#endif
