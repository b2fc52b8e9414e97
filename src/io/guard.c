/* The one guard between a command's outputs and the user's other files. */
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <nullnet/io.h>

#include "base/error.h"
#include "io/document.h"

static const char *const KIND_NAMES[] = {[NULLNET_OUTPUT_NETWORK] = "a network",
                                         [NULLNET_OUTPUT_LABELS] = "a table of planted labels",
                                         [NULLNET_OUTPUT_RUN] = "a saved run",
                                         [NULLNET_OUTPUT_FIT] = "a saved fit",
                                         [NULLNET_OUTPUT_PAGE] = "one of nullnet's pages",
                                         [NULLNET_OUTPUT_FIGURE] = "a figure"};

static bool is_one_file(const struct stat *first, const struct stat *second) {
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

/* A file that is yet to be made is known by its folder and its name. */
bool nullnet_is_same_file(const char *first, const char *second) {
    struct stat a, b;
    if (!first || !second)
        return false;
    if (stat(first, &a) == 0)
        return S_ISREG(a.st_mode) && stat(second, &b) == 0 && is_one_file(&a, &b);
    char paths[2][PATH_MAX];
    snprintf(paths[0], PATH_MAX, "%s", first);
    snprintf(paths[1], PATH_MAX, "%s", second);
    return strcmp(basename(paths[0]), basename(paths[1])) == 0 &&
           stat(dirname(paths[0]), &a) == 0 && stat(dirname(paths[1]), &b) == 0 &&
           is_one_file(&a, &b);
}

static bool is_input(const nullnet_guard *guard, const struct stat *output) {
    for (size_t i = 0; i < guard->input_count; i++) {
        const char *path = guard->inputs[i];
        struct stat input;
        if (path &&
            (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &input) : stat(path, &input)) == 0 &&
            is_one_file(&input, output))
            return true;
    }
    return false;
}

nullnet_status nullnet_guard_output(const nullnet_guard *guard, const char *path,
                                    nullnet_output kind, nullnet_error *error) {
    struct stat file;
    if (guard->force || strcmp(path, "-") == 0 || stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return NULLNET_OK;
    if (is_input(guard, &file))
        return NN_FAIL(
            error, NULLNET_BAD_OPTION,
            "%s is an input, and would be overwritten; choose another name, or add --force", path);
    if (file.st_size > 0 && nn_kind_of_file(path) != kind)
        return NN_FAIL(
            error, NULLNET_BAD_OPTION,
            "%s is not %s, and would be overwritten; choose another name, or add --force", path,
            KIND_NAMES[kind]);
    return NULLNET_OK;
}
