/* The command `compare`. */
#include "task/task.h"

static const nullnet_option_group COMPARING = {
    .title = "What to compare (each is a network, a formula in x and y, or a saved fit)",
    .options = (const nullnet_option[]){
        {.name = "size",
         .value = "K",
         .help = "patterns of up to K nodes (default: 4; 3 if directed)",
         .type = NULLNET_OPTION_WHOLE,
         NULLNET_FIELD(nn_settings, test.metrics.size),
         .least = 2,
         .most = NULLNET_MAX_SUBGRAPH_NODES},
        {.name = "grid",
         .help = "files are tables of graphons' steps",
         NULLNET_FIELD(nn_settings, is_grid)},
        {},
    }};

static nullnet_status run(nullnet_request *request, nullnet_error *error) {
    nn_products *made = &request->made;
    nullnet_status status = NULLNET_OK;
    for (size_t side = 0; status == NULLNET_OK && side < 2; side++)
        status = nn_load_subject(request, side, &made->subjects[side], error);
    if (status == NULLNET_OK)
        status = nullnet_compare(made->subjects[0], made->subjects[1],
                                 request->settings.test.metrics.size, nn_begin_run(request),
                                 &made->comparison, error);
    if (status == NULLNET_OK)
        nn_show(request, (nn_report){.kind = &nn_comparison_report,
                                     .result = made->comparison,
                                     .subjects = {made->subjects[0], made->subjects[1]}});
    return status;
}

const nn_task nn_task_compare = {
    .command = {.name = "compare",
                .operands = "A B",
                .summary = "Find the distance between two networks or graphons",
                .least_operands = 2,
                .most_operands = 2,
                NN_GROUPS(&COMPARING, &nn_read_group, &nn_run_group, &nn_quiet_group),
                .has_report = true,
                .has_rows = true},
    .run = run,
};
