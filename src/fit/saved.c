/* Reading a saved fit. docs/models.md describes the format, which src/report/fit.c writes. */
#include <math.h>
#include <string.h>

#include "base/lookup.h"
#include "fit/fitters.h"
#include "generate/surface.h"
#include "graph/graph.h"
#include "io/document.h"

typedef struct loader {
    json_t *document, *names; /* the second gives each name's node */
    nullnet_fit *fit;
    uint32_t nodes;
    const char *fault; /* the first key that is wrong */
    bool ran_out;
} loader;

static void expect(loader *loader, bool holds, const char *key) {
    if (!holds && !loader->fault)
        loader->fault = key;
}

static void *take(loader *loader, size_t count, size_t size) {
    void *array = nn_allocate_zeroed(count, size);
    loader->ran_out |= !array;
    return array;
}

static double number_at(const json_t *object, const char *key) {
    return nn_number_in(json_object_get(object, key));
}

static bool is_within(double value, double most) {
    return value >= 0 && value <= most;
}

/* NULL if the key is null. A node may have null only where that is allowed. */
static double *read_by_node(loader *loader, const char *key, double most, bool may_be_null) {
    json_t *object = json_object_get(loader->document, key);
    if (!object || json_is_null(object))
        return nullptr;
    expect(loader, json_object_size(object) == loader->nodes, key);
    double *values = take(loader, loader->nodes, sizeof *values);
    for (uint32_t node = 0; values && !loader->fault && node < loader->nodes; node++) {
        const char *name = nullnet_graph_node_name(loader->fit->nodes, node);
        values[node] = number_at(object, name);
        expect(loader,
               is_within(values[node], most) ||
                   (may_be_null && json_is_null(json_object_get(object, name))),
               key);
    }
    return values;
}

static void read_row(loader *loader, const char *key, const json_t *row, size_t count, double least,
                     double most, double *values) {
    expect(loader, json_array_size(row) == count, key);
    for (size_t i = 0; values && !loader->fault && i < count; i++) {
        values[i] = json_number_value(json_array_get(row, i));
        expect(loader,
               json_is_number(json_array_get(row, i)) && values[i] >= least && values[i] <= most,
               key);
    }
}

static double *read_square(loader *loader, const char *key, double most) {
    json_t *rows = json_object_get(loader->document, key);
    size_t k = loader->fit->k;
    if (!rows || json_is_null(rows))
        return nullptr;
    expect(loader, json_array_size(rows) == k, key);
    double *values = take(loader, k * k, sizeof *values);
    for (size_t a = 0; values && a < k; a++)
        read_row(loader, key, json_array_get(rows, a), k, 0, most, values + a * k);
    for (size_t i = 0; values && loader->fit->nodes->list.kind == NULLNET_UNDIRECTED && i < k * k;
         i++)
        expect(loader, values[i] == values[i % k * k + i / k], key);
    return values;
}

static void read_spectrum(loader *loader) {
    nullnet_fit *fit = loader->fit;
    json_t *spectrum = json_object_get(loader->document, "spectrum"),
           *embedding = json_object_get(loader->document, "embedding");
    if ((fit->spectrum_count = json_array_size(spectrum)) > 0)
        read_row(loader, "spectrum", spectrum, fit->spectrum_count, -2, 2,
                 fit->spectrum = take(loader, fit->spectrum_count, sizeof(double)));
    fit->dimensions = json_array_size(json_object_iter_value(json_object_iter(embedding)));
    expect(loader, fit->dimensions <= 2 * (size_t)fit->k, "embedding");
    if (fit->dimensions > 0 && !loader->fault)
        fit->embedding = take(loader, loader->nodes * fit->dimensions, sizeof(double));
    for (uint32_t node = 0; fit->embedding && node < loader->nodes; node++)
        read_row(loader, "embedding",
                 json_object_get(embedding, nullnet_graph_node_name(fit->nodes, node)),
                 fit->dimensions, -2, 2, fit->embedding + node * fit->dimensions);
}

static void read_blocks(loader *loader) {
    nullnet_fit *fit = loader->fit;
    bool is_graphon = nn_fit_is_graphon(fit);
    expect(loader, fit->k >= 1 && fit->k <= NULLNET_MAX_GRAPHON_BLOCKS, "k");
    if (loader->fault)
        return;
    double *labels = read_by_node(loader, "labels", fit->k - 1, !is_graphon);
    fit->labels = take(loader, loader->nodes, sizeof *fit->labels);
    fit->sizes = take(loader, fit->k, sizeof *fit->sizes);
    expect(loader, labels, "labels");
    for (uint32_t node = 0; labels && !loader->fault && !loader->ran_out && node < loader->nodes;
         node++) {
        fit->labels[node] = isnan(labels[node]) ? NULLNET_NO_LABEL : (uint32_t)labels[node];
        expect(loader, isnan(labels[node]) || labels[node] == fit->labels[node], "labels");
        if (!isnan(labels[node]))
            fit->sizes[fit->labels[node]]++;
    }
    free(labels);
    fit->confidence = read_by_node(loader, "confidence", 1.001, true);
    fit->matrix = read_square(loader, "matrix", 1);
    expect(loader, fit->matrix, "matrix");
    fit->rates = read_square(loader, "rates", 1e300);
    fit->theta = read_by_node(loader, "theta", 1e100, false);
    fit->in_theta = fit->nodes->list.kind == NULLNET_DIRECTED
                        ? read_by_node(loader, "in_theta", 1e100, false)
                        : fit->theta;
    expect(loader, !fit->rates == !fit->theta && !fit->rates == !fit->in_theta, "theta");
    read_spectrum(loader);
}

static void read_communities(loader *loader) {
    nullnet_fit *fit = loader->fit;
    json_t *communities = json_object_get(loader->document, "communities"), *members, *value;
    size_t total = 0, index;
    const char *name;
    expect(loader, json_array_size(communities) == fit->k, "communities");
    expect(loader, is_within(fit->background, 1), "background");
    if (loader->fault)
        return;
    json_array_foreach(communities, index, members)
        total += json_object_size(members);
    fit->sizes = take(loader, fit->k, sizeof *fit->sizes);
    fit->memberships = take(loader, total, sizeof *fit->memberships);
    for (index = 0; fit->sizes && fit->memberships && index < fit->k; index++) {
        json_object_foreach(json_array_get(communities, index), name, value) {
            json_t *node = json_object_get(loader->names, name);
            expect(loader, node && json_is_number(value) && is_within(json_number_value(value), 1),
                   "communities");
            fit->memberships[fit->membership_count++] =
                (nullnet_membership){.node = (uint32_t)json_integer_value(node),
                                     .community = (uint32_t)index,
                                     .propensity = json_number_value(value)};
            fit->sizes[index]++;
        }
    }
}

static void read_nodes(loader *loader) {
    json_t *list = json_object_get(loader->document, "nodes"), *name;
    const char *kind = json_string_value(json_object_get(loader->document, "kind"));
    double first_mode = number_at(loader->document, "first_mode");
    nullnet_edge_list shape = {.kind = NULLNET_UNDIRECTED,
                               .nodes = (uint32_t)NN_MIN(json_array_size(list), NULLNET_MAX_NODES)};
    while (nullnet_kind_name(shape.kind) &&
           (!kind || strcmp(kind, nullnet_kind_name(shape.kind)) != 0))
        shape.kind *= 2;
    expect(loader,
           shape.kind == NULLNET_UNDIRECTED ||
               (nullnet_kind_name(shape.kind) && strcmp(loader->fit->model, "blocks") == 0),
           "kind");
    expect(loader, is_within(first_mode, shape.nodes), "first_mode");
    const char **names = take(loader, loader->nodes = shape.nodes, sizeof *names);
    size_t node;
    json_array_foreach(list, node, name) {
        expect(loader, json_is_string(name) && node < shape.nodes, "nodes");
        if (names && !loader->fault)
            loader->ran_out |=
                json_object_set_new(loader->names, names[node] = json_string_value(name),
                                    json_integer((json_int_t)node)) != 0;
    }
    expect(loader, shape.nodes > 0 && json_object_size(loader->names) == shape.nodes, "nodes");
    shape.first_mode = loader->fault ? 0 : (uint32_t)first_mode;
    if (!loader->fault && !loader->ran_out)
        loader->ran_out =
            nullnet_graph_create(&shape, names, &loader->fit->nodes, nullptr) != NULLNET_OK;
    free((void *)names);
}

static void read_fit(loader *loader) {
    nullnet_fit *fit = loader->fit;
    json_t *document = loader->document;
    const char *model = "", *method = "";
    json_int_t k = -1, seed = 0;
    json_unpack(document, "{ss ss sI sI}", "model", &model, "method", &method, "k", &k, "seed",
                &seed);
    fit->model = nullnet_fit_model_at(nn_lookup(nullnet_fit_model_at, "", model, nullptr));
    expect(loader, fit->model, "model");
    for (size_t i = 0;
         (fit->method = nullnet_fit_method_at(model, i)) && strcmp(fit->method, method) != 0;)
        i++;
    expect(loader, fit->method, "method");
    expect(loader, k >= 0 && k <= UINT32_MAX, "k");
    fit->k = (uint32_t)k;
    fit->seed = (uint64_t)seed;
    fit->k_was_found = json_is_true(json_object_get(document, "k_was_found"));
    fit->k_at_limit = json_is_true(json_object_get(document, "k_at_limit"));
    fit->log_likelihood = number_at(document, "log_likelihood");
    fit->description_length = number_at(document, "description_length");
    /* A fit that states no other has the evidence of its description. */
    fit->evidence = json_object_get(document, "evidence") ? number_at(document, "evidence")
                                                          : -fit->description_length;
    fit->gap = number_at(document, "gap");
    fit->bulk_edge = number_at(document, "bulk_edge");
    fit->background = number_at(document, "background");
    fit->nmi = number_at(document, "nmi");
    fit->ari = number_at(document, "ari");
    if (!loader->fault)
        read_nodes(loader);
    if (!loader->fault && !loader->ran_out)
        (strcmp(fit->model, "overlap") == 0 ? read_communities : read_blocks)(loader);
}

static nullnet_status load(const char *path, const char *text, nullnet_fit **fit,
                           nullnet_error *error) {
    *fit = nullptr;
    json_t *document;
    nullnet_status status =
        nn_document_read(path, text, "fit", NULLNET_FIT_FORMAT_VERSION, &document, error);
    if (status != NULLNET_OK)
        return status;
    loader loader = {.document = document, .names = json_object(), .fit = nn_fit_create()};
    loader.ran_out = !loader.fit || !loader.names;
    if (!loader.ran_out)
        read_fit(&loader);
    json_decref(loader.names);
    json_decref(document);
    if (!loader.fault && !loader.ran_out) {
        *fit = loader.fit;
        return NULLNET_OK;
    }
    nullnet_fit_free(loader.fit);
    if (loader.ran_out)
        return nn_no_memory(error);
    return NN_FAIL(error, NULLNET_BAD_INPUT,
                   "%s: the saved fit is damaged: '%s' is missing or wrong",
                   path ? path : "the text", loader.fault);
}

nullnet_status nullnet_fit_read(const char *path, nullnet_fit **fit, nullnet_error *error) {
    return load(path, nullptr, fit, error);
}

nullnet_status nullnet_fit_parse(const char *json, nullnet_fit **fit, nullnet_error *error) {
    return load(nullptr, json, fit, error);
}

bool nullnet_is_saved_fit(const char *path) {
    return nn_kind_of_file(path) == NULLNET_OUTPUT_FIT;
}
