#include "render/excerpt.h"

#include <math.h>

#include "base/heap.h"
#include "base/text.h"
#include "render/words.h"
#include "significance/pair_rows.h"
#include "significance/scores.h"

static nn_excerpt *make_excerpt(const nullnet_result *result, size_t null, nullnet_rows rows,
                                nn_arena *arena) {
    nn_excerpt *excerpt = NN_TAKE(arena, 1, nn_excerpt);
    if (arena->failed)
        return nullptr;
    *excerpt = (nn_excerpt){*result, *result->observed, result->nulls[null], .total = rows.count};
    excerpt->observed.count = rows.count;
    excerpt->observed.helper_count = 0;
    excerpt->observed.values = rows.values;
    excerpt->null.rows = rows.rows;
    excerpt->result.observed = &excerpt->observed;
    excerpt->result.nulls = &excerpt->null;
    excerpt->result.null_count = 1;
    excerpt->result.pair_count = 0;
    return excerpt;
}

const nn_excerpt *nn_excerpt_of(const nullnet_result *result, size_t null, nullnet_rows rows,
                                nn_arena *arena) {
    return make_excerpt(result, null, rows, arena);
}

/* The significant rows go by their effect. The others follow by their p, as a rare event can give a
 * large z. */
static double strength_of(const nullnet_row *row) {
    constexpr double MOST = 1e6;
    double effect = isnan(row->z) ? row->p_is_bound * MOST : fmin(fabs(row->z), MOST);
    if (isnan(row->p))
        return 0;
    return nn_is_significant(row) ? 3 + effect
                                  : 2 - row->p_adjusted - row->p + 1e-9 * effect / (1 + effect);
}

typedef struct ranking {
    nn_heap best; /* of one metric, by their numbers */
    size_t most, high, low;
} ranking;

static void rank_rows(ranking *ranking, const nullnet_row *rows, size_t first, size_t count) {
    for (size_t i = 0; i < count; i++) {
        nn_heap_entry entry = {nn_bits_of(strength_of(&rows[i])), (uint32_t)(first + i)};
        ranking->low += rows[i].verdict == NULLNET_VERDICT_LOW;
        ranking->high += nn_is_significant(&rows[i]) && rows[i].verdict != NULLNET_VERDICT_LOW;
        if (ranking->best.count == ranking->most && entry.key > ranking->best.entries->key)
            nn_heap_pop(&ranking->best);
        if (ranking->best.count < ranking->most)
            nn_heap_push(&ranking->best, entry);
    }
}

static bool rank_pairs(ranking *ranking, const nullnet_result *result, size_t null,
                       nn_pair_family family) {
    bool failed = false;
    for (size_t done = 0; !failed && done < family.count; done += NN_PAIRS_A_PAGE) {
        nn_arena arena = {};
        nullnet_rows page =
            nn_pair_rows(result, null, family.first + done,
                         NN_MIN(family.count - done, NN_PAIRS_A_PAGE), false, &arena);
        rank_rows(ranking, page.rows, done, page.count);
        failed = arena.failed;
        nn_arena_free(&arena);
    }
    return !failed;
}

const nn_excerpt *nn_strongest(const nullnet_result *result, size_t null, size_t most,
                               nn_arena *arena) {
    const nullnet_measurement *observed = result->observed;
    size_t room = most * nn_count_families(observed);
    nullnet_rows chosen = {0, NN_TAKE(arena, room, nullnet_value),
                           NN_TAKE(arena, room, nullnet_row)};
    ranking ranking = {.best.entries = NN_TAKE(arena, most + 1, nn_heap_entry), .most = most};
    for (size_t first = 0, parts; !arena->failed && first < observed->count; first += parts) {
        parts = nn_count_parts(observed, first);
        const nn_pair_family *family =
            result->pair_count ? &nn_run_of(result)->pairs.families[first] : nullptr;
        if (family)
            arena->failed = !rank_pairs(&ranking, result, null, *family);
        else
            rank_rows(&ranking, result->nulls[null].rows + first, 0, parts);
        size_t start = chosen.count;
        chosen.count += ranking.best.count;
        while (!arena->failed && ranking.best.count > 0) {
            size_t index = nn_heap_pop(&ranking.best).item, place = start + ranking.best.count;
            nullnet_rows one =
                family ? nn_pair_rows(result, null, family->first + index, 1, true, arena)
                       : (nullnet_rows){1, observed->values + first + index,
                                        result->nulls[null].rows + first + index};
            if (one.count > 0) {
                chosen.values[place] = *one.values;
                chosen.rows[place] = *one.rows;
            }
        }
    }
    nn_excerpt *excerpt = make_excerpt(result, null, chosen, arena);
    if (excerpt) {
        excerpt->total = result->pair_count ? result->pair_count : observed->count;
        excerpt->high = ranking.high;
        excerpt->low = ranking.low;
    }
    return excerpt;
}

bool nn_is_ranked(const nullnet_result *result) {
    return result->pair_count > 0 ||
           ((nn_has_set_rows(result->observed) || result->options.metrics.per_pair) &&
            result->observed->count > NN_FEW_ROWS);
}

void nn_print_tally_of(FILE *out, const nn_excerpt *strongest) {
    fprintf(out, "Of %zu %s%s, %zu %s significantly ", strongest->total,
            strongest->result.options.metrics.per_pair ? "pair" : "row",
            nn_plural(strongest->total), strongest->high, strongest->high == 1 ? "is" : "are");
    fprintf(out,
            strongest->result.options.tail == NULLNET_TAIL_ABS ? "far from 0."
                                                               : "high and %zu low.",
            strongest->low);
}
