/* nullnet._core: the library's requests and graphs, for the package's own use. _core.pyi has the
 * signatures. */
#ifndef PYTHON_CORE_H
#define PYTHON_CORE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <nullnet/nullnet.h>

#define GRAPH_CAPSULE "nullnet.graph"

/* One call that runs without the GIL, and calls back into Python. */
typedef struct call {
    PyObject *progress;     /* borrowed; may be None */
    PyObject *warnings;     /* a borrowed list */
    PyObject *exception[3]; /* the first that a callback raised */
} call;

/* What one argument points to: a Python function as a metric, a null or a graphon; or a table. */
typedef struct binding {
    call *call;
    PyObject *function; /* borrowed */
    nullnet_metric metric;
    nullnet_null null;
    nullnet_table table;
} binding;

typedef struct held_request {
    nullnet_request *request;
    nullnet_outcome *outcome;
    call call;
    PyObject *arguments; /* until nothing that is left can need them */
    PyObject *names;     /* of the bindings, which a result borrows */
    binding *bindings;
    size_t binding_count;
} held_request;

/* callbacks.c */
nullnet_progress_fn report_progress;
nullnet_graphon_fn call_graphon;
void keep_warning(nullnet_event event, const char *text, void *data);
nullnet_status call_metric(const nullnet_view *view, double *values);
nullnet_null null_of(const char *name, bool keeps_weights, binding *binding);
/* The exception for a failure, as an object. */
PyObject *exception_for(nullnet_status status, const nullnet_error *error);
/* False, with an exception set, if a callback raised one or the status is a failure. `call` may be
 * NULL. */
bool succeeded(call *call, nullnet_status status, const nullnet_error *error);
/* The library's words, with options spelt as keywords. NULL becomes None. */
PyObject *message_of(const char *text);

/* arguments.c */
/* From an Argument, with the request's next binding. False with an exception set. */
bool unpack_argument(held_request *held, PyObject *packed, nullnet_argument *argument);

/* request.c */
/* NULL, with an exception set, unless it is a request; or for the second, one that has run. */
held_request *request_in(PyObject *capsule);
nullnet_outcome *outcome_in(PyObject *capsule);
PyObject *make_request(PyObject *module, PyObject *arguments);
PyObject *run_request(PyObject *module, PyObject *arguments);
PyObject *next_sample(PyObject *module, PyObject *capsule);

/* outcome.c */
PyObject *outcome_text(PyObject *module, PyObject *arguments);
PyObject *outcome_page(PyObject *module, PyObject *capsule);
PyObject *outcome_fields(PyObject *module, PyObject *capsule);
PyObject *outcome_is_fit(PyObject *module, PyObject *capsule);
PyObject *generated_graph(PyObject *module, PyObject *capsule);
PyObject *null_values(PyObject *module, PyObject *arguments);
PyObject *save_run(PyObject *module, PyObject *arguments);
PyObject *format_run(PyObject *module, PyObject *capsule);

/* columns.c */
/* Whether a field or column of that name holds the library's words, and not the user's. */
PyObject *outcome_tables(PyObject *module, PyObject *capsule);
PyObject *outcome_texts(PyObject *module, PyObject *arguments);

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
/* Each node's value of an attribute, or with SIZE_MAX, its name. */
PyObject *texts_of(const nullnet_graph *graph, size_t attribute);
PyObject *read_graph(PyObject *module, PyObject *arguments);
PyObject *read_table(PyObject *module, PyObject *arguments);
PyObject *build_graph(PyObject *module, PyObject *arguments);
PyObject *describe_graph(PyObject *module, PyObject *arguments);

/* Bytes that are not UTF-8, as in some file names, are replaced. NULL becomes None. */
static inline PyObject *text_or_none(const char *text) {
    return text ? PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace")
                : Py_NewRef(Py_None);
}

/* module.c. On failure it releases the dictionary. */
PyObject *add_entry(PyObject *entries, const char *name, const char *text);

#endif
