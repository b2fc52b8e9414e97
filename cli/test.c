/* nullnet test */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli.h"

static void print_default_samples(const settings *defaults) {
    printf("%zu, or more if many metrics need it", defaults->test.samples);
}

static const char *tail_name(size_t index) {
    return nullnet_tail_name((nullnet_tail)index);
}

static bool set_tail(settings *settings, const char *value, nullnet_error *error) {
    size_t choice;
    bool valid = parse_choice(value, tail_name, &choice, error);
    settings->test.tail = (nullnet_tail)choice;
    settings->tail_given = true;
    return valid;
}

static void print_default_tail(const settings *defaults) {
    fputs(nullnet_tail_name(defaults->test.tail), stdout);
}

static bool set_alpha(settings *settings, const char *value, nullnet_error *error) {
    settings->alpha_given = true;
    return parse_real_number(value, &settings->test.alpha, error);
}

static void print_default_alpha(const settings *defaults) {
    printf("%g", defaults->test.alpha);
}

static bool set_stop_early(settings *settings, const char *value, nullnet_error *error) {
    return settings->test.stop_early = true;
}

static bool set_resume(settings *settings, const char *value, nullnet_error *error) {
    settings->resume = value;
    return true;
}

static bool set_shard(settings *settings, const char *value, nullnet_error *error) {
    char first[32];
    uint64_t shard = 0, count = 0;
    snprintf(first, sizeof first, "%.*s", (int)strcspn(value, "/"), value);
    bool valid = strchr(value, '/') ? parse_whole_number(strchr(value, '/') + 1, 1,
                                                         NULLNET_MAX_SAMPLES, &count, error) &&
                                          parse_whole_number(first, 1, count, &shard, error)
                                    : refuse(error, "write it as I/N, like 2/10");
    settings->test.shard = shard;
    settings->test.shard_count = count;
    return valid;
}

static const option_group test_options = {
    "The test",
    (const cli_option[]){
        {"samples", "N", "graphs to draw from each null", set_samples, print_default_samples},
        {"tail", "NAME", "high, low, both or abs", set_tail, print_default_tail},
        {"alpha", "A", "significance level", set_alpha, print_default_alpha},
        {"stop-early", NULL, "stop once every p-value is decided", set_stop_early},
        {"save", "RUN", "store the run and its null values there, as it goes", set_save},
        {"resume", "RUN", "continue that run, or with more --samples, extend it", set_resume},
        {"shard", "I/N", "draw share I of N, for 'nullnet merge'; needs --seed and --save",
         set_shard},
        {0},
    },
};

/* What was left at its default is as the saved run had it. */
static void follow_saved_run(const settings *settings, nullnet_test_options *options,
                             nullnet_run_options *run) {
    const nullnet_test_options *saved = &options->resume->options,
                               defaults = nullnet_test_defaults();
#define FOLLOW(field)                                                                              \
    options->field = options->field == defaults.field ? saved->field : options->field
    FOLLOW(nulls);
    FOLLOW(null_count);
    FOLLOW(metrics.list);
    FOLLOW(metrics.parts);
    FOLLOW(metrics.count);
    FOLLOW(metrics.patterns);
    FOLLOW(metrics.pattern_count);
    FOLLOW(metrics.size);
    FOLLOW(metrics.sources);
    FOLLOW(metrics.attribute);
    FOLLOW(metrics.per_node);
    FOLLOW(stop_early);
    FOLLOW(shard);
    FOLLOW(shard_count);
    FOLLOW(sampling.sampler);
    FOLLOW(sampling.steps_per_edge);
    if (!settings->loops_given)
        FOLLOW(sampling.no_loops);
    if (!settings->repeats_given)
        FOLLOW(sampling.no_repeats);
    if (!settings->labelled_given)
        FOLLOW(sampling.vertex_labelled);
    FOLLOW(sampling.k);
    FOLLOW(sampling.attribute);
#undef FOLLOW
    options->tail = settings->tail_given ? options->tail : saved->tail;
    options->alpha = settings->alpha_given ? options->alpha : saved->alpha;
    options->samples = settings->samples_asked ? options->samples : saved->samples;
    options->command = saved->command ? saved->command : options->command;
    run->seed = settings->seed_given ? run->seed : options->resume->observed->seed;
}

static nullnet_status test_operand(const settings *settings, size_t index,
                                   const nullnet_result *resumed, nullnet_result **result,
                                   nullnet_error *error) {
    const nullnet_graph *graph;
    nullnet_status status = load_graph(settings, index, &graph, error);
    if (status != NULLNET_OK)
        return status;
    nullnet_run_options run = begin_run(settings);
    nullnet_test_options options = settings->test;
    options.samples = settings->samples_asked;
    options.resume = resumed;
    options.save = settings->save ? settings->save : settings->resume;
    options.command = settings->command_line;
    options.force = settings->force;
    if (resumed)
        follow_saved_run(settings, &options, &run);
    status = nullnet_test(graph, &options, &run, result, error);
    end_run(settings);
    release_graph(settings, index, graph);
    return status;
}

/* A job script can give one path to --save and --resume, and so start or continue alike. */
static bool has_run_to_resume(const settings *settings) {
    return settings->resume && !(nullnet_is_same_file(settings->save, settings->resume) &&
                                 access(settings->resume, F_OK) != 0);
}

static nullnet_status report_networks(const void *results, const void *count, nullnet_style style,
                                      char **text, nullnet_error *error) {
    return nullnet_report_tests((const nullnet_result *const *)results, *(const size_t *)count,
                                style, text, error);
}

/* Goes on past a bad file, so that the others keep their results. */
static nullnet_status test_each(const settings *settings, nullnet_result **results, size_t *count,
                                nullnet_error *error) {
    for (size_t i = 0; i < settings->operand_count; i++) {
        nullnet_error cause = {""};
        const char *name = settings->operands[i];
        nullnet_status status = test_operand(settings, i, NULL, &results[*count], &cause);
        *count += status == NULLNET_OK;
        if (status == NULLNET_CANCELLED || (status == NULLNET_OK && results[*count - 1]->partial)) {
            refuse(error, "interrupted at %s; the result is partial", name);
            return NULLNET_CANCELLED;
        }
        /* An option that is wrong would be wrong for every file. */
        if (status == NULLNET_BAD_OPTION) {
            *error = cause;
            return status;
        }
        bool is_named = strstr(cause.message, name);
        if (status != NULLNET_OK)
            fprintf(stderr, "nullnet: %s%s%s\n", is_named ? "" : name, is_named ? "" : ": ",
                    cause.message);
    }
    if (*count == settings->operand_count)
        return NULLNET_OK;
    refuse(error, "%zu of the %zu files could not be tested", settings->operand_count - *count,
           settings->operand_count);
    return NULLNET_BAD_INPUT;
}

static nullnet_status run_several(const settings *settings, nullnet_error *error) {
    if (settings->save || settings->resume || settings->test.shard_count) {
        refuse(error, "--save, --resume and --shard take one FILE");
        return NULLNET_BAD_OPTION;
    }
    nullnet_result **results = calloc(settings->operand_count, sizeof *results);
    size_t count = 0;
    nullnet_status outcome =
        results ? test_each(settings, results, &count, error) : NULLNET_NO_MEMORY;
    nullnet_status status =
        count ? print_report(settings, report_networks, (const void *)results, &count, error)
              : NULLNET_OK;
    if (count && status == NULLNET_OK)
        status =
            write_page_of_tests(settings, (const nullnet_result *const *)results, count, error);
    for (size_t i = 0; i < count; i++)
        nullnet_result_free(results[i]);
    free((void *)results);
    return status == NULLNET_OK ? outcome : status;
}

static nullnet_status run(const settings *settings, nullnet_error *error) {
    if (settings->operand_count > 1)
        return run_several(settings, error);
    nullnet_result *resumed = NULL, *result = NULL;
    if (settings->test.shard_count > 1 && !has_run_to_resume(settings) &&
        (!settings->seed_given || !(settings->save || settings->host))) {
        refuse(error, "--shard needs --save, and the same --seed in every shard");
        return NULLNET_BAD_OPTION;
    }
    nullnet_status status = has_run_to_resume(settings)
                                ? nullnet_result_read(settings->resume, &resumed, error)
                                : NULLNET_OK;
    if (status == NULLNET_OK)
        status = test_operand(settings, 0, resumed, &result, error);
    nullnet_result_free(resumed);
    if (!result)
        return status;
    nullnet_error cause = {""};
    bool partial = result->partial;
    status = first_failure(status, print_test(settings, result, &cause), &cause, error);
    if (!partial)
        return status;
    cause = *error;
    *error->message = '\0';
    refuse(error, "interrupted; the result is partial%s%s",
           status != NULLNET_OK                 ? "; "
           : settings->save || settings->resume ? ", and --resume continues it"
                                                : "",
           cause.message);
    return NULLNET_CANCELLED;
}

const command test_command = {
    "test",
    "FILE...",
    "Test which metrics of a network are significantly high or low",
    "  nullnet test network.txt\n"
    "  nullnet test network.txt --null gnm,degree --metric clustering,closeness\n"
    "  nullnet test network.txt.gz --samples 9999 --tail high --seed 7 --json\n"
    "  nullnet test first.gml second.gml --report both.html\n",
    {&null_options, &chain_options, &test_options, &metric_options, &network_metric_options,
     &input_options, &run_options, &output_options, &page_options, &quiet_option},
    run,
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .saves = NULLNET_OUTPUT_RUN,
};
