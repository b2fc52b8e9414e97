#include "generate/surface.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"

nullnet_status nn_surface_open(nn_surface *surface, const nullnet_graphon *graphon,
                               nullnet_error *error) {
    *surface = (nn_surface){.graphon = *graphon};
    if (graphon->function)
        return NULLNET_OK;
    if (!graphon->formula)
        return graphon->grid.rows > 0 && graphon->grid.rows == graphon->grid.columns
                   ? NULLNET_OK
                   : NN_FAIL(error, NULLNET_BAD_INPUT, "a graphon's grid must be square");
    return nn_formula_open(surface, error);
}

static double width_of(const nullnet_graphon *graphon, size_t step) {
    return graphon->widths ? graphon->widths[step] : 1 / (double)graphon->grid.rows;
}

static size_t step_at(const nullnet_graphon *graphon, double x) {
    size_t step = 0;
    while (step + 1 < graphon->grid.rows && (x -= width_of(graphon, step)) >= 0)
        step++;
    return step;
}

double nn_surface_at(double x, double y, void *data) {
    nn_surface *surface = data;
    const nullnet_graphon *graphon = &surface->graphon;
    if (graphon->function)
        return graphon->function(x, y, graphon->data);
    if (graphon->grid.values && !surface->parser)
        return graphon->grid.values[step_at(graphon, x) * graphon->grid.rows + step_at(graphon, y)];
    return nn_formula_at(surface, x, y);
}

/* Returns the point's position, and sets its weight. */
static double gauss_point(size_t index, size_t cells, size_t order, double *weight) {
    static const double offsets[] = {0,
                                     -0.5773502691896257,
                                     0.5773502691896257,
                                     -0.8611363115940526,
                                     -0.3399810435848563,
                                     0.3399810435848563,
                                     0.8611363115940526};
    static const double weights[] = {
        2, 1, 1, 0.3478548451374538, 0.6521451548625461, 0.6521451548625461, 0.3478548451374538};
    size_t cell = index / order, rule = order - 1 + index % order;
    *weight = weights[rule] / 2 / (double)cells;
    return ((double)cell + 0.5 + offsets[rule] / 2) / (double)cells;
}

static nullnet_status check_steps(const nn_steps *steps, nullnet_error *error) {
    for (size_t i = 0; i < steps->count * steps->count; i++) {
        double value = steps->values[i],
               mirrored = steps->values[i % steps->count * steps->count + i / steps->count];
        if (!(value >= 0 && isfinite(value)))
            return NN_FAIL(error, NULLNET_BAD_INPUT,
                           "a graphon must be finite and not negative, and this one reaches %g",
                           value);
        if (fabs(value - mirrored) > 1e-9 * value)
            return NN_FAIL(error, NULLNET_BAD_INPUT,
                           "a graphon must be symmetric, and this one is not");
    }
    return NULLNET_OK;
}

nullnet_status nn_steps_of(const nullnet_graphon *graphon, size_t cells, size_t order,
                           nn_steps *steps, nullnet_error *error) {
    bool is_grid = !graphon->formula && !graphon->function;
    size_t count = is_grid ? graphon->grid.rows : cells * order;
    nn_surface surface;
    nullnet_status status = nn_surface_open(&surface, graphon, error);
    double *widths = nn_allocate(count + 1, count * sizeof *widths),
           *values = widths ? widths + count : nullptr;
    *steps = (nn_steps){.count = count, .widths = widths, .values = values};
    if (status == NULLNET_OK && !widths)
        status = nn_no_memory(error);
    for (size_t a = 0; status == NULLNET_OK && a < count; a++) {
        double x = gauss_point(a, cells, order, &widths[a]), unused;
        widths[a] = is_grid ? width_of(graphon, a) : widths[a];
        for (size_t b = 0; b < count; b++)
            values[a * count + b] =
                is_grid ? graphon->grid.values[a * count + b]
                        : nn_surface_at(x, gauss_point(b, cells, order, &unused), &surface);
    }
    nn_surface_close(&surface);
    return status == NULLNET_OK ? check_steps(steps, error) : status;
}

nullnet_status nn_degree_function(const nullnet_graphon *graphon, double *degrees, size_t count,
                                  nullnet_error *error) {
    const size_t cells = 1260, order = 4;
    bool is_grid = !graphon->formula && !graphon->function;
    nn_surface surface;
    nullnet_status status = nn_surface_open(&surface, graphon, error);
    for (size_t i = 0; status == NULLNET_OK && i < count; i++) {
        double x = (double)i / (double)(count - 1), weight;
        const double *row =
            is_grid ? graphon->grid.values + step_at(graphon, x) * graphon->grid.rows : nullptr;
        degrees[i] = 0;
        for (size_t step = 0; row && step < graphon->grid.rows; step++)
            degrees[i] += row[step] * width_of(graphon, step);
        for (size_t point = 0; !row && point < cells * order; point++) {
            double y = gauss_point(point, cells, order, &weight);
            degrees[i] += weight * nn_surface_at(x, y, &surface);
        }
        degrees[i] = isfinite(degrees[i]) ? degrees[i] : NAN;
    }
    nn_surface_close(&surface);
    return status;
}
