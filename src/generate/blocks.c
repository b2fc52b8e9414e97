/* The stochastic block model, plain and degree-corrected: P = theta_i theta_j B. */
#include "generate/models.h"
#include "graph/graph.h"

constexpr int MOST_BLOCKS = 4096;

typedef struct block_pair {
    const double *weights;
    double rate;
} block_pair;

static inline double chance_of(void *opaque, uint32_t row, uint32_t column) {
    const block_pair *pair = opaque;
    return pair->weights[row] * pair->weights[column] * pair->rate;
}

typedef struct block_summary {
    double heaviest, runner_up, total;
} block_summary;

/* Also finds roughly how many edges to expect. */
static nullnet_status check_chances(nn_generation *generation, const block_summary *blocks,
                                    nullnet_numbers matrix, double scale, double *edges) {
    bool directed = generation->emitter.shape.kind == NULLNET_DIRECTED;
    for (size_t a = 0; a < matrix.rows; a++) {
        for (size_t b = 0; b < matrix.rows; b++) {
            double rate = scale * matrix.values[a * matrix.rows + b];
            double highest =
                rate * blocks[a].heaviest * (a == b ? blocks[a].runner_up : blocks[b].heaviest);
            if (!directed &&
                matrix.values[a * matrix.rows + b] != matrix.values[b * matrix.rows + a])
                return NN_FAIL(generation->error, NULLNET_BAD_OPTION,
                               "the matrix of an undirected model must be symmetric, but differs "
                               "between blocks %zu and %zu",
                               a, b);
            if (highest > 1 + 1e-12)
                return NN_FAIL(generation->error, NULLNET_BAD_OPTION,
                               "the probability of an edge between blocks %zu and %zu reaches %g, "
                               "which is above 1",
                               a, b, highest);
            *edges += rate * blocks[a].total * blocks[b].total / (directed ? 1 : 2);
        }
    }
    return NULLNET_OK;
}

static void link_groups(nn_generation *generation, const nn_groups *groups, nullnet_numbers matrix,
                        double scale, bool plain) {
    nn_emitter *emitter = &generation->emitter;
    const nn_group *end = groups->groups + groups->count;
    for (const nn_group *a = groups->groups; a < end; a++) {
        for (const nn_group *b = groups->groups;
             b < (emitter->shape.kind == NULLNET_DIRECTED ? end : a + 1); b++) {
            block_pair pair = {groups->weights,
                               scale * matrix.values[a->block * matrix.rows + b->block]};
            if (!nn_link_pairs(emitter, &generation->random, a->places, b->places,
                               fmin(1, pair.rate * a->heaviest * b->heaviest),
                               plain ? nullptr : chance_of, &pair, groups->nodes))
                return;
        }
    }
}

nullnet_status nn_link_blocks(nn_generation *generation, const nullnet_planted *nodes,
                              nullnet_numbers matrix, double scale) {
    nn_emitter *emitter = &generation->emitter;
    block_summary *blocks = nn_allocate_zeroed(matrix.rows, sizeof *blocks);
    if (!blocks)
        return nn_no_memory(generation->error);
    bool plain = true;
    for (uint32_t node = 0; node < emitter->shape.nodes; node++) {
        block_summary *block = &blocks[nodes[node].group];
        double weight = nodes[node].value;
        *block =
            (block_summary){.heaviest = NN_MAX(block->heaviest, weight),
                            .runner_up = NN_MAX(block->runner_up, NN_MIN(block->heaviest, weight)),
                            .total = block->total + weight};
        plain &= weight == 1;
    }
    double edges = 0;
    nn_groups groups = {};
    emitter->status = check_chances(generation, blocks, matrix, scale, &edges);
    if (emitter->status == NULLNET_OK && !nn_groups_create(&groups, nodes, emitter->shape.nodes))
        emitter->status = nn_no_memory(generation->error);
    if (emitter->status == NULLNET_OK &&
        nn_emitter_expect(emitter, fmin(edges, (double)nn_possible_edges(&emitter->shape))))
        link_groups(generation, &groups, matrix, scale, plain);
    nn_groups_free(&groups);
    free(blocks);
    return emitter->status;
}

static nullnet_status count_nodes(nn_generation *generation, size_t blocks) {
    const nullnet_model *model = generation->model;
    double total = model->sizes.values ? 0 : model->nodes;
    for (size_t block = 0; model->sizes.values && block < blocks; block++)
        total += model->sizes.values[block] == floor(model->sizes.values[block])
                     ? model->sizes.values[block]
                     : NAN;
    const char *fault = nullptr;
    if (!(total >= 1 && total <= NULLNET_MAX_NODES) ||
        (nn_given(model->nodes) && total != model->nodes))
        fault = "--sizes must be whole numbers, with a sum that is a possible number of nodes and "
                "equals any --nodes";
    else if (blocks < 1 || blocks > MOST_BLOCKS ||
             (nn_given(model->k) && model->k != (double)blocks))
        fault =
            "give from 1 to 4096 blocks, by --k, --sizes or --matrix, and the same number by each";
    else if (model->matrix.values &&
             (model->matrix.rows != blocks || model->matrix.columns != blocks))
        fault = "--matrix must have a row and a column for each block";
    else if (model->theta.values && (double)nn_length_of(model->theta) != total)
        fault = "--theta must have a number for each node";
    if (fault)
        return NN_FAIL(generation->error, NULLNET_BAD_OPTION, "%s", fault);
    generation->emitter.shape.nodes = (uint32_t)total;
    return NULLNET_OK;
}

size_t nn_count_blocks(const nullnet_model *model) {
    return model->sizes.values  ? nn_length_of(model->sizes)
           : nn_given(model->k) ? (size_t)model->k
                                : model->matrix.rows;
}

/* An arc counts in the degree of both its ends. */
double nn_block_rate(const nullnet_model *model, double nodes, size_t a, size_t b) {
    if (model->matrix.values)
        return model->matrix.values[a * model->matrix.rows + b];
    if (!nn_given(model->signal))
        return a == b ? model->within : model->between;
    double contrast = model->signal > 0 ? sqrt(model->signal / model->degree) : 0;
    return model->degree / nodes / (model->directed ? 2 : 1) *
           (1 + contrast * (a == b ? model->k - 1 : -1));
}

nullnet_status nn_generate_blocks(nn_generation *generation) {
    const nullnet_model *model = generation->model;
    size_t blocks = nn_count_blocks(model);
    if (nn_given(model->signal) && model->theta.values)
        return NN_FAIL(generation->error, NULLNET_BAD_OPTION,
                       "--theta would change the signal; give --within and --between with it");
    if (model->signal > model->degree)
        return NN_FAIL(generation->error, NULLNET_BAD_OPTION,
                       "--signal is at most --degree, where no edge is left between blocks");
    nullnet_status status = count_nodes(generation, blocks);
    if (status != NULLNET_OK)
        return status;
    uint32_t nodes = generation->emitter.shape.nodes;
    nullnet_planted *planted =
        nn_plant(generation, nodes, "block", model->theta.values ? "theta" : nullptr);
    double *rates = nn_allocate(blocks * blocks, sizeof *rates);
    for (size_t i = 0; rates && i < blocks * blocks; i++)
        rates[i] = nn_block_rate(model, nodes, i / blocks, i % blocks);
    for (uint32_t block = 0, node = 0; planted && block < blocks; block++) {
        size_t end = model->sizes.values ? node + (size_t)model->sizes.values[block]
                                         : (size_t)nodes * (block + 1) / blocks;
        for (; node < end; node++)
            planted[node] =
                (nullnet_planted){.node = node,
                                  .group = block,
                                  .value = model->theta.values ? model->theta.values[node] : 1};
    }
    status = planted && rates
                 ? nn_link_blocks(
                       generation, planted,
                       (nullnet_numbers){.values = rates, .rows = blocks, .columns = blocks}, 1)
                 : nn_no_memory(generation->error);
    free(rates);
    return status;
}
