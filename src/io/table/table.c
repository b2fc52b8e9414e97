/* Every table, whatever it came in, is surveyed and then read in the one way that fits. */
#include "io/formats.h"
#include "io/table/head.h"
#include "io/table/readings.h"
#include "io/table/tables.h"

static bool read_as(nn_survey *survey, nn_reading reading) {
    nn_reader *reader = survey->reader;
    const nn_format *format = reading.kind == NN_EDGES     ? &nn_format_edges
                              : reading.kind == NN_MATRIX  ? &nn_format_matrix
                              : reading.kind == NN_ADJLIST ? &nn_format_adjlist
                                                           : &nn_format_metis;
    reader->graph->format = format->name;
    if (reading.kind != NN_EDGES && reading.kind != NN_MATRIX)
        return format->read(reader);
    reader->zero_is_no_edge = true;
    return (survey->titles == 0 || NN_NOTE(reader, "%zu row%s above the table skipped",
                                           survey->titles, nn_plural(survey->titles))) &&
           (reading.kind == NN_EDGES ? nn_read_edge_table(survey, reading.from, reading.to)
                                     : nn_read_matrix(survey));
}

static bool read_table(nn_reader *reader, unsigned kinds) {
    nn_survey survey;
    nn_reading reading;
    bool read = nn_survey_table(&survey, reader) && nn_choose_reading(&survey, kinds, &reading) &&
                read_as(&survey, reading);
    nn_survey_free(&survey);
    return read;
}

static bool read_edges(nn_reader *reader) {
    return read_table(reader, NN_EDGES);
}

static bool read_matrix(nn_reader *reader) {
    return read_table(reader, NN_MATRIX);
}

static bool read_any(nn_reader *reader) {
    return read_table(reader, NN_ANY_TABLE);
}

const nn_format nn_format_edges = {.name = "edges", .read = read_edges, .is_table = true};
const nn_format nn_format_matrix = {.name = "matrix", .read = read_matrix, .is_table = true};
const nn_format nn_format_any_table = {.name = "a table", .read = read_any, .is_table = true};
