#include "io/values.h"

#include <math.h>

#include "base/memory.h"

constexpr int LONGEST_GROUPED = 64;
constexpr int MOST_EXACT_DIGITS = 15;

bool nn_spells_missing(nn_span text) {
    static const char *const marks[] = {"NA",  "N/A", "n/a",  "#N/A", "<NA>",
                                        "NaN", "nan", "NULL", "null"};
    for (size_t i = 0; text.length <= 4 && i < NN_COUNT(marks); i++)
        if (nn_span_equal(text, nn_span_of(marks[i])))
            return true;
    return text.length == 0;
}

/* The length of the mark that the text starts with, or 0. Spaces may be of the no-break kinds. */
static size_t group_mark_at(nn_span text, char decimal_mark) {
    static const char *const marks[] = {",", ".", " ", "'", "\u00A0", "\u202F", "\u2009", "\u2019"};
    for (size_t i = 0; i < NN_COUNT(marks); i++)
        if (*marks[i] != decimal_mark && nn_starts_with(text, marks[i]))
            return strlen(marks[i]);
    return 0;
}

/* Every group but the first has three digits. The minus sign may be a typesetter's. */
static bool parse_with(nn_span text, char decimal_mark, double *number) {
    char plain[LONGEST_GROUPED];
    size_t sign = nn_starts_with(text, "\u2212") ? strlen("\u2212") : nn_starts_with(text, "-");
    size_t length = sign > 0, run = 0, groups = 0;
    if (text.length >= sizeof plain)
        return false;
    plain[0] = '-';
    for (text = nn_span_after(text, sign); text.length > 0;) {
        size_t mark = nn_is_digit(*text.data) ? 0 : group_mark_at(text, decimal_mark);
        if (!mark && !nn_is_digit(*text.data))
            break;
        if (mark && (groups++ ? run != 3 : run == 0 || run > 3 || plain[length - run] == '0'))
            return false;
        run = mark ? 0 : run + 1;
        plain[length] = *text.data;
        length += !mark;
        text = nn_span_after(text, NN_MAX(mark, 1));
    }
    memcpy(plain + length, text.data, text.length);
    return (groups == 0 || run == 3) && !memchr(text.data, decimal_mark ^ '.' ^ ',', text.length) &&
           nn_parse_number((nn_span){plain, length + text.length}, true, number);
}

static bool may_be_number(nn_span text) {
    return text.length > 0 && (nn_is_digit(*text.data) || strchr("+-.,\xE2", *text.data));
}

char nn_decimal_mark_in(nn_span text) {
    double number;
    if (!may_be_number(text))
        return 0;
    bool by_point = parse_with(text, '.', &number), by_comma = parse_with(text, ',', &number);
    return (char)(by_point == by_comma ? 0 : by_point ? '.' : ',');
}

bool nn_spells_number(nn_span text, char decimal_mark, double *number) {
    if (!may_be_number(text)) {
        *number = nn_is_word(text, "true");
        return *number == 1 || nn_is_word(text, "false");
    }
    if (decimal_mark != ',' && nn_parse_number(text, false, number))
        return true;
    char own = nn_decimal_mark_in(text);
    if (own || decimal_mark)
        return parse_with(text,
                          (char)(own                   ? own
                                 : decimal_mark == '.' ? '.'
                                                       : ','),
                          number) ||
               nn_parse_number(text, false, number);
    return !memchr(text.data, ',', text.length) && parse_with(text, '.', number);
}

nn_span nn_spell_number(char digits[NN_NUMBER_SIZE], double number) {
    if (number >= 0 && number < 0x1p63 && number == floor(number))
        return nn_span_between(nn_format_count(digits + NN_NUMBER_SIZE, (uint64_t)number),
                               digits + NN_NUMBER_SIZE);
    nn_plain_locale locale;
    if (isnan(number) || !nn_locale_enter(&locale))
        return nn_span_of("");
    nn_format_number(digits, number);
    nn_locale_leave(&locale);
    return nn_span_of(digits);
}

static size_t count_digits(const char *text) {
    size_t digits = strspn(text, "0123456789");
    return text[digits] ? 0 : digits;
}

/* Postcodes and the like keep their zeros: of one length, no two spell the same number. */
static bool holds_codes(const nn_attribute *attribute) {
    size_t length = 0;
    for (size_t i = 0; i < attribute->values.count; i++) {
        const char *value = nn_strings_get(&attribute->values, i);
        if (nn_spells_missing(nn_span_of(value)))
            continue;
        if (count_digits(value) == 0 || (length && count_digits(value) != length))
            return false;
        length = count_digits(value);
    }
    return true;
}

/* A short decimal fraction with no spare zero is spelt as printing it would be, which is slow. */
static bool is_plain_fraction(const char *text) {
    text += *text == '-';
    size_t whole = strspn(text, "0123456789"),
           fraction = whole && text[whole] == '.' ? count_digits(text + whole + 1) : 0;
    return fraction > 0 && whole + fraction <= MOST_EXACT_DIGITS && text[whole + fraction] != '0' &&
           (*text != '0' || (whole == 1 && strncmp(text, "0.0000", 6) != 0));
}

/* An id of many digits would not survive as a double. */
static bool settle(nn_attribute *attribute, size_t *missing) {
    nn_attribute old = *attribute;
    bool codes = holds_codes(attribute), added = true;
    attribute->values = (nn_strings){};
    for (uint32_t node = 0; added && node < old.covered; node++) {
        const char *value = nn_attribute_get(&old, node);
        nn_span text = nn_span_of(value ? value : "");
        char digits[NN_NUMBER_SIZE];
        double number;
        attribute->value_of[node] = 0;
        *missing += value && nn_spells_missing(text);
        if (!value || nn_spells_missing(text))
            continue;
        if (!codes && may_be_number(text) && !is_plain_fraction(value) &&
            count_digits(value) <= MOST_EXACT_DIGITS && nn_spells_number(text, 0, &number))
            text = nn_spell_number(digits, number);
        added = nn_attribute_set(attribute, node, text.data, text.length);
    }
    nn_strings_free(&old.values);
    return added;
}

nullnet_status nn_settle_values(nullnet_graph *graph, nullnet_error *error) {
    size_t missing = 0;
    for (size_t i = 0; i < graph->attribute_count; i++)
        if (!settle(&graph->attributes[i], &missing))
            return nn_no_memory(error);
    return missing == 0
               ? NULLNET_OK
               : nn_graph_note(graph, error, "%zu attribute value%s such as NA taken as missing",
                               missing, nn_plural(missing));
}
