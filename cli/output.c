/* Where and in which style results are printed. */
#include <stdlib.h>

#include "cli.h"

nullnet_status print_report(const settings *settings, reporter *report, const void *subject,
                            const void *result, nullnet_error *error) {
    if (settings->host) {
        nullnet_status status =
            report(subject, result, NULLNET_STYLE_TABLE, &settings->host->table, error);
        return status == NULLNET_OK
                   ? report(subject, result, NULLNET_STYLE_JSON, &settings->host->json, error)
                   : status;
    }
    char *text = NULL, *notes = NULL;
    nullnet_status status = report(subject, result, settings->style, &text, error);
    if (status == NULLNET_OK && settings->style != NULLNET_STYLE_TABLE && !settings->quiet)
        status = report(subject, result, NULLNET_STYLE_NOTES, &notes, error);
    if (notes)
        fputs(notes, stderr);
    if (status == NULLNET_OK)
        fputs(text, stdout);
    free(text);
    free(notes);
    return status;
}

static nullnet_status report_test(const void *unused, const void *result, nullnet_style style,
                                  char **text, nullnet_error *error) {
    return nullnet_report_test(result, style, text, error);
}

nullnet_status write_page_of_tests(const settings *settings, const nullnet_result *const *results,
                                   size_t count, nullnet_error *error) {
    nullnet_page *page = NULL;
    nullnet_status status =
        wants_page(settings) ? nullnet_page_of_tests(results, count, &page, error) : NULLNET_OK;
    return page ? deliver_page(settings, page, error) : status;
}

nullnet_status print_test(const settings *settings, nullnet_result *result, nullnet_error *error) {
    nullnet_status status = print_report(settings, report_test, NULL, result, error);
    if (status == NULLNET_OK)
        status = write_page_of_tests(settings, (const nullnet_result *[]){result}, 1, error);
    if (settings->host)
        settings->host->result = result;
    else
        nullnet_result_free(result);
    return status;
}

nullnet_status first_failure(nullnet_status storing, nullnet_status printing,
                             const nullnet_error *cause, nullnet_error *error) {
    if (storing != NULLNET_OK)
        return storing;
    *error = *cause;
    return printing;
}

void release_output(host *host) {
    free(host->table);
    free(host->json);
    free(host->losses);
    nullnet_page_free(host->page);
    nullnet_result_free(host->result);
    nullnet_generated_free(host->generated);
}

static bool set_style(settings *settings, nullnet_style style, nullnet_error *error) {
    if (settings->style != NULLNET_STYLE_TABLE && settings->style != style)
        return refuse(error, "choose one of --json and --csv");
    settings->style = style;
    return true;
}

bool set_json(settings *settings, const char *value, nullnet_error *error) {
    return set_style(settings, NULLNET_STYLE_JSON, error);
}

static bool set_csv(settings *settings, const char *value, nullnet_error *error) {
    return set_style(settings, NULLNET_STYLE_CSV, error);
}

const option_group output_options = {
    "Output",
    (const cli_option[]){
        {"json", NULL, "print JSON", set_json},
        {"csv", NULL, "print CSV", set_csv},
        {0},
    },
};
