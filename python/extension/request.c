/* Making a request, and running it. */
#include "core.h"

#define REQUEST_CAPSULE "nullnet.request"

held_request *request_in(PyObject *capsule) {
    return PyCapsule_GetPointer(capsule, REQUEST_CAPSULE);
}

nullnet_outcome *outcome_in(PyObject *capsule) {
    held_request *held = request_in(capsule);
    if (held && !held->outcome)
        PyErr_SetString(PyExc_ValueError, "the request has no outcome");
    return held ? held->outcome : nullptr;
}

static void free_request(held_request *held) {
    nullnet_request_free(held->request);
    for (size_t i = 0; i < held->binding_count; i++) {
        free_table(&held->bindings[i].table);
        PyMem_Free((void *)held->bindings[i].metric.part_names);
    }
    PyMem_Free(held->bindings);
    Py_XDECREF(held->arguments);
    Py_XDECREF(held->names);
    PyMem_Free(held);
}

static void free_capsule(PyObject *capsule) {
    free_request(request_in(capsule));
}

/* Each is an option's name, or None for an operand, and an Argument. */
static bool give_arguments(held_request *held, PyObject *list) {
    for (Py_ssize_t i = 0; i < PyList_Size(list); i++) {
        const char *option;
        PyObject *packed;
        nullnet_argument argument;
        nullnet_error error;
        if (!PyArg_ParseTuple(PyList_GetItem(list, i), "zO", &option, &packed) ||
            !unpack_argument(held, packed, &argument) ||
            !succeeded(nullptr,
                       option ? nullnet_request_set(held->request, option, &argument, &error)
                              : nullnet_request_add(held->request, &argument, &error),
                       &error))
            return false;
    }
    return true;
}

PyObject *make_request(PyObject *module, PyObject *arguments) {
    const char *name;
    PyObject *list, *capsule = nullptr;
    if (!PyArg_ParseTuple(arguments, "sO!", &name, &PyList_Type, &list))
        return nullptr;
    held_request *held = PyMem_Malloc(sizeof *held);
    if (!held)
        return PyErr_NoMemory();
    *held = (held_request){.call.progress = Py_None,
                           .arguments = Py_NewRef(list),
                           .names = PyList_New(0),
                           .bindings = PyMem_Calloc((size_t)PyList_Size(list), sizeof(binding))};
    nullnet_error error;
    const nullnet_command *command = nullnet_command_find(name, &error);
    if (!held->names || !held->bindings)
        PyErr_NoMemory();
    else if (succeeded(nullptr,
                       command ? nullnet_request_create(command, &held->request, &error)
                               : NULLNET_BAD_OPTION,
                       &error) &&
             give_arguments(held, list))
        capsule = PyCapsule_New(held, REQUEST_CAPSULE, free_capsule);
    if (!capsule)
        free_request(held);
    return capsule;
}

/* Returns None, or the exception for a failure that left an outcome. */
static PyObject *run_for(held_request *held, const nullnet_caller *caller) {
    nullnet_error error;
    PyThreadState *thread = PyEval_SaveThread();
    nullnet_status status = nullnet_request_run(held->request, caller, &held->outcome, &error);
    PyEval_RestoreThread(thread);
    held->call.progress = Py_None;
    if (!succeeded(&held->call, held->outcome ? NULLNET_OK : status, &error))
        return nullptr;
    /* A test's result needs neither its graph nor its functions. */
    if (held->outcome && held->outcome->result)
        Py_CLEAR(held->arguments);
    return status == NULLNET_OK ? Py_NewRef(Py_None) : exception_for(status, &error);
}

PyObject *run_request(PyObject *module, PyObject *arguments) {
    PyObject *capsule, *progress, *warnings, *recipe, *paths;
    held_request *held = PyArg_ParseTuple(arguments, "OOO!SO!", &capsule, &progress, &PyList_Type,
                                          &warnings, &recipe, &PyList_Type, &paths)
                             ? request_in(capsule)
                             : nullptr;
    if (!held || PyList_Append(held->names, recipe) != 0)
        return nullptr;
    size_t count = (size_t)PyList_Size(paths), taken = 0;
    const char **inputs = PyMem_Calloc(count, sizeof *inputs);
    if (!inputs)
        return PyErr_NoMemory();
    while (taken < count &&
           (inputs[taken] = PyBytes_AsString(PyList_GetItem(paths, (Py_ssize_t)taken))))
        taken++;
    held->call = (call){.progress = progress, .warnings = warnings};
    nullnet_caller caller = {.progress = report_progress,
                             .notify = keep_warning,
                             .data = &held->call,
                             .recipe = PyBytes_AsString(recipe),
                             .inputs = inputs,
                             .input_count = count,
                             .holds_graphs = true,
                             .holds_runs = true};
    PyObject *failure = taken == count ? run_for(held, &caller) : nullptr;
    PyMem_Free((void *)inputs);
    return failure;
}

PyObject *next_sample(PyObject *module, PyObject *capsule) {
    nullnet_outcome *outcome = outcome_in(capsule);
    if (!outcome)
        return nullptr;
    const nullnet_sample *sample;
    nullnet_error error;
    PyThreadState *thread = PyEval_SaveThread();
    nullnet_status status = nullnet_samples_next(outcome->samples, &sample, &error);
    PyEval_RestoreThread(thread);
    if (!succeeded(&request_in(capsule)->call, status, &error))
        return nullptr;
    return sample ? sample_tuple(sample) : Py_NewRef(Py_None);
}
