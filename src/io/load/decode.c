/* From bytes to clean UTF-8 lines. */
#include <stdio.h>

#include <utf8proc.h>

#include "base/error.h"
#include "base/memory.h"
#include "io/load/source.h"
#include "platform/bytes.h"
#include "platform/encoding.h"

size_t nn_line_at(const nn_source *source, const char *place) {
    size_t line = 1;
    for (const char *at = source->data; at < place; at++)
        line += *at == '\n';
    return line;
}

static nullnet_status undecodable(const nn_source *source, const char *place, const char *encoding,
                                  nullnet_error *error) {
    return NN_FAIL(error, NULLNET_BAD_INPUT,
                   "%s:%zu: this is not %s text; name the file's encoding with --encoding, such as "
                   "windows-1252 or utf-16",
                   source->name, nn_line_at(source, place), encoding);
}

static nullnet_status convert(nn_source *source, const char *encoding, nullnet_error *error) {
    char *converted;
    size_t length;
    nullnet_status status =
        nn_convert_to_utf8(encoding, source->data, source->length, &converted, &length);
    if (status == NULLNET_BAD_OPTION)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "there is no encoding '%.80s'; give --encoding a name such as windows-1252, "
                       "iso-8859-2 or utf-16",
                       encoding);
    if (!converted)
        return nn_no_memory(error);
    free(source->data);
    source->data = converted;
    source->length = length;
    source->capacity = length + NN_CONVERTED_SPARE;
    return status == NULLNET_OK ? status : undecodable(source, converted + length, encoding, error);
}

/* The first byte that is not part of a UTF-8 character, or `end`. */
static const char *find_invalid(const char *at, const char *end) {
    while (at < end) {
        uint64_t eight = UINT64_MAX;
        if (end - at >= (ptrdiff_t)sizeof eight)
            memcpy(&eight, at, sizeof eight);
        utf8proc_int32_t character;
        ptrdiff_t length =
            eight & 0x8080808080808080
                ? utf8proc_iterate((const utf8proc_uint8_t *)at, end - at, &character)
                : (ptrdiff_t)sizeof eight;
        if (length <= 0)
            return at;
        at += length;
    }
    return end;
}

/* "\r\r\n" is one line end: it is what "\r\n" becomes when it is converted twice. */
static void unify_line_ends(nn_source *source) {
    char *out = source->length > 0 ? memchr(source->data, '\r', source->length) : nullptr,
         *end = source->data + source->length;
    if (!out)
        return;
    for (const char *in = out; in < end;) {
        size_t returns = 0;
        for (; in < end && *in == '\r'; in++)
            returns++;
        if (returns > 0 && (in == end || *in != '\n')) {
            memset(out, '\n', returns);
            out += returns;
        } else {
            *out++ = *in++;
        }
    }
    source->length = (size_t)(out - source->data);
}

/* XML states its own encoding: UTF-16 by its first bytes, and any other in its declaration. Some
 * programs declare UTF-16 above text that is not. */
static const char *encoding_of_xml(nn_span text, char name[NN_KEY_SIZE]) {
    if (nn_has_magic(text, 0, "\xFF\xFE<") ||
        (nn_has_magic(text, 0, "\xFE\xFF") && nn_has_magic(text, 3, "<")))
        return "UTF-16";
    const char *end =
        nn_has_magic(text, 0, "<?xml") ? memchr(text.data, '>', text.length) : nullptr;
    const char *key =
        end ? nn_find_text(text.data, (size_t)(end - text.data), "encoding") : nullptr;
    char declaration[2 * NN_KEY_SIZE] = "";
    if (key)
        memcpy(declaration, key, NN_MIN((size_t)(end - key), sizeof declaration - 1));
    return sscanf(declaration, "encoding = %*1[\"']%63[A-Za-z0-9._-]", name) == 1 &&
                   !nn_starts_with(nn_span_of(name), "utf")
               ? name
               : nullptr;
}

nullnet_status nn_source_decode(nn_source *source, const char *encoding, nullnet_error *error) {
    char declared[NN_KEY_SIZE];
    encoding = encoding ? encoding : encoding_of_xml(nn_bytes_of(source), declared);
    nullnet_status status = encoding ? convert(source, encoding, error) : NULLNET_OK;
    if (status != NULLNET_OK)
        return status;
    if (!NN_GROW(source->data, source->capacity, source->length + 2))
        return nn_no_memory(error);
    if (nn_starts_with((nn_span){source->data, source->length}, "\xEF\xBB\xBF"))
        memmove(source->data, source->data + 3, source->length -= 3);
    unify_line_ends(source);
    nn_span text = {source->data, source->length};
    const char *invalid = find_invalid(text.data, nn_span_end(text));
    if (invalid < nn_span_end(text))
        return undecodable(source, invalid, "UTF-8", error);
    const char *nul = memchr(text.data, '\0', text.length);
    if (nul)
        return NN_FAIL(error, NULLNET_BAD_INPUT,
                       "%s:%zu: a NUL byte; the file is not text, or needs --encoding utf-16le",
                       source->name, nn_line_at(source, nul));
    if (text.length == 0 || text.data[text.length - 1] != '\n')
        source->data[source->length++] = '\n';
    source->data[source->length] = '\0';
    return NULLNET_OK;
}
