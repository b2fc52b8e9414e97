/* JSON Lines: an object a graph. Jansson spells the strings, and the arrays are streamed. */
#include <jansson.h>

#include "io/write/writer.h"

/* Without the quotes around it. */
static bool spell(FILE *out, const char *text) {
    json_t *string = json_string(text);
    char *quoted = string ? json_dumps(string, JSON_ENCODE_ANY) : nullptr;
    if (quoted)
        fwrite(quoted + 1, 1, strlen(quoted) - 2, out);
    json_decref(string);
    bool spelt = quoted != nullptr;
    free(quoted);
    return spelt;
}

static nullnet_status put_string(nullnet_writer *writer, const char *before, const char *text,
                                 nullnet_error *error) {
    nn_put(&writer->sink, before);
    nn_put(&writer->sink, text ? "\"" : "null");
    nullnet_status status = text ? nn_put_spelt(writer, spell, text, error) : NULLNET_OK;
    nn_put(&writer->sink, text ? "\"" : "");
    return status;
}

static nullnet_status put_attributes(nullnet_writer *writer, nullnet_error *error) {
    const nullnet_graph *graph = writer->graph;
    nullnet_status status = NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && i < graph->attribute_count; i++) {
        status =
            put_string(writer, i == 0 ? "\"attributes\":{" : ",", graph->attributes[i].name, error);
        nn_put(&writer->sink, ":[");
        for (uint32_t node = 0; status == NULLNET_OK && node < graph->list.nodes; node++)
            status =
                put_string(writer, node == 0 ? "" : ",", nn_value_to_write(writer, i, node), error);
        nn_put(&writer->sink, i + 1 == graph->attribute_count ? "]}," : "]");
    }
    return status;
}

static nullnet_status head(nullnet_writer *writer, nullnet_error *error) {
    const nullnet_edge_list *list = &writer->list;
    nn_sink *sink = &writer->sink;
    nn_put(sink, list->kind == NULLNET_DIRECTED ? "{\"directed\":true," : "{\"directed\":false,");
    if (list->kind == NULLNET_TWO_MODE) {
        nn_put(sink, "\"first_mode\":");
        nn_put_count(sink, list->first_mode);
        nn_put_char(sink, ',');
    }
    if (writer->sample.has_log_weight) {
        nn_put(sink, "\"log_weight\":");
        nn_put_number(sink, writer->sample.log_weight);
        nn_put_char(sink, ',');
    }
    nullnet_status status = nn_spell_names(writer, spell, error);
    nn_put(sink, "\"nodes\":[");
    for (uint32_t node = 0; status == NULLNET_OK && node < list->nodes; node++) {
        nn_put(sink, node == 0 ? "\"" : ",\"");
        nn_put_name(writer, node);
        nn_put_char(sink, '"');
    }
    nn_put(sink, "],");
    if (status == NULLNET_OK)
        status = put_attributes(writer, error);
    nn_put(sink, "\"edges\":[");
    return status;
}

static void edges(nullnet_writer *writer, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        nullnet_edge edge = nn_in_order(&writer->list, i);
        nn_put(&writer->sink, i == 0 ? "[\"" : ",[\"");
        nn_put_name(writer, edge.from);
        nn_put(&writer->sink, "\",\"");
        nn_put_name(writer, edge.to);
        nn_put(&writer->sink, "\"]");
    }
}

static void tail(nullnet_writer *writer) {
    nn_sink *sink = &writer->sink;
    for (size_t i = 0; writer->list.weights && i < writer->list.count; i++) {
        nn_put(sink, i == 0 ? "],\"weights\":[" : ",");
        nn_put_number(sink, writer->list.weights[i]);
    }
    nn_put(sink, "]}\n");
}

const nn_write_format nn_write_jsonl = {.name = "jsonl",
                                        .extensions = "jsonl json",
                                        .holds_several = true,
                                        .head = head,
                                        .edges = edges,
                                        .tail = tail};
