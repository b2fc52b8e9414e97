/* What is the same on every system. */
#include "platform/files.h"

#include <zlib.h>

const char *nn_file_name(const char *path) {
    for (const char *at = path; *at; at++)
        path = nn_parts_folders(*at) ? at + 1 : path;
    return path;
}

void nn_close_input(FILE *file) {
    if (file != stdin)
        fclose(file);
}

void nn_peek_at_file(const char *path, char *start, unsigned size) {
    int descriptor = nn_is_regular_file(path, &(uint64_t){0}) ? nn_open_descriptor(path) : -1;
    if (descriptor < 0)
        return;
    gzFile file = gzdopen(descriptor, "rb");
    if (!file) {
        nn_close_descriptor(descriptor);
        return;
    }
    gzread(file, start, size);
    gzclose(file);
}
