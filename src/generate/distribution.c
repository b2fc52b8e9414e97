/* Degrees drawn independently from "binomial:P", "power-law:EXPONENT[,LEAST[,MOST]]" or
 * "table:W0,W1,...". */
#include <string.h>

#include "base/binomial.h"
#include "base/span.h"
#include "generate/models.h"
#include "graph/degrees.h"

constexpr int MOST_TRIES_FOR_EVEN_SUM = 200;

static nullnet_status bad_distribution(nullnet_error *error) {
    return NN_FAIL(
        error, NULLNET_BAD_OPTION,
        "--distribution takes binomial:P with 0 < P < 1; power-law:EXPONENT[,LEAST[,MOST]] with "
        "whole "
        "1 <= LEAST <= MOST < nodes; or table:W0,W1,... with the weight of each degree from 0");
}

static nullnet_status tabulate(nn_count_law *law, const char *text, nullnet_numbers given,
                               uint32_t nodes, nullnet_error *error) {
    size_t count = nn_length_of(given);
    const double *values = given.values;
    if (nn_starts_with(nn_span_of(text), "binomial:")) {
        if (count != 1 || !(values[0] > 0 && values[0] < 1))
            return bad_distribution(error);
        return nn_binomial_create(law, nodes - 1, values[0]) ? NULLNET_OK : nn_no_memory(error);
    }
    bool table = nn_starts_with(nn_span_of(text), "table:");
    double least = table       ? 0
                   : count > 1 ? values[1]
                               : 1,
           most = table       ? (double)count - 1
                  : count > 2 ? values[2]
                              : nodes - 1.0;
    bool valid = table ? given.rows == 1 || given.columns == 1
                       : nn_starts_with(nn_span_of(text), "power-law:") && count <= 3 &&
                             least >= 1 && least <= most && most < nodes && least == floor(least) &&
                             most == floor(most);
    if (!valid)
        return bad_distribution(error);
    *law = (nn_count_law){.least = (uint64_t)least,
                          .most = (uint64_t)most,
                          .cumulative = nn_allocate((size_t)(most - least) + 1, sizeof(double))};
    if (!law->cumulative)
        return nn_no_memory(error);
    double total = 0;
    for (size_t i = 0; i <= law->most - law->least; i++) {
        valid &= !table || values[i] >= 0;
        law->cumulative[i] = total +=
            table ? values[i] : pow((least + (double)i) / least, -values[0]);
    }
    return valid && total > 0 && isfinite(total) ? NULLNET_OK : bad_distribution(error);
}

/* An odd sum redraws every degree; redrawing one would distort its law. */
nullnet_status nn_draw_degrees(nn_generation *generation, bool even_sum,
                               nullnet_degrees **degrees) {
    const char *text = generation->model->distribution, *colon = strchr(text, ':');
    uint32_t nodes = generation->emitter.shape.nodes;
    nullnet_numbers given = {};
    nn_count_law law = {};
    nullnet_status status = colon ? nullnet_numbers_read(colon + 1, &given, generation->error)
                                  : bad_distribution(generation->error);
    if (status == NULLNET_OK)
        status = tabulate(&law, text, given, nodes, generation->error);
    *degrees = nn_degrees_create(NULLNET_UNDIRECTED, nodes, 0);
    if (status == NULLNET_OK && !*degrees)
        status = nn_no_memory(generation->error);
    for (int tries = 0; status == NULLNET_OK; tries++) {
        uint32_t *drawn = nn_numbers_of(*degrees), sum = 0;
        for (uint32_t node = 0; node < nodes; node++)
            sum += drawn[node] = (uint32_t)nn_count_law_draw(&law, &generation->random);
        if (!even_sum || sum % 2 == 0)
            break;
        if (tries == MOST_TRIES_FOR_EVEN_SUM)
            status = NN_FAIL(generation->error, NULLNET_BAD_OPTION,
                             "%u degrees from this distribution have an odd sum", nodes);
    }
    free((void *)given.values);
    nn_count_law_free(&law);
    return status;
}
