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

nullnet_status call_metric(const nullnet_view *view, double *value) {
    const callback *callback = view->data;
    PyGILState_STATE state = PyGILState_Ensure();
    bool goes_on = !callback->call->exception[0] &&
                   take_number(callback->call,
                               PyObject_CallFunction(callback->function, "(N)",
                                                     arrays_of(&view->graph, view->attributes_from,
                                                               view->nodes_from)),
                               value);
    PyGILState_Release(state);
    return goes_on ? NULLNET_OK : NULLNET_BAD_INPUT;
}

double call_graphon(double x, double y, void *data) {
    const callback *callback = data;
    double value;
    PyGILState_STATE state = PyGILState_Ensure();
    bool goes_on =
        !callback->call->exception[0] &&
        take_number(callback->call, PyObject_CallFunction(callback->function, "dd", x, y), &value);
    PyGILState_Release(state);
    return goes_on ? value : NAN;
}

bool succeeded(call *call, nullnet_status status, const nullnet_error *error) {
    if (call && call->exception[0]) {
        PyErr_Restore(call->exception[0], call->exception[1], call->exception[2]);
        *call = (struct call){call->progress};
        return false;
    }
    if (status == NULLNET_OK)
        return true;
    PyObject *message = text_or_none(error->message);
    if (message)
        PyErr_SetObject(status == NULLNET_NO_MEMORY  ? PyExc_MemoryError
                        : status == NULLNET_IO_ERROR ? PyExc_OSError
                                                     : PyExc_ValueError,
                        message);
    Py_XDECREF(message);
    return false;
}
