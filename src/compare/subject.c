/* Reading an operand that may be a network or a graphon. */
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "base/memory.h"
#include "generate/surface.h"

typedef struct owned_subject {
    nullnet_subject subject;
    nullnet_graphon graphon;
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

nullnet_status nullnet_subject_read(const char *text, bool is_grid,
                                    const nullnet_read_options *options, nullnet_subject **subject,
                                    nullnet_error *error) {
    owned_subject *owned = calloc(1, sizeof *owned);
    *subject = NULL;
    if (!owned)
        return nn_no_memory(error);
    bool is_file = strcmp(text, "-") == 0 || access(text, F_OK) == 0;
    nullnet_graph *graph = NULL;
    nullnet_status status = is_file && !is_grid ? nullnet_read(text, options, &graph, error)
                            : is_file || (is_grid && strchr(text, ',') && !strchr(text, 'x'))
                                ? nullnet_numbers_read(text, &owned->graphon.grid, error)
                                : read_formula(text, &owned->graphon, error);
    owned->subject = (nullnet_subject){graph, graph ? NULL : &owned->graphon};
    if (status == NULLNET_OK)
        *subject = &owned->subject;
    else
        nullnet_subject_free(&owned->subject);
    return status;
}

void nullnet_subject_free(nullnet_subject *subject) {
    owned_subject *owned = (owned_subject *)subject;
    if (!owned)
        return;
    nullnet_graph_free((nullnet_graph *)subject->graph);
    free((void *)owned->graphon.formula);
    free((void *)owned->graphon.grid.values);
    free((void *)owned->graphon.widths);
    free(owned);
}
