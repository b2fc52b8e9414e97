/* Options on how a computation runs. */
#include "cli.h"

static bool set_seed(settings *settings, const char *value, nullnet_error *error) {
    settings->seed_given = true;
    return parse_whole_number(value, 0, NULLNET_MAX_SEED, &settings->run.seed, error);
}

static bool set_threads(settings *settings, const char *value, nullnet_error *error) {
    uint64_t threads;
    bool valid = parse_whole_number(value, 1, NULLNET_MAX_THREADS, &threads, error);
    settings->run.threads = (unsigned)threads;
    return valid;
}

static const char *cpu_name(size_t index) {
    return nullnet_cpu_name((nullnet_cpu)index);
}

static bool set_cpu(settings *settings, const char *value, nullnet_error *error) {
    size_t choice;
    bool valid = parse_choice(value, cpu_name, &choice, error);
    settings->run.cpu = (nullnet_cpu)choice;
    return valid;
}

static bool set_quiet(settings *settings, const char *value, nullnet_error *error) {
    return settings->quiet = true;
}

const option_group run_options = {
    "Running",
    (const cli_option[]){
        {"seed", "S", "repeat a run exactly (default: random, and reported)", set_seed},
        {"threads", "N", "results do not depend on it (default: all cores)", set_threads},
        {"cpu", "NAME", "kernels to use: portable, avx2 or avx512 (default: the best here)",
         set_cpu},
        {0},
    },
};

const option_group quiet_option = {
    NULL,
    (const cli_option[]){
        {"quiet", NULL, "no progress or notes on standard error", set_quiet},
        {0},
    },
};
