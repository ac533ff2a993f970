#include "host/saves.h"

#include "host/files.h"
#include "host/save_folder.h"
#include "host/saved_guard.h"
#include "host/system.h"
#include "host/terminal.h"
#include "kit/keymap.h"
#include "kit/stack.h"
#include "model/state.h"

#include <herald/controls.h>
#include <herald/object.h>
#include <herald/rewind.h>
#include <herald/stage.h>

typedef enum job_kind {
    WRITE_SAVED,
    WRITE_SLOT,
    DELETE_SLOT,
    LOAD_SLOT,
    LIST_SLOTS,
    QUICK_SAVE,
    QUICK_LOAD,
    BEFORE_REWIND
} job_kind;

typedef struct job {
    job_kind kind;
    const hr_game *game;
    hr_name slot;
    hr_handle asker;
    /// The file to write; null, with `error` set, if it could not be made.
    char *text;
    hr_error *error;
} job;

typedef struct game_folder {
    const hr_game *game;
    hr_save_folder folder;
    hr_saved_guard guard;
    /// The game plays with a state's controls, and the file has others, which must stay.
    bool withholds_controls;
} game_folder;

struct hr_saves {
    hr_saves_options options;
    HR_VECTOR(game_folder) folders;
    HR_VECTOR(job) jobs;
    /// A state that has just come may have older controls than their files.
    bool doubts_controls;
};

hr_saves *hr_saves_create(const hr_saves_options *options) {
    hr_saves *saves = hr_alloc(sizeof *saves);
    saves->options = *options;
    return saves;
}

static void release_job(const job *done) {
    free(done->text);
    free(done->error);
}

void hr_saves_free(hr_saves *saves) {
    if (!saves) return;
    for (size_t i = 0; i < saves->folders.count; i++) {
        free(saves->folders.items[i].folder.path);
        free(saves->folders.items[i].guard.newest);
        json_decref(saves->folders.items[i].folder.memory);
    }
    for (size_t i = 0; i < saves->jobs.count; i++) release_job(&saves->jobs.items[i]);
    free(saves->folders.items);
    free(saves->jobs.items);
    free(saves);
}

static hr_save_folder choose_folder(const hr_saves_options *options, const hr_game *game) {
    if (options->folder) return (hr_save_folder){.path = hr_path_join(options->folder, game->name)};
    char *path = options->in_memory ? NULL : hr_data_folder(game->name);
    if (path) return (hr_save_folder){.path = path};
    if (!options->in_memory)
        hr_report(options->program,
                  "there is no folder for saves, so they will be lost at the end; "
                  "give one with --save-dir");
    return (hr_save_folder){.path = hr_copy_text(game->name), .memory = json_object()};
}

static game_folder *entry_of(hr_saves *saves, const hr_game *game) {
    for (size_t i = 0; i < saves->folders.count; i++)
        if (strcmp(saves->folders.items[i].game->name, game->name) == 0)
            return &saves->folders.items[i];
    game_folder *added = hr_vector_add(&saves->folders);
    *added = (game_folder){.game = game, .folder = choose_folder(&saves->options, game)};
    return added;
}

static hr_save_folder *folder_of(hr_saves *saves, const hr_game *game) {
    return &entry_of(saves, game)->folder;
}

/// A job as it is being served.
typedef struct service {
    hr_saves *saves;
    hr_runner *runner;
    job job;
    hr_save_status status;
    hr_error *problem;
} service;

static hr_slot_loaded load(const service *work, hr_context *ctx, hr_save_key key) {
    hr_slot_loaded loaded = {.slot = work->job.slot};
    loaded.status = hr_save_folder_load(folder_of(work->saves, work->job.game), key,
                                        &ctx->world->state.store, &loaded.data, work->problem);
    if (*work->problem->text)
        hr_report(work->saves->options.program, "%s; the file is kept as it is",
                  work->problem->text);
    return loaded;
}

static hr_parcel offer_saved(const void *source, hr_context *ctx) {
    const service *work = source;
    const hr_game *game = work->job.game;
    hr_saved_loaded loaded = {.game = hr_name_from(ctx, game->name)};
    loaded.data = load(work, ctx, (hr_save_key){.schema = game->saved}).data;
    return hr_parcel_wrap(ctx, (hr_message){HR_SCHEMA(hr_saved_loaded), &loaded});
}

/// The games that have a `.saved` struct, by name, since the order in which games register differs
/// between builds. Null gives the first, and follows the last.
static const hr_game *next_saver(const hr_game *previous) {
    const hr_game *next = NULL;
    for (const hr_game *game = hr_game_next(NULL); game; game = hr_game_next(game))
        if (game->saved && (!previous || strcmp(game->name, previous->name) > 0) &&
            (!next || strcmp(game->name, next->name) < 0))
            next = game;
    return next;
}

static void offer(hr_saves *saves, hr_runner *runner, const hr_game *game) {
    hr_runner_post_to(runner, hr_world_root(runner->world), offer_saved,
                      &(service){.saves = saves, .job.game = game, .problem = &(hr_error){""}});
}

void hr_saves_offer(hr_saves *saves, hr_runner *runner) {
    for (const hr_game *game = NULL; (game = next_saver(game));) {
        entry_of(saves, game)->guard.withholds = false;
        offer(saves, runner, game);
    }
}

static void keep_saved_structs(hr_saves *saves, hr_world *world) {
    for (const hr_game *game = NULL; !hr_world_error(world) && (game = next_saver(game));)
        hr_saved_guard_keep(&entry_of(saves, game)->guard, game, world);
}

static void follow_jump(hr_saves *saves, hr_runner *runner, const hr_game *game, hr_jump jump) {
    game_folder *entry = entry_of(saves, game);
    hr_saved_guard *guard = &entry->guard;
    if (jump == HR_JUMP_START)
        hr_saved_guard_note(
            guard, hr_save_folder_read(&entry->folder, (hr_save_key){.schema = game->saved}));
    if (hr_saved_is_unknown(game, runner->world)) offer(saves, runner, game);
    if (jump == HR_JUMP_SWAP || !hr_saved_guard_is_ahead(guard, game, runner->world)) return;
    if (jump == HR_JUMP_BACK || !saves->options.resumes_exactly) {
        hr_saved_guard_give(guard, game, runner);
        return;
    }
    guard->withholds = true;
    hr_report(saves->options.program,
              "the %s in %s has changed since the state was saved; this run plays with the "
              "state's, and leaves the file as it is",
              game->saved->name, entry->folder.path);
}

static job *add_job(hr_saves *saves, const hr_context *ctx, job_kind kind, const hr_name *slot) {
    const char *name = hr_stage_game(ctx, ctx->sender);
    const hr_game *game = name ? hr_game_find(name) : saves->options.game;
    job *added = hr_vector_add(&saves->jobs);
    *added = (job){.kind = kind, .game = game, .asker = ctx->sender};
    if (slot) memcpy(added->slot.text, slot->text, HR_MAX_NAME_LENGTH);
    return added;
}

static void encode(job *write, const hr_context *ctx, hr_parcel data) {
    if (!hr_parcel_open(ctx, data).schema)
        hr_fail(ctx, "asked to save nothing; give .data = hr_parcel(ctx, ...)");
    hr_error error;
    write->text = hr_save_encode(ctx, data, &error);
    if (!write->text) write->error = memcpy(hr_alloc(sizeof error), &error, sizeof error);
}

void hr_saves_take(hr_saves *saves, const hr_context *ctx, hr_message message) {
    const hr_write_saved *saved = hr_message_as(message, hr_write_saved);
    const hr_save_slot *save = hr_message_as(message, hr_save_slot);
    const hr_delete_slot *removal = hr_message_as(message, hr_delete_slot);
    const hr_load_slot *wanted = hr_message_as(message, hr_load_slot);
    const hr_quick_save *quick_save = hr_message_as(message, hr_quick_save);
    const hr_quick_load *quick_load = hr_message_as(message, hr_quick_load);
    saves->doubts_controls |= quick_load || (save && hr_name_is(&save->slot, HR_CONTROLS_SLOT));
    if (quick_save) add_job(saves, ctx, QUICK_SAVE, &quick_save->slot);
    if (quick_load) add_job(saves, ctx, QUICK_LOAD, &quick_load->slot);
    if (saved) {
        job *write = add_job(saves, ctx, WRITE_SAVED, NULL);
        write->game = hr_game_find(saved->game.text);
        if (!write->game) hr_fail(ctx, "there is no game \"%s\" to save", saved->game.text);
        encode(write, ctx, saved->data);
    }
    if (save) encode(add_job(saves, ctx, WRITE_SLOT, &save->slot), ctx, save->data);
    if (removal) add_job(saves, ctx, DELETE_SLOT, &removal->slot);
    if (wanted) add_job(saves, ctx, LOAD_SLOT, &wanted->slot);
    if (hr_message_as(message, hr_rewind)) add_job(saves, ctx, BEFORE_REWIND, NULL);
    if (hr_message_as(message, hr_list_slots)) add_job(saves, ctx, LIST_SLOTS, NULL);
}

static hr_parcel reply_loaded(const void *source, hr_context *ctx) {
    const service *work = source;
    hr_slot_loaded loaded = load(work, ctx, (hr_save_key){.slot = work->job.slot.text});
    if (hr_name_is(&loaded.slot, HR_CONTROLS_SLOT))
        entry_of(work->saves, work->job.game)->withholds_controls = false;
    if (loaded.status != HR_SAVE_LOADED)
        loaded.problem = hr_string_format(ctx, "%s", work->problem->text);
    return hr_parcel_wrap(ctx, (hr_message){HR_SCHEMA(hr_slot_loaded), &loaded});
}

static void reload_controls(hr_saves *saves, hr_runner *runner, hr_handle stage,
                            const hr_game *game) {
    job wanted = {.game = game, .slot = hr_name(HR_CONTROLS_SLOT)};
    hr_runner_post_to(runner, stage, reply_loaded,
                      &(service){.saves = saves, .job = wanted, .problem = &(hr_error){""}});
}

static void guard_controls(hr_saves *saves, hr_runner *runner, hr_handle stage,
                           const hr_game *game) {
    hr_context ctx = hr_world_reader(runner->world, stage);
    const hr_keymap *keymap = hr_common_of(&ctx, stage, HR_SCHEMA(hr_keymap));
    game_folder *entry = entry_of(saves, game);
    hr_parcel stored;
    hr_save_folder_load(&entry->folder, (hr_save_key){.slot = HR_CONTROLS_SLOT},
                        &runner->world->state.store, &stored, &(hr_error){""});
    hr_message file = hr_parcel_open(&ctx, stored);
    entry->withholds_controls |=
        keymap && file.schema &&
        hr_hash(&ctx, file) !=
            hr_hash(&ctx, (hr_message){HR_SCHEMA(hr_saved_controls), &keymap->saved});
}

typedef void stage_visitor(hr_saves *saves, hr_runner *runner, hr_handle stage,
                           const hr_game *game);

/// For the game of a stage, and those inside it, if they have controls.
static void visit_controls(hr_saves *saves, hr_runner *runner, hr_handle stage,
                           stage_visitor *visit) {
    hr_context ctx = hr_world_reader(runner->world, stage);
    const hr_stack *stack = hr_common_of(&ctx, stage, HR_SCHEMA(hr_stack));
    if (!stack || hr_world_error(runner->world)) return;
    for (int i = 0; i < hr_handles_count(&ctx, stack->inner_stages); i++) {
        hr_handle inner = hr_handles_get(&ctx, stack->inner_stages, i);
        if (hr_is_alive(&ctx, inner) &&
            hr_same(hr_stage_around(&ctx, hr_parent_of(&ctx, inner)), stage))
            visit_controls(saves, runner, inner, visit);
    }
    const hr_game *game = hr_game_of(&ctx, stage);
    if (game && game->controls) visit(saves, runner, stage, game);
}

void hr_saves_follow_jump(hr_saves *saves, hr_runner *runner, hr_jump jump) {
    for (const hr_game *game = NULL; !hr_world_error(runner->world) && (game = next_saver(game));) {
        follow_jump(saves, runner, game, jump);
        entry_of(saves, game)->guard.is_unstored = false;
    }
    if (jump == HR_JUMP_SWAP || (jump == HR_JUMP_BACK && !saves->doubts_controls)) return;
    bool is_exact = jump == HR_JUMP_START && saves->options.resumes_exactly;
    hr_context root = hr_world_reader(runner->world, hr_world_root(runner->world));
    visit_controls(saves, runner, hr_first(&root, hr_all("stage")),
                   is_exact ? guard_controls : reload_controls);
}

static hr_parcel reply_listed(const void *source, hr_context *ctx) {
    const service *work = source;
    hr_slots_listed listed = {0};
    if (!hr_save_folder_list(folder_of(work->saves, work->job.game), ctx, &listed.names,
                             work->problem))
        hr_report(work->saves->options.program, "%s", work->problem->text);
    return hr_parcel_wrap(ctx, (hr_message){HR_SCHEMA(hr_slots_listed), &listed});
}

static hr_parcel reply_written(const void *source, hr_context *ctx) {
    const service *work = source;
    hr_slot_written written = {work->job.slot, !*work->problem->text,
                               hr_string_format(ctx, "%s", work->problem->text)};
    return hr_parcel_wrap(ctx, (hr_message){HR_SCHEMA(hr_slot_written), &written});
}

static hr_parcel reply_quick_loaded(const void *source, hr_context *ctx) {
    const service *work = source;
    return hr_parcel(ctx, hr_quick_loaded, work->job.slot, work->status,
                     hr_string_format(ctx, "%s", work->problem->text));
}

static const hr_save_folder *outermost_folder(const service *work) {
    return folder_of(work->saves, work->saves->options.game);
}

static bool quick_save(service *work) {
    char *text = hr_runner_save_state(work->runner, work->job.asker, work->problem);
    const hr_runner_options *run = &work->runner->options;
    hr_world_options options = hr_world_options_for(run->game, run->assets);
    bool ok = text && hr_save_folder_write_state(outermost_folder(work), work->job.slot.text, text,
                                                 run->game, &options, work->problem);
    free(text);
    return ok;
}

static void quick_load(service *work) {
    const char *slot = work->job.slot.text;
    hr_arrival state = {.kind = HR_ARRIVAL_STATE};
    char *text =
        hr_save_folder_read_state(outermost_folder(work), slot, &state.size, work->problem);
    state.text = text;
    keep_saved_structs(work->saves, work->runner->world);
    if (text)
        work->status = hr_runner_admit(work->runner, &state, work->problem);
    else
        work->status = *work->problem->text ? HR_SAVE_DAMAGED : HR_SAVE_EMPTY;
    free(text);
    if (*work->problem->text)
        hr_report(work->saves->options.program, "cannot load the quick save \"%s\": %s", slot,
                  work->problem->text);
    if (work->status == HR_SAVE_LOADED) {
        // Their handles were of the state that has gone.
        for (size_t i = 0; i < work->saves->jobs.count; i++)
            work->saves->jobs.items[i].asker = (hr_handle){0};
        work->job.asker = work->runner->saved_by;
        hr_runner_release_all(work->runner);
    }
    hr_runner_post_to(work->runner, work->job.asker, reply_quick_loaded, work);
}

static bool change_files(service *work) {
    const job *next = &work->job;
    if (next->kind == QUICK_SAVE) return quick_save(work);
    const hr_save_folder *folder = folder_of(work->saves, next->game);
    hr_save_key key = {.slot = next->slot.text};
    if (next->kind == WRITE_SAVED) key = (hr_save_key){.schema = next->game->saved};
    if (next->kind == DELETE_SLOT) return hr_save_folder_delete(folder, key, work->problem);
    if (next->text && next->kind == WRITE_SAVED) {
        hr_saved_guard *guard = &entry_of(work->saves, next->game)->guard;
        hr_saved_guard_note(guard, hr_copy_text(next->text));
        if (guard->withholds) return true;
    }
    if (hr_name_is(&next->slot, HR_CONTROLS_SLOT) &&
        entry_of(work->saves, next->game)->withholds_controls) {
        hr_report(work->saves->options.program,
                  "the controls in %s have changed since the state was saved; this run plays with "
                  "the state's, and leaves the file as it is",
                  folder->path);
        return true;
    }
    if (next->text) return hr_save_folder_write(folder, key, next->text, work->problem);
    return hr_error_set(work->problem, "cannot save %s%s: %s", key.slot ? "the slot " : "",
                        key.slot ? key.slot : next->game->name, next->error->text);
}

// Writes do not depend on the world, which has closed by the time of the last ones.
static bool serve(service *work) {
    job_kind kind = work->job.kind;
    if (kind == BEFORE_REWIND) {
        keep_saved_structs(work->saves, work->runner->world);
        return true;
    }
    if (kind == QUICK_LOAD) {
        quick_load(work);
        return true;
    }
    if (kind == LOAD_SLOT || kind == LIST_SLOTS) {
        hr_runner_post_to(work->runner, work->job.asker,
                          kind == LOAD_SLOT ? reply_loaded : reply_listed, work);
        return true;
    }
    bool ok = change_files(work);
    if (!ok) hr_report(work->saves->options.program, "%s", work->problem->text);
    if (kind != WRITE_SAVED) hr_runner_post_to(work->runner, work->job.asker, reply_written, work);
    return ok;
}

/// A state holds no requests, so a quick save lets those after it be answered first.
static bool has_to_wait(const hr_saves *saves, size_t index) {
    if (saves->jobs.items[index].kind != QUICK_SAVE) return false;
    bool waits = false;
    for (size_t i = index + 1; i < saves->jobs.count; i++) {
        job_kind kind = saves->jobs.items[i].kind;
        if (kind == QUICK_LOAD) return false;
        waits |= kind != QUICK_SAVE;
    }
    return waits;
}

static bool serve_round(hr_saves *saves, hr_runner *runner) {
    size_t count = saves->jobs.count;
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        service work = {.saves = saves,
                        .runner = runner,
                        .job = saves->jobs.items[i],
                        .problem = &(hr_error){""}};
        if (has_to_wait(saves, i)) {
            *hr_vector_add(&saves->jobs) = work.job;
            continue;
        }
        ok &= serve(&work);
        release_job(&work.job);
    }
    saves->jobs.count -= count;
    memmove(saves->jobs.items, saves->jobs.items + count, saves->jobs.count * sizeof(job));
    return ok;
}

// The game hears no more once it has failed, so what it has asked for is then soon done.
static void stop_endless_chain(const hr_saves *saves, hr_world *world) {
    hr_handle asker = saves->jobs.items[saves->jobs.count - 1].asker;
    hr_error error;
    hr_error_set(&error,
                 "%s has made more than %d requests about saves, each in the reply to the last; "
                 "ask again from `tick` or a timer",
                 hr_living_slot(world, asker) ? hr_describe(world, asker).text : "the game",
                 HR_MAX_SAVE_ROUNDS);
    hr_world_stop(world, &error);
}

bool hr_saves_serve(hr_saves *saves, hr_runner *runner) {
    bool ok = true;
    for (int rounds = 0; saves->jobs.count; rounds++) {
        if (rounds == HR_MAX_SAVE_ROUNDS) stop_endless_chain(saves, runner->world);
        ok &= serve_round(saves, runner);
    }
    return ok;
}
