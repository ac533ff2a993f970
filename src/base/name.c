#include <ctype.h>
#include <herald/name.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_COMPARED = 127 };

bool hr_name_is(const hr_name *name, const char *text) {
    return strncmp(name->text, text, sizeof name->text) == 0;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/// Levenshtein distance, ignoring the case of ASCII letters.
static size_t edit_distance(const char *a, const char *b, size_t b_length) {
    size_t row[LONGEST_COMPARED + 1];
    for (size_t j = 0; j <= b_length; j++) row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b_length; j++) {
            bool differs = tolower((unsigned char)*a) != tolower((unsigned char)b[j - 1]);
            size_t best = smaller(diagonal + differs, smaller(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[b_length];
}

void hr_suggestion_offer(hr_suggestion *suggestion, const char *known) {
    size_t length = strlen(suggestion->wanted);
    if (length > LONGEST_COMPARED) return;
    size_t distance = edit_distance(known, suggestion->wanted, length);
    if (distance > (length + 2) / 3 || (suggestion->hint[0] && distance >= suggestion->distance))
        return;
    suggestion->distance = distance;
    snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean \"%s\"?", known);
}
