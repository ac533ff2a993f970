/// Short text that can be kept in state: the name of a scene, an asset or a tag.
#ifndef HERALD_NAME_H
#define HERALD_NAME_H

#include <herald/macros.h>
#include <stdbool.h>
#include <stddef.h>

HR_BEGIN_C

/// In bytes of UTF-8.
#define HR_MAX_NAME_LENGTH 47

/// Zero is the empty name. Pass `name.text` wherever a string is wanted.
typedef struct hr_name {
    char text[HR_MAX_NAME_LENGTH + 1];
} hr_name;

/// A name from a literal. One that is too long does not compile. For other text, `hr_name_from`.
#define hr_name(literal) (*(hr_name[sizeof(literal) <= sizeof(hr_name) ? 1 : -1]){{"" literal}})

bool hr_name_is(const hr_name *name, const char *text);

/// Finds the known name nearest to a misspelt one, for error messages. Set `wanted`, offer each
/// known name, then append `hint`.
typedef struct hr_suggestion {
    const char *wanted;
    size_t distance;
    /// `; did you mean "enemy"?`, or empty while nothing is near.
    char hint[160];
} hr_suggestion;

void hr_suggestion_offer(hr_suggestion *suggestion, const char *known);

HR_END_C

#endif
