/* A table of where the nodes are: a row a node, with its name or in order. */
#include "io/surroundings.h"

#include "io/formats.h"
#include "io/table/head.h"
#include "platform/maths.h"

static const char *const AXES[] = {"x r", "y a", "z s"};
static const char LATITUDE[] = "lat latitude", LONGITUDE[] = "lon long lng longitude";
constexpr double EARTH_RADIUS = 6371; /* in km */

typedef struct place_table {
    nn_reader reader;
    const nullnet_graph *graph;
    nn_survey survey;
    bool has_header, is_on_globe;
    size_t body, key, count; /* `key` is the column of names, or NN_NO_COLUMN */
    size_t axes[NN_AXES], dimensions;
    bool *is_placed;
} place_table;

static uint32_t node_in(place_table *table, const nn_rows *row, size_t column) {
    return nn_find_node(&table->reader, &table->reader.names, nn_field(row, column));
}

static size_t column_called(const place_table *table, const char *names) {
    return table->has_header ? nn_find_column(&table->survey.head, names) : NN_NO_COLUMN;
}

/* Returns how many different nodes it names, and counts the rows. */
static size_t count_nodes_in(place_table *table, size_t column) {
    nn_rows *rows = &table->survey.rows;
    size_t found = 0;
    table->count = 0;
    for (rows->next = table->body; nn_next_row(rows); table->count++) {
        uint32_t node = node_in(table, rows, column);
        found += node != NN_NO_NODE && !table->is_placed[node];
        if (node != NN_NO_NODE)
            table->is_placed[node] = true;
    }
    memset(table->is_placed, 0, table->graph->list.nodes);
    return found;
}

static bool is_axis(const place_table *table, size_t column) {
    bool is = false;
    for (size_t axis = 0; axis < table->dimensions; axis++)
        is |= table->axes[axis] == column;
    return is;
}

static void find_named_axes(place_table *table) {
    size_t latitude = column_called(table, LATITUDE), longitude = column_called(table, LONGITUDE);
    while (table->dimensions < NN_AXES && (table->axes[table->dimensions] = column_called(
                                               table, AXES[table->dimensions])) != NN_NO_COLUMN)
        table->dimensions++;
    table->dimensions = table->dimensions < 2 ? 0 : table->dimensions;
    table->is_on_globe =
        table->dimensions == 0 && latitude != NN_NO_COLUMN && longitude != NN_NO_COLUMN;
    if (table->is_on_globe) {
        table->axes[table->dimensions++] = latitude;
        table->axes[table->dimensions++] = longitude;
    }
}

/* Whole coordinates can pass for the names of numbered nodes, but not for most of them. */
static void find_key(place_table *table) {
    const nn_survey *survey = &table->survey;
    size_t most = 0;
    table->key = NN_NO_COLUMN;
    for (size_t column = 0; column < survey->width; column++) {
        size_t found = count_nodes_in(table, column);
        bool may_be = !is_axis(table, column) && survey->width > 1 && found > most &&
                      (nn_holds_names(&survey->columns[column]) ||
                       2 * found > NN_MIN(table->count, table->graph->list.nodes));
        table->key = may_be ? column : table->key;
        most = may_be ? found : most;
    }
}

static bool find_other_axes(place_table *table) {
    const nn_survey *survey = &table->survey;
    for (size_t column = survey->is_indexed; column < survey->width; column++) {
        if (column == table->key || nn_holds_names(&survey->columns[column]))
            continue;
        if (table->dimensions == NN_AXES)
            return NN_REFUSE(&table->reader, nullptr,
                             "it has over three columns of numbers; head the coordinates x, y and "
                             "z, or lat and lon");
        table->axes[table->dimensions++] = column;
    }
    return table->dimensions > 0 ||
           NN_REFUSE(&table->reader, nullptr, "it has no column of numbers");
}

/* Rows go by their order only if one side has no names. Those of an edge table are sorted, so their
 * order means something only if they are numbers. */
static bool check_order(place_table *table) {
    const nullnet_graph *graph = table->graph;
    bool has_names = graph->format && strcmp(graph->format, "edges") == 0;
    for (size_t column = 0; column < table->survey.width; column++)
        has_names |= nn_holds_names(&table->survey.columns[column]);
    bool has_order = !has_names || nn_parse_count(nn_name_at(&graph->names, graph->list.nodes - 1),
                                                  &(uint64_t){});
    if (table->key != NN_NO_COLUMN || (has_order && table->count == graph->list.nodes))
        return true;
    return has_order
               ? NN_REFUSE(&table->reader, nullptr,
                           "it has %zu rows and no names of nodes, but the network has %u nodes",
                           table->count, graph->list.nodes)
               : NN_REFUSE(&table->reader, nullptr, "no column names the nodes, such as '%.60s'",
                           nullnet_graph_node_name(graph, 0));
}

static bool read_place(place_table *table, uint32_t node, nn_place *place) {
    const nn_rows *rows = &table->survey.rows;
    const char *name = nullnet_graph_node_name(table->graph, node);
    if (table->is_placed[node])
        return NN_REFUSE_ROW(rows, rows->start, "a second row for the node '%.60s'", name);
    table->is_placed[node] = true;
    for (size_t axis = 0; axis < table->dimensions; axis++)
        if (!nn_field_number(rows, table->axes[axis], &place->at[axis]) ||
            fabs(place->at[axis]) > 1e100)
            return NN_REFUSE_ROW(rows, rows->start, "the node '%.60s' has '%.*s' for a coordinate",
                                 name, NN_SHOW(nn_field(rows, table->axes[axis])));
    /* A chord through the globe rises with the distance over it. */
    double north = place->at[0] * NN_PI / 180, east = place->at[1] * NN_PI / 180;
    if (table->is_on_globe)
        *place = (nn_place){{EARTH_RADIUS * cos(north) * cos(east),
                             EARTH_RADIUS * cos(north) * sin(east), EARTH_RADIUS * sin(north)}};
    return true;
}

static bool read_places(place_table *table, nn_place *places) {
    nn_survey *survey = &table->survey;
    nn_rows *rows = &survey->rows;
    table->has_header =
        survey->head_is_given || (survey->head.filled > 0 && survey->top.numbers == 0 &&
                                  (survey->width > 1 || !nn_is_number(&survey->head, 0)));
    table->body = table->has_header ? survey->body : survey->head.start;
    if (table->has_header && !nn_add_corner(survey))
        return false;
    find_named_axes(table);
    find_key(table);
    if (table->reader.status != NULLNET_OK || !(table->dimensions > 0 || find_other_axes(table)) ||
        !check_order(table))
        return false;
    rows->next = table->body;
    for (uint32_t row = 0; nn_next_row(rows); row++) {
        uint32_t node = table->key == NN_NO_COLUMN ? row : node_in(table, rows, table->key);
        if (node != NN_NO_NODE && !read_place(table, node, &places[node]))
            return false;
    }
    for (uint32_t node = 0; table->reader.status == NULLNET_OK && node < table->graph->list.nodes;
         node++)
        if (!table->is_placed[node])
            return NN_REFUSE(&table->reader, nullptr, "the node '%.60s' has no coordinates",
                             nullnet_graph_node_name(table->graph, node));
    return table->reader.status == NULLNET_OK;
}

nullnet_status nn_read_places(const nullnet_coordinates *given, const nullnet_graph *graph,
                              nn_place **places, nullnet_error *error) {
    nn_source source = {.name = "the coordinates", .table = given->table, .is_array = true};
    place_table table = {.reader = {.options = &(nullnet_read_options){}, .error = error},
                         .graph = graph,
                         .is_placed = nn_allocate_zeroed(graph->list.nodes, sizeof(bool))};
    nn_reader *reader = &table.reader;
    bool repeated;
    *places = nn_allocate_zeroed(graph->list.nodes, sizeof **places);
    if ((given->table ? nn_reader_start(reader, &source)
                      : nn_reader_open(reader, &source, given->path)) &&
        nn_allocated(reader, *places && table.is_placed &&
                                 nn_name_index_all(&reader->names, &graph->names, &repeated)) &&
        nn_survey_table(&table.survey, reader) && graph->list.nodes > 0)
        read_places(&table, *places);
    free(table.is_placed);
    nn_survey_free(&table.survey);
    nn_reader_free(reader);
    nn_source_free(&source);
    return reader->status;
}
