/* What the words in a table's header mean. */
#ifndef NN_IO_TABLE_HEADINGS_H
#define NN_IO_TABLE_HEADINGS_H

#include "io/table/rows.h"

/* How sure it is that two cells are headings. */
typedef enum nn_naming {
    NN_UNKNOWN_NAMES,
    NN_PAIRED_NAMES, /* "x1 x2": as likely to be nodes */
    NN_USUAL_NAMES,  /* "node1 node2": headings, unless there are such nodes */
    NN_CERTAIN_NAMES /* "source target" */
} nn_naming;

typedef struct nn_ends {
    size_t from, to;
    nn_naming naming;
    nullnet_kind kind; /* that such things form by their nature; 0 if any */
} nn_ends;

/* The columns of the current row that best name an edge's two ends; 0 and 1 if none do. */
nn_ends nn_find_ends(const nn_rows *header);

/* What these two headings say. Different words that are not known are two-mode, with no naming. */
nn_ends nn_ends_at(const nn_rows *header, size_t from, size_t to);

typedef enum nn_meaning {
    NN_MEANS_NOTHING,  /* that is known */
    NN_MEANS_ANYTHING, /* a program's default, such as V3 */
    NN_MEANS_THING,    /* a kind of node, or its name */
    NN_MEANS_INDEX,    /* the row's number or time */
    NN_MEANS_WEIGHT,
    NN_MEANS_AMOUNT, /* a weight, if it is the only one */
    NN_MEANS_NO_WEIGHT
} nn_meaning;

nn_meaning nn_meaning_of(nn_span heading);

/* As in "name, friend 1, friend 2". */
bool nn_lists_relatives(const nn_rows *header);

/* The first column named by the earliest of `keys`, which are separated by spaces and spelt as by
 * nn_label_key; or NN_NO_COLUMN. */
size_t nn_find_column(const nn_rows *header, const char *keys);

/* The same, for the words that always mean a weight. */
size_t nn_find_weight(const nn_rows *header);

#endif
