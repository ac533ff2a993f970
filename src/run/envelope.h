/// What surrounds the data of a save or a state file: `{"format", "version", "checksum", "data"}`.
/// The checksum is of the JSON's values, so spacing and line ends may change.
#ifndef HERALD_RUN_ENVELOPE_H
#define HERALD_RUN_ENVELOPE_H

#include "base/error.h"

#include <herald/save.h>
#include <jansson.h>

typedef struct hr_file_format {
    /// As the file gives it, and as errors do: "herald-save" and "save".
    const char *name, *noun;
    int version;
    /// In bytes.
    size_t limit;
} hr_file_format;

/// It must stay where it is until it is sealed.
typedef struct hr_envelope {
    const hr_file_format *format;
    FILE *out;
    char *text;
    size_t size;
    size_t checksum_at;
} hr_envelope;

/// Returns the stream to write the data to.
FILE *hr_envelope_start(hr_envelope *envelope, const hr_file_format *format);
/// Returns the text of the file, to be freed. Null if it is too large, or would not load.
char *hr_envelope_seal(hr_envelope *envelope, hr_error *error);

/// Sets `data`, for `json_decref`, if the status is HR_SAVE_LOADED, and otherwise `error`. `text`
/// has a zero after its `size` bytes.
hr_save_status hr_envelope_open(const hr_file_format *format, const char *text, size_t size,
                                json_t **data, hr_error *error);

#endif
