/* The choice of style, and the public face of the printers. */
#include "render/render.h"

#include "base/error.h"
#include "render/words.h"

static bool is_for_programs(nullnet_style style) {
    return style == NULLNET_STYLE_JSON || style == NULLNET_STYLE_CSV;
}

static bool print(FILE *out, const nn_report *report, nullnet_style style) {
    const nn_report_kind *kind = report->kind;
    if (style == NULLNET_STYLE_JSON)
        return nn_print_json(out, report);
    if (style == NULLNET_STYLE_CSV && kind->tabulate)
        return nn_print_csv(out, report);
    if (style != NULLNET_STYLE_NOTES)
        return kind->print_table(out, report);
    if (kind->print_notes)
        kind->print_notes(out, report);
    return true;
}

static nullnet_status begin(nn_text *text, nullnet_style style, char **out, nullnet_error *error) {
    *out = nullptr;
    if ((unsigned)style > NULLNET_STYLE_NOTES)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "the style is not a nullnet_style");
    nullnet_status status = nn_text_open(text, error);
    text->for_terminal = !is_for_programs(style);
    return status;
}

nullnet_status nn_render_text(const nn_report *report, nullnet_style style, char **out,
                              nullnet_error *error) {
    nn_text text;
    nullnet_status status = begin(&text, style, out, error);
    if (status != NULLNET_OK)
        return status;
    text.failed = !print(text.stream, report, style);
    return nn_text_close(&text, out, error);
}

nullnet_status nn_render(const nn_report *report, nullnet_style style, FILE *out,
                         nullnet_error *error) {
    if (is_for_programs(style)) {
        nn_plain_locale locale;
        if (!nn_locale_enter(&locale))
            return nn_no_memory(error);
        bool printed = print(out, report, style);
        nn_locale_leave(&locale);
        return printed ? NULLNET_OK : nn_no_memory(error);
    }
    char *text;
    nullnet_status status = nn_render_text(report, style, &text, error);
    if (status == NULLNET_OK)
        fputs(text, out);
    free(text);
    return status;
}

nullnet_status nullnet_report_graph(const nullnet_graph *graph, char **out, nullnet_error *error) {
    nn_text text;
    nullnet_status status = begin(&text, NULLNET_STYLE_TABLE, out, error);
    if (status != NULLNET_OK)
        return status;
    nn_print_graph_line(text.stream, nullnet_graph_origin(graph));
    return nn_text_close(&text, out, error);
}

nullnet_status nullnet_report_sampling(const nullnet_graph *graph,
                                       const nullnet_null_result *sampling, uint64_t seed,
                                       char **out, nullnet_error *error) {
    nn_text text;
    nullnet_status status = begin(&text, NULLNET_STYLE_TABLE, out, error);
    if (status != NULLNET_OK)
        return status;
    nn_print_sampling_notes(text.stream, graph, sampling, seed);
    return nn_text_close(&text, out, error);
}
