/* A file's bytes, read and unpacked. */
#include <errno.h>

#include "base/error.h"
#include "io/load/unpack.h"
#include "platform/files.h"

static nullnet_status unreadable(const nn_source *source, nullnet_error *error) {
    return NN_FAIL(error, NULLNET_IO_ERROR, "cannot read %s: %s", source->name, strerror(errno));
}

static nullnet_status read_all(nn_source *source, FILE *file, nullnet_error *error) {
    nullnet_status status;
    for (size_t count = 0; (status = nn_source_extend(source, count, error)) == NULLNET_OK;)
        if (!(count = fread(source->data + source->length, 1, NN_SOURCE_CHUNK, file)))
            return ferror(file) ? unreadable(source, error) : NULLNET_OK;
    return status;
}

nullnet_status nn_source_load(nn_source *source, const char *path, nullnet_error *error) {
    bool standard_input = strcmp(path, "-") == 0;
    *source = (nn_source){.name = standard_input ? "standard input" : path};
    nn_set_extension(source, path);
    FILE *file = nn_open_input(standard_input ? nullptr : path);
    if (!file)
        return unreadable(source, error);
    nullnet_status status = read_all(source, file, error);
    nn_close_input(file);
    source->stored_size = source->length;
    return status == NULLNET_OK ? nn_unpack(source, error) : status;
}
