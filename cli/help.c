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
