#include "jobs.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

#include "platform/files.h"

static const nullnet_run_options RUN = {1, 1};

typedef nullnet_status job_fn(const nullnet_graph *graph, size_t choice, char **report,
                              nullnet_error *error);

static nullnet_status test(const nullnet_graph *graph, size_t choice, char **report,
                           nullnet_error *error) {
    nullnet_test_options options = nullnet_test_defaults();
    size_t nulls = 0;
    while (nullnet_null_at(nulls))
        nulls++;
    options.nulls = (const nullnet_null *[]){nullnet_null_at(choice < nulls ? choice : 0)};
    options.null_count = 1;
    options.samples = 3;
    options.metrics = (nullnet_metric_options){(const nullnet_metric *[]){nullnet_metric_at(0)}, 1};
    options.sampling.steps_per_edge = 1;
    options.sampling.sampler = choice < nulls ? nullptr : nullnet_sampler_at(choice - nulls);
    if (choice >= nulls && !options.sampling.sampler)
        return NULLNET_BAD_OPTION;
    nullnet_result *result;
    nullnet_status status = nullnet_test(graph, &options, &RUN, &result, error);
    if (status == NULLNET_OK)
        status = nullnet_report_test(result, NULLNET_STYLE_TABLE, report, error);
    nullnet_result_free(result);
    return status;
}

static nullnet_status measure(const nullnet_graph *graph, size_t choice, char **report,
                              nullnet_error *error) {
    const nullnet_metric *metric = nullnet_metric_at(choice);
    nullnet_measurement *values;
    nullnet_status status =
        nullnet_measure(graph, &(nullnet_metric_options){&metric, 1}, &RUN, &values, error);
    if (status == NULLNET_OK)
        status = nullnet_report_measurement(graph, values, NULLNET_STYLE_TABLE, report, error);
    nullnet_measurement_free(values);
    return status;
}

/* Saves a run, opens it, merges it, and reports on it in each style. */
static nullnet_status keep_run(const nullnet_graph *graph, size_t choice, char **report,
                               nullnet_error *error) {
    nullnet_test_options options = nullnet_test_defaults();
    options.samples = 3;
    options.metrics = (nullnet_metric_options){(const nullnet_metric *[]){nullnet_metric_at(0)}, 1};
    options.nulls = (const nullnet_null *[]){nullnet_null_find(choice ? "gnm" : "degree", nullptr)};
    options.null_count = 1;
    options.sampling.steps_per_edge = 1;
    nullnet_result *results[3] = {};
    nullnet_page *page = nullptr;
    char *saved = nullptr;
    nullnet_status status =
        choice < 3 ? nullnet_test(graph, &options, &RUN, results, error) : NULLNET_BAD_OPTION;
    if (status == NULLNET_OK)
        status = nullnet_result_format(results[0], &saved, error);
    if (status == NULLNET_OK)
        status = nullnet_result_parse(saved, &results[1], error);
    if (status == NULLNET_OK)
        status =
            nullnet_merge((const nullnet_result **)results + 1, nullptr, 1, &results[2], error);
    if (status == NULLNET_OK)
        status = nullnet_page_of_tests((const nullnet_result **)results, 1 + choice, &page, error);
    if (status == NULLNET_OK)
        status = nullnet_report_tests((const nullnet_result **)results, 3, (nullnet_style)choice,
                                      report, error);
    for (size_t i = 0; i < NN_COUNT(results); i++)
        nullnet_result_free(results[i]);
    nullnet_page_free(page);
    free(saved);
    return status;
}

static nullnet_status fit(const nullnet_graph *graph, size_t choice, char **report,
                          nullnet_error *error) {
    nullnet_fit_options options = {nullnet_fit_model_at(choice), .k = 2};
    nullnet_fit *fitted = nullptr, *opened = nullptr;
    nullnet_page *page = nullptr;
    char *saved = nullptr;
    nullnet_status status = options.model ? nullnet_fit_model(graph, &options, &RUN, &fitted, error)
                                          : NULLNET_BAD_OPTION;
    if (status == NULLNET_OK)
        status = nullnet_report_fit(graph, fitted, NULLNET_STYLE_JSON, &saved, error);
    if (status == NULLNET_OK)
        status = nullnet_fit_parse(saved, &opened, error);
    if (status == NULLNET_OK)
        status = nullnet_page_of_fit(graph, opened, nullptr, &page, error);
    if (status == NULLNET_OK)
        status = nullnet_report_fit(graph, opened, NULLNET_STYLE_CSV, report, error);
    nullnet_fit_free(fitted);
    nullnet_fit_free(opened);
    nullnet_page_free(page);
    free(saved);
    return status;
}

static nullnet_status sweep(const nullnet_graph *graph, size_t choice, char **report,
                            nullnet_error *error) {
    nullnet_sweep_options options = {nullnet_model_named(nullnet_model_at(choice)), "nodes",
                                     (double[]){12}, 1, .samples = 2};
    nullnet_model *model = &options.model;
    if (!model->name || strcmp(model->name, "fit") == 0)
        return NULLNET_BAD_OPTION;
    static const double half = 0.5;
    const char *name = model->name;
    options.metrics = (nullnet_metric_options){(const nullnet_metric *[]){nullnet_metric_at(0)}, 1};
    if (strcmp(name, "gnm") == 0)
        model->edges = 20;
    else if (strcmp(name, "gnp") == 0)
        model->p = 0.3;
    else if (strcmp(name, "pa") == 0)
        model->degree = 2;
    else if (strcmp(name, "blocks") == 0 || strcmp(name, "graphon") == 0)
        model->matrix = (nullnet_numbers){&half, 1, 1};
    else if (strcmp(name, "overlap") == 0)
        model->k = model->size = 3;
    else
        model->distribution = "binomial:0.3";
    nullnet_sweep_result *result;
    nullnet_page *page = nullptr;
    nullnet_status status = nullnet_sweep(&options, &RUN, &result, error);
    if (status == NULLNET_OK)
        status = nullnet_page_of_sweep(result, nullptr, &page, error);
    if (status == NULLNET_OK)
        status = nullnet_report_sweep(result, NULLNET_STYLE_JSON, report, error);
    nullnet_page_free(page);
    nullnet_sweep_free(result);
    return status;
}

static nullnet_status compare(const nullnet_graph *graph, size_t choice, char **report,
                              nullnet_error *error) {
    static const double steps[] = {0.5, 0.1, 0.1, 0.4};
    nullnet_graphon graphon = {.grid = {steps, 2, 2}};
    nullnet_subject subjects[] = {{graph}, {nullptr, &graphon}};
    nullnet_comparison *comparison = nullptr;
    nullnet_status status =
        choice < 2 ? nullnet_compare(&subjects[choice], &subjects[1], 3, &RUN, &comparison, error)
                   : NULLNET_BAD_OPTION;
    if (status == NULLNET_OK)
        status = nullnet_report_comparison(&subjects[choice], &subjects[1], comparison,
                                           NULLNET_STYLE_JSON, report, error);
    free(comparison);
    return status;
}

static nullnet_status write_graph(const nullnet_graph *graph, size_t choice, char **report,
                                  nullnet_error *error) {
    nullnet_writer *writer = nullptr;
    const char *format = nullnet_write_format_at(choice);
    nullnet_status status =
        format ? nullnet_writer_open(NN_NULL_DEVICE, format, nullptr, &writer, error)
               : NULLNET_BAD_OPTION;
    if (status == NULLNET_OK)
        status = nullnet_writer_put(writer, graph, nullptr, error);
    if (status == NULLNET_OK)
        status = nullnet_writer_commit(writer, error);
    nullnet_writer_free(writer);
    return status == NULLNET_OK ? nullnet_report_graph(graph, report, error) : status;
}

static nullnet_status request(const nullnet_graph *graph, size_t choice, char **report,
                              nullnet_error *error) {
    static const char WEB[] = TEST_DATA "/web.csv";
    /* A command, an operand in place of the graph or before it, and options. */
    static const struct {
        const char *command, *operand;
        bool takes_graph;
        const char *options[4][2];
    } REQUESTS[] = {
        {"test", nullptr, true, {{"per-node", "yes"}, {"metric", "clustering"}, {"samples", "3"}}},
        {"measure", nullptr, true, {{"metric", "hom/K3,edges"}}},
        {"test",
         WEB,
         false,
         {{"null", "margins,margins-fill,wiring-strength"}, {"samples", "2"}, {"steps", "1"}}},
        {"test",
         WEB,
         false,
         {{"null", "margins,degree,gnm"},
          {"samples", "2"},
          {"steps", "1"},
          {"forbid", TEST_DATA "/unseen.csv"}}},
        {"test", WEB, false, {{"threshold", "1,2"}, {"samples", "2"}, {"steps", "1"}}},
        {"test", WEB, false, {{"series", "yes"}, {"samples", "2"}}},
        {"test",
         TEST_DATA "/ring.txt",
         false,
         {{"null", "space"},
          {"coordinates", TEST_DATA "/places.txt"},
          {"samples", "2"},
          {"steps", "1"}}},
        {"hom", "K3", true, {{"per-node", "yes"}}},
        {"degrees", "2,2,1,1", false, {{"realize", "yes"}}},
        {"sweep", "blocks", false, {{"vary", "nodes=8"}, {"matrix", "0.5"}, {"samples", "2"}}}};
    if (choice >= sizeof REQUESTS / sizeof *REQUESTS)
        return NULLNET_BAD_OPTION;
    nullnet_request *made;
    nullnet_outcome *outcome;
    nullnet_argument text = {.type = NULLNET_ARGUMENT_TEXT, .text = REQUESTS[choice].operand};
    nullnet_status status = nullnet_request_create(
        nullnet_command_find(REQUESTS[choice].command, nullptr), &made, error);
    if (status == NULLNET_OK && text.text)
        status = nullnet_request_add(made, &text, error);
    if (status == NULLNET_OK && REQUESTS[choice].takes_graph)
        status = nullnet_request_add(
            made, &(nullnet_argument){.type = NULLNET_ARGUMENT_GRAPH, .object = graph}, error);
    for (size_t i = 0; status == NULLNET_OK && i < 4 && REQUESTS[choice].options[i][0]; i++) {
        text.text = REQUESTS[choice].options[i][1];
        status = nullnet_request_set(made, REQUESTS[choice].options[i][0], &text, error);
    }
    text.text = "1";
    for (size_t i = 0; status == NULLNET_OK && i < 2; i++)
        status = nullnet_request_set(made, i ? "seed" : "threads", &text, error);
    if (status == NULLNET_OK)
        status =
            nullnet_request_run(made, &(nullnet_caller){.holds_graphs = true}, &outcome, error);
    if (status == NULLNET_OK)
        status = nullnet_outcome_text(outcome, NULLNET_STYLE_JSON, report, error);
    nullnet_request_free(made);
    return status;
}

nullnet_status do_job(size_t index, char **report, nullnet_error *error) {
    static job_fn *const jobs[] = {test,  measure, keep_run,    fit,
                                   sweep, compare, write_graph, request};
    static const char *const files[] = {TEST_DATA "/bow-tie.gml", TEST_DATA "/bow-tie.csv"};
    size_t choice = index % MOST_CHOICES, kind = index / MOST_CHOICES % 3;
    job_fn *job = jobs[index / MOST_CHOICES / 3];
    *report = nullptr;
    if (kind > 0 && job != test && job != measure && job != fit)
        return NULLNET_BAD_OPTION;
    nullnet_graph *graph;
    nullnet_read_options reading = {.kind = (nullnet_kind)(1 << kind), .giant = choice % 2};
    nullnet_status status = nullnet_read(files[kind == 2], &reading, &graph, error);
    if (status == NULLNET_OK)
        status = job(graph, choice, report, error);
    nullnet_graph_free(graph);
    return status;
}
