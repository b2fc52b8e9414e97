/* Arguments into a request. */
#include <getopt.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"

constexpr int FIRST_OPTION_CODE = 256; /* above every character that getopt returns */
constexpr int OPERAND_CODE = 1;
constexpr size_t LONGEST_OPTION = 64; /* with its dashes, spaces and quotes */

static const nullnet_option STYLES[] = {
    {.name = "json", .help = "print JSON", .constant = NULLNET_STYLE_JSON},
    {.name = "csv", .help = "print CSV", .constant = NULLNET_STYLE_CSV}};

size_t list_options(const nullnet_command *command, const nullnet_option *options[MOST_OPTIONS],
                    const char **titles) {
    size_t count = 0;
    for (const nullnet_option_group *const *group = command->groups; *group; group++)
        for (size_t i = 0; (options[count] = nullnet_option_at(*group, i)); i++, count++)
            if (titles)
                titles[count] = (*group)->title;
    for (int i = 0; i < command->has_report + command->has_rows; i++, count++) {
        options[count] = &STYLES[i];
        if (titles)
            titles[count] = "Output";
    }
    return count;
}

typedef struct parser {
    invocation *invocation;
    const nullnet_option *options[MOST_OPTIONS];
    size_t count;
    char *recipe_end;
    nullnet_error *error;
} parser;

[[gnu::format(printf, 2, 3)]] static nullnet_status refuse(nullnet_error *error, const char *format,
                                                           ...) {
    size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
    return NULLNET_BAD_OPTION;
}

static nullnet_status refuse_option(const parser *parser, const char *typed) {
    if (optopt >= FIRST_OPTION_CODE) {
        const nullnet_option *option = parser->options[optopt - FIRST_OPTION_CODE];
        return refuse(parser->error, "--%s %s", option->name,
                      option->value ? "needs a value" : "takes no value");
    }
    if (optopt)
        refuse(parser->error, "there is no option '-%c'; choose from", optopt);
    else
        refuse(parser->error, "there is no option '%s'; choose from", typed);
    for (size_t i = 0; i < parser->count; i++)
        refuse(parser->error, "%s --%s", i == 0 ? ":" : ",", parser->options[i]->name);
    return NULLNET_BAD_OPTION;
}

static bool is_file(const char *text) {
    return strcmp(text, "-") == 0 || names_file(text);
}

/* As a shell would need it. A page is passed on, so it gets a file's name and not its folders. */
static void quote(char **end, const char *word, bool is_path) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%";
    word = is_path ? name_in_path(word) : word;
    bool quoted = !*word || word[strspn(word, plain)];
    *end += sprintf(*end, quoted ? " '" : " ");
    for (const char *at = word; *at; at++)
        *end += sprintf(*end, *at == '\'' ? "'\\%c'" : "%c", *at);
    *end += sprintf(*end, "%s", quoted ? "'" : "");
}

static nullnet_status add_operand(parser *parser, const char *text) {
    bool is_path = is_file(text);
    nullnet_argument operand = {.type = is_path ? NULLNET_ARGUMENT_PATH : NULLNET_ARGUMENT_TEXT,
                                .text = text};
    quote(&parser->recipe_end, text, is_path);
    return nullnet_request_add(parser->invocation->request, &operand, parser->error);
}

/* `text` is NULL for a flag. */
static nullnet_status set_option(parser *parser, const nullnet_option *option, const char *text) {
    invocation *invocation = parser->invocation;
    if (option == &STYLES[0] || option == &STYLES[1]) {
        if (invocation->style && invocation->style != option->constant)
            return refuse(parser->error, "--%s: choose one of --json and --csv", option->name);
        invocation->style = (nullnet_style)option->constant;
        return NULLNET_OK;
    }
    invocation->is_quiet |= strcmp(option->name, "quiet") == 0;
    if (!(option->traits & NULLNET_OPTION_UNQUOTED)) {
        parser->recipe_end += sprintf(parser->recipe_end, " --%s", option->name);
        if (text)
            quote(&parser->recipe_end, text,
                  option->traits & NULLNET_OPTION_INPUT && is_file(text));
    }
    nullnet_argument value = {
        .type = text ? NULLNET_ARGUMENT_TEXT : NULLNET_ARGUMENT_TRUTH, .text = text, .truth = true};
    return nullnet_request_set(invocation->request, option->name, &value, parser->error);
}

/* An optional value is yes or no, so it can be told from an operand without an equals sign. */
static const char *value_of(const nullnet_option *option, int count, char **arguments) {
    if (optarg || option->type == NULLNET_OPTION_FLAG || optind >= count)
        return optarg;
    const char *next = arguments[optind];
    return strcmp(next, "yes") == 0 || strcmp(next, "no") == 0 ? arguments[optind++] : nullptr;
}

static nullnet_status parse(parser *parser, int count, char **arguments) {
    struct option long_options[MOST_OPTIONS + 2] = {{.name = "help", .val = 'h'}};
    for (size_t i = 0; i < parser->count; i++) {
        const nullnet_option *option = parser->options[i];
        long_options[i + 1] =
            (struct option){.name = option->name,
                            .has_arg = option->value                         ? required_argument
                                       : option->type == NULLNET_OPTION_FLAG ? no_argument
                                                                             : optional_argument,
                            .val = FIRST_OPTION_CODE + (int)i};
    }
    opterr = optind = 0;
    nullnet_status status = NULLNET_OK;
    for (int code; status == NULLNET_OK &&
                   (code = getopt_long(count, arguments, "-h", long_options, nullptr)) != -1;) {
        if ((parser->invocation->wants_help = code == 'h'))
            return NULLNET_OK;
        if (code == OPERAND_CODE) {
            status = add_operand(parser, optarg);
        } else if (code < FIRST_OPTION_CODE) {
            status = refuse_option(parser, arguments[optind - 1]);
        } else {
            const nullnet_option *option = parser->options[code - FIRST_OPTION_CODE];
            status = set_option(parser, option, value_of(option, count, arguments));
        }
    }
    while (status == NULLNET_OK && optind < count)
        status = add_operand(parser, arguments[optind++]);
    return status;
}

nullnet_status parse_arguments(const nullnet_command *command, int count, char **arguments,
                               invocation *invocation, nullnet_error *error) {
    size_t room = 0;
    for (int i = 0; i < count; i++)
        room += LONGEST_OPTION + 4 * strlen(arguments[i]); /* a quote takes four bytes */
    if (!(invocation->recipe = malloc(room + 1)))
        return NULLNET_NO_MEMORY;
    parser parser = {.invocation = invocation, .error = error};
    parser.count = list_options(command, parser.options, nullptr);
    parser.recipe_end =
        invocation->recipe + sprintf(invocation->recipe, "nullnet %s", command->name);
    nullnet_status status = nullnet_request_create(command, &invocation->request, error);
    return status == NULLNET_OK ? parse(&parser, count, arguments) : status;
}
