/* Text is a label. Numbers are labels only on evidence, and by the same rules along both margins.
 */
#include "io/table/margins.h"

constexpr int SHORT_RUN = 3; /* of numbers that could count up, or stand out, by chance */
constexpr int LONG_RUN = 5;

static nullnet_answer answer(bool yes) {
    return yes ? NULLNET_YES : NULLNET_NO;
}

/* `line` leaves out the corner. Without it, the rest of the table is square if `borders_square`,
 * and has a diagonal of zeros too if `borders_hollow`. */
static nullnet_answer judge(const nn_survey *survey, const nn_profile *line, bool borders_square,
                            bool borders_hollow) {
    nn_span corner = nn_field(&survey->head, 0);
    bool is_gap = nn_spells_gap(corner), is_square = survey->count + 1 == survey->width;
    if (nn_holds_names(line) || (is_gap && !survey->lacks_diagonal))
        return NULLNET_YES;
    double first = 0;
    bool is_number = nn_field_number(&survey->head, 0, &first);
    if (line->measures > 0 || !nn_all_differ(line) || (is_number && is_square))
        return NULLNET_NO;
    bool counts_up =
        is_number ? line->steps + 1 == line->numbers && first + 1 == line->least && first <= 1
                  : nn_counts_up(line);
    bool stands_out = line->least > survey->cells.most, is_binary = survey->cells.beyond_one == 0;
    size_t length = line->numbers + is_number;
    if (is_gap && (counts_up || stands_out))
        return answer(corner.length == 0 && !survey->reader->source->is_array);
    if (is_gap)
        return corner.length == 0 && !survey->reader->source->is_array ? NULLNET_DETECT
                                                                       : NULLNET_NO;
    if (!is_number && (nn_meaning_of(corner) == NN_MEANS_THING ||
                       nn_meaning_of(corner) == NN_MEANS_INDEX || survey->shared_labels == length))
        return NULLNET_YES;
    if (length < SHORT_RUN)
        return NULLNET_NO;
    if ((borders_square && borders_hollow && line->numbers >= SHORT_RUN) ||
        (is_binary && (counts_up || stands_out)) ||
        (counts_up && (borders_square || length > (is_number ? LONG_RUN : SHORT_RUN))))
        return NULLNET_YES;
    bool is_orderly = line->zeros == 0 && length >= LONG_RUN &&
                      (line->rises + 1 == length || nn_is_sparse(&survey->cells));
    return counts_up || (!is_number && (stands_out || is_orderly)) ? NULLNET_DETECT : NULLNET_NO;
}

nn_margins nn_find_margins(const nn_survey *survey) {
    const nullnet_read_options *options = survey->reader->options;
    const nullnet_table *table = survey->head.table;
    nn_margins margins = {options->header, options->row_labels};
    if (!margins.row_labels && ((table && table->has_row_labels) ||
                                nn_holds_names(survey->columns) || survey->numeric_start > 1))
        margins.row_labels = NULLNET_YES;
    size_t labels = margins.row_labels == NULLNET_YES, width = survey->numeric_end;
    if (!margins.header && (survey->head_is_given || (table && table->has_row_labels)))
        margins.header = answer(survey->head_is_given);
    if (!margins.header)
        margins.header = judge(survey, &survey->top, survey->count + labels == width,
                               survey->is_hollow[1][labels]);
    size_t header = margins.header == NULLNET_YES, rows = survey->count + 1 - header;
    /* Text in the corner is a label of one kind or the other. */
    if (!margins.row_labels && !header && nn_is_text(&survey->head, 0))
        margins.row_labels = NULLNET_YES;
    if (!margins.row_labels && rows == width && survey->is_hollow[header][0] &&
        !survey->lacks_diagonal)
        margins.row_labels = NULLNET_NO;
    if (!margins.row_labels)
        margins.row_labels =
            judge(survey, survey->columns, rows + 1 == width, survey->is_hollow[header][1]);
    return margins;
}
