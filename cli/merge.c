/* nullnet merge */
#include <stdlib.h>

#include "cli.h"

static const option_group merge_options = {
    "Merging",
    (const cli_option[]){
        {"save", "RUN", "store the whole run there", set_save},
        {0},
    },
};

static nullnet_status run(const settings *settings, nullnet_error *error) {
    nullnet_result **shards = calloc(settings->operand_count, sizeof *shards), *result = NULL;
    nullnet_status status = shards ? NULLNET_OK : NULLNET_NO_MEMORY;
    for (size_t i = 0; status == NULLNET_OK && i < settings->operand_count; i++)
        status = load_run(settings, i, &shards[i], error);
    if (status == NULLNET_OK)
        status = nullnet_merge((const nullnet_result *const *)shards,
                               (const char *const *)settings->operands, settings->operand_count,
                               &result, error);
    for (size_t i = 0; shards && i < settings->operand_count; i++)
        nullnet_result_free(shards[i]);
    free((void *)shards);
    if (status != NULLNET_OK)
        return status;
    status = settings->save ? nullnet_result_save(result, settings->save, settings->force, error)
                            : NULLNET_OK;
    nullnet_error printing = {""};
    return first_failure(status, print_test(settings, result, &printing), &printing, error);
}

const command merge_command = {
    "merge",
    "RUN...",
    "Join the shards of a test",
    "  nullnet test network.txt --seed 7 --shard 1/2 --save first.json\n"
    "  nullnet test network.txt --seed 7 --shard 2/2 --save second.json\n"
    "  nullnet merge first.json second.json\n",
    {&merge_options, &output_options, &page_options, &quiet_option},
    run,
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .saves = NULLNET_OUTPUT_RUN,
};
