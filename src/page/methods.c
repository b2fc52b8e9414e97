#include "page/methods.h"
#include "metric/contrast.h"
#include "significance/run.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/span.h"
#include "generate/surface.h"
#include "page/works.h"
#include "render/words.h"

typedef struct paragraph {
    nn_page *page;
    FILE *out;
    bool cited[NN_WORK_COUNT];
} paragraph;

static paragraph begin(nn_page *page) {
    fputs("<h2>Methods</h2>\n", page->out);
    nn_page_begin_lines(page);
    return (paragraph){page, page->out};
}

/* Prints the words, and then any works on that topic. */
static void cite(paragraph *paragraph, const char *words, const char *topic) {
    fputs(words, paragraph->out);
    size_t cited = 0;
    for (size_t i = 0; topic && i < NN_WORK_COUNT; i++) {
        if (nn_is_one_of(nn_span_of(topic), NN_WORKS[i].topics)) {
            fprintf(paragraph->out, "%s%s", cited++ ? "; " : " (", NN_WORKS[i].citation);
            paragraph->cited[i] = true;
        }
    }
    fputs(cited ? ")" : "", paragraph->out);
}

static void end(paragraph *paragraph) {
    nn_page *page = paragraph->page;
    nn_page_end_lines(page, "p");
    fputs("<div class=\"small\">\n", page->out);
    nn_page_begin_lines(page);
    for (size_t i = 0; i < NN_WORK_COUNT; i++)
        if (paragraph->cited[i])
            fprintf(page->out, "%s\n", NN_WORKS[i].reference);
    nn_page_end_lines(page, "p");
    fputs("</div>\n", page->out);
}

static void describe_null(paragraph *text, const nullnet_null_result *null, nullnet_kind kind) {
    fprintf(text->out, " The null model %s", null->null->name);
    cite(text, "", null->null->name);
    fprintf(text->out, " holds fixed %s; we %s %zu %s", null->null->holds_fixed,
            null->facts.enumerated ? "enumerated its" : "drew", null->samples,
            null->null->start == NULLNET_START_MEASURED ? "samples" : "graphs");
    if (null->null->sampler) {
        fprintf(text->out, " with the %s sampler", null->null->sampler);
        bool by_columns = kind == NULLNET_TWO_MODE && null->facts.importance_weighted;
        cite(text, "", by_columns ? "two-mode-importance" : null->null->sampler);
    }
    if (null->facts.mixing != NULLNET_MIXING_NONE) {
        nn_print_run_length(text->out, &null->facts);
        cite(text,
             null->facts.arms.length > 1
                 ? ", with the data at a random place among them, which keeps p exact"
                 : ", in the parallel scheme that makes them exchangeable with the data",
             "chain");
    }
    if (null->facts.blocks) {
        fputs(", with ", text->out);
        nn_print_blocks_of_null(text->out, &null->facts);
    }
    if (null->facts.variants > 1)
        fprintf(text->out,
                ". We did so for each of %u partitions, and report each tail's largest p",
                null->facts.variants);
    fputc('.', text->out);
}

static void describe_p(paragraph *text, const nullnet_result *result, bool has_vectors) {
    static const char *const tails[] = {
        [NULLNET_TAIL_BOTH] = "Tests were two-sided, doubling the smaller tail.",
        [NULLNET_TAIL_HIGH] = "Tests were one-sided, for high values.",
        [NULLNET_TAIL_LOW] = "Tests were one-sided, for low values.",
        [NULLNET_TAIL_ABS] = "Tests compared absolute values."};
    bool counted = false;
    for (size_t i = 0; i < result->null_count; i++)
        counted |= !result->nulls[i].facts.enumerated && !result->nulls[i].log_weights;
    if (counted)
        cite(text, " With f of T samples at least as extreme as the data, p is (f + 1)/(T + 1)",
             "p-value");
    if (result->options.stop_early)
        cite(text, ", unless sampling stopped early by the sequential rule", "stop-early");
    fputs(counted ? "." : "", text->out);
    size_t first_component = nn_first_component(result->observed);
    if (first_component > 0)
        fprintf(text->out, " %s", tails[result->options.tail]);
    if (first_component < result->observed->count)
        fprintf(text->out,
                " For nbs, we kept the pairs with |t| above %g, and compared the edges in each of "
                "their components with those in each sample's largest.",
                nn_threshold_of(&result->options.metrics));
    if (first_component == 0) {
        fprintf(text->out, " The level was %g.", result->options.alpha);
        return;
    }
    if (result->options.min_p > 0) {
        cite(text,
             " Where at most four samples were as extreme, we resolved p by conditional multilevel "
             "splitting",
             "splitting");
        fprintf(text->out, ", down to %g.", result->options.min_p);
    }
    if (result->options.correction == NULLNET_CORRECT_FDR) {
        cite(text,
             result->observed->per_node
                 ? " We controlled the false discovery rate among each metric's nodes"
             : result->pair_count
                 ? " We controlled the false discovery rate among the pairs, from their pooled z"
                 : " We controlled the false discovery rate among all the sets and metrics",
             "fdr");
    } else if (result->pair_count > 0) {
        cite(text, " We corrected p among all the pairs by the maximum statistic", "max-statistic");
    } else {
        cite(text, " For each null model, we corrected p across the metrics by Holm's method",
             "holm");
        if (has_vectors)
            cite(text,
                 result->observed->per_node
                     ? ", and among a metric's nodes by the maximum statistic"
                     : ", and within a metric of several parts by the maximum statistic",
                 "max-statistic");
    }
    fprintf(text->out, ", at a level of %g.", result->options.alpha);
}

void nn_add_test_methods(nn_page *page, const nullnet_result *result) {
    paragraph text = begin(page);
    const nullnet_measurement *observed = result->observed;
    nullnet_kind kind = result->origin.shape.kind;
    bool has_vectors = false;
    fprintf(text.out, "We used nullnet %s to compare ", result->version);
    for (const nullnet_value *value = observed->values; value < observed->values + observed->count;
         value++) {
        bool first = value == observed->values;
        if (!first && value->metric == value[-1].metric) {
            has_vectors = true;
            continue;
        }
        fputs(first                                                           ? ""
              : value->metric == observed->values[observed->count - 1].metric ? " and "
                                                                              : ", ",
              text.out);
        const char *name = value->metric->name;
        cite(&text, name,
             kind == NULLNET_DIRECTED && strcmp(name, "clustering") == 0 ? "directed-clustering"
                                                                         : name);
    }
    fputs(result->nulls->null->randomises == NULLNET_USES_GROUPS
              ? " between the two groups."
              : " with their values under each null model.",
          text.out);
    fputs(" Loops were dropped and repeated edges merged.", text.out);
    if (observed->sources)
        fprintf(text.out, " Distances were measured from %u random nodes.", observed->sources);
    for (size_t i = 0; i < result->null_count; i++)
        describe_null(&text, &result->nulls[i], kind);
    describe_p(&text, result, has_vectors);
    end(&text);
}

void nn_add_fit_methods(nn_page *page, const nullnet_fit *fit) {
    paragraph text = begin(page);
    fprintf(text.out, "We used nullnet %s to fit ", nullnet_version());
    if (!fit->labels)
        cite(&text, "a model of overlapping communities", "overlap");
    else if (nn_fit_is_graphon(fit))
        cite(&text, "a graphon as a network histogram", "graphon");
    else
        cite(&text,
             fit->rates ? "a degree-corrected stochastic block model" : "a stochastic block model",
             "blocks");
    if (fit->rates)
        cite(&text, " in its maximum-entropy form", "maximum-entropy");
    fprintf(text.out, ", by its method '%s'", fit->method);
    cite(&text, "", fit->method);
    fprintf(text.out,
            ". The number of %s, %u, was %s. Loops, repeated edges and weights were ignored.",
            fit->labels ? "blocks" : "communities", fit->k,
            fit->k_was_found ? "chosen from the data"
            : fit->labels    ? "given"
                             : "limited beforehand");
    if (fit->confidence && fit->k > 1) {
        cite(&text, " The confidence in each label is from belief propagation", "propagation");
        fputc('.', text.out);
    }
    end(&text);
}

void nn_add_sweep_methods(nn_page *page, const nullnet_sweep_result *sweep) {
    paragraph text = begin(page);
    fprintf(text.out, "We used nullnet %s to draw %zu independent graphs from the model %s",
            nullnet_version(), sweep->samples, sweep->model);
    cite(&text, "", strcmp(sweep->model, "graphon") == 0 ? "hom" : sweep->model);
    fprintf(text.out,
            " at each value of %s. We give each metric's mean and its standard error, over the "
            "graphs in which it is defined.",
            sweep->parameter);
    bool has_bounds = false;
    for (size_t i = 0; i < sweep->count; i++)
        has_bounds |= !isnan(sweep->points[i].upper_bound);
    if (has_bounds)
        fputs(" For the number X of isolated nodes, E X = n(1 - p)^(n - 1), and the chance of none "
              "lies between 1 - E X and Var X / E X². At p = (ln n + c)/n, that chance and the "
              "chance of being connected both tend to exp(-exp(-c)).",
              text.out);
    end(&text);
}
