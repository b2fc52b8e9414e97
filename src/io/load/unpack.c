/* Layers come off one at a time, so that each is checked to its end. gzip goes to zlib, because
 * libarchive does not check its checksum. Both stop quietly at a damaged header of a later part. */
#include "io/load/unpack.h"

#include <limits.h>

#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include "base/error.h"
#include "platform/locale.h"

constexpr int MOST_LAYERS = 5;
constexpr int MOST_MEMBERS = 10000;
constexpr int ONLY_GZIP = 16 + MAX_WBITS;

static nullnet_status damaged(const nn_source *source, const char *cause, nullnet_error *error) {
    return NN_FAIL(error, NULLNET_BAD_INPUT, "%s: the file is truncated or damaged (%s)",
                   source->name, cause ? cause : "no detail");
}

/* Tapes and some programs pad a file with zeros. */
static nullnet_status check_rest(const nn_source *packed, size_t used, nullnet_error *error) {
    while (used < packed->length && packed->data[used] == 0)
        used++;
    return used >= packed->length ? NULLNET_OK
                                  : damaged(packed, "other data follows what was packed", error);
}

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
               ? check_rest(packed, used, error)
               : damaged(packed, code == Z_BUF_ERROR ? "it ends early" : "bad gzip data", error);
}

static nullnet_status read_data(struct archive *archive, nn_source *out, nullnet_error *error) {
    nullnet_status status;
    for (la_ssize_t count = 0;
         (status = nn_source_extend(out, (size_t)count, error)) == NULLNET_OK;)
        if ((count = archive_read_data(archive, out->data + out->length, NN_SOURCE_CHUNK)) <= 0)
            return count == 0 ? NULLNET_OK : damaged(out, archive_error_string(archive), error);
    return status;
}

/* Each of these leaves `out` without data if the bytes are not of its kind. */
static nullnet_status decompress(const nn_source *packed, nn_source *out, nullnet_error *error) {
    if (nn_has_magic(nn_bytes_of(packed), 0, "\x1F\x8B"))
        return gunzip(packed, out, error);
    struct archive *archive = archive_read_new();
    if (!archive)
        return nn_no_memory(error);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_filter_lz4(archive);
    archive_read_support_format_raw(archive);
    struct archive_entry *entry;
    nullnet_status status = NULLNET_OK;
    if (archive_read_open_memory(archive, packed->data, packed->length) != ARCHIVE_OK ||
        archive_read_next_header(archive, &entry) != ARCHIVE_OK)
        status = damaged(packed, archive_error_string(archive), error);
    else if (archive_filter_code(archive, 0) != ARCHIVE_FILTER_NONE &&
             (status = read_data(archive, out, error)) == NULLNET_OK)
        status = check_rest(packed, (size_t)archive_filter_bytes(archive, -1), error);
    archive_read_free(archive);
    return status;
}

/* What archives hold beside a network: folders, notes, and the metadata of macOS and KONECT. */
static bool is_packaging(struct archive_entry *entry, const char *path) {
    static const char *const prefixes[] = {".", "readme", "license", "licence", "meta.", "ent."};
    for (size_t i = 0; i < NN_COUNT(prefixes); i++)
        if (nn_starts_with(nn_base_name(path), prefixes[i]))
            return true;
    return archive_entry_filetype(entry) != AE_IFREG;
}

/* Reads the member at `wanted`, if there is one, and lists them all in `paths`. */
static nullnet_status walk(struct archive *archive, size_t wanted, nn_strings *paths,
                           nn_source *out, nullnet_error *error) {
    struct archive_entry *entry;
    nullnet_status status = NULLNET_OK;
    int code = ARCHIVE_OK;
    while (status == NULLNET_OK && paths->count < MOST_MEMBERS &&
           ((code = archive_read_next_header(archive, &entry)) == ARCHIVE_OK ||
            code == ARCHIVE_WARN)) {
        const char *path = archive_entry_pathname(entry) ? archive_entry_pathname(entry) : "?";
        if (is_packaging(entry, path))
            continue;
        if (paths->count == wanted) {
            nn_set_extension(out, path);
            status = read_data(archive, out, error);
        }
        if (status == NULLNET_OK && !nn_strings_add(paths, path, strlen(path)))
            status = nn_no_memory(error);
    }
    if (status == NULLNET_OK && code != ARCHIVE_EOF && paths->count < MOST_MEMBERS)
        return damaged(out, archive_error_string(archive), error);
    return status;
}

/* libarchive gives a member's name in the thread's locale, or not at all if that cannot spell it.
 */
static nullnet_status extract(const nn_source *packed, size_t wanted, nn_strings *paths,
                              nn_source *out, nullnet_error *error) {
    struct archive *archive = archive_read_new();
    if (!archive)
        return nn_no_memory(error);
    nn_plain_locale locale;
    bool entered = nn_locale_enter_utf8(&locale);
    archive_read_support_format_zip(archive);
    archive_read_support_format_tar(archive);
    nullnet_status status =
        archive_read_open_memory(archive, packed->data, packed->length) == ARCHIVE_OK
            ? walk(archive, wanted, paths, out, error)
            : damaged(packed, archive_error_string(archive), error);
    archive_read_free(archive);
    if (entered)
        nn_locale_leave(&locale);
    return status;
}

static nn_source layer_inside(const nn_source *packed) {
    nn_source inner = {.name = packed->name, .stored_size = packed->stored_size};
    memcpy(inner.extension, packed->extension, sizeof inner.extension);
    return inner;
}

static nullnet_status unarchive(nn_source *packed, nn_source *out, nullnet_error *error) {
    nullnet_status status = extract(packed, SIZE_MAX, &packed->members, out, error);
    if (status != NULLNET_OK || packed->members.count > 1)
        return status;
    if (packed->members.count == 0)
        return NN_FAIL(error, NULLNET_BAD_INPUT, "%s holds no network", packed->name);
    nn_strings_free(&packed->members);
    return extract(packed, 0, &packed->members, out, error);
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
    nullnet_status status = extract(archive, index, &paths, member, error);
    nn_strings_free(&paths);
    return status == NULLNET_OK ? nn_unpack(member, error) : status;
}
