#include "significance/checks.h"

#include "io/sets.h"

nullnet_status nn_check_test_options(const nullnet_test_options *options, nullnet_error *error) {
    if (options->samples < 1 || options->samples > NULLNET_MAX_SAMPLES)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--samples must be from 1 to %d",
                       NULLNET_MAX_SAMPLES);
    if (!(options->alpha > 0 && options->alpha < 1))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--alpha must be above 0 and below 1");
    if (!nullnet_tail_name(options->tail))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "the tail is not a nullnet_tail");
    const nullnet_metric_options *metrics = &options->metrics;
    if (options->correction != NULLNET_CORRECT_MAX &&
        (options->correction != NULLNET_CORRECT_FDR ||
         !(metrics->per_node || metrics->per_pair || nn_has_sets(&metrics->sets) ||
           options->resume)))
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "--correction fdr is for --per-node, --per-pair and --sets");
    if (!(options->min_p == 0 || (options->min_p >= NULLNET_LEAST_P && options->min_p < 1)))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--min-p must be at least %g, and below 1",
                       NULLNET_LEAST_P);
    if (options->stop_early && metrics->per_pair)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "--stop-early does not suit --per-pair, as some pair is always undecided");
    const char *sampler = options->sampling.sampler;
    if (options->min_p > 0 && sampler && strcmp(sampler, nullnet_sampler_at(0)) != 0)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "--min-p moves by switching, and so takes no other --sampler");
    if (options->stop_early && sampler &&
        (strcmp(sampler, "exact") == 0 || strcmp(sampler, "importance") == 0))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--stop-early does not suit the sampler '%s'",
                       sampler);
    if (options->shard > options->shard_count ||
        (options->shard_count > 0 && options->shard == 0) ||
        options->shard_count > options->samples)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "--shard I/N needs I from 1 to N, and N at most --samples");
    if (options->stop_early && options->shard_count > 1)
        return NN_FAIL(
            error, NULLNET_BAD_OPTION,
            "--stop-early does not suit --shard, as a shard cannot see the others' samples");
    const nullnet_null *first = nullnet_null_at(0);
    return nn_check_null_options(&options->sampling, options->null_count ? options->nulls : &first,
                                 NN_MAX(options->null_count, 1), error);
}

static bool has_relative_metric(const nn_panel *panel) {
    bool has = false;
    for (size_t i = 0; i < panel->count; i++)
        has |= panel->entries[i].metric->relate != nullptr;
    return has;
}

nullnet_status nn_check_sampler(const nn_sampler *sampler, const nn_panel *panel,
                                const nullnet_test_options *options, nullnet_error *error) {
    const nullnet_null_facts *facts = &sampler->facts;
    if (facts->importance_weighted || facts->enumerated || facts->variants > 1) {
        if (sampler->request.network->parent && panel->graph->level_count > 0)
            return NN_FAIL(error, NULLNET_BAD_OPTION,
                           "a curve over several cuts does not suit fitted blocks, or the samplers "
                           "exact and importance; test each cut alone");
        if (panel->pair_count > 0)
            return NN_FAIL(
                error, NULLNET_BAD_OPTION,
                "--per-pair does not suit fitted blocks, or the samplers exact and importance; "
                "blocks may be given with --attribute");
    }
    if (options->min_p == 0 || facts->single_graph)
        return NULLNET_OK;
    if (has_relative_metric(panel))
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "--min-p does not suit a metric that is relative to the null; test its "
                       "clustering and path length instead");
    return facts->takes_steps
               ? NULLNET_OK
               : NN_FAIL(error, NULLNET_BAD_OPTION,
                         "the null model '%s' draws each graph afresh, and --min-p needs one that "
                         "moves a little at a time, such as degree; use more --samples",
                         sampler->null->name);
}
