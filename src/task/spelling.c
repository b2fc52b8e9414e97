/* Options in messages, as each front end writes them. */
#include <ctype.h>

#include "base/span.h"
#include "task/task.h"

/* After an option, these go on with the sentence; any other word is its value. */
static const char CONNECTIVES[] =
    "and or is are was must needs does take takes can cannot could may keeps chooses gives has "
    "lists continues for with to in into at of if out as that the one";

typedef struct language {
    const char *equals, *yes, *no, *rows, *fields;
} language;

static const language LANGUAGES[] = {
    [NULLNET_SPELL_PYTHON] = {"=", "True", "False", "to_pandas()", "to_dict()"},
    [NULLNET_SPELL_R] = {" = ", "TRUE", "FALSE", "as.data.frame()", "str()"}};

static const nullnet_option *option_named(nn_span name) {
    const nullnet_command *command;
    const nullnet_option *option;
    for (size_t i = 0; (command = nullnet_command_at(i)); i++)
        for (const nullnet_option_group *const *group = command->groups; *group; group++)
            NN_FOR_EACH_OPTION(option, *group)
                if (strlen(option->name) == name.length &&
                    memcmp(option->name, name.data, name.length) == 0)
                    return option;
    return nullptr;
}

/* The word after an option, without the sentence's punctuation; empty if it is no value. */
static nn_span value_after(const char *text) {
    if (*text++ != ' ')
        return nn_span_of("");
    const char *quote = *text == '\'' ? strchr(text + 1, '\'') : nullptr;
    nn_span word = {text, quote ? (size_t)(quote + 1 - text) : strcspn(text, " \n")};
    while (word.length > 0 && strchr(",.;:)]", word.data[word.length - 1]))
        word.length--;
    return nn_is_one_of(word, CONNECTIVES) || *text == '(' || *text == '[' ? nn_span_of("") : word;
}

/* Returns where the message goes on. */
static const char *print_keyword(FILE *out, const language *language, const nullnet_option *option,
                                 const char *rest) {
    for (const char *at = option->name; *at; at++)
        fputc(*at == '-' ? '_' : *at, out);
    fputs(strcmp(option->name, "metric") == 0 ? "s" : "", out);
    if (*rest == ':')
        return rest;
    nn_span value = value_after(rest);
    if (!option->value) {
        bool is_said = option->type != NULLNET_OPTION_FLAG && nn_is_one_of(value, "yes no");
        fprintf(out, "%s%s", language->equals,
                is_said && *value.data == 'n' ? language->no : language->yes);
        return is_said ? nn_span_end(value) : rest;
    }
    bool is_number = option->type == NULLNET_OPTION_WHOLE || option->type == NULLNET_OPTION_REAL,
         is_bare = value.length == 0 || *value.data == '\'' ||
                   (is_number && !islower((unsigned char)*value.data));
    fprintf(out, is_bare ? "%s%.*s" : "%s'%.*s'", value.length > 0 ? language->equals : "=",
            (int)value.length, value.data);
    return value.length > 0 ? nn_span_end(value) : rest;
}

/* `text` is at two dashes. */
static const char *print_option(FILE *out, const language *language, const char *text) {
    nn_span name = {text + 2, strspn(text + 2, "abcdefghijklmnopqrstuvwxyz-")};
    const nullnet_option *option = option_named(name);
    if (option)
        return print_keyword(out, language, option, nn_span_end(name));
    if (nn_is_one_of(name, "csv json"))
        fputs(*name.data == 'c' ? language->rows : language->fields, out);
    else
        fprintf(out, "--%.*s", (int)name.length, name.data);
    return nn_span_end(name);
}

bool nullnet_holds_messages(const char *name) {
    return name && nn_is_one_of(nn_span_of(name), "notes reason caveat");
}

char *nullnet_respell(const char *message, nullnet_spelling spelling) {
    nn_text text;
    char *spelt = nullptr;
    if (nn_text_open(&text, nullptr) != NULLNET_OK)
        return nullptr;
    const char *at = message;
    while (spelling != NULLNET_SPELL_SHELL && *at) {
        if (strncmp(at, "--", 2) == 0 && (at == message || strchr(" ([\n", at[-1]))) {
            at = print_option(text.stream, &LANGUAGES[spelling], at);
        } else {
            bool names_command = spelling == NULLNET_SPELL_PYTHON && at - message >= 8 &&
                                 strncmp(at - 8, "'nullnet ", 9) == 0;
            fputc(names_command ? '.' : *at, text.stream);
            at++;
        }
    }
    fputs(at, text.stream);
    nn_text_close(&text, &spelt, nullptr);
    return spelt;
}
