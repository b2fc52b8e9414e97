#include "significance/draws.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/memory.h"

size_t nn_diagnostic_place(const nn_layout *layout, size_t index) {
    size_t place = nn_log_weight_place(layout) + layout->has_log_weight;
    for (size_t i = 0; i < index; i++)
        place += layout->has_diagnostic[i];
    return place;
}

static size_t first_kept(const nn_layout *layout) {
    return layout->keeps_values ? 0 : layout->columns;
}

bool nn_draws_allocate(nn_draws *draws, const nullnet_measurement *observed) {
    const nn_layout *layout = &draws->layout;
    size_t scores = layout->extremes ? layout->columns : 0,
           kept = nn_record_length(layout) - first_kept(layout);
    /* The series are left untouched until they are needed, as a run may stop early. */
    draws->series = malloc((draws->room * kept + 1) * sizeof *draws->series);
    draws->observed = nn_allocate(layout->width + scores, sizeof *draws->observed);
    draws->running = layout->keeps_values
                         ? nullptr
                         : nn_allocate_zeroed(layout->columns, sizeof *draws->running);
    if (!draws->series || !draws->observed || (!layout->keeps_values && !draws->running))
        return false;
    for (size_t v = 0; v < layout->width; v++)
        draws->observed[v] = observed->values[v].value;
    draws->scores = scores ? draws->observed + layout->width : nullptr;
    for (size_t column = 0; column < scores; column++)
        draws->scores[column] = NAN;
    return true;
}

void nn_draws_free(nn_draws *draws) {
    free(draws->series);
    free(draws->observed);
    free(draws->running);
    nn_arena_free(&draws->pairs.arena);
    free(draws->resolved.items);
    *draws = (nn_draws){};
}

double *nn_series(const nn_draws *draws, size_t place) {
    size_t first = first_kept(&draws->layout);
    return place < first ? nullptr : draws->series + (place - first) * draws->room;
}

nn_tails nn_tails_in(const nn_draws *draws, size_t column) {
    if (draws->layout.pairs)
        return nn_running_of_pair(&draws->pairs, column, draws->count, 0).tails;
    nn_tails tails = draws->running ? draws->running[column].tails : (nn_tails){};
    for (size_t i = 0; !draws->running && i < draws->count; i++)
        nn_tails_add(&tails, nn_observed_in(draws, column), nn_series(draws, column)[i]);
    return tails;
}

void nn_draws_add(nn_draws *draws, const double *record) {
    const nn_layout *layout = &draws->layout;
    assert(draws->count < draws->room);
    for (size_t column = 0; column < first_kept(layout); column += layout->width)
        for (size_t v = 0; v < layout->width; v++)
            nn_running_add(&draws->running[column + v], draws->observed[v], record[column + v],
                           draws->count < draws->near_data);
    for (size_t place = first_kept(layout), end = nn_record_length(layout); place < end; place++)
        nn_series(draws, place)[draws->count] = record[place];
    draws->count++;
}

bool nn_draws_append(nn_draws *draws, const nn_draws *more) {
    const nn_layout *layout = &draws->layout, *other = &more->layout;
    if (more->first != draws->first + draws->count || more->count > draws->room - draws->count ||
        other->columns != layout->columns || other->extremes != layout->extremes ||
        other->has_log_weight != layout->has_log_weight || other->pairs != layout->pairs ||
        other->keeps_values < layout->keeps_values ||
        memcmp(other->has_diagnostic, layout->has_diagnostic, sizeof other->has_diagnostic) != 0)
        return false;
    for (size_t column = 0; column < first_kept(layout); column++) {
        if (more->running)
            nn_running_join(&draws->running[column], &more->running[column]);
        for (size_t i = 0; !more->running && i < more->count; i++)
            nn_running_add(&draws->running[column], draws->observed[column % layout->width],
                           nn_series(more, column)[i], i < more->near_data);
    }
    for (size_t place = first_kept(layout); place < nn_record_length(layout); place++)
        memcpy(nn_series(draws, place) + draws->count, nn_series(more, place),
               more->count * sizeof(double));
    if (draws->scores && more->count > 0)
        memcpy(draws->scores, more->scores, layout->columns * sizeof *draws->scores);
    if (layout->pairs)
        nn_pair_tallies_join(&draws->pairs, draws->count, &more->pairs, more->count);
    draws->count += more->count;
    draws->attempts += more->attempts;
    draws->accepted += more->accepted;
    draws->stopped_early = more->stopped_early;
    draws->resolved.is_complete = more->resolved.is_complete;
    return nn_join_resolved(&draws->resolved, &more->resolved);
}
