/* Where pages and figures go. */
#include <limits.h>

#include "cli.h"

static bool set_report(settings *settings, const char *value, nullnet_error *error) {
    settings->report = value;
    return true;
}

static bool set_figures(settings *settings, const char *value, nullnet_error *error) {
    settings->figures = value;
    return true;
}

const option_group page_options = {
    NULL,
    (const cli_option[]){
        {"report", "PAGE.html", "also write a page of findings, figures and methods", set_report},
        {"figures", "FOLDER", "also write each figure there, as SVG", set_figures},
        {"force", NULL, "replace an input, a file of another kind, or a longer run", set_force},
        {0},
    },
};

bool wants_page(const settings *settings) {
    return settings->report || settings->figures || settings->host;
}

nullnet_status deliver_page(const settings *settings, nullnet_page *page, nullnet_error *error) {
    nullnet_status status =
        settings->report ? nullnet_write_text(settings->report, page->html, error) : NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && settings->figures && i < page->figure_count; i++) {
        char path[PATH_MAX + 80];
        snprintf(path, sizeof path, "%s/%s.svg", settings->figures, page->figures[i].name);
        status = guard_output(settings, path, NULLNET_OUTPUT_FIGURE, error);
        if (status == NULLNET_OK)
            status = nullnet_write_text(path, page->figures[i].svg, error);
    }
    if (settings->host)
        settings->host->page = page;
    else
        nullnet_page_free(page);
    return status;
}
