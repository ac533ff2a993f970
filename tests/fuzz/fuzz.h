/// What each file of targets/ defines, and what it may use. With libfuzzer.c a target is a fuzzer;
/// with replay.c it is a test that tries its seeds and its past findings.
#ifndef HERALD_TESTS_FUZZ_H
#define HERALD_TESTS_FUZZ_H

#include "assets/assets.h"
#include "base/memory.h"

#include <string.h>

/// Parses the input and uses what comes of it. It may overwrite the input. False, with `error`
/// set, if the input was refused.
bool fuzz(hr_bytes input, hr_error *error);
/// Calls `add_seed` with inputs that must be accepted.
void make_seeds(void);

void add_seed(const void *bytes, size_t size);
void add_seed_text(const char *text);
/// Each file that the shell pattern names. There must be one.
void add_seed_files(const char *pattern);

/// A copy with a zero after it, and no more room, so that the sanitiser sees any overrun.
hr_bytes copy_bytes(const void *bytes, size_t size);
/// Gives `fuzz` such a copy.
bool fuzz_copy(const void *bytes, size_t size, hr_error *error);

/// Ends the process, as a finding, unless the rule holds.
#define require(rule, ...) ((rule) ? (void)0 : report_finding(#rule, __VA_ARGS__))
HR_NORETURN HR_PRINTF(2) void report_finding(const char *rule, const char *format, ...);

/// Changes a number, a quoted string or a bracketed part of JSON, XML or lines of text, so that it
/// is likely still to parse. Returns the new size, or 0 if it found nothing to change.
size_t mutate_text(char *text, size_t size, size_t room, unsigned seed);

#endif
