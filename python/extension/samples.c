/* Null graphs, one at a time. */
#include "core.h"

#define SAMPLES_CAPSULE "nullnet.samples"

typedef struct drawing {
    call call;
    nullnet_samples *samples;
    PyObject *borrowed; /* the arguments, which hold the graph and the options' strings */
} drawing;

static void free_drawing(drawing *drawing) {
    nullnet_samples_free(drawing->samples);
    Py_DECREF(drawing->borrowed);
    PyMem_Free(drawing);
}

static void free_capsule(PyObject *capsule) {
    free_drawing(PyCapsule_GetPointer(capsule, SAMPLES_CAPSULE));
}

static bool start(drawing *drawing, const nullnet_graph *graph, settings *settings) {
    nullnet_error error = {"sample takes one null model"};
    settings->run.progress = report_progress;
    settings->run.progress_data = &drawing->call;
    PyThreadState *thread = PyEval_SaveThread();
    nullnet_status status =
        settings->test.null_count > 1
            ? NULLNET_BAD_OPTION
            : nullnet_samples_open(graph, settings->nulls[0], &settings->test.sampling,
                                   settings->samples_asked ? settings->samples_asked
                                                           : NULLNET_MAX_SAMPLES,
                                   &settings->run, &drawing->samples, &error);
    PyEval_RestoreThread(thread);
    return succeeded(&drawing->call, status, &error);
}

PyObject *open_samples(PyObject *module, PyObject *arguments) {
    PyObject *list, *held, *capsule = NULL;
    const nullnet_graph *graph = PyArg_ParseTuple(arguments, "O!O", &PyList_Type, &list, &held)
                                     ? PyCapsule_GetPointer(held, GRAPH_CAPSULE)
                                     : NULL;
    drawing *drawing = graph ? PyMem_Malloc(sizeof *drawing) : NULL;
    if (!drawing)
        return graph ? PyErr_NoMemory() : NULL;
    *drawing = (struct drawing){{Py_None}, NULL, Py_NewRef(arguments)};
    settings settings = default_settings();
    if (!parse_list(list, &settings) || !start(drawing, graph, &settings) ||
        !(capsule = PyCapsule_New(drawing, SAMPLES_CAPSULE, free_capsule)))
        free_drawing(drawing);
    PyMem_Free((void *)settings.operands);
    return capsule;
}

PyObject *next_sample(PyObject *module, PyObject *capsule) {
    drawing *drawing = PyCapsule_GetPointer(capsule, SAMPLES_CAPSULE);
    if (!drawing)
        return NULL;
    const nullnet_sample *sample;
    nullnet_error error;
    PyThreadState *thread = PyEval_SaveThread();
    nullnet_status status = nullnet_samples_next(drawing->samples, &sample, &error);
    PyEval_RestoreThread(thread);
    if (!succeeded(&drawing->call, status, &error))
        return NULL;
    return sample ? sample_tuple(sample) : Py_NewRef(Py_None);
}
