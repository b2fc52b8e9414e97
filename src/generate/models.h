/* The generators, a file each. src/draw/generate.c has their table. */
#ifndef NN_GENERATE_MODELS_H
#define NN_GENERATE_MODELS_H

#include "base/error.h"
#include "base/memory.h"
#include "generate/pairs.h"

/* The model's parameters are known to be those that it takes, and each within its own range. The
 * emitter's shape is set from them, if they give one. */
typedef struct nn_generation {
    const nullnet_model *model;
    nullnet_random random;
    nn_emitter emitter;
    nullnet_generated *result;
    nullnet_error *error;
} nn_generation;

typedef nullnet_status nn_generator(nn_generation *generation);

nn_generator nn_generate_gnm, nn_generate_gnp, nn_generate_pa, nn_generate_chung_lu,
    nn_generate_blocks, nn_generate_overlap, nn_generate_graphon, nn_generate_fitted;

static inline bool nn_given(double parameter) {
    return !isnan(parameter);
}

static inline size_t nn_length_of(nullnet_numbers list) {
    return list.rows * list.columns;
}

/* Room for the result's planted values, all zeros; NULL if memory ran out. */
static inline nullnet_planted *nn_plant(nn_generation *generation, size_t count,
                                        const char *group_name, const char *value_name) {
    nullnet_generated *result = generation->result;
    result->planted_count = count;
    result->group_name = group_name;
    result->value_name = value_name;
    return result->planted = nn_allocate_zeroed(count, sizeof *result->planted);
}

/* Of the model `blocks`, in whichever form it was given. */
size_t nn_count_blocks(const nullnet_model *model);
double nn_block_rate(const nullnet_model *model, double nodes, size_t a, size_t b);

/* Links nodes of blocks a and b with chance scale * matrix[a][b] times their two weights. */
nullnet_status nn_link_blocks(nn_generation *generation, const nullnet_planted *nodes,
                              nullnet_numbers matrix, double scale);

/* Links the planted members of each community, which come together, and any pair with chance
 * `outliers`. */
nullnet_status nn_link_communities(nn_generation *generation, double outliers);

/* Draws the degrees of the emitter's nodes from the model's distribution; with an even sum if
 * asked. Release them with free(). */
nullnet_status nn_draw_degrees(nn_generation *generation, bool even_sum, nullnet_degrees **degrees);

/* Preferential attachment with exactly shape->count edges: a clique, and then newcomers that bring
 * k or k + 1 edges, spread evenly. `last_joined` has an entry a node. */
void nn_attach(const nullnet_edge_list *shape, nullnet_random *random, uint32_t *last_joined,
               nullnet_edge *edges);

/* The maximum-entropy law with given expected degrees: nodes with weights x and y are linked with
 * chance xy / (1 + xy). Free the groups even on failure. */
nullnet_status nn_chung_lu_fit(nn_groups *groups, const double *degrees, uint32_t count,
                               nullnet_error *error);
bool nn_chung_lu_draw(const nn_groups *groups, nullnet_random *random, nn_emitter *emitter);

#endif
