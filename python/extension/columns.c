/* An outcome's columns. Numbers stay where they are, and Python gets their addresses. */
#include "core.h"

static bool find_tables(PyObject *capsule, const nullnet_table **tables, size_t *count) {
    nullnet_outcome *outcome = outcome_in(capsule);
    nullnet_error error;
    return outcome &&
           succeeded(nullptr, nullnet_outcome_tables(outcome, tables, count, &error), &error);
}

/* Takes over the item. On failure it releases the list. */
static PyObject *with_item(PyObject *list, size_t index, PyObject *item) {
    if (!item || PyList_SetItem(list, (Py_ssize_t)index, item) != 0)
        Py_CLEAR(list);
    return list;
}

static PyObject *describe(const nullnet_table *table) {
    PyObject *columns = PyList_New((Py_ssize_t)table->width);
    for (size_t i = 0; columns && i < table->width; i++) {
        const nullnet_column *column = &table->columns[i];
        columns = with_item(columns, i,
                            Py_BuildValue("sCnnNN", column->name, column->type,
                                          (Py_ssize_t)column->size, (Py_ssize_t)column->stride,
                                          PyLong_FromVoidPtr((void *)column->cells),
                                          PyLong_FromVoidPtr((void *)column->missing)));
    }
    return Py_BuildValue("nN", (Py_ssize_t)table->rows, columns);
}

PyObject *outcome_tables(PyObject *module, PyObject *capsule) {
    const nullnet_table *tables;
    size_t count = 0;
    PyObject *list =
        find_tables(capsule, &tables, &count) ? PyList_New((Py_ssize_t)count) : nullptr;
    for (size_t i = 0; list && i < count; i++)
        list = with_item(list, i, describe(&tables[i]));
    return list;
}

static const char *text_at(const nullnet_column *column, size_t row) {
    return *(const char *const *)((const char *)column->cells + (ptrdiff_t)row * column->stride);
}

/* A text that repeats the one before is the same object. */
PyObject *outcome_texts(PyObject *module, PyObject *arguments) {
    PyObject *capsule, *last = nullptr;
    Py_ssize_t part, index;
    const nullnet_table *tables;
    size_t count;
    if (!PyArg_ParseTuple(arguments, "Onn", &capsule, &part, &index) ||
        !find_tables(capsule, &tables, &count))
        return nullptr;
    if ((size_t)part >= count || (size_t)index >= tables[part].width ||
        tables[part].columns[index].type != NULLNET_CELL_TEXT)
        return PyErr_Format(PyExc_IndexError, "there is no such column of text");
    const nullnet_column *column = &tables[part].columns[index];
    PyObject *(*convert)(const char *) =
        nullnet_holds_messages(column->name) ? message_of : text_or_none;
    PyObject *texts = PyList_New((Py_ssize_t)tables[part].rows);
    for (size_t row = 0; texts && row < tables[part].rows; row++) {
        last = row > 0 && text_at(column, row) == text_at(column, row - 1)
                   ? Py_NewRef(last)
                   : convert(text_at(column, row));
        texts = with_item(texts, row, last);
    }
    return texts;
}
