/* nullnet degrees */
#include <stdlib.h>

#include "cli.h"

static bool set_count(settings *settings, const char *value, nullnet_error *error) {
    return settings->count = true;
}

static bool set_realise(settings *settings, const char *value, nullnet_error *error) {
    return settings->realise = true;
}

static bool set_connected(settings *settings, const char *value, nullnet_error *error) {
    return settings->connected = true;
}

static const option_group degrees_options = {
    "What to find",
    (const cli_option[]){
        {"count", NULL, "how many labelled graphs have the degrees", set_count},
        {"samples", "N", "for estimating that (default: chosen)", set_samples},
        {"realize", NULL, "write one such graph", set_realise},
        {"connected", NULL, "ask whether a connected graph has them", set_connected},
        {"json", NULL, "print JSON", set_json},
        {0},
    },
};

static nullnet_status write_graph(const settings *settings, const nullnet_graph *graph,
                                  nullnet_error *error) {
    nullnet_writer *writer;
    nullnet_status status = open_graph_output(settings, NULL, &writer, error);
    if (status == NULLNET_OK)
        status = nullnet_writer_put(writer, graph, NULL, error);
    if (status == NULLNET_OK)
        status = finish_graph_output(settings, writer, error);
    nullnet_writer_free(writer);
    return status;
}

static nullnet_status report_degrees(const void *unused, const void *report, nullnet_style style,
                                     char **text, nullnet_error *error) {
    return nullnet_report_degrees(report, style, text, error);
}

/* A graph that goes to standard output pushes the answer to standard error. */
static nullnet_status answer(const settings *settings, nullnet_degrees_report report,
                             nullnet_error *error) {
    nullnet_graph_count count;
    nullnet_graph *graph = NULL;
    nullnet_status status = NULLNET_OK;
    if (settings->count && !report.failure) {
        nullnet_run_options run = begin_run(settings);
        status =
            nullnet_degrees_count(report.degrees, settings->samples_asked, &run, &count, error);
        end_run(settings);
        report.count = &count;
    }
    if (status == NULLNET_OK && settings->realise)
        status = nullnet_degrees_realise(report.degrees, &graph, error);
    bool written =
        graph && (settings->output || (settings->style != NULLNET_STYLE_JSON && !settings->host));
    if (status == NULLNET_OK && written)
        status = write_graph(settings, graph, error);
    report.realisation = written ? NULL : graph;
    char *text = NULL;
    if (status == NULLNET_OK)
        status = settings->host ? print_report(settings, report_degrees, NULL, &report, error)
                                : nullnet_report_degrees(&report, settings->style, &text, error);
    if (text)
        fputs(text, written && !settings->output ? stderr : stdout);
    free(text);
    nullnet_graph_free(graph);
    return status;
}

static nullnet_status run(const settings *settings, nullnet_error *error) {
    if (settings->connected && (settings->count || settings->realise)) {
        refuse(error, "--count and --realize cannot be limited to connected graphs");
        return NULLNET_BAD_OPTION;
    }
    nullnet_degrees *degrees;
    nullnet_status status =
        nullnet_degrees_read(settings->operands[0], &settings->read, &degrees, error);
    if (status != NULLNET_OK)
        return status;
    nullnet_degrees_report report = {degrees, .asks_connected = settings->connected,
                                     .seed = settings->run.seed};
    status = nullnet_degrees_check(degrees, false, error);
    const char **failed = &report.failure;
    if (status == NULLNET_OK && settings->connected) {
        status = nullnet_degrees_check(degrees, true, error);
        failed = &report.connected_failure;
    }
    nullnet_error failure = *error;
    if (status == NULLNET_BAD_INPUT)
        *failed = failure.message;
    if (status == NULLNET_OK || status == NULLNET_BAD_INPUT)
        status = answer(settings, report, error);
    free(degrees);
    return status;
}

const command degrees_command = {
    "degrees",
    "SEQUENCE|FILE",
    "Say whether a simple graph has these degrees, and how many do",
    "  nullnet degrees 3,3,2,2 --count\n"
    "  nullnet degrees 2,1,1/1,1,2 --directed --realize\n"
    "  nullnet degrees network.csv --count\n",
    {&degrees_options, &input_options, &run_options, &graph_output_options, &quiet_option},
    run,
    .least_operands = 1,
    .most_operands = 1,
};
