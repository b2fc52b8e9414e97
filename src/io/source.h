/* A file's contents in memory. */
#ifndef NN_IO_SOURCE_H
#define NN_IO_SOURCE_H

#include <nullnet/base.h>

#include "base/span.h"

typedef struct nn_source {
    const char *name;   /* for messages */
    char extension[16]; /* of the innermost file, in lower case, without the dot */
    char *data;
    size_t length, capacity;
    size_t stored_size; /* before it was unpacked; 0 for a pipe */
    size_t last_line;   /* where it starts, while loading */
} nn_source;

/* Reads a file, or standard input for "-", and unpacks it if it is compressed or an archive of one
 * file. Free `data` even on failure. */
nullnet_status nn_source_load(nn_source *source, const char *path, nullnet_error *error);

/* Makes the contents UTF-8 with no byte-order mark and no NUL, with every line ending in "\n", and
 * puts a NUL after them. `encoding` may be NULL. */
nullnet_status nn_source_decode(nn_source *source, const char *encoding, nullnet_error *error);

/* The line, from 1, that holds `place`. */
size_t nn_line_at(const nn_source *source, const char *place);

/* The extension of a file's name, past any that mean compression; empty if there is none. */
nn_span nn_extension_of(const char *path);

#endif
