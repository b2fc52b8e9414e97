/* The command `hom`. */
#include "task/task.h"

/* Induced copies are subgraphs too, so the two flags agree. */
static nullnet_status take_counting(const nullnet_assignment *assignment) {
    nullnet_counting *counting = &((nn_settings *)assignment->options)->hom.counting,
                     before = *counting;
    *counting = NULLNET_HOMOMORPHISMS;
    nullnet_status status = nn_assign_field(assignment);
    *counting = NN_MAX(*counting, before);
    return status;
}

static const nullnet_option_group COUNTING = {
    .title = "What to count (FILE may also be a graphon: a formula in x and y, or a saved fit)",
    .options = (const nullnet_option[]){
        {.name = "subgraphs",
         .help = "copies of the pattern, not maps of it",
         NULLNET_FIELD(nn_settings, hom.counting),
         .constant = NULLNET_SUBGRAPHS,
         .take = take_counting},
        {.name = "induced",
         .help = "copies with no further edges",
         NULLNET_FIELD(nn_settings, hom.counting),
         .constant = NULLNET_INDUCED,
         .take = take_counting},
        {.name = "per-node",
         .help = "the maps that take the pattern's first node to each node",
         NULLNET_FIELD(nn_settings, hom.per_node)},
        {.name = "samples",
         .value = "N",
         .help = "estimate from N random maps, with an error bar",
         .type = NULLNET_OPTION_WHOLE,
         NULLNET_FIELD(nn_settings, hom.samples),
         .least = 1,
         .most = NULLNET_MAX_SAMPLES},
        {.name = "grid",
         .help = "FILE is a table of a graphon's steps",
         NULLNET_FIELD(nn_settings, is_grid)},
        {},
    }};

static nullnet_status run(nullnet_request *request, nullnet_error *error) {
    nn_products *made = &request->made;
    nullnet_hom_options *options = &request->settings.hom;
    nullnet_status status = nn_text_of(request->operands, &options->pattern, error);
    if (status == NULLNET_OK)
        status = nn_load_subject(request, 1, made->subjects, error);
    if (status == NULLNET_OK)
        status = nullnet_hom(made->subjects[0], options, nn_begin_run(request), &made->hom, error);
    if (status == NULLNET_OK)
        nn_show(request, (nn_report){.kind = &nn_hom_report,
                                     .result = made->hom,
                                     .graph = made->subjects[0]->graph});
    return status;
}

const nn_task nn_task_hom = {
    .command = {.name = "hom",
                .operands = "PATTERN FILE",
                .summary = "Count the homomorphisms or copies of a small pattern",
                .least_operands = 2,
                .most_operands = 2,
                NN_GROUPS(&COUNTING, &nn_read_group, &nn_run_group, &nn_quiet_group),
                .has_report = true,
                .has_rows = true},
    .run = run,
};
