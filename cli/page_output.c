/* Where pages and figures go. */
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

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
        {0},
    },
};

static bool is_same_file(const char *first, const char *second) {
    struct stat a, b;
    return first && second && stat(first, &a) == 0 && stat(second, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static nullnet_status check_output(const settings *settings, const char *path,
                                   nullnet_error *error) {
    bool is_input = is_same_file(path, settings->read.attributes) ||
                    (path != settings->save && is_same_file(path, settings->resume));
    for (size_t i = 0; i < settings->operand_count; i++)
        is_input |= is_same_file(path, settings->operands[i]);
    if (!is_input)
        return path ? nullnet_write_text(path, NULL, error) : NULLNET_OK;
    refuse(error, "%s is an input, and would be overwritten; choose another name", path);
    return NULLNET_BAD_OPTION;
}

static nullnet_status write_figure(const char *folder, const char *name, const char *svg,
                                   nullnet_error *error) {
    char path[PATH_MAX + 80];
    if (mkdir(folder, 0777) != 0 && errno != EEXIST) {
        refuse(error, "cannot make the folder %s: %s", folder, strerror(errno));
        return NULLNET_IO_ERROR;
    }
    snprintf(path, sizeof path, "%s/%s.svg", folder, name);
    return nullnet_write_text(path, svg, error);
}

nullnet_status check_outputs(const settings *settings, nullnet_error *error) {
    if (settings->report && settings->save && strcmp(settings->report, settings->save) == 0) {
        refuse(error, "--report and --save need different files");
        return NULLNET_BAD_OPTION;
    }
    nullnet_status status =
        settings->figures ? write_figure(settings->figures, "figure", NULL, error) : NULLNET_OK;
    const char *paths[] = {settings->report, settings->save, settings->labels};
    for (size_t i = 0; status == NULLNET_OK && i < sizeof paths / sizeof *paths; i++)
        status = check_output(settings, paths[i], error);
    return status;
}

bool wants_page(const settings *settings) {
    return settings->report || settings->figures || settings->host;
}

nullnet_status deliver_page(const settings *settings, nullnet_page *page, nullnet_error *error) {
    nullnet_status status =
        settings->report ? nullnet_write_text(settings->report, page->html, error) : NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && settings->figures && i < page->figure_count; i++)
        status =
            write_figure(settings->figures, page->figures[i].name, page->figures[i].svg, error);
    if (settings->host)
        settings->host->page = page;
    else
        nullnet_page_free(page);
    return status;
}
