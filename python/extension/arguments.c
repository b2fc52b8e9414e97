/* Arguments from Python. */
#include "core.h"

static bool unpack_numbers(PyObject *value, nullnet_argument *argument) {
    Py_ssize_t bytes, rows, columns;
    if (!PyArg_ParseTuple(value, "y#nn", &argument->numbers.values, &bytes, &rows, &columns))
        return false;
    argument->numbers.rows = (size_t)rows;
    argument->numbers.columns = (size_t)columns;
    argument->count = (size_t)bytes / sizeof(double);
    return true;
}

/* `parts` is a tuple of bytes, and is empty for a single number. */
static bool unpack_metric(PyObject *value, const char *name, binding *binding) {
    PyObject *parts;
    if (!PyArg_ParseTuple(value, "OO!", &binding->function, &PyTuple_Type, &parts))
        return false;
    size_t count = (size_t)PyTuple_Size(parts);
    const char **names = count ? PyMem_Calloc(count, sizeof *names) : nullptr;
    if (count && !names)
        return PyErr_NoMemory();
    binding->metric = (nullnet_metric){.name = name,
                                       .definition = "a function of the caller's",
                                       .kinds = NULLNET_ANY_KIND,
                                       .compute = call_metric,
                                       .data = binding,
                                       .part_names = names,
                                       .part_count = count};
    for (size_t i = 0; i < count; i++)
        if (!(names[i] = PyBytes_AsString(PyTuple_GetItem(parts, (Py_ssize_t)i))))
            return false;
    return true;
}

static bool unpack_null(PyObject *value, const char *name, binding *binding) {
    int keeps_weights;
    if (!PyArg_ParseTuple(value, "Op", &binding->function, &keeps_weights))
        return false;
    binding->null = null_of(name, keeps_weights, binding);
    return true;
}

static bool unpack_object(PyObject *value, binding *binding, nullnet_argument *argument) {
    const nullnet_outcome *outcome;
    switch (argument->type) {
    case NULLNET_ARGUMENT_TABLE:
        argument->object = &binding->table;
        return unpack_table(value, &binding->table);
    case NULLNET_ARGUMENT_METRIC:
        argument->object = &binding->metric;
        return unpack_metric(value, argument->text, binding);
    case NULLNET_ARGUMENT_NULL_MODEL:
        argument->object = &binding->null;
        return unpack_null(value, argument->text, binding);
    case NULLNET_ARGUMENT_GRAPH:
        return (argument->object = PyCapsule_GetPointer(value, GRAPH_CAPSULE));
    case NULLNET_ARGUMENT_FIT:
        return (outcome = outcome_in(value)) && (argument->object = outcome->fit);
    case NULLNET_ARGUMENT_RESULT:
        return (outcome = outcome_in(value)) && (argument->object = outcome->result);
    default:
        return (argument->object = PyUnicode_AsUTF8AndSize(value, nullptr));
    }
}

bool unpack_argument(held_request *held, PyObject *packed, nullnet_argument *argument) {
    int type;
    PyObject *name, *value;
    if (!PyArg_ParseTuple(packed, "iOO", &type, &name, &value) ||
        PyList_Append(held->names, name) != 0)
        return false;
    char *text = nullptr;
    if (name != Py_None && PyBytes_AsStringAndSize(name, &text, nullptr) != 0)
        return false;
    *argument = (nullnet_argument){.type = (nullnet_argument_type)type, .text = text};
    binding *binding = &held->bindings[held->binding_count++];
    binding->call = &held->call;
    switch (argument->type) {
    case NULLNET_ARGUMENT_TRUTH:
        argument->truth = value == Py_True;
        return true;
    case NULLNET_ARGUMENT_WHOLE:
        argument->whole = PyLong_AsLongLong(value);
        return !PyErr_Occurred();
    case NULLNET_ARGUMENT_REAL:
        argument->real = PyFloat_AsDouble(value);
        return !PyErr_Occurred();
    case NULLNET_ARGUMENT_TEXT:
    case NULLNET_ARGUMENT_PATH:
        return true;
    case NULLNET_ARGUMENT_NUMBERS:
        return unpack_numbers(value, argument);
    case NULLNET_ARGUMENT_GRAPHON:
        binding->function = value;
        argument->graphon = call_graphon;
        argument->graphon_data = binding;
        return true;
    default:
        return unpack_object(value, binding, argument);
    }
}
