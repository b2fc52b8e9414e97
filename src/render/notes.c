/* The lines around a table: what a null did, and what limits a result. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "metric/contrast.h"
#include "metric/panel.h"
#include "null/diagnostics.h"
#include "null/sampler.h"
#include "render/excerpt.h"
#include "render/words.h"
#include "significance/run.h"

constexpr int MOST_ROW_NOTES = 8;

static const char *advice_on_weights(nullnet_kind kind) {
    return kind == NULLNET_TWO_MODE
               ? "--null margins for counts, or else wiring-strength, with h2, weighted-nodf or "
                 "barber-modularity"
           : kind == NULLNET_DIRECTED
               ? "--null strength, or margins for counts, with weighted-path-length or "
                 "weighted-modularity"
               : "--null strength, or wiring-strength to keep the edges, with weighted-clustering "
                 "or weighted-path-length";
}

/* Correlations, which have a caveat under any other, need the null that they have. */
static const char *advice_under(const nullnet_result *result, size_t index) {
    const nullnet_null_result *null = &result->nulls[index];
    if (null->caveat || nn_keeps_weights(null->null))
        return nullptr;
    bool is_projected = nn_run_of(result)->draws[index].with_weights;
    return is_projected ? "--metric weighted-clustering, or --per-pair"
                        : advice_on_weights(result->origin.shape.kind);
}

/* Lists, by metric, the values that ignored the weights. `rows` is NULL without a test. */
static void print_weight_note(FILE *out, const nullnet_measurement *measurement,
                              const nullnet_row *rows, const char *null, const char *advice) {
    size_t unweighted = 0, listed = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t v = 0; v < measurement->count; v++) {
            const nullnet_value *value = &measurement->values[v];
            if (rows ? rows[v].uses_weights : value->reads_weights)
                continue;
            if (pass == 0)
                unweighted++;
            else if (v == 0 || value->metric != value[-1].metric)
                fprintf(out, "%s%s", listed++ ? ", " : " by ", value->metric->name);
        }
        if (unweighted == 0)
            return;
        if (pass == 0)
            fprintf(out, "%s%s weights were not used", null ? null : "The", null ? ": the" : "");
        if (unweighted == measurement->count)
            break;
    }
    fputs(listed ? ", where every edge counts alike.\n"
                 : ": these metrics count every edge alike.\n",
          out);
    if (!listed && advice)
        fprintf(out, "To test them, use %s.\n", advice);
}

static void print_attribute_note(FILE *out, const nullnet_measurement *measurement) {
    unsigned needs = 0;
    for (size_t v = 0; v < measurement->count; v++)
        needs |= measurement->values[v].metric->needs;
    bool categories = needs & NULLNET_NEED_LABELS, numbers = needs & NULLNET_NEED_NUMBERS;
    if (measurement->attribute && (categories || numbers))
        fprintf(out, "The attribute '%s' was taken as %s.\n", measurement->attribute,
                !numbers      ? "categories"
                : !categories ? "numbers, on a scale"
                              : "numbers by numeric-assortativity, and otherwise as categories");
}

static void print_measurement_notes(FILE *out, nullnet_origin origin,
                                    const nullnet_measurement *measurement) {
    print_attribute_note(out, measurement);
    if (measurement->note)
        fprintf(out, "%s\n", measurement->note);
    if (measurement->sources)
        fprintf(out,
                "Estimates use distances from %u of the %u nodes, chosen by seed %llu, and their "
                "error is how they vary with that choice; add --sources all for exact values.\n",
                NN_MIN(measurement->sources, origin.shape.nodes), origin.shape.nodes,
                (unsigned long long)measurement->seed);
    const nullnet_value *values = measurement->values, *end = values + measurement->count;
    for (size_t noted = 0; values < end && noted < MOST_ROW_NOTES; values++) {
        if (!values->reason || values->metric->compute_pairs)
            continue;
        const nullnet_value *first = values;
        size_t others = 0;
        for (; first->set && values + 1 < end && values[1].metric == first->metric; values++)
            others += values[1].reason != nullptr;
        fputs(first->name, out);
        fprintf(out, others ? " and %zu more are" : " is", others);
        fprintf(out, " undefined, because %s.\n", first->reason);
        noted++;
    }
}

/* Returns whether it printed any. */
static bool print_row_notes(FILE *out, const nullnet_null_result *null, const nullnet_row *row,
                            bool is_part) {
    const char *name = null->null->name;
    if (isnan(row->observed) || null->collapsed || null->samples < null->facts.enumerated)
        return false;
    bool lacks_z =
        row->samples > 0 && row->reason && !(is_part && row->verdict == NULLNET_VERDICT_CONSTANT);
    if (row->samples < null->samples)
        fprintf(out, "%s: %s is undefined in %zu of %zu samples, which are left out.\n", name,
                row->metric, null->samples - row->samples, null->samples);
    if (lacks_z)
        fprintf(out, "%s: %s has no z, because %s.\n", name, row->metric, row->reason);
    if (row->borderline)
        fprintf(out, "%s: %s is near alpha; more --samples could change its verdict.\n", name,
                row->metric);
    bool is_unsure = fmin(fabs(row->observed - row->interval_low),
                          fabs(row->observed - row->interval_high)) < 2 * row->observed_error;
    if (is_unsure)
        fprintf(
            out,
            "%s: %s is within its own error of the null's edge; more --sources could change its "
            "verdict.\n",
            name, row->metric);
    return row->samples < null->samples || lacks_z || row->borderline || is_unsure;
}

void nn_print_blocks_of_null(FILE *out, const nullnet_null_facts *facts) {
    uint32_t most = NN_MAX(facts->most_blocks, facts->blocks);
    if (most > facts->blocks)
        fprintf(out, "%u to ", facts->blocks);
    fprintf(out, "%u %s block%s", most, facts->blocks_were_fitted ? "fitted" : "given",
            nn_plural(most));
}

void nn_print_run_length(FILE *out, const nullnet_null_facts *facts) {
    const char *bound = facts->variants > 1 ? "up to " : "";
    if (facts->arms.length > 1)
        fprintf(
            out,
            " in arms of %u, the first after %s%.10g attempts per edge and the rest %s%.3g apart",
            facts->arms.length, bound, facts->steps_per_edge, bound, facts->gap_per_edge);
    else
        fprintf(out, ", each after %s%.10g attempts per edge", bound, facts->steps_per_edge);
}

void nn_print_null_heading(FILE *out, const nullnet_null_result *null) {
    fprintf(out, "Null model %s holds fixed %s.\n", null->null->name, null->null->holds_fixed);
    size_t planned = null->samples_planned;
    fprintf(out, "%zu %s%s", null->samples,
            !null->facts.enumerated                         ? "sample"
            : null->null->randomises == NULLNET_USES_GROUPS ? "arrangement"
                                                            : "graph",
            nn_plural(null->samples));
    if (null->samples < planned)
        fprintf(out, " of %zu (%s)", planned, null->stopped_early ? "stopped early" : "partial");
    else if (null->facts.enumerated > 0 && null->samples == null->facts.enumerated)
        fputs(": the whole null, so p is exact", out);
    if (!isnan(null->acceptance_rate)) {
        nn_print_run_length(out, &null->facts);
        fprintf(out, ", %.3g%% accepted", 100 * null->acceptance_rate);
    }
    if (null->facts.variants > 1)
        fprintf(out, ", for each of %u partitions", null->facts.variants);
    if (null->facts.blocks) {
        fputs(null->facts.variants > 1 ? " into " : ", with ", out);
        nn_print_blocks_of_null(out, &null->facts);
    }
    if (null->log_weights)
        fprintf(out, ", weighted by importance; %.1f effective", null->effective_samples);
    const nn_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = nn_diagnostic_at(i)); i++) {
        if (diagnostic->applies(null->null, &null->facts) && !isnan(null->diagnostics[i])) {
            fputs("; ", out);
            fprintf(out, diagnostic->words, diagnostic->scale * null->diagnostics[i]);
        }
    }
    fputs(".\n", out);
}

static void print_run_length_notes(FILE *out, const nullnet_null_result *null) {
    const char *name = null->null->name;
    double steps = null->facts.steps_per_edge;
    if (null->facts.mixing == NULLNET_MIXING_TOO_SHORT)
        fprintf(out,
                "%s: --steps %g is too short for this network. p is valid but loses power, and the "
                "samples, with their mean, sd and z, stay too like the data; leave --steps out to "
                "have it chosen.\n",
                name, steps);
    if (null->facts.mixing == NULLNET_MIXING_UNSETTLED)
        fprintf(out,
                "%s: the chain had not settled after %g attempts per edge. p is valid, but the "
                "samples, with their mean, sd and z, may stay too like the data; try a larger "
                "--steps.\n",
                name, steps);
    if (null->facts.mixing == NULLNET_MIXING_STUCK)
        fprintf(out,
                "%s: no move succeeded in the trial runs, so the null may hold only one graph.\n",
                name);
}

void nn_print_sampling_notes(FILE *out, const nullnet_graph *graph, const nullnet_null_result *null,
                             uint64_t seed) {
    nullnet_null_result drawn = *null;
    drawn.facts.enumerated = 0;
    nn_print_null_heading(out, &drawn);
    if (null->facts.single_graph)
        fprintf(out, "%s: the null holds only one graph, the network itself.\n", null->null->name);
    if (null->facts.importance_weighted)
        fputs("The samples are not uniform: weight each by the exponential of its log_weight.\n",
              out);
    if (nullnet_graph_edges(graph)->weights && !nn_keeps_weights(null->null))
        fputs("The weights were not used; --null strength keeps them, and for counts, --null "
              "margins.\n",
              out);
    print_run_length_notes(out, null);
    fprintf(out, "Seed %llu.\n", (unsigned long long)seed);
}

static bool is_step_function(const nullnet_null_result *null) {
    return strcmp(null->null->name, "graphon") == 0 && null->facts.most_blocks > 0;
}

bool nn_has_caveat(const nullnet_null_result *null) {
    return null->caveat || is_step_function(null);
}

void nn_print_caveats(FILE *out, const nullnet_result *result, const nullnet_null_result *null,
                      const nullnet_value *value) {
    if (is_step_function(null))
        fprintf(out,
                "a verdict is against step functions of at most %u steps, and says nothing of a "
                "finer graphon.%s",
                null->facts.most_blocks, null->caveat ? " " : "");
    fputs(null->caveat ? null->caveat : "", out);
    if (value && value->metric->needs & NULLNET_NEED_LABELS && result->label_caveat)
        fprintf(out, "%s%s", nn_has_caveat(null) ? " " : "", result->label_caveat);
}

static void print_bound_note(FILE *out, const nullnet_result *result,
                             const nullnet_null_result *null) {
    size_t bounds = 0, count = result->observed->count;
    for (size_t v = 0; v < count; v++)
        bounds += null->rows[v].p_is_bound;
    if (bounds == 0)
        return;
    fprintf(out, "%s: no sample was as extreme as the data", null->null->name);
    for (size_t v = 0, listed = 0; bounds < count && bounds <= MOST_ROW_NOTES && v < count; v++)
        if (null->rows[v].p_is_bound)
            fprintf(out, "%s %s", listed++ ? "," : " in", null->rows[v].metric);
    if (bounds < count && bounds > MOST_ROW_NOTES)
        fprintf(out, " in %zu rows", bounds);
    fprintf(out, ", so p is at most what is shown%s.\n", bounds < count ? " there" : "");
}

static void print_resolved_note(FILE *out, const nullnet_result *result,
                                const nullnet_null_result *null) {
    size_t resolved = 0;
    for (size_t v = 0; v < result->observed->count; v++)
        resolved += null->rows[v].p_is_resolved;
    if (resolved > 0)
        fprintf(out, "%s: splitting resolved p in %zu row%s that the samples left unsettled.\n",
                null->null->name, resolved, nn_plural(resolved));
}

/* Splitting helps only where the correction goes by each row's own p. */
static void print_shortfall_note(FILE *out, const nullnet_result *result,
                                 const nullnet_null_result *null) {
    const nullnet_test_options *options = &result->options;
    const nullnet_measurement *observed = result->observed;
    bool by_discoveries = options->correction == NULLNET_CORRECT_FDR && result->pair_count == 0,
         is_short = options->min_p == 0 || result->pair_count > 0,
         may_split =
             null->facts.takes_steps && !options->sampling.sampler && result->pair_count == 0;
    for (size_t v = 0; v < observed->count; v++) {
        is_short |= null->rows[v].verdict == NULLNET_VERDICT_TOO_FEW_SAMPLES;
        may_split &= !nn_is_relative(&observed->values[v]) &&
                     (by_discoveries || v == 0 ||
                      observed->values[v].metric != observed->values[v - 1].metric);
    }
    if (!is_short || null->samples == 0 || null->samples >= null->samples_needed ||
        null->stopped_early)
        return;
    fprintf(out, "%s: too few samples: with %zu, %s reach alpha = %g. Use --samples %zu or more",
            null->null->name, null->samples,
            !by_discoveries      ? "no corrected p can"
            : observed->per_node ? "some nodes beyond every sample cannot"
                                 : "some rows beyond every sample cannot",
            options->alpha, null->samples_needed);
    if (may_split && (by_discoveries || options->min_p > 0))
        fprintf(out, ", or --min-p %g",
                pow(10, floor(log10(options->alpha / (double)observed->count))));
    fputs(".\n", out);
}

static void print_null_notes(FILE *out, const nullnet_result *result,
                             const nullnet_null_result *null) {
    const char *name = null->null->name;
    if (nn_has_caveat(null)) {
        fprintf(out, "%s: ", name);
        nn_print_caveats(out, result, null, nullptr);
        fputc('\n', out);
    }
    if (null->facts.single_graph) {
        fprintf(out, "%s: the null holds only one graph, the network itself, so p = 1.\n", name);
        return;
    }
    print_run_length_notes(out, null);
    print_bound_note(out, result, null);
    if (null->facts.variants > 1)
        fprintf(
            out,
            "%s: each p is the largest over the partitions, and the samples shown are those that "
            "gave it.\n",
            name);
    if (strcmp(name, "configuration") == 0 && !null->facts.multigraphs && null->samples > 0)
        fprintf(out, "%s: the network has no loop or repeat to keep, so this is the null degree.\n",
                name);
    if (null->facts.multigraphs)
        fprintf(out, "%s: loops are dropped and repeats merged in each sample, as in the data.\n",
                name);
    if (!null->rows->values)
        fprintf(out, "%s: the samples' values are too many to keep, so rows have no interval.\n",
                name);
    if (null->collapsed)
        fprintf(out,
                "%s: the importance weights collapsed onto a few samples, so there is no p; use "
                "--sampler switch.\n",
                name);
    print_resolved_note(out, result, null);
    print_shortfall_note(out, result, null);
    if (nn_is_ranked(result))
        return;
    size_t noted = 0;
    for (size_t v = 0; v < result->observed->count && noted < MOST_ROW_NOTES; v++)
        noted +=
            print_row_notes(out, null, &null->rows[v], nn_is_part(&result->observed->values[v]));
    if (noted == MOST_ROW_NOTES)
        fprintf(
            out,
            "%s: later rows may have such notes too; --csv has each row's samples and reason.\n",
            name);
}

void nn_print_notes_without_test(FILE *out, nullnet_origin origin,
                                 const nullnet_measurement *measurement) {
    if (origin.weighted)
        print_weight_note(out, measurement, nullptr, nullptr, advice_on_weights(origin.shape.kind));
    print_measurement_notes(out, origin, measurement);
    for (size_t v = 0; v < measurement->count; v++)
        if (measurement->values[v].metric->relate &&
            (v == 0 || measurement->values[v].metric != measurement->values[v - 1].metric))
            fprintf(out,
                    "%s is relative to the rules of thumb; 'nullnet test' makes it relative to a "
                    "null model.\n",
                    measurement->values[v].metric->name);
}

static void print_contrast_notes(FILE *out, const nullnet_result *result, const json_t *cohort) {
    const nullnet_test_options *options = &result->options;
    size_t first = nn_first_component(result->observed),
           arrangements = result->nulls->facts.enumerated;
    if (first > 0)
        fprintf(out, "Each value%s is the mean of '%s' less that of '%s'.\n",
                first < result->observed->count ? " but those of nbs" : "",
                nn_name_of_group(cohort, false), nn_name_of_group(cohort, true));
    if (first < result->observed->count)
        fprintf(out,
                "nbs counts the edges in each component of the pairs with |t| above %g. Its p is "
                "for the upper tail, "
                "against each sample's largest, and so allows for all the pairs; it does not say "
                "that any one pair differs.\n",
                nn_threshold_of(&options->metrics));
    double least = (options->tail == NULLNET_TAIL_BOTH ? 2 : 1) / (double)NN_MAX(arrangements, 1);
    if (arrangements > 0 && least > options->alpha)
        fprintf(out, "The networks are too few: with %zu arrangements, no p can be below %.2g.\n",
                arrangements, fmin(least, 1));
}

void nn_print_test_notes(FILE *out, const nullnet_result *result) {
    if (result->partial)
        fputs("Partial result: the run was interrupted.\n", out);
    if (result->options.shard_count > 1)
        fprintf(
            out,
            "These figures are from shard %zu of %zu alone; 'nullnet merge' joins the shards.\n",
            result->options.shard, result->options.shard_count);
    bool alike = true;
    for (size_t i = 1; i < result->null_count; i++)
        for (size_t v = 0; v < result->observed->count; v++)
            alike &= result->nulls[i].rows[v].uses_weights == result->nulls[0].rows[v].uses_weights;
    for (size_t i = 0; result->origin.weighted && i < (alike ? 1 : result->null_count); i++)
        print_weight_note(out, result->observed, result->nulls[i].rows,
                          alike ? nullptr : result->nulls[i].null->name, advice_under(result, i));
    print_measurement_notes(out, result->origin, result->observed);
    if (nn_cohort_of(result))
        print_contrast_notes(out, result, nn_cohort_of(result));
    if (result->label_caveat)
        fprintf(out, "%s\n", result->label_caveat);
    for (size_t i = 0; i < result->null_count; i++)
        print_null_notes(out, result, &result->nulls[i]);
}
