/* Options, parsed as the command line parses them. */
#include "core.h"

const command *parse_list(PyObject *arguments, settings *settings) {
    Py_ssize_t count = PyList_Size(arguments);
    char **texts = count > 0 ? PyMem_Calloc((size_t)count + 1, sizeof *texts) : NULL;
    settings->operands = texts;
    if (!texts) {
        PyErr_NoMemory();
        return NULL;
    }
    for (Py_ssize_t i = 0; i < count; i++)
        if (PyBytes_AsStringAndSize(PyList_GetItem(arguments, i), &texts[i], NULL) != 0)
            return NULL;
    nullnet_error error = {""};
    bool wants_help = false;
    const command *command = find_command(texts[0], &error);
    bool valid =
        command && parse_arguments(command, (int)count, texts, settings, &wants_help, &error);
    settings->quiet = true;
    return succeeded(NULL, valid && !wants_help ? NULLNET_OK : NULLNET_BAD_OPTION, &error) ? command
                                                                                           : NULL;
}
