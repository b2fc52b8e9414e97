/* Layers come off one at a time, so that each is checked to its end. gzip goes to zlib, because
 * libarchive does not check its checksum. Both stop quietly at a damaged header of a later part. */
#include "io/load/unpack.h"

#include <limits.h>

#include <zlib.h>

#include "base/error.h"
#include "io/load/archive.h"

constexpr int MOST_LAYERS = 5;
constexpr int ONLY_GZIP = 16 + MAX_WBITS;

static nullnet_status gunzip(const nn_source *packed, nn_source *out, nullnet_error *error) {
    z_stream stream = {};
    if (inflateInit2(&stream, ONLY_GZIP) != Z_OK)
        return nn_no_memory(error);
    nullnet_status status = nn_source_extend(out, 0, error);
    size_t used = 0;
    int code = Z_OK;
    while (status == NULLNET_OK && code == Z_OK) {
        stream.next_in = (Bytef *)packed->data + used;
        stream.avail_in = (uInt)NN_MIN(packed->length - used, UINT_MAX);
        stream.next_out = (Bytef *)out->data + out->length;
        stream.avail_out = NN_SOURCE_CHUNK;
        code = inflate(&stream, Z_NO_FLUSH);
        used = (size_t)((char *)stream.next_in - packed->data);
        status = nn_source_extend(out, NN_SOURCE_CHUNK - stream.avail_out, error);
        if (code == Z_STREAM_END && nn_has_magic(nn_bytes_of(packed), used, "\x1F\x8B"))
            code = inflateReset(&stream);
    }
    inflateEnd(&stream);
    if (status != NULLNET_OK || code == Z_MEM_ERROR)
        return status != NULLNET_OK ? status : nn_no_memory(error);
    return code == Z_STREAM_END
               ? nn_check_rest(packed, used, error)
               : nn_damaged(packed, code == Z_BUF_ERROR ? "it ends early" : "bad gzip data", error);
}

/* It leaves `out` without data if the bytes are not compressed. */
static nullnet_status decompress(const nn_source *packed, nn_source *out, nullnet_error *error) {
    return nn_has_magic(nn_bytes_of(packed), 0, "\x1F\x8B") ? gunzip(packed, out, error)
                                                            : nn_decompress(packed, out, error);
}

static nn_source layer_inside(const nn_source *packed) {
    nn_source inner = {.name = packed->name, .stored_size = packed->stored_size};
    memcpy(inner.extension, packed->extension, sizeof inner.extension);
    return inner;
}

static nullnet_status unarchive(nn_source *packed, nn_source *out, nullnet_error *error) {
    nullnet_status status = nn_extract(packed, SIZE_MAX, &packed->members, out, error);
    if (status != NULLNET_OK || packed->members.count > 1)
        return status;
    if (packed->members.count == 0)
        return NN_FAIL(error, NULLNET_BAD_INPUT, "%s holds no network", packed->name);
    nn_strings_free(&packed->members);
    return nn_extract(packed, 0, &packed->members, out, error);
}

static bool is_archive(nn_span bytes) {
    return nn_has_magic(bytes, 0, "PK\3\4") || nn_has_magic(bytes, 0, "PK\5\6") ||
           (nn_has_magic(bytes, 257, "ustar") && memchr(bytes.data, '\0', 257));
}

nullnet_status nn_unpack(nn_source *source, nullnet_error *error) {
    for (int layer = 0; layer < MOST_LAYERS && source->length > 0; layer++) {
        nn_source inner = layer_inside(source);
        nullnet_status status = is_archive(nn_bytes_of(source)) ? unarchive(source, &inner, error)
                                                                : decompress(source, &inner, error);
        if (status != NULLNET_OK || !inner.data) {
            nn_source_free(&inner);
            return status;
        }
        nn_source_free(source);
        *source = inner;
    }
    return NULLNET_OK;
}

size_t nn_find_member(const nn_source *archive, const char *path) {
    size_t index = 0;
    while (index < archive->members.count &&
           strcmp(nn_strings_get(&archive->members, index), path) != 0)
        index++;
    return index;
}

nullnet_status nn_take_member(const nn_source *archive, size_t index, nn_source *member,
                              nullnet_error *error) {
    nn_strings paths = {};
    *member = layer_inside(archive);
    nullnet_status status = nn_extract(archive, index, &paths, member, error);
    nn_strings_free(&paths);
    return status == NULLNET_OK ? nn_unpack(member, error) : status;
}
