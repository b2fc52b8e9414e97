/* The options of a test: its nulls, its metrics, and how they are compared. */
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "null/degree.h"
#include "null/sampler.h"
#include "request/groups.h"

constexpr int MOST_LISTED = 128;
constexpr int LONGEST_NAME = 256;

/* Room for one more item in a list of pointers, which is `count` long. NULL on failure. */
static void *extend(const nullnet_assignment *assignment, const void *list, size_t count) {
    if (count == MOST_LISTED) {
        nn_error_set(assignment->error, "at most %d", MOST_LISTED);
        return nullptr;
    }
    void *room = count ? (void *)list : NN_TAKE(assignment->arena, MOST_LISTED, void *);
    if (!room)
        nn_no_memory(assignment->error);
    return room;
}

static nullnet_status failure_of(const nullnet_assignment *assignment) {
    return assignment->arena->failed ? nn_no_memory(assignment->error) : NULLNET_BAD_OPTION;
}

/* After a slash, a comma before a digit is part of a pattern, as in hom/K2,3. */
static size_t name_length(const char *list, const char *separators) {
    size_t length = strcspn(list, separators);
    while (memchr(list, '/', length) && list[length] == ',' &&
           isdigit((unsigned char)list[length + 1]))
        length += 1 + strcspn(list + length + 1, separators);
    return length;
}

/* Calls `add` on each name of a list with commas. */
static nullnet_status add_names(const nullnet_assignment *assignment,
                                nullnet_status (*add)(const nullnet_assignment *, char *name)) {
    const char *const separators = ", ", *list;
    nullnet_status status = nn_text_of(assignment->value, &list, assignment->error);
    for (bool first = true; status == NULLNET_OK && (*(list += strspn(list, separators)) || first);
         first = false) {
        char name[LONGEST_NAME];
        size_t length = name_length(list, separators);
        snprintf(name, sizeof name, "%.*s", (int)length, list);
        status = add(assignment, name);
        list += length;
    }
    return status;
}

static nullnet_status add_null(const nullnet_assignment *assignment, const nullnet_null *null) {
    nullnet_test_options *options = assignment->options;
    const nullnet_null **nulls =
        null ? extend(assignment, (const void *)options->nulls, options->null_count) : nullptr;
    if (!nulls)
        return failure_of(assignment);
    nulls[options->null_count++] = null;
    options->nulls = nulls;
    return NULLNET_OK;
}

static nullnet_status add_named_null(const nullnet_assignment *assignment, char *name) {
    return add_null(assignment, nullnet_null_find(name, assignment->error));
}

static nullnet_status take_nulls(const nullnet_assignment *assignment) {
    if (assignment->is_first)
        ((nullnet_test_options *)assignment->options)->null_count = 0;
    return assignment->value->type == NULLNET_ARGUMENT_NULL_MODEL
               ? add_null(assignment, assignment->value->object)
               : add_names(assignment, add_named_null);
}

const nullnet_option_group nn_null_group = {
    .title = "The null model",
    .options = (const nullnet_option[]){
        {.name = "null",
         .value = "A,B",
         .help = "see the list (default: degree; spectrum for a correlation matrix; matched for "
                 "sets; relabel with --against)",
         .type = NULLNET_OPTION_TEXT,
         .traits = NULLNET_OPTION_LIST,
         .take = take_nulls},
        {},
    }};

const nullnet_option_group nn_sampling_group = {.title = "The null model",
                                                .offset = offsetof(nullnet_test_options, sampling),
                                                .more_at = nn_null_option_at};

static const nullnet_option *rule_at(size_t index) {
    return index == 0 ? &nn_steps_option : nn_null_configuration.options[index - 1];
}

const nullnet_option_group nn_rules_group = {.title = "The configuration model",
                                             .offset = offsetof(nn_settings, model.rules),
                                             .more_at = rule_at};

static nullnet_status add_metric(const nullnet_assignment *assignment, const nullnet_metric *metric,
                                 const char *part) {
    nullnet_metric_options *options = assignment->options;
    const nullnet_metric **list =
        metric ? extend(assignment, (const void *)options->list, options->count) : nullptr;
    const char **parts =
        list ? extend(assignment, (const void *)options->parts, options->count) : nullptr;
    part = nn_arena_copy_text(assignment->arena, part);
    if (!parts || assignment->arena->failed)
        return failure_of(assignment);
    list[options->count] = metric;
    parts[options->count++] = part;
    options->list = list;
    options->parts = parts;
    return NULLNET_OK;
}

static nullnet_status add_named_metric(const nullnet_assignment *assignment, char *name) {
    char *slash = strchr(name, '/');
    if (slash)
        *slash = '\0';
    return add_metric(assignment, nullnet_metric_find(name, assignment->error),
                      slash ? slash + 1 : nullptr);
}

static nullnet_status take_metrics(const nullnet_assignment *assignment) {
    if (assignment->is_first)
        ((nullnet_metric_options *)assignment->options)->count = 0;
    return assignment->value->type == NULLNET_ARGUMENT_METRIC
               ? add_metric(assignment, assignment->value->object, nullptr)
               : add_names(assignment, add_named_metric);
}

static nullnet_status take_pattern(const nullnet_assignment *assignment) {
    nullnet_metric_options *options = assignment->options;
    size_t count = assignment->is_first ? 0 : options->pattern_count;
    const char **patterns = extend(assignment, (const void *)options->patterns, count);
    if (!patterns)
        return failure_of(assignment);
    options->patterns = patterns;
    options->pattern_count = count + 1;
    return nn_text_of(assignment->value, &patterns[count], assignment->error);
}

static nullnet_status take_sources(const nullnet_assignment *assignment) {
    if (!nn_is_text(assignment->value) || strcmp(assignment->value->text, "all") != 0)
        return nn_assign_field(assignment);
    ((nullnet_metric_options *)assignment->options)->sources = NULLNET_ALL_SOURCES;
    return NULLNET_OK;
}

const nullnet_option_group nn_metric_group = {
    .title = "What to measure",
    .offset = offsetof(nullnet_test_options, metrics),
    .options = (const nullnet_option[]){
        {.name = "metric",
         .value = "A,B",
         .help = "see the list; triads/030T picks one part",
         .type = NULLNET_OPTION_TEXT,
         .traits = NULLNET_OPTION_LIST,
         .take = take_metrics},
        {.name = "sources",
         .value = "N|all",
         .help = "measure distances from N random nodes (default: all, if affordable)",
         .type = NULLNET_OPTION_WHOLE,
         NULLNET_FIELD(nullnet_metric_options, sources),
         .least = 1,
         .most = NULLNET_ALL_SOURCES,
         .take = take_sources},
        {.name = "pattern",
         .value = "P",
         .help = "for hom and its kin, like K4 or 0-1,1-2; may be repeated",
         .type = NULLNET_OPTION_TEXT,
         .traits = NULLNET_OPTION_LIST | NULLNET_OPTION_INPUT,
         .take = take_pattern},
        {},
    }};

const nullnet_option_group nn_network_metric_group = {
    .title = "What to measure",
    .offset = offsetof(nullnet_test_options, metrics),
    .options = (const nullnet_option[]){
        {.name = "size",
         .value = "K",
         .help = "instead, every connected pattern of up to K nodes (default: 4; 3 if directed)",
         .type = NULLNET_OPTION_WHOLE,
         NULLNET_FIELD(nullnet_metric_options, size),
         .least = 2,
         .most = NULLNET_MAX_SUBGRAPH_NODES},
        {.name = "attribute",
         .value = "NAME",
         .help = "the node attribute to measure, or to take blocks from (default: the only one)",
         .type = NULLNET_OPTION_TEXT,
         .traits = NULLNET_OPTION_SAVED,
         NULLNET_FIELD(nullnet_metric_options, attribute)},
        {.name = "per-node",
         .help = "a row for each node (default metrics: clustering,closeness,betweenness)",
         .traits = NULLNET_OPTION_SAVED,
         NULLNET_FIELD(nullnet_metric_options, per_node)},
        {.name = "per-pair",
         .help = "a row for each pair of nodes (default metric: shared, or weight if the null "
                 "moves those)",
         .traits = NULLNET_OPTION_SAVED,
         NULLNET_FIELD(nullnet_metric_options, per_pair)},
        {.name = "sets",
         .value = "FILE",
         .help = "sets of nodes: GMT, a table of set and node, or one list",
         .type = NULLNET_OPTION_PATH,
         .traits = NULLNET_OPTION_INPUT,
         NULLNET_FIELD(nullnet_metric_options, sets),
         .constant = NULLNET_ARGUMENT_TABLE},
        {.name = "to-sets",
         .value = "FILE",
         .help = "more sets, for the proximity of each of --sets to each of these",
         .type = NULLNET_OPTION_PATH,
         .traits = NULLNET_OPTION_INPUT,
         NULLNET_FIELD(nullnet_metric_options, to_sets),
         .constant = NULLNET_ARGUMENT_TABLE},
        {},
    }};

const nullnet_option_group nn_nbs_group = {
    .title = "What to measure",
    .offset = offsetof(nullnet_test_options, metrics),
    .options = (const nullnet_option[]){
        {.name = "t",
         .value = "T",
         .help =
             "for nbs, which it implies: keep the pairs whose |t| is above T (default: " NN_SPELT(
                 NULLNET_DEFAULT_T) ")",
         .type = NULLNET_OPTION_REAL,
         .traits = NULLNET_OPTION_SAVED | NULLNET_OPTION_POSITIVE,
         NULLNET_FIELD(nullnet_metric_options, t)},
        {},
    }};

static const char *tail_at(size_t index) {
    return nullnet_tail_name((nullnet_tail)index);
}

static const char *correction_at(size_t index) {
    return (const char *[]){"auto", "max", "fdr", nullptr}[NN_MIN(index, 3)];
}

static nullnet_status take_shard(const nullnet_assignment *assignment) {
    const char *text = nn_is_text(assignment->value) ? assignment->value->text : "",
               *slash = strchr(text, '/');
    if (!slash)
        return NN_FAIL(assignment->error, NULLNET_BAD_OPTION, "write it as I/N, like 2/10");
    char first[NN_NUMBER_SIZE];
    snprintf(first, sizeof first, "%.*s", (int)(slash - text), text);
    nullnet_argument parts[] = {nn_text_argument(first), nn_text_argument(slash + 1)};
    uint64_t shard = 0, count = 0;
    nullnet_status status =
        nn_whole_of(&parts[1], 1, NULLNET_MAX_SAMPLES, &count, assignment->error);
    if (status == NULLNET_OK)
        status = nn_whole_of(&parts[0], 1, count, &shard, assignment->error);
    nullnet_test_options *options = assignment->options;
    options->shard = shard;
    options->shard_count = count;
    return status;
}

const nullnet_option_group nn_test_group = {
    .title = "The test",
    .options = (const nullnet_option[]){
        {.name = "samples",
         .value = "N",
         .help = "graphs to draw from each null (default: " NN_SPELT(
             NULLNET_DEFAULT_SAMPLES) ", or more if many metrics need it)",
         .type = NULLNET_OPTION_WHOLE,
         .traits = NULLNET_OPTION_UNQUOTED,
         NULLNET_FIELD(nullnet_test_options, samples),
         .least = 1,
         .most = NULLNET_MAX_SAMPLES},
        {.name = "tail",
         .value = "NAME",
         .help = "high, low, both or abs (default: both)",
         .type = NULLNET_OPTION_CHOICE,
         .traits = NULLNET_OPTION_SAVED,
         NULLNET_FIELD(nullnet_test_options, tail),
         .choice_at = tail_at},
        {.name = "alpha",
         .value = "A",
         .help = "significance level (default: " NN_SPELT(NULLNET_DEFAULT_ALPHA) ")",
         .type = NULLNET_OPTION_REAL,
         .traits = NULLNET_OPTION_SAVED,
         NULLNET_FIELD(nullnet_test_options, alpha)},
        {.name = "correction",
         .value = "max|fdr",
         .help = "among nodes, pairs or sets: by the largest z, or the false discovery rate "
                 "(default: max; fdr for sets)",
         .type = NULLNET_OPTION_CHOICE,
         .traits = NULLNET_OPTION_SAVED,
         NULLNET_FIELD(nullnet_test_options, correction),
         .choice_at = correction_at},
        {.name = "min-p",
         .value = "P",
         .help = "resolve a p that the samples leave unsettled down to P, by splitting",
         .type = NULLNET_OPTION_REAL,
         .traits = NULLNET_OPTION_SAVED | NULLNET_OPTION_POSITIVE,
         NULLNET_FIELD(nullnet_test_options, min_p)},
        {.name = "stop-early",
         .help = "stop once every p-value is decided",
         .traits = NULLNET_OPTION_SAVED,
         NULLNET_FIELD(nullnet_test_options, stop_early)},
        {.name = "shard",
         .value = "I/N",
         .help = "draw share I of N, for 'nullnet merge'; needs --seed and --save",
         .type = NULLNET_OPTION_TEXT,
         .traits = NULLNET_OPTION_UNQUOTED,
         .take = take_shard},
        {},
    }};

const nullnet_option_group *const NN_SAVED_GROUPS[] = {
    &nn_sampling_group, &nn_test_group, &nn_network_metric_group, &nn_nbs_group, nullptr};
