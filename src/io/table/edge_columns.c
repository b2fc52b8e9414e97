#include "io/table/edge_columns.h"

/* Seconds since 1970, from 1980 on, which differ by less than half. */
static bool holds_times(const nn_profile *cells) {
    return cells->least > 3e8 && cells->most < 2 * cells->least && cells->most < 1e13 &&
           cells->measures == 0;
}

static size_t weight_by_place(const nn_survey *survey, size_t column) {
    const nn_profile *cells = &survey->columns[NN_MIN(column, survey->width)];
    bool is_weight = survey->holds_dictionaries || cells->numbers > cells->texts ||
                     (survey->heading < NN_LIKELY_HEADER && nn_is_number(&survey->head, column));
    return column < survey->width && is_weight && !holds_times(cells) ? column : NN_NO_COLUMN;
}

size_t nn_weight_column(const nn_survey *survey, size_t from, size_t to, size_t *perhaps) {
    const nn_rows *head = &survey->head;
    size_t next = NN_MAX(from, to) + 1, named = nn_find_weight(head);
    if (survey->heading < NN_LIKELY_HEADER ||
        nn_meaning_of(nn_field(head, next)) == NN_MEANS_ANYTHING)
        return weight_by_place(survey, next);
    if (named != NN_NO_COLUMN && named != from && named != to)
        return named;
    size_t amounts = 0, unknowns = 0, amount = 0, unknown = 0;
    for (size_t column = survey->is_indexed; column < survey->width; column++) {
        const nn_profile *cells = &survey->columns[column];
        if (column == from || column == to || cells->numbers == 0 || cells->texts > 0)
            continue;
        nn_meaning meaning = nn_meaning_of(nn_field(head, column));
        if (meaning == NN_MEANS_AMOUNT && amounts++ == 0)
            amount = column;
        if (meaning == NN_MEANS_NOTHING && column >= next && unknowns++ == 0)
            unknown = column;
    }
    if (perhaps && amounts != 1 && amounts + unknowns > 0 && (amounts > 0 || unknowns == 1))
        *perhaps = amounts ? amount : unknown;
    return amounts == 1 ? amount : NN_NO_COLUMN;
}

static size_t column_called(const nn_survey *survey, nn_span name) {
    const nn_rows *head = &survey->head;
    uint64_t number;
    if (nn_parse_count(name, &number))
        return number - nn_number_of_column(head, 0);
    for (size_t column = 0; column < head->filled; column++)
        if (nn_span_equal(nn_field(head, column), name))
            return column;
    char key[NN_KEY_SIZE];
    return nn_find_column(head, nn_label_key(name, key).data);
}

static bool apply_option(nn_survey *survey, nn_edge_columns *columns) {
    nn_reader *reader = survey->reader;
    size_t *roles[] = {&columns->ends.from, &columns->ends.to, &columns->weight}, count = 0;
    const char *at = reader->options->columns;
    for (; at && count < NN_COUNT(roles); count++) {
        const char *end = at + strcspn(at, ",");
        nn_span name = nn_trim(nn_span_between(at, end));
        at = *end ? end + 1 : nullptr;
        if ((*roles[count] = column_called(survey, name)) >= survey->width)
            return NN_REFUSE_ROW(
                &survey->head, survey->head.start,
                "--columns: there is no column '%.*s'; give names from the header, "
                "or numbers from 1 to %zu",
                NN_SHOW(name), nn_number_of_column(&survey->head, survey->width) - 1);
    }
    if (count >= 2 && !at && columns->ends.from != columns->ends.to)
        return true;
    return nn_succeeded(reader, NN_FAIL(reader->error, NULLNET_BAD_OPTION,
                                        "--columns takes FROM,TO or FROM,TO,WEIGHT"));
}

static bool note_unused(nn_survey *survey, const nn_edge_columns *columns) {
    size_t unused = 0, first = 0;
    bool has_header = survey->heading >= NN_LIKELY_HEADER;
    for (size_t column = survey->width; column-- > survey->is_indexed;) {
        bool used = column == columns->ends.from || column == columns->ends.to ||
                    column == columns->weight || column == columns->type;
        if (!used && (!has_header || nn_field(&survey->head, column).length > 0)) {
            unused++;
            first = column;
        }
    }
    if (unused == 0)
        return true;
    if (!has_header)
        return NN_NOTE(survey->reader, "column %zu%s not used",
                       nn_number_of_column(&survey->head, first), unused > 1 ? " and later" : "");
    nn_span name = nn_field(&survey->head, first);
    return unused == 1 ? NN_NOTE(survey->reader, "column '%.*s' not used", NN_SHOW(name))
                       : NN_NOTE(survey->reader, "column '%.*s' and %zu more not used",
                                 NN_SHOW(name), unused - 1);
}

bool nn_assign_columns(nn_survey *survey, size_t from, size_t to, nn_edge_columns *columns) {
    const nullnet_read_options *options = survey->reader->options;
    *columns = (nn_edge_columns){.ends = {.from = from, .to = to},
                                 .weight = NN_NO_COLUMN,
                                 .perhaps_weight = NN_NO_COLUMN,
                                 .type = NN_NO_COLUMN};
    if (!options->columns)
        columns->weight = nn_weight_column(survey, from, to, &columns->perhaps_weight);
    else if (!apply_option(survey, columns))
        return false;
    size_t next = NN_MAX(columns->ends.from, columns->ends.to) + 1;
    if (options->weighted && columns->weight == NN_NO_COLUMN && next < survey->width)
        columns->weight = columns->perhaps_weight == NN_NO_COLUMN ? next : columns->perhaps_weight;
    if (survey->heading >= NN_LIKELY_HEADER) {
        size_t type = nn_find_column(&survey->head, "type");
        columns->ends = nn_ends_at(&survey->head, columns->ends.from, columns->ends.to);
        if (nn_go_to_row(&survey->rows, survey->body) &&
            nn_is_one_of(nn_field(&survey->rows, type), "directed undirected"))
            columns->type = type;
    }
    return note_unused(survey, columns);
}
