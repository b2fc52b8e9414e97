/* An input in memory: first its bytes, and then either text or a table of columns. */
#ifndef NN_IO_LOAD_SOURCE_H
#define NN_IO_LOAD_SOURCE_H

#include <nullnet/io.h>

#include "base/arena.h"
#include "base/span.h"
#include "graph/strings.h"

typedef struct nn_source {
    const char *name;   /* for messages */
    char extension[16]; /* of the innermost file, in lower case, without the dot */
    char *data;
    size_t length, capacity;
    size_t stored_size; /* before it was unpacked; 0 while a pipe is read */
    size_t last_line;   /* where it starts, while loading */
    nn_strings members; /* their paths, if `data` is an archive of several files */

    const nullnet_table *table; /* NULL for text */
    /* A program made the table, so it has no empty cells, only missing ones; and counts from 0. */
    bool is_array;
    size_t sheets;    /* of a workbook */
    nn_strings texts; /* that the table points to */
    nn_arena arena;
} nn_source;

/* Reads a file, or standard input for "-", and unpacks it if it is compressed or an archive of one
 * file. Free the source even on failure. */
nullnet_status nn_source_load(nn_source *source, const char *path, nullnet_error *error);
void nn_source_free(nn_source *source);

/* Takes in the `count` bytes that were put after the end, if the limits allow, and makes room for
 * NN_SOURCE_CHUNK more. */
constexpr int NN_SOURCE_CHUNK = 256 << 10;
nullnet_status nn_source_extend(nn_source *source, size_t count, nullnet_error *error);

/* Makes the contents UTF-8 with no byte-order mark and no NUL, with every line ending in "\n", and
 * puts a NUL after them. `encoding` may be NULL. */
nullnet_status nn_source_decode(nn_source *source, const char *encoding, nullnet_error *error);

/* Makes a loaded file a table or text, by the options on its sheet and encoding. */
nullnet_status nn_source_open(nn_source *source, const nullnet_read_options *options,
                              nullnet_error *error);

static inline nn_span nn_text_of(const nn_source *source) {
    return source->table ? nn_span_of("") : (nn_span){source->data, source->length};
}

static inline nn_span nn_bytes_of(const nn_source *source) {
    return (nn_span){source->data, source->length};
}

static inline bool nn_has_magic(nn_span bytes, size_t offset, const char *magic) {
    return bytes.length >= offset + strlen(magic) &&
           memcmp(bytes.data + offset, magic, strlen(magic)) == 0;
}

/* The line, from 1, that holds `place`. */
size_t nn_line_at(const nn_source *source, const char *place);

nn_span nn_base_name(const char *path);
/* The extension of a file's name, past any that mean compression; empty if there is none. */
nn_span nn_extension_of(const char *path);
void nn_set_extension(nn_source *source, const char *path);

/* Of nodes that have no labels. */
static inline unsigned nn_first_number(const nn_source *source) {
    return !source->is_array || (source->table && source->table->counts_from_one);
}

#endif
