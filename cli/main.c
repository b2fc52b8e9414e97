/* Picks the command, and turns its status into a message and an exit code. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"

static volatile sig_atomic_t pipe_closed;

/* The files that were asked for are still finished, and then the signal has its usual effect. */
static void note_closed_pipe(int signal_number) {
    pipe_closed = 1;
}

/* Quoted as a shell would need it. NULL if memory ran out. */
static char *spell_command_line(int count, char **arguments) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%";
    char *line = NULL;
    size_t length;
    FILE *out = open_memstream(&line, &length);
    if (!out)
        return NULL;
    fputs("nullnet", out);
    for (int i = 0; i < count; i++) {
        bool quoted = !*arguments[i] || arguments[i][strspn(arguments[i], plain)];
        fputs(quoted ? " '" : " ", out);
        for (const char *at = arguments[i]; *at; at++)
            fprintf(out, *at == '\'' ? "'\\%c'" : "%c", *at);
        fputs(quoted ? "'" : "", out);
    }
    fclose(out);
    return line;
}

static int run_command(const command *command, int count, char **arguments) {
    settings settings = default_settings();
    nullnet_error error = {""};
    char *command_line = spell_command_line(count, arguments);
    settings.command_line = command_line;
    bool wants_help = false;
    nullnet_status status = NULLNET_OK;
    if (!parse_arguments(command, count, arguments, &settings, &wants_help, &error))
        status = NULLNET_BAD_OPTION;
    else if (wants_help)
        print_command_help(command);
    else
        status = execute(command, &settings, &error);
    free(command_line);
    if (status == NULLNET_OK || pipe_closed)
        return EXIT_SUCCESS;
    end_run(&settings);
    fprintf(stderr, "nullnet: %s\n", *error.message ? error.message : "out of memory");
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
    if (help && (strcmp(arguments[2], "--man") == 0 || strcmp(arguments[2], "--markdown") == 0)) {
        print_reference(strcmp(arguments[2], "--man") == 0);
        return EXIT_SUCCESS;
    }
    nullnet_error error = {""};
    const command *command = find_command(help ? arguments[2] : first, &error);
    if (!command) {
        fprintf(stderr, "nullnet: %s\n", error.message);
        return EXIT_USAGE;
    }
    if (!help)
        return run_command(command, count - 1, arguments + 1);
    print_command_help(command);
    return EXIT_SUCCESS;
}

int main(int count, char **arguments) {
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = note_closed_pipe}, NULL);
    signal(SIGXFSZ, SIG_IGN); /* so that a write past `ulimit -f` fails, and is cleaned up */
    int code = dispatch(count, arguments);
    bool written = fflush(stdout) == 0 && !ferror(stdout);
    if (pipe_closed) {
        signal(SIGPIPE, SIG_DFL);
        raise(SIGPIPE);
    }
    if (!written && code != EXIT_FAILURE) {
        fprintf(stderr, "nullnet: cannot write the output: %s\n", strerror(errno));
        return EXIT_FAILURE;
    }
    return code;
}
