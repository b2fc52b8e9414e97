/* zlib reads the file and libarchive unpacks what remains. zlib goes first because libarchive does
 * not check a gzip file's checksum, and would pass a damaged one. */
#include "io/source.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include "base/error.h"
#include "base/memory.h"

enum {
    CHUNK = 256 << 10,
    MOST_LAYERS = 3 /* a zip of a tar of a compressed file */
};

/* Edge lists shrink to about a fifth, and even a matrix of zeros is seldom this large. */
static const double MOST_EXPANSION = 100;
static const size_t FREE_EXPANSION = (size_t)1 << 29, LONGEST_LINE = (size_t)1 << 27;

static nn_span base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return nn_span_of(slash ? slash + 1 : path);
}

nn_span nn_extension_of(const char *path) {
    nn_span name = base_name(path);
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

static void set_extension(nn_source *source, const char *path) {
    char key[NN_KEY_SIZE];
    nn_label_key(nn_extension_of(path), key);
    snprintf(source->extension, sizeof source->extension, "%.15s", key);
}

static nullnet_status damaged(const nn_source *source, const char *cause, nullnet_error *error) {
    return NN_FAIL(error, NULLNET_BAD_INPUT, "%s: the file is truncated or damaged (%s)",
                   source->name, cause ? cause : "no detail");
}

static nullnet_status unreadable(const nn_source *source, nullnet_error *error) {
    return NN_FAIL(error, NULLNET_IO_ERROR, "cannot read %s: %s", source->name, strerror(errno));
}

/* Takes in the `count` bytes after the end. JSON and XML may be one line of any length. */
static nullnet_status extend(nn_source *source, size_t count, nullnet_error *error) {
    const char *line_end = memrchr(source->data + source->length, '\n', count);
    line_end = line_end ? line_end : memrchr(source->data + source->length, '\r', count);
    source->length += count;
    source->last_line = line_end ? (size_t)(line_end - source->data) : source->last_line;
    if (source->length - source->last_line > LONGEST_LINE && *source->data != '{' &&
        *source->data != '<')
        return NN_FAIL(error, NULLNET_TOO_LARGE, "%s: a line is longer than the limit of %zu MiB",
                       source->name, LONGEST_LINE >> 20);
    if (source->length > FREE_EXPANSION && source->stored_size > 0 &&
        (double)source->length > MOST_EXPANSION * (double)source->stored_size)
        return NN_FAIL(
            error, NULLNET_TOO_LARGE,
            "%s expands past the limit of %g times its size; if it is meant to, unpack it first",
            source->name, MOST_EXPANSION);
    return NULLNET_OK;
}

static nullnet_status read_all(nn_source *source, gzFile file, nullnet_error *error) {
    for (int count = 1; count > 0;) {
        if (!NN_GROW(source->data, source->capacity, source->length + CHUNK))
            return nn_no_memory(error);
        count = gzread(file, source->data + source->length, CHUNK);
        nullnet_status status = extend(source, (size_t)NN_MAX(count, 0), error);
        if (status != NULLNET_OK)
            return status;
    }
    int code;
    gzerror(file, &code);
    if (code == Z_ERRNO)
        return unreadable(source, error);
    if (code == Z_MEM_ERROR)
        return nn_no_memory(error);
    if (code != Z_OK)
        return damaged(source, code == Z_BUF_ERROR ? "it ends early" : "bad gzip data", error);
    return NULLNET_OK;
}

/* What archives hold beside a network: folders, notes, and the metadata of macOS and KONECT. */
static bool is_packaging(struct archive_entry *entry, const char *path) {
    static const char *const prefixes[] = {".", "readme", "license", "licence", "meta.", "ent."};
    for (size_t i = 0; i < NN_COUNT(prefixes); i++)
        if (nn_starts_with(base_name(path), prefixes[i]))
            return true;
    return archive_entry_filetype(entry) != AE_IFREG;
}

static nullnet_status read_member(nn_source *member, struct archive *archive,
                                  nullnet_error *error) {
    for (;;) {
        if (!NN_GROW(member->data, member->capacity, member->length + CHUNK))
            return nn_no_memory(error);
        la_ssize_t count = archive_read_data(archive, member->data + member->length, CHUNK);
        if (count <= 0)
            return count == 0 ? NULLNET_OK : damaged(member, archive_error_string(archive), error);
        nullnet_status status = extend(member, (size_t)count, error);
        if (status != NULLNET_OK)
            return status;
    }
}

/* Leaves `member` without data if there is nothing to unpack. */
static nullnet_status extract(nn_source *member, struct archive *archive, nullnet_error *error) {
    struct archive_entry *entry;
    char first_path[128] = "";
    int code;
    while ((code = archive_read_next_header(archive, &entry)) == ARCHIVE_OK ||
           code == ARCHIVE_WARN) {
        bool bare = archive_format(archive) == ARCHIVE_FORMAT_RAW;
        if (bare && archive_filter_code(archive, 0) == ARCHIVE_FILTER_NONE)
            return NULLNET_OK;
        const char *path = archive_entry_pathname(entry) ? archive_entry_pathname(entry) : "?";
        if (!bare && is_packaging(entry, path))
            continue;
        if (member->data)
            return NN_FAIL(error, NULLNET_BAD_INPUT,
                           "%s holds several files ('%s', '%.120s', ...); unpack it and name one, "
                           "or save a spreadsheet as CSV",
                           member->name, first_path, path);
        snprintf(first_path, sizeof first_path, "%s", path);
        if (!bare)
            set_extension(member, path);
        nullnet_status status = read_member(member, archive, error);
        if (status != NULLNET_OK)
            return status;
    }
    if (code != ARCHIVE_EOF)
        return damaged(member, archive_error_string(archive), error);
    return member->data ? NULLNET_OK
                        : NN_FAIL(error, NULLNET_BAD_INPUT, "%s holds no network", member->name);
}

static nullnet_status unpack(nn_source *source, bool *unpacked, nullnet_error *error) {
    struct archive *archive = archive_read_new();
    if (!archive)
        return nn_no_memory(error);
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_filter_lz4(archive);
    archive_read_support_format_zip(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_raw(archive);
    nn_source member = *source;
    member.data = NULL;
    member.length = member.capacity = member.last_line = 0;
    member.stored_size = source->stored_size ? source->stored_size : source->length;
    nullnet_status status =
        archive_read_open_memory(archive, source->data, source->length) == ARCHIVE_OK
            ? extract(&member, archive, error)
            : damaged(source, archive_error_string(archive), error);
    archive_read_free(archive);
    *unpacked = member.data != NULL;
    if (*unpacked) {
        free(source->data);
        source->data = member.data;
        source->length = member.length;
        source->capacity = member.capacity;
        memcpy(source->extension, member.extension, sizeof member.extension);
    }
    return status;
}

nullnet_status nn_source_load(nn_source *source, const char *path, nullnet_error *error) {
    bool standard_input = strcmp(path, "-") == 0;
    *source = (nn_source){.name = standard_input ? "standard input" : path};
    set_extension(source, path);
    int descriptor = standard_input ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return unreadable(source, error);
    struct stat facts;
    source->stored_size = fstat(descriptor, &facts) == 0 ? (size_t)facts.st_size : 0;
    gzFile file = gzdopen(descriptor, "rb");
    if (!file) {
        close(descriptor);
        return nn_no_memory(error);
    }
    nullnet_status status = read_all(source, file, error);
    gzclose(file);
    bool unpacked = true;
    for (int layer = 0; layer < MOST_LAYERS; layer++)
        if (status == NULLNET_OK && unpacked && source->length > 0)
            status = unpack(source, &unpacked, error);
    return status;
}
