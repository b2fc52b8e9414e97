/* The facts about a table from which its reading is chosen: where it starts, and what its first row
 * and a sample of the rest hold. nn_survey_table, in head.h, gathers them. */
#ifndef NN_IO_TABLE_SURVEY_H
#define NN_IO_TABLE_SURVEY_H

#include "io/table/headings.h"
#include "io/table/preamble.h"

constexpr int NN_COMPARED_COLUMNS = 16;

/* What some cells hold. */
typedef struct nn_profile {
    size_t numbers, texts, gaps; /* gaps are empty or missing */
    size_t distinct;             /* of texts and whole numbers, in the compared columns */
    size_t zeros, beyond_one;
    size_t fractions, measures; /* those and negatives, which are seldom names */
    size_t rises, steps;        /* above the number before; and by just 1 */
    double least, most, last;
} nn_profile;

/* Whether the first row is a header, if the table is of edges. */
typedef enum nn_heading {
    NN_NO_HEADER,
    NN_OPEN_HEADER,   /* nothing says so, so it is judged by the nodes of all other rows */
    NN_LIKELY_HEADER, /* unless it turns out to name a node */
    NN_SURE_HEADER
} nn_heading;

typedef struct nn_survey {
    nn_reader *reader;
    nn_preamble preamble;
    nn_rows head; /* stays on the first row below any title. It has no cells if there is none. */
    bool head_is_given; /* as a header: in a comment, or as the names of columns */
    nn_heading heading;
    nn_ends ends;  /* that the head names */
    nn_rows rows;  /* for the reader to move */
    size_t body;   /* the place of the rows below the head */
    size_t titles; /* rows above it */

    size_t count;            /* of the body's rows; exact if the table could be square */
    size_t width;            /* without empty columns at the right */
    bool is_even;            /* every row of the body has that many cells */
    bool holds_dictionaries; /* networkx's, in the third column */
    bool is_indexed; /* the first column is set apart by an empty heading, or as a frame's index */

    nn_profile top;       /* the head, past its first cell */
    nn_profile *columns;  /* of the body; there are at least two more than `width` */
    size_t numeric_start; /* the columns between the first and this describe the rows */
    size_t numeric_end;   /* the columns from here on are text */
    nn_profile cells;     /* of the columns between those */
    size_t loops;         /* rows with the same in their first two columns past any index */
    size_t shared_labels; /* between `top` and the first column */
    /* Whether the diagonal is all zeros or gaps, if it starts below a header, and beside labels. */
    bool is_hollow[2][2];
    bool lacks_diagonal; /* from the very corner, it is all gaps */
    bool is_symmetric;   /* in that corner */

    nn_name_index names;
    uint32_t *seen_in; /* for each name, a bit for each compared column */
    size_t name_capacity;
} nn_survey;

/* Fills in all that the survey says of the head's cells and of the body. */
bool nn_profile_body(nn_survey *survey);

/* Records that the name is in the column of that bit, and counts it if it is new there. */
bool nn_see_name(nn_survey *survey, nn_span name, size_t bit, size_t *distinct);

/* As far as the sample shows. */
bool nn_is_in_body(const nn_survey *survey, nn_span name);

/* From 0 to 1: how far two columns share their values, or for numbers, their range. */
double nn_kinship(const nn_survey *survey, size_t a, size_t b);

static inline bool nn_holds_names(const nn_profile *cells) {
    return cells->texts > 0 && cells->texts >= cells->numbers;
}

static inline bool nn_all_differ(const nn_profile *cells) {
    return cells->distinct == cells->numbers + cells->texts + cells->gaps;
}

static inline bool nn_counts_up(const nn_profile *cells) {
    return cells->steps + 1 == cells->numbers + cells->texts && cells->least <= 1;
}

/* Where a matrix would have its labels: pandas and R write row numbers before a column of names. */
static inline size_t nn_label_column(const nn_survey *survey) {
    const nn_profile *first = survey->columns;
    return survey->numeric_start > 1 && survey->is_indexed && !nn_holds_names(first) &&
           nn_holds_names(first + 1) && nn_all_differ(first + 1);
}

static inline bool nn_is_sparse(const nn_profile *cells) {
    return 5 * (cells->zeros + cells->gaps) >= cells->numbers + cells->texts + cells->gaps;
}

#endif
