/* A graphon, whichever way it was given, as a function that can be called. */
#ifndef NN_GENERATE_SURFACE_H
#define NN_GENERATE_SURFACE_H

#include <string.h>

#include <nullnet/pattern.h>

static inline bool nn_fit_is_graphon(const nullnet_fit *fit) {
    return strcmp(fit->model, "graphon") == 0;
}

/* For one thread. It must not move while it is open. */
typedef struct nn_surface {
    nullnet_graphon graphon;
    void *parser;
    double x, y;
} nn_surface;

/* Close the surface even on failure. */
nullnet_status nn_surface_open(nn_surface *surface, const nullnet_graphon *graphon,
                               nullnet_error *error);
void nn_surface_close(nn_surface *surface);

nullnet_graphon_fn nn_surface_at;

/* The part of those that is for a formula. */
nullnet_status nn_formula_open(nn_surface *surface, nullnet_error *error);
double nn_formula_at(nn_surface *surface, double x, double y);

/* A step graphon that stands for another. */
typedef struct nn_steps {
    size_t count;
    double *widths, *values; /* in one block, released by freeing `widths` */
} nn_steps;

/* A grid gives its own steps. A function gives its values at `order` Gauss-Legendre points (1, 2 or
 * 4) in each of `cells` equal cells, with the points' weights as widths. Fails unless the values
 * are symmetric and not negative. */
nullnet_status nn_steps_of(const nullnet_graphon *graphon, size_t cells, size_t order,
                           nn_steps *steps, nullnet_error *error);

/* The integral over y at evenly spaced x from 0 to 1. */
nullnet_status nn_degree_function(const nullnet_graphon *graphon, double *degrees, size_t count,
                                  nullnet_error *error);

#endif
