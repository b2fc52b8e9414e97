/* What several writers share: spelling names, and numbered edges. */
#include <utf8proc.h>

#include "base/text.h"
#include "io/write/writer.h"

/* No format escapes these. */
static bool is_plain(const char *text) {
    return text[0] && strcmp(text, "source") != 0 &&
           !text[strspn(text, "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_.")];
}

static nullnet_status spell_one(const nullnet_writer *writer, nn_speller *spell, const char *text,
                                char **spelt, nullnet_error *error) {
    nn_text out;
    *spelt = nullptr;
    nullnet_status status = nn_text_open(&out, error);
    if (status != NULLNET_OK)
        return status;
    bool possible = spell(out.stream, text);
    status = nn_text_close(&out, spelt, error);
    if (status != NULLNET_OK || possible)
        return status;
    return NN_FAIL(error, NULLNET_BAD_INPUT, "the format '%s' cannot hold the text '%.*s'; gml can",
                   writer->format->name, NN_SHOW(nn_span_of(text)));
}

nullnet_status nn_spell_names(nullnet_writer *writer, nn_speller *spell, nullnet_error *error) {
    const nn_strings *names = &writer->graph->names;
    nullnet_status status = NULLNET_OK;
    for (size_t node = writer->spelt.count; status == NULLNET_OK && node < names->count; node++) {
        const char *name = nn_strings_get(names, node);
        char *spelt = nullptr;
        if (!is_plain(name))
            status = spell_one(writer, spell, name, &spelt, error);
        name = spelt ? spelt : name;
        if (status == NULLNET_OK && !nn_strings_add(&writer->spelt, name, strlen(name)))
            status = nn_no_memory(error);
        free(spelt);
    }
    return status;
}

nullnet_status nn_put_spelt(nullnet_writer *writer, nn_speller *spell, const char *text,
                            nullnet_error *error) {
    char *spelt = nullptr;
    nullnet_status status =
        is_plain(text) ? NULLNET_OK : spell_one(writer, spell, text, &spelt, error);
    nn_put(&writer->sink, spelt ? spelt : text);
    free(spelt);
    return status;
}

static bool spell_with_references(FILE *out, const char *text, utf8proc_int32_t highest) {
    while (*text) {
        utf8proc_int32_t character;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &character);
        if (length <= 0)
            return false;
        /* Pajek has no escapes, so an ampersand is left alone unless it could be taken for one. */
        bool ampersand = character == '&' && (highest < 0x80 || strchr(text, ';'));
        if (ampersand)
            fputs("&amp;", out);
        else if (character < ' ' || character == '"' || character > highest)
            fprintf(out, "&#%d;", character);
        else
            fwrite(text, 1, (size_t)length, out);
        text += length;
    }
    return true;
}

bool nn_spell_ascii(FILE *out, const char *text) {
    return spell_with_references(out, text, '~');
}

bool nn_spell_on_one_line(FILE *out, const char *text) {
    return spell_with_references(out, text, INT32_MAX);
}

void nn_put_numbered_edge(nullnet_writer *writer, size_t index, nullnet_edge ends) {
    nn_sink *sink = &writer->sink;
    nn_put_count(sink, ends.from + 1);
    nn_put_char(sink, ' ');
    nn_put_count(sink, ends.to + 1);
    if (writer->list.weights) {
        nn_put_char(sink, ' ');
        nn_put_number(sink, writer->list.weights[index]);
    }
    nn_put_char(sink, '\n');
}

bool nn_has_empty_name(const nullnet_graph *graph) {
    for (uint32_t node = 0; node < graph->list.nodes; node++)
        if (nn_strings_length(&graph->names, node) == 0)
            return true;
    return false;
}

bool nn_is_numeric(const nullnet_graph *graph, size_t attribute, bool *whole) {
    *whole = true;
    for (uint32_t node = 0; node < graph->list.nodes; node++) {
        const char *value = nullnet_graph_attribute(graph, attribute, node);
        if (!value)
            continue;
        nn_span digits = nn_span_of(value + (*value == '-'));
        const char *point = memchr(digits.data, '.', digits.length);
        uint64_t number, fraction;
        if (!nn_parse_plain_number(point ? nn_span_between(digits.data, point) : digits, &number) ||
            number > INT32_MAX || (point && !nn_parse_count(nn_span_of(point + 1), &fraction)))
            return false;
        *whole &= !point;
    }
    return true;
}
