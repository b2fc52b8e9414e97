/* Options that choose null models, and how they are sampled. */
#include <string.h>

#include "cli.h"

static bool add_null(settings *settings, const char *name, nullnet_error *error) {
    if (settings->test.null_count == MOST_NAMES)
        return refuse(error, "at most %d null models", MOST_NAMES);
    settings->test.nulls = settings->nulls;
    return (settings->nulls[settings->test.null_count++] = nullnet_null_find(name, error)) != NULL;
}

static bool set_nulls(settings *settings, const char *value, nullnet_error *error) {
    return parse_names(value, add_null, settings, error);
}

static void print_default_null(const settings *defaults) {
    printf("%s; spectrum for a correlation matrix", nullnet_null_at(0)->name);
}

static bool set_sampler(settings *settings, const char *value, nullnet_error *error) {
    size_t choice;
    settings->test.sampling.sampler = value;
    return parse_choice(value, nullnet_sampler_at, &choice, error);
}

static void print_default_sampler(const settings *defaults) {
    fputs(nullnet_sampler_at(0), stdout);
}

bool set_samples(settings *settings, const char *value, nullnet_error *error) {
    uint64_t samples;
    bool valid = parse_whole_number(value, 1, NULLNET_MAX_SAMPLES, &samples, error);
    settings->test.samples = settings->samples_asked = samples;
    return valid;
}

bool set_blocks(settings *settings, const char *value, nullnet_error *error) {
    uint64_t k;
    bool valid = parse_whole_number(value, 1, UINT32_MAX, &k, error);
    settings->test.sampling.k = settings->fit.k = (uint32_t)k;
    return valid;
}

static void print_nulls(void) {
    puts("\nNull models, and what each holds fixed:");
    for (size_t i = 0; nullnet_null_at(i); i++)
        print_help_entry(nullnet_null_at(i)->name, nullnet_null_at(i)->holds_fixed);
    print_help_list("Samplers for degree (exact also suits gnm)", nullnet_sampler_at);
}

const option_group null_options = {
    "The null model",
    (const cli_option[]){
        {"null", "A,B", "see below", set_nulls, print_default_null},
        {"sampler", "NAME", "see below", set_sampler, print_default_sampler},
        {"k", "K", "the number of blocks, for blocks and graphon (default: found)", set_blocks},
        {0},
    },
    print_nulls,
};

static bool set_steps(settings *settings, const char *value, nullnet_error *error) {
    return parse_real_number(value, &settings->test.sampling.steps_per_edge, error) &&
           (settings->test.sampling.steps_per_edge > 0 || refuse(error, "must be above 0"));
}

static bool forbid_if_no(const char *value, bool *forbidden, nullnet_error *error) {
    nullnet_answer answer;
    bool valid = parse_answer(value, &answer, error);
    *forbidden = answer == NULLNET_NO;
    return valid;
}

static bool set_loops(settings *settings, const char *value, nullnet_error *error) {
    settings->loops_given = true;
    return forbid_if_no(value, &settings->test.sampling.no_loops, error);
}

static bool set_repeats(settings *settings, const char *value, nullnet_error *error) {
    settings->repeats_given = true;
    return forbid_if_no(value, &settings->test.sampling.no_repeats, error);
}

static bool set_labelled(settings *settings, const char *value, nullnet_error *error) {
    settings->labelled_given = true;
    settings->test.sampling.vertex_labelled = strcmp(value, "vertex") == 0;
    return settings->test.sampling.vertex_labelled || strcmp(value, "stub") == 0 ||
           refuse(error, "say stub or vertex");
}

const option_group chain_options = {
    NULL,
    (const cli_option[]){
        {"steps", "Q", "a chain's attempts per edge (default: chosen by trial runs)", set_steps},
        {"loops", "[yes|no]", "whether configuration allows loops (default: yes)", set_loops},
        {"repeats", "[yes|no]", "whether configuration allows repeated edges (default: yes)",
         set_repeats},
        {"labelled", "stub|vertex",
         "what configuration is uniform over: pairings or graphs (default: stub)", set_labelled},
        {0},
    },
};
