/* The command line: it turns arguments into a request, and prints the outcome. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include <stdio.h>

#include <nullnet/nullnet.h>

constexpr int MOST_OPTIONS = 96;

/* main.c. The arguments are UTF-8 on Windows. */
int run_program(int count, char **arguments);

/* system/, which also has the entry point */
/* Whether standard error is one. */
bool has_terminal(void);
/* Whether the reader of standard output has gone. */
bool is_pipe_closed(void);
void catch_interrupts(bool breaks_reads);
bool is_interrupted(void);
bool names_file(const char *text);
/* The end of a path, past its folders. */
const char *name_in_path(const char *path);

/* arguments.c */
typedef struct invocation {
    nullnet_request *request;
    nullnet_style style;
    bool wants_help, is_quiet;
    char *recipe; /* the command as reports quote it */
} invocation;

/* The command's options, with those that choose a style. Returns their number. `titles`, which may
 * be NULL, gets that of each one's group. */
size_t list_options(const nullnet_command *command, const nullnet_option *options[MOST_OPTIONS],
                    const char **titles);
/* Free the request and the recipe even on failure. It is not re-entrant. */
nullnet_status parse_arguments(const nullnet_command *command, int count, char **arguments,
                               invocation *invocation, nullnet_error *error);

/* help.c */
void print_overview(FILE *out);
void print_command_help(const nullnet_command *command);
/* Every command's help, as a Markdown page or a man page. */
void print_reference(bool as_man_page);

/* examples.c */
const char *examples_of(const nullnet_command *command);

/* choices.c */
void print_help_entry(const char *name, const char *text);
/* The list that goes with an option, if it has one. */
void print_choices(const char *option);

/* progress.c */
/* Ctrl-C then cancels the run, and progress shows if standard error is a terminal. */
nullnet_caller watch_run(bool is_quiet);
void erase_progress(void);

#endif
