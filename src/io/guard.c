/* The one guard between a command's outputs and the user's other files. */
#include <string.h>

#include <nullnet/io.h>

#include "base/error.h"
#include "io/document.h"
#include "platform/files.h"

static const char *const KIND_NAMES[] = {[NULLNET_OUTPUT_NETWORK] = "a network",
                                         [NULLNET_OUTPUT_LABELS] = "a table of planted labels",
                                         [NULLNET_OUTPUT_RUN] = "a saved run",
                                         [NULLNET_OUTPUT_FIT] = "a saved fit",
                                         [NULLNET_OUTPUT_PAGE] = "one of nullnet's pages",
                                         [NULLNET_OUTPUT_FIGURE] = "a figure"};

bool nullnet_is_same_file(const char *first, const char *second) {
    return first && second && nn_is_same_file(first, second);
}

static bool is_input(const nullnet_guard *guard, const char *output) {
    for (size_t i = 0; i < guard->input_count; i++) {
        const char *path = guard->inputs[i];
        if (path &&
            (strcmp(path, "-") == 0 ? nn_is_standard_input(output) : nn_is_same_file(output, path)))
            return true;
    }
    return false;
}

nullnet_status nullnet_guard_output(const nullnet_guard *guard, const char *path,
                                    nullnet_output kind, nullnet_error *error) {
    uint64_t size;
    if (guard->force || strcmp(path, "-") == 0 || !nn_is_regular_file(path, &size))
        return NULLNET_OK;
    if (is_input(guard, path))
        return NN_FAIL(
            error, NULLNET_BAD_OPTION,
            "%s is an input, and would be overwritten; choose another name, or add --force", path);
    if (size > 0 && nn_kind_of_file(path) != kind)
        return NN_FAIL(
            error, NULLNET_BAD_OPTION,
            "%s is not %s, and would be overwritten; choose another name, or add --force", path,
            KIND_NAMES[kind]);
    return NULLNET_OK;
}
