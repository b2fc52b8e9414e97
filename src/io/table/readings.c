/* Each way to read a table is a row of CANDIDATES, with a function that weighs its evidence.
 * docs/formats.md states these rules for users. */
#include "io/table/readings.h"

#include <stdio.h>

#include "io/formats.h"
#include "io/table/edge_columns.h"
#include "io/table/margins.h"

/* Two ends, a weight, a time and two more. A wider table of numbers is seldom edges. */
constexpr int WIDEST_EDGE_ROW = 6;
constexpr int MOST_KINDS_OF_TIE = 3;

constexpr double AKIN = 0.3;
constexpr double FAR_MORE_AKIN = 3;
constexpr double OTHER_SCALE = 10;

typedef enum evidence {
    NONE,
    UNSETTLED, /* it could be so, but that is too little to go on */
    POSSIBLE,  /* enough, if nothing else is */
    FITS,
    STRONG,
    NAMED, /* by the header or a comment */
    PROVED /* by an agreement that is no accident */
} evidence;

static bool has_header(const nn_survey *survey) {
    return survey->heading >= NN_LIKELY_HEADER;
}

static bool holds_names(const nn_survey *survey, size_t column) {
    return column < survey->width && nn_holds_names(&survey->columns[column]);
}

static nn_meaning meaning_of(const nn_survey *survey, size_t column) {
    return has_header(survey) ? nn_meaning_of(nn_field(&survey->head, column)) : NN_MEANS_ANYTHING;
}

/* Whether most of the later columns hold the same sort of number as the two from `first`. */
static bool are_alike(const nn_survey *survey, size_t first) {
    double most = fmax(survey->columns[first].most, survey->columns[first + 1].most);
    size_t unlike = 0;
    for (size_t column = first + 2; column < survey->width; column++) {
        const nn_profile *own = &survey->columns[column];
        unlike += own->measures > 0 || own->texts > 0 || own->least > most ||
                  (own->zeros == 0 && (OTHER_SCALE * own->most < most || own->least == own->most));
    }
    return first + 2 + 2 * unlike < survey->width + (first + 2 == survey->width);
}

static size_t stem_length(nn_span heading) {
    while (heading.length > 0 && heading.data[heading.length - 1] >= '0' &&
           heading.data[heading.length - 1] <= '9')
        heading.length--;
    return heading.length;
}

/* A matrix may have columns called V1 and V2, but then it has V3 too, or another of the series. */
static bool has_sequel(const nn_survey *survey, size_t column) {
    nn_span heading = nn_field(&survey->head, column), next = nn_field(&survey->head, column + 1);
    size_t stem = stem_length(heading);
    if (stem > 0 && stem < NN_MIN(heading.length, next.length) && stem == stem_length(next))
        return memcmp(next.data, heading.data, stem) == 0;
    return next.length > 0 && next.length == heading.length &&
           memcmp(next.data, heading.data, next.length - 1) == 0 &&
           next.data[next.length - 1] == heading.data[next.length - 1] + 1;
}

/* A row's number or time, above which the heading says so, is no end. */
static evidence as_first_columns(nn_survey *survey, nn_reading *reading) {
    size_t first = survey->is_indexed && survey->width > 2;
    while (first + 2 < survey->width &&
           (meaning_of(survey, first) == NN_MEANS_INDEX ||
            (has_header(survey) && nn_is_word(nn_field(&survey->head, first), "id") &&
             !holds_names(survey, first) && holds_names(survey, first + 1) &&
             holds_names(survey, first + 2))))
        first++;
    *reading = (nn_reading){.kind = NN_EDGES, .from = first, .to = first + 1};
    const nn_profile *from = &survey->columns[first], *to = from + 1;
    size_t spare = 0;
    for (size_t column = first + 2; column < survey->width; column++)
        spare += meaning_of(survey, column) != NN_MEANS_ANYTHING &&
                 meaning_of(survey, column) < NN_MEANS_INDEX;
    bool is_named = has_header(survey) && nn_ends_at(&survey->head, first, first + 1).naming &&
                    !has_sequel(survey, first + 1);
    if (meaning_of(survey, first + 1) == NN_MEANS_INDEX && holds_names(survey, first + 2))
        return UNSETTLED;
    if (nn_holds_names(from) && nn_holds_names(to))
        return spare > WIDEST_EDGE_ROW && survey->numeric_end == survey->width && !is_named &&
                       nn_is_sparse(&survey->cells) && nn_kinship(survey, first, first + 1) == 0
                   ? UNSETTLED
                   : STRONG;
    if (survey->preamble.names_edges)
        return NAMED;
    bool is_attribute = nn_holds_names(from) && nn_all_differ(from) && survey->count > 2 &&
                        meaning_of(survey, first + 1) == NN_MEANS_NOTHING;
    if ((spare > 0 || is_attribute) && !is_named && nn_kinship(survey, first, first + 1) < AKIN)
        return UNSETTLED;
    return nn_holds_names(from) && !nn_holds_names(to) ? POSSIBLE
           : is_named && to->measures == 0             ? STRONG
                                                       : FITS;
}

/* Numbers called "from" and "to" may be the years of a tie between two people. */
static evidence as_named_columns(nn_survey *survey, nn_reading *reading) {
    nn_ends ends = survey->ends;
    nn_reading first;
    evidence of_first = as_first_columns(survey, &first);
    *reading = (nn_reading){.kind = NN_EDGES, .from = ends.from, .to = ends.to};
    if (!has_header(survey) || !ends.naming || NN_MAX(ends.from, ends.to) >= survey->width)
        return NONE;
    if (holds_names(survey, ends.from) && holds_names(survey, ends.to))
        return ends.naming > NN_PAIRED_NAMES ? NAMED : of_first == STRONG ? NONE : STRONG;
    if (holds_names(survey, first.from) && holds_names(survey, first.to))
        return ends.naming == NN_CERTAIN_NAMES ? of_first : NONE;
    if (ends.naming == NN_CERTAIN_NAMES)
        return NAMED;
    if (ends.naming == NN_PAIRED_NAMES || has_sequel(survey, ends.to) ||
        survey->columns[ends.to].measures > 0)
        return NONE;
    bool has_labels = holds_names(survey, 0) && nn_all_differ(survey->columns) && survey->width > 2;
    return !has_labels ? NAMED : ends.from == 0 ? POSSIBLE : FITS;
}

/* The ends are not the first two columns if two others share their values far more: in "time a b",
 * "row a b" or "a type b". Any later column that names nodes also casts doubt. */
static evidence as_columns(nn_survey *survey, nn_reading *reading, size_t from, size_t to) {
    nn_reading first;
    evidence of_first = as_first_columns(survey, &first);
    *reading = (nn_reading){.kind = NN_EDGES, .from = from += first.from, .to = to += first.from};
    if (to >= NN_MIN(survey->width, NN_COMPARED_COLUMNS) || of_first == NAMED ||
        2 * (survey->columns[to].texts + survey->columns[to].numbers) <= survey->count ||
        meaning_of(survey, to) >= NN_MEANS_INDEX)
        return NONE;
    const nn_profile *columns = survey->columns, *lead = &columns[first.from], *second = lead + 1;
    double own = nn_kinship(survey, from, to), usual = nn_kinship(survey, first.from, first.to);
    bool is_varied = 4 * NN_MIN(columns[from].distinct, columns[to].distinct) >=
                     NN_MIN(lead->distinct, second->distinct);
    if (holds_names(survey, from) && holds_names(survey, to)) {
        bool is_typed =
            from == first.from && !has_header(survey) && second->distinct <= MOST_KINDS_OF_TIE &&
            4 * second->distinct <= survey->count + 1 && columns[to].distinct > second->distinct;
        bool is_akin = from > first.to ? own > AKIN && usual == 0 && is_varied
                                       : FAR_MORE_AKIN * own > usual && own > 0;
        /* As in "site, flower, fly": the first column only groups the rows. */
        bool is_grouped = from > first.from && has_header(survey) && usual == 0 &&
                          ((meaning_of(survey, from) == NN_MEANS_THING &&
                            meaning_of(survey, to) == NN_MEANS_THING) ||
                           (lead->distinct < NN_MIN(columns[from].distinct, columns[to].distinct) &&
                            4 * lead->distinct <= survey->count && !nn_all_differ(columns + to)));
        bool follows_numbers = !has_header(survey) && from > first.to && !nn_holds_names(lead);
        return !is_typed && !is_akin && !is_grouped ? NONE : follows_numbers ? of_first : STRONG;
    }
    bool is_numbered = nn_counts_up(lead) && 2 * second->steps < survey->count;
    bool is_varied_too = lead->distinct > 1 && survey->count > 2 && is_varied;
    return from == first.to && own > AKIN && is_varied_too && of_first < STRONG &&
                   (own > FAR_MORE_AKIN * usual || (is_numbered && survey->count > 3))
               ? of_first
               : NONE;
}

static evidence as_second_and_third(nn_survey *survey, nn_reading *reading) {
    return as_columns(survey, reading, 1, 2);
}

static evidence as_first_and_third(nn_survey *survey, nn_reading *reading) {
    return as_columns(survey, reading, 0, 2);
}

static evidence as_third_and_fourth(nn_survey *survey, nn_reading *reading) {
    return as_columns(survey, reading, 2, 3);
}

/* What speaks for a matrix, of the cells inside its margins. */
typedef struct signs {
    size_t rows, columns;
    bool header, headed, typed, square, hollow, holed, symmetric, wide, sparse, loopy, binary,
        measured, alike;
} signs;

static signs signs_of(const nn_survey *survey, nn_margins margins) {
    size_t header = margins.header == NULLNET_YES, first = margins.row_labels == NULLNET_YES;
    size_t rows = survey->count + 1 - header, columns = survey->numeric_end - first;
    const nn_profile *from = &survey->columns[first], *to = from + 1;
    return (signs){
        .rows = rows,
        .columns = columns,
        .header = header,
        .headed = header && meaning_of(survey, first) != NN_MEANS_ANYTHING,
        .typed = survey->reader->source->is_array,
        .square = rows == columns,
        .hollow = survey->is_hollow[header][first],
        .holed = survey->top.zeros + survey->columns->zeros + survey->cells.zeros >= rows,
        .symmetric = survey->is_symmetric && !header && !first,
        .wide = columns > WIDEST_EDGE_ROW,
        .sparse = nn_is_sparse(&survey->cells) && to->zeros + to->gaps + (columns > 3) > 0,
        .loopy = 10 * survey->loops > survey->count,
        .binary = survey->cells.beyond_one + from->beyond_one == 0 &&
                  (header || survey->top.beyond_one == 0),
        .measured =
            columns > 2 ? from->measures + to->measures > 0 : from->fractions + to->fractions > 0,
        .alike = are_alike(survey, first)};
}

/* Rows of edges have few zeros and loops, and whole numbers at their ends. */
static evidence as_bare_matrix(signs is) {
    if (is.columns <= 2) {
        if (is.square && (is.measured || (is.binary && is.loopy)))
            return STRONG;
        return is.measured || (is.binary && is.loopy && is.rows > 2) ||
                       (is.square && is.hollow && !is.binary)
                   ? FITS
                   : NONE;
    }
    if (is.measured || (is.binary && is.rows > 2) ||
        (is.square && is.hollow && (is.symmetric || is.typed || is.holed)))
        return STRONG;
    if (is.columns == 3)
        return (is.square && (is.hollow || is.symmetric)) || (is.sparse && is.loopy) ||
                       (is.headed && is.alike)
                   ? FITS
                   : NONE;
    if ((is.square && (is.hollow || is.symmetric || is.wide)) ||
        (is.sparse && (is.wide || is.loopy)) || (is.wide && is.alike))
        return STRONG;
    return is.square || is.sparse || is.loopy || is.wide || is.alike ? FITS : NONE;
}

/* pandas and R write the row numbers of an edge table just as they write a matrix's labels. */
static evidence as_labelled_matrix(const nn_survey *survey, signs is) {
    bool has_corner = nn_field(&survey->head, 0).length == 0;
    bool is_plain = is.sparse || is.wide || is.square || is.measured;
    if (holds_names(survey, 0)) {
        if (survey->is_indexed ||
            (nn_all_differ(survey->columns) && is_plain && (is.header || is.columns > 2)))
            return STRONG;
        if (!nn_all_differ(survey->columns))
            return is.sparse && is.wide ? FITS : NONE;
        return is.header && is.alike && nn_kinship(survey, 1, 2) > 0 ? FITS
               : is.header || is.columns > 2                         ? POSSIBLE
                                                                     : NONE;
    }
    if (survey->is_indexed && is.header &&
        (!has_corner ||
         (survey->top.numbers > 0 && survey->top.least > 0 && !nn_counts_up(&survey->top))))
        return STRONG;
    if (is.square && is.hollow && is.columns > 2)
        return STRONG;
    evidence bare = as_bare_matrix(is);
    if (!survey->is_indexed && is.header)
        return is.columns > 2 && (is_plain || is.binary || is.alike) ? STRONG : FITS;
    if (!survey->is_indexed)
        return is.columns > 2 && is.binary ? STRONG
                                           : as_bare_matrix(signs_of(survey, (nn_margins){}));
    return is.binary || is.measured || (is.sparse && is.loopy) ? STRONG
           : is.sparse || is.loopy || is.square                ? NN_MAX(bare, FITS)
                                                               : NN_MAX(bare, POSSIBLE);
}

/* As in "OTU, phylum, sample 1, sample 2". As edges, each name would have just one. */
static evidence as_described_matrix(const nn_survey *survey) {
    size_t label = nn_label_column(survey), first = survey->numeric_start;
    bool is_plain = survey->numeric_end - first > WIDEST_EDGE_ROW || has_sequel(survey, first);
    if (!has_header(survey) || !survey->is_even || !nn_all_differ(survey->columns + label) ||
        (nn_find_weight(&survey->head) != NN_NO_COLUMN && !is_plain) ||
        nn_kinship(survey, label, label + 1) > 0 ||
        (survey->ends.naming >= NN_USUAL_NAMES && survey->ends.from < first))
        return NONE;
    bool is_named = nn_ends_at(&survey->head, label, label + 1).naming;
    if (is_plain)
        return is_named ? STRONG : NAMED;
    return !is_named && (nn_is_sparse(&survey->cells) || label + 1 == first) ? STRONG : NONE;
}

static evidence as_matrix(nn_survey *survey, nn_reading *reading) {
    *reading = (nn_reading){.kind = NN_MATRIX};
    const nn_profile *cells = &survey->cells;
    size_t remarks = survey->width - survey->numeric_end;
    if (2 * cells->texts > cells->numbers + cells->gaps)
        return NONE;
    if (survey->numeric_start > 1 || holds_names(survey, 1))
        return survey->numeric_start > 1 && 20 * cells->texts <= cells->numbers
                   ? as_described_matrix(survey)
                   : NONE;
    if (survey->width == 1)
        return survey->reader->source->is_array && survey->count == 0 ? STRONG : NONE;
    /* If it is ragged, the reader of matrices explains. */
    if (!survey->is_even || survey->head.width < survey->width)
        return survey->width > 3 && 5 * cells->zeros >= cells->numbers ? STRONG : NONE;
    nn_margins margins = nn_find_margins(survey);
    signs is = signs_of(survey, margins);
    bool is_labelled = margins.row_labels == NULLNET_YES;
    if (is.header && is.square && holds_names(survey, 0) &&
        survey->shared_labels + 1 >= is.columns && is.columns > 1)
        return PROVED;
    bool has_named_rows = survey->is_indexed && holds_names(survey, 0);
    if (nn_find_weight(&survey->head) != NN_NO_COLUMN && !is.wide && !has_named_rows)
        return NONE;
    if (is_labelled)
        return is.columns > 1                           ? as_labelled_matrix(survey, is)
               : nn_field(&survey->head, 0).length == 0 ? STRONG
                                                        : NONE;
    /* A last column of text may be the labels. */
    bool fits = remarks == 0 || (remarks == 1 && is.columns > 2 &&
                                 (is.wide || nn_all_differ(&survey->columns[survey->numeric_end])));
    return fits ? as_bare_matrix(is) : NONE;
}

/* A program writes one row for every node. Rows of one length could be anything. */
static evidence as_adjlist(nn_survey *survey, nn_reading *reading) {
    nn_reading other;
    *reading = (nn_reading){.kind = NN_ADJLIST};
    size_t widest = NN_MAX(survey->width, survey->head.filled);
    bool is_even = survey->is_even && survey->head.width == survey->width;
    /* In a survey, 0 may stand for no answer. */
    if (nn_lists_relatives(&survey->head) && survey->heading != NN_NO_HEADER)
        return survey->cells.zeros > 0 ? as_matrix(survey, &other) : PROVED;
    if (widest <= 2 || !nn_all_differ(survey->columns) || survey->head_is_given)
        return NONE;
    if (!is_even || survey->cells.gaps > 0 || survey->columns[survey->width - 1].gaps > 0)
        return nn_reads_as(survey->reader, nn_read_complete_adjlist) && !has_header(survey) &&
                       (!is_even || holds_names(survey, 1))
                   ? NAMED
                   : NONE;
    if (has_header(survey))
        return NONE;
    if (holds_names(survey, 0) != holds_names(survey, 2))
        return NONE;
    if (holds_names(survey, 2))
        return NN_MAX(as_second_and_third(survey, &other), as_first_and_third(survey, &other));
    if (survey->count == 0)
        return widest > WIDEST_EDGE_ROW ? as_first_columns(survey, &other) : NONE;
    return widest > 3 && !nn_is_sparse(&survey->cells) && survey->loops == 0 &&
                   nn_reads_as(survey->reader, nn_read_complete_adjlist)
               ? NN_MAX(as_matrix(survey, &other), FITS)
               : NONE;
}

static evidence as_metis(nn_survey *survey, nn_reading *reading) {
    *reading = (nn_reading){.kind = NN_METIS};
    return survey->head.filled >= 2 && survey->head.filled <= 4 && survey->top.texts == 0 &&
                   survey->rows.dialect.separator == ' ' && !survey->preamble.names_edges &&
                   nn_reads_as(survey->reader, nn_read_exact_metis)
               ? PROVED
               : NONE;
}

static const struct {
    nn_table_kind kind;
    evidence (*weigh)(nn_survey *survey, nn_reading *reading);
} CANDIDATES[] = {
    {NN_EDGES, as_named_columns},    {NN_EDGES, as_first_columns},
    {NN_EDGES, as_second_and_third}, {NN_EDGES, as_first_and_third},
    {NN_EDGES, as_third_and_fourth}, {NN_MATRIX, as_matrix},
    {NN_ADJLIST, as_adjlist},        {NN_METIS, as_metis},
};

static void describe(const nn_survey *survey, nn_reading reading, bool is_only_edges) {
    nullnet_error *error = survey->reader->error;
    if (reading.kind != NN_EDGES) {
        nn_error_append(error, reading.kind == NN_MATRIX ? "a matrix (--format matrix)"
                                                         : "an adjacency list (--format adjlist)");
        return;
    }
    const nn_rows *rows = &survey->rows;
    size_t from = nn_number_of_column(rows, reading.from),
           to = nn_number_of_column(rows, reading.to);
    size_t weight = nn_weight_column(survey, reading.from, reading.to, nullptr);
    nn_error_append(error, "edges between columns %zu and %zu (", from, to);
    if (is_only_edges)
        nn_error_append(error, "--format edges)");
    else if (weight == NN_NO_COLUMN)
        nn_error_append(error, "--columns %zu,%zu)", from, to);
    else
        nn_error_append(error, "--columns %zu,%zu,%zu)", from, to,
                        nn_number_of_column(rows, weight));
}

static bool is_listed(const nn_reading *readings, size_t count, nn_reading reading) {
    for (const nn_reading *own = readings; own < readings + count; own++)
        if (own->kind == reading.kind &&
            NN_MIN(own->from, own->to) == NN_MIN(reading.from, reading.to) &&
            NN_MAX(own->from, own->to) == NN_MAX(reading.from, reading.to))
            return true;
    return false;
}

static bool refuse_unsettled(const nn_survey *survey, nn_reading likeliest) {
    const nn_rows *head = &survey->head;
    nn_span from = nn_field(head, likeliest.from), to = nn_field(head, likeliest.to);
    (void)NN_REFUSE_ROW(head, head->start,
                        "nothing shows which columns are the ends; name them with --columns. If "
                        "they are '%.*s' and '%.*s', these are ",
                        NN_SHOW(from), NN_SHOW(to));
    describe(survey, likeliest, false);
    return false;
}

/* PyTorch Geometric and np.nonzero keep edges so. */
static bool has_column_for_each_edge(const nn_survey *survey) {
    return survey->count == 1 && survey->width > WIDEST_EDGE_ROW && !nn_is_text(&survey->head, 1) &&
           survey->top.measures + survey->columns->texts + survey->cells.texts == 0 &&
           survey->top.beyond_one > 0 && !survey->head_is_given && !nn_counts_up(&survey->top) &&
           !nn_is_sparse(&survey->cells);
}

bool nn_choose_reading(nn_survey *survey, unsigned kinds, nn_reading *reading) {
    nn_reading best[NN_COUNT(CANDIDATES)];
    size_t count = 0, of_edges = 0;
    evidence most = UNSETTLED;
    *reading = (nn_reading){.kind = (nn_table_kind)kinds, .from = 0, .to = 1};
    if (!(kinds & NN_EDGES) || survey->reader->options->columns) {
        reading->kind = kinds & NN_EDGES ? NN_EDGES : reading->kind;
        return true;
    }
    for (size_t i = 0; i < NN_COUNT(CANDIDATES); i++) {
        evidence own = CANDIDATES[i].kind & kinds ? CANDIDATES[i].weigh(survey, reading) : NONE;
        count = own > most ? 0 : count;
        most = NN_MAX(most, own);
        if (own == most && !is_listed(best, count, *reading))
            best[count++] = *reading;
    }
    *reading = best[0];
    if (survey->reader->status != NULLNET_OK)
        return false;
    if (most == UNSETTLED)
        return refuse_unsettled(survey, best[0]);
    if (is_listed(best, count, (nn_reading){.kind = NN_MATRIX}) && has_column_for_each_edge(survey))
        return NN_REFUSE_ROW(&survey->head, survey->head.start,
                             "these two rows could be a matrix (--format matrix), or the ends of "
                             "an edge in each column; for that, exchange rows and columns first");
    if (count == 1)
        return true;
    (void)NN_REFUSE_ROW(&survey->head, survey->head.start, "this table could be ");
    for (size_t i = 0; i < count; i++)
        of_edges += best[i].kind == NN_EDGES;
    for (size_t i = 0; i < count; i++) {
        nn_error_append(survey->reader->error, i == 0 ? "" : i + 1 < count ? ", " : " or ");
        describe(survey, best[i], of_edges == 1);
    }
    nn_error_append(survey->reader->error, "; add the option that fits");
    return false;
}
