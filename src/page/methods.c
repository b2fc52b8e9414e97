#include "page/methods.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/span.h"
#include "generate/surface.h"
#include "render/words.h"

/* `topics` are names of nulls, samplers, metrics, models and steps of the method. */
static const struct {
    const char *topics, *citation, *reference;
} WORKS[] = {
    {"overlap", "Arora et al. 2012",
     "Arora S, Ge R, Sachdeva S, Schoenebeck G (2012). Finding overlapping communities in social "
     "networks: toward a rigorous approach. ACM Conference on Electronic Commerce, 37-54."},
    {"nodf", "Almeida-Neto et al. 2008",
     "Almeida-Neto M, Guimarães P, Guimarães PR, Loyola RD, Ulrich W (2008). A consistent metric "
     "for nestedness analysis in ecological systems: reconciling concept and measurement. Oikos "
     "117, 1227-1239."},
    {"pa", "Barabási and Albert 1999",
     "Barabási A-L, Albert R (1999). Emergence of scaling in random networks. Science 286, "
     "509-512."},
    {"fdr", "Benjamini and Hochberg 1995",
     "Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate. Journal of the Royal "
     "Statistical Society B 57, 289-300."},
    {"chain", "Besag and Clifford 1989",
     "Besag J, Clifford P (1989). Generalized Monte Carlo significance tests. Biometrika 76, "
     "633-642."},
    {"stop-early", "Besag and Clifford 1991",
     "Besag J, Clifford P (1991). Sequential Monte Carlo p-values. Biometrika 78, 301-304."},
    {"importance", "Blitzstein and Diaconis 2011",
     "Blitzstein J, Diaconis P (2011). A sequential importance sampling algorithm for generating "
     "random graphs with prescribed degrees. Internet Mathematics 6, 489-522."},
    {"curveball", "Carstens et al. 2018",
     "Carstens CJ, Hamann M, Meyer U, Penschuck M, Tran H, Wagner D (2018). Parallel and "
     "I/O-efficient randomisation of massive networks using global curveball trades. European "
     "Symposium on Algorithms, LIPIcs 112, 11."},
    {"two-mode-importance", "Chen et al. 2005",
     "Chen Y, Diaconis P, Holmes SP, Liu JS (2005). Sequential Monte Carlo methods for statistical "
     "analysis of tables. Journal of the American Statistical Association 100, 109-120."},
    {"chung-lu", "Chung and Lu 2002",
     "Chung F, Lu L (2002). Connected components in random graphs with given expected degree "
     "sequences. Annals of Combinatorics 6, 125-145."},
    {"rich-club", "Colizza et al. 2006",
     "Colizza V, Flammini A, Serrano MA, Vespignani A (2006). Detecting rich-club ordering in "
     "complex networks. Nature Physics 2, 110-115."},
    {"propagation block-evidence recovery", "Decelle et al. 2011",
     "Decelle A, Krzakala F, Moore C, Zdeborová L (2011). Asymptotic analysis of the stochastic "
     "block model for modular networks and its algorithmic applications. Physical Review E 84, "
     "066106."},
    {"gnm", "Erdős and Rényi 1959",
     "Erdős P, Rényi A (1959). On random graphs I. Publicationes Mathematicae Debrecen 6, "
     "290-297."},
    {"directed-clustering", "Fagiolo 2007",
     "Fagiolo G (2007). Clustering in complex directed networks. Physical Review E 76, 026107."},
    {"switch configuration", "Fosdick et al. 2018",
     "Fosdick BK, Larremore DB, Nishimura J, Ugander J (2018). Configuring random graph models "
     "with fixed degree sequences. SIAM Review 60, 315-355."},
    {"gnp", "Gilbert 1959",
     "Gilbert EN (1959). Random graphs. Annals of Mathematical Statistics 30, 1141-1144."},
    {"holm", "Holm 1979",
     "Holm S (1979). A simple sequentially rejective multiple test procedure. Scandinavian Journal "
     "of Statistics 6, 65-70."},
    {"small-world", "Humphries and Gurney 2008",
     "Humphries MD, Gurney K (2008). Network 'small-world-ness': a quantitative method for "
     "determining canonical network equivalence. PLoS ONE 3, e0002051."},
    {"blocks", "Karrer and Newman 2011",
     "Karrer B, Newman MEJ (2011). Stochastic blockmodels and community structure in networks. "
     "Physical Review E 83, 016107."},
    {"hom hom-density", "Lovász 2012",
     "Lovász L (2012). Large Networks and Graph Limits. American Mathematical Society."},
    {"triads motifs4 graphlets3 graphlets4", "Milo et al. 2004",
     "Milo R, Itzkovitz S, Kashtan N, Levitt R, Shen-Orr S, Ayzenshtat I, Sheffer M, Alon U "
     "(2004). Superfamilies of evolved and designed networks. Science 303, 1538-1542."},
    {"assortativity", "Newman 2002",
     "Newman MEJ (2002). Assortative mixing in networks. Physical Review Letters 89, 208701."},
    {"attribute-assortativity numeric-assortativity", "Newman 2003",
     "Newman MEJ (2003). Mixing patterns in networks. Physical Review E 67, 026126."},
    {"graphon", "Olhede and Wolfe 2014",
     "Olhede SC, Wolfe PJ (2014). Network histograms and universality of blockmodel approximation. "
     "PNAS 111, 14722-14727."},
    {"chung-lu maximum-entropy", "Park and Newman 2004",
     "Park J, Newman MEJ (2004). Statistical mechanics of networks. Physical Review E 70, 066117."},
    {"p-value", "Phipson and Smyth 2010",
     "Phipson B, Smyth GK (2010). Permutation p-values should never be zero. Statistical "
     "Applications in Genetics and Molecular Biology 9, 39."},
    {"spectral", "Rohe et al. 2011",
     "Rohe K, Chatterjee S, Yu B (2011). Spectral clustering and the high-dimensional stochastic "
     "blockmodel. Annals of Statistics 39, 1878-1915."},
    {"strength", "Rubinov and Sporns 2011",
     "Rubinov M, Sporns O (2011). Weight-conserving characterization of complex functional brain "
     "networks. NeuroImage 56, 2068-2079."},
    {"c-score", "Stone and Roberts 1990",
     "Stone L, Roberts A (1990). The checkerboard score and species distributions. Oecologia 85, "
     "74-79."},
    {"curveball", "Strona et al. 2014",
     "Strona G, Nappo D, Boccacci F, Fattorini S, San-Miguel-Ayanz J (2014). A fast and unbiased "
     "procedure to randomize ecological binary matrices with fixed row and column totals. Nature "
     "Communications 5, 4114."},
    {"clustering", "Watts and Strogatz 1998",
     "Watts DJ, Strogatz SH (1998). Collective dynamics of 'small-world' networks. Nature 393, "
     "440-442."},
    {"max-statistic", "Westfall and Young 1993",
     "Westfall PH, Young SS (1993). Resampling-Based Multiple Testing. Wiley."},
};

typedef struct paragraph {
    nn_page *page;
    FILE *out;
    bool cited[NN_COUNT(WORKS)];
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
    for (size_t i = 0; topic && i < NN_COUNT(WORKS); i++) {
        if (nn_is_one_of(nn_span_of(topic), WORKS[i].topics)) {
            fprintf(paragraph->out, "%s%s", cited++ ? "; " : " (", WORKS[i].citation);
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
    for (size_t i = 0; i < NN_COUNT(WORKS); i++)
        if (paragraph->cited[i])
            fprintf(page->out, "%s\n", WORKS[i].reference);
    nn_page_end_lines(page, "p");
    fputs("</div>\n", page->out);
}

static void describe_null(paragraph *text, const nullnet_null_result *null, nullnet_kind kind) {
    fprintf(text->out, " The null model %s", null->null->name);
    cite(text, "", null->null->name);
    fprintf(text->out, " holds fixed %s; we %s %zu graphs", null->null->holds_fixed,
            null->facts.enumerated ? "enumerated its" : "drew", null->samples);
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
        cite(text,
             " With f of T random graphs at least as extreme as the data, p is (f + 1)/(T + 1)",
             "p-value");
    if (result->options.stop_early)
        cite(text, ", unless sampling stopped early by the sequential rule", "stop-early");
    fprintf(text->out, "%s %s", counted ? "." : "", tails[result->options.tail]);
    if (result->options.correction == NULLNET_CORRECT_FDR) {
        cite(text, " We controlled the false discovery rate among each metric's nodes", "fdr");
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
    fputs(" with their values in random graphs. Loops were dropped and repeated edges merged.",
          text.out);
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
