/// What the host keeps about saves, and the calls that its files make on one another.
#ifndef HERALD_HOST_SAVE_STATE_H
#define HERALD_HOST_SAVE_STATE_H

#include "host/save/folder.h"
#include "host/save/guard.h"
#include "host/save/saves.h"

typedef enum hr_save_job_kind {
    HR_JOB_WRITE_SAVED,
    HR_JOB_WRITE_SLOT,
    HR_JOB_DELETE_SLOT,
    HR_JOB_LOAD_SLOT,
    HR_JOB_LIST_SLOTS,
    HR_JOB_QUICK_SAVE,
    HR_JOB_QUICK_LOAD,
    HR_JOB_BEFORE_REWIND
} hr_save_job_kind;

typedef struct hr_save_job {
    hr_save_job_kind kind;
    const hr_game *game;
    hr_name slot;
    hr_handle asker;
    /// The file to write; null, with `error` set, if it could not be made.
    char *text;
    hr_error *error;
} hr_save_job;

typedef struct hr_game_saves {
    const hr_game *game;
    hr_save_folder folder;
    hr_saved_guard guard;
    /// The game plays with a state's controls, and the file has others, which must stay.
    bool withholds_controls;
} hr_game_saves;

struct hr_saves {
    hr_saves_options options;
    HR_VECTOR(hr_game_saves) folders;
    HR_VECTOR(hr_save_job) jobs;
    /// A state that has just come may have older controls than their files.
    bool doubts_controls;
};

/// A job as it is being served.
typedef struct hr_save_service {
    hr_saves *saves;
    hr_runner *runner;
    hr_save_job job;
    hr_save_status status;
    hr_error *problem;
} hr_save_service;

// saves.c
/// Made on first use.
hr_game_saves *hr_saves_of(hr_saves *saves, const hr_game *game);

// jobs.c
/// False if a write failed.
bool hr_save_job_serve(hr_save_service *work);
/// Each reads a file, for the `hr_save_service` that `source` is, and makes the message about it.
hr_parcel hr_reply_saved_loaded(const void *source, hr_context *ctx);
hr_parcel hr_reply_slot_loaded(const void *source, hr_context *ctx);

// jumps.c
/// Notes each `.saved` struct as it is, before the state goes back.
void hr_saves_keep_structs(hr_saves *saves, hr_world *world);

#endif
