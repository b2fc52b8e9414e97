/* Picks the command, and turns its status into a message and an exit code. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"

static const command *const COMMANDS[] = {
    &test_command, &measure_command, &sample_command,  &generate_command, &degrees_command,
    &hom_command,  &fit_command,     &compare_command, &convert_command,  NULL};

static const command *find_command(const char *name) {
    for (size_t i = 0; COMMANDS[i]; i++)
        if (strcmp(COMMANDS[i]->name, name) == 0)
            return COMMANDS[i];
    fprintf(stderr, "nullnet: there is no command '%s'; choose from", name);
    for (size_t i = 0; COMMANDS[i]; i++)
        fprintf(stderr, "%s %s", i == 0 ? ":" : ",", COMMANDS[i]->name);
    fputc('\n', stderr);
    return NULL;
}

static int run_command(const command *command, int count, char **arguments) {
    settings settings = default_settings();
    nullnet_error error = {""};
    bool wants_help = false;
    nullnet_status status = NULLNET_OK;
    if (!parse_arguments(command, count, arguments, &settings, &wants_help, &error))
        status = NULLNET_BAD_OPTION;
    else if (wants_help)
        print_command_help(command);
    else
        status = command->run(&settings, &error);
    if (status == NULLNET_OK)
        return EXIT_SUCCESS;
    end_run();
    fprintf(stderr, "nullnet: %s\n", error.message);
    if (status != NULLNET_BAD_OPTION)
        return status == NULLNET_CANCELLED ? EXIT_INTERRUPTED : EXIT_FAILURE;
    fprintf(stderr, "See 'nullnet %s --help'.\n", command->name);
    return EXIT_USAGE;
}

static int dispatch(int count, char **arguments) {
    if (count < 2) {
        print_overview(stderr, COMMANDS);
        return EXIT_USAGE;
    }
    const char *first = arguments[1];
    if (strcmp(first, "--version") == 0) {
        printf("nullnet %s\n", nullnet_version());
        return EXIT_SUCCESS;
    }
    bool help =
        strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0;
    if (help && count == 2) {
        print_overview(stdout, COMMANDS);
        return EXIT_SUCCESS;
    }
    const command *command = find_command(help ? arguments[2] : first);
    if (!command)
        return EXIT_USAGE;
    if (!help)
        return run_command(command, count - 1, arguments + 1);
    print_command_help(command);
    return EXIT_SUCCESS;
}

int main(int count, char **arguments) {
    int code = dispatch(count, arguments);
    if ((fflush(stdout) != 0 || ferror(stdout)) && code != EXIT_FAILURE) {
        fprintf(stderr, "nullnet: cannot write the output: %s\n", strerror(errno));
        return EXIT_FAILURE;
    }
    return code;
}
