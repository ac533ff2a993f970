// Which messages a file or a script may name.
#include "kit/action/outline.h"

#include <herald/sound.h>

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool hr_outline_names_agree(const hr_outline *outline, const char *written, const char *name) {
    if (!outline->ignores_case) return strcmp(written, name) == 0;
    while (*name && lower(*name) == lower(*written)) name++, written++;
    return lower(*name) == lower(*written);
}

static bool is_allowed(const hr_outline *outline, const hr_schema *schema) {
    if (schema->kind != HR_KIND_STRUCT) return false;
    if (!outline->allows)
        return strncmp(schema->name, "hr_", 3) != 0 || schema->id == HR_SCHEMA(hr_play_sound)->id;
    const hr_schema *const *allowed = outline->allows;
    while (*allowed && (*allowed)->id != schema->id) allowed++;
    return *allowed;
}

/// Null if several would do.
static const hr_schema *find_in_any_case(const hr_outline *outline, const char *name) {
    const hr_schema *found = NULL;
    for (const hr_schema *schema = NULL; (schema = hr_schema_next(schema));) {
        if (!hr_outline_names_agree(outline, name, schema->name) || !is_allowed(outline, schema))
            continue;
        if (found) return NULL;
        found = schema;
    }
    return found;
}

const hr_schema *hr_outline_message(const hr_outline *outline, const char *name) {
    if (strcmp(name, HR_WAIT_NAME) == 0) return HR_SCHEMA(hr_wait);
    const hr_schema *schema = hr_schema_find(hr_rename_apply("", name));
    if (schema) return is_allowed(outline, schema) ? schema : NULL;
    if (hr_outline_names_agree(outline, name, HR_WAIT_NAME)) return HR_SCHEMA(hr_wait);
    return outline->ignores_case ? find_in_any_case(outline, name) : NULL;
}

bool hr_outline_refuse_name(hr_outline *outline, const char *noun, hr_suggestion nearest) {
    const hr_schema *known = hr_schema_find(nearest.wanted);
    if (known && known->kind == HR_KIND_STRUCT)
        return hr_outline_refuse(outline, "%s is not allowed here; the game can list it in .allows",
                                 known->name);
    hr_suggestion_offer(&nearest, HR_WAIT_NAME);
    for (const hr_schema *schema = NULL; (schema = hr_schema_next(schema));)
        if (is_allowed(outline, schema)) hr_suggestion_offer(&nearest, schema->name);
    return hr_outline_refuse(outline, "there is no %s \"%.60s\"%s", noun, nearest.wanted,
                             nearest.hint);
}
