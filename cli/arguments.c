/* Applies a command's options, and parses their values. */
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <locale.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"

enum {
    MOST_OPTIONS = 96,
    FIRST_OPTION_CODE = 256, /* above every character that getopt returns */
    OPERAND_CODE = 1
};

settings default_settings(void) {
    return (settings){.test = nullnet_test_defaults(),
                      .model = nullnet_model_named(NULL),
                      .run.seed = nullnet_random_seed()};
}

bool refuse(nullnet_error *error, const char *format, ...) {
    size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, arguments);
    va_end(arguments);
    return false;
}

/* A host such as Python may have set a locale with a decimal comma. */
static double read_number(const char *text, char **end) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    *end = (char *)text;
    if (!plain)
        return NAN;
    double number = strtod_l(text, end, plain);
    freelocale(plain);
    return number;
}

bool parse_real_number(const char *text, double *number, nullnet_error *error) {
    char *end;
    *number = read_number(text, &end);
    return (end != text && !*end && isfinite(*number)) ||
           refuse(error, "'%s' is not a number", text);
}

bool parse_whole_number(const char *text, uint64_t least, uint64_t most, uint64_t *number,
                        nullnet_error *error) {
    char *end;
    errno = 0;
    *number = strtoull(text, &end, 10);
    bool whole = isdigit((unsigned char)*text) && errno == 0;
    if (whole && *end) { /* 1e6 */
        double real = read_number(text, &end);
        whole = !*end && real == floor(real) && real < 0x1p53;
        *number = whole ? (uint64_t)real : 0;
    }
    return (whole && *number >= least && *number <= most) ||
           refuse(error, "'%s' is not a whole number from %llu to %llu", text,
                  (unsigned long long)least, (unsigned long long)most);
}

bool parse_answer(const char *value, nullnet_answer *answer, nullnet_error *error) {
    *answer = !value || strcmp(value, "yes") == 0 ? NULLNET_YES : NULLNET_NO;
    return *answer == NULLNET_YES || strcmp(value, "no") == 0 || refuse(error, "say yes or no");
}

bool find_choice(const char *kind, const char *text, const char *(*name_at)(size_t), size_t *choice,
                 nullnet_error *error) {
    for (*choice = 0; name_at(*choice); ++*choice)
        if (strcmp(name_at(*choice), text) == 0)
            return true;
    refuse(error, "there is no %s '%s'; choose from", kind, text);
    for (size_t i = 0; name_at(i); i++)
        refuse(error, "%s %s", i == 0 ? ":" : ",", name_at(i));
    return false;
}

bool parse_choice(const char *text, const char *(*name_at)(size_t), size_t *choice,
                  nullnet_error *error) {
    return find_choice("choice", text, name_at, choice, error);
}

/* After a slash, a comma before a digit is part of a pattern, as in hom/K2,3. */
static size_t name_length(const char *list, const char *separators) {
    size_t length = strcspn(list, separators);
    while (memchr(list, '/', length) && list[length] == ',' &&
           isdigit((unsigned char)list[length + 1]))
        length += 1 + strcspn(list + length + 1, separators);
    return length;
}

bool parse_names(const char *list, bool (*add)(settings *, const char *, nullnet_error *),
                 settings *settings, nullnet_error *error) {
    const char *const separators = ", ";
    list += strspn(list, separators);
    do {
        char name[LONGEST_NAME];
        size_t length = name_length(list, separators);
        snprintf(name, sizeof name, "%.*s", (int)length, list);
        if (!add(settings, name, error))
            return false;
        list += length + strspn(list + length, separators);
    } while (*list);
    return true;
}

static size_t list_options(const command *command, const cli_option **options,
                           struct option *long_options) {
    size_t count = 0;
    for (const option_group *const *group = command->groups; *group; group++) {
        for (const cli_option *option = (*group)->options; option->name; option++, count++) {
            int value = !option->value          ? no_argument
                        : *option->value == '[' ? optional_argument
                                                : required_argument;
            options[count] = option;
            long_options[count] =
                (struct option){option->name, value, NULL, FIRST_OPTION_CODE + (int)count};
        }
    }
    long_options[count] = (struct option){"help", no_argument, NULL, 'h'};
    return count;
}

static bool refuse_option(const char *typed, const cli_option **options, size_t count,
                          nullnet_error *error) {
    if (optopt >= FIRST_OPTION_CODE) {
        const cli_option *option = options[optopt - FIRST_OPTION_CODE];
        return refuse(error, "--%s %s", option->name,
                      option->value ? "needs a value" : "takes no value");
    }
    if (optopt)
        refuse(error, "there is no option '-%c'; choose from", optopt);
    else
        refuse(error, "there is no option '%s'; choose from", typed);
    for (size_t i = 0; i < count; i++)
        refuse(error, "%s --%s", i == 0 ? ":" : ",", options[i]->name);
    return false;
}

static bool check_operands(const command *command, const settings *settings, nullnet_error *error) {
    bool is_one = !strchr(command->operand, ' ');
    if (settings->operand_count > command->most_operands)
        return refuse(error, "%s takes %s%s, but got '%s' and '%s'", command->name,
                      is_one ? "one " : "", command->operand,
                      settings->operands[command->most_operands - 1],
                      settings->operands[command->most_operands]);
    return settings->operand_count >= command->least_operands ||
           refuse(error, "%s needs %s%.*s", command->name, is_one ? "a " : "",
                  (int)strcspn(command->operand, "."), command->operand);
}

/* An optional value is yes or no, so it can be told from an operand without an equals sign. */
static const char *value_of(const cli_option *option, int count, char **arguments) {
    if (optarg || !option->value || optind >= count)
        return optarg;
    const char *next = arguments[optind];
    return strcmp(next, "yes") == 0 || strcmp(next, "no") == 0 ? arguments[optind++] : NULL;
}

bool parse_arguments(const command *command, int count, char **arguments, settings *settings,
                     bool *wants_help, nullnet_error *error) {
    const cli_option *options[MOST_OPTIONS];
    struct option long_options[MOST_OPTIONS + 2] = {{0}};
    size_t option_count = list_options(command, options, long_options);
    opterr = optind = 0;
    settings->operands = arguments;
    bool valid = true;
    for (int code;
         valid && (code = getopt_long(count, arguments, "-h", long_options, NULL)) != -1;) {
        nullnet_error cause = {""};
        if (code == 'h')
            return *wants_help = true;
        if (code == OPERAND_CODE) {
            arguments[settings->operand_count++] = optarg;
        } else if (code < FIRST_OPTION_CODE) {
            valid = refuse_option(arguments[optind - 1], options, option_count, error);
        } else {
            const cli_option *option = options[code - FIRST_OPTION_CODE];
            valid = option->apply(settings, value_of(option, count, arguments), &cause) ||
                    refuse(error, "--%s: %s", option->name, cause.message);
        }
    }
    while (valid && optind < count)
        arguments[settings->operand_count++] = arguments[optind++];
    return valid && check_operands(command, settings, error);
}
