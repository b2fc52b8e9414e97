#include "io/look_alikes.h"

#include <utf8proc.h>

constexpr int MOST_TYPED_NAMES = 200000; /* nobody typed a longer list */

bool nn_add_folded(nn_strings *folded, nn_span name) {
    double number;
    if (nn_parse_number(name, false, &number) && number >= 0 && number < 0x1p53 &&
        number == floor(number))
        return nn_strings_add_number(folded, "", (size_t)number);
    name.length -= name.length > 1 && name.data[name.length - 1] == '.';
    utf8proc_uint8_t *unicode = nullptr;
    if (!nn_is_ascii(name) &&
        utf8proc_map((const utf8proc_uint8_t *)name.data, (utf8proc_ssize_t)name.length, &unicode,
                     UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                         UTF8PROC_IGNORE) < 0)
        return false;
    name = unicode ? nn_trim(nn_span_of((const char *)unicode)) : name;
    bool added = nn_strings_add(folded, name.data, name.length);
    for (size_t i = 0; added && i < name.length; i++)
        folded->bytes[folded->used - 2 - i] = nn_lower(folded->bytes[folded->used - 2 - i]);
    free(unicode);
    return added;
}

static bool note_missing_values(nn_reader *reader) {
    static const char *const marks[] = {"NA", "#N/A", "NaN", "nan", "NULL", "None"};
    for (size_t i = 0; i < NN_COUNT(marks); i++)
        if (nn_name_find(&reader->names, nn_span_of(marks[i])) != NN_NO_NODE)
            return NN_NOTE(reader, "'%s' is a node, not a missing value", marks[i]);
    return true;
}

/* Leaves `pair` alone if there is none. */
static bool find_pair(nn_reader *reader, const nn_strings *names, nn_span pair[2]) {
    nn_strings folded = {};
    nn_name_index index = {};
    bool added = true;
    for (uint32_t i = 0;
         added && !pair->data && names->count <= MOST_TYPED_NAMES && i < names->count; i++) {
        added = nn_add_folded(&folded, nn_name_at(names, i));
        uint32_t twin = added ? nn_name_find(&index, nn_name_at(&folded, i)) : i;
        if (twin == NN_NO_NODE) {
            added = nn_name_insert(&index, nn_name_at(&folded, i), i);
        } else if (!nn_span_equal(nn_name_at(names, twin), nn_name_at(names, i))) {
            pair[0] = nn_name_at(names, twin);
            pair[1] = nn_name_at(names, i);
        }
    }
    nn_name_index_free(&index);
    nn_strings_free(&folded);
    return nn_allocated(reader, added);
}

bool nn_note_look_alikes(nn_reader *reader) {
    nn_span pair[2] = {};
    return (reader->names.hashed == 0 || find_pair(reader, &reader->graph->names, pair)) &&
           note_missing_values(reader) &&
           (!pair->data ||
            NN_NOTE(reader, "look-alike names, such as '%.*s' and '%.*s', are different nodes",
                    NN_SHOW(pair[0]), NN_SHOW(pair[1])));
}

bool nn_note_look_alike_values(nn_reader *reader) {
    nn_span pair[2] = {};
    for (size_t i = 0; i < reader->graph->attribute_count; i++)
        if (!find_pair(reader, &reader->graph->attributes[i].values, pair))
            return false;
    return !pair->data ||
           NN_NOTE(reader, "look-alike values, such as '%.*s' and '%.*s', are different groups",
                   NN_SHOW(pair[0]), NN_SHOW(pair[1]));
}
