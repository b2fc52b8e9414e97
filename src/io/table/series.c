/* A table of series, a column a node, read as the network of their correlations. */
#include "io/table/head.h"
#include "io/table/tables.h"

constexpr int FEWEST_TIMES = 3;
constexpr int RISING_BY_DESIGN = 6; /* so many counts seldom rise in a row by chance */

typedef struct series_table {
    nn_reader *reader;
    nn_survey survey;
    size_t body, first; /* the first row and column that hold values */
    nn_scratch values;
} series_table;

static bool is_answer(nullnet_answer given, bool guess) {
    return given ? given == NULLNET_YES : guess;
}

/* Regions are often numbered. Taken for a time, their numbers would make all series correlate. */
static bool is_headed_by_numbers(const nn_survey *survey) {
    const nn_profile *top = &survey->top, *below = &survey->columns[1];
    bool rises = top->rises + 1 == top->numbers;
    if (survey->reader->source->is_array || top->measures > 0 || top->most <= 0)
        return false;
    return 2 * below->fractions > below->numbers
               ? rises || (top->numbers > 2 && top->beyond_one + 2 >= top->numbers)
               : rises && (survey->is_indexed || top->numbers >= RISING_BY_DESIGN);
}

/* The heading may have a unit, as in "Time (s)", if the column rises as times do. */
static bool starts_with_times(const nn_survey *survey) {
    nn_span heading = nn_field(&survey->head, 0);
    bool rises = survey->columns->rises + 1 == survey->columns->numbers;
    for (size_t i = 0; rises && i < heading.length; i++)
        heading.length = strchr(" ([_.", heading.data[i]) ? i : heading.length;
    return nn_is_one_of(heading, "time t date day year timestamp index sample frame");
}

static bool find_margins(series_table *table, bool *has_header) {
    nn_survey *survey = &table->survey;
    const nullnet_read_options *options = table->reader->options;
    *has_header = is_answer(options->header, survey->head_is_given || survey->top.texts > 0 ||
                                                 is_headed_by_numbers(survey));
    if (*has_header && !nn_add_corner(survey))
        return false;
    bool is_time = *has_header && starts_with_times(survey);
    table->first = is_answer(options->row_labels,
                             survey->is_indexed || is_time || nn_holds_names(survey->columns));
    table->body = *has_header ? survey->body : survey->head.start;
    return true;
}

static bool add_nodes(series_table *table, bool has_header) {
    nn_reader *reader = table->reader;
    size_t nodes = table->survey.width - NN_MIN(table->first, table->survey.width);
    if (nodes < 2 || nodes > NULLNET_MAX_SERIES)
        return NN_REFUSE(reader, nullptr,
                         "--series takes from 2 to %d columns, one for each node, and this has %zu",
                         NULLNET_MAX_SERIES, nodes);
    if (!has_header)
        return nn_add_numbered_nodes(reader, "", nn_first_number(reader->source), nodes);
    for (uint32_t column = 0, node; column < nodes; column++) {
        nn_span name = nn_field(&table->survey.head, table->first + column);
        if (!nn_add_node(reader, &reader->names, name, &node))
            return false;
        if (node != column)
            return NN_REFUSE(reader, nullptr, "two columns are called '%.*s'", NN_SHOW(name));
    }
    return true;
}

static bool read_values(series_table *table, nn_node_series *series) {
    nn_rows *rows = &table->survey.rows;
    const nullnet_graph *graph = table->reader->graph;
    for (rows->next = table->body; nn_next_row(rows);)
        series->length++;
    if (table->reader->status != NULLNET_OK)
        return false;
    if (series->length < FEWEST_TIMES)
        return NN_REFUSE(table->reader, nullptr, "series need at least %d rows", FEWEST_TIMES);
    series->rows = nn_matrix_in(&table->values, graph->list.nodes, series->length);
    if (!nn_allocated(table->reader, series->rows.values != nullptr))
        return false;
    rows->next = table->body;
    for (size_t time = 0; nn_next_row(rows); time++) {
        if (rows->filled > table->first + graph->list.nodes)
            return NN_REFUSE_ROW(rows, rows->start, "this line has more fields than the first");
        for (uint32_t node = 0; node < graph->list.nodes; node++)
            if (!nn_field_number(rows, table->first + node, &nn_cells(series->rows, node)[time]))
                return NN_REFUSE_ROW(rows, rows->start,
                                     "the series '%.60s' has '%.*s', which is not a number",
                                     nullnet_graph_node_name(graph, node),
                                     NN_SHOW(nn_field(rows, table->first + node)));
    }
    return table->reader->status == NULLNET_OK;
}

/* False if it is constant. */
static bool standardise(double *values, size_t length) {
    double first = values[0], range = 0, mean = 0, squares = 0;
    for (size_t i = 0; i < length; i++)
        range = fmax(range, fabs(values[i] = values[i] / 2 - first / 2));
    for (size_t i = 0; range > 0 && i < length; i++)
        mean += (values[i] /= range) / (double)length;
    for (size_t i = 0; range > 0 && i < length; i++)
        squares += pow(values[i] -= mean, 2);
    for (size_t i = 0; range > 0 && i < length; i++)
        values[i] /= sqrt(squares);
    return range > 0;
}

static bool add_correlations(nn_reader *reader) {
    nullnet_graph *graph = reader->graph;
    for (uint32_t node = 0; node < graph->list.nodes; node++)
        if (!standardise(nn_cells(graph->series.rows, node), graph->series.length))
            return NN_REFUSE(reader, nullptr,
                             "the series '%.60s' is constant, and so has no correlations",
                             nullnet_graph_node_name(graph, node));
    nn_correlation_space space = {};
    nullnet_edge_list pairs = {.kind = NULLNET_UNDIRECTED, .nodes = graph->list.nodes};
    bool added =
        nn_allocated(reader, nn_correlate(graph->series.rows, nn_best_cpu(), &space, &pairs));
    for (size_t i = 0; added && i < pairs.count; i++)
        added =
            nn_add_edge(reader, pairs.edges[i].from, pairs.edges[i].to, pairs.weights[i], NN_LINK);
    NN_FREE_SCRATCHES(&space);
    return added && NN_NOTE(reader, "correlations of %u series of %zu rows", graph->list.nodes,
                            graph->series.length);
}

bool nn_read_series(nn_reader *reader) {
    series_table table = {.reader = reader};
    bool has_header;
    reader->graph->format = "series";
    bool read = nn_survey_table(&table.survey, reader) && find_margins(&table, &has_header) &&
                add_nodes(&table, has_header) && read_values(&table, &reader->graph->series) &&
                add_correlations(reader);
    nn_survey_free(&table.survey);
    return read;
}
