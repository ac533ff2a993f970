// What a member can type after a slash.
#include "kit/chat/state.h"

typedef struct request {
    const hr_chat *chat;
    hr_chat_member *member;
    hr_chat_channel channel;
    /// What follows the command, and after "party" or "guild" if it takes one.
    const char *rest;
} request;

static const char *kind_of(const request *asked) {
    return asked->channel == HR_CHAT_PARTY ? "party" : "guild";
}

static hr_chat_circle *circle_of(const request *asked, hr_chat_member *member) {
    return asked->channel == HR_CHAT_PARTY ? &member->party : &member->guild;
}

static bool read_name(hr_context *ctx, const request *asked, hr_name *name) {
    const char *problem = hr_chat_check_name(asked->rest);
    if (problem) hr_chat_notify(ctx, asked->member, "%s", problem);
    hr_chat_take_word(asked->rest, name);
    return !problem;
}

static void talk(hr_context *ctx, const request *asked) {
    hr_name to = {""};
    const char *text =
        asked->channel == HR_CHAT_WHISPER ? hr_chat_take_word(asked->rest, &to) : asked->rest;
    hr_chat_route(asked->chat, ctx, asked->member, asked->channel, &to, text);
}

static void tell_circle(hr_context *ctx, const request *asked, const char *deed) {
    const hr_name *name = &circle_of(asked, asked->member)->name;
    hr_name tag = hr_chat_tag(asked->channel, name);
    HR_EACH (ctx, it, hr_tagged(HR_CHAT_SEATS, tag.text)) {
        const hr_chat_member *other = hr_chat_member_at(ctx, it.handle);
        if (other)
            hr_chat_notify(ctx, other, "%s %s the %s %s.", asked->member->name.text, deed,
                           kind_of(asked), name->text);
    }
}

static void leave_circle(hr_context *ctx, const request *asked) {
    hr_chat_circle *circle = circle_of(asked, asked->member);
    if (!*circle->name.text) {
        hr_chat_notify(ctx, asked->member, "You are not in a %s.", kind_of(asked));
        return;
    }
    tell_circle(ctx, asked, "leaves");
    hr_name tag = hr_chat_tag(asked->channel, &circle->name);
    hr_object_remove_tag(ctx, asked->member->seat, tag.text);
    circle->name = hr_name("");
}

static void join_circle(hr_context *ctx, const request *asked) {
    hr_name name;
    if (!read_name(ctx, asked, &name)) return;
    hr_chat_circle *circle = circle_of(asked, asked->member);
    hr_name tag = hr_chat_tag(asked->channel, &name);
    hr_chat_member *insider = hr_chat_find(ctx, asked->channel, &name);
    bool is_invited =
        hr_is_alive(ctx, circle->inviter) && hr_object_has_tag(ctx, circle->inviter, tag.text);
    if (*circle->name.text) {
        hr_chat_notify(ctx, asked->member, "Leave the %s %s first.", kind_of(asked),
                       circle->name.text);
    } else if (insider && !is_invited) {
        hr_chat_notify(ctx, asked->member, "One of the %s %s must invite you first.",
                       kind_of(asked), name.text);
    } else {
        *circle = (hr_chat_circle){.name = insider ? circle_of(asked, insider)->name : name};
        hr_object_add_tag(ctx, asked->member->seat, tag.text);
        tell_circle(ctx, asked, insider ? "joins" : "founds");
    }
}

static void invite(hr_context *ctx, const request *asked) {
    hr_chat_member *host = asked->member;
    const char *circle = circle_of(asked, host)->name.text, *kind = kind_of(asked);
    hr_name name;
    if (!read_name(ctx, asked, &name)) return;
    hr_chat_member *guest = hr_chat_find(ctx, HR_CHAT_WHISPER, &name);
    if (!*circle) {
        hr_chat_notify(ctx, host, "You are not in a %s.", kind);
    } else if (!guest) {
        hr_chat_notify(ctx, host, "Nobody is called %s.", name.text);
    } else if (hr_chat_charge(asked->chat, ctx, host) == HR_CHAT_PASSED) {
        hr_chat_notify(ctx, host, "You invite %s.", guest->name.text);
        if (hr_chat_names_have(ctx, guest->ignored, &host->name)) return;
        circle_of(asked, guest)->inviter = host->seat;
        hr_chat_notify(ctx, guest, "%s invites you to join %s %s.", host->name.text, kind, circle);
    }
}

static void ignore(hr_context *ctx, const request *asked) {
    hr_name name;
    if (!read_name(ctx, asked, &name)) return;
    if (hr_chat_names_count(ctx, asked->member->ignored) == HR_MAX_IGNORED) {
        hr_chat_notify(ctx, asked->member, "You can ignore at most %d names.", HR_MAX_IGNORED);
        return;
    }
    hr_chat_names_add(ctx, &asked->member->ignored, &name);
    hr_chat_notify(ctx, asked->member, "You ignore %s.", name.text);
}

static void unignore(hr_context *ctx, const request *asked) {
    hr_name name;
    if (!read_name(ctx, asked, &name)) return;
    hr_chat_names_drop(ctx, &asked->member->ignored, &name);
    hr_chat_notify(ctx, asked->member, "You listen to %s.", name.text);
}

static void choose_language(hr_context *ctx, const request *asked) {
    hr_name language;
    if (!read_name(ctx, asked, &language)) return;
    language = hr_name_lowered(language);
    bool is_common = hr_name_is(&language, "common");
    bool is_known = is_common || hr_chat_names_have(ctx, asked->member->languages, &language);
    if (is_known) asked->member->speaking = is_common ? hr_name("") : language;
    hr_chat_notify(ctx, asked->member, "You %s %s.", is_known ? "now speak" : "do not know",
                   language.text);
}

typedef struct command {
    const char *name;
    void (*run)(hr_context *ctx, const request *asked);
    hr_chat_channel channel;
    /// Its next word is "party" or "guild".
    bool takes_circle;
} command;

static const command commands[] = {
    {"say", talk, .channel = HR_CHAT_SAY},
    {"shout", talk, .channel = HR_CHAT_SHOUT},
    {"whisper", talk, .channel = HR_CHAT_WHISPER},
    {"party", talk, .channel = HR_CHAT_PARTY},
    {"guild", talk, .channel = HR_CHAT_GUILD},
    {"join", join_circle, .takes_circle = true},
    {"invite", invite, .takes_circle = true},
    {"leave", leave_circle, .takes_circle = true},
    {"ignore", .run = ignore},
    {"unignore", .run = unignore},
    {"speak", .run = choose_language},
};

static const char *take_keyword(const char *line, hr_name *word) {
    const char *rest = hr_chat_take_word(line, word);
    *word = hr_name_lowered(*word);
    return rest;
}

static const command *find_command(const hr_name *word) {
    for (const command *next = commands; next < commands + HR_COUNT(commands); next++)
        if (hr_name_is(word, next->name)) return next;
    return NULL;
}

bool hr_chat_has_command(const char *word) {
    hr_name name;
    take_keyword(word, &name);
    return find_command(&name) != NULL;
}

void hr_chat_obey(const hr_chat *self, hr_context *ctx, hr_chat_member *member, const char *line) {
    hr_name word;
    request asked = {self, member, .rest = take_keyword(line, &word)};
    const command *found = find_command(&word);
    if (!found) {
        hr_suggestion suggestion = {.wanted = word.text};
        for (size_t i = 0; i < HR_COUNT(commands); i++)
            hr_suggestion_offer(&suggestion, commands[i].name);
        hr_chat_notify(ctx, member, "There is no command \"%s\"%s", word.text,
                       *suggestion.hint ? suggestion.hint : ".");
        return;
    }
    asked.channel = found->channel;
    if (found->takes_circle) {
        asked.rest = take_keyword(asked.rest, &word);
        asked.channel = hr_name_is(&word, "party") ? HR_CHAT_PARTY : HR_CHAT_GUILD;
        if (!hr_name_is(&word, kind_of(&asked))) {
            hr_chat_notify(ctx, member, "Put \"party\" or \"guild\" after \"%s\".", found->name);
            return;
        }
    }
    found->run(ctx, &asked);
}
