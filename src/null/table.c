/* The built-in null models, and their other samplers. */
#include <string.h>

#include "base/lookup.h"
#include "base/memory.h"
#include "graph/graph.h"
#include "io/surroundings.h"
#include "null/sampler.h"

// clang-format off
#define NULLS(ROW) \
    ROW(degree) \
    ROW(gnm) \
    ROW(gnp) \
    ROW(connected) \
    ROW(joint_degree) \
    ROW(reciprocity) \
    ROW(dyads) \
    ROW(rows) \
    ROW(columns) \
    ROW(space) \
    ROW(configuration) \
    ROW(chung_lu) \
    ROW(pa) \
    ROW(weights) \
    ROW(strength) \
    ROW(wiring_strength) \
    ROW(margins) \
    ROW(margins_fill) \
    ROW(spectrum) \
    ROW(shift) \
    ROW(labels) \
    ROW(blocks) \
    ROW(graphon) \
    ROW(matched) \
    ROW(relabel) \
    ROW(groups)

/* The samplers of `degree` come first, and name them all. */
#define OTHER_SAMPLERS(ROW) \
    ROW(degree_curveball) \
    ROW(degree_mobility) \
    ROW(degree_restart) \
    ROW(degree_importance) \
    ROW(degree_exact) \
    ROW(gnm_exact)
// clang-format on

#define DECLARE(name) extern const nullnet_null nn_null_##name;
#define ADDRESS(name) &nn_null_##name,

NULLS(DECLARE)
OTHER_SAMPLERS(DECLARE)
static const nullnet_null *const TABLE[] = {NULLS(ADDRESS)};
static const nullnet_null *const SAMPLERS[] = {&nn_null_degree, OTHER_SAMPLERS(ADDRESS)};

const nullnet_null *nullnet_null_at(size_t index) {
    return index < NN_COUNT(TABLE) ? TABLE[index] : nullptr;
}

static const char *name_at(size_t index) {
    return index < NN_COUNT(TABLE) ? TABLE[index]->name : nullptr;
}

const nullnet_null *nullnet_null_find(const char *name, nullnet_error *error) {
    return nullnet_null_at(nn_lookup(name_at, "null model", name, error));
}

const char *nullnet_sampler_at(size_t index) {
    bool listed =
        index < NN_COUNT(SAMPLERS) && strcmp(SAMPLERS[index]->name, SAMPLERS[0]->name) == 0;
    return listed ? SAMPLERS[index]->sampler : nullptr;
}

const nullnet_null *nn_null_by_sampler(const nullnet_null *null, const char *sampler) {
    for (size_t i = 0; sampler && i < NN_COUNT(SAMPLERS); i++)
        if (strcmp(SAMPLERS[i]->name, null->name) == 0 &&
            strcmp(SAMPLERS[i]->sampler, sampler) == 0)
            return SAMPLERS[i];
    return null;
}

bool nn_null_is_built_in(const nullnet_null *null) {
    const nullnet_null *found = nullnet_null_find(null->name, nullptr);
    return found && nn_null_by_sampler(found, null->sampler) == null;
}

nullnet_status nn_default_null(const nullnet_null_options *options, nn_weights_kind weights,
                               const nullnet_null **null, nullnet_error *error) {
    *null = options->sampler || nn_forbids(options) ? &nn_null_degree
            : weights == NN_CORRELATIONS            ? &nn_null_spectrum
            : weights == NN_SERIES                  ? &nn_null_shift
                                                    : &nn_null_degree;
    if (weights != NN_FOLDED_CORRELATIONS || options->sampler)
        return NULLNET_OK;
    return NN_FAIL(error, NULLNET_BAD_INPUT,
                   "these weights look like correlations that lost their signs, and then even pure "
                   "noise is significant against every null; give the signed correlations, or if "
                   "they are something else, add --null degree");
}

nullnet_status nn_check_null_fits(const nullnet_null *null, const nullnet_graph *graph,
                                  nullnet_error *error) {
    if (!null->draw)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "the null model '%s' is not built in, so its functions must be given",
                       null->name);
    graph = nn_graph_to_randomise(graph, null->start);
    if (null->uses & NULLNET_USES_WEIGHTS && !graph->weights)
        return NN_FAIL(error, NULLNET_BAD_INPUT,
                       "the null model '%s' needs weights; if the file has them, add --weighted",
                       null->name);
    if (null->uses & NULLNET_USES_ATTRIBUTES && graph->attribute_count == 0)
        return NN_FAIL(error, NULLNET_BAD_INPUT,
                       "the null model '%s' needs a node attribute; give a table with --attributes",
                       null->name);
    return nn_graph_require(graph, null->kinds, null->sampler ? "sampler" : "null model",
                            null->sampler ? null->sampler : null->name, error);
}
