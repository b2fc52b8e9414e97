#include "core.h"

static PyObject *version(PyObject *module, PyObject *unused) {
    return PyUnicode_FromString(nullnet_version());
}

static PyObject *sample_counts(PyObject *module, PyObject *unused) {
    return Py_BuildValue("ii", NULLNET_DEFAULT_SAMPLES, NULLNET_MAX_SAMPLES);
}

static PyObject *random_seed(PyObject *module, PyObject *unused) {
    return PyLong_FromUnsignedLongLong(nullnet_random_seed());
}

PyObject *add_entry(PyObject *entries, const char *name, const char *text) {
    PyObject *value = entries ? text_or_none(text) : nullptr;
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

/* Each option's name, type, traits and the title of its group. */
static PyObject *options(PyObject *module, PyObject *name) {
    const char *text = PyUnicode_AsUTF8AndSize(name, nullptr);
    nullnet_error error;
    const nullnet_command *command = text ? nullnet_command_find(text, &error) : nullptr;
    if (!text || !succeeded(nullptr, command ? NULLNET_OK : NULLNET_BAD_OPTION, &error) || !command)
        return nullptr;
    PyObject *rows = PyList_New(0);
    const nullnet_option *option;
    for (const nullnet_option_group *const *group = command->groups; *group; group++) {
        for (size_t i = 0; rows && (option = nullnet_option_at(*group, i)); i++) {
            PyObject *row =
                Py_BuildValue("siIs", option->name, option->type, option->traits, (*group)->title);
            if (!row || PyList_Append(rows, row) != 0)
                Py_CLEAR(rows);
            Py_XDECREF(row);
        }
    }
    return rows;
}

static PyObject *write_text(PyObject *module, PyObject *arguments) {
    const char *path, *text;
    int kind, force;
    if (!PyArg_ParseTuple(arguments, "yzip", &path, &text, &kind, &force))
        return nullptr;
    nullnet_error error;
    nullnet_status status =
        nullnet_guard_output(&(nullnet_guard){.force = force}, path, (nullnet_output)kind, &error);
    if (status == NULLNET_OK)
        status = nullnet_write_text(path, text, &error);
    return succeeded(nullptr, status, &error) ? Py_NewRef(Py_None) : nullptr;
}

static PyMethodDef METHODS[] = {
    {"version", version, METH_NOARGS},
    {"sample_counts", sample_counts, METH_NOARGS},
    {"random_seed", random_seed, METH_NOARGS},
    {"tables", tables, METH_NOARGS},
    {"options", options, METH_O},
    {"write_text", write_text, METH_VARARGS},
    {"read_graph", read_graph, METH_VARARGS},
    {"read_table", read_table, METH_VARARGS},
    {"build_graph", build_graph, METH_VARARGS},
    {"describe_graph", describe_graph, METH_VARARGS},
    {"make_request", make_request, METH_VARARGS},
    {"run_request", run_request, METH_VARARGS},
    {"next_sample", next_sample, METH_O},
    {"outcome_text", outcome_text, METH_VARARGS},
    {"outcome_page", outcome_page, METH_O},
    {"outcome_fields", outcome_fields, METH_O},
    {"outcome_is_fit", outcome_is_fit, METH_O},
    {"outcome_tables", outcome_tables, METH_O},
    {"outcome_texts", outcome_texts, METH_VARARGS},
    {"generated_graph", generated_graph, METH_O},
    {"null_values", null_values, METH_VARARGS},
    {"save_run", save_run, METH_VARARGS},
    {"format_run", format_run, METH_O},
    {},
};

PyMODINIT_FUNC PyInit__core(void) { // NOLINT(bugprone-reserved-identifier): Python's name
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "nullnet._core",
                                     .m_methods = METHODS};
    return PyModuleDef_Init(&definition);
}
