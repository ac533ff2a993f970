// Watching deliveries: for the trace, and to show the cycle when messaging does not end.
#include "model/state.h"

/// Once a chain is too long it runs on for this many deliveries, to go round its cycle.
enum { DELIVERIES_TO_WATCH = 1000, MOST_HOPS_SHOWN = 6 };

void hr_mail_set_chain(hr_world *world, uint32_t chain) {
    world->mail.chain = chain;
    if (chain <= HR_MAX_MESSAGE_CHAIN || world->mail.overrun) return;
    world->mail.overrun = world->mail.watched = true;
}

static const char *name_of(const hr_type *type) {
    return type ? type->schema->name : NULL;
}

void hr_mail_report_cycle(hr_world *world) {
    hr_error cycle = {{0}};
    for (size_t i = 0; i < world->mail.hops.count; i++) {
        const hr_hop *hop = &world->mail.hops.items[i];
        hr_error_set(&cycle, "%s%s%s sends %s to %s at %s", cycle.text, i ? ", " : "",
                     name_of(hop->sender), hop->message->name, name_of(hop->receiver), hop->where);
    }
    hr_world_fail(world,
                  "endless messaging: a chain passed %d messages in one event (%s); break the "
                  "cycle, or go on from the next tick",
                  HR_MAX_MESSAGE_CHAIN, cycle.text);
}

static void note_hop(hr_world *world, hr_hop hop) {
    hr_mail *mail = &world->mail;
    bool known = !hop.sender || !hop.receiver;
    for (size_t i = 0; i < mail->hops.count; i++) {
        const hr_hop *other = &mail->hops.items[i];
        known |= other->sender == hop.sender && other->receiver == hop.receiver &&
                 other->message->id == hop.message->id;
    }
    if (!known && mail->hops.count < MOST_HOPS_SHOWN) *hr_vector_add(&mail->hops) = hop;
    if (++mail->watched_deliveries >= DELIVERIES_TO_WATCH) hr_mail_report_cycle(world);
}

static const hr_type *type_of(const hr_world *world, hr_handle object) {
    const hr_slot *slot = hr_recent_slot(world, object);
    return slot ? slot->segment->type : NULL;
}

void hr_trace(hr_world *world, const hr_letter *letter, hr_handle receiver, bool dropped) {
    if (!world->mail.watched) return;
    hr_hop hop = {type_of(world, letter->sender), type_of(world, receiver), letter->schema,
                  letter->where};
    if (world->mail.overrun) note_hop(world, hop);
    hr_delivery delivery = {.sender = letter->sender,
                            .receiver = receiver,
                            .sender_type = name_of(hop.sender),
                            .receiver_type = name_of(hop.receiver),
                            .message = hr_letter_message(letter),
                            .where = letter->where,
                            .dropped = dropped};
    hr_context ctx = hr_context_for(world, hop.receiver ? receiver : letter->sender);
    // The time that watching takes is no object's.
    hr_note_turn(world, NULL, (hr_handle){0}, HR_ACTIVITY_MESSAGE);
    if (world->watcher.delivery) {
        hr_postmark *postmark = hr_postmark_of(letter);
        delivery.number = postmark->latest = ++world->mail.numbered_deliveries;
        delivery.cause = postmark->cause;
        world->watcher.delivery(world->watcher.user, &ctx, &delivery);
    }
    if (world->options.trace) world->options.trace(world->options.user, &ctx, &delivery);
    hr_note_turn(world, hop.receiver, receiver, HR_ACTIVITY_MESSAGE);
}
