/* nullnet report */
#include "cli.h"

static nullnet_status run(const settings *settings, nullnet_error *error) {
    if (!nullnet_is_saved_fit(settings->operands[0])) {
        nullnet_result *result;
        nullnet_status status = load_run(settings, 0, &result, error);
        return status == NULLNET_OK ? print_test(settings, result, error) : status;
    }
    nullnet_fit *fit;
    nullnet_status status = load_fit(settings, 0, &fit, error);
    if (status == NULLNET_OK)
        status = print_fit(settings, NULL, fit, error);
    nullnet_fit_free(fit);
    return status;
}

const command report_command = {
    "report",
    "RUN",
    "Show a saved run or fit again",
    "  nullnet report run.json\n",
    {&output_options, &page_options, &quiet_option},
    run,
    .least_operands = 1,
    .most_operands = 1,
};
