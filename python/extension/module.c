#include <omp.h>

#include "core.h"

static PyObject *version(PyObject *module, PyObject *unused) {
    return PyUnicode_FromString(nullnet_version());
}

static PyObject *random_seed(PyObject *module, PyObject *unused) {
    return PyLong_FromUnsignedLongLong(nullnet_random_seed());
}

/* A forked child would wait for ever on threads that it did not inherit. */
static PyObject *release_threads(PyObject *module, PyObject *unused) {
    omp_pause_resource_all(omp_pause_hard);
    Py_RETURN_NONE;
}

PyObject *add_entry(PyObject *entries, const char *name, const char *text) {
    PyObject *value = entries ? text_or_none(text) : NULL;
    if (!value || PyDict_SetItemString(entries, name, value) != 0)
        Py_CLEAR(entries);
    Py_XDECREF(value);
    return entries;
}

static PyObject *tables(PyObject *module, PyObject *unused) {
    PyObject *metrics = PyDict_New(), *nulls = PyDict_New();
    for (size_t i = 0; nullnet_metric_at(i); i++)
        metrics = add_entry(metrics, nullnet_metric_at(i)->name, nullnet_metric_at(i)->definition);
    for (size_t i = 0; nullnet_null_at(i); i++)
        nulls = add_entry(nulls, nullnet_null_at(i)->name, nullnet_null_at(i)->holds_fixed);
    return Py_BuildValue("NN", metrics, nulls);
}

static PyObject *add_options(PyObject *entries, const option_group *group) {
    for (const cli_option *option = group->options; option->name; option++)
        entries = add_entry(entries, option->name, option->value);
    return entries;
}

static PyObject *options(PyObject *module, PyObject *arguments) {
    const char *name;
    if (!PyArg_ParseTuple(arguments, "z", &name))
        return NULL;
    nullnet_error error = {""};
    const command *command = name ? find_command(name, &error) : NULL;
    PyObject *entries = PyDict_New();
    for (size_t i = 0; command && command->groups[i]; i++)
        entries = add_options(entries, command->groups[i]);
    return command ? entries : add_options(entries, &input_options);
}

static PyObject *write_text(PyObject *module, PyObject *arguments) {
    const char *path, *text;
    int kind, force;
    if (!PyArg_ParseTuple(arguments, "yzip", &path, &text, &kind, &force))
        return NULL;
    nullnet_error error;
    nullnet_status status =
        nullnet_guard_output(&(nullnet_guard){.force = force}, path, (nullnet_output)kind, &error);
    if (status == NULLNET_OK)
        status = nullnet_write_text(path, text, &error);
    return succeeded(NULL, status, &error) ? Py_NewRef(Py_None) : NULL;
}

static PyMethodDef METHODS[] = {
    {"version", version, METH_NOARGS},
    {"random_seed", random_seed, METH_NOARGS},
    {"release_threads", release_threads, METH_NOARGS},
    {"tables", tables, METH_NOARGS},
    {"options", options, METH_VARARGS},
    {"write_text", write_text, METH_VARARGS},
    {"read_graph", read_graph, METH_VARARGS},
    {"read_table", read_table, METH_VARARGS},
    {"build_graph", build_graph, METH_VARARGS},
    {"describe_graph", describe_graph, METH_VARARGS},
    {"run_command", run_command, METH_VARARGS},
    {"null_values", null_values, METH_VARARGS},
    {"save_run", save_run, METH_VARARGS},
    {"format_run", format_run, METH_O},
    {"open_samples", open_samples, METH_VARARGS},
    {"next_sample", next_sample, METH_O},
    {0},
};

PyMODINIT_FUNC PyInit__core(void) { // NOLINT(bugprone-reserved-identifier): Python's name
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "nullnet._core", NULL, 0, METHODS};
    return PyModuleDef_Init(&definition);
}
