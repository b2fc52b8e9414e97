/* Homomorphism densities of a graphon. On steps, the plan is followed from its leaves up, with a
 * table for each step over all images of its context. */
#include "base/error.h"
#include "base/random.h"
#include "generate/surface.h"
#include "pattern/count.h"

/* In entries of a step's table times images.  */
constexpr double MOST_WORK = 2e9;
constexpr double MOST_ENTRIES = 5e7;

constexpr int WIDEST_FOR_QUADRATURE = 4;
constexpr int DEFAULT_SAMPLES = 1000000;

typedef struct integrator {
    const nn_steps *steps;
    const nn_plan *plan;
    double *tables[NN_PATTERN_NODES];
    size_t images[NN_PATTERN_NODES];
} integrator;

/* The last step of a context varies fastest, and a child's context ends with its parent. */
static size_t entry_of(const integrator *integrator, unsigned context) {
    size_t entry = 0;
    NN_FOR_EACH_BIT(step, context)
        entry = entry * integrator->steps->count + integrator->images[step];
    return entry;
}

static double integrate_step(integrator *integrator, unsigned index, double *products) {
    const nn_step *steps = integrator->plan->steps, *step = &steps[index];
    size_t count = integrator->steps->count, factors = 0;
    const double *rows[3 * NN_PATTERN_NODES];
    integrator->images[index] = 0;
    for (unsigned r = 0; r < step->rule_count; r++)
        rows[factors++] =
            integrator->steps->values + integrator->images[step->rules[r].step] * count;
    NN_FOR_EACH_BIT(child, step->children)
        rows[factors++] = integrator->tables[child] + entry_of(integrator, steps[child].context);
    for (size_t x = 0; x < count; x++)
        products[x] = integrator->steps->widths[x];
    for (size_t k = 0; k < factors; k++)
        for (size_t x = 0; x < count; x++)
            products[x] *= rows[k][x];
    double sum = 0;
    for (size_t x = 0; x < count; x++)
        sum += products[x];
    return step->copies == 1 ? sum : pow(sum, step->copies);
}

static nullnet_status integrate_plan(const nn_steps *steps, const nn_plan *plan, nullnet_job *job,
                                     double *density, nullnet_error *error) {
    integrator integrator = {.steps = steps, .plan = plan};
    double *products = nn_allocate(steps->count, sizeof *products);
    nullnet_status status = NULLNET_OK;
    for (unsigned index = plan->count; status == NULLNET_OK && index-- > 0;) {
        unsigned context = plan->steps[index].context;
        size_t entries = (size_t)llround(pow((double)steps->count, __builtin_popcount(context)));
        double *table = integrator.tables[index] = nn_allocate(entries, sizeof *table);
        status = table && products ? NULLNET_OK : nn_no_memory(error);
        for (size_t entry = 0; status == NULLNET_OK && entry < entries; entry++) {
            size_t place = entries;
            NN_FOR_EACH_BIT(step, context)
                integrator.images[step] = entry / (place /= steps->count) % steps->count;
            table[entry] = integrate_step(&integrator, index, products);
            *density = table[entry];
            status = entry % 4096 == 0 ? nn_job_poll(job, error) : NULLNET_OK;
        }
    }
    for (unsigned index = 0; index < plan->count; index++)
        free(integrator.tables[index]);
    free(products);
    return status;
}

static int widest_context(const nn_formula *formula) {
    int widest = 0;
    for (size_t i = 0; i < formula->plan_count; i++)
        for (unsigned step = 0; step < formula->plans[i].count; step++)
            widest = NN_MAX(widest, __builtin_popcount(formula->plans[i].steps[step].context));
    return widest;
}

static nullnet_status integrate(const nullnet_graphon *graphon, size_t cells,
                                const nn_formula *formula, nullnet_job *job, double *density,
                                nullnet_error *error) {
    nn_steps steps;
    nullnet_status status = nn_steps_of(graphon, cells, 4, &steps, error);
    double entries = pow((double)steps.count, widest_context(formula)), factor = 1;
    if (status == NULLNET_OK &&
        (entries > MOST_ENTRIES || entries * (double)steps.count > MOST_WORK))
        status =
            NN_FAIL(error, NULLNET_TOO_LARGE,
                    "this pattern is too dense for a graphon of %zu steps; estimate its density "
                    "with 'nullnet hom --samples 1000000'",
                    steps.count);
    *density = 1;
    for (unsigned i = 0; status == NULLNET_OK && i < formula->terms->count; i++) {
        status = integrate_plan(&steps, &formula->plans[formula->terms->factors[i]], job, &factor,
                                error);
        *density *= factor;
    }
    free(steps.widths);
    return status;
}

static nullnet_status sample(const nullnet_graphon *graphon, const nn_pattern *pattern,
                             size_t samples, nullnet_job *job, nn_estimate *density,
                             nullnet_error *error) {
    nn_surface surface;
    nullnet_random random;
    nn_random_start(&random, job->run.seed, "maps", 0);
    nullnet_status status = nn_surface_open(&surface, graphon, error);
    for (size_t i = 0; status == NULLNET_OK && i < samples; i++) {
        double positions[NN_PATTERN_NODES], product = 1;
        for (unsigned v = 0; v < pattern->nodes; v++) {
            positions[v] = nullnet_random_unit(&random);
            NN_FOR_EACH_BIT(u, pattern->out[v] & ((1U << v) - 1))
                product *= nn_surface_at(positions[u], positions[v], &surface);
        }
        nn_estimate_add(density, i, product);
        status = i % 4096 == 0 ? nn_job_poll(job, error) : NULLNET_OK;
    }
    nn_estimate_finish(density, samples);
    nn_surface_close(&surface);
    return status;
}

size_t nn_graphon_samples(const nullnet_graphon *graphon, const nn_formula *formula) {
    return (graphon->formula || graphon->function) &&
                   widest_context(formula) > WIDEST_FOR_QUADRATURE
               ? DEFAULT_SAMPLES
               : 0;
}

nullnet_status nn_graphon_density(const nullnet_graphon *graphon, const nn_formula *formula,
                                  size_t samples, nullnet_job *job, nn_estimate *density,
                                  nullnet_error *error) {
    /* By the widest context. Round numbers put the usual steps, at halves, thirds, quarters and
     * tenths, on the cells' borders. */
    static const size_t cell_counts[WIDEST_FOR_QUADRATURE + 1] = {180, 180, 60, 12, 6};
    *density = (nn_estimate){0, 0};
    if ((samples = samples ? samples : nn_graphon_samples(graphon, formula)) > 0) {
        nn_steps checked;
        nullnet_status status = nn_steps_of(graphon, 60, 1, &checked, error);
        free(checked.widths);
        return status == NULLNET_OK
                   ? sample(graphon, &formula->pattern, samples, job, density, error)
                   : status;
    }
    size_t cells = cell_counts[NN_MIN(widest_context(formula), WIDEST_FOR_QUADRATURE)];
    nullnet_status status = integrate(graphon, cells, formula, job, &density->mean, error);
    /* One other grid could agree by chance across a step. */
    for (size_t other = 1;
         status == NULLNET_OK && other <= 3 && (graphon->formula || graphon->function); other++) {
        double coarse;
        status = integrate(graphon, cells / 2 + other - 2, formula, job, &coarse, error);
        density->error = fmax(density->error, fabs(density->mean - coarse));
    }
    return status;
}
