/* The cells of a typed column, which need not be aligned. */
#ifndef NN_TABLE_CELLS_H
#define NN_TABLE_CELLS_H

#include <math.h>
#include <string.h>

#include <nullnet/table.h>

#define NN_CELL(type, column, row)                                                                 \
    (*(type *)memcpy(&(type){},                                                                    \
                     (const char *)(column)->cells + (ptrdiff_t)(row) * (column)->stride,          \
                     sizeof(type)))

static inline const char *nn_text_cell(const nullnet_column *column, size_t row) {
    return column->missing && column->missing[row] ? nullptr : NN_CELL(const char *, column, row);
}

/* Of a column of integers. A negative one is in two's complement. */
static inline uint64_t nn_whole_cell(const nullnet_column *column, size_t row) {
    if (column->size == 8)
        return NN_CELL(uint64_t, column, row);
    uint64_t bits = column->size == 4   ? NN_CELL(uint32_t, column, row)
                    : column->size == 2 ? NN_CELL(uint16_t, column, row)
                                        : NN_CELL(uint8_t, column, row);
    uint64_t sign = (uint64_t)(column->type == NULLNET_CELL_INTEGER) << (8 * column->size - 1);
    return (bits ^ sign) - sign;
}

/* Of a column that is not text. NaN if it is missing. */
static inline double nn_number_cell(const nullnet_column *column, size_t row) {
    if (column->missing && column->missing[row])
        return NAN;
    if (column->type == NULLNET_CELL_REAL)
        return column->size == 8 ? NN_CELL(double, column, row) : NN_CELL(float, column, row);
    uint64_t whole = nn_whole_cell(column, row);
    return column->type == NULLNET_CELL_INTEGER ? (double)(int64_t)whole : (double)whole;
}

static inline bool nn_is_valid_column(const nullnet_column *column) {
    bool is_word = column->size == 4 || column->size == 8;
    if (column->type == NULLNET_CELL_INTEGER || column->type == NULLNET_CELL_UNSIGNED)
        return is_word || column->size == 1 || column->size == 2;
    if (column->type == NULLNET_CELL_TRUTH)
        return column->size == 1;
    return column->type == NULLNET_CELL_REAL ? is_word : column->type == NULLNET_CELL_TEXT;
}

#endif
