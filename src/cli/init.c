// `herald init`: a new project, from the files that all share and those of one template.
#include "cli/arguments.h"
#include "cli/template.h"
#include "host/files.h"
#include "host/programs.h"

#include <string.h>

#define TEMPLATES "smallest|scenes|states|menu"

/// What the build folder, or a package, has already.
static const char build_names[] =
    "all clean help install test package package_source edit_cache "
    "rebuild_cache preinstall depend CMakeFiles Makefile Testing lib licenses";

typedef struct copier {
    hr_project *project;
    /// The second is inside the first, and inside the project.
    const char *template, *folder;
    const char *name;
} copier;

/// Lets `remove` take out a template's scenes and layers too.
static void note_origin(hr_project *project, hr_project_file *file, const char *folder) {
    if (strncmp(file->path, "src/scenes/", strlen("src/scenes/")) != 0) return;
    const char *stem = strrchr(file->path, '/') + 1;
    file->name = hr_project_text(project, "%.*s", (int)strcspn(stem, "."), stem);
    file->kind = strcmp(strrchr(folder, '/') + 1, file->name) == 0 ? "scene" : "layer";
}

static void copy_text(const copier *parent, const char *template, const char *path) {
    hr_project *project = parent->project;
    const char *unnamed = hr_template_fill(project, template, &(hr_blanks){.name = ""});
    if (strstr(path, ".c") && hr_code_find_name(hr_piece_of(unnamed), parent->name).start)
        hr_project_refuse(project, "the name \"%s\" is already taken, in the template's %s",
                          parent->name, path);
    const char *text = hr_template_fill(project, template, &(hr_blanks){.name = parent->name});
    if (strcmp(path, "gitignore") == 0) path = ".gitignore";
    note_origin(project, hr_project_add(project, path, text, NULL, NULL), parent->folder);
}

static void copy_entry(void *user, const char *entry) {
    const copier *parent = user;
    hr_project *project = parent->project;
    char *path = hr_project_keep(project, hr_path_join(parent->folder, entry));
    const char *inside = hr_project_text(project, "%s/%s", parent->template, path);
    const char *source = hr_template_path(project, inside);
    char *extension = strrchr(path, '.');
    if (hr_path_examine(source) == HR_PATH_FOLDER) {
        copier inner = {project, parent->template, path, parent->name};
        hr_folder_list(source, copy_entry, &inner, project->error);
    } else if (extension && strcmp(extension, ".in") == 0) {
        *extension = '\0';
        copy_text(parent, inside, path);
    } else {
        hr_project_file *file = hr_project_add(project, path, "", NULL, NULL);
        file->text = hr_project_keep(
            project, hr_file_read(source, HR_MAX_SOURCE_SIZE, &file->size, project->error));
    }
}

static void copy_template(hr_project *project, const char *template, const char *name) {
    copier top = {project, hr_project_text(project, "projects/%s", template), "", name};
    hr_folder_list(hr_template_path(project, top.template), copy_entry, &top, project->error);
}

static void note_entry(void *has_entries, HR_UNUSED const char *name) {
    *(bool *)has_entries = true;
}

static bool check_place(hr_project *project, const char *name) {
    bool is_used = hr_path_examine(name) == HR_PATH_FILE;
    hr_folder_list(name, note_entry, &is_used, &(hr_error){""});
    return !is_used ||
           hr_project_refuse(project, "%s already exists, and is never overwritten", name);
}

static bool check_name(hr_project *project, const char *name) {
    if (!hr_name_check_game(project, name)) return false;
    // The game is a global variable, which would stand in for a library's function of that name.
    if (hr_program_has_symbol(name))
        return hr_project_refuse(project, "the name \"%s\" is already taken, by a library", name);
    return !hr_code_find(hr_piece_of(build_names), name).start ||
           hr_project_refuse(project, "the name \"%s\" is already taken, by the build", name);
}

static int run(int argc, char **argv, hr_error *error) {
    hr_arguments arguments = {
        1, 1, .flags = {{.name = "--template", .short_name = "-t", .takes_value = true}}};
    if (!hr_arguments_read(&arguments, argc, argv, error)) return 2;
    const char *name = arguments.words[0];
    const char *template = arguments.flags[0].value ? arguments.flags[0].value : "smallest";
    if (!hr_code_find_name(hr_piece_of(TEMPLATES), template).start || *template == '|') {
        hr_error_set(error, "there is no template \"%s\"; choose from " TEMPLATES, template);
        return 2;
    }
    hr_project project = {.error = error, .folder = name};
    if (check_name(&project, name) && check_place(&project, name)) {
        copy_template(&project, "every", name);
        copy_template(&project, template, name);
    }
    if (hr_project_commit(&project)) printf("\nTo play it: cd %s && herald run\n", name);
    return hr_project_close(&project);
}

const hr_subcommand hr_init_subcommand = {
    "init", "NAME [-t|--template " TEMPLATES "]",
    "  Makes a project in the new folder NAME: a game that builds and runs, and a test of it.\n"
    "  The templates are the smallest game, which is the default; scenes and layers; states; and\n"
    "  a menu with a stack of scenes.\n",
    run};
