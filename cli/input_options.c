/* Options on how a network is read. */
#include <string.h>

#include "cli.h"

static bool set_kind(settings *settings, nullnet_kind kind, nullnet_error *error) {
    if (settings->read.kind && settings->read.kind != kind)
        return refuse(error, "choose one of --directed, --undirected and --bipartite");
    settings->read.kind = kind;
    return true;
}

bool set_directed(settings *settings, const char *value, nullnet_error *error) {
    return set_kind(settings, NULLNET_DIRECTED, error);
}

static bool set_undirected(settings *settings, const char *value, nullnet_error *error) {
    return set_kind(settings, NULLNET_UNDIRECTED, error);
}

bool set_bipartite(settings *settings, const char *value, nullnet_error *error) {
    return set_kind(settings, NULLNET_TWO_MODE, error);
}

static bool set_weighted(settings *settings, const char *value, nullnet_error *error) {
    return settings->read.weighted = true;
}

static bool set_giant(settings *settings, const char *value, nullnet_error *error) {
    return settings->read.giant = true;
}

static bool set_threshold(settings *settings, const char *value, nullnet_error *error) {
    settings->read.has_threshold = true;
    return parse_real_number(value, &settings->read.threshold, error);
}

static bool set_density(settings *settings, const char *value, nullnet_error *error) {
    return parse_real_number(value, &settings->read.density, error) &&
           (settings->read.density > 0 || refuse(error, "must be above 0"));
}

static bool set_format(settings *settings, const char *value, nullnet_error *error) {
    settings->read.format = value;
    return true;
}

static bool set_encoding(settings *settings, const char *value, nullnet_error *error) {
    settings->read.encoding = value;
    return true;
}

static bool set_columns(settings *settings, const char *value, nullnet_error *error) {
    settings->read.columns = value;
    return true;
}

static bool set_attributes(settings *settings, const char *value, nullnet_error *error) {
    settings->read.attributes = value;
    return true;
}

static bool set_header(settings *settings, const char *value, nullnet_error *error) {
    return parse_answer(value, &settings->read.header, error);
}

static bool set_comments(settings *settings, const char *value, nullnet_error *error) {
    return parse_answer(value, &settings->read.comments, error);
}

static const char *separator_name(size_t index) {
    static const char *const names[] = {"space", "tab", "comma", "semicolon", NULL};
    return names[index];
}

static bool set_separator(settings *settings, const char *value, nullnet_error *error) {
    size_t choice;
    if (strlen(value) == 1)
        settings->read.separator = value[0];
    else if (parse_choice(value, separator_name, &choice, error))
        settings->read.separator = " \t,;"[choice];
    return *error->message == '\0';
}

static bool set_transpose(settings *settings, const char *value, nullnet_error *error) {
    return settings->read.transpose = true;
}

static bool set_sheet(settings *settings, const char *value, nullnet_error *error) {
    settings->read.sheet = value;
    return true;
}

static bool set_row_labels(settings *settings, const char *value, nullnet_error *error) {
    return parse_answer(value, &settings->read.row_labels, error);
}

static void print_formats(void) {
    print_help_list("Formats read", nullnet_read_format_at);
}

const option_group input_options = {
    "Input (FILE may be compressed, or - for standard input)",
    (const cli_option[]){
        {"directed", NULL, "edges point from the first node to the second", set_directed},
        {"undirected", NULL, "ignore any directions or modes", set_undirected},
        {"bipartite", NULL, "two-mode: an edge's first node is of one kind, its second of another",
         set_bipartite},
        {"transpose", NULL, "exchange the two modes, or reverse the arcs", set_transpose},
        {"weighted", NULL, "insist on weights, whatever their column is called", set_weighted},
        {"giant", NULL, "keep only the largest component", set_giant},
        {"threshold", "W", "keep the edges of weight W or more", set_threshold},
        {"density", "D", "keep that share of all possible edges, the heaviest first", set_density},
        {"attributes", "FILE", "a table of node attributes, a row a node", set_attributes},
        {"format", "NAME", "see below (default: by content and extension)", set_format},
        {"sheet", "NAME", "of a workbook, by name or number (default: the first)", set_sheet},
        {"columns", "FROM,TO[,W]", "an edge table's columns, by name or number", set_columns},
        {"header", "[yes|no]", "whether a table's first row is a header", set_header},
        {"row-labels", "[yes|no]", "whether a matrix's first column is labels", set_row_labels},
        {"comments", "[yes|no]", "whether lines that begin with # or % are comments", set_comments},
        {"separator", "NAME", "space, tab, comma, semicolon or any one character", set_separator},
        {"encoding", "NAME", "such as windows-1252 or utf-16 (default: UTF-8)", set_encoding},
        {0},
    },
    print_formats,
};
