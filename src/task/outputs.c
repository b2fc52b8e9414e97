/* Where graphs, pages and figures go, and the checks that they spare the user's other files. */
#include <errno.h>
#include <string.h>

#include "platform/files.h"
#include "task/task.h"

const nullnet_option_group nn_page_group = {
    .title = "Output",
    .options = (const nullnet_option[]){
        {.name = "report",
         .value = "PAGE.html",
         .help = "also write a page of findings, figures and methods",
         .type = NULLNET_OPTION_PATH,
         .traits = NULLNET_OPTION_UNQUOTED,
         NULLNET_FIELD(nn_settings, report)},
        {.name = "figures",
         .value = "FOLDER",
         .help = "also write each figure there, as SVG",
         .type = NULLNET_OPTION_PATH,
         .traits = NULLNET_OPTION_UNQUOTED,
         NULLNET_FIELD(nn_settings, figures)},
        {},
    }};

const nullnet_option_group nn_graph_output_group = {
    .title = "Output",
    .options = (const nullnet_option[]){
        {.name = "to",
         .value = "FORMAT",
         .help = "see the list (default: by the extension of --output)",
         .type = NULLNET_OPTION_TEXT,
         NULLNET_FIELD(nn_settings, to),
         .choice_at = nullnet_write_format_at},
        {.name = "output",
         .value = "PATH",
         .help = "compressed if it ends in .gz (default: standard output)",
         .type = NULLNET_OPTION_PATH,
         .traits = NULLNET_OPTION_UNQUOTED,
         NULLNET_FIELD(nn_settings, output)},
        {},
    }};

const nullnet_option_group nn_force_group = {
    .title = "Output",
    .options = (const nullnet_option[]){
        {.name = "force",
         .help = "replace an input, a file of another kind, or a longer run",
         .traits = NULLNET_OPTION_UNQUOTED,
         NULLNET_FIELD(nn_settings, force)},
        {},
    }};

const nullnet_option_group nn_quiet_group = {.title = "Output",
                                             .options = (const nullnet_option[]){
                                                 {.name = "quiet",
                                                  .help = "no progress or notes on standard error",
                                                  .traits = NULLNET_OPTION_UNQUOTED,
                                                  NULLNET_FIELD(nn_settings, quiet)},
                                                 {},
                                             }};

static const char *file_in(const nullnet_argument *value) {
    return nn_is_text(value) ? value->text : nullptr;
}

nullnet_status nn_guard(const nullnet_request *request, const char *path, nullnet_output kind,
                        nullnet_error *error) {
    const nullnet_caller *caller = &request->caller;
    const char **inputs = nn_allocate(
        caller->input_count + request->operand_count + request->given_count + 1, sizeof *inputs);
    if (!inputs)
        return nn_no_memory(error);
    size_t count = 0;
    inputs[count++] = kind == NULLNET_OUTPUT_RUN ? nullptr : request->settings.resume;
    for (size_t i = 0; i < caller->input_count; i++)
        inputs[count++] = caller->inputs[i];
    for (size_t i = 0; i < request->operand_count; i++)
        inputs[count++] = file_in(&request->operands[i]);
    for (size_t i = 0; i < request->given_count; i++)
        if (request->given[i].option->traits & NULLNET_OPTION_INPUT)
            inputs[count++] = file_in(request->given[i].value);
    nullnet_guard guard = {
        .inputs = inputs, .input_count = count, .force = request->settings.force};
    nullnet_status status = nullnet_guard_output(&guard, path, kind, error);
    free((void *)inputs);
    return status;
}

/* With NULL for the text, it only checks that it could. */
static nullnet_status write_guarded(const nullnet_request *request, const char *path,
                                    nullnet_output kind, const char *text, nullnet_error *error) {
    nullnet_status status = nn_guard(request, path, kind, error);
    return status == NULLNET_OK ? nullnet_write_text(path, text, error) : status;
}

static nullnet_status write_figure(const nullnet_request *request, const char *name,
                                   const char *svg, nullnet_error *error) {
    char *path = nn_format_text("%s/%s.svg", request->settings.figures, name);
    nullnet_status status = !path ? nn_no_memory(error)
                            : svg ? write_guarded(request, path, NULLNET_OUTPUT_FIGURE, svg, error)
                                  : nullnet_write_text(path, nullptr, error);
    free(path);
    return status;
}

nullnet_status nn_check_outputs(const nullnet_request *request, nullnet_error *error) {
    const nn_settings *settings = &request->settings;
    if (nullnet_is_same_file(settings->report, settings->save) ||
        nullnet_is_same_file(settings->labels, settings->output) ||
        nullnet_is_same_file(settings->backbone, settings->report) ||
        nullnet_is_same_file(settings->backbone, settings->save))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "two outputs name the same file");
    if (settings->figures && !nn_make_folder(settings->figures))
        return NN_FAIL(error, NULLNET_IO_ERROR, "cannot make the folder %s: %s", settings->figures,
                       strerror(errno));
    const struct {
        const char *path;
        nullnet_output kind;
    } outputs[] = {{settings->report, NULLNET_OUTPUT_PAGE},
                   {settings->save, request->task->saves},
                   {settings->labels, NULLNET_OUTPUT_LABELS},
                   {settings->backbone, NULLNET_OUTPUT_NETWORK}};
    nullnet_status status =
        settings->figures ? write_figure(request, "figure", nullptr, error) : NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && i < NN_COUNT(outputs); i++)
        if (outputs[i].path)
            status = write_guarded(request, outputs[i].path, outputs[i].kind, nullptr, error);
    return status == NULLNET_OK && settings->output && !request->task->numbers_output
               ? nn_guard(request, settings->output, NULLNET_OUTPUT_NETWORK, error)
               : status;
}

nullnet_status nn_write_pages(const nullnet_request *request, nullnet_error *error) {
    const nn_settings *settings = &request->settings;
    if (!settings->report && !settings->figures)
        return NULLNET_OK;
    nullnet_page *page;
    nullnet_status status = nullnet_outcome_page(&request->outcome, &page, error);
    if (status == NULLNET_OK && settings->report)
        status = nullnet_write_text(settings->report, page->html, error);
    for (size_t i = 0; status == NULLNET_OK && settings->figures && i < page->figure_count; i++)
        status = write_figure(request, page->figures[i].name, page->figures[i].svg, error);
    nullnet_page_free(page);
    return status;
}

const char *nn_graph_destination(const nullnet_request *request) {
    return request->settings.output       ? request->settings.output
           : request->caller.holds_graphs ? nullptr
                                          : "-";
}

nullnet_status nn_open_writer(nullnet_request *request, const char *format, nullnet_writer **writer,
                              nullnet_error *error) {
    const char *path = nn_graph_destination(request);
    *writer = nullptr;
    if (!path)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "say where to write, with --output");
    request->outcome.used_standard_output = strcmp(path, "-") == 0;
    return nullnet_writer_open(path, format, nn_begin_run(request), writer, error);
}

nullnet_status nn_finish_writer(const nullnet_request *request, nullnet_writer *writer,
                                nullnet_error *error) {
    nullnet_status status = nullnet_writer_commit(writer, error);
    for (size_t i = 0; status == NULLNET_OK && nullnet_writer_loss_at(writer, i); i++)
        nn_notify(request, NULLNET_EVENT_WARNING, nullnet_writer_loss_at(writer, i));
    return status;
}

nullnet_status nn_write_graph(nullnet_request *request, const nullnet_graph *graph,
                              nullnet_error *error) {
    nullnet_writer *writer;
    nullnet_status status = nn_open_writer(request, request->settings.to, &writer, error);
    if (status == NULLNET_OK)
        status = nullnet_writer_put(writer, graph, nullptr, error);
    if (status == NULLNET_OK)
        status = nn_finish_writer(request, writer, error);
    nullnet_writer_free(writer);
    return status;
}

nullnet_status nn_note_graph(const nullnet_request *request, const nullnet_graph *graph,
                             nullnet_error *error) {
    char *line;
    return nn_note(request, nullnet_report_graph(graph, &line, error), &line);
}
