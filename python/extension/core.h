/* nullnet._core: the commands and graphs of the library, for the package's own use. _core.pyi has
 * the signatures. */
#ifndef PYTHON_CORE_H
#define PYTHON_CORE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "cli.h"

#define GRAPH_CAPSULE "nullnet.graph"

/* One call that runs without the GIL, and calls back into Python. */
typedef struct call {
    PyObject *progress;     /* borrowed; may be None */
    PyObject *exception[3]; /* the first that a callback raised */
} call;

/* A Python function as a metric or a graphon. */
typedef struct callback {
    call *call;
    PyObject *function; /* borrowed */
} callback;

/* callbacks.c */
nullnet_progress_fn report_progress;
nullnet_graphon_fn call_graphon;
nullnet_status call_metric(const nullnet_view *view, double *value);
/* False, with an exception set, if a callback raised one or the status is a failure. `call` may be
 * NULL. */
bool succeeded(call *call, nullnet_status status, const nullnet_error *error);

/* arguments.c */
/* Parses a list of bytes, whose first is a command's name; the list must outlive the settings.
 * Release `settings->operands` with PyMem_Free, even on failure, when an exception is set and it
 * returns NULL. */
const command *parse_list(PyObject *arguments, settings *settings);

/* tables.c */
/* False, with an exception set, unless there are that many texts, each ending in a NUL. */
bool holds_texts(const char *texts, Py_ssize_t size, size_t count);
/* Points into a PackedTable. Free the table even on failure, when an exception is set. */
bool unpack_table(PyObject *packed, nullnet_table *table);
void free_table(nullnet_table *table);

/* graphs.c */
/* (kind, nodes, first_mode, edges, weights, attributes_from, nodes_from), with arrays as bytes or
 * None. */
PyObject *arrays_of(const nullnet_edge_list *list, const uint32_t *attributes_from,
                    const uint32_t *nodes_from);
/* Those, and whether it is a multigraph, and its log_weight or None. */
PyObject *sample_tuple(const nullnet_sample *sample);
PyObject *read_graph(PyObject *module, PyObject *arguments);
PyObject *read_table(PyObject *module, PyObject *arguments);
PyObject *build_graph(PyObject *module, PyObject *arguments);
PyObject *describe_graph(PyObject *module, PyObject *arguments);

/* run.c */
PyObject *run_command(PyObject *module, PyObject *arguments);
PyObject *null_values(PyObject *module, PyObject *arguments);
PyObject *save_run(PyObject *module, PyObject *arguments);
PyObject *format_run(PyObject *module, PyObject *capsule);

/* samples.c */
PyObject *open_samples(PyObject *module, PyObject *arguments);
PyObject *next_sample(PyObject *module, PyObject *capsule);

/* Bytes that are not UTF-8, as in some file names, are replaced. NULL becomes None. */
static inline PyObject *text_or_none(const char *text) {
    return text ? PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace")
                : Py_NewRef(Py_None);
}

/* module.c. On failure it releases the dictionary. */
PyObject *add_entry(PyObject *entries, const char *name, const char *text);

#endif
