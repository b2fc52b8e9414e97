/* Checks before a long run: could its outputs be written, and would they spare its other files? */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli.h"

bool set_save(settings *settings, const char *value, nullnet_error *error) {
    settings->save = value;
    return true;
}

bool set_force(settings *settings, const char *value, nullnet_error *error) {
    return settings->force = true;
}

nullnet_status guard_output(const settings *settings, const char *path, nullnet_output kind,
                            nullnet_error *error) {
    const char *named[] = {
        settings->read.attributes, settings->matrix,
        settings->sizes,           settings->theta,
        settings->degrees,         kind == NULLNET_OUTPUT_RUN ? NULL : settings->resume};
    const host *host = settings->host;
    size_t files = host ? host->input_count : settings->operand_count, count = 0;
    const char **inputs = malloc(sizeof named + (files + MOST_NAMES) * sizeof *inputs);
    if (!inputs)
        return NULLNET_NO_MEMORY;
    for (size_t i = 0; i < sizeof named / sizeof *named; i++)
        inputs[count++] = named[i];
    for (size_t i = 0; i < settings->test.metrics.pattern_count; i++)
        inputs[count++] = settings->patterns[i];
    for (size_t i = 0; i < files; i++)
        inputs[count++] = host ? host->inputs[i] : settings->operands[i];
    nullnet_guard guard = {.inputs = inputs, .input_count = count, .force = settings->force};
    nullnet_status status = nullnet_guard_output(&guard, path, kind, error);
    free((void *)inputs);
    return status;
}

static nullnet_status check_folder(const char *folder, nullnet_error *error) {
    char path[PATH_MAX + 16];
    if (mkdir(folder, 0777) != 0 && errno != EEXIST) {
        refuse(error, "cannot make the folder %s: %s", folder, strerror(errno));
        return NULLNET_IO_ERROR;
    }
    snprintf(path, sizeof path, "%s/figure.svg", folder);
    return nullnet_write_text(path, NULL, error);
}

nullnet_status check_outputs(const command *command, const settings *settings,
                             nullnet_error *error) {
    if (nullnet_is_same_file(settings->report, settings->save) ||
        nullnet_is_same_file(settings->labels, settings->output)) {
        refuse(error, "two outputs name the same file");
        return NULLNET_BAD_OPTION;
    }
    const struct {
        const char *path;
        nullnet_output kind;
    } outputs[] = {{settings->report, NULLNET_OUTPUT_PAGE},
                   {settings->save, command->saves},
                   {settings->labels, NULLNET_OUTPUT_LABELS}};
    nullnet_status status = settings->figures ? check_folder(settings->figures, error) : NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && i < sizeof outputs / sizeof *outputs; i++) {
        if (outputs[i].path)
            status = guard_output(settings, outputs[i].path, outputs[i].kind, error);
        if (outputs[i].path && status == NULLNET_OK)
            status = nullnet_write_text(outputs[i].path, NULL, error);
    }
    return status == NULLNET_OK && settings->output && !command->numbers_output
               ? guard_output(settings, settings->output, NULLNET_OUTPUT_NETWORK, error)
               : status;
}
