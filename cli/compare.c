/* nullnet compare */
#include <stdlib.h>

#include "cli.h"

static const option_group compare_options = {
    "What to compare (each is a network, a formula in x and y, or a saved fit)",
    (const cli_option[]){
        {"size", "K", "patterns of up to K nodes (default: 4; 3 if directed)", set_pattern_size},
        {"grid", NULL, "files are tables of graphons' steps", set_grid},
        {0},
    },
};

static nullnet_status report(const void *pair, const void *comparison, nullnet_style style,
                             char **text, nullnet_error *error) {
    const nullnet_subject *const *subjects = pair;
    return nullnet_report_comparison(subjects[0], subjects[1], comparison, style, text, error);
}

static nullnet_status run(const settings *settings, nullnet_error *error) {
    nullnet_subject *subjects[2] = {NULL, NULL};
    nullnet_comparison *comparison = NULL;
    nullnet_status status = NULLNET_OK;
    for (size_t side = 0; status == NULLNET_OK && side < 2; side++)
        status = load_subject(settings, side, &subjects[side], error);
    if (status == NULLNET_OK) {
        nullnet_run_options run = begin_run(settings);
        status = nullnet_compare(subjects[0], subjects[1], settings->test.metrics.size, &run,
                                 &comparison, error);
        end_run(settings);
    }
    if (status == NULLNET_OK)
        status = print_report(settings, report, subjects, comparison, error);
    free(comparison);
    nullnet_subject_free(subjects[0]);
    nullnet_subject_free(subjects[1]);
    return status;
}

const command compare_command = {
    "compare",
    "A B",
    "Find the distance between two networks or graphons",
    "  nullnet compare first.txt second.txt\n"
    "  nullnet compare network.txt 'x*y' --size 5\n",
    {&compare_options, &input_options, &run_options, &output_options, &quiet_option},
    run,
    .least_operands = 2,
    .most_operands = 2,
};
