/* Calls from the library into Python, on any of its threads. */
#include <math.h>

#include "core.h"

/* With the GIL. Returns whether the call may go on. */
static bool keep_exception(call *call) {
    if (PyErr_Occurred() && !call->exception[0])
        PyErr_Fetch(&call->exception[0], &call->exception[1], &call->exception[2]);
    PyErr_Clear();
    return !call->exception[0];
}

bool report_progress(const nullnet_progress *progress, void *data) {
    call *call = data;
    PyGILState_STATE state = PyGILState_Ensure();
    if (PyErr_CheckSignals() == 0 && call->progress != Py_None)
        Py_XDECREF(PyObject_CallFunction(call->progress, "sKKd", progress->stage,
                                         (unsigned long long)progress->done,
                                         (unsigned long long)progress->total, progress->seconds));
    bool goes_on = keep_exception(call);
    PyGILState_Release(state);
    return goes_on;
}

/* Takes over `returned`, which may be NULL. */
static bool take_number(call *call, PyObject *returned, double *number) {
    *number = returned ? PyFloat_AsDouble(returned) : NAN;
    Py_XDECREF(returned);
    return keep_exception(call);
}

void keep_warning(nullnet_event event, const char *text, void *data) {
    call *call = data;
    if (event != NULLNET_EVENT_WARNING && event != NULLNET_EVENT_SKIP)
        return;
    PyGILState_STATE state = PyGILState_Ensure();
    PyObject *message = message_of(text);
    if (message)
        PyList_Append(call->warnings, message);
    Py_XDECREF(message);
    keep_exception(call);
    PyGILState_Release(state);
}

/* The same for the bytes of `count` doubles. */
static bool take_numbers(call *call, PyObject *returned, double *numbers, size_t count) {
    const char *bytes = returned ? PyBytes_AsString(returned) : nullptr;
    if (bytes && (size_t)PyBytes_Size(returned) == count * sizeof *numbers)
        memcpy(numbers, bytes, count * sizeof *numbers);
    else if (bytes)
        PyErr_SetString(PyExc_ValueError, "the metric must give one number for each part");
    Py_XDECREF(returned);
    return keep_exception(call);
}

nullnet_status call_metric(const nullnet_view *view, double *values) {
    const binding *binding = view->data;
    PyGILState_STATE state = PyGILState_Ensure();
    bool goes_on = !binding->call->exception[0];
    if (goes_on) {
        PyObject *returned =
            PyObject_CallFunction(binding->function, "(N)",
                                  arrays_of(&view->graph, view->attributes_from, view->nodes_from));
        goes_on = binding->metric.part_names
                      ? take_numbers(binding->call, returned, values, binding->metric.part_count)
                      : take_number(binding->call, returned, values);
    }
    PyGILState_Release(state);
    return goes_on ? NULLNET_OK : NULLNET_BAD_INPUT;
}

static nullnet_status prepare_null(const nullnet_null_request *request, void *plan,
                                   nullnet_null_facts *facts, nullnet_error *error) {
    *(nullnet_null_request *)plan = *request;
    return NULLNET_OK;
}

/* A worker is what the function last returned, which the sample points into. */
static void release_null_worker(const void *plan, void *worker) {
    PyGILState_STATE state = PyGILState_Ensure();
    Py_CLEAR(*(PyObject **)worker);
    PyGILState_Release(state);
}

static nullnet_status call_null(const void *plan, void *worker, nullnet_random *random,
                                nullnet_sample *sample, nullnet_error *error) {
    const nullnet_null_request *request = plan;
    const binding *binding = request->data;
    PyObject **drawn = (PyObject **)worker;
    nullnet_edge_list *graph = &sample->graph;
    Py_ssize_t bytes = 0, weight_bytes;
    *graph = *request->graph;
    graph->degrees = nullptr;
    PyGILState_STATE state = PyGILState_Ensure();
    Py_CLEAR(*drawn);
    if (!binding->call->exception[0])
        *drawn = PyObject_CallFunction(binding->function, "NI", arrays_of(graph, nullptr, nullptr),
                                       nullnet_random_below(random, UINT32_MAX));
    if (*drawn)
        PyArg_ParseTuple(*drawn, "y#z#", &graph->edges, &bytes, &graph->weights, &weight_bytes);
    graph->count = (size_t)bytes / sizeof *graph->edges;
    bool goes_on = keep_exception(binding->call);
    PyGILState_Release(state);
    return goes_on ? NULLNET_OK : NULLNET_BAD_INPUT;
}

nullnet_null null_of(const char *name, bool keeps_weights, binding *binding) {
    return (nullnet_null){.name = name,
                          .holds_fixed = "what its author chose",
                          .kinds = NULLNET_ANY_KIND,
                          .start = keeps_weights ? NULLNET_START_WHOLE : NULLNET_START_BEFORE_GIANT,
                          .keeps = keeps_weights ? NULLNET_USES_WEIGHTS : 0,
                          .plan_size = sizeof(nullnet_null_request),
                          .prepare = prepare_null,
                          .worker_size = sizeof(PyObject *),
                          .draw = call_null,
                          .release_worker = release_null_worker,
                          .data = binding};
}

double call_graphon(double x, double y, void *data) {
    const binding *binding = data;
    double value;
    PyGILState_STATE state = PyGILState_Ensure();
    bool goes_on =
        !binding->call->exception[0] &&
        take_number(binding->call, PyObject_CallFunction(binding->function, "dd", x, y), &value);
    PyGILState_Release(state);
    return goes_on ? value : NAN;
}

PyObject *message_of(const char *text) {
    if (!text || (!strstr(text, "--") && !strstr(text, "'nullnet ")))
        return text_or_none(text);
    char *spelt = nullnet_respell(text, NULLNET_SPELL_PYTHON);
    PyObject *message = spelt ? text_or_none(spelt) : PyErr_NoMemory();
    free(spelt);
    return message;
}

PyObject *exception_for(nullnet_status status, const nullnet_error *error) {
    return PyObject_CallFunction(status == NULLNET_NO_MEMORY  ? PyExc_MemoryError
                                 : status == NULLNET_IO_ERROR ? PyExc_OSError
                                                              : PyExc_ValueError,
                                 "N", message_of(error->message));
}

bool succeeded(call *call, nullnet_status status, const nullnet_error *error) {
    if (call && call->exception[0]) {
        PyErr_Restore(call->exception[0], call->exception[1], call->exception[2]);
        memset((void *)call->exception, 0, sizeof call->exception);
        return false;
    }
    PyObject *exception = status == NULLNET_OK ? nullptr : exception_for(status, error);
    if (exception)
        PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
    Py_XDECREF(exception);
    return status == NULLNET_OK;
}
