/* Picks the command, and turns its status into a message and an exit code. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"

constexpr int EXIT_USAGE = 2;
constexpr int EXIT_INTERRUPTED = 130;

/* Notes go to standard error if the style has no room for them. So does the whole report, if a
 * graph took standard output. */
static nullnet_status print_outcome(const nullnet_outcome *outcome, const invocation *invocation,
                                    nullnet_error *error) {
    nullnet_status status = invocation->style != NULLNET_STYLE_TABLE && !invocation->is_quiet
                                ? nullnet_outcome_print(outcome, NULLNET_STYLE_NOTES, stderr, error)
                                : NULLNET_OK;
    return status == NULLNET_OK
               ? nullnet_outcome_print(outcome, invocation->style,
                                       outcome->used_standard_output ? stderr : stdout, error)
               : status;
}

static nullnet_status invoke(const invocation *invocation, nullnet_error *error) {
    nullnet_caller caller = watch_run(invocation->is_quiet);
    caller.recipe = invocation->recipe;
    caller.holds_graphs = invocation->style == NULLNET_STYLE_JSON;
    nullnet_outcome *outcome;
    nullnet_status status = nullnet_request_run(invocation->request, &caller, &outcome, error);
    erase_progress();
    nullnet_status printing =
        outcome && outcome->has_report
            ? print_outcome(outcome, invocation, status == NULLNET_OK ? error : nullptr)
            : NULLNET_OK;
    return status == NULLNET_OK ? printing : status;
}

static int run_command(const nullnet_command *command, int count, char **arguments) {
    invocation invocation = {};
    nullnet_error error = {""};
    nullnet_status status = parse_arguments(command, count, arguments, &invocation, &error);
    if (status == NULLNET_OK && invocation.wants_help)
        print_command_help(command);
    else if (status == NULLNET_OK)
        status = invoke(&invocation, &error);
    nullnet_request_free(invocation.request);
    free(invocation.recipe);
    if (status == NULLNET_OK || is_pipe_closed())
        return EXIT_SUCCESS;
    fprintf(stderr, "nullnet: %s\n", *error.message ? error.message : "out of memory");
    if (status != NULLNET_BAD_OPTION)
        return status == NULLNET_CANCELLED ? EXIT_INTERRUPTED : EXIT_FAILURE;
    fprintf(stderr, "See 'nullnet %s --help'.\n", command->name);
    return EXIT_USAGE;
}

static int dispatch(int count, char **arguments) {
    if (count < 2) {
        print_overview(stderr);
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
        print_overview(stdout);
        return EXIT_SUCCESS;
    }
    if (help && (strcmp(arguments[2], "--man") == 0 || strcmp(arguments[2], "--markdown") == 0)) {
        print_reference(strcmp(arguments[2], "--man") == 0);
        return EXIT_SUCCESS;
    }
    nullnet_error error = {""};
    const nullnet_command *command = nullnet_command_find(help ? arguments[2] : first, &error);
    if (!command) {
        fprintf(stderr, "nullnet: %s\n", error.message);
        return EXIT_USAGE;
    }
    if (!help)
        return run_command(command, count - 1, arguments + 1);
    print_command_help(command);
    return EXIT_SUCCESS;
}

int run_program(int count, char **arguments) {
    int code = dispatch(count, arguments);
    bool written = fflush(stdout) == 0 && !ferror(stdout);
    if (is_pipe_closed())
        return code;
    if (!written && code != EXIT_FAILURE) {
        fprintf(stderr, "nullnet: cannot write the output: %s\n", strerror(errno));
        return EXIT_FAILURE;
    }
    return code;
}
