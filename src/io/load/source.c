#include "io/load/source.h"

#include <assert.h>
#include <stdio.h>

#include "base/error.h"
#include "base/memory.h"
#include "platform/bytes.h"
#include "platform/files.h"

/* Edge lists shrink to about a fifth, and even a matrix of zeros is seldom this large. */
constexpr double MOST_EXPANSION = 100;
constexpr size_t FREE_EXPANSION = (size_t)1 << 29;
constexpr size_t LONGEST_LINE = (size_t)1 << 27;

nn_span nn_base_name(const char *path) {
    return nn_span_of(nn_file_name(path));
}

nn_span nn_extension_of(const char *path) {
    nn_span name = nn_base_name(path);
    for (size_t dot = name.length; dot-- > 0;) {
        if (name.data[dot] != '.')
            continue;
        nn_span extension = nn_span_after(name, dot + 1);
        if (!nn_is_one_of(extension, "gz bz2 xz zst lz4"))
            return extension;
        name.length = dot;
    }
    return nn_span_of("");
}

void nn_set_extension(nn_source *source, const char *path) {
    char key[NN_KEY_SIZE];
    nn_label_key(nn_extension_of(path), key);
    snprintf(source->extension, sizeof source->extension, "%.15s", key);
}

/* JSON, XML, arrays and archives may be one line of any length. */
static bool is_made_of_lines(nn_span bytes) {
    return !nn_has_magic(bytes, 0, "{") && !nn_has_magic(bytes, 0, "<") &&
           !nn_has_magic(bytes, 0, "\x93NUMPY") && !nn_has_magic(bytes, 0, "PK\3\4") &&
           !nn_has_magic(bytes, 257, "ustar");
}

nullnet_status nn_source_extend(nn_source *source, size_t count, nullnet_error *error) {
    assert(count <= source->capacity - source->length);
    if (count > 0) {
        const char *line_end = nn_find_last_byte(source->data + source->length, count, '\n');
        line_end =
            line_end ? line_end : nn_find_last_byte(source->data + source->length, count, '\r');
        source->length += count;
        source->last_line = line_end ? (size_t)(line_end - source->data) : source->last_line;
    }
    if (source->length - source->last_line > LONGEST_LINE && is_made_of_lines(nn_bytes_of(source)))
        return NN_FAIL(error, NULLNET_TOO_LARGE, "%s: a line is longer than the limit of %zu MiB",
                       source->name, LONGEST_LINE >> 20);
    if (source->length + NN_SOURCE_CHUNK > FREE_EXPANSION && source->stored_size > 0 &&
        (double)source->length > MOST_EXPANSION * (double)source->stored_size)
        return NN_FAIL(
            error, NULLNET_TOO_LARGE,
            "%s expands past the limit of %g times its size; if it is meant to, unpack it first",
            source->name, MOST_EXPANSION);
    return NN_GROW(source->data, source->capacity, source->length + NN_SOURCE_CHUNK)
               ? NULLNET_OK
               : nn_no_memory(error);
}

void nn_source_free(nn_source *source) {
    free(source->data);
    nn_strings_free(&source->members);
    nn_strings_free(&source->texts);
    nn_arena_free(&source->arena);
    *source = (nn_source){.name = source->name};
}
