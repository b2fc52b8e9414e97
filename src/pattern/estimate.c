/* Estimates a count by following the plan along one random branch, and weighing the branch by the
 * inverse of its chance (Knuth 1975). Images are drawn by degree, since hubs have the most below
 * them; the last steps are counted, not drawn. */
#include "base/error.h"
#include "base/random.h"
#include "pattern/count.h"

typedef struct prospector {
    nn_map map;
    nullnet_random *random;
    const double *cumulative; /* weights of the ranks, for the first step */
} prospector;

static double weight_of(const nn_host *host, uint32_t rank) {
    return 1.0 + nn_ranked_degree(host->sides[0], rank) + nn_ranked_degree(host->sides[1], rank);
}

/* Returns the total weight. */
static double draw_root(prospector *prospector) {
    const double *cumulative = prospector->cumulative;
    uint32_t low = 0, high = prospector->map.host->sides[0]->nodes - 1;
    double total = cumulative[high], target = nullnet_random_unit(prospector->random) * total;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (cumulative[middle] > target)
            high = middle;
        else
            low = middle + 1;
    }
    prospector->map.images[0] = low;
    return total;
}

static double draw_image(prospector *prospector, unsigned index, nn_images images) {
    double total = 0;
    for (uint32_t i = 0; i < images.count; i++)
        total += weight_of(prospector->map.host, images.ranks[i]);
    double target = nullnet_random_unit(prospector->random) * total;
    for (uint32_t i = images.count; target >= 0 && i-- > 0;)
        target -= weight_of(prospector->map.host, prospector->map.images[index] = images.ranks[i]);
    return total;
}

static double follow(prospector *prospector, unsigned index) {
    const nn_step *steps = prospector->map.plan->steps;
    nn_images images = nn_allowed_images(&prospector->map, index);
    if (!steps[index].children || images.count == 0)
        return pow(images.count, steps[index].copies);
    double estimate = index == 0 ? draw_root(prospector) : draw_image(prospector, index, images);
    estimate /= weight_of(prospector->map.host, prospector->map.images[index]);
    NN_FOR_EACH_BIT(child, steps[index].children)
        estimate *= estimate > 0 ? follow(prospector, child) : 0;
    return estimate;
}

nullnet_status nn_estimate_count(const nn_counter *counter, const nn_formula *formula,
                                 size_t samples, nn_estimate *estimate) {
    const nn_term *term = formula->terms;
    uint32_t nodes = counter->host->sides[0]->nodes;
    double *cumulative = nn_scratch_reserve(&counter->space->spare, nodes, sizeof *cumulative);
    nullnet_random random;
    nn_random_start(&random, counter->job->run.seed, "maps", 0);
    prospector prospectors[NN_PATTERN_NODES];
    nn_map_space spaces[NN_PATTERN_NODES] = {};
    bool created = cumulative != nullptr;
    for (unsigned i = 0; created && i < term->count; i++) {
        prospectors[i] = (prospector){.random = &random, .cumulative = cumulative};
        created = nn_map_create(&prospectors[i].map, counter->host,
                                &formula->plans[term->factors[i]], &spaces[i]);
    }
    for (uint32_t rank = 0; created && rank < nodes; rank++)
        cumulative[rank] = (rank > 0 ? cumulative[rank - 1] : 0) + weight_of(counter->host, rank);
    nullnet_status status = created ? NULLNET_OK : nn_no_memory(counter->error);
    nn_job_stage(counter->job, "sampling maps", samples);
    *estimate = (nn_estimate){0, 0};
    for (size_t sample = 0; status == NULLNET_OK && sample < samples; sample++) {
        double value = 1.0 / formula->divisor;
        for (unsigned i = 0; i < term->count; i++)
            value *= follow(&prospectors[i], 0);
        nn_estimate_add(estimate, sample, value);
        if (sample % 256 == 0) {
            counter->job->done = sample;
            status = nn_job_poll(counter->job, counter->error);
        }
    }
    nn_estimate_finish(estimate, samples);
    NN_FREE_SCRATCHES(&spaces);
    return status;
}
