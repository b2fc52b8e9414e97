/* A request's insides, and what its commands share. Each command is a file here, and a row in
 * commands.c. */
#ifndef NN_TASK_TASK_H
#define NN_TASK_TASK_H

#include "render/render.h"
#include "request/groups.h"

typedef struct nn_task {
    nullnet_command command;
    nullnet_status (*run)(nullnet_request *request, nullnet_error *error);
    nullnet_output saves; /* what its --save stores */
    bool numbers_output;  /* it may write to other names than that of --output */
} nn_task;

#define NN_GROUPS(...)                                                                             \
    .groups = (const nullnet_option_group *const[]) {                                              \
        __VA_ARGS__, nullptr                                                                       \
    }

typedef struct nn_given_option {
    const nullnet_option *option;
    const nullnet_option_group *group;
    const nullnet_argument *value;
} nn_given_option;

/* What a run made, and its outcome shows. */
typedef struct nn_products {
    nullnet_graph *graph, *against;
    nullnet_graph **cohort; /* beside the operands */
    nullnet_result **results;
    size_t result_count;
    nn_measured *measured;
    size_t measured_count;
    nullnet_fit *fit;
    nullnet_sweep_result *sweep;
    nullnet_subject *subjects[2];
    nullnet_hom_result *hom;
    nullnet_comparison *comparison;
    nullnet_degrees *degrees;
    nullnet_generated *generated;
} nn_products;

struct nullnet_request {
    nullnet_outcome outcome; /* first, so that it leads back here */
    const nn_task *task;
    nn_settings settings;
    nn_given_option *given;
    size_t given_count, given_capacity;
    nullnet_argument *operands;
    size_t operand_count, operand_capacity;
    nn_arena arena;

    nullnet_caller caller;
    bool has_run;
    nn_products made;
    nn_report report;
    nn_tables tables; /* once they are asked for */
};

/* request.c */
/* The last value that the option was given, or NULL. */
const nullnet_argument *nn_given_value(const nullnet_request *request, const char *option);
/* Sets what was given once more, on top of other settings. */
nullnet_status nn_apply_given(nullnet_request *request, nn_settings *settings,
                              nullnet_error *error);
void nn_notify(const nullnet_request *request, nullnet_event event, const char *text);
/* Passes on the text of a report as a note, if its status is NULLNET_OK, and frees it. */
nullnet_status nn_note(const nullnet_request *request, nullnet_status status, char **text);
/* Tells the caller that a long computation begins. */
const nullnet_run_options *nn_begin_run(nullnet_request *request);

/* operands.c. What they read stays among the products, but for a run. */
nullnet_status nn_load_graph(nullnet_request *request, size_t index, const nullnet_graph **graph,
                             nullnet_error *error);
/* The same, where it may have several cuts. */
nullnet_status nn_load_levels(nullnet_request *request, size_t index, const nullnet_graph **graph,
                              nullnet_error *error);
/* Reads any --against as the operands are read, and sets it among the metrics' options. */
extern const nullnet_option_group nn_against_group;
nullnet_status nn_load_against(nullnet_request *request, nullnet_error *error);
/* Does the job for each operand, and goes on past a bad file, so that the others keep their
 * results. A job that was interrupted returns NULLNET_CANCELLED. */
nullnet_status nn_for_each_file(nullnet_request *request, const char *done,
                                nullnet_status (*job)(nullnet_request *, size_t, nullnet_error *),
                                nullnet_error *error);
nullnet_status nn_load_subject(nullnet_request *request, size_t index, nullnet_subject **subject,
                               nullnet_error *error);
nullnet_status nn_load_degrees(nullnet_request *request, const nullnet_argument *source,
                               nullnet_error *error);
bool nn_is_fit(const nullnet_argument *operand);
nullnet_status nn_load_fit(nullnet_request *request, size_t index, const nullnet_fit **fit,
                           nullnet_error *error);
/* `*read` is the same run if the caller must free it, and otherwise NULL. */
nullnet_status nn_load_run(const nullnet_argument *operand, const nullnet_result **run,
                           nullnet_result **read, nullnet_error *error);

/* model.c */
extern const nullnet_option_group nn_source_group;
/* Completes the settings' model from the operands. */
nullnet_status nn_load_model(nullnet_request *request, nullnet_error *error);

/* outputs.c */
extern const nullnet_option_group nn_page_group, nn_graph_output_group, nn_force_group,
    nn_quiet_group;
/* Finds out before a long run whether its outputs could be written, and would spare its inputs. */
nullnet_status nn_check_outputs(const nullnet_request *request, nullnet_error *error);
nullnet_status nn_guard(const nullnet_request *request, const char *path, nullnet_output kind,
                        nullnet_error *error);
/* Where graphs go: a path, "-", or NULL for the outcome. */
const char *nn_graph_destination(const nullnet_request *request);
nullnet_status nn_open_writer(nullnet_request *request, const char *format, nullnet_writer **writer,
                              nullnet_error *error);
/* Commits the writer, and warns of what its format could not hold. */
nullnet_status nn_finish_writer(const nullnet_request *request, nullnet_writer *writer,
                                nullnet_error *error);
nullnet_status nn_write_graph(nullnet_request *request, const nullnet_graph *graph,
                              nullnet_error *error);
/* Notes how the graph was read. */
nullnet_status nn_note_graph(const nullnet_request *request, const nullnet_graph *graph,
                             nullnet_error *error);
nullnet_status nn_write_pages(const nullnet_request *request, nullnet_error *error);

/* run_test.c */
extern const nullnet_option_group nn_storing_group;
/* Tests the graph, or else the cohort, and adds the result to the products. `resumed` may be NULL.
 */
nullnet_status nn_run_test(nullnet_request *request, const nullnet_graph *graph,
                           const nullnet_cohort *cohort, const nullnet_result *resumed,
                           nullnet_error *error);
/* All of a command that gives one run: `job` reads the data, and calls that. */
nullnet_status nn_test_once(nullnet_request *request,
                            nullnet_status (*job)(nullnet_request *, const nullnet_result *resumed,
                                                  nullnet_error *),
                            nullnet_error *error);

/* backbone.c */
extern const nullnet_option_group nn_backbone_group;
/* Before a test, whose options it completes; and after any command that gives a result. */
nullnet_status nn_expect_backbone(const nullnet_request *request, nullnet_test_options *options,
                                  bool is_contrast, nullnet_error *error);
nullnet_status nn_write_backbone(nullnet_request *request, nullnet_error *error);

/* outcome.c */
void nn_show(nullnet_request *request, nn_report report);
void nn_show_test(nullnet_request *request, const nullnet_result *result);
/* Those among the products. */
void nn_show_tests(nullnet_request *request);
/* `graph` may be NULL. */
void nn_show_fit(nullnet_request *request, const nullnet_graph *graph, const nullnet_fit *fit);
/* Makes room among the products. */
nullnet_status nn_expect_results(nullnet_request *request, size_t count, nullnet_error *error);

#endif
