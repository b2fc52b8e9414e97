/* nullnet test */
#include "cli.h"

static void print_default_samples(const settings *defaults) {
    printf("%zu", defaults->test.samples);
}

static const char *tail_name(size_t index) {
    return nullnet_tail_name((nullnet_tail)index);
}

static bool set_tail(settings *settings, const char *value, nullnet_error *error) {
    size_t choice;
    bool valid = parse_choice(value, tail_name, &choice, error);
    settings->test.tail = (nullnet_tail)choice;
    return valid;
}

static void print_default_tail(const settings *defaults) {
    fputs(nullnet_tail_name(defaults->test.tail), stdout);
}

static bool set_alpha(settings *settings, const char *value, nullnet_error *error) {
    return parse_real_number(value, &settings->test.alpha, error);
}

static void print_default_alpha(const settings *defaults) {
    printf("%g", defaults->test.alpha);
}

static bool set_stop_early(settings *settings, const char *value, nullnet_error *error) {
    return settings->test.stop_early = true;
}

static const option_group test_options = {
    "The test",
    (const cli_option[]){
        {"samples", "N", "graphs to draw from each null", set_samples, print_default_samples},
        {"tail", "NAME", "high, low, both or abs", set_tail, print_default_tail},
        {"alpha", "A", "significance level", set_alpha, print_default_alpha},
        {"stop-early", NULL, "stop once every p-value is decided", set_stop_early},
        {0},
    },
};

static nullnet_status report(const void *graph, const void *result, nullnet_style style,
                             char **text, nullnet_error *error) {
    return nullnet_report_test(graph, result, style, text, error);
}

static nullnet_status run(const settings *settings, nullnet_error *error) {
    nullnet_graph *graph = NULL;
    nullnet_result *result = NULL;
    nullnet_status status = nullnet_read(settings->operand, &settings->read, &graph, error);
    if (status == NULLNET_OK) {
        nullnet_run_options run = begin_run(settings);
        status = nullnet_test(graph, &settings->test, &run, &result, error);
        end_run();
    }
    if (status == NULLNET_OK)
        status = print_report(settings, report, graph, result, error);
    if (status == NULLNET_OK && result->partial) {
        snprintf(error->message, sizeof error->message, "interrupted; the result is partial");
        status = NULLNET_CANCELLED;
    }
    nullnet_result_free(result);
    nullnet_graph_free(graph);
    return status;
}

const command test_command = {
    "test",
    "FILE",
    "Test which metrics of a network are significantly high or low",
    "  nullnet test network.txt\n"
    "  nullnet test network.txt --null gnm,degree --metric clustering,closeness\n"
    "  nullnet test network.txt.gz --samples 9999 --tail high --seed 7 --json\n",
    {&null_options, &chain_options, &test_options, &metric_options, &input_options, &run_options,
     &output_options, &quiet_option},
    run,
};
