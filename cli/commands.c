/* The table of commands. */
#include <string.h>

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

const command *find_command(const char *name, nullnet_error *error) {
    for (size_t i = 0; COMMANDS[i]; i++)
        if (strcmp(COMMANDS[i]->name, name) == 0)
            return COMMANDS[i];
    refuse(error, "there is no command '%s'; choose from", name);
    for (size_t i = 0; COMMANDS[i]; i++)
        refuse(error, "%s %s", i == 0 ? ":" : ",", COMMANDS[i]->name);
    return NULL;
}

nullnet_status execute(const command *command, const settings *settings, nullnet_error *error) {
    nullnet_status status = check_outputs(settings, error);
    return status == NULLNET_OK ? command->run(settings, error) : status;
}
