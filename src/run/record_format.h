/// What the recorder and the playback agree on. A record is a kind, a size, a payload and a check.
#ifndef HERALD_RUN_RECORD_FORMAT_H
#define HERALD_RUN_RECORD_FORMAT_H

#include "base/hash.h"
#include "run/recording.h"

#define HR_RECORDING_MAGIC "herald-recording "
/// By it, damage that makes a record seem to run past the end is told from a cut.
#define HR_RECORDING_TRAILER "\nend of recording\n"

/// An arrival's kind is its own number, with HR_RECORD_IS_REPLY or not.
enum {
    HR_RECORD_IS_REPLY = 16,
    HR_RECORD_GAME = 'G',
    HR_RECORD_ASSET = 'A',
    HR_RECORD_END = 'E',
    HR_RECORD_FAILURE = 'F'
};

/// An event is stored as those of its 32-bit words that are not zero.
enum { HR_EVENT_WORDS = 14 };
_Static_assert(sizeof(hr_event) == HR_EVENT_WORDS * sizeof(uint32_t) && HR_KEY_COUNT == 103,
               "a change to events or keys needs a new HR_RECORDING_VERSION");

/// Each check covers all the records so far, so later ones catch what its 16 bits miss.
HR_INLINE uint64_t hr_record_check(uint64_t before, uint8_t kind, const uint8_t *payload,
                                   size_t size) {
    return hr_hash_bytes(payload, size, before + kind);
}

#endif
