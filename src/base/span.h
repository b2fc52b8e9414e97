/* Borrowed pieces of text. Nothing here depends on the locale. */
#ifndef NN_BASE_SPAN_H
#define NN_BASE_SPAN_H

#include <assert.h>
#include <stdint.h>
#include <string.h>

typedef struct nn_span {
    const char *data;
    size_t length;
} nn_span;

/* The arguments for "%.*s" in a message. A long text is cut between characters. */
#define NN_SHOW(span) nn_shown_length(span), (span).data
int nn_shown_length(nn_span span);

static inline nn_span nn_span_of(const char *text) {
    return (nn_span){text, strlen(text)};
}

static inline nn_span nn_span_between(const char *start, const char *end) {
    assert(start <= end);
    return (nn_span){start, (size_t)(end - start)};
}

static inline const char *nn_span_end(nn_span span) {
    return span.data + span.length;
}

/* What follows the first `count` bytes. */
static inline nn_span nn_span_after(nn_span span, size_t count) {
    assert(count <= span.length);
    return (nn_span){span.data + count, span.length - count};
}

static inline bool nn_span_equal(nn_span a, nn_span b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

static inline bool nn_is_blank(char c) {
    return c == ' ' || c == '\t';
}

static inline bool nn_is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool nn_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline char nn_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline nn_span nn_trim(nn_span span) {
    while (span.length > 0 && nn_is_space(span.data[0]))
        span = nn_span_after(span, 1);
    while (span.length > 0 && nn_is_space(span.data[span.length - 1]))
        span.length--;
    return span;
}

static inline bool nn_is_ascii(nn_span text) {
    unsigned bits = 0;
    for (size_t i = 0; i < text.length; i++)
        bits |= (unsigned char)text.data[i];
    return bits < 0x80;
}

/* With a NUL after it, for the caller to free; NULL if memory ran out. */
char *nn_span_copy(nn_span span);

/* Only ASCII letters have a case here. */
bool nn_equal_ignoring_case(const char *a, const char *b);

/* These ignore ASCII case; `word` and `words` are in lower case. */
bool nn_starts_with(nn_span span, const char *word);
bool nn_is_word(nn_span span, const char *word);
/* `words` are separated by single spaces. */
bool nn_is_one_of(nn_span span, const char *words);

/* Copies a label's letters and digits in lower case, so that "Node 1" and "node_1" compare equal.
 * The result is cut to fit. */
constexpr int NN_KEY_SIZE = 64;
nn_span nn_label_key(nn_span label, char key[NN_KEY_SIZE]);

/* Takes the next line, without its newline, off the front of `text`. False at the end. */
bool nn_next_line(nn_span *text, nn_span *line);

/* Takes the next run of characters other than white space off the front. Empty at the end. */
static inline nn_span nn_next_word(nn_span *text) {
    const char *at = text->data, *end = nn_span_end(*text);
    while (at < end && nn_is_space(*at))
        at++;
    const char *start = at;
    while (at < end && !nn_is_space(*at))
        at++;
    *text = nn_span_between(at, end);
    return nn_span_between(start, at);
}

/* Digits alone, at most 18. On failure `*count` is untouched. */
static inline bool nn_parse_count(nn_span span, uint64_t *count) {
    uint64_t value = 0;
    for (size_t i = 0; i < span.length; i++) {
        if (!nn_is_digit(span.data[i]))
            return false;
        value = 10 * value + (uint64_t)(span.data[i] - '0');
    }
    if (span.length == 0 || span.length > 18)
        return false;
    *count = value;
    return true;
}

/* A finite decimal number, correctly rounded. A decimal comma is accepted where it cannot be a
 * thousands separator, and everywhere if `comma_is_decimal`. */
bool nn_parse_number(nn_span span, bool comma_is_decimal, double *number);

#endif
