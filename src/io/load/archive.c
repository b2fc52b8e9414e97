#include "io/load/archive.h"

#include "base/error.h"
#include "platform/locale.h"

nullnet_status nn_damaged(const nn_source *source, const char *cause, nullnet_error *error) {
    return NN_FAIL(error, NULLNET_BAD_INPUT, "%s: the file is truncated or damaged (%s)",
                   source->name, cause ? cause : "no detail");
}

nullnet_status nn_check_rest(const nn_source *packed, size_t used, nullnet_error *error) {
    while (used < packed->length && packed->data[used] == 0)
        used++;
    return used >= packed->length ? NULLNET_OK
                                  : nn_damaged(packed, "other data follows what was packed", error);
}

#ifdef NN_WITH_LIBARCHIVE
#include <archive.h>
#include <archive_entry.h>

constexpr int MOST_MEMBERS = 10000;

static nullnet_status read_data(struct archive *archive, nn_source *out, nullnet_error *error) {
    nullnet_status status;
    for (la_ssize_t count = 0;
         (status = nn_source_extend(out, (size_t)count, error)) == NULLNET_OK;)
        if ((count = archive_read_data(archive, out->data + out->length, NN_SOURCE_CHUNK)) <= 0)
            return count == 0 ? NULLNET_OK : nn_damaged(out, archive_error_string(archive), error);
    return status;
}

nullnet_status nn_decompress(const nn_source *packed, nn_source *out, nullnet_error *error) {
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
        status = nn_damaged(packed, archive_error_string(archive), error);
    else if (archive_filter_code(archive, 0) != ARCHIVE_FILTER_NONE &&
             (status = read_data(archive, out, error)) == NULLNET_OK)
        status = nn_check_rest(packed, (size_t)archive_filter_bytes(archive, -1), error);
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
        return nn_damaged(out, archive_error_string(archive), error);
    return status;
}

/* libarchive gives a member's name in the thread's locale, or not at all if that cannot spell it.
 */
nullnet_status nn_extract(const nn_source *packed, size_t wanted, nn_strings *paths, nn_source *out,
                          nullnet_error *error) {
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
            : nn_damaged(packed, archive_error_string(archive), error);
    archive_read_free(archive);
    if (entered)
        nn_locale_leave(&locale);
    return status;
}

#else
static nullnet_status refuse(const nn_source *packed, nullnet_error *error) {
    return NN_FAIL(
        error, NULLNET_BAD_INPUT,
        "%s: this nullnet was built without libarchive, and can unpack only gzip; unpack it first",
        packed->name);
}

nullnet_status nn_decompress(const nn_source *packed, nn_source *, nullnet_error *error) {
    static const char *const signs[] = {"\3757zXZ", "\x28\xB5\x2F\xFD", "\x04\x22\x4D\x18"};
    nn_span bytes = nn_bytes_of(packed);
    bool is_packed = nn_has_magic(bytes, 0, "BZh") && nn_has_magic(bytes, 4, "1AY&SY");
    for (size_t i = 0; i < NN_COUNT(signs); i++)
        is_packed |= nn_has_magic(bytes, 0, signs[i]);
    return is_packed ? refuse(packed, error) : NULLNET_OK;
}

nullnet_status nn_extract(const nn_source *packed, size_t, nn_strings *, nn_source *,
                          nullnet_error *error) {
    return refuse(packed, error);
}
#endif
