// The herald command: tools for making games.
#include "cli/commands.h"
#include "host/terminal.h"

#include <herald/name.h>
#include <string.h>

static const hr_subcommand *const subcommands[] = {&hr_dev_subcommand, &hr_preview_subcommand};

static void print_help(FILE *out) {
    fputs("Usage: herald COMMAND [ARGUMENT]...\n", out);
    for (size_t i = 0; i < HR_COUNT(subcommands); i++)
        fprintf(out, "\nherald %s %s\n%s", subcommands[i]->name, subcommands[i]->arguments,
                subcommands[i]->help);
    fputs("\nherald --version\n", out);
}

static bool asks_for_help(int argc, char **argv) {
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) return true;
    return false;
}

int main(int argc, char **argv) {
    if (argc < 2 || asks_for_help(argc, argv)) {
        print_help(argc < 2 ? stderr : stdout);
        return argc < 2 ? 2 : 0;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("herald " HERALD_VERSION);
        return 0;
    }
    hr_suggestion suggestion = {.wanted = argv[1]};
    for (size_t i = 0; i < HR_COUNT(subcommands); i++) {
        hr_suggestion_offer(&suggestion, subcommands[i]->name);
        if (strcmp(argv[1], subcommands[i]->name) != 0) continue;
        hr_error error = {""};
        int status = subcommands[i]->run(argc - 1, argv + 1, &error);
        if (*error.text) hr_report("herald", "%s", error.text);
        return status;
    }
    hr_report("herald", "unknown command \"%s\"%s", argv[1],
              *suggestion.hint ? suggestion.hint : "; --help lists the commands");
    return 2;
}
