#include "base/visible.h"

#include <stdio.h>
#include <string.h>

#include <utf8proc.h>

/* Also those that reverse the text after them. */
static bool is_control(utf8proc_int32_t code) {
    return code < ' ' || (code >= 0x7F && code <= 0x9F) || (code >= 0x202A && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

size_t nn_make_visible(char *out, size_t size, const char *text, bool one_line) {
    size_t needed = 0, written = 0;
    while (*text) {
        utf8proc_int32_t code = (unsigned char)*text;
        utf8proc_ssize_t taken =
            code < 0x80 ? 1 : utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
        char escape[16];
        const char *piece = text;
        size_t length = taken > 0 ? (size_t)taken : 1;
        text += length;
        if (taken > 0 && is_control(code) && (one_line || (code != '\n' && code != '\t'))) {
            length =
                (size_t)snprintf(escape, sizeof escape, code < 0x80 ? "\\x%02x" : "\\u%04x", code);
            piece = escape;
        }
        if (written == needed && needed + length < size) {
            memcpy(out + written, piece, length);
            written += length;
        }
        needed += length;
    }
    if (size > 0)
        out[written] = '\0';
    return needed;
}
