/* Graphs into the library and out of it. R counts nodes from 1. */
#include "binding.h"

static SEXP indices_of(const uint32_t *numbers, size_t count, size_t stride) {
    SEXP indices = Rf_allocVector(INTSXP, (R_xlen_t)count);
    int *cells = INTEGER(indices);
    for (size_t i = 0; i < count; i++)
        cells[i] = (int)numbers[i * stride] + 1;
    return indices;
}

SEXP sample_of(const nullnet_sample *sample) {
    const nullnet_edge_list *list = &sample->graph;
    SEXP out = PROTECT(Rf_mkNamed(
        VECSXP, (const char *[]){"directed", "count", "first_mode", "from", "to", "weight",
                                 "attributes_from", "nodes_from", "log_weight", ""}));
    SET_VECTOR_ELT(out, 0, Rf_ScalarLogical(list->kind == NULLNET_DIRECTED));
    SET_VECTOR_ELT(out, 1, Rf_ScalarInteger((int)list->nodes));
    SET_VECTOR_ELT(out, 2, Rf_ScalarInteger((int)list->first_mode));
    SET_VECTOR_ELT(out, 3, indices_of(list->count ? &list->edges->from : nullptr, list->count, 2));
    SET_VECTOR_ELT(out, 4, indices_of(list->count ? &list->edges->to : nullptr, list->count, 2));
    if (list->weights) {
        SEXP weights = SET_VECTOR_ELT(out, 5, Rf_allocVector(REALSXP, (R_xlen_t)list->count));
        memcpy(REAL(weights), list->weights, list->count * sizeof(double));
    }
    if (sample->attributes_from)
        SET_VECTOR_ELT(out, 6, indices_of(sample->attributes_from, list->nodes, 1));
    if (sample->nodes_from)
        SET_VECTOR_ELT(out, 7, indices_of(sample->nodes_from, list->nodes, 1));
    if (sample->has_log_weight)
        SET_VECTOR_ELT(out, 8, Rf_ScalarReal(sample->log_weight));
    UNPROTECT(1);
    return out;
}

/* The nodes' own, for SIZE_MAX. */
SEXP names_of(const nullnet_graph *graph, size_t attribute) {
    uint32_t nodes = nullnet_graph_edges(graph)->nodes;
    SEXP names = PROTECT(Rf_allocVector(STRSXP, nodes));
    for (uint32_t node = 0; node < nodes; node++)
        SET_STRING_ELT(names, node,
                       string_of(attribute == SIZE_MAX
                                     ? nullnet_graph_node_name(graph, node)
                                     : nullnet_graph_attribute(graph, attribute, node)));
    UNPROTECT(1);
    return names;
}

/* Each ends in a NUL, and NA is empty. */
static const char *joined(SEXP texts) {
    size_t size = 1;
    for (R_xlen_t i = 0; i < XLENGTH(texts); i++)
        size += (size_t)LENGTH(STRING_ELT(texts, i)) + 1;
    char *all = memset(R_alloc(size, 1), 0, size), *at = all;
    for (R_xlen_t i = 0; i < XLENGTH(texts); i++) {
        SEXP text = STRING_ELT(texts, i);
        size_t length = text == NA_STRING ? 0 : (size_t)LENGTH(text);
        at = (char *)memcpy(at, CHAR(text), length) + length + 1;
    }
    return all;
}

static nullnet_arrays arrays_in(SEXP form) {
    SEXP weights = element(form, "weight"), names = element(form, "names"),
         attributes = element(form, "attributes");
    size_t count = (size_t)XLENGTH(element(form, "from")), width = (size_t)Rf_xlength(attributes);
    const int *from = INTEGER_RO(element(form, "from")), *to = INTEGER_RO(element(form, "to"));
    nullnet_edge *edges = (nullnet_edge *)R_alloc(count + 1, sizeof *edges);
    for (size_t i = 0; i < count; i++)
        edges[i] = (nullnet_edge){(uint32_t)from[i] - 1, (uint32_t)to[i] - 1};
    const char **texts = (const char **)R_alloc(2 * width + 1, sizeof *texts);
    for (size_t i = 0; i < width; i++) {
        texts[i] = CHAR(STRING_ELT(Rf_getAttrib(attributes, R_NamesSymbol), (R_xlen_t)i));
        texts[width + i] = joined(VECTOR_ELT(attributes, (R_xlen_t)i));
    }
    uint32_t first_mode = (uint32_t)Rf_asInteger(element(form, "first_mode"));
    return (nullnet_arrays){.list = {.kind = first_mode ? NULLNET_TWO_MODE
                                             : Rf_asLogical(element(form, "directed"))
                                                 ? NULLNET_DIRECTED
                                                 : NULLNET_UNDIRECTED,
                                     .nodes = (uint32_t)XLENGTH(names),
                                     .first_mode = first_mode,
                                     .count = count,
                                     .edges = edges,
                                     .weights = Rf_isNull(weights) ? nullptr : REAL_RO(weights)},
                            .is_matrix = Rf_asLogical(element(form, "is_matrix")),
                            .could_be_two_mode = Rf_asLogical(element(form, "could_be_two_mode")),
                            .names = joined(names),
                            .attribute_count = width,
                            .attribute_names = texts,
                            .attribute_values = texts + width,
                            .has_mode_attribute = true};
}

SEXP r_read(SEXP form, SEXP arguments) {
    held *owner = hold();
    PROTECT(owner->pointer);
    make_request(owner, "convert", arguments);
    const nullnet_read_options *options = nullnet_request_reading(owner->request);
    nullnet_layout layout = {};
    nullnet_error error;
    nullnet_status status;
    if (Rf_isString(form)) {
        status = nullnet_read(text_in(form), options, &owner->graph, &error);
    } else if (Rf_inherits(form, "cells")) {
        status = nullnet_read_table(table_in(owner, form), options, &owner->graph, &layout, &error);
    } else {
        nullnet_arrays arrays = arrays_in(form);
        status = nullnet_read_arrays(&arrays, options, &owner->graph, &error);
    }
    settle(owner, status, &error);
    SEXP out = PROTECT(Rf_mkNamed(
        VECSXP, (const char *[]){"pointer", "is_matrix", "has_prefixes", "columns", ""}));
    SET_VECTOR_ELT(out, 0, owner->pointer);
    SET_VECTOR_ELT(out, 1, Rf_ScalarLogical(layout.is_matrix));
    SET_VECTOR_ELT(out, 2, Rf_ScalarLogical(layout.has_prefixes));
    SET_VECTOR_ELT(out, 3,
                   indices_of((uint32_t[]){(uint32_t)layout.from, (uint32_t)layout.to,
                                           (uint32_t)layout.weight},
                              layout.weight == SIZE_MAX ? 2 : 3, 1));
    UNPROTECT(2);
    return out;
}

SEXP r_describe(SEXP pointer, SEXP whole) {
    const nullnet_graph *graph = held_in(pointer)->graph;
    graph = Rf_asLogical(whole) ? nullnet_graph_whole(graph) : graph;
    R_xlen_t width = 0;
    while (nullnet_graph_attribute_name(graph, (size_t)width))
        width++;
    SEXP out = PROTECT(
             Rf_mkNamed(VECSXP, (const char *[]){"drawn", "surplus", "names", "attributes", ""})),
         titles = PROTECT(Rf_allocVector(STRSXP, width));
    SET_VECTOR_ELT(out, 0, sample_of(&(nullnet_sample){.graph = *nullnet_graph_edges(graph)}));
    SET_VECTOR_ELT(out, 1, sample_of(&(nullnet_sample){.graph = nullnet_graph_surplus(graph)}));
    SET_VECTOR_ELT(out, 2, names_of(graph, SIZE_MAX));
    SEXP attributes = SET_VECTOR_ELT(out, 3, Rf_allocVector(VECSXP, width));
    for (R_xlen_t i = 0; i < width; i++) {
        SET_STRING_ELT(titles, i, string_of(nullnet_graph_attribute_name(graph, (size_t)i)));
        SET_VECTOR_ELT(attributes, i, names_of(graph, (size_t)i));
    }
    Rf_setAttrib(attributes, R_NamesSymbol, titles);
    UNPROTECT(2);
    return out;
}

SEXP r_notes(SEXP pointer) {
    held *owner = held_in(pointer);
    nullnet_origin origin = nullnet_graph_origin(owner->graph);
    SEXP notes = PROTECT(Rf_allocVector(STRSXP, (R_xlen_t)origin.note_count));
    for (size_t i = 0; i < origin.note_count; i++)
        SET_STRING_ELT(notes, (R_xlen_t)i, message_of(owner, origin.notes[i]));
    UNPROTECT(1);
    return notes;
}
