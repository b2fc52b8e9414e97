#include "io/formats/json.h"

#include <stdio.h>

#include "io/values.h"
#include "platform/room.h"

/* What Jansson takes for an object, an array, a key and a value, to within a third. */
constexpr double OBJECT_BYTES = 220;
constexpr double ARRAY_BYTES = 130;
constexpr double KEY_BYTES = 100;
constexpr double VALUE_BYTES = 60;

/* Returns the memory that the first value will take. Python writes a missing number as NaN, which
 * is not JSON, so on the way each becomes an empty list. */
static double prepare(char *at) {
    double bytes = 0;
    for (size_t depth = 0; *at; at++) {
        if (*at == '"')
            for (at++; at[1] && *at != '"'; at++)
                at += *at == '\\' && at[2];
        else if (*at == 'N' && at[1] == 'a' && at[2] == 'N')
            memcpy(at, "[ ]", 3); // NOLINT(bugprone-not-null-terminated-result)
        bytes += *at == '{'   ? OBJECT_BYTES
                 : *at == '[' ? ARRAY_BYTES
                 : *at == ':' ? KEY_BYTES
                 : *at == ',' ? VALUE_BYTES
                              : 0;
        depth += *at == '{' || *at == '[';
        if ((*at == '}' || *at == ']') && --depth == 0)
            break;
    }
    return bytes;
}

bool nn_read_json(nn_reader *reader, bool (*read)(nn_reader *reader, json_t *value)) {
    double bytes = prepare(reader->source->data);
    if (bytes > NN_LARGE_BYTES && bytes > nn_memory_room()) {
        nn_reader_fail(reader, 0,
                       "this JSON would take %.1f GB, which is past the limit of the free "
                       "memory; save the network as CSV or GraphML",
                       bytes / 1e9);
        return nn_succeeded(reader, NULLNET_TOO_LARGE);
    }
    json_error_t cause;
    json_t *value =
        json_loadb(reader->text.data, reader->text.length, JSON_DISABLE_EOF_CHECK, &cause);
    size_t used = NN_MIN((size_t)cause.position, reader->text.length - 1);
    if (!value)
        return nn_allocated(reader, json_error_code(&cause) != json_error_out_of_memory) &&
               NN_REFUSE(reader, reader->text.data + used, "bad or truncated JSON: %s", cause.text);
    bool done =
        read(reader, value) &&
        nn_note_later_networks(reader, nn_trim(nn_span_after(reader->text, used)).length > 0);
    json_decref(value);
    return done;
}

nn_span nn_json_scalar(const json_t *value, char digits[NN_NUMBER_SIZE]) {
    if (json_is_integer(value))
        snprintf(digits, NN_NUMBER_SIZE, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    return json_is_string(value)    ? nn_span_of(json_string_value(value))
           : json_is_integer(value) ? nn_span_of(digits)
           : json_is_real(value)    ? nn_spell_number(digits, json_real_value(value))
           : json_is_boolean(value) ? nn_span_of(json_is_true(value) ? "true" : "false")
                                    : (nn_span){};
}

/* networkx writes a node that is a tuple as a list. */
bool nn_add_json_node(nn_reader *reader, const json_t *name, uint32_t *node) {
    char digits[NN_NUMBER_SIZE], *list = json_array_size(name) ? json_dumps(name, 0) : nullptr;
    nn_span text = list ? nn_span_of(list) : nn_json_scalar(name, digits);
    bool added =
        (text.data || NN_REFUSE(reader, nullptr, "a node's name must be a string or a number")) &&
        nn_add_node(reader, &reader->names, text, node);
    free(list);
    return added;
}
