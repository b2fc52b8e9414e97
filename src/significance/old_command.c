/* Format version 1 holds the whole of a shell's line or of a call in Python, with its folders. */
#include <string.h>

#include "base/span.h"
#include "base/text.h"
#include "platform/bytes.h"
#include "significance/run.h"

/* Up to a separator or the end, passing over quotes and brackets. */
static size_t word_length(const char *word, char separator) {
    const char *at = word;
    char quote = 0;
    for (int depth = 0; *at && (quote || depth > 0 || (*at != separator && *at != ')')); at++) {
        if (*at == '\\' && at[1] && (!quote || separator == ','))
            at++;
        else if (quote ? *at == quote : *at == '\'' || *at == '"')
            quote = (char)(quote ? 0 : *at);
        else if (!quote)
            depth += (*at == '[') - (*at == ']');
    }
    return (size_t)(at - word);
}

/* Options whose values may hold a slash, and are never a path. */
static const char NOT_PATHS[] = "metric metrics vary c distribution columns attribute separator";

/* Unlike a list of numbers or a formula, a path has a word that is not called as a function. */
static bool is_path(nn_span value) {
    size_t letters = 0;
    for (const char *at = value.data; at < nn_span_end(value); at++) {
        bool is_letter = (nn_lower(*at) >= 'a' && nn_lower(*at) <= 'z') || *at < 0;
        letters = is_letter ? letters + 1 : 0;
        if (letters > 2 && at[1] && strchr("/.", at[1]))
            return true;
    }
    return value.length > 0 && (strchr("/~", *value.data) || letters > 3);
}

/* A page is passed on, so it holds a file's name and not its folders. */
static void print_word(FILE *out, nn_span word, const char *value, bool may_be_path) {
    value += value < nn_span_end(word) && strchr("'\"", *value);
    nn_span path = nn_span_between(value, nn_span_end(word));
    while (path.length > 0 && strchr("'\")/", path.data[path.length - 1]))
        path.length--;
    const char *slash =
        may_be_path && is_path(path) ? nn_find_last_byte(path.data, path.length, '/') : nullptr;
    fwrite(word.data, 1, (size_t)(value - word.data), out);
    value = slash ? slash + 1 : value;
    fwrite(value, 1, (size_t)(nn_span_end(word) - value), out);
}

/* Where a word's value starts: after an option's name, or inside the brackets of calls. */
static const char *value_in(nn_span word, bool is_call, bool is_option) {
    const char *mark = memchr(word.data, '=', word.length), *end = nn_span_end(word);
    for (const char *at = word.data; is_call && at < end; at++)
        if (*at == '\'' || *at == '"')
            return at;
    return is_call ? end : !is_option ? word.data + (*word.data == ' ') : mark ? mark + 1 : end;
}

/* Leaves out the options that are `dropped`, and a call's last bracket. */
static void print_without(FILE *out, const char *command, bool is_call, const char *dropped) {
    const char separator = is_call ? ',' : ' ';
    nn_span awaiting = {""}; /* the option whose value this word may be */
    for (const char *word = command; word == command || *word == separator;) {
        size_t length = 1 + word_length(word + 1, separator);
        const char *name = word + strspn(word, ", -'");
        size_t name_length = strcspn(name, "=, ");
        bool is_option = is_call ? name[name_length] == '='
                                 : strncmp(word, " --", 3) == 0 || strncmp(word, " '--", 4) == 0;
        nn_span option = is_option ? (nn_span){name, name_length} : awaiting,
                whole = {word, length};
        if (!nn_is_one_of(option, dropped))
            print_word(out, whole, value_in(whole, is_call, is_option),
                       !nn_is_one_of(option, NOT_PATHS));
        awaiting = is_option && name[name_length] != '=' ? option : (nn_span){""};
        word += length;
    }
}

json_t *nn_upgrade_command(const char *command, bool per_node) {
    nn_text text;
    char *recipe = nullptr;
    if (nn_text_open(&text, nullptr) != NULLNET_OK)
        return nullptr;
    bool is_call = strncmp(command, "nullnet.", 8) == 0;
    if (*command)
        print_without(text.stream, command, is_call, "seed save resume shard samples");
    if (*command && per_node)
        fputs(is_call ? ", correction='fdr'" : " --correction fdr", text.stream);
    fputs(is_call ? ")" : "", text.stream);
    json_t *record =
        nn_text_close(&text, &recipe, nullptr) == NULLNET_OK ? nn_json_text(recipe) : nullptr;
    free(recipe);
    return record;
}
