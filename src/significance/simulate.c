/* The passes of one null: a pilot, if rows need a common scale, and then the samples. */
#include "significance/monte_carlo.h"

/* The pilot's numbers follow those of any test; an enumeration has no others, so it takes some of
 * its own. Its totals are about 0, as the data must have no say. */
static nullnet_status run_pilot(const nn_engine *engine, nn_draws *pilot, nullnet_error *error) {
    const nn_layout *layout = &engine->run->draws[engine->null].layout;
    size_t enumerated = engine->sampler->facts.enumerated;
    *pilot = (nn_draws){
        .first = enumerated ? 0 : NULLNET_MAX_SAMPLES,
        .room = enumerated ? NN_MIN(enumerated, NN_PILOT_SAMPLES) : NN_PILOT_SAMPLES,
        .layout = {.width = layout->width, .columns = layout->columns, .pairs = layout->pairs}};
    if (!nn_draws_allocate(pilot, engine->run->result.observed) ||
        (layout->pairs && !nn_pair_tallies_create(&pilot->pairs, &engine->run->pairs, 0, false)))
        return nn_no_memory(error);
    memset(pilot->observed, 0, layout->width * sizeof *pilot->observed);
    return nn_fill_draws(
        engine, (nn_filling){.draws = pilot, .step = enumerated / pilot->room, .is_pilot = true},
        error);
}

static nullnet_status score_data(const nn_engine *engine, const nn_scale *scales,
                                 nullnet_error *error) {
    nn_draws *draws = &engine->run->draws[engine->null];
    size_t width = draws->layout.width;
    double *values = nn_allocate(2 * width, sizeof *values);
    nullnet_status status = values
                                ? nn_panel_evaluate_data(engine->panel, draws->with_weights,
                                                         (nn_values){values, values + width}, error)
                                : nn_no_memory(error);
    for (size_t column = 0; status == NULLNET_OK && column < draws->layout.columns; column++)
        draws->scores[column] =
            nn_score(&scales[column], engine->run->result.options.tail,
                     draws->observed[column % width], values[width + column % width]);
    free(values);
    return status;
}

static nullnet_status find_scales(const nn_engine *engine, nn_scale *scales,
                                  nn_pair_scales *pair_scales, nullnet_error *error) {
    nn_draws pilot, *draws = &engine->run->draws[engine->null];
    nullnet_status status = run_pilot(engine, &pilot, error);
    for (size_t first = 0; status == NULLNET_OK && draws->scores && first < pilot.layout.columns;
         first += pilot.layout.width)
        nn_set_scales(scales + first, engine->run->result.observed, pilot.running + first);
    if (status == NULLNET_OK && draws->layout.pairs)
        nn_set_pair_scales(pair_scales, &pilot.pairs, pilot.count);
    nn_draws_free(&pilot);
    for (size_t pair = 0; status == NULLNET_OK && pair < draws->layout.pairs; pair++)
        draws->pairs.scores[pair] =
            nn_pair_score(pair_scales, pair, (float)draws->pairs.observed[pair]);
    return status == NULLNET_OK && draws->scores ? score_data(engine, scales, error) : status;
}

nullnet_status nn_simulate(const nn_engine *engine, nullnet_error *error) {
    nn_draws *draws = &engine->run->draws[engine->null];
    nn_arena arena = {};
    nn_scale *scales = draws->scores ? NN_TAKE(&arena, draws->layout.columns, nn_scale) : nullptr;
    nn_pair_scales pair_scales = {.centres = NN_TAKE(&arena, draws->layout.pairs, float),
                                  .factors = NN_TAKE(&arena, draws->layout.pairs, float),
                                  .is_absolute =
                                      engine->run->result.options.tail == NULLNET_TAIL_ABS};
    nullnet_status status = arena.failed ? nn_no_memory(error)
                            : scales || draws->layout.pairs
                                ? find_scales(engine, scales, &pair_scales, error)
                                : NULLNET_OK;
    if (status == NULLNET_OK)
        status = nn_fill_draws(
            engine, (nn_filling){.draws = draws, .scales = scales, .pair_scales = &pair_scales},
            error);
    nn_arena_free(&arena);
    return status;
}
