/* A null model prepared for one graph: the calls that nullnet_null describes, in order. */
#ifndef NN_NULL_SAMPLER_H
#define NN_NULL_SAMPLER_H

#include <nullnet/null.h>

#include "base/job.h"
#include "derive/derive.h"
#include "null/correlations.h"

typedef struct nn_sampler {
    const nullnet_null *null;
    const nullnet_null *law;   /* the null, or its stand-in */
    bool is_trusted;           /* its samples need no check */
    const nullnet_graph *data; /* derived from the request's network; may be NULL */
    nullnet_null_request request;
    nullnet_null_facts facts;
    void *plan;
} nn_sampler;

/* Belongs to one thread. Starts as all zeros. */
typedef struct nn_sampler_worker {
    void *own;
    nn_derive_space space;
} nn_sampler_worker;

static inline bool nn_keeps_weights(const nullnet_null *null) {
    return null->keeps ? null->keeps & NULLNET_USES_WEIGHTS : null->uses != 0;
}

static inline unsigned nn_randomised_by(const nullnet_null *null) {
    return null->randomises ? null->randomises : null->uses ? null->uses : NULLNET_USES_EDGES;
}

#define NN_METRICS_OF_WEBS "h2 weighted-nodf barber-modularity"

extern const nullnet_option nn_steps_option;
/* For the nulls whose one option of their own is --forbid. */
extern const nullnet_option *const nn_options_with_forbid[];
/* The options of every null, and then those of each, once; then NULL. */
const nullnet_option *nn_null_option_at(size_t index);

/* The row for that null and sampler, or else `null` itself. `sampler` may be NULL. */
const nullnet_null *nn_null_by_sampler(const nullnet_null *null, const char *sampler);
bool nn_null_is_built_in(const nullnet_null *null);
/* A sampler implies `degree`, whatever the data. */
nullnet_status nn_default_null(const nullnet_null_options *options, nn_weights_kind weights,
                               const nullnet_null **null, nullnet_error *error);
/* Refuses options that none of the nulls would use. */
nullnet_status nn_check_null_options(const nullnet_null_options *options,
                                     const nullnet_null *const *nulls, size_t count,
                                     nullnet_error *error);
nullnet_status nn_check_null_fits(const nullnet_null *null, const nullnet_graph *graph,
                                  nullnet_error *error);

/* The request has either the data as its `network`, or a bare `graph`. Free the sampler even on
 * failure. */
nullnet_status nn_sampler_create(nn_sampler *sampler, const nullnet_null *null,
                                 nullnet_null_request request, nullnet_error *error);
void nn_sampler_free(nn_sampler *sampler);

/* Draws the sample whose index and variant are set, and derives it as the data was derived. */
nullnet_status nn_sampler_draw(const nn_sampler *sampler, nn_sampler_worker *worker,
                               nullnet_sample *sample, nullnet_error *error);
/* Its two stages. `data` is the sampler's own, or another graph from the same ancestor. */
nullnet_status nn_sampler_draw_whole(const nn_sampler *sampler, nn_sampler_worker *worker,
                                     nullnet_sample *sample, nullnet_error *error);
nullnet_status nn_sampler_derive(const nn_sampler *sampler, const nullnet_graph *data,
                                 nn_sampler_worker *worker, nullnet_sample *sample,
                                 nullnet_error *error);
/* The first stage from a stream of the caller's, as for a sample that is a step. */
nullnet_status nn_sampler_draw_by(const nn_sampler *sampler, nn_sampler_worker *worker,
                                  nullnet_random *random, nullnet_sample *sample,
                                  nullnet_error *error);
void nn_sampler_free_worker(const nn_sampler *sampler, nn_sampler_worker *worker);

#endif
