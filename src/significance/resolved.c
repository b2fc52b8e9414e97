#include "significance/resolved.h"

/* With more samples than this as extreme as the data, their p stands. */
constexpr int MOST_EXTREME = 4;

bool nn_is_unsettled(const nn_tails *tails, nullnet_tail side) {
    return nn_tails_count(tails, side)->extreme <= MOST_EXTREME;
}

static int compare_places(const void *first, const void *second) {
    const nn_resolved *a = first, *b = second;
    return a->column != b->column ? (a->column > b->column) - (a->column < b->column)
                                  : (a->tail > b->tail) - (a->tail < b->tail);
}

bool nn_add_resolved(nn_resolutions *list, nn_resolved item) {
    if (!NN_GROW(list->items, list->capacity, list->count + 1))
        return false;
    list->items[list->count++] = item;
    return true;
}

bool nn_join_resolved(nn_resolutions *list, const nn_resolutions *more) {
    bool added = true;
    for (size_t i = 0; added && i < more->count; i++)
        added = isnan(more->items[i].found.p) || nn_add_resolved(list, more->items[i]);
    if (list->count > 0)
        qsort(list->items, list->count, sizeof *list->items, compare_places);
    return added;
}

const nn_resolved *nn_find_resolved(const nn_resolutions *list, size_t column, nullnet_tail side) {
    return list->count == 0 ? nullptr
                            : bsearch((&(nn_resolved){.column = column, .tail = side}), list->items,
                                      list->count, sizeof *list->items, compare_places);
}

/* Below the largest p that is unsettled only splitting can reject, and from there on only the
 * samples, so taking one or the other is as valid as each. */
void nn_use_resolved(const nn_resolutions *list, size_t column, const nn_tails *tails,
                     nn_p_value p_values[NN_TAIL_COUNT], nullnet_row *row) {
    for (nullnet_tail side = NULLNET_TAIL_HIGH; side <= NULLNET_TAIL_ABS; side++) {
        const nn_resolved *resolved =
            nn_is_unsettled(tails, side) ? nn_find_resolved(list, column, side) : nullptr;
        if (!resolved)
            continue;
        double largest = fmin(1, (MOST_EXTREME + 1) / ((double)tails->samples + 1));
        p_values[side] =
            (nn_p_value){fmin(resolved->found.p, largest), fmin(resolved->found.error, largest)};
        row->p_is_bound = resolved->found.is_bound;
        row->p_is_resolved = true;
    }
}
