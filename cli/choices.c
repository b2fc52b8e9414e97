/* The lists that end a help: of nulls, metrics, formats, models and patterns. */
#include <string.h>

#include "cli.h"

constexpr int NAME_WIDTH = 26;

void print_help_entry(const char *name, const char *text) {
    printf("  %-*s %s\n", NAME_WIDTH, name, text);
}

static void print_list(const char *title, const char *(*name_at)(size_t)) {
    printf("\n%s:\n ", title);
    for (size_t i = 0; name_at(i); i++)
        printf(" %s", name_at(i));
    putchar('\n');
}

static void print_nulls(void) {
    puts("\nNull models, and what each holds fixed:");
    for (size_t i = 0; nullnet_null_at(i); i++)
        print_help_entry(nullnet_null_at(i)->name, nullnet_null_at(i)->holds_fixed);
    print_list("Samplers for degree (exact also suits gnm)", nullnet_sampler_at);
}

static void print_metrics(void) {
    const unsigned of_data = NULLNET_NEED_WEIGHTS | NULLNET_NEED_LABELS | NULLNET_NEED_NUMBERS;
    const char *before = "\nMetrics (default: ";
    const nullnet_metric *metric;
    for (size_t i = 0; (metric = nullnet_metric_at(i)); i++) {
        if (metric->is_default && metric->kinds & NULLNET_UNDIRECTED &&
            !(metric->needs & of_data)) {
            printf("%s%s", before, metric->name);
            before = ",";
        }
    }
    puts("):");
    for (size_t i = 0; (metric = nullnet_metric_at(i)); i++)
        print_help_entry(metric->name, metric->definition);
}

static void print_generators(void) {
    puts("\nModels:");
    for (size_t i = 0; nullnet_model_at(i); i++)
        print_help_entry(nullnet_model_at(i), nullnet_model_usage_at(i));
}

static void print_methods(void) {
    puts("\nModels, and their methods (the first is the default):");
    for (size_t i = 0; nullnet_fit_model_at(i); i++) {
        printf("  %-9s", nullnet_fit_model_at(i));
        for (size_t j = 0; nullnet_fit_method_at(nullnet_fit_model_at(i), j); j++)
            printf(" %s", nullnet_fit_method_at(nullnet_fit_model_at(i), j));
        putchar('\n');
    }
}

static void print_patterns(void) {
    puts("\nPatterns:");
    print_help_entry("K4, C5, P3, S3, K2,3",
                     "clique, cycle and path by nodes; star by leaves; two-mode");
    print_help_entry("0-1,1-2,2-0 or 0>1,1>2", "edges, or arcs for a directed network");
    print_help_entry("paw, bi-fan, ...",
                     "also diamond, house, bull, bowtie, petersen, ffl, bi-parallel");
    print_help_entry("PATH", "a network in any format");
}

static void print_formats_read(void) {
    print_list("Formats read", nullnet_read_format_at);
}

static void print_formats_written(void) {
    print_list("Formats written", nullnet_write_format_at);
}

void print_choices(const char *option) {
    static const struct {
        const char *option;
        void (*print)(void);
    } LISTS[] = {{"null", print_nulls},         {"metric", print_metrics},
                 {"nodes", print_generators},   {"method", print_methods},
                 {"subgraphs", print_patterns}, {"format", print_formats_read},
                 {"to", print_formats_written}};
    for (size_t i = 0; i < sizeof LISTS / sizeof *LISTS; i++)
        if (strcmp(LISTS[i].option, option) == 0)
            LISTS[i].print();
}
