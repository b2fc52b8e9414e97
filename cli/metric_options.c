/* Options that choose metrics. */
#include <stdlib.h>
#include <string.h>

#include "cli.h"

static bool add_metric(settings *settings, const char *name, nullnet_error *error) {
    nullnet_metric_options *metrics = &settings->test.metrics;
    if (metrics->count == MOST_NAMES)
        return refuse(error, "at most %d metrics", MOST_NAMES);
    metrics->list = settings->metrics;
    metrics->parts = settings->parts;
    if (settings->host && *name == '@' &&
        strtoul(name + 1, NULL, 10) < settings->host->metric_count) {
        settings->metrics[metrics->count++] = &settings->host->metrics[strtoul(name + 1, NULL, 10)];
        return true;
    }
    char *copy = settings->part_names[metrics->count];
    snprintf(copy, LONGEST_NAME, "%s", name);
    char *slash = strchr(copy, '/');
    if (slash)
        *slash = '\0';
    settings->parts[metrics->count] = slash ? slash + 1 : NULL;
    return (settings->metrics[metrics->count++] = nullnet_metric_find(copy, error)) != NULL;
}

static bool set_metrics(settings *settings, const char *value, nullnet_error *error) {
    return parse_names(value, add_metric, settings, error);
}

static void print_default_metrics(const settings *defaults) {
    const char *separator = "";
    for (size_t i = 0; nullnet_metric_at(i); i++) {
        const nullnet_metric *metric = nullnet_metric_at(i);
        if (metric->is_default && metric->kinds & NULLNET_UNDIRECTED &&
            !(metric->needs &
              (NULLNET_NEED_WEIGHTS | NULLNET_NEED_LABELS | NULLNET_NEED_NUMBERS))) {
            printf("%s%s", separator, metric->name);
            separator = ",";
        }
    }
}

static bool set_sources(settings *settings, const char *value, nullnet_error *error) {
    uint64_t sources = NULLNET_ALL_SOURCES;
    bool valid = strcmp(value, "all") == 0 ||
                 parse_whole_number(value, 1, NULLNET_ALL_SOURCES, &sources, error);
    settings->test.metrics.sources = (uint32_t)sources;
    return valid;
}

bool set_attribute(settings *settings, const char *value, nullnet_error *error) {
    settings->test.metrics.attribute = settings->test.sampling.attribute = settings->fit.attribute =
        value;
    return true;
}

static bool add_pattern(settings *settings, const char *value, nullnet_error *error) {
    nullnet_metric_options *metrics = &settings->test.metrics;
    if (metrics->pattern_count == MOST_NAMES)
        return refuse(error, "at most %d patterns", MOST_NAMES);
    metrics->patterns = settings->patterns;
    settings->patterns[metrics->pattern_count++] = value;
    return true;
}

bool set_pattern_size(settings *settings, const char *value, nullnet_error *error) {
    uint64_t size;
    bool valid = parse_whole_number(value, 2, NULLNET_MAX_SUBGRAPH_NODES, &size, error);
    settings->test.metrics.size = (unsigned)size;
    return valid;
}

bool set_per_node(settings *settings, const char *value, nullnet_error *error) {
    return settings->test.metrics.per_node = true;
}

static void print_metrics(void) {
    puts("\nMetrics:");
    for (size_t i = 0; nullnet_metric_at(i); i++)
        print_help_entry(nullnet_metric_at(i)->name, nullnet_metric_at(i)->definition);
}

const option_group metric_options = {
    "What to measure",
    (const cli_option[]){
        {"metric", "A,B", "see below; triads/030T picks one part", set_metrics,
         print_default_metrics},
        {"sources", "N|all", "measure distances from N random nodes (default: all, if affordable)",
         set_sources},
        {"pattern", "P", "for hom and its kin, like K4 or 0-1,1-2; may be repeated", add_pattern},
        {0},
    },
    print_metrics,
};

const option_group network_metric_options = {
    NULL,
    (const cli_option[]){
        {"size", "K",
         "instead, every connected pattern of up to K nodes (default: 4; 3 if directed)",
         set_pattern_size},
        {"attribute", "NAME",
         "the node attribute to measure, or to take blocks from (default: the only one)",
         set_attribute},
        {"per-node", NULL,
         "a row for each node (default metrics: clustering,closeness,betweenness)", set_per_node},
        {0},
    },
};
