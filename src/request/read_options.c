/* The options on how a network is read. */
#include <string.h>

#include "base/lookup.h"
#include "request/groups.h"

/* One number, or a list of them. */
static nullnet_status take_cuts(const nullnet_assignment *assignment) {
    nullnet_read_options *options = assignment->options;
    const nullnet_argument *value = assignment->value;
    const char *comma = nn_is_text(value) ? strchr(value->text, ',') : nullptr;
    options->more_cut_count = 0;
    if (!comma && value->type != NULLNET_ARGUMENT_NUMBERS)
        return nn_assign_field(assignment);
    if (comma && comma > value->text && comma[-1] == '0' &&
        strspn(value->text, "-0") == (size_t)(comma - value->text) && !strpbrk(comma + 1, ",."))
        return NN_FAIL(assignment->error, NULLNET_BAD_OPTION,
                       "'%s' could be one number or two; write decimals with a point", value->text);
    nullnet_numbers cuts;
    nullnet_status status = nn_numbers_in(value, assignment->arena, &cuts, assignment->error);
    if (status != NULLNET_OK)
        return status;
    options->more_cuts = cuts.values + 1;
    options->more_cut_count = cuts.rows * cuts.columns - 1;
    nullnet_assignment first = *assignment;
    first.value = &(nullnet_argument){.type = NULLNET_ARGUMENT_REAL, .real = cuts.values[0]};
    return nn_assign_field(&first);
}

static nullnet_status take_threshold(const nullnet_assignment *assignment) {
    ((nullnet_read_options *)assignment->options)->has_threshold = true;
    return take_cuts(assignment);
}

static nullnet_status take_attributes(const nullnet_assignment *assignment) {
    if (assignment->value->type != NULLNET_ARGUMENT_TABLE)
        return nn_assign_field(assignment);
    ((nullnet_read_options *)assignment->options)->attribute_table = assignment->value->object;
    return NULLNET_OK;
}

static const char *separator_at(size_t index) {
    return (const char *[]){"space", "tab", "comma", "semicolon", nullptr}[index];
}

static nullnet_status take_separator(const nullnet_assignment *assignment) {
    const char *text;
    nullnet_status status = nn_text_of(assignment->value, &text, assignment->error);
    if (status != NULLNET_OK)
        return status;
    if (strlen(text) != 1)
        text = &" \t,;"[nn_lookup(separator_at, "choice", text, assignment->error)];
    ((nullnet_read_options *)assignment->options)->separator = *text;
    return *text ? NULLNET_OK : NULLNET_BAD_OPTION;
}

static const char *projection_at(size_t index) {
    return (const char *[]){"none", "rows", "columns", nullptr}[NN_MIN(index, 3)];
}

const nullnet_option_group nn_read_group = {
    .title = "Input (FILE may be compressed, or - for standard input)",
    .offset = offsetof(nn_settings, read),
    .options = (const nullnet_option[]){
        {.name = "directed",
         .help = "edges point from the first node to the second",
         NULLNET_FIELD(nullnet_read_options, kind),
         .constant = NULLNET_DIRECTED},
        {.name = "undirected",
         .help = "ignore any directions or modes",
         NULLNET_FIELD(nullnet_read_options, kind),
         .constant = NULLNET_UNDIRECTED},
        {.name = "bipartite",
         .help = "two-mode: an edge's first node is of one kind, its second of another",
         NULLNET_FIELD(nullnet_read_options, kind),
         .constant = NULLNET_TWO_MODE},
        {.name = "transpose",
         .help = "exchange the two modes, or reverse the arcs",
         NULLNET_FIELD(nullnet_read_options, transpose)},
        {.name = "weighted",
         .help = "insist on weights, whatever their column is called",
         NULLNET_FIELD(nullnet_read_options, weighted)},
        {.name = "series",
         .help = "FILE has a column for each node; the weights are their correlations",
         NULLNET_FIELD(nullnet_read_options, series)},
        {.name = "project",
         .value = "rows|columns",
         .help = "link the nodes of one mode, weighted by the neighbours that they share",
         .type = NULLNET_OPTION_CHOICE,
         NULLNET_FIELD(nullnet_read_options, project),
         .choice_at = projection_at},
        {.name = "giant",
         .help = "keep only the largest component",
         NULLNET_FIELD(nullnet_read_options, giant)},
        {.name = "threshold",
         .value = "W",
         .help = "keep the edges of weight W or more; several make a curve",
         .type = NULLNET_OPTION_REAL,
         NULLNET_FIELD(nullnet_read_options, threshold),
         .take = take_threshold},
        {.name = "density",
         .value = "D",
         .help = "keep that share of all pairs, the heaviest first; or several",
         .type = NULLNET_OPTION_REAL,
         .traits = NULLNET_OPTION_POSITIVE,
         NULLNET_FIELD(nullnet_read_options, density),
         .take = take_cuts},
        {.name = "attributes",
         .value = "FILE",
         .help = "a table of node attributes, a row a node",
         .type = NULLNET_OPTION_PATH,
         .traits = NULLNET_OPTION_INPUT,
         NULLNET_FIELD(nullnet_read_options, attributes),
         .take = take_attributes},
        {.name = "format",
         .value = "NAME",
         .help = "see the list (default: by content and extension)",
         .type = NULLNET_OPTION_TEXT,
         NULLNET_FIELD(nullnet_read_options, format)},
        {.name = "sheet",
         .value = "NAME",
         .help = "of a workbook, by name or number (default: the first)",
         .type = NULLNET_OPTION_TEXT,
         NULLNET_FIELD(nullnet_read_options, sheet)},
        {.name = "columns",
         .value = "FROM,TO[,W]",
         .help = "an edge table's columns, by name or number",
         .type = NULLNET_OPTION_TEXT,
         NULLNET_FIELD(nullnet_read_options, columns)},
        {.name = "header",
         .help = "whether a table's first row is a header",
         .type = NULLNET_OPTION_ANSWER,
         NULLNET_FIELD(nullnet_read_options, header)},
        {.name = "row-labels",
         .help = "whether a matrix's first column is labels",
         .type = NULLNET_OPTION_ANSWER,
         NULLNET_FIELD(nullnet_read_options, row_labels)},
        {.name = "comments",
         .help = "whether lines that begin with # or % are comments",
         .type = NULLNET_OPTION_ANSWER,
         NULLNET_FIELD(nullnet_read_options, comments)},
        {.name = "separator",
         .value = "NAME",
         .help = "space, tab, comma, semicolon or any one character",
         .type = NULLNET_OPTION_TEXT,
         .take = take_separator},
        {.name = "encoding",
         .value = "NAME",
         .help = "such as windows-1252 or utf-16 (default: UTF-8)",
         .type = NULLNET_OPTION_TEXT,
         NULLNET_FIELD(nullnet_read_options, encoding)},
        {},
    }};
