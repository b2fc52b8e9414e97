#include "render/markup.h"

#include <string.h>

#include <utf8proc.h>

void nn_print_escaped(FILE *out, const char *text) {
    while (*text) {
        utf8proc_int32_t code;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
        if (length < 0 || (code < ' ' && code != '\n' && code != '\t') || (code | 1) == 0xFFFF)
            fputs("\uFFFD", out);
        else if (strchr("<>&\"'", *text))
            fprintf(out, "&#%d;", code);
        else
            fwrite(text, 1, (size_t)length, out);
        text += length < 0 ? 1 : length;
    }
}
