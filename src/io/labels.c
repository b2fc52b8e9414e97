#include "io/labels.h"

#include <utf8proc.h>

#include "base/text.h"

constexpr int LONGEST_ENTITY = 10;

/* The names of the characters from U+00A0 on, which GML takes from HTML. */
static const char LATIN_1[] =
    "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr "
    "deg plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 "
    "iquest "
    "Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute "
    "Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml "
    "Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc "
    "euml "
    "igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave "
    "uacute ucirc uuml yacute thorn yuml";

bool nn_declare_node(nn_reader *reader, nn_declarations *nodes, const char *at, nn_span id,
                     uint32_t *node) {
    if (!nn_add_node(reader, &reader->names, id, node) ||
        !nn_allocated(reader, NN_GROW(nodes->declared, nodes->capacity, (size_t)*node + 1)))
        return false;
    while (nodes->covered <= *node)
        nodes->declared[nodes->covered++] = false;
    if (nodes->declared[*node])
        return NN_REFUSE(reader, at, "a second node has the id '%.*s'", NN_SHOW(id));
    nodes->declared[*node] = true;
    nodes->count++;
    return true;
}

/* Fills `second` if the attribute is true or false at every node, and differs across every edge. */
static bool splits_modes(const nullnet_graph *graph, const nn_attribute *attribute, bool *second) {
    for (uint32_t node = 0; node < graph->list.nodes; node++) {
        const char *value = nn_attribute_get(attribute, node);
        if (!value || !nn_is_one_of(nn_span_of(value), "0 1 false true"))
            return false;
        second[node] = nn_is_one_of(nn_span_of(value), "1 true");
    }
    for (size_t i = 0; i < graph->list.count; i++)
        if (second[graph->edges[i].from] == second[graph->edges[i].to])
            return false;
    return true;
}

static bool take_modes_from(nn_reader *reader, const char *name) {
    nullnet_graph *graph = reader->graph;
    nn_attribute *attribute = nn_attribute_find(graph, name, strlen(name));
    nullnet_kind asked = reader->options->kind;
    if (!attribute || reader->in_second_mode ||
        (asked ? asked != NULLNET_TWO_MODE : reader->directed))
        return true;
    if (!nn_split_modes(reader, 0))
        return false;
    if (splits_modes(graph, attribute, reader->in_second_mode)) {
        nn_attribute_remove(graph, attribute);
    } else {
        free(reader->in_second_mode);
        reader->in_second_mode = nullptr;
    }
    return true;
}

bool nn_take_modes_from_attributes(nn_reader *reader) {
    return take_modes_from(reader, "bipartite") && take_modes_from(reader, "type");
}

bool nn_end_declarations(nn_reader *reader, const nn_declarations *nodes) {
    size_t undeclared = reader->graph->list.nodes - nodes->count;
    return (undeclared == 0 ||
            NN_NOTE(reader, "%zu node%s added that edges name but the file does not declare",
                    undeclared, nn_plural(undeclared))) &&
           nn_take_modes_from_attributes(reader);
}

bool nn_name_nodes_by(nn_reader *reader, const char *name) {
    nullnet_graph *graph = reader->graph;
    nn_attribute *attribute = nn_attribute_find(graph, name, strlen(name));
    if (!attribute)
        return true;
    nn_strings names = {};
    bool added = true, repeated = false;
    for (uint32_t node = 0; added && node < graph->list.nodes; node++) {
        const char *label = nn_attribute_get(attribute, node);
        nn_span text = label ? nn_span_of(label) : nn_name_at(&graph->names, node);
        added = nn_strings_add(&names, text.data, text.length);
    }
    added = added && nn_names_repeat(&names, &repeated);
    if (added && !repeated) {
        nn_strings ids = graph->names;
        graph->names = names;
        names = ids;
        nn_attribute_remove(graph, attribute);
    }
    nn_strings_free(&names);
    return nn_allocated(reader, added) &&
           (!repeated || NN_NOTE(reader, "nodes named by their ids, as some share a %s", name));
}

bool nn_set_default(nn_reader *reader, nn_span name, nn_span value) {
    for (uint32_t node = 0; node < reader->graph->list.nodes; node++) {
        const nn_attribute *attribute = nn_attribute_find(reader->graph, name.data, name.length);
        if (!(attribute && nn_attribute_get(attribute, node)) &&
            !nn_set_attribute(reader, name, node, value))
            return false;
    }
    return true;
}

/* What `name`, between & and ;, stands for; or 0. */
static utf8proc_int32_t character_of(nn_span name) {
    static const char *const names[] = {"quot", "amp", "lt", "gt", "apos"};
    for (size_t i = 0; i < NN_COUNT(names); i++)
        if (nn_span_equal(name, nn_span_of(names[i])))
            return "\"&<>'"[i];
    nn_span latin = nn_span_of(LATIN_1), word;
    for (utf8proc_int32_t code = 0xA0; (word = nn_next_word(&latin)).length > 0; code++)
        if (nn_span_equal(name, word))
            return code;
    if (!nn_starts_with(name, "#"))
        return 0;
    bool hexadecimal = nn_starts_with(name, "#x");
    char *end;
    long code = strtol(name.data + 1 + hexadecimal, &end, hexadecimal ? 16 : 10);
    return end == nn_span_end(name) && code > 0 && code < INT32_MAX &&
                   utf8proc_codepoint_valid((utf8proc_int32_t)code)
               ? (utf8proc_int32_t)code
               : 0;
}

/* No character is longer than its reference, so the text never grows. */
bool nn_decode_entities(nn_reader *reader, nn_scratch *space, nn_span *text) {
    if (!memchr(text->data, '&', text->length))
        return true;
    char *start = nn_scratch_reserve(space, text->length, 1), *out = start;
    if (!nn_allocated(reader, start != nullptr))
        return false;
    for (const char *at = text->data, *end = nn_span_end(*text); at < end; at++) {
        const char *close =
            *at == '&' ? memchr(at, ';', NN_MIN((size_t)(end - at), LONGEST_ENTITY)) : nullptr;
        utf8proc_int32_t character = close ? character_of(nn_span_between(at + 1, close)) : 0;
        if (character) {
            out += utf8proc_encode_char(character, (utf8proc_uint8_t *)out);
            at = close;
        } else {
            *out++ = *at;
        }
    }
    *text = nn_span_between(start, out);
    return true;
}
