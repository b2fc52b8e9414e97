/* --min-p: finding the rows that the samples leave unsettled, and splitting for each. */
#include "base/parallel.h"
#include "base/text.h"
#include "significance/monte_carlo.h"
#include "significance/splitting.h"

/* One tail of one column. */
typedef struct question {
    const nn_engine *engine;
    const nn_sampler *sampler;
    nn_kept_value value;
    uint32_t variant;
    nullnet_tail tail;
} question;

typedef struct mover {
    nn_sampler_worker sampling;
    nn_panel_space space;
} mover;

static double in_tail(nullnet_tail tail, double value) {
    return tail == NULLNET_TAIL_ABS ? fabs(value) : tail == NULLNET_TAIL_LOW ? -value : value;
}

static nullnet_status move(const void *shared, void *opaque, nn_null_step step,
                           nullnet_random *random, double *value, nullnet_error *error) {
    const question *question = shared;
    mover *mover = opaque;
    const nn_panel *panel = question->engine->panel;
    unsigned needs = panel->cohort ? 0 : panel->entries[question->value.entry].needs;
    if (needs & NULLNET_NEED_SETS)
        step.sets =
            nn_sets_of_part(&panel->sets, needs & NULLNET_NEED_TO_SETS, question->value.part);
    nullnet_sample sample = {.variant = question->variant, .step = &step};
    nn_values out = {.values = value, .level = question->value.level, .only = &question->value};
    nullnet_status status =
        nn_sampler_draw_by(question->sampler, &mover->sampling, random, &sample, error);
    if (status == NULLNET_OK)
        status = nn_measure_draw(question->engine, question->sampler, &mover->sampling,
                                 &mover->space, sample, out, error);
    if (status == NULLNET_OK)
        *value = in_tail(question->tail, *value);
    return status;
}

static void finish(const void *shared, void *opaque) {
    mover *mover = opaque;
    nn_sampler_free_worker(((const question *)shared)->sampler, &mover->sampling);
    NN_FREE_SCRATCHES(&mover->space);
}

static nn_kept_value value_in(const nn_panel *panel, size_t column) {
    if (panel->pair_count == 0)
        return panel->kept[column % panel->width];
    size_t entry = panel->count - 1;
    while (panel->entries[entry].first_pair > column)
        entry--;
    return (nn_kept_value){.entry = entry, .part = column - panel->entries[entry].first_pair};
}

typedef struct resolving {
    const nn_engine *engine;
    nn_resolved *wanted;
} resolving;

static nullnet_status resolve_one(void *shared, void *, size_t task, nullnet_error *error) {
    const nn_engine *engine = ((resolving *)shared)->engine;
    nn_resolved *wanted = ((resolving *)shared)->wanted + task;
    const nullnet_result *result = &engine->run->result;
    const nn_panel *panel = engine->panel;
    question question = {.engine = engine,
                         .value = value_in(panel, wanted->column),
                         .variant =
                             panel->pair_count ? 0 : (uint32_t)(wanted->column / panel->width),
                         .tail = wanted->tail};
    question.sampler = &engine->samplers[NN_MIN(question.value.level, engine->sampler_count - 1)];
    /* By its name, so that the other rows have no say. */
    const nullnet_value *named =
        &result->observed
             ->values[panel->pair_count ? question.value.entry : wanted->column % panel->width];
    char *purpose =
        nn_format_text("splitting %s %s %zu %u", question.sampler->law->name, named->name,
                       panel->pair_count ? question.value.part : 0, question.variant);
    nn_splitting splitting = {
        .observed = in_tail(wanted->tail,
                            nn_observed_in(&engine->run->draws[engine->null], wanted->column)),
        .least_p = result->options.min_p / (result->options.tail == NULLNET_TAIL_BOTH ? 2 : 1),
        .purpose = purpose,
        .job = panel->job,
        .shared = &question,
        .worker_size = sizeof(mover),
        .move = move,
        .finish = finish};
    nn_small_p found;
    nullnet_status status = purpose ? nn_split(&splitting, &found, error) : nn_no_memory(error);
    if (status == NULLNET_OK)
        wanted->found = found;
    free(purpose);
    return status;
}

/* A shard takes every so-manyth column. Its own samples cannot tell whether all the shards will
 * settle that, but if they settle it, so will all. */
static bool list_unsettled(const nn_engine *engine, nn_resolutions *wanted) {
    const nullnet_result *result = &engine->run->result;
    const nullnet_test_options *options = &result->options;
    const nn_draws *draws = &engine->run->draws[engine->null];
    for (size_t column = options->shard - 1; column < nn_count_tested(draws);
         column += options->shard_count) {
        bool is_helper =
            !draws->layout.pairs && column % draws->layout.width >= result->observed->count;
        if (is_helper || isnan(nn_observed_in(draws, column)))
            continue;
        nn_tails tails = nn_tails_in(draws, column);
        for (nullnet_tail tail = NULLNET_TAIL_HIGH; tail <= NULLNET_TAIL_ABS; tail++)
            if (nn_is_tested(nn_tail_of(&result->observed->values[column % draws->layout.width],
                                        options->tail),
                             tail) &&
                nn_is_unsettled(&tails, tail) &&
                !nn_find_resolved(&draws->resolved, column, tail) &&
                !nn_add_resolved(wanted,
                                 (nn_resolved){.column = column, .tail = tail, .found.p = NAN}))
                return false;
    }
    return true;
}

nullnet_status nn_resolve(const nn_engine *engine, nullnet_error *error) {
    nn_draws *draws = &engine->run->draws[engine->null];
    nn_resolutions wanted = {};
    nullnet_status status = engine->sampler->facts.single_graph ||
                                    engine->sampler->facts.enumerated ||
                                    list_unsettled(engine, &wanted)
                                ? NULLNET_OK
                                : nn_no_memory(error);
    nn_loop loop = {
        .shared = &(resolving){engine, wanted.items}, .limit = wanted.count, .run = resolve_one};
    nn_job_stage(engine->panel->job, "resolving small p", wanted.count);
    if (status == NULLNET_OK)
        status = nn_loop_run(&loop, engine->panel->job, error);
    if (!nn_join_resolved(&draws->resolved, &wanted))
        status = nn_no_memory(error);
    draws->resolved.is_complete = status == NULLNET_OK;
    free(wanted.items);
    return status;
}
