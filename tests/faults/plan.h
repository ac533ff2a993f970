/// What a test shares with the programs that it runs, in a file that both have mapped.
#ifndef HERALD_TESTS_FAULTS_PLAN_H
#define HERALD_TESTS_FAULTS_PLAN_H

#include <stdatomic.h>
#include <stdbool.h>

/// The variable that names the file.
#define FAULT_PLAN "HERALD_FAULT_PLAN"

typedef enum fault_kind {
    /// One allocation fails. Or it and all after it do.
    FAULT_ALLOCATION,
    FAULT_NO_MORE_MEMORY,
    /// One file or folder cannot be read.
    FAULT_READ,
    /// One call that makes, writes, syncs, closes, renames or removes a file fails.
    FAULT_CHANGE,
    /// One write is cut short, and from then on nothing can be written or made.
    FAULT_FULL_DISK,
    /// One write is cut short, which is no failure.
    FAULT_SHORT_WRITE,
} fault_kind;

typedef struct fault_plan {
    fault_kind kind;
    /// The point that fails, counting from 1. None does for 0.
    long point;
    atomic_long points_passed;
    /// The call that failed, its path if it has one, and the address in the program that led to it.
    char call[512];
} fault_plan;

#endif
