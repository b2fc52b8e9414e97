/* Checks before a long run: could its outputs be written, and would they spare its other files? */
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli.h"

bool set_save(settings *settings, const char *value, nullnet_error *error) {
    settings->save = value;
    return true;
}

/* A file that is yet to be made is known by its folder and its name. */
static bool is_same_file(const char *first, const char *second) {
    struct stat a, b;
    if (!first || !second)
        return false;
    if (stat(first, &a) == 0)
        return S_ISREG(a.st_mode) && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
               a.st_ino == b.st_ino;
    char paths[2][PATH_MAX];
    snprintf(paths[0], PATH_MAX, "%s", first);
    snprintf(paths[1], PATH_MAX, "%s", second);
    return strcmp(basename(paths[0]), basename(paths[1])) == 0 &&
           stat(dirname(paths[0]), &a) == 0 && stat(dirname(paths[1]), &b) == 0 &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static bool is_input(const settings *settings, const char *path) {
    const char *named[] = {
        settings->read.attributes, settings->matrix,
        settings->sizes,           settings->theta,
        settings->degrees,         path == settings->save ? NULL : settings->resume};
    bool found = false;
    for (size_t i = 0; i < sizeof named / sizeof *named; i++)
        found |= is_same_file(path, named[i]);
    for (size_t i = 0; i < settings->test.metrics.pattern_count; i++)
        found |= is_same_file(path, settings->patterns[i]);
    for (size_t i = 0; i < settings->operand_count; i++)
        found |= is_same_file(path, settings->operands[i]);
    return found && access(path, F_OK) == 0;
}

static nullnet_status check_folder(const char *folder, nullnet_error *error) {
    char path[PATH_MAX + 16];
    if (mkdir(folder, 0777) != 0 && errno != EEXIST) {
        refuse(error, "cannot make the folder %s: %s", folder, strerror(errno));
        return NULLNET_IO_ERROR;
    }
    snprintf(path, sizeof path, "%s/figure.svg", folder);
    return nullnet_write_text(path, NULL, error);
}

nullnet_status check_outputs(const settings *settings, nullnet_error *error) {
    if (is_same_file(settings->report, settings->save) ||
        is_same_file(settings->labels, settings->output)) {
        refuse(error, "two outputs name the same file");
        return NULLNET_BAD_OPTION;
    }
    nullnet_status status = settings->figures ? check_folder(settings->figures, error) : NULLNET_OK;
    const char *paths[] = {settings->report, settings->save, settings->labels};
    for (size_t i = 0; status == NULLNET_OK && i < sizeof paths / sizeof *paths; i++) {
        if (paths[i] && is_input(settings, paths[i])) {
            refuse(error, "%s is an input, and would be overwritten; choose another name",
                   paths[i]);
            return NULLNET_BAD_OPTION;
        }
        status = paths[i] ? nullnet_write_text(paths[i], NULL, error) : NULLNET_OK;
    }
    return status;
}
