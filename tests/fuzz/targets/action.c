// An action file: loaded, written back, loaded again, and performed.
#include "fuzz/fuzz.h"

#include <herald/herald.h>

HR_ENUM(Mood, CALM, ANGRY);
HR_RENAME_VALUE(Mood, CROSS, ANGRY);
HR_ARRAY(Path, hr_vec2);
HR_ARRAY(Paths, Path);
HR_ARRAY(Words, hr_string);
HR_STRUCT(Ping);
HR_STRUCT(Hit, (int, points));
HR_RENAME_FIELD(Hit, damage, points);
HR_RENAME_TYPE(Blow, Hit);
HR_STRUCT(Say, (hr_string, text));
HR_STRUCT(Unlock, (hr_name, key), (hr_action, when_open), (hr_parcel, gift));
HR_STRUCT(Numbers, (bool, flag), (int8_t, tiny), (uint16_t, pair, 2), (int64_t, wide),
          (uint64_t, count), (float, share), (double, time), (hr_color, color));
HR_STRUCT(Orders, (Mood, mood), (hr_handle, who), (Paths, paths), (Words, words), (Hit, hits, 2));
HR_STRUCT(Bulk, (uint8_t, bytes, 60000));

HR_STRUCT(Door);

static void door_unlock(HR_UNUSED Door *self, hr_context *ctx, const Unlock *unlock) {
    hr_reply(ctx, unlock->when_open);
}

HR_HANDLERS(Door, (Unlock, door_unlock));
HR_OBJECT(Door, .on = Door_on, .ignore_missing = true);

HR_STRUCT(Hall);
HR_OBJECT(Hall, .groups = HR_GROUPS({.name = "doors"}), .ignore_missing = true);

typedef struct attempt {
    const char *text;
    hr_error *error;
    bool is_accepted;
} attempt;

static void load(void *user, hr_context *ctx) {
    attempt *trial = user;
    hr_action_result loaded = hr_action_load(ctx, "fuzz", .text = trial->text);
    trial->is_accepted = !loaded.error || hr_error_set(trial->error, "%s", loaded.error);
    for (const char *c = loaded.error; c && *c; c++)
        require((unsigned char)*c >= ' ', "an error holds a control character");
    if (loaded.error) return;

    const char *text = hr_string_text(ctx, hr_action_text(ctx, loaded.action));
    hr_action_result again = hr_action_load(ctx, "written", .text = text);
    require(!again.error, "%s", again.error);
    require(hr_hash(ctx, hr_message_of(hr_action, &loaded.action)) ==
                hr_hash(ctx, hr_message_of(hr_action, &again.action)),
            "it changed when written: %s", text);
    hr_spawn(ctx, "doors", Door);
    hr_perform(ctx, loaded.action, hr_all("doors"));
}

bool fuzz(hr_bytes input, hr_error *error) {
    hr_world *world = hr_world_create(&(hr_world_options){.root = HR_TYPE(Hall)});
    attempt trial = {(const char *)input.data, error, false};
    hr_world_call(world, hr_world_root(world), load, &trial);
    for (int i = 0; i < 4 && trial.is_accepted; i++) hr_world_tick(world);
    require(!hr_world_error(world), "%s", hr_world_error(world));
    hr_world_free(world);
    return trial.is_accepted;
}

void make_seeds(void) {
    add_seed_text("herald action 1\nPing\nHit 2\nwait 0.02\nBlow { damage = -3 } # Old names\n"
                  "[\n    wait 0\n    Say \"a\\\"\\\\\\n\\x41\\xff \xc3\xa9\"\n]\n");
    add_seed_text("\xEF\xBB\xBFHERALD ACTION 1\r\nUnlock { key = \"brass\", when_open = [\r\n"
                  "wait 0.01\r\nHit { 1 }\r\n], gift = [ Say \"hi\" ] }\r\n");
    add_seed_text(
        "herald action 1\nNumbers { flag = true, tiny = -128, pair = { 1, 2 }, wide = 1e6,"
        "\ncount = 18446744073709551615, share = nan, time = -inf, color = { r = 9 } }\n");
    add_seed_text("herald action 1\nOrders { mood = CROSS, who = nobody, words = { \"a\", \"\" },\n"
                  "paths = { { { x = 1, y = 2 }, { 3, 4 } }, {} }, hits = { { 1 }, { 2 } } }\n"
                  "hr_play_sound { name = \"bell\", loop = false }\n");
}
