/* The table of commands. */
#include "cli.h"

const command *const COMMANDS[] = {&test_command,
                                   &measure_command,
                                   &sample_command,
                                   &generate_command,
                                   &degrees_command,
                                   &hom_command,
                                   &fit_command,
                                   &compare_command,
                                   &convert_command,
                                   &sweep_command,
                                   &merge_command,
                                   &report_command,
                                   NULL};

static const char *name_at(size_t index) {
    return COMMANDS[index] ? COMMANDS[index]->name : NULL;
}

const command *find_command(const char *name, nullnet_error *error) {
    size_t index;
    return find_choice("command", name, name_at, &index, error) ? COMMANDS[index] : NULL;
}

nullnet_status execute(const command *command, const settings *settings, nullnet_error *error) {
    nullnet_status status = check_outputs(command, settings, error);
    return status == NULLNET_OK ? command->run(settings, error) : status;
}
