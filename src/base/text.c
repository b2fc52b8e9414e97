#include "base/text.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/visible.h"

bool nn_locale_enter(nn_plain_locale *locale) {
    locale->plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (locale->plain)
        locale->callers = uselocale(locale->plain);
    return locale->plain != (locale_t)0;
}

void nn_locale_leave(nn_plain_locale *locale) {
    uselocale(locale->callers);
    freelocale(locale->plain);
}

nullnet_status nn_text_open(nn_text *text, nullnet_error *error) {
    *text = (nn_text){0};
    if (!nn_locale_enter(&text->locale))
        return nn_no_memory(error);
    text->stream = open_memstream(&text->data, &text->length);
    if (text->stream)
        return NULLNET_OK;
    nn_locale_leave(&text->locale);
    return nn_no_memory(error);
}

nullnet_status nn_text_close(nn_text *text, char **out, nullnet_error *error) {
    nn_locale_leave(&text->locale);
    bool failed = text->failed || ferror(text->stream);
    if (fclose(text->stream) != 0 || failed || !text->data) {
        free(text->data);
        *out = NULL;
        return nn_no_memory(error);
    }
    size_t length = text->for_terminal ? nn_make_visible(NULL, 0, text->data, false) : 0;
    *out = text->data;
    if (length <= text->length)
        return NULLNET_OK;
    if ((*out = malloc(length + 1)))
        nn_make_visible(*out, length + 1, text->data, false);
    free(text->data);
    return *out ? NULLNET_OK : nn_no_memory(error);
}

void nn_format_number(char digits[NN_NUMBER_SIZE], double number) {
    snprintf(digits, NN_NUMBER_SIZE, "%.15g", number);
    if (strtod(digits, NULL) != number)
        snprintf(digits, NN_NUMBER_SIZE, "%.17g", number);
}
