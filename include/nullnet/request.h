/* A command as a typed request, and its outcome as fields and columns: all that a front end needs.
 * Make a request, give it operands and options, run it, and read or render what came of it. One
 * thread at a time may use a request. docs/commands.md describes the commands. */
#ifndef NULLNET_REQUEST_H
#define NULLNET_REQUEST_H

#include <stdio.h>

#include <nullnet/option.h>
#include <nullnet/page.h>
#include <nullnet/report.h>

typedef struct nullnet_command {
    const char *name, *operands, *summary;
    size_t least_operands, most_operands;
    const nullnet_option_group *const *groups; /* ends with NULL */
    bool has_report, has_rows, has_page;
} nullnet_command;

/* The commands in turn, then NULL. Static storage. */
NULLNET_API const nullnet_command *nullnet_command_at(size_t index);

/* The command of that name; or NULL, with a message that lists the names. */
NULLNET_API const nullnet_command *nullnet_command_find(const char *name, nullnet_error *error);

typedef enum nullnet_argument_type {
    NULLNET_ARGUMENT_TRUTH = 0,
    NULLNET_ARGUMENT_WHOLE,
    NULLNET_ARGUMENT_REAL,
    NULLNET_ARGUMENT_TEXT, /* as typed; a path only where it can be nothing else */
    NULLNET_ARGUMENT_PATH,
    NULLNET_ARGUMENT_NUMBERS,
    NULLNET_ARGUMENT_GRAPHON,
    /* These are in `object`. */
    NULLNET_ARGUMENT_TABLE,
    NULLNET_ARGUMENT_GRAPH,
    NULLNET_ARGUMENT_FIT,
    NULLNET_ARGUMENT_RESULT,
    NULLNET_ARGUMENT_METRIC,
    NULLNET_ARGUMENT_NULL_MODEL,
    NULLNET_ARGUMENT_SAVED_FIT, /* its text */
    NULLNET_ARGUMENT_SAVED_RUN
} nullnet_argument_type;

/* An operand, or the value of an option. Its text and numbers are copied; an object must outlive
 * the request. */
typedef struct nullnet_argument {
    nullnet_argument_type type;
    const char *text; /* of anything but a text or a path, its name or NULL */
    bool truth;
    int64_t whole;
    double real;
    nullnet_numbers numbers;
    size_t count; /* of the numbers. Two lists of degrees may differ: `columns` is the first's. */
    const void *object;
    nullnet_graphon_fn *graphon;
    void *graphon_data;
} nullnet_argument;

typedef struct nullnet_request nullnet_request;

/* It starts with the defaults, and a random seed. */
NULLNET_API nullnet_status nullnet_request_create(const nullnet_command *command,
                                                  nullnet_request **request, nullnet_error *error);
NULLNET_API void nullnet_request_free(nullnet_request *request);

NULLNET_API nullnet_status nullnet_request_add(nullnet_request *request,
                                               const nullnet_argument *operand,
                                               nullnet_error *error);
NULLNET_API nullnet_status nullnet_request_set(nullnet_request *request, const char *option,
                                               const nullnet_argument *value, nullnet_error *error);

/* The options on reading, for a caller that makes the graph itself. The request owns them. */
NULLNET_API const nullnet_read_options *nullnet_request_reading(const nullnet_request *request);

typedef enum nullnet_event {
    NULLNET_EVENT_NOTE = 0, /* lines of text, which --quiet hides */
    NULLNET_EVENT_WARNING,  /* a sentence on something that was lost, or is unsound */
    NULLNET_EVENT_SKIP,     /* why one of several files has no result */
    NULLNET_EVENT_READING,  /* no text: a read begins, during which progress is not reported */
    NULLNET_EVENT_RUNNING   /* no text: from here on, cancelling keeps what is done */
} nullnet_event;

/* Who runs a request. All zeros is valid. It is copied. The recipe and `data` must outlive the
 * request. */
typedef struct nullnet_caller {
    nullnet_progress_fn *progress;
    void (*notify)(nullnet_event event, const char *text, void *data);
    void *data;                /* for both */
    const char *recipe;        /* as `command` in nullnet_test_options */
    const char *const *inputs; /* files that objects were read from, which no output may replace */
    size_t input_count;
    bool holds_graphs; /* without --output, graphs go to the outcome and not to standard output */
    bool holds_runs;   /* it keeps a result, so a shard need not be saved */
} nullnet_caller;

/* Read-only, and owned by the request. What does not apply is NULL. */
typedef struct nullnet_outcome {
    const nullnet_result *result; /* of a single test */
    const nullnet_fit *fit;
    const nullnet_generated *generated;
    nullnet_samples *samples; /* yet to be drawn */
    bool has_report;
    bool used_standard_output; /* for a graph */
} nullnet_outcome;

/* Runs it, once, and writes the files that its options name. Unlike other calls it may both fail
 * and set the outcome: if it was interrupted, if an output could not be written, or if some of
 * several files could not be tested. */
NULLNET_API nullnet_status nullnet_request_run(nullnet_request *request,
                                               const nullnet_caller *caller,
                                               nullnet_outcome **outcome, nullnet_error *error);

/* What follows needs `has_report`, and does its work when it is called. */

/* Release the text with free(). */
NULLNET_API nullnet_status nullnet_outcome_text(const nullnet_outcome *outcome, nullnet_style style,
                                                char **text, nullnet_error *error);
/* The same into a stream, which the caller checks for errors. Rows take no memory on their way. */
NULLNET_API nullnet_status nullnet_outcome_print(const nullnet_outcome *outcome,
                                                 nullnet_style style, FILE *stream,
                                                 nullnet_error *error);
/* Of a test, of one network or of several. */
NULLNET_API nullnet_status nullnet_outcome_save(const nullnet_outcome *outcome, const char *path,
                                                bool force, nullnet_error *error);
/* Of a command that has one. Free it with nullnet_page_free. */
NULLNET_API nullnet_status nullnet_outcome_page(const nullnet_outcome *outcome, nullnet_page **page,
                                                nullnet_error *error);

/* The rows of the CSV, as tables with the same columns: one for each network and null. The request
 * owns them, and most cells are the result's own. */
NULLNET_API nullnet_status nullnet_outcome_tables(nullnet_outcome *outcome,
                                                  const nullnet_table **tables, size_t *count,
                                                  nullnet_error *error);

typedef enum nullnet_field_type {
    NULLNET_FIELD_NONE = 0,
    NULLNET_FIELD_TRUTH, /* in `whole` */
    NULLNET_FIELD_WHOLE,
    NULLNET_FIELD_REAL,
    NULLNET_FIELD_TEXT,
    NULLNET_FIELD_LIST,
    NULLNET_FIELD_RECORD,
    NULLNET_FIELD_ROWS /* those of nullnet_outcome_tables */
} nullnet_field_type;

/* A value of the JSON, without its text. */
typedef struct nullnet_field {
    const char *name; /* NULL in a list */
    nullnet_field_type type;
    int64_t whole;
    double real;
    const char *text;
    const void *items; /* for nullnet_field_each */
} nullnet_field;

/* Returns whether to go on. The field lasts for this call. */
typedef bool nullnet_field_fn(const nullnet_field *field, void *data);

/* Visits the outcome's fields. NULLNET_CANCELLED if `visit` stopped it. */
NULLNET_API nullnet_status nullnet_outcome_fields(const nullnet_outcome *outcome,
                                                  nullnet_field_fn *visit, void *data,
                                                  nullnet_error *error);
/* Visits what a list or a record holds. False if `visit` stopped it. */
NULLNET_API bool nullnet_field_each(const nullnet_field *field, nullnet_field_fn *visit,
                                    void *data);

/* The library's messages refer to options as in "--stop-early" and "--null gnm". */
typedef enum nullnet_spelling {
    NULLNET_SPELL_SHELL = 0,
    NULLNET_SPELL_PYTHON, /* "stop_early=True" and "null='gnm'" */
    NULLNET_SPELL_R       /* "stop_early = TRUE" */
} nullnet_spelling;

/* Whether the field or column of that name holds such messages, and not the user's own text. */
NULLNET_API bool nullnet_holds_messages(const char *name);

/* The message as that caller would put it. Release it with free(); NULL if memory ran out. */
NULLNET_API char *nullnet_respell(const char *message, nullnet_spelling spelling);

#endif
