#include "base/text.h"

#include <stdarg.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/visible.h"
#include "platform/memory_stream.h"

nullnet_status nn_text_open(nn_text *text, nullnet_error *error) {
    *text = (nn_text){};
    if (!nn_locale_enter(&text->locale))
        return nn_no_memory(error);
    text->stream = nn_memory_stream_open(&text->data, &text->length);
    if (text->stream)
        return NULLNET_OK;
    nn_locale_leave(&text->locale);
    return nn_no_memory(error);
}

nullnet_status nn_text_close(nn_text *text, char **out, nullnet_error *error) {
    nn_locale_leave(&text->locale);
    if (!nn_memory_stream_close(text->stream, &text->data, &text->length) || text->failed ||
        !text->data) {
        free(text->data);
        *out = nullptr;
        return nn_no_memory(error);
    }
    size_t length = text->for_terminal ? nn_make_visible(nullptr, 0, text->data, false) : 0;
    *out = text->data;
    if (length <= text->length)
        return NULLNET_OK;
    if ((*out = malloc(length + 1)))
        nn_make_visible(*out, length + 1, text->data, false);
    free(text->data);
    return *out ? NULLNET_OK : nn_no_memory(error);
}

char *nn_format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(nullptr, 0, format, arguments);
    va_end(arguments);
    char *text = length >= 0 ? malloc((size_t)length + 1) : nullptr;
    if (!text)
        return nullptr;
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

void nn_format_number(char digits[NN_NUMBER_SIZE], double number) {
    snprintf(digits, NN_NUMBER_SIZE, "%.15g", number);
    if (strtod(digits, nullptr) != number)
        snprintf(digits, NN_NUMBER_SIZE, "%.17g", number);
}
