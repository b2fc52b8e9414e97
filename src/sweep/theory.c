#include "sweep/theory.h"

#include <math.h>
#include <string.h>

#include <nullnet/pattern.h>

#include "generate/surface.h"

static const char DENSITY_PREFIX[] = "hom-density/";

/* Inclusion and exclusion loses about 0.43 digits for each expected isolated node. */
constexpr double MOST_ISOLATED_FOR_SUM = 10;

bool nn_is_plain_gnp(const nullnet_model *model) {
    return strcmp(model->name, "gnp") == 0 && !model->directed && isnan(model->second_mode);
}

bool nn_is_block_model(const nullnet_model *model) {
    return strcmp(model->name, "blocks") == 0;
}

static bool is_graphon(const nullnet_model *model) {
    return strcmp(model->name, "graphon") == 0 || (model->fit && nn_fit_is_graphon(model->fit));
}

/* The expected number of sets of k nodes that are all isolated. */
static double isolated_sets(double n, double p, unsigned k) {
    double log_sets = 0, pairs = k * (n - k) + k * (k - 1.0) / 2;
    for (unsigned i = 0; i < k; i++)
        log_sets += log(fmax(n - i, 0) / (i + 1));
    return exp(log_sets + (pairs > 0 ? pairs * log1p(-p) : 0));
}

static double chance_of_none_isolated(double n, double p) {
    double chance = 0;
    for (unsigned k = 0; k <= fmin(n, 200); k++)
        chance += (k % 2 ? -1 : 1) * isolated_sets(n, p, k);
    return fmin(fmax(chance, 0), 1);
}

static void add_gnp_theory(double n, double p, nullnet_point *point) {
    double isolated = isolated_sets(n, p, 1), square = isolated + 2 * isolated_sets(n, p, 2);
    bool none_isolated = strcmp(point->metric, "no-isolated") == 0;
    if (strcmp(point->metric, "isolated") == 0)
        point->theory = isolated;
    if (strcmp(point->metric, "edges") == 0)
        point->theory = n * (n - 1) / 2 * p;
    if (strcmp(point->metric, "triangles") == 0)
        point->theory = n * (n - 1) * (n - 2) / 6 * p * p * p;
    if (none_isolated) {
        point->theory = isolated <= MOST_ISOLATED_FOR_SUM ? chance_of_none_isolated(n, p) : NAN;
        point->lower_bound = fmax(1 - isolated, 0);
    }
    /* A connected graph has no isolated node, so the same upper bound holds. */
    if (none_isolated || (n > 1 && strcmp(point->metric, "connected") == 0)) {
        point->upper_bound = isolated > 0 ? fmax(1 - isolated * isolated / square, 0) : 1;
        point->limit = exp(-exp(log(n) - n * p));
    }
}

static nullnet_status add_graphon_limit(const nullnet_model *model, const nullnet_run_options *run,
                                        nullnet_point *point, nullnet_error *error) {
    nullnet_graphon graphon = {model->formula, model->graphon, model->graphon_data, model->matrix};
    nullnet_subject own = {.graphon = &graphon}, *fitted = nullptr;
    nullnet_hom_result *pattern = nullptr, *edge = nullptr;
    nullnet_hom_options options = {point->metric + strlen(DENSITY_PREFIX)};
    nullnet_status status =
        model->fit ? nullnet_subject_of_fit(model->fit, &fitted, error) : NULLNET_OK;
    if (status == NULLNET_OK)
        status = nullnet_hom(fitted ? fitted : &own, &options, run, &pattern, error);
    if (status == NULLNET_OK && !isnan(model->rho))
        status = nullnet_hom(&own, &(nullnet_hom_options){"K2"}, run, &edge, error);
    if (status == NULLNET_OK)
        point->limit =
            pattern->density * (edge ? pow(model->rho / edge->density, pattern->pattern_edges) : 1);
    nullnet_hom_result_free(pattern);
    nullnet_hom_result_free(edge);
    nullnet_subject_free(fitted);
    return status == NULLNET_TOO_LARGE ? NULLNET_OK : status;
}

nullnet_status nn_add_theory(const nullnet_model *model, const nullnet_run_options *run,
                             nullnet_point *point, nullnet_error *error) {
    point->theory = point->lower_bound = point->upper_bound = point->limit = NAN;
    if (nn_is_plain_gnp(model))
        add_gnp_theory(model->nodes, model->p, point);
    if (strcmp(point->metric, "recovery") == 0 && point->signal <= 1 + 1e-9)
        point->limit = 0;
    return is_graphon(model) && strncmp(point->metric, DENSITY_PREFIX, strlen(DENSITY_PREFIX)) == 0
               ? add_graphon_limit(model, run, point, error)
               : NULLNET_OK;
}

nullnet_metric_options nn_metrics_with_theory(const nullnet_model *model,
                                              nullnet_metric_options asked,
                                              const nullnet_metric **list) {
    static const char *const thresholds[] = {"isolated", "no-isolated", "connected"};
    bool has_patterns = asked.pattern_count > 0 || asked.size > 0;
    if (asked.count > 0)
        return asked;
    asked.list = list;
    asked.parts = nullptr;
    if (is_graphon(model)) {
        list[asked.count++] = nullnet_metric_find("hom-density", nullptr);
        asked.size = has_patterns ? asked.size : 3;
    }
    if (nn_is_block_model(model) && !has_patterns)
        list[asked.count++] = nullnet_metric_find("recovery", nullptr);
    for (; nn_is_plain_gnp(model) && !has_patterns && asked.count < NN_THEORY_METRICS;
         asked.count++)
        list[asked.count] = nullnet_metric_find(thresholds[asked.count], nullptr);
    return asked;
}
