/* Help, printed from the tables of commands and options. */
#include <string.h>

#include "cli.h"

constexpr int LINE_WIDTH = 100;

typedef struct listing {
    const nullnet_option *options[4 * MOST_OPTIONS];
    const char *titles[4 * MOST_OPTIONS];
    size_t count;
} listing;

void print_overview(FILE *out) {
    fputs("nullnet: is this property of my network more than chance?\n\n"
          "Usage: nullnet COMMAND [OPTIONS]\n\nCommands:\n",
          out);
    for (size_t i = 0; nullnet_command_at(i); i++)
        fprintf(out, "  %-9s %s\n", nullnet_command_at(i)->name, nullnet_command_at(i)->summary);
    fprintf(out,
            "\nExamples:\n%s\n'nullnet COMMAND --help' lists the options and their defaults.\n",
            examples_of(nullnet_command_at(0)));
}

static void print_option(const nullnet_option *option) {
    char usage[64];
    snprintf(usage, sizeof usage, "--%s %s", option->name,
             option->value                         ? option->value
             : option->type == NULLNET_OPTION_FLAG ? ""
                                                   : "[yes|no]");
    print_help_entry(usage, option->help);
}

/* Options of one title go together. */
static void print_listing(const listing *listing) {
    for (size_t first = 0; first < listing->count; first++) {
        size_t earliest = 0;
        while (strcmp(listing->titles[earliest], listing->titles[first]) != 0)
            earliest++;
        if (earliest < first)
            continue;
        printf("\n%s:\n", listing->titles[first]);
        for (size_t i = first; i < listing->count; i++)
            if (strcmp(listing->titles[i], listing->titles[first]) == 0)
                print_option(listing->options[i]);
    }
    for (size_t i = 0; i < listing->count; i++)
        print_choices(listing->options[i]->name);
}

static void print_usage(const nullnet_command *command) {
    printf("Usage: nullnet %s %s [OPTIONS]\n\n%s.\n\nExamples:\n%s", command->name,
           command->operands, command->summary, examples_of(command));
}

static listing options_of(const nullnet_command *command) {
    listing all;
    all.count = list_options(command, all.options, all.titles);
    return all;
}

void print_command_help(const nullnet_command *command) {
    listing all = options_of(command);
    print_usage(command);
    print_listing(&all);
}

static bool holds(const listing *listing, const nullnet_option *option) {
    for (size_t i = 0; i < listing->count; i++)
        if (listing->options[i] == option)
            return true;
    return false;
}

static void add_to(listing *to, const listing *from, size_t index) {
    to->options[to->count] = from->options[index];
    to->titles[to->count++] = from->titles[index];
}

static listing shared_options(void) {
    listing seen = {}, shared = {};
    for (size_t c = 0; nullnet_command_at(c); c++) {
        listing own = options_of(nullnet_command_at(c));
        for (size_t i = 0; i < own.count; i++)
            if (!holds(&shared, own.options[i]))
                add_to(holds(&seen, own.options[i]) ? &shared : &seen, &own, i);
    }
    return shared;
}

static void print_without_shared(const nullnet_command *command, const listing *shared) {
    listing all = options_of(command), own = {};
    print_usage(command);
    int column = 0;
    fputs("\nShared options:\n ", stdout);
    for (size_t i = 0; i < all.count; i++) {
        if (!holds(shared, all.options[i]))
            add_to(&own, &all, i);
        else if (column < LINE_WIDTH - 16)
            column += printf(" --%s", all.options[i]->name);
        else
            column = printf("\n  --%s", all.options[i]->name);
    }
    putchar('\n');
    print_listing(&own);
}

void print_reference(bool as_man_page) {
    const char *end = as_man_page ? ".fi" : "```";
    listing shared = shared_options();
    if (as_man_page)
        printf(".TH NULLNET 1 \"\" \"nullnet %s\"\n.char - \\-\n.SH NAME\n"
               "nullnet \\- statistical inference for networks\n.SH SYNOPSIS\n"
               ".B nullnet\n.I COMMAND\n.RI [ OPTIONS ]\n",
               nullnet_version());
    else
        puts("# Command reference\n\n`nullnet help --markdown` prints this page, and `nullnet help "
             "--man` the man page.");
    for (size_t c = 0; nullnet_command_at(c); c++) {
        printf(as_man_page ? ".SH nullnet %s\n.nf\n" : "\n## %s\n\n```text\n",
               nullnet_command_at(c)->name);
        print_without_shared(nullnet_command_at(c), &shared);
        puts(end);
    }
    fputs(as_man_page ? ".SH SHARED OPTIONS\n.nf" : "\n## Shared options\n\n```text", stdout);
    print_listing(&shared);
    puts(end);
    if (as_man_page)
        puts(".SH EXIT STATUS\n0 when done, 1 for bad input or a failure, 2 for bad usage and 130 "
             "when interrupted.");
}
