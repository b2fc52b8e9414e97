#include "base/span.h"

#include <math.h>
#include <stdlib.h>

#include "platform/locale.h"

constexpr int MOST_SHOWN = 60;
constexpr int LONGEST_NUMBER = 400;
constexpr int MOST_EXACT_DIGITS = 15;

int nn_shown_length(nn_span span) {
    if (span.length <= MOST_SHOWN)
        return (int)span.length;
    int length = MOST_SHOWN;
    while (length > 0 && (span.data[length] & 0xC0) == 0x80)
        length--;
    return length;
}

char *nn_span_copy(nn_span span) {
    char *copy = malloc(span.length + 1);
    if (!copy)
        return nullptr;
    copy[span.length] = '\0';
    return span.length > 0 ? memcpy(copy, span.data, span.length) : copy;
}

bool nn_equal_ignoring_case(const char *a, const char *b) {
    for (; nn_lower(*a) == nn_lower(*b); a++, b++)
        if (*a == '\0')
            return true;
    return false;
}

static bool starts_with(nn_span span, nn_span word) {
    for (size_t i = 0; i < word.length; i++)
        if (i == span.length || nn_lower(span.data[i]) != word.data[i])
            return false;
    return true;
}

bool nn_starts_with(nn_span span, const char *word) {
    return starts_with(span, nn_span_of(word));
}

bool nn_is_word(nn_span span, const char *word) {
    return span.length == strlen(word) && nn_starts_with(span, word);
}

bool nn_is_one_of(nn_span span, const char *words) {
    nn_span rest = nn_span_of(words);
    for (nn_span word; (word = nn_next_word(&rest)).length > 0;)
        if (word.length == span.length && starts_with(span, word))
            return true;
    return false;
}

nn_span nn_label_key(nn_span label, char key[NN_KEY_SIZE]) {
    size_t length = 0;
    for (size_t i = 0; i < label.length && length + 1 < NN_KEY_SIZE; i++) {
        char c = nn_lower(label.data[i]);
        if (nn_is_digit(c) || (c >= 'a' && c <= 'z') || (c & 0x80))
            key[length++] = c;
    }
    key[length] = '\0';
    return (nn_span){key, length};
}

bool nn_next_line(nn_span *text, nn_span *line) {
    if (text->length == 0)
        return false;
    const char *newline = memchr(text->data, '\n', text->length);
    *line = newline ? nn_span_between(text->data, newline) : *text;
    *text = nn_span_after(*text, line->length + (newline != nullptr));
    return true;
}

/* A few digits over a power of ten: both are exact doubles, so one division rounds correctly
 * (Clinger 1990). It covers most weights, at a tenth of strtod's cost. */
static bool parse_short_decimal(nn_span span, double *number) {
    bool negative = span.data[0] == '-', after_point = false;
    double digits = 0, scale = 1;
    size_t count = 0;
    for (size_t i = negative; i < span.length; i++) {
        if (nn_is_digit(span.data[i]) && ++count <= MOST_EXACT_DIGITS) {
            digits = 10 * digits + (span.data[i] - '0');
            scale *= after_point ? 10 : 1;
        } else if (span.data[i] == '.' && !after_point) {
            after_point = true;
        } else {
            return false;
        }
    }
    *number = (negative ? -digits : digits) / scale;
    return count > 0;
}

static bool could_group_thousands(const char *text, const char *comma) {
    text += *text == '-' || *text == '+';
    return *text != '0' && comma - text <= 3 && strlen(comma) == 4;
}

bool nn_parse_number(nn_span span, bool comma_is_decimal, double *number) {
    if (span.length == 0 || span.length > LONGEST_NUMBER)
        return false;
    if (parse_short_decimal(span, number))
        return true;
    char text[LONGEST_NUMBER + 1];
    memcpy(text, span.data, span.length);
    text[span.length] = '\0';
    if (strspn(text, "0123456789+-.,eE") != span.length)
        return false;
    char *comma = strchr(text, ',');
    if (comma && (comma_is_decimal || !could_group_thousands(text, comma)))
        *comma = '.';
    return nn_read_plain_number(text, number) && isfinite(*number);
}
