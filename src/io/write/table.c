/* Edge lists and CSV. */
#include "base/memory.h"
#include "base/text.h"
#include "io/table/preamble.h"
#include "io/write/writer.h"

static bool spell_field(FILE *out, const char *prefix, const char *text, bool quoted) {
    if (!text[0] || strchr(text, '\r'))
        return false;
    fprintf(out, "%s%s", quoted ? "\"" : "", prefix);
    for (; *text; text++)
        fprintf(out, *text == '"' && quoted ? "%c\"" : "%c", *text);
    fputs(quoted ? "\"" : "", out);
    return true;
}

static bool spell_for_tabs(FILE *out, const char *text) {
    return spell_field(out, "", text, strchr("\"#%", text[0]) || strpbrk(text, "\t\n"));
}

static bool is_formula(const char *text) {
    double number;
    return nn_begins_formula(text[0]) && !nn_parse_number(nn_span_of(text), false, &number);
}

/* Quoting "source" keeps an edge from looking like a repeat of the header. */
static bool spell_for_csv(FILE *out, const char *text) {
    bool quoted = strchr("#%{", text[0]) || strpbrk(text, "\",\n") || strcmp(text, "source") == 0;
    return spell_field(out, is_formula(text) ? " " : "", text, quoted);
}

nullnet_status nn_spell_for_csv(nullnet_writer *writer, nullnet_error *error) {
    for (uint32_t node = 0; node < writer->graph->list.nodes; node++)
        writer->losses |=
            is_formula(nullnet_graph_node_name(writer->graph, node)) ? NN_PADS_FORMULAS : 0;
    return nn_spell_names(writer, spell_for_csv, error);
}

static nullnet_status count_isolated(const nullnet_writer *writer, size_t *count,
                                     bool *first_is_isolated, nullnet_error *error) {
    uint32_t *degrees = nn_allocate(writer->list.nodes, sizeof *degrees);
    if (!degrees)
        return nn_no_memory(error);
    nn_count_degrees(&writer->list, degrees);
    *count = 0;
    for (uint32_t node = 0; node < writer->list.nodes; node++)
        *count += degrees[node] == 0;
    *first_is_isolated = writer->list.nodes == 0 || degrees[0] == 0;
    free(degrees);
    return NULLNET_OK;
}

/* Whether the names count up from `first`. */
static bool is_numbered(const nullnet_graph *graph, uint64_t first) {
    for (uint32_t node = 0; node < graph->list.nodes; node++) {
        uint64_t number;
        if (!nn_parse_plain_number(nn_name_at(&graph->names, node), &number) ||
            number != first + node)
            return false;
    }
    return true;
}

/* Plain numbered pairs go out bare, which every tool reads. Anything else gets tabs and a comment
 * that names the columns, so that nothing is left for a reader to guess. */
static nullnet_status edges_head(nullnet_writer *writer, nullnet_error *error) {
    const nullnet_edge_list *list = &writer->list;
    nn_sink *sink = &writer->sink;
    size_t isolated = 0;
    bool first_is_isolated = false;
    nullnet_status status = writer->streaming
                                ? NULLNET_OK
                                : count_isolated(writer, &isolated, &first_is_isolated, error);
    if (status != NULLNET_OK)
        return status;
    bool counted =
        list->count == 0 || ((isolated > 0 || writer->streaming) && list->kind != NULLNET_TWO_MODE);
    bool from_zero = is_numbered(writer->graph, 0), two_mode = list->kind == NULLNET_TWO_MODE;
    if (list->kind != NULLNET_UNDIRECTED)
        nn_put(sink, two_mode ? "# two-mode\n" : "# directed\n");
    if (counted) {
        nn_put(sink, "# Nodes: ");
        nn_put_count(sink, list->nodes);
        if (!writer->streaming) {
            nn_put(sink, " Edges: ");
            nn_put_count(sink, list->count);
        }
        nn_put_char(sink, '\n');
    }
    if (isolated > 0 && (two_mode || !from_zero))
        writer->losses |= two_mode ? NN_LOSES_ISOLATED_NODES : NN_LOSES_ISOLATED_NAMES;
    writer->losses |= writer->graph->attribute_count > 0 ? NN_LOSES_ATTRIBUTES : 0;
    bool bare = !list->weights && (from_zero || is_numbered(writer->graph, 1)) &&
                (counted || !first_is_isolated);
    writer->separator = bare ? ' ' : '\t';
    if (!bare)
        nn_put(sink, list->weights ? NN_OWN_HEADER "\tweight\n" : NN_OWN_HEADER "\n");
    return nn_spell_names(writer, spell_for_tabs, error);
}

static nullnet_status csv_head(nullnet_writer *writer, nullnet_error *error) {
    const nullnet_edge_list *list = &writer->list;
    size_t isolated;
    bool first_is_isolated;
    nullnet_status status = count_isolated(writer, &isolated, &first_is_isolated, error);
    if (status != NULLNET_OK)
        return status;
    writer->losses |= (isolated > 0 ? NN_LOSES_ISOLATED_NODES : 0) |
                      (list->kind == NULLNET_TWO_MODE ? NN_LOSES_MODES : 0) |
                      (writer->graph->attribute_count > 0 ? NN_LOSES_ATTRIBUTES : 0);
    writer->separator = ',';
    nn_put(&writer->sink, list->weights ? "source,target,weight" : "source,target");
    nn_put(&writer->sink, list->kind == NULLNET_DIRECTED ? ",type\n" : "\n");
    return nn_spell_for_csv(writer, error);
}

static void put_rows(nullnet_writer *writer, size_t first, size_t end) {
    const nullnet_edge_list *list = &writer->list;
    bool typed = writer->separator == ',' && list->kind == NULLNET_DIRECTED;
    for (size_t i = first; i < end; i++) {
        nullnet_edge edge = nn_in_order(list, i);
        nn_put_name(writer, edge.from);
        nn_put_char(&writer->sink, writer->separator);
        nn_put_name(writer, edge.to);
        if (list->weights) {
            nn_put_char(&writer->sink, writer->separator);
            nn_put_number(&writer->sink, list->weights[i]);
        }
        if (typed)
            nn_put(&writer->sink, ",Directed");
        nn_put_char(&writer->sink, '\n');
    }
}

const nn_write_format nn_write_edges = {.name = "edges",
                                        .extensions = "txt tsv edges edgelist",
                                        .head = edges_head,
                                        .edges = put_rows,
                                        .drops_zeros = true};
const nn_write_format nn_write_csv = {
    .name = "csv", .extensions = "csv", .head = csv_head, .edges = put_rows, .drops_zeros = true};
