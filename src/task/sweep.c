/* The command `sweep`. */
#include <math.h>
#include <string.h>

#include "task/task.h"

/* Cuts the text at the next mark, and moves past it; to NULL after the last piece. */
static nullnet_argument next_piece(char **text, char mark) {
    char *piece = *text, *end = piece ? strchr(piece, mark) : nullptr;
    if (end)
        *end++ = '\0';
    *text = end;
    return nn_text_argument(piece);
}

static nullnet_status read_list(char *text, double *values, size_t *count, nullnet_error *error) {
    nullnet_status status = NULLNET_OK;
    while (status == NULLNET_OK && text) {
        nullnet_argument number = next_piece(&text, ',');
        status =
            *count < NULLNET_MAX_SWEEP_VALUES
                ? nn_real_of(&number, &values[(*count)++], error)
                : NN_FAIL(error, NULLNET_BAD_OPTION, "at most %d values", NULLNET_MAX_SWEEP_VALUES);
    }
    return status;
}

static nullnet_status read_range(char *text, double *values, size_t *count, nullnet_error *error) {
    nullnet_argument first = next_piece(&text, ':'), last = next_piece(&text, ':'),
                     many = next_piece(&text, ':');
    double from, to;
    uint64_t steps;
    if (!many.text || (text && strcmp(text, "log") != 0))
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "write a range as FROM:TO:COUNT, or FROM:TO:COUNT:log");
    if (nn_real_of(&first, &from, error) != NULLNET_OK ||
        nn_real_of(&last, &to, error) != NULLNET_OK ||
        nn_whole_of(&many, 2, NULLNET_MAX_SWEEP_VALUES, &steps, error) != NULLNET_OK)
        return NULLNET_BAD_OPTION;
    if (text && !(from > 0 && to > 0))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "a range with :log must be above 0");
    for (double gaps = (double)steps - 1; *count < steps; ++*count) {
        /* Rounded, so that a value is the same as one that is typed. */
        char digits[NN_NUMBER_SIZE];
        double at = (double)*count;
        snprintf(digits, sizeof digits, "%.12g",
                 text ? from * pow(to / from, at / gaps) : (from * (gaps - at) + to * at) / gaps);
        values[*count] = strtod(digits, nullptr);
    }
    return NULLNET_OK;
}

static nullnet_status ask_what_varies(nullnet_error *error) {
    return NN_FAIL(error, NULLNET_BAD_OPTION,
                   "say what varies, as in --vary p=0.01:0.1:10 or --vary nodes=100,200,400");
}

/* From text, or from numbers whose name is the parameter's. */
static nullnet_status take_vary(const nullnet_assignment *assignment) {
    nullnet_sweep_options *options = &((nn_settings *)assignment->options)->sweep;
    const nullnet_argument *value = assignment->value;
    nullnet_error *error = assignment->error;
    if (!assignment->is_first)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "only one parameter can vary");
    if (value->type == NULLNET_ARGUMENT_NUMBERS) {
        options->parameter = value->text;
        options->values = value->numbers.values;
        options->value_count = value->count;
        return NULLNET_OK;
    }
    if (!nn_is_text(value) || !strchr(value->text, '='))
        return ask_what_varies(error);
    char *text = nn_arena_copy_text(assignment->arena, value->text);
    double *values = NN_TAKE(assignment->arena, NULLNET_MAX_SWEEP_VALUES, double);
    options->parameter = next_piece(&text, '=').text;
    options->values = values;
    return !text || !values ? nn_no_memory(error)
                            : (strchr(text, ':') ? read_range : read_list)(
                                  text, values, &options->value_count, error);
}

static nullnet_status take_c(const nullnet_assignment *assignment) {
    ((nn_settings *)assignment->options)->sweep.has_c = true;
    return nn_assign_field(assignment);
}

static const nullnet_option_group VARYING = {
    .title = "The experiment",
    .options = (const nullnet_option[]){
        {.name = "vary",
         .value = "NAME=VALUES",
         .help = "a parameter, c, or {NAME} in a formula; A,B,C or FROM:TO:COUNT[:log]",
         .type = NULLNET_OPTION_TEXT,
         .take = take_vary},
        {.name = "samples",
         .value = "N",
         .help = "graphs at each value (default: " NN_SPELT(NULLNET_SWEEP_SAMPLES) ")",
         .type = NULLNET_OPTION_WHOLE,
         NULLNET_FIELD(nn_settings, sweep.samples),
         .least = 1,
         .most = NULLNET_MAX_SAMPLES},
        {.name = "c",
         .value = "C",
         .help = "for gnp, in place of --p: p = (ln n + C)/n",
         .type = NULLNET_OPTION_REAL,
         NULLNET_FIELD(nn_settings, sweep.c),
         .take = take_c},
        {},
    }};

static nullnet_status run(nullnet_request *request, nullnet_error *error) {
    nn_settings *settings = &request->settings;
    nullnet_sweep_result **made = &request->made.sweep;
    nullnet_status status =
        settings->sweep.parameter ? nn_load_model(request, error) : ask_what_varies(error);
    settings->sweep.model = settings->model;
    settings->sweep.metrics = settings->test.metrics;
    if (status == NULLNET_OK)
        status = nullnet_sweep(&settings->sweep, nn_begin_run(request), made, error);
    if (status != NULLNET_OK)
        return status;
    nn_show(request, (nn_report){.kind = &nn_sweep_report, .result = *made});
    return (*made)->partial
               ? NN_FAIL(error, NULLNET_CANCELLED, "interrupted; the result is partial")
               : NULLNET_OK;
}

const nn_task nn_task_sweep = {
    .command = {.name = "sweep",
                .operands = "MODEL",
                .summary = "Measure random graphs as a parameter varies, beside theory",
                .least_operands = 1,
                .most_operands = 2,
                NN_GROUPS(&VARYING, &nn_model_group, &nn_source_group, &nn_rules_group,
                          &nn_metric_group, &nn_run_group, &nn_page_group, &nn_force_group,
                          &nn_quiet_group),
                .has_report = true,
                .has_rows = true,
                .has_page = true},
    .run = run,
};
