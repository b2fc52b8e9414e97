/* The options on how a computation runs. */
#include "request/groups.h"

static const char *cpu_at(size_t index) {
    return nullnet_cpu_name((nullnet_cpu)index);
}

const nullnet_option_group nn_run_group = {
    .title = "Running",
    .offset = offsetof(nn_settings, run),
    .options = (const nullnet_option[]){
        {.name = "seed",
         .value = "S",
         .help = "repeat a run exactly (default: random, and reported)",
         .type = NULLNET_OPTION_WHOLE,
         .traits = NULLNET_OPTION_UNQUOTED,
         NULLNET_FIELD(nullnet_run_options, seed),
         .most = (double)NULLNET_MAX_SEED},
        {.name = "threads",
         .value = "N",
         .help = "results do not depend on it (default: all cores)",
         .type = NULLNET_OPTION_WHOLE,
         NULLNET_FIELD(nullnet_run_options, threads),
         .least = 1,
         .most = NULLNET_MAX_THREADS},
        {.name = "cpu",
         .value = "NAME",
         .help = "kernels to use: portable, avx2 or avx512 (default: the best here)",
         .type = NULLNET_OPTION_CHOICE,
         NULLNET_FIELD(nullnet_run_options, cpu),
         .choice_at = cpu_at},
        {},
    }};
