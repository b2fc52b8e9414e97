/* Running a command as its host. */
#include "core.h"

#define RESULT_CAPSULE "nullnet.result"

typedef struct session {
    call call;
    host host;
    held_operand *operands;
    nullnet_metric *metrics;
    const char **inputs;
    callback *callbacks; /* of the operands, and then of the metrics */
} session;

/* Each is None, a graph, a saved document or a graphon's function. */
static bool hold_operands(session *session, PyObject *operands) {
    for (Py_ssize_t i = 0; i < PyList_Size(operands); i++) {
        PyObject *operand = PyList_GetItem(operands, i);
        held_operand *held = &session->operands[i];
        session->callbacks[i] = (callback){&session->call, operand};
        if (PyCapsule_CheckExact(operand))
            held->graph = PyCapsule_GetPointer(operand, GRAPH_CAPSULE);
        else if (PyUnicode_Check(operand))
            held->document = PyUnicode_AsUTF8AndSize(operand, NULL);
        else if (operand != Py_None)
            *held = (held_operand){.graphon = call_graphon, .graphon_data = &session->callbacks[i]};
    }
    return !PyErr_Occurred();
}

static bool hold_metrics(session *session, PyObject *metrics, callback *callbacks) {
    for (Py_ssize_t i = 0; i < PyList_Size(metrics); i++) {
        session->metrics[i] = (nullnet_metric){.definition = "a function of the caller's",
                                               .kinds = NULLNET_ANY_KIND,
                                               .compute = call_metric,
                                               .data = &callbacks[i]};
        callbacks[i].call = &session->call;
        if (!PyArg_ParseTuple(PyList_GetItem(metrics, i), "sO", &session->metrics[i].name,
                              &callbacks[i].function))
            return false;
    }
    return true;
}

static bool hold_inputs(session *session, PyObject *paths) {
    session->host.inputs = session->inputs;
    for (Py_ssize_t i = 0; i < PyList_Size(paths); i++)
        if (!(session->inputs[session->host.input_count++] =
                  PyBytes_AsString(PyList_GetItem(paths, i))))
            return false;
    return true;
}

static void free_result(PyObject *capsule) {
    nullnet_result_free(PyCapsule_GetPointer(capsule, RESULT_CAPSULE));
}

static PyObject *generated_tuple(const nullnet_generated *generated) {
    if (!generated)
        Py_RETURN_NONE;
    return Py_BuildValue("Ny#zzz", sample_tuple(&generated->sample),
                         generated->planted ? (const char *)generated->planted : "",
                         (Py_ssize_t)(generated->planted_count * sizeof *generated->planted),
                         generated->group_name, generated->value_name,
                         nullnet_mixing_name(generated->mixing));
}

static PyObject *page_tuple(const nullnet_page *page) {
    if (!page)
        Py_RETURN_NONE;
    PyObject *figures = PyDict_New();
    for (size_t i = 0; i < page->figure_count; i++)
        figures = add_entry(figures, page->figures[i].name, page->figures[i].svg);
    return Py_BuildValue("NN", text_or_none(page->html), figures);
}

/* Of a result, only its header and draws are read later, and those borrow nothing. */
static PyObject *take_output(host *host, const char *failure) {
    PyObject *result = host->result ? PyCapsule_New(host->result, RESULT_CAPSULE, free_result)
                                    : Py_NewRef(Py_None);
    if (result)
        host->result = NULL;
    return Py_BuildValue("NNNNNNN", text_or_none(host->table), text_or_none(host->json),
                         text_or_none(host->losses), result, generated_tuple(host->generated),
                         page_tuple(host->page), text_or_none(failure));
}

static PyObject *run_session(session *session, PyObject *list, size_t operands,
                             const char *command_line) {
    settings settings = default_settings();
    settings.host = &session->host;
    settings.command_line = command_line;
    const command *command = parse_list(list, &settings);
    PyObject *output = NULL;
    if (command && settings.operand_count != operands) {
        PyErr_SetString(PyExc_TypeError, "each operand must be held, or None");
    } else if (command) {
        nullnet_error error = {""};
        PyThreadState *thread = PyEval_SaveThread();
        nullnet_status status = execute(command, &settings, &error);
        PyEval_RestoreThread(thread);
        bool only_storing_failed = status == NULLNET_IO_ERROR && session->host.json;
        output = succeeded(&session->call, only_storing_failed ? NULLNET_OK : status, &error)
                     ? take_output(&session->host, only_storing_failed ? error.message : NULL)
                     : NULL;
    }
    PyMem_Free((void *)settings.operands);
    return output;
}

PyObject *run_command(PyObject *module, PyObject *arguments) {
    PyObject *list, *operands, *inputs, *metrics, *output = NULL;
    const char *command_line;
    session session = {0};
    if (!PyArg_ParseTuple(arguments, "O!O!O!O!Os", &PyList_Type, &list, &PyList_Type, &operands,
                          &PyList_Type, &inputs, &PyList_Type, &metrics, &session.call.progress,
                          &command_line))
        return NULL;
    size_t operand_count = (size_t)PyList_Size(operands),
           metric_count = (size_t)PyList_Size(metrics);
    session.operands = PyMem_Calloc(operand_count + 1, sizeof *session.operands);
    session.metrics = PyMem_Calloc(metric_count + 1, sizeof *session.metrics);
    session.callbacks = PyMem_Calloc(operand_count + metric_count + 1, sizeof *session.callbacks);
    session.inputs = PyMem_Calloc((size_t)PyList_Size(inputs) + 1, sizeof *session.inputs);
    session.host = (host){.operands = session.operands,
                          .metrics = session.metrics,
                          .metric_count = metric_count,
                          .progress = report_progress,
                          .progress_data = &session.call};
    if (!session.operands || !session.inputs || !session.metrics || !session.callbacks)
        PyErr_NoMemory();
    else if (hold_operands(&session, operands) && hold_inputs(&session, inputs) &&
             hold_metrics(&session, metrics, session.callbacks + operand_count))
        output = run_session(&session, list, operand_count, command_line);
    release_output(&session.host);
    PyMem_Free(session.operands);
    PyMem_Free((void *)session.inputs);
    PyMem_Free(session.metrics);
    PyMem_Free(session.callbacks);
    return output;
}

PyObject *null_values(PyObject *module, PyObject *arguments) {
    PyObject *capsule;
    Py_ssize_t index;
    const nullnet_result *result = PyArg_ParseTuple(arguments, "On", &capsule, &index)
                                       ? PyCapsule_GetPointer(capsule, RESULT_CAPSULE)
                                       : NULL;
    if (!result)
        return NULL;
    size_t width = result->observed->count;
    if ((size_t)index >= result->null_count * width)
        return PyErr_Format(PyExc_IndexError, "there is no row %zd", index);
    const nullnet_null_result *null = &result->nulls[(size_t)index / width];
    Py_ssize_t bytes = (Py_ssize_t)(null->samples * sizeof(double));
    return Py_BuildValue("y#y#", null->rows[(size_t)index % width].values, bytes, null->log_weights,
                         bytes);
}

PyObject *save_run(PyObject *module, PyObject *arguments) {
    PyObject *capsule;
    const char *path;
    int force;
    const nullnet_result *result = PyArg_ParseTuple(arguments, "Oyp", &capsule, &path, &force)
                                       ? PyCapsule_GetPointer(capsule, RESULT_CAPSULE)
                                       : NULL;
    nullnet_error error;
    return result && succeeded(NULL, nullnet_result_save(result, path, force, &error), &error)
               ? Py_NewRef(Py_None)
               : NULL;
}

PyObject *format_run(PyObject *module, PyObject *capsule) {
    const nullnet_result *result = PyCapsule_GetPointer(capsule, RESULT_CAPSULE);
    char *text = NULL;
    nullnet_error error;
    PyObject *formatted =
        result && succeeded(NULL, nullnet_result_format(result, &text, &error), &error)
            ? text_or_none(text)
            : NULL;
    free(text);
    return formatted;
}
