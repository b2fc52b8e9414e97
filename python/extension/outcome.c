/* Reading an outcome. */
#include "core.h"

/* Takes over the text. */
static PyObject *converted(nullnet_status status, char *text, const nullnet_error *error,
                           PyObject *(*convert)(const char *)) {
    PyObject *object = succeeded(nullptr, status, error) ? convert(text) : nullptr;
    free(text);
    return object;
}

PyObject *outcome_text(PyObject *module, PyObject *arguments) {
    PyObject *capsule;
    int as_json;
    const nullnet_outcome *outcome =
        PyArg_ParseTuple(arguments, "Op", &capsule, &as_json) ? outcome_in(capsule) : nullptr;
    if (!outcome)
        return nullptr;
    char *text;
    nullnet_error error;
    nullnet_status status = nullnet_outcome_text(
        outcome, as_json ? NULLNET_STYLE_JSON : NULLNET_STYLE_TABLE, &text, &error);
    return converted(status, text, &error, as_json ? text_or_none : message_of);
}

PyObject *outcome_page(PyObject *module, PyObject *capsule) {
    const nullnet_outcome *outcome = outcome_in(capsule);
    nullnet_page *page;
    nullnet_error error;
    if (!outcome || !succeeded(nullptr, nullnet_outcome_page(outcome, &page, &error), &error))
        return nullptr;
    PyObject *figures = PyDict_New();
    for (size_t i = 0; i < page->figure_count; i++)
        figures = add_entry(figures, page->figures[i].name, page->figures[i].svg);
    PyObject *both = Py_BuildValue("NN", text_or_none(page->html), figures);
    nullnet_page_free(page);
    return both;
}

typedef struct container {
    PyObject *object; /* a list or a dictionary */
    bool of_messages;
} container;

static nullnet_field_fn add_field;

/* Rows are Ellipsis, for the package to fill in from the columns. */
static PyObject *value_of(const nullnet_field *field, bool is_message) {
    switch (field->type) {
    case NULLNET_FIELD_NONE:
        Py_RETURN_NONE;
    case NULLNET_FIELD_ROWS:
        return Py_NewRef(Py_Ellipsis);
    case NULLNET_FIELD_TRUTH:
        return PyBool_FromLong(field->whole != 0);
    case NULLNET_FIELD_WHOLE:
        return PyLong_FromLongLong(field->whole);
    case NULLNET_FIELD_REAL:
        return PyFloat_FromDouble(field->real);
    case NULLNET_FIELD_TEXT:
        return (is_message ? message_of : text_or_none)(field->text);
    default:
        break;
    }
    container inner = {field->type == NULLNET_FIELD_LIST ? PyList_New(0) : PyDict_New(),
                       is_message};
    if (inner.object && !nullnet_field_each(field, add_field, &inner))
        Py_CLEAR(inner.object);
    return inner.object;
}

static bool add_field(const nullnet_field *field, void *data) {
    const container *outer = data;
    PyObject *value = value_of(field, outer->of_messages || nullnet_holds_messages(field->name)),
             *key = value ? text_or_none(field->name) : nullptr;
    bool added = key && (field->name ? PyDict_SetItem(outer->object, key, value)
                                     : PyList_Append(outer->object, value)) == 0;
    Py_XDECREF(key);
    Py_XDECREF(value);
    return added;
}

PyObject *outcome_fields(PyObject *module, PyObject *capsule) {
    const nullnet_outcome *outcome = outcome_in(capsule);
    container fields = {.object = outcome ? PyDict_New() : nullptr};
    if (!fields.object)
        return nullptr;
    nullnet_error error;
    nullnet_status status = nullnet_outcome_fields(outcome, add_field, &fields, &error);
    if (PyErr_Occurred() || !succeeded(nullptr, status, &error))
        Py_CLEAR(fields.object);
    return fields.object;
}

PyObject *outcome_is_fit(PyObject *module, PyObject *capsule) {
    const nullnet_outcome *outcome = outcome_in(capsule);
    return outcome ? PyBool_FromLong(outcome->fit != nullptr) : nullptr;
}

PyObject *generated_graph(PyObject *module, PyObject *capsule) {
    const nullnet_outcome *outcome = outcome_in(capsule);
    if (!outcome)
        return nullptr;
    const nullnet_generated *generated = outcome->generated;
    return Py_BuildValue("Ny#zzN", sample_tuple(&generated->sample),
                         generated->planted ? (const char *)generated->planted : "",
                         (Py_ssize_t)(generated->planted_count * sizeof *generated->planted),
                         generated->group_name, generated->value_name,
                         generated->nodes ? texts_of(generated->nodes, SIZE_MAX)
                                          : Py_NewRef(Py_None));
}

PyObject *null_values(PyObject *module, PyObject *arguments) {
    PyObject *capsule;
    Py_ssize_t index, row;
    const nullnet_outcome *outcome =
        PyArg_ParseTuple(arguments, "Onn", &capsule, &index, &row) ? outcome_in(capsule) : nullptr;
    if (!outcome)
        return nullptr;
    const nullnet_result *result = outcome->result;
    if (result->pair_count > 0)
        return Py_BuildValue("iii", 0, 0, 0);
    if ((size_t)index >= result->null_count || (size_t)row >= result->observed->count)
        return PyErr_Format(PyExc_IndexError, "there is no such row");
    const nullnet_null_result *null = &result->nulls[index];
    return Py_BuildValue("nNN", (Py_ssize_t)null->samples,
                         PyLong_FromVoidPtr((void *)null->rows[row].values),
                         PyLong_FromVoidPtr(null->log_weights));
}

PyObject *save_run(PyObject *module, PyObject *arguments) {
    PyObject *capsule;
    const char *path;
    int force;
    const nullnet_outcome *outcome =
        PyArg_ParseTuple(arguments, "Oyp", &capsule, &path, &force) ? outcome_in(capsule) : nullptr;
    nullnet_error error;
    return outcome && succeeded(nullptr, nullnet_outcome_save(outcome, path, force, &error), &error)
               ? Py_NewRef(Py_None)
               : nullptr;
}

PyObject *format_run(PyObject *module, PyObject *capsule) {
    const nullnet_outcome *outcome = outcome_in(capsule);
    if (!outcome)
        return nullptr;
    char *text;
    nullnet_error error;
    nullnet_status status = nullnet_result_format(outcome->result, &text, &error);
    return converted(status, text, &error, text_or_none);
}
