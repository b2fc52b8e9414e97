/* The commands: they turn arguments into calls of the public API, and print what those give. The
 * Python package runs the same commands, as their host. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include <stdio.h>

#include <nullnet/nullnet.h>

enum {
    EXIT_USAGE = 2,
    EXIT_INTERRUPTED = 130,
    MOST_NAMES = 128, /* in one list of nulls or metrics */
    LONGEST_NAME = 256,
    MOST_OPTION_GROUPS = 12
};

/* An operand that is in memory. All NULL if it is only its text. */
typedef struct held_operand {
    const nullnet_graph *graph;
    const char *document; /* a saved fit or run */
    nullnet_graphon_fn *graphon;
    void *graphon_data;
} held_operand;

/* What a program that runs a command hands over, and what it gets in place of printed output. */
typedef struct host {
    const held_operand *operands;  /* beside the command's */
    const nullnet_metric *metrics; /* named @0, @1 and so on in --metric */
    size_t metric_count;
    const char *const *inputs; /* files that the held operands were read from */
    size_t input_count;
    nullnet_progress_fn *progress;
    void *progress_data;

    char *table, *json, *losses;
    nullnet_page *page;
    nullnet_result *result;
    nullnet_generated *generated;
} host;

/* Everything that options can set. */
typedef struct settings {
    host *host; /* NULL on the command line */
    char *const *operands;
    size_t operand_count;
    const char *command_line; /* as reports show it */
    bool seed_given, tail_given, alpha_given, loops_given, repeats_given, labelled_given;
    const char *resume, *degrees;
    nullnet_read_options read;
    nullnet_run_options run;
    nullnet_test_options test;
    const nullnet_null *nulls[MOST_NAMES];
    const nullnet_metric *metrics[MOST_NAMES];
    const char *parts[MOST_NAMES], *patterns[MOST_NAMES];
    char part_names[MOST_NAMES][LONGEST_NAME];
    nullnet_counting counting;
    bool is_grid;
    nullnet_fit_options fit;
    const char *save;
    nullnet_style style;
    const char *to, *output;
    size_t samples_asked; /* or 0 */
    bool count, realise, connected;
    nullnet_model model;
    const char *sizes, *matrix, *theta, *labels;
    const char *vary, *c;
    const char *report, *figures;
    bool quiet, force;
} settings;

typedef struct cli_option {
    const char *name;
    const char *value; /* its placeholder in the help; NULL for a flag, in [] if optional */
    const char *help;
    /* False, with a message, if the value is wrong. */
    bool (*apply)(settings *settings, const char *value, nullnet_error *error);
    void (*print_default)(const settings *defaults); /* may be NULL */
} cli_option;

typedef struct option_group {
    const char *title;           /* NULL continues the group before */
    const cli_option *options;   /* ends with a NULL name */
    void (*print_choices)(void); /* may be NULL */
} option_group;

typedef struct command {
    const char *name, *operand, *summary, *examples;
    const option_group *groups[MOST_OPTION_GROUPS];
    nullnet_status (*run)(const settings *settings, nullnet_error *error);
    size_t least_operands, most_operands;
    nullnet_output saves; /* what its --save stores */
    bool numbers_output;  /* it may write to other names than that of --output */
} command;

extern const command test_command, measure_command, sample_command, generate_command,
    degrees_command, convert_command, hom_command, compare_command, fit_command, merge_command,
    report_command, sweep_command;
/* Ends with NULL. */
extern const command *const COMMANDS[];
/* NULL, with a message, if there is none. */
const command *find_command(const char *name, nullnet_error *error);
nullnet_status execute(const command *command, const settings *settings, nullnet_error *error);
extern const option_group null_options, chain_options, metric_options, input_options, run_options,
    output_options, graph_output_options, quiet_option, page_options, model_options,
    network_metric_options;

/* Options that more than one group has. */
typedef bool option_handler(settings *settings, const char *value, nullnet_error *error);
option_handler set_samples, set_directed, set_bipartite, set_json, set_per_node, set_pattern_size,
    set_grid, set_attribute, set_blocks, set_save, set_force;

/* arguments.c */
settings default_settings(void);
/* Sets `*wants_help` instead, if the arguments ask for that. It moves the operands to the front of
 * the arguments, and is not re-entrant. */
bool parse_arguments(const command *command, int count, char **arguments, settings *settings,
                     bool *wants_help, nullnet_error *error);
bool refuse(nullnet_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool parse_whole_number(const char *text, uint64_t least, uint64_t most, uint64_t *number,
                        nullnet_error *error);
bool parse_real_number(const char *text, double *number, nullnet_error *error);
/* No value means yes. */
bool parse_answer(const char *value, nullnet_answer *answer, nullnet_error *error);
/* `name_at` gives NULL past the last choice. */
bool parse_choice(const char *text, const char *(*name_at)(size_t), size_t *choice,
                  nullnet_error *error);
/* The same, with a word for the message. */
bool find_choice(const char *kind, const char *text, const char *(*name_at)(size_t), size_t *choice,
                 nullnet_error *error);
/* Calls `add` on each name of a comma-separated list. */
bool parse_names(const char *list, bool (*add)(settings *, const char *, nullnet_error *),
                 settings *settings, nullnet_error *error);

/* operands.c */
/* Each reads operand number `index`, unless the host holds it. */
nullnet_status load_graph(const settings *settings, size_t index, const nullnet_graph **graph,
                          nullnet_error *error);
void release_graph(const settings *settings, size_t index, const nullnet_graph *graph);
nullnet_status load_subject(const settings *settings, size_t index, nullnet_subject **subject,
                            nullnet_error *error);
nullnet_status load_fit(const settings *settings, size_t index, nullnet_fit **fit,
                        nullnet_error *error);
nullnet_status load_run(const settings *settings, size_t index, nullnet_result **result,
                        nullnet_error *error);
held_operand held(const settings *settings, size_t index);

/* help.c */
void print_overview(FILE *out, const command *const *commands);
void print_command_help(const command *command);
/* Every command's help, as a Markdown page or a man page. */
void print_reference(bool as_man_page);
void print_help_list(const char *title, const char *(*name_at)(size_t));
void print_help_entry(const char *name, const char *text);

/* progress.c */
/* From here on Ctrl-C cancels the run, and progress shows if standard error is a terminal. */
nullnet_run_options begin_run(const settings *settings);
void end_run(const settings *settings);
/* Reads a file as nullnet_read does, which cannot be cancelled. Once Ctrl-C is caught, it therefore
 * reads on another thread, and leaves that behind if asked to stop. */
nullnet_status read_unless_interrupted(const char *path, const nullnet_read_options *options,
                                       nullnet_graph **graph, nullnet_error *error);

/* output.c */
/* Makes a report, in one style, of a result and what it is about. */
typedef nullnet_status reporter(const void *subject, const void *result, nullnet_style style,
                                char **text, nullnet_error *error);
/* Prints the report in the user's style, with its notes on standard error if it has no room for
 * them. */
nullnet_status print_report(const settings *settings, reporter *report, const void *subject,
                            const void *result, nullnet_error *error);

/* Prints a test's result, and takes it over. */
nullnet_status print_test(const settings *settings, nullnet_result *result, nullnet_error *error);

nullnet_status write_page_of_tests(const settings *settings, const nullnet_result *const *results,
                                   size_t count, nullnet_error *error);

/* A result that could not be stored is still printed. This gives the status of the storing if that
 * failed, and otherwise that of the printing, with its message. */
nullnet_status first_failure(nullnet_status storing, nullnet_status printing,
                             const nullnet_error *cause, nullnet_error *error);

void release_output(host *host);

/* output_paths.c */
/* Finds out before a long run whether its outputs could be written, and would spare its inputs. */
nullnet_status check_outputs(const command *command, const settings *settings,
                             nullnet_error *error);
/* For an output whose name is not an option's. */
nullnet_status guard_output(const settings *settings, const char *path, nullnet_output kind,
                            nullnet_error *error);

/* page_output.c */
bool wants_page(const settings *settings);
/* Writes the page and its figures where they were asked for, and takes it over. */
nullnet_status deliver_page(const settings *settings, nullnet_page *page, nullnet_error *error);

/* model_options.c */
/* From the operands and options. Release it even on failure. */
nullnet_status read_model(const settings *settings, nullnet_model *model, nullnet_error *error);
void release_model(nullnet_model *model);

/* fit.c */
/* `graph` may be NULL. */
nullnet_status print_fit(const settings *settings, const nullnet_graph *graph,
                         const nullnet_fit *fit, nullnet_error *error);

/* graph_output.c */
/* Opens the destination that --to and --output name. */
nullnet_status open_graph_output(const settings *settings, const nullnet_run_options *run,
                                 nullnet_writer **writer, nullnet_error *error);
/* Commits the writer, and prints what its format could not hold. */
nullnet_status finish_graph_output(const settings *settings, nullnet_writer *writer,
                                   nullnet_error *error);
/* Prints how the graph was read on standard error, unless --quiet. */
nullnet_status note_graph(const settings *settings, const nullnet_graph *graph,
                          nullnet_error *error);

#endif
