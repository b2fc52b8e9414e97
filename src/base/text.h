/* Text built in memory, with numbers formatted the same in every locale. */
#ifndef NN_BASE_TEXT_H
#define NN_BASE_TEXT_H

#include <stdio.h>

#include <nullnet/base.h>

#include "base/error.h"
#include "platform/locale.h"

/* Between open and close, print to `stream` with stdio, in the "C" locale. */
typedef struct nn_text {
    FILE *stream;
    char *data;
    size_t length;
    nn_plain_locale locale;
    bool for_terminal; /* set it to have control codes spelt out */
    bool failed;       /* set it if memory ran out for some part of the text */
} nn_text;

nullnet_status nn_text_open(nn_text *text, nullnet_error *error);

/* Hands the text to the caller, who frees it. Fails if any write did. */
nullnet_status nn_text_close(nn_text *text, char **out, nullnet_error *error);

/* What printf would print, for the caller to free; NULL if memory ran out. It keeps the thread's
 * locale, so it is not for fractions. */
NN_PRINTF(1, 2) char *nn_format_text(const char *format, ...);

constexpr int NN_NUMBER_SIZE = 32;

/* 15 significant digits, or 17 if those would not read back as the same double. Use it inside an
 * nn_text or an nn_plain_locale. */
void nn_format_number(char digits[NN_NUMBER_SIZE], double number);

/* Writes the digits so that they stop at `end`, and returns where they start. Several times faster
 * than snprintf, which shows over millions of nodes. */
static inline char *nn_format_count(char *end, uint64_t count) {
    do
        *--end = (char)('0' + count % 10);
    while (count /= 10);
    return end;
}

/* A spreadsheet would run a cell that begins with this as a formula. */
static inline bool nn_begins_formula(char c) {
    return c == '=' || c == '+' || c == '-' || c == '@';
}

/* "s", unless the count is 1. */
static inline const char *nn_plural(size_t count) {
    return count == 1 ? "" : "s";
}

#endif
