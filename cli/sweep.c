/* nullnet sweep */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"

static bool set_vary(settings *settings, const char *value, nullnet_error *error) {
    if (settings->vary)
        return refuse(error, "only one parameter can vary");
    settings->vary = value;
    return true;
}

static bool set_c(settings *settings, const char *value, nullnet_error *error) {
    settings->c = value;
    return true;
}

static void print_default_samples(const settings *defaults) {
    printf("%d", NULLNET_SWEEP_SAMPLES);
}

static const option_group sweep_options = {
    "The experiment",
    (const cli_option[]){
        {"vary", "NAME=VALUES",
         "a parameter, c, or {NAME} in a formula; A,B,C or FROM:TO:COUNT[:log]", set_vary},
        {"samples", "N", "graphs at each value", set_samples, print_default_samples},
        {"c", "C", "for gnp, in place of --p: p = (ln n + C)/n", set_c},
        {0},
    },
};

/* Cuts up `text`. `values` has room for the most that a sweep takes. */
static bool parse_values(char *text, double *values, size_t *count, nullnet_error *error) {
    if (!strchr(text, ':')) {
        bool valid = true;
        for (const char *number; valid && (number = strsep(&text, ","));)
            valid = *count < NULLNET_MAX_SWEEP_VALUES
                        ? parse_real_number(number, &values[(*count)++], error)
                        : refuse(error, "at most %d values", NULLNET_MAX_SWEEP_VALUES);
        return valid;
    }
    const char *first = strsep(&text, ":"), *last = strsep(&text, ":"), *many = strsep(&text, ":");
    double from, to;
    uint64_t steps;
    if (!many || (text && strcmp(text, "log") != 0))
        return refuse(error, "write a range as FROM:TO:COUNT, or FROM:TO:COUNT:log");
    if (!parse_real_number(first, &from, error) || !parse_real_number(last, &to, error) ||
        !parse_whole_number(many, 2, NULLNET_MAX_SWEEP_VALUES, &steps, error))
        return false;
    if (text && !(from > 0 && to > 0))
        return refuse(error, "a range with :log must be above 0");
    for (double gaps = (double)steps - 1; *count < steps; ++*count) {
        /* Rounded, so that a value is the same as one that is typed. */
        char digits[32];
        double at = (double)*count;
        snprintf(digits, sizeof digits, "%.12g",
                 text ? from * pow(to / from, at / gaps) : (from * (gaps - at) + to * at) / gaps);
        values[*count] = strtod(digits, NULL);
    }
    return true;
}

static nullnet_status report(const void *unused, const void *sweep, nullnet_style style,
                             char **text, nullnet_error *error) {
    return nullnet_report_sweep(sweep, style, text, error);
}

static nullnet_status sweep(const settings *settings, const nullnet_sweep_options *options,
                            nullnet_error *error) {
    nullnet_run_options run = begin_run(settings);
    nullnet_sweep_result *result;
    nullnet_page *page = NULL;
    nullnet_status status = nullnet_sweep(options, &run, &result, error);
    end_run(settings);
    if (status == NULLNET_OK)
        status = print_report(settings, report, NULL, result, error);
    if (status == NULLNET_OK && wants_page(settings))
        status = nullnet_page_of_sweep(result, settings->command_line, &page, error);
    if (page)
        status = deliver_page(settings, page, error);
    if (status == NULLNET_OK && result->partial) {
        *error = (nullnet_error){"interrupted; the result is partial"};
        status = NULLNET_CANCELLED;
    }
    nullnet_sweep_free(result);
    return status;
}

static nullnet_status run(const settings *settings, nullnet_error *error) {
    if (!settings->vary || !strchr(settings->vary, '=')) {
        refuse(error, "say what varies, as in --vary p=0.01:0.1:10 or --vary nodes=100,200,400");
        return NULLNET_BAD_OPTION;
    }
    char *name = strdup(settings->vary), *list = name;
    double *values = calloc(NULLNET_MAX_SWEEP_VALUES, sizeof *values);
    nullnet_sweep_options options = {.parameter = strsep(&list, "="),
                                     .values = values,
                                     .has_c = settings->c != NULL,
                                     .metrics = settings->test.metrics,
                                     .samples = settings->samples_asked};
    nullnet_status status = list && values ? NULLNET_OK : NULLNET_NO_MEMORY;
    if (status == NULLNET_OK &&
        (!parse_values(list, values, &options.value_count, error) ||
         (settings->c && !parse_real_number(settings->c, &options.c, error))))
        status = NULLNET_BAD_OPTION;
    if (status == NULLNET_OK)
        status = read_model(settings, &options.model, error);
    if (status == NULLNET_OK)
        status = sweep(settings, &options, error);
    release_model(&options.model);
    free(values);
    free(name);
    return status;
}

const command sweep_command = {
    "sweep",
    "MODEL",
    "Measure random graphs as a parameter varies, beside theory",
    "  nullnet sweep gnp --nodes 1000 --vary c=-3:4:15 --report threshold.html\n"
    "  nullnet sweep graphon 'x*y' --vary nodes=20:640:6:log --pattern K3\n"
    "  nullnet sweep pa --nodes 500 --vary degree=1,2,4,8 --metric clustering\n",
    {&sweep_options, &model_options, &chain_options, &metric_options, &run_options, &output_options,
     &page_options, &quiet_option},
    run,
    .least_operands = 1,
    .most_operands = 2,
};
