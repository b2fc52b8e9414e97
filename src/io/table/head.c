#include "io/table/head.h"

#include "io/table/titles.h"

bool nn_add_corner(nn_survey *survey) {
    nn_rows *head = &survey->head;
    if (head->table || head->width + 1 != survey->width || !survey->is_even)
        return true;
    if (!nn_allocated(survey->reader, NN_GROW(head->fields, head->capacity, head->width + 1)))
        return false;
    memmove(head->fields + 1, head->fields, head->width++ * sizeof *head->fields);
    head->fields[0].length = 0;
    head->filled++;
    survey->ends = nn_find_ends(head);
    return survey->is_indexed = true;
}

/* R's row names differ, and stand beside numbers or are numbers themselves. */
static bool lacks_corner(const nn_survey *survey) {
    const nn_profile *first = survey->columns, *top = &survey->top;
    if (!nn_is_text(&survey->head, 0))
        return top->numbers > 1 && top->rises + 1 == top->numbers && nn_all_differ(first);
    return top->texts > 0 && nn_all_differ(first) &&
           (!nn_holds_names(first) || !nn_holds_names(first + 1) ||
            survey->ends.naming == NN_CERTAIN_NAMES);
}

/* Such as node1 above node3. */
static bool resembles_body(nn_survey *survey, size_t column) {
    nn_span name = nn_field(&survey->head, column);
    if (!nn_go_to_row(&survey->rows, survey->body))
        return false;
    nn_span node = nn_field(&survey->rows, column);
    uint64_t number;
    return node.length >= name.length && memcmp(node.data, name.data, name.length - 1) == 0 &&
           (node.length == name.length ||
            nn_parse_count(nn_span_after(node, name.length - 1), &number));
}

static bool has_text_above_numbers(const nn_survey *survey, bool names_nodes) {
    const nn_rows *head = &survey->head;
    bool is_all_text = !names_nodes && survey->top.numbers == 0 && nn_is_text(head, 0);
    for (size_t column = is_all_text ? 0 : 2; column < survey->width; column++)
        if (survey->columns[column].numbers > 2 * survey->columns[column].texts &&
            nn_is_text(head, column))
            return true;
    return false;
}

static nn_heading judge_head(nn_survey *survey) {
    const nullnet_read_options *options = survey->reader->options;
    const nn_rows *head = &survey->head;
    nn_declared_counts counts;
    if (options->header == NULLNET_NO)
        return NN_NO_HEADER;
    if (options->header == NULLNET_YES)
        return !survey->head_is_given && nn_row_as_counts(head, &counts) && counts.nodes > 0
                   ? NN_OPEN_HEADER
                   : NN_SURE_HEADER;
    nn_ends ends = survey->ends.naming >= NN_USUAL_NAMES ? survey->ends : nn_ends_at(head, 0, 1);
    bool is_named = options->columns && options->columns[strspn(options->columns, "0123456789, ")];
    bool is_numbered = nn_is_word(nn_field(head, 0), "0") && head->filled > 2 &&
                       nn_counts_up(&survey->top) && nn_holds_names(survey->columns) &&
                       nn_holds_names(survey->columns + 1);
    bool has_corner = head->filled > 2 && nn_field(head, 0).length == 0 && !survey->lacks_diagonal;
    if (survey->head_is_given || is_named || is_numbered || has_corner ||
        ends.naming == NN_CERTAIN_NAMES)
        return NN_SURE_HEADER;
    bool names_nodes = nn_is_in_body(survey, nn_field(head, ends.from)) ||
                       nn_is_in_body(survey, nn_field(head, ends.to));
    bool is_usual = ends.naming == NN_USUAL_NAMES && !names_nodes && survey->count > 0 &&
                    !resembles_body(survey, ends.from);
    return is_usual || has_text_above_numbers(survey, names_nodes) ? NN_LIKELY_HEADER
                                                                   : NN_OPEN_HEADER;
}

static bool survey_from(nn_survey *survey, nn_reader *reader, nn_rows rows, nn_top top) {
    rows.indent = top.indent;
    *survey = (nn_survey){.reader = reader,
                          .preamble = nn_read_preamble(&rows),
                          .head = nn_rows_like(&rows, reader, top.head),
                          .head_is_given = top.is_header,
                          .rows = rows,
                          .titles = top.titles,
                          .is_hollow = {{true, true}, {true, true}},
                          .lacks_diagonal = true,
                          .is_symmetric = true};
    nn_rows *head = &survey->head;
    if (!nn_next_row(head))
        head->width = head->filled = 0;
    survey->body = head->next;
    survey->ends = nn_find_ends(head);
    survey->is_indexed = (rows.table && rows.table->has_row_labels) ||
                         (head->filled > 2 && nn_field(head, 0).length == 0);
    return reader->status == NULLNET_OK && nn_profile_body(survey);
}

/* What looks like a title is none if it names a node, or if the header below it does. */
static bool check_title(nn_survey *survey, nn_top top) {
    nn_reader *reader = survey->reader;
    nn_rows rows = nn_rows_like(&survey->rows, reader, 0), *title = &survey->rows;
    title->indent = 0;
    bool names_node =
        nn_go_to_row(title, title->origin) && nn_is_in_body(survey, nn_field(title, 0));
    bool is_headed = survey->ends.naming >= NN_USUAL_NAMES;
    bool header_is_edge =
        is_headed && (nn_is_in_body(survey, nn_field(&survey->head, survey->ends.from)) ||
                      nn_is_in_body(survey, nn_field(&survey->head, survey->ends.to)));
    title->indent = top.indent;
    if (reader->options->header == NULLNET_YES || (!names_node && !header_is_edge))
        return reader->status == NULLNET_OK;
    if (survey->ends.naming == NN_CERTAIN_NAMES && !header_is_edge)
        return NN_REFUSE_ROW(title, top.head,
                             "this could be the header below a title, or one more edge; add "
                             "--header yes or --header no");
    nn_survey_free(survey);
    return survey_from(survey, reader, rows,
                       (nn_top){.head = rows.origin, .is_header = nn_has_names(rows.table)});
}

bool nn_survey_table(nn_survey *survey, nn_reader *reader) {
    nn_rows rows = nn_open_table(reader);
    nn_top top = nn_find_top(&rows);
    if (!survey_from(survey, reader, rows, top) || (top.titles > 0 && !check_title(survey, top)) ||
        (reader->options->header != NULLNET_NO && lacks_corner(survey) && !nn_add_corner(survey)))
        return false;
    survey->heading = judge_head(survey);
    size_t unused = 0, columns = NN_MIN(survey->head.filled, NN_COMPARED_COLUMNS);
    for (size_t column = 0; survey->heading < NN_LIKELY_HEADER && column < columns; column++)
        if (!nn_see_name(survey, nn_field(&survey->head, column), column, &unused))
            return false;
    return reader->status == NULLNET_OK;
}

void nn_survey_free(nn_survey *survey) {
    nn_rows_free(&survey->head);
    nn_rows_free(&survey->rows);
    nn_name_index_free(&survey->names);
    free(survey->columns);
    free(survey->seen_in);
}
