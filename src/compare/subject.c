/* Reading an operand that may be a network or a graphon. */
#include "compare/subject.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "generate/surface.h"
#include "io/numbers.h"
#include "platform/files.h"

typedef struct owned_subject {
    nullnet_subject subject;
    nullnet_graphon graphon;
    nullnet_graph *graph;
} owned_subject;

/* Text that is no file and no formula is most often a mistyped path. */
static nullnet_status read_formula(const char *text, nullnet_graphon *graphon,
                                   nullnet_error *error) {
    if (!(graphon->formula = strdup(text)))
        return nn_no_memory(error);
    nn_surface surface;
    nullnet_status status = nn_surface_open(&surface, graphon, error);
    nn_surface_close(&surface);
    return status == NULLNET_BAD_OPTION ? NULLNET_BAD_INPUT : status;
}

/* The steps of a degree-corrected fit are its blocks' mean probabilities. */
static nullnet_status take_steps(const nullnet_fit *fit, nullnet_graphon *graphon,
                                 nullnet_error *error) {
    const nullnet_edge_list *shape = nullnet_graph_edges(fit->nodes);
    if (!fit->matrix || shape->kind != NULLNET_UNDIRECTED)
        return NN_FAIL(error, NULLNET_BAD_INPUT,
                       "only a fit of undirected blocks, or of a graphon, is a graphon");
    /* Isolated nodes are a last, empty step. */
    size_t k = fit->k, steps = k + 1;
    double *values = nn_allocate_zeroed(steps * steps, sizeof *values),
           *widths = nn_allocate(steps, sizeof *widths);
    *graphon = (nullnet_graphon){.grid = {values, steps, steps}, .widths = widths};
    if (!values || !widths)
        return nn_no_memory(error);
    uint32_t left = shape->nodes;
    for (size_t a = 0; a < k; left -= fit->sizes[a++]) {
        memcpy(values + a * steps, fit->matrix + a * k, k * sizeof *values);
        widths[a] = (double)fit->sizes[a] / shape->nodes;
    }
    widths[k] = (double)left / shape->nodes;
    return NULLNET_OK;
}

static nullnet_status hand_over(owned_subject *owned, nullnet_status status,
                                nullnet_subject **subject) {
    owned->subject.graphon = owned->subject.graph ? nullptr : &owned->graphon;
    if (status == NULLNET_OK)
        *subject = &owned->subject;
    else
        nullnet_subject_free(&owned->subject);
    return status;
}

nullnet_status nullnet_subject_of(const nullnet_graph *graph, nullnet_graphon_fn *function,
                                  void *data, nullnet_subject **subject, nullnet_error *error) {
    owned_subject *owned = malloc(sizeof *owned);
    *subject = nullptr;
    if (!owned)
        return nn_no_memory(error);
    *owned =
        (owned_subject){.subject.graph = graph, .graphon = {.function = function, .data = data}};
    return hand_over(owned, NULLNET_OK, subject);
}

nullnet_status nullnet_subject_of_fit(const nullnet_fit *fit, nullnet_subject **subject,
                                      nullnet_error *error) {
    owned_subject *owned = calloc(1, sizeof *owned);
    *subject = nullptr;
    return owned ? hand_over(owned, take_steps(fit, &owned->graphon, error), subject)
                 : nn_no_memory(error);
}

nullnet_status nn_subject_of_grid(nullnet_numbers grid, nullnet_subject **subject,
                                  nullnet_error *error) {
    owned_subject *owned = calloc(1, sizeof *owned);
    double *values = owned ? nn_allocate(grid.rows * grid.columns, sizeof *values) : nullptr;
    *subject = nullptr;
    if (!values) {
        free(owned);
        return nn_no_memory(error);
    }
    grid.values = memcpy(values, grid.values, grid.rows * grid.columns * sizeof *values);
    owned->graphon.grid = grid;
    return hand_over(owned, NULLNET_OK, subject);
}

nullnet_status nn_subject_read(const char *text, bool is_file, bool is_grid,
                               const nullnet_read_options *options, nullnet_subject **subject,
                               nullnet_error *error) {
    *subject = nullptr;
    if (is_file && nullnet_is_saved_fit(text)) {
        nullnet_fit *fit;
        nullnet_status status = nullnet_fit_read(text, &fit, error);
        if (status == NULLNET_OK)
            status = nullnet_subject_of_fit(fit, subject, error);
        nullnet_fit_free(fit);
        return status;
    }
    owned_subject *owned = calloc(1, sizeof *owned);
    if (!owned)
        return nn_no_memory(error);
    nullnet_graph *graph = nullptr;
    nullnet_status status = is_file && !is_grid ? nullnet_read(text, options, &graph, error)
                            : is_file || (strchr(text, ',') && !strpbrk(text, "xy"))
                                ? nn_numbers_read(text, is_file, &owned->graphon.grid, error)
                                : read_formula(text, &owned->graphon, error);
    owned->subject.graph = owned->graph = graph;
    return hand_over(owned, status, subject);
}

nullnet_status nullnet_subject_read(const char *text, bool is_grid,
                                    const nullnet_read_options *options, nullnet_subject **subject,
                                    nullnet_error *error) {
    bool is_file = strcmp(text, "-") == 0 || nn_file_exists(text);
    return nn_subject_read(text, is_file, is_grid, options, subject, error);
}

void nullnet_subject_free(nullnet_subject *subject) {
    owned_subject *owned = (owned_subject *)subject;
    if (!owned)
        return;
    nullnet_graph_free(owned->graph);
    free((void *)owned->graphon.formula);
    free((void *)owned->graphon.grid.values);
    free((void *)owned->graphon.widths);
    free(owned);
}
