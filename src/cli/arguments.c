#include "cli/arguments.h"

#include "cli/code.h"

#include <herald/text.h>
#include <string.h>

static hr_flag *find_flag(hr_arguments *arguments, const char *given) {
    hr_piece name = {given, given + strcspn(given, "=")};
    for (size_t i = 0; i < HR_COUNT(arguments->flags); i++) {
        hr_flag *flag = &arguments->flags[i];
        if (hr_piece_is(name, flag->name) || hr_piece_is(name, flag->short_name)) return flag;
    }
    return NULL;
}

static bool misused(const char *name, const char *problem, hr_error *error) {
    return hr_error_set(error, "%s; usage: herald %s %s", problem, name,
                        hr_subcommand_find(name, error)->arguments);
}

bool hr_arguments_read(hr_arguments *arguments, int argc, char **argv, hr_error *error) {
    for (int i = 1; i < argc; i++) {
        const char *given = argv[i], *equals = strchr(given, '=');
        hr_flag *flag = find_flag(arguments, given);
        if (*given != '-' && arguments->count < arguments->most)
            arguments->words[arguments->count++] = given;
        else if (!flag || (equals && !flag->takes_value))
            return misused(argv[0], hr_format("unexpected \"%s\"", given), error);
        else if (!flag->takes_value)
            flag->value = flag->name;
        else if (equals || i + 1 < argc)
            flag->value = equals ? equals + 1 : argv[++i];
        else
            return misused(argv[0], hr_format("%s needs a value", given), error);
    }
    return arguments->count >= arguments->fewest || misused(argv[0], "too few arguments", error);
}
