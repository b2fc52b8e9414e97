/* nullnet hom */
#include "cli.h"

static bool set_subgraphs(settings *settings, const char *value, nullnet_error *error) {
    if (settings->counting != NULLNET_INDUCED)
        settings->counting = NULLNET_SUBGRAPHS;
    return true;
}

static bool set_induced(settings *settings, const char *value, nullnet_error *error) {
    settings->counting = NULLNET_INDUCED;
    return true;
}

bool set_grid(settings *settings, const char *value, nullnet_error *error) {
    return settings->is_grid = true;
}

static void print_patterns(void) {
    puts("\nPatterns:");
    print_help_entry("K4, C5, P3, S3, K2,3",
                     "clique, cycle and path by nodes; star by leaves; two-mode");
    print_help_entry("0-1,1-2,2-0 or 0>1,1>2", "edges, or arcs for a directed network");
    print_help_entry("paw, bi-fan, ...",
                     "also diamond, house, bull, bowtie, petersen, ffl, bi-parallel");
    print_help_entry("PATH", "a network in any format");
}

static const option_group hom_options = {
    "What to count (FILE may also be a graphon: a formula in x and y, or a saved fit)",
    (const cli_option[]){
        {"subgraphs", NULL, "copies of the pattern, not maps of it", set_subgraphs},
        {"induced", NULL, "copies with no further edges", set_induced},
        {"per-node", NULL, "the maps that take the pattern's first node to each node",
         set_per_node},
        {"samples", "N", "estimate from N random maps, with an error bar", set_samples},
        {"grid", NULL, "FILE is a table of a graphon's steps", set_grid},
        {0},
    },
    print_patterns,
};

static nullnet_status report(const void *subject, const void *result, nullnet_style style,
                             char **text, nullnet_error *error) {
    return nullnet_report_hom(subject, result, style, text, error);
}

static nullnet_status run(const settings *settings, nullnet_error *error) {
    nullnet_subject *subject;
    nullnet_hom_result *result = NULL;
    nullnet_status status = load_subject(settings, 1, &subject, error);
    if (status == NULLNET_OK) {
        nullnet_hom_options options = {settings->operands[0], settings->counting,
                                       settings->test.metrics.per_node, settings->samples_asked};
        nullnet_run_options run = begin_run(settings);
        status = nullnet_hom(subject, &options, &run, &result, error);
        end_run(settings);
    }
    if (status == NULLNET_OK)
        status = print_report(settings, report, subject, result, error);
    nullnet_hom_result_free(result);
    nullnet_subject_free(subject);
    return status;
}

const command hom_command = {
    "hom",
    "PATTERN FILE",
    "Count the homomorphisms or copies of a small pattern",
    "  nullnet hom C5 network.txt\n"
    "  nullnet hom 0-1,1-2,2-0,2-3 network.txt --induced\n"
    "  nullnet hom K3 'x*y'\n",
    {&hom_options, &input_options, &run_options, &output_options, &quiet_option},
    run,
    .least_operands = 2,
    .most_operands = 2,
};
