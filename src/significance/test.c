/* The whole test: check the options, measure the data, then simulate and summarise each null. */
#include <math.h>
#include <string.h>

#include "graph/graph.h"
#include "io/cohort.h"
#include "io/sets.h"
#include "io/surroundings.h"
#include "metric/contrast.h"
#include "null/arms.h"
#include "null/correlations.h"
#include "significance/checks.h"
#include "significance/circular.h"
#include "significance/monte_carlo.h"

constexpr double MOST_CHOSEN_SAMPLES = 99999;

constexpr int ROWS_FOR_SHORT_ARMS = 50000;
constexpr int SHORT_ARM = 5;
constexpr size_t MOST_ARRANGEMENTS = 20000;
constexpr size_t MOST_ARRANGED_VALUES = 1 << 24;

/* With more pairs, adding a sample to their tallies takes as long as a few threads need to draw it,
 * and each sample that waits for that is large. */
constexpr size_t MANY_PAIRS = 1 << 18;
constexpr unsigned THREADS_FOR_MANY_PAIRS = 3;

nullnet_test_options nullnet_test_defaults(void) {
    return (nullnet_test_options){.tail = NULLNET_TAIL_BOTH, .alpha = NULLNET_DEFAULT_ALPHA};
}

typedef struct test {
    const nullnet_graph *graph;
    nn_cohort *cohort; /* NULL, or the networks whose union is the graph */
    nn_company company;
    nullnet_test_options options; /* with the nulls and metrics that they come to */
    bool chooses_samples;
    nn_weights_kind weights;
    char *label_caveat;
    nn_arena arena;
    nullnet_job job;
    nn_panel panel;
    nn_store store;
    nn_run *run;
    nullnet_error *error;
} test;

/* The default for what came with the network; or NULL. A sampler implies `degree`. */
static const nullnet_null *null_for_company(const test *test) {
    const nullnet_test_options *options = &test->options;
    const char *name = test->cohort                                                  ? "groups"
                       : options->sampling.sampler || nn_forbids(&options->sampling) ? nullptr
                       : nn_has_sets(&options->metrics.sets)                         ? "matched"
                       : options->metrics.against                                    ? "relabel"
                                                                                     : nullptr;
    return name ? nullnet_null_find(name, nullptr) : nullptr;
}

static nullnet_status choose_nulls(test *test) {
    nullnet_test_options *options = &test->options;
    size_t offered = NN_MAX(options->null_count, 1), count = 0;
    const nullnet_null **nulls = NN_TAKE(&test->arena, offered, const nullnet_null *);
    nullnet_status status = !nulls         ? nn_no_memory(test->error)
                            : test->cohort ? NULLNET_OK
                                           : nn_recognise_correlations(test->graph, &test->job,
                                                                       &test->weights, test->error);
    const nullnet_null *by_default = options->null_count == 0 ? null_for_company(test) : nullptr;
    if (status == NULLNET_OK && options->null_count == 0 && !by_default)
        status = nn_default_null(&options->sampling, test->weights, &by_default, test->error);
    for (size_t i = 0; status == NULLNET_OK && i < offered; i++) {
        const nullnet_null *null = nn_null_by_sampler(by_default ? by_default : options->nulls[i],
                                                      options->sampling.sampler);
        size_t place = 0;
        while (place < count && nulls[place] != null)
            place++;
        nulls[place] = null;
        count += place == count;
        status = test->cohort && nn_randomised_by(null) != NULLNET_USES_GROUPS
                     ? NN_FAIL(test->error, NULLNET_BAD_OPTION,
                               "the only null model of a contrast is 'groups'")
                     : nn_check_null_fits(null, test->graph, test->error);
    }
    options->nulls = nulls;
    options->null_count = count;
    return status;
}

/* What each null randomises; but weights only if no null randomises the edges. */
static unsigned needs_to_test(const test *test) {
    unsigned needs = 0;
    for (size_t i = 0; i < test->options.null_count; i++) {
        unsigned varies = nn_randomised_by(test->options.nulls[i]);
        needs |= varies & NULLNET_USES_ATTRIBUTES ? NULLNET_NEED_LABELS
                 : varies & NULLNET_USES_WEIGHTS  ? NULLNET_NEED_WEIGHTS
                                                  : NN_PLAIN_METRICS;
    }
    return needs & NN_PLAIN_METRICS ? needs & ~(unsigned)NULLNET_NEED_WEIGHTS : needs;
}

/* Correlations that were not cut link every pair, so only their weights can differ. */
static const char *own_defaults(const nullnet_graph *graph, const nullnet_null *null) {
    if (graph->list.kind == NULLNET_TWO_MODE)
        return null->two_mode_metrics;
    return null->start == NULLNET_START_WHOLE && nn_randomised_by(null) == NULLNET_USES_EDGES &&
                   !graph->parent
               ? NN_METRICS_OF_CORRELATIONS
               : nullptr;
}

static const char *default_names(const test *test) {
    const char *names = own_defaults(test->graph, test->options.nulls[0]);
    for (size_t i = 0; names && i < test->options.null_count; i++) {
        const char *own = own_defaults(test->graph, test->options.nulls[i]);
        names = own && strcmp(own, names) == 0 ? names : nullptr;
    }
    return names;
}

/* Where the samples lack weights, the data is measured without its own. */
static bool has_weights(const test *test, size_t null) {
    return test->graph->weights &&
           (nn_keeps_weights(test->options.nulls[null]) || nn_is_projected(test->graph));
}

static nullnet_status create_panel(test *test, nullnet_measurement **observed) {
    test->panel = (nn_panel){.graph = test->graph,
                             .options = &test->options.metrics,
                             .default_needs = needs_to_test(test),
                             .default_names = default_names(test),
                             .for_test = true,
                             .job = &test->job,
                             .cohort = test->cohort};
    nullnet_status status = nn_panel_create(&test->panel, observed, test->error);
    for (size_t i = 0; status == NULLNET_OK && i < test->options.null_count; i++)
        if (test->panel.needs & NULLNET_NEED_WEIGHTS && !has_weights(test, i))
            status = nn_refuse_unweighted(test->options.nulls[i], test->error);
    return status;
}

static bool has_value(const nullnet_measurement *observed, const char *name) {
    for (size_t v = 0; v < observed->count; v++)
        if (strcmp(observed->values[v].name, name) == 0)
            return true;
    return false;
}

/* Beside the modularity of labels that look fitted goes the fair test, if a null rewires. */
static nullnet_status check_labels(test *test, nullnet_measurement **observed) {
    const nullnet_metric *search = nullnet_metric_find("max-modularity", nullptr);
    nullnet_metric_options *metrics = &test->options.metrics;
    nullnet_status status =
        nn_check_labels(&test->panel, (*observed)->attribute, &test->label_caveat, test->error);
    if (status != NULLNET_OK || !test->label_caveat || !has_value(*observed, "modularity") ||
        has_value(*observed, search->name) || !(needs_to_test(test) & NN_PLAIN_METRICS) ||
        (test->options.resume && !has_value(test->options.resume->observed, search->name)))
        return status;
    const nullnet_metric **list = NN_TAKE(&test->arena, metrics->count + 1, const nullnet_metric *);
    const char **parts = NN_TAKE(&test->arena, metrics->count + 1, const char *);
    if (test->arena.failed)
        return nn_no_memory(test->error);
    for (size_t i = 0; i < metrics->count; i++) {
        list[i] = metrics->list[i];
        parts[i] = metrics->parts ? metrics->parts[i] : nullptr;
    }
    list[metrics->count++] = search;
    metrics->list = list;
    metrics->parts = parts;
    nn_panel_free(&test->panel);
    nullnet_measurement_free(*observed);
    return create_panel(test, observed);
}

/* A vector is one test, and each picked part another. */
static void raise_samples(test *test, const nullnet_measurement *observed) {
    double tests = 0, tails = test->options.tail == NULLNET_TAIL_BOTH ? 2 : 1;
    for (size_t v = 0; v < observed->count && test->options.correction == NULLNET_CORRECT_MAX; v++)
        tests += v == 0 || observed->values[v].picked ||
                 observed->values[v].metric != observed->values[v - 1].metric;
    double needed = ceil(tails * tests / test->options.alpha - 1e-6) - 1;
    test->options.samples =
        (size_t)fmax((double)test->options.samples, fmin(needed, MOST_CHOSEN_SAMPLES));
}

/* A thread holds a chain's edge set, a sample and the metrics' lists; a search adds 200 bytes a
 * node. Each sample keeps its values or a few numbers, unless the run stops before it. */
static nullnet_status fit_memory(test *test, const nullnet_measurement *observed) {
    const nullnet_edge_list *graph = &test->graph->list;
    const nullnet_test_options *options = &test->options;
    double samples = options->stop_early
                         ? 0
                         : (double)options->samples / (double)NN_MAX(options->shard_count, 1);
    bool keeps_values = nn_keeping_for(observed, options, &(nullnet_null_facts){}).values;
    double columns = (double)test->panel.width * (double)options->null_count,
           per_sample = (keeps_values ? 8 * columns : 0) + 32,
           per_column = sizeof(nullnet_row) + sizeof(nn_running);
    double pairs = (double)test->panel.pair_count;
    if (test->panel.pair_count > MANY_PAIRS)
        test->job.run.threads = NN_MIN(test->job.run.threads, THREADS_FOR_MANY_PAIRS);
    double per_node = test->panel.needs & NULLNET_NEED_DISTANCES ? 300 : 100;
    return nn_job_fit_memory(&test->job,
                             samples * per_sample + columns * per_column +
                                 16.0 * (double)graph->count +
                                 pairs * (40 * (double)options->null_count + 56),
                             72.0 * (double)graph->count + per_node * graph->nodes + 24 * pairs,
                             pairs > 0 ? "there are too many pairs; test a part of the network"
                                       : "use fewer --samples or metrics",
                             test->error);
}

/* An enumeration keeps every value, and cannot stop early. */
static void describe_company(test *test) {
    nn_grouping *grouping = test->cohort ? &test->cohort->grouping : nullptr;
    test->company = (nn_company){&test->panel.sets, test->panel.against.is_common, grouping};
    if (grouping && !test->options.stop_early)
        grouping->most_enumerated =
            NN_MAX(NN_MIN(MOST_ARRANGEMENTS, MOST_ARRANGED_VALUES / test->panel.width),
                   NULLNET_DEFAULT_SAMPLES + 1);
}

/* Measures the data, and starts the run. */
static nullnet_status start(test *test) {
    nullnet_measurement *observed;
    nullnet_status status = create_panel(test, &observed);
    if (status == NULLNET_OK && test->panel.labels)
        status = check_labels(test, &observed);
    nn_surroundings surroundings = {};
    if (status == NULLNET_OK)
        status =
            nn_check_surroundings(test->graph, &test->options.sampling, &surroundings, test->error);
    if (status == NULLNET_OK && test->chooses_samples)
        raise_samples(test, observed);
    if (status == NULLNET_OK)
        status = fit_memory(test, observed);
    if (status == NULLNET_OK)
        status = nn_panel_measure(&test->panel, has_weights(test, 0), observed, test->error);
    if (status != NULLNET_OK) {
        nullnet_measurement_free(observed);
        return status;
    }
    describe_company(test);
    json_t *header = nn_header_of(&(nn_question_asked){.graph = test->graph,
                                                       .options = &test->options,
                                                       .observed = observed,
                                                       .weights = test->weights,
                                                       .label_caveat = test->label_caveat,
                                                       .surroundings = &surroundings,
                                                       .panel = &test->panel});
    status = nn_run_create(header, observed, &test->run, test->error);
    for (size_t i = 0; status == NULLNET_OK && i < test->options.null_count; i++)
        test->run->result.nulls[i].null = test->options.nulls[i];
    return status;
}

/* The stopping rule needs samples that are exchangeable one by one. Finished samples wait in memory
 * for their turn, so with very many rows an arm is short; but one set has no say in another's. */
static nullnet_arms arms_of(const test *test) {
    const nullnet_test_options *options = &test->options;
    const nn_panel *panel = &test->panel;
    size_t rows = panel->sets.count ? 1 : panel->width + panel->pair_count;
    uint32_t longest = options->stop_early || options->sampling.steps_per_edge > 0 ||
                               panel->pair_count > MANY_PAIRS
                           ? 1
                       : rows > ROWS_FOR_SHORT_ARMS ? SHORT_ARM
                                                    : UINT32_MAX;
    return nn_plan_arms(test->job.run.seed, options->samples, longest);
}

/* With more samples the data may need another place among the arms, and they then start afresh. */
static bool can_go_on(const test *test, const nullnet_null_facts *facts) {
    nullnet_arms arms = arms_of(test);
    return facts->arms.length == 0 || memcmp(&facts->arms, &arms, sizeof arms) == 0;
}

static nullnet_status take_over(test *test, const nn_run *old) {
    nn_run *run = test->run;
    const nullnet_test_options *now = &run->result.options, *before = &old->result.options;
    nullnet_error how = {"they differ in their --shard"};
    if (now->shard != before->shard || now->shard_count != before->shard_count ||
        nn_runs_differ(run, old, &how))
        return NN_FAIL(test->error, NULLNET_BAD_INPUT, "this is not the run that was saved: %s",
                       how.message);
    if (now->samples < before->samples || (now->samples > before->samples && now->shard_count > 1))
        return NN_FAIL(
            test->error, NULLNET_BAD_OPTION,
            now->samples < before->samples
                ? "the saved run has --samples %zu, which can only be raised"
                : "a shard keeps its --samples of %zu; merge the shards, and extend that",
            before->samples);
    for (size_t i = 0; i < test->options.null_count; i++) {
        if (!old->draws[i].prepared || !can_go_on(test, &old->result.nulls[i].facts))
            continue;
        if (!nn_make_room_like(run, i, SIZE_MAX, old))
            return nn_no_memory(test->error);
        if (!nn_draws_append(&run->draws[i], &old->draws[i]))
            return NN_FAIL(test->error, NULLNET_BAD_INPUT, "the saved run's draws are damaged");
    }
    return NULLNET_OK;
}

/* Pairs have not been measured yet. Of the rest, only a caller's own metric can give another value
 * when the weights are hidden. */
static nullnet_status observe(test *test, size_t null) {
    nn_draws *draws = &test->run->draws[null];
    draws->with_weights = has_weights(test, null);
    bool may_differ = draws->layout.pairs > 0;
    for (size_t i = 0; draws->with_weights != has_weights(test, 0) && i < test->panel.count; i++)
        may_differ |= test->panel.entries[i].reads_weights;
    return may_differ ? nn_panel_evaluate_data(
                            &test->panel, draws->with_weights,
                            (nn_values){.values = draws->observed, .pairs = draws->pairs.observed},
                            test->error)
                      : NULLNET_OK;
}

/* The facts are those of the densest level that has more than one graph. */
static nullnet_status create_samplers(test *test, nullnet_null_request request,
                                      nn_sampler *samplers, nn_engine *engine) {
    const nullnet_null *null = test->options.nulls[engine->null];
    for (nn_sampler *own = samplers; own < samplers + engine->sampler_count; own++) {
        request.network = nn_level_of(test->graph, (size_t)(own - samplers));
        nullnet_status status = nn_sampler_create(own, null, request, test->error);
        if (status != NULLNET_OK)
            return status;
        if ((status = nn_check_sampler(own, &test->panel, &test->options, test->error)) !=
            NULLNET_OK)
            return status;
        const nullnet_null_facts *facts = &own->facts;
        if (!facts->single_graph &&
            (engine->sampler->facts.single_graph ||
             own->request.graph->count > engine->sampler->request.graph->count))
            engine->sampler = own;
    }
    return NULLNET_OK;
}

/* A cancelled run still gets its rows, with the samples that it has. */
static nullnet_status test_null(test *test, size_t index) {
    nn_run *run = test->run;
    nn_draws *draws = &run->draws[index];
    bool has_samples = draws->prepared && draws->count == draws->room;
    if (has_samples && (test->options.min_p == 0 || draws->resolved.is_complete))
        return NULLNET_OK;
    draws->resolved.is_complete = false;
    const nullnet_graph *drawn =
        nn_graph_to_randomise(test->graph, test->options.nulls[index]->start);
    size_t count = drawn->parent ? nn_count_levels(test->graph) : 1;
    nn_sampler *samplers = NN_TAKE(&test->arena, count, nn_sampler);
    if (!samplers)
        return nn_no_memory(test->error);
    nn_engine engine = {.run = run,
                        .null = index,
                        .samplers = samplers,
                        .sampler_count = count,
                        .sampler = samplers,
                        .panel = &test->panel,
                        .store = &test->store};
    nullnet_null_request request = {.options = test->options.sampling,
                                    .for_test = true,
                                    .job = &test->job,
                                    .arms = arms_of(test),
                                    .company = &test->company};
    /* A chain that was saved in format version 1 goes on as it began. */
    const nullnet_null_facts *saved = &run->result.nulls[index].facts;
    if (draws->prepared && saved->mixing != NULLNET_MIXING_NONE && saved->arms.length == 0) {
        request.options.steps_per_edge = saved->steps_per_edge;
        request.arms = (nullnet_arms){.length = 1};
    }
    nullnet_status status = nn_job_poll(&test->job, test->error);
    if (status == NULLNET_OK)
        status = create_samplers(test, request, samplers, &engine);
    if (status == NULLNET_OK && !draws->prepared)
        run->result.nulls[index].facts = engine.sampler->facts;
    nn_keeping keeping =
        nn_keeping_for(run->result.observed, &test->options, &run->result.nulls[index].facts);
    if (!draws->prepared && !nn_make_room(run, index, status == NULLNET_OK ? SIZE_MAX : 0, keeping))
        status = nn_no_memory(test->error);
    if (status == NULLNET_OK && !draws->prepared)
        status = observe(test, index);
    if (status == NULLNET_OK &&
        draws->layout.columns != test->panel.width * nn_variants_of(&engine.sampler->facts))
        status = NN_FAIL(test->error, NULLNET_BAD_INPUT, "the saved run's draws are damaged");
    draws->prepared |= status == NULLNET_OK;
    if (status == NULLNET_OK && !has_samples)
        status = nn_simulate(&engine, test->error);
    if (status == NULLNET_OK && test->options.min_p > 0)
        status = nn_resolve(&engine, test->error);
    for (size_t i = 0; i < count; i++)
        nn_sampler_free(&samplers[i]);
    return status == NULLNET_CANCELLED ? NULLNET_OK : status;
}

static nullnet_status run_test(test *test, const nullnet_run_options *run) {
    const nullnet_test_options *options = &test->options;
    nullnet_error *error = test->error;
    nullnet_status status = nn_check_test_options(options, error);
    if (status == NULLNET_OK)
        status = nn_job_start(&test->job, run, error);
    if (status == NULLNET_OK)
        status = choose_nulls(test);
    if (status == NULLNET_OK)
        status = start(test);
    if (status == NULLNET_OK && options->resume)
        status = take_over(test, nn_run_of(options->resume));
    if (status == NULLNET_OK && options->save)
        status = nn_store_open(&test->store, test->run, options->save, options->force, error);
    for (size_t i = 0; status == NULLNET_OK && i < options->null_count; i++)
        status = test_null(test, i);
    return status == NULLNET_OK ? nn_conclude(test->run, error) : status;
}

static nullnet_status test_data(const nullnet_graph *graph, nn_cohort *cohort,
                                const nullnet_test_options *options, const nullnet_run_options *run,
                                nullnet_result **result, nullnet_error *error) {
    test test = {.graph = graph,
                 .cohort = cohort,
                 .options = *options,
                 .chooses_samples = !options->samples,
                 .error = error};
    test.options.samples = options->samples ? options->samples : NULLNET_DEFAULT_SAMPLES;
    if (options->correction == NULLNET_CORRECT_AUTO)
        test.options.correction =
            nn_has_sets(&options->metrics.sets) ? NULLNET_CORRECT_FDR : NULLNET_CORRECT_MAX;
    if (!options->sampling.attribute)
        test.options.sampling.attribute = options->metrics.attribute;
    nullnet_status status = run_test(&test, run);
    nn_panel_free(&test.panel);
    nn_arena_free(&test.arena);
    free(test.label_caveat);
    if (nn_hand_over(test.run, status, result) != NULLNET_OK || !options->save)
        return status;
    return nn_store_run(&test.store, test.run, 0, test.run->draws, !(*result)->partial, error);
}

nullnet_status nullnet_test(const nullnet_graph *graph, const nullnet_test_options *options,
                            const nullnet_run_options *run, nullnet_result **result,
                            nullnet_error *error) {
    return test_data(graph, nullptr, options, run, result, error);
}

nullnet_status nullnet_contrast(const nullnet_cohort *given, const nullnet_test_options *options,
                                const nullnet_run_options *run, nullnet_result **result,
                                nullnet_error *error) {
    nn_cohort cohort = {};
    *result = nullptr;
    nullnet_status status =
        nn_cohort_create(&cohort, given, nn_compares_nodes(&options->metrics), error);
    if (status == NULLNET_OK)
        status = test_data(cohort.joint, &cohort, options, run, result, error);
    nn_cohort_free(&cohort);
    return status;
}
