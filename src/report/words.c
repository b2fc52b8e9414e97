#include "report/words.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

const char *nn_verdict_words(const nullnet_row *row) {
    switch (row->verdict) {
    case NULLNET_VERDICT_HIGH:
        return "significantly high";
    case NULLNET_VERDICT_LOW:
        return "significantly low";
    case NULLNET_VERDICT_LARGE:
        return "significantly far from 0";
    case NULLNET_VERDICT_NOT_SIGNIFICANT:
        return "not significant";
    case NULLNET_VERDICT_CONSTANT:
        return "same in every sample";
    case NULLNET_VERDICT_TOO_FEW_SAMPLES:
        return "too few samples";
    case NULLNET_VERDICT_UNDEFINED:
        break;
    }
    return isnan(row->observed) ? "undefined" : "not tested";
}

int nn_digits_for(const nullnet_row *row) {
    double needed = row->sd > 0 ? floor(log10(fabs(row->mean))) - floor(log10(row->sd)) + 2 : 0;
    return (int)fmin(fmax(needed, 4), 12);
}

nn_number nn_number_words(double number, int digits) {
    nn_number words = {"-"};
    if (fabs(number) >= pow(10, digits - 1) && fabs(number) < 1e15)
        snprintf(words.text, sizeof words.text, "%.0f", number);
    else if (!isnan(number)) /* adding 0 turns -0 into 0 */
        snprintf(words.text, sizeof words.text, "%.*g", digits, number + 0.0);
    return words;
}

const nullnet_row *nn_row_named(const nullnet_result *result, size_t null, const char *metric) {
    for (size_t v = 0; v < result->observed->count; v++)
        if (strcmp(result->nulls[null].rows[v].metric, metric) == 0)
            return &result->nulls[null].rows[v];
    return NULL;
}

const char *nn_network_name(nullnet_origin origin) {
    return origin.source ? origin.source : "the network";
}

const char *nn_short_network_name(nullnet_origin origin) {
    const char *slash = strrchr(nn_network_name(origin), '/');
    return slash ? slash + 1 : nn_network_name(origin);
}

enum {
    FEW_ROWS = 40,
    MOST_ROW_NOTES = 8
};

bool nn_is_worth_showing(const nullnet_result *result, const nullnet_null_result *null,
                         size_t index) {
    const nullnet_value *value = &result->observed->values[index];
    const nullnet_row *row = &null->rows[index];
    if (result->observed->count <= FEW_ROWS || value->picked)
        return true;
    if (result->observed->per_node)
        return row->verdict != NULLNET_VERDICT_NOT_SIGNIFICANT &&
               row->verdict != NULLNET_VERDICT_CONSTANT &&
               row->verdict != NULLNET_VERDICT_UNDEFINED;
    if (value->metric->parts == NULLNET_PARTS_CURVE)
        return value->part == 0 || row->observed != row[-1].observed ||
               (row->mean != row[-1].mean && row->samples > 0);
    return !(value->metric->parts == NULLNET_PARTS_MOTIFS && row->observed == 0 && row->mean < 0.5);
}

void nn_print_graph_line(FILE *out, nullnet_origin origin) {
    const nullnet_edge_list *list = &origin.shape;
    if (origin.source)
        fprintf(out, "%s: %s, ", origin.source, origin.format);
    fprintf(out, "%s%s, %u node%s", nullnet_kind_name(list->kind),
            origin.weighted ? ", weighted" : "", list->nodes, nn_plural(list->nodes));
    if (list->kind == NULLNET_TWO_MODE)
        fprintf(out, " (%u and %u)", list->first_mode, list->nodes - list->first_mode);
    fprintf(out, ", %zu edge%s; %zu loop%s dropped, %zu repeat%s merged", list->count,
            nn_plural(list->count), origin.loops_dropped, nn_plural(origin.loops_dropped),
            origin.repeats_merged, nn_plural(origin.repeats_merged));
    for (size_t i = 0; i < origin.note_count; i++)
        fprintf(out, "; %s", origin.notes[i]);
    fputc('\n', out);
}

static void print_measurement_notes(FILE *out, nullnet_origin origin,
                                    const nullnet_measurement *measurement) {
    if (origin.weighted && !measurement->uses_weights)
        fputs("The weights were not used: these metrics count every edge alike.\n", out);
    if (measurement->sources)
        fprintf(out,
                "Estimates use distances from %u of the %u nodes, chosen by seed %llu; add "
                "--sources all for exact values.\n",
                measurement->sources, origin.shape.nodes, (unsigned long long)measurement->seed);
    for (size_t v = 0, noted = 0; v < measurement->count && noted < MOST_ROW_NOTES; v++)
        if (measurement->values[v].reason && ++noted)
            fprintf(out, "%s is undefined, because %s.\n", measurement->values[v].name,
                    measurement->values[v].reason);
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
    return row->samples < null->samples || lacks_z || row->borderline;
}

void nn_print_null_heading(FILE *out, const nullnet_null_result *null) {
    fprintf(out, "Null model %s holds fixed %s.\n", null->null->name, null->null->holds_fixed);
    size_t planned = null->samples_planned;
    fprintf(out, "%zu %s%s", null->samples, null->facts.enumerated ? "graph" : "sample",
            nn_plural(null->samples));
    if (null->samples < planned)
        fprintf(out, " of %zu (%s)", planned, null->stopped_early ? "stopped early" : "partial");
    else if (null->facts.enumerated > 0 && null->samples == null->facts.enumerated)
        fputs(": the whole null, so p is exact", out);
    if (!isnan(null->acceptance_rate))
        fprintf(out, ", each after %.10g attempts per edge, %.3g%% accepted",
                null->facts.steps_per_edge, 100 * null->acceptance_rate);
    if (null->facts.blocks)
        fprintf(out, ", with %u %s block%s", null->facts.blocks,
                null->facts.blocks_were_fitted ? "fitted" : "given", nn_plural(null->facts.blocks));
    if (null->log_weights)
        fprintf(out, ", weighted by importance; %.1f effective", null->effective_samples);
    if (null->facts.approximate_strengths)
        fprintf(out, "; strengths are off by %.2g%% (root mean square)",
                100 * null->strength_error);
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
    if (nullnet_graph_edges(graph)->weights && !null->null->uses)
        fputs("The weights were not used; --null weights and --null strength keep them.\n", out);
    print_run_length_notes(out, null);
    fprintf(out, "Seed %llu.\n", (unsigned long long)seed);
}

static void print_null_notes(FILE *out, const nullnet_result *result,
                             const nullnet_null_result *null) {
    const char *name = null->null->name;
    if (null->facts.single_graph) {
        fprintf(out, "%s: the null holds only one graph, the network itself, so p = 1.\n", name);
        return;
    }
    print_run_length_notes(out, null);
    if (null->facts.blocks_were_fitted)
        fprintf(out,
                "%s: the model was fitted to this network, so p checks the fit: a small p shows "
                "what the model misses, and a large one does not confirm it.\n",
                name);
    if (strcmp(name, "chung-lu") == 0)
        fputs("chung-lu: the expected degrees are this network's own, so p is approximate; --null "
              "degree is the exact test of this model.\n",
              out);
    if (null->facts.multigraphs)
        fprintf(out, "%s: loops are dropped and repeats merged before a sample is measured.\n",
                name);
    if (null->collapsed)
        fprintf(out,
                "%s: the importance weights collapsed onto a few samples, so there is no p; use "
                "--sampler switch.\n",
                name);
    if (null->samples > 0 && null->samples < null->samples_needed && !null->stopped_early)
        fprintf(out,
                "%s: too few samples: with %zu, %s reach alpha = %g. Use --samples "
                "%zu or more.\n",
                name, null->samples,
                result->observed->per_node ? "some nodes beyond every sample cannot"
                                           : "no corrected p can",
                result->options.alpha, null->samples_needed);
    size_t noted = 0;
    for (size_t v = 0; v < result->observed->count && noted < MOST_ROW_NOTES; v++)
        noted += print_row_notes(out, null, &null->rows[v],
                                 result->observed->per_node ||
                                     result->observed->values[v].metric->part_name);
    if (noted == MOST_ROW_NOTES)
        fprintf(
            out,
            "%s: later rows may have such notes too; --csv has each row's samples and reason.\n",
            name);
}

void nn_print_notes_without_test(FILE *out, const nullnet_graph *graph,
                                 const nullnet_measurement *measurement) {
    print_measurement_notes(out, nullnet_graph_origin(graph), measurement);
    for (size_t v = 0; v < measurement->count; v++)
        if (measurement->values[v].metric->relate && measurement->values[v].part == 0)
            fprintf(out,
                    "%s is relative to the rules of thumb; 'nullnet test' makes it relative to a "
                    "null model.\n",
                    measurement->values[v].metric->name);
}

void nn_print_test_notes(FILE *out, const nullnet_result *result) {
    if (result->partial)
        fputs("Partial result: the run was interrupted.\n", out);
    if (result->options.shard_count > 1)
        fprintf(
            out,
            "These figures are from shard %zu of %zu alone; 'nullnet merge' joins the shards.\n",
            result->options.shard, result->options.shard_count);
    print_measurement_notes(out, result->origin, result->observed);
    for (size_t i = 0; i < result->null_count; i++)
        print_null_notes(out, result, &result->nulls[i]);
}
