/* Where and in which format graphs are written. */
#include <stdlib.h>

#include "cli.h"

nullnet_status open_graph_output(const settings *settings, const nullnet_run_options *run,
                                 nullnet_writer **writer, nullnet_error *error) {
    return nullnet_writer_open(settings->output ? settings->output : "-", settings->to, run, writer,
                               error);
}

/* Even --quiet does not hide a loss. */
nullnet_status finish_graph_output(const settings *settings, nullnet_writer *writer,
                                   nullnet_error *error) {
    nullnet_status status = nullnet_writer_commit(writer, error);
    end_run(settings);
    for (size_t i = 0; status == NULLNET_OK && nullnet_writer_loss_at(writer, i); i++) {
        char *losses = NULL;
        if (!settings->host)
            fprintf(stderr, "%s\n", nullnet_writer_loss_at(writer, i));
        else if (asprintf(&losses, "%s%s\n", i ? settings->host->losses : "",
                          nullnet_writer_loss_at(writer, i)) >= 0) {
            free(settings->host->losses);
            settings->host->losses = losses;
        } else
            return NULLNET_NO_MEMORY;
    }
    return status;
}

nullnet_status note_graph(const settings *settings, const nullnet_graph *graph,
                          nullnet_error *error) {
    char *line = NULL;
    nullnet_status status =
        settings->quiet ? NULLNET_OK : nullnet_report_graph(graph, &line, error);
    if (line)
        fputs(line, stderr);
    free(line);
    return status;
}

static bool set_to(settings *settings, const char *value, nullnet_error *error) {
    size_t choice;
    settings->to = value;
    return parse_choice(value, nullnet_write_format_at, &choice, error);
}

static bool set_output(settings *settings, const char *value, nullnet_error *error) {
    settings->output = value;
    return true;
}

static void print_formats(void) {
    print_help_list("Formats written", nullnet_write_format_at);
}

const option_group graph_output_options = {
    "Output",
    (const cli_option[]){
        {"to", "FORMAT", "see below (default: by the extension of --output)", set_to},
        {"output", "PATH", "compressed if it ends in .gz (default: standard output)", set_output},
        {"force", NULL, "replace an input, or a file of another kind", set_force},
        {0},
    },
    print_formats,
};
