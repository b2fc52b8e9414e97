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

/* From the arrays, or without them, from the first operand. */
static PyObject *load(PyObject *arguments, const nullnet_arrays *arrays) {
    settings settings = default_settings();
    nullnet_graph *graph = NULL;
    PyObject *capsule = NULL;
    if (parse_list(arguments, &settings)) {
        nullnet_error error;
        PyThreadState *thread = PyEval_SaveThread();
        nullnet_status status =
            arrays ? nullnet_read_arrays(arrays, &settings.read, &graph, &error)
                   : nullnet_read(settings.operands[0], &settings.read, &graph, &error);
        PyEval_RestoreThread(thread);
        if (succeeded(NULL, status, &error) &&
            !(capsule = PyCapsule_New(graph, GRAPH_CAPSULE, free_graph)))
            nullnet_graph_free(graph);
    }
    PyMem_Free((void *)settings.operands);
    return capsule;
}

PyObject *read_graph(PyObject *module, PyObject *arguments) {
    PyObject *list;
    return PyArg_ParseTuple(arguments, "O!", &PyList_Type, &list) ? load(list, NULL) : NULL;
}

static bool holds_texts(const char *texts, Py_ssize_t size, size_t count) {
    for (Py_ssize_t i = 0; i < size; i++)
        count -= texts[i] == '\0';
    if (count != 0)
        PyErr_SetString(PyExc_ValueError, "a name or an attribute holds a NUL character");
    return count == 0;
}

PyObject *build_graph(PyObject *module, PyObject *arguments) {
    PyObject *list, *attributes, *capsule = NULL;
    nullnet_arrays arrays = {0};
    Py_ssize_t edge_bytes, weight_bytes, size;
    int kind, is_matrix, could_be_two_mode, has_attribute_table;
    if (!PyArg_ParseTuple(arguments, "O!iIIy#z#z#O!ppp", &PyList_Type, &list, &kind,
                          &arrays.list.nodes, &arrays.list.first_mode, &arrays.list.edges,
                          &edge_bytes, &arrays.list.weights, &weight_bytes, &arrays.names, &size,
                          &PyList_Type, &attributes, &is_matrix, &could_be_two_mode,
                          &has_attribute_table) ||
        (arrays.names && !holds_texts(arrays.names, size, arrays.list.nodes)))
        return NULL;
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
    if (taken == count)
        capsule =
            load(list, &(nullnet_arrays){arrays.list, is_matrix, could_be_two_mode, arrays.names,
                                         count, texts, texts + count, has_attribute_table});
    PyMem_Free((void *)texts);
    return capsule;
}

/* Each node's value of an attribute, or with SIZE_MAX, its name. */
static PyObject *texts_of(const nullnet_graph *graph, size_t attribute) {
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
                                     : NULL;
    if (!graph)
        return NULL;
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
    return Py_BuildValue("NNNNN", arrays_of(nullnet_graph_edges(graph), NULL, NULL),
                         texts_of(graph, SIZE_MAX), attributes,
                         PyBool_FromLong(nullnet_graph_origin(graph).has_attribute_table),
                         bytes_or_none(surplus.edges, surplus.count, sizeof *surplus.edges));
}
