/* Help, printed from the tables of commands, options, nulls and metrics. */
#include "cli.h"

enum {
    NAME_WIDTH = 26
};

void print_overview(FILE *out, const command *const *commands) {
    fputs("nullnet: is this property of my network more than chance?\n\n"
          "Usage: nullnet COMMAND [OPTIONS]\n\nCommands:\n",
          out);
    for (size_t i = 0; commands[i]; i++)
        fprintf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fprintf(out,
            "\nExamples:\n%s\n'nullnet COMMAND --help' lists the options and their defaults.\n",
            test_command.examples);
}

void print_help_entry(const char *name, const char *text) {
    printf("  %-*s %s\n", NAME_WIDTH, name, text);
}

void print_help_list(const char *title, const char *(*name_at)(size_t)) {
    printf("\n%s:\n ", title);
    for (size_t i = 0; name_at(i); i++)
        printf(" %s", name_at(i));
    putchar('\n');
}

static void print_option(const cli_option *option, const settings *defaults) {
    char usage[64];
    snprintf(usage, sizeof usage, "--%s %s", option->name, option->value ? option->value : "");
    printf("  %-*s %s", NAME_WIDTH, usage, option->help);
    if (option->print_default) {
        fputs(" (default: ", stdout);
        option->print_default(defaults);
        putchar(')');
    }
    putchar('\n');
}

void print_command_help(const command *command) {
    settings defaults = default_settings();
    printf("Usage: nullnet %s %s [OPTIONS]\n\n%s.\n\nExamples:\n%s", command->name,
           command->operand, command->summary, command->examples);
    for (const option_group *const *group = command->groups; *group; group++) {
        if ((*group)->title)
            printf("\n%s:\n", (*group)->title);
        for (const cli_option *option = (*group)->options; option->name; option++)
            print_option(option, &defaults);
    }
    for (const option_group *const *group = command->groups; *group; group++)
        if ((*group)->print_choices)
            (*group)->print_choices();
}

void print_reference(bool as_man_page) {
    if (as_man_page)
        printf(".TH NULLNET 1 \"\" \"nullnet %s\"\n.char - \\-\n.SH NAME\n"
               "nullnet \\- statistical inference for networks\n.SH SYNOPSIS\n"
               ".B nullnet\n.I COMMAND\n.RI [ OPTIONS ]\n",
               nullnet_version());
    else
        puts("# Command reference\n\n`nullnet help --markdown` prints this page, and `nullnet help "
             "--man` the man page.");
    for (const command *const *command = COMMANDS; *command; command++) {
        printf(as_man_page ? ".SH nullnet %s\n.nf\n" : "\n## %s\n\n```text\n", (*command)->name);
        print_command_help(*command);
        puts(as_man_page ? ".fi" : "```");
    }
    if (as_man_page)
        puts(".SH EXIT STATUS\n0 when done, 1 for bad input or a failure, 2 for bad usage and 130 "
             "when interrupted.");
}
