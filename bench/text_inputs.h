/// The inputs of the `text` workload, which Herald and its peer draw alike.
#ifndef HERALD_BENCH_TEXT_INPUTS_H
#define HERALD_BENCH_TEXT_INPUTS_H

#include "bench.h"

/// Each frame shows the next of so many texts, so that nothing laid out can be kept.
enum { TEXT_VARIANTS = 4, TEXT_SIZE = 16, TEXT_LINE_GLYPHS = 50 };

/// At most, with spaces, line ends and the zero.
HR_INLINE size_t text_bytes(size_t glyphs) {
    return 2 * glyphs + 1;
}

/// Words of letters and digits, with that many glyphs in all.
HR_INLINE void draw_words(uint64_t *seed, size_t glyphs, char *text) {
    static const char alphabet[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    for (size_t i = 0; i < glyphs; i++) {
        if (i && i % TEXT_LINE_GLYPHS == 0)
            *text++ = '\n';
        else if (i && bench_random_below(seed, 6) == 0)
            *text++ = ' ';
        *text++ = alphabet[bench_random_below(seed, sizeof alphabet - 1)];
    }
    *text = '\0';
}

/// The peer hints its glyphs to whole pixels, so the sides agree on these and not on positions.
HR_INLINE uint64_t hash_layout(size_t glyphs, size_t lines) {
    return bench_hash(bench_hash(glyphs) + lines);
}

#endif
