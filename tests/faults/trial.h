/// Runs a program again and again, with a fault at each point in turn.
#ifndef HERALD_TESTS_FAULTS_TRIAL_H
#define HERALD_TESTS_FAULTS_TRIAL_H

#include "faults/plan.h"
#include "support/program.h"

typedef struct kept_file {
    char *path, *bytes;
    size_t size;
} kept_file;

/// All the files below the working directory. A folder counts as a file with no bytes.
typedef struct tree {
    kept_file *files;
    size_t count;
} tree;

/// A run that had a fault, beside one that had none.
typedef struct attempt {
    fault_kind kind;
    outcome result, sound;
    tree before, after, wanted;
} attempt;

typedef struct trial {
    /// Starts in the same files each time.
    outcome (*run)(void);
    /// Optional. For a run that failed: what is wrong with it, beyond the rules below, or null.
    const char *(*judge)(const attempt *failed);
    /// At most this many points are tried, chosen by HERALD_FAULT_SEED; with HERALD_ALL_FAULTS set,
    /// all are.
    int samples;
    /// The game goes on after the fault, with other results, so `judge` alone rules on each run.
    bool takes_another_course;
} trial;

/// A run must either succeed with just what a sound one gives, or give the cause and a status from
/// 1 to 125. Then each file is whole, old or new; but one named "*.log" may be the start of the
/// new.
void try_faults(fault_kind kind, const trial *what);
/// Each kind about memory, which a sanitised build skips, since it has an allocator of its own.
void try_lack_of_memory(const trial *what);
void try_file_faults(const trial *what);

/// Null if there is none.
const kept_file *file_in(tree files, const char *path);
/// The path of one that differs, or null.
const char *difference(tree a, tree b);

#endif
