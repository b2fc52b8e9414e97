#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool nn_file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool nn_make_folder(const char *path) {
    struct stat facts;
    if (mkdir(path, 0777) == 0)
        return true;
    if (errno != EEXIST || stat(path, &facts) != 0)
        return false;
    errno = ENOTDIR;
    return S_ISDIR(facts.st_mode);
}

bool nn_is_regular_file(const char *path, uint64_t *size) {
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode))
        return false;
    *size = (uint64_t)facts.st_size;
    return true;
}

static bool is_one_file(const struct stat *first, const struct stat *second) {
    return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

/* A file that is yet to be made is known by its folder and its name. */
bool nn_is_same_file(const char *first, const char *second) {
    struct stat a, b;
    if (stat(first, &a) == 0)
        return S_ISREG(a.st_mode) && stat(second, &b) == 0 && is_one_file(&a, &b);
    char paths[2][PATH_MAX];
    snprintf(paths[0], PATH_MAX, "%s", first);
    snprintf(paths[1], PATH_MAX, "%s", second);
    return strcmp(nn_file_name(first), nn_file_name(second)) == 0 &&
           stat(dirname(paths[0]), &a) == 0 && stat(dirname(paths[1]), &b) == 0 &&
           is_one_file(&a, &b);
}

bool nn_is_standard_input(const char *path) {
    struct stat input, file;
    return fstat(STDIN_FILENO, &input) == 0 && stat(path, &file) == 0 && is_one_file(&input, &file);
}

FILE *nn_open_input(const char *path) {
    return path ? fopen(path, "rbe") : stdin;
}

int nn_open_descriptor(const char *path) {
    return open(path, O_RDONLY | O_CLOEXEC);
}

void nn_close_descriptor(int descriptor) {
    close(descriptor);
}
