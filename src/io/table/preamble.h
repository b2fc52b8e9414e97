/* What an edge table declares about itself: in the comments at its top, as SNAP and KONECT write
 * them, or in a first row of counts. */
#ifndef NN_IO_TABLE_PREAMBLE_H
#define NN_IO_TABLE_PREAMBLE_H

#include "io/table/rows.h"

/* nullnet's own edge lists name their columns in this comment, so nothing about them is guessed. */
#define NN_OWN_HEADER "# source\ttarget"

typedef struct nn_declared_counts {
    bool in_comment, in_row; /* neither, if nothing is declared */
    size_t place;
    uint64_t nodes, rows;
    bool rows_unknown;
    size_t first_number;        /* of the nodes, by the format's custom */
    uint64_t second_mode_nodes; /* not counted in `nodes` */
} nn_declared_counts;

typedef struct nn_preamble {
    nullnet_kind kind; /* 0 if it does not say */
    bool unsure_of_direction;
    bool names_edges; /* "# directed" does not: it may as well stand above a matrix */
    nn_declared_counts counts;
} nn_preamble;

nn_preamble nn_read_preamble(const nn_rows *rows);

/* Whether the current row could be "NODES EDGES" or "NODES NODES EDGES". */
bool nn_row_as_counts(const nn_rows *rows, nn_declared_counts *counts);

#endif
