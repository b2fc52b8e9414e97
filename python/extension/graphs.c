/* Graphs into the library and out of it. */
#include "core.h"

static PyObject *bytes_or_none(const void *items, size_t count, size_t size) {
    return items ? PyBytes_FromStringAndSize(items, (Py_ssize_t)(count * size))
                 : Py_NewRef(Py_None);
}

PyObject *arrays_of(const nullnet_edge_list *list, const uint32_t *attributes_from,
                    const uint32_t *nodes_from) {
    return Py_BuildValue("iIINNNN", list->kind, list->nodes, list->first_mode,
                         bytes_or_none(list->count ? (const void *)list->edges : "", list->count,
                                       sizeof *list->edges),
                         bytes_or_none(list->weights, list->count, sizeof *list->weights),
                         bytes_or_none(attributes_from, list->nodes, sizeof *attributes_from),
                         bytes_or_none(nodes_from, list->nodes, sizeof *nodes_from));
}

PyObject *sample_tuple(const nullnet_sample *sample) {
    return Py_BuildValue(
        "NNN", arrays_of(&sample->graph, sample->attributes_from, sample->nodes_from),
        PyBool_FromLong(sample->is_multigraph),
        sample->has_log_weight ? PyFloat_FromDouble(sample->log_weight) : Py_NewRef(Py_None));
}

static void free_graph(PyObject *capsule) {
    nullnet_graph_free(PyCapsule_GetPointer(capsule, GRAPH_CAPSULE));
}

/* The arrays, the table or the path. */
typedef struct input {
    const nullnet_arrays *arrays;
    const nullnet_table *table;
    nullnet_layout *layout;
    const char *path;
} input;

static PyObject *load(PyObject *request, input input) {
    const held_request *held = request_in(request);
    if (!held)
        return nullptr;
    const nullnet_read_options *options = nullnet_request_reading(held->request);
    nullnet_graph *graph;
    nullnet_error error;
    PyThreadState *thread = PyEval_SaveThread();
    nullnet_status status =
        input.arrays  ? nullnet_read_arrays(input.arrays, options, &graph, &error)
        : input.table ? nullnet_read_table(input.table, options, &graph, input.layout, &error)
                      : nullnet_read(input.path, options, &graph, &error);
    PyEval_RestoreThread(thread);
    if (!succeeded(nullptr, status, &error))
        return nullptr;
    PyObject *capsule = PyCapsule_New(graph, GRAPH_CAPSULE, free_graph);
    if (!capsule)
        nullnet_graph_free(graph);
    return capsule;
}

PyObject *read_graph(PyObject *module, PyObject *arguments) {
    PyObject *request;
    input input = {};
    return PyArg_ParseTuple(arguments, "Oy", &request, &input.path) ? load(request, input)
                                                                    : nullptr;
}

PyObject *read_table(PyObject *module, PyObject *arguments) {
    PyObject *request, *packed, *capsule = nullptr;
    nullnet_table table = {};
    nullnet_layout layout = {};
    if (PyArg_ParseTuple(arguments, "OO", &request, &packed) && unpack_table(packed, &table))
        capsule = load(request, (input){.table = &table, .layout = &layout});
    free_table(&table);
    if (!capsule)
        return nullptr;
    return Py_BuildValue("N(NNNN)", capsule, PyBool_FromLong(layout.is_matrix),
                         PyBool_FromLong(layout.is_labelled), PyBool_FromLong(layout.has_prefixes),
                         Py_BuildValue(layout.weight == SIZE_MAX ? "nn" : "nnn", layout.from,
                                       layout.to, layout.weight));
}

PyObject *build_graph(PyObject *module, PyObject *arguments) {
    PyObject *request, *attributes, *capsule = nullptr;
    nullnet_arrays arrays = {};
    Py_ssize_t edge_bytes, weight_bytes, size;
    int kind, is_matrix, has_mode_attribute, has_attribute_table;
    if (!PyArg_ParseTuple(arguments, "OiIIy#z#z#O!ppp", &request, &kind, &arrays.list.nodes,
                          &arrays.list.first_mode, &arrays.list.edges, &edge_bytes,
                          &arrays.list.weights, &weight_bytes, &arrays.names, &size, &PyList_Type,
                          &attributes, &is_matrix, &has_mode_attribute, &has_attribute_table) ||
        (arrays.names && !holds_texts(arrays.names, size, arrays.list.nodes)))
        return nullptr;
    if (arrays.list.weights && weight_bytes != edge_bytes)
        return PyErr_Format(PyExc_ValueError, "there must be one weight for each edge");
    size_t count = (size_t)PyList_Size(attributes), taken = 0;
    const char **texts = PyMem_Calloc(2 * count + 1, sizeof *texts);
    if (!texts)
        return PyErr_NoMemory();
    while (taken < count &&
           PyArg_ParseTuple(PyList_GetItem(attributes, (Py_ssize_t)taken), "sy#", &texts[taken],
                            &texts[count + taken], &size) &&
           holds_texts(texts[count + taken], size, arrays.list.nodes))
        taken++;
    arrays.list.kind = (nullnet_kind)kind;
    arrays.list.count = (size_t)edge_bytes / sizeof(nullnet_edge);
    arrays.is_matrix = arrays.could_be_two_mode = is_matrix;
    arrays.attribute_count = count;
    arrays.attribute_names = texts;
    arrays.attribute_values = texts + count;
    arrays.has_attribute_table = has_attribute_table;
    arrays.has_mode_attribute = has_mode_attribute;
    if (taken == count)
        capsule = load(request, (input){.arrays = &arrays});
    PyMem_Free((void *)texts);
    return capsule;
}

PyObject *texts_of(const nullnet_graph *graph, size_t attribute) {
    uint32_t nodes = nullnet_graph_edges(graph)->nodes;
    PyObject *texts = PyList_New(nodes);
    for (uint32_t node = 0; texts && node < nodes; node++) {
        PyObject *text =
            text_or_none(attribute == SIZE_MAX ? nullnet_graph_node_name(graph, node)
                                               : nullnet_graph_attribute(graph, attribute, node));
        if (!text || PyList_SetItem(texts, node, text) != 0)
            Py_CLEAR(texts);
    }
    return texts;
}

PyObject *describe_graph(PyObject *module, PyObject *arguments) {
    PyObject *capsule;
    int whole;
    const nullnet_graph *graph = PyArg_ParseTuple(arguments, "Op", &capsule, &whole)
                                     ? PyCapsule_GetPointer(capsule, GRAPH_CAPSULE)
                                     : nullptr;
    if (!graph)
        return nullptr;
    graph = whole ? nullnet_graph_whole(graph) : graph;
    nullnet_edge_list surplus = nullnet_graph_surplus(graph);
    PyObject *attributes = PyDict_New();
    for (size_t i = 0; attributes && nullnet_graph_attribute_name(graph, i); i++) {
        PyObject *values = texts_of(graph, i);
        if (!values ||
            PyDict_SetItemString(attributes, nullnet_graph_attribute_name(graph, i), values) != 0)
            Py_CLEAR(attributes);
        Py_XDECREF(values);
    }
    return Py_BuildValue("NNNNN", arrays_of(nullnet_graph_edges(graph), nullptr, nullptr),
                         texts_of(graph, SIZE_MAX), attributes,
                         PyBool_FromLong(nullnet_graph_origin(graph).has_attribute_table),
                         bytes_or_none(surplus.edges, surplus.count, sizeof *surplus.edges));
}
