/* Operands, from files or from memory. */
#include "compare/subject.h"
#include "graph/degrees.h"
#include "graph/graph.h"
#include "io/numbers.h"
#include "task/task.h"

nullnet_status nn_load_levels(nullnet_request *request, size_t index, const nullnet_graph **graph,
                              nullnet_error *error) {
    const nullnet_argument *operand = &request->operands[index];
    *graph = operand->object;
    if (operand->type == NULLNET_ARGUMENT_GRAPH)
        return NULLNET_OK;
    if (!nn_is_text(operand))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "give a network, or its file");
    nullnet_graph_free(request->made.graph);
    nn_notify(request, NULLNET_EVENT_READING, nullptr);
    nullnet_status status =
        nullnet_read(operand->text, &request->settings.read, &request->made.graph, error);
    *graph = request->made.graph;
    return status;
}

const nullnet_option_group nn_against_group = {
    .title = "What to measure",
    .options = (const nullnet_option[]){
        {.name = "against",
         .value = "FILE",
         .help = "a second network on the same nodes, which is read as the first is",
         .type = NULLNET_OPTION_PATH,
         .traits = NULLNET_OPTION_INPUT,
         NULLNET_FIELD(nn_settings, against),
         .constant = NULLNET_ARGUMENT_GRAPH},
        {},
    }};

nullnet_status nn_load_against(nullnet_request *request, nullnet_error *error) {
    nn_settings *settings = &request->settings;
    nullnet_read_options reading = settings->read;
    reading.attributes = nullptr;
    reading.attribute_table = nullptr;
    nullnet_status status = settings->against.path ? nullnet_read(settings->against.path, &reading,
                                                                  &request->made.against, error)
                                                   : NULLNET_OK;
    settings->test.metrics.against =
        settings->against.path ? request->made.against : settings->against.graph;
    return status;
}

static bool is_stopped(const nullnet_request *request) {
    const nullnet_caller *caller = &request->caller;
    return caller->progress &&
           !caller->progress(&(nullnet_progress){.stage = "reading"}, caller->data);
}

nullnet_status nn_for_each_file(nullnet_request *request, const char *done,
                                nullnet_status (*job)(nullnet_request *, size_t, nullnet_error *),
                                nullnet_error *error) {
    size_t skipped = 0;
    for (size_t i = 0; i < request->operand_count; i++) {
        const char *name = request->operands[i].text ? request->operands[i].text : "a network";
        nullnet_status status = job(request, i, error);
        if (status == NULLNET_OK)
            continue;
        if (status == NULLNET_CANCELLED || is_stopped(request))
            return NN_FAIL(error, NULLNET_CANCELLED, "interrupted at %s; the result is partial",
                           name);
        /* An option that is wrong would be wrong for every file. */
        if (status == NULLNET_BAD_OPTION)
            return status;
        nullnet_error cause = *error;
        if (!strstr(cause.message, name))
            nn_error_set(&cause, "%s: %s", name, error->message);
        nn_notify(request, NULLNET_EVENT_SKIP, cause.message);
        skipped++;
    }
    return skipped == 0 ? NULLNET_OK
                        : NN_FAIL(error, NULLNET_BAD_INPUT, "%zu of the %zu files could not be %s",
                                  skipped, request->operand_count, done);
}

static nullnet_status refuse_levels(const nullnet_graph *graph, nullnet_error *error) {
    return graph && graph->level_count > 0
               ? NN_FAIL(error, NULLNET_BAD_OPTION,
                         "several values of --density or --threshold are for test and measure")
               : NULLNET_OK;
}

nullnet_status nn_load_graph(nullnet_request *request, size_t index, const nullnet_graph **graph,
                             nullnet_error *error) {
    nullnet_status status = nn_load_levels(request, index, graph, error);
    return status == NULLNET_OK ? refuse_levels(*graph, error) : status;
}

bool nn_is_fit(const nullnet_argument *operand) {
    return operand->type == NULLNET_ARGUMENT_FIT || operand->type == NULLNET_ARGUMENT_SAVED_FIT ||
           (operand->type == NULLNET_ARGUMENT_PATH && nullnet_is_saved_fit(operand->text));
}

nullnet_status nn_load_fit(nullnet_request *request, size_t index, const nullnet_fit **fit,
                           nullnet_error *error) {
    const nullnet_argument *operand = &request->operands[index];
    *fit = operand->object;
    if (operand->type == NULLNET_ARGUMENT_FIT)
        return NULLNET_OK;
    if (operand->type != NULLNET_ARGUMENT_SAVED_FIT && !nn_is_text(operand))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "give a fit, or its file");
    nullnet_fit **read = &request->made.fit;
    nullnet_fit_free(*read);
    nullnet_status status = nn_is_text(operand) ? nullnet_fit_read(operand->text, read, error)
                                                : nullnet_fit_parse(operand->object, read, error);
    *fit = *read;
    return status;
}

nullnet_status nn_load_run(const nullnet_argument *operand, const nullnet_result **run,
                           nullnet_result **read, nullnet_error *error) {
    *read = nullptr;
    *run = operand->object;
    if (operand->type == NULLNET_ARGUMENT_RESULT)
        return NULLNET_OK;
    if (operand->type != NULLNET_ARGUMENT_SAVED_RUN && !nn_is_text(operand))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "give a run, or its file");
    nullnet_status status = nn_is_text(operand)
                                ? nullnet_result_read(operand->text, read, error)
                                : nullnet_result_parse(operand->object, read, error);
    *run = *read;
    return status;
}

static nullnet_status load_subject(nullnet_request *request, size_t index,
                                   nullnet_subject **subject, nullnet_error *error) {
    const nullnet_argument *operand = &request->operands[index];
    nullnet_status status;
    if (operand->type == NULLNET_ARGUMENT_GRAPH || operand->type == NULLNET_ARGUMENT_GRAPHON)
        return nullnet_subject_of(operand->object, operand->graphon, operand->graphon_data, subject,
                                  error);
    if (nn_is_fit(operand)) {
        const nullnet_fit *fit;
        status = nn_load_fit(request, index, &fit, error);
        return status == NULLNET_OK ? nullnet_subject_of_fit(fit, subject, error) : status;
    }
    if (nn_is_text(operand))
        return nn_subject_read(operand->text, operand->type == NULLNET_ARGUMENT_PATH,
                               request->settings.is_grid, &request->settings.read, subject, error);
    nullnet_numbers grid;
    status = nn_numbers_in(operand, &request->arena, &grid, error);
    return status == NULLNET_OK ? nn_subject_of_grid(grid, subject, error) : status;
}

nullnet_status nn_load_subject(nullnet_request *request, size_t index, nullnet_subject **subject,
                               nullnet_error *error) {
    nullnet_status status = load_subject(request, index, subject, error);
    return status == NULLNET_OK ? refuse_levels((*subject)->graph, error) : status;
}

nullnet_status nn_load_degrees(nullnet_request *request, const nullnet_argument *source,
                               nullnet_error *error) {
    nullnet_degrees **degrees = &request->made.degrees;
    const nullnet_read_options *options = &request->settings.read;
    if (nn_is_text(source))
        return nn_degrees_read(source->text, source->type == NULLNET_ARGUMENT_PATH, options,
                               degrees, error);
    if (source->type != NULLNET_ARGUMENT_GRAPH)
        return nn_degrees_in(source->numbers, source->count, options, degrees, error);
    *degrees = nn_degrees_of(nullnet_graph_edges(source->object));
    return *degrees ? NULLNET_OK : nn_no_memory(error);
}
