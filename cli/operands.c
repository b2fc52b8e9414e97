/* Operands, from files or from the host. */
#include "cli.h"

held_operand held(const settings *settings, size_t index) {
    return settings->host && index < settings->operand_count ? settings->host->operands[index]
                                                             : (held_operand){0};
}

nullnet_status load_graph(const settings *settings, size_t index, const nullnet_graph **graph,
                          nullnet_error *error) {
    if ((*graph = held(settings, index).graph))
        return NULLNET_OK;
    nullnet_graph *read;
    nullnet_status status = (settings->host ? nullnet_read : read_unless_interrupted)(
        settings->operands[index], &settings->read, &read, error);
    *graph = read;
    return status;
}

void release_graph(const settings *settings, size_t index, const nullnet_graph *graph) {
    if (!held(settings, index).graph)
        nullnet_graph_free((nullnet_graph *)graph);
}

nullnet_status load_fit(const settings *settings, size_t index, nullnet_fit **fit,
                        nullnet_error *error) {
    const char *document = held(settings, index).document;
    return document ? nullnet_fit_parse(document, fit, error)
                    : nullnet_fit_read(settings->operands[index], fit, error);
}

nullnet_status load_run(const settings *settings, size_t index, nullnet_result **result,
                        nullnet_error *error) {
    const char *document = held(settings, index).document;
    return document ? nullnet_result_parse(document, result, error)
                    : nullnet_result_read(settings->operands[index], result, error);
}

nullnet_status load_subject(const settings *settings, size_t index, nullnet_subject **subject,
                            nullnet_error *error) {
    held_operand operand = held(settings, index);
    *subject = NULL;
    if (operand.graph || operand.graphon)
        return nullnet_subject_of(operand.graph, operand.graphon, operand.graphon_data, subject,
                                  error);
    if (!operand.document)
        return nullnet_subject_read(settings->operands[index], settings->is_grid, &settings->read,
                                    subject, error);
    nullnet_fit *fit;
    nullnet_status status = load_fit(settings, index, &fit, error);
    if (status == NULLNET_OK)
        status = nullnet_subject_of_fit(fit, subject, error);
    nullnet_fit_free(fit);
    return status;
}
