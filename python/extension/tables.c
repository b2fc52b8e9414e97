/* Columns from Python. */
#include "core.h"

bool holds_texts(const char *texts, Py_ssize_t size, size_t count) {
    for (Py_ssize_t i = 0; i < size; i++)
        count -= texts[i] == '\0';
    if (count != 0)
        PyErr_SetString(PyExc_ValueError, "a name or an attribute holds a NUL character");
    return count == 0;
}

static bool point_to_texts(nullnet_column *column, const char *texts, size_t rows) {
    const char **cells = PyMem_Calloc(rows + 1, sizeof *cells);
    if (!cells)
        return PyErr_NoMemory();
    for (size_t row = 0; row < rows; row++, texts += strlen(texts) + 1)
        cells[row] = texts;
    column->cells = cells;
    column->stride = (ptrdiff_t)(column->size = sizeof *cells);
    return true;
}

static bool unpack_column(PyObject *packed, size_t rows, nullnet_column *column) {
    char type;
    const char *texts;
    Py_ssize_t size, length;
    PyObject *cells, *missing;
    if (!PyArg_ParseTuple(packed, "zcnnOOz#", &column->name, &type, &size, &column->stride, &cells,
                          &missing, &texts, &length))
        return false;
    column->type = (nullnet_cell_type)type;
    column->size = (size_t)size;
    column->cells = PyLong_AsVoidPtr(cells);
    column->missing = PyLong_AsVoidPtr(missing);
    return !texts || (holds_texts(texts, length, rows) && point_to_texts(column, texts, rows));
}

bool unpack_table(PyObject *packed, nullnet_table *table) {
    PyObject *list;
    Py_ssize_t rows;
    int has_row_labels;
    *table = (nullnet_table){};
    if (!PyArg_ParseTuple(packed, "npO!", &rows, &has_row_labels, &PyList_Type, &list))
        return false;
    size_t width = (size_t)PyList_Size(list);
    nullnet_column *columns = PyMem_Calloc(width + 1, sizeof *columns);
    if (!columns)
        return PyErr_NoMemory();
    *table = (nullnet_table){
        .rows = (size_t)rows, .width = width, .columns = columns, .has_row_labels = has_row_labels};
    for (size_t i = 0; i < width; i++)
        if (!unpack_column(PyList_GetItem(list, (Py_ssize_t)i), table->rows, &columns[i]))
            return false;
    return true;
}

void free_table(nullnet_table *table) {
    for (size_t i = 0; i < table->width; i++)
        if (table->columns[i].type == NULLNET_CELL_TEXT)
            PyMem_Free((void *)table->columns[i].cells);
    PyMem_Free((void *)table->columns);
}
