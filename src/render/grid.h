/* Aligned columns of text. */
#ifndef NN_RENDER_GRID_H
#define NN_RENDER_GRID_H

#include <stdio.h>

#include "base/error.h"
#include "graph/strings.h"

constexpr int NN_MOST_COLUMNS = 128;

/* Starts as all zeros, but for `alignment`: an 'l' or an 'r' for each column. */
typedef struct nn_grid {
    const char *alignment;
    nn_strings cells;
    bool failed;
} nn_grid;

/* Each adds the next cell, row by row. */
NN_PRINTF(2, 3) void nn_grid_add(nn_grid *grid, const char *format, ...);
void nn_grid_add_number(nn_grid *grid, double number, int digits);

/* Prints and frees the grid. False if memory ran out at any point. */
bool nn_grid_print(nn_grid *grid, FILE *out);
/* The same as an HTML table, whose first row is its heading. */
bool nn_grid_print_html(nn_grid *grid, FILE *out);

#endif
