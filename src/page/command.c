/* The command that repeats a run: a shell's line, or a call in Python. */
#include <string.h>

#include "io/span.h"
#include "page/methods.h"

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

/* Leaves out the options that are `dropped`, and a call's last bracket. */
static void print_without(FILE *out, const char *command, bool is_call, const char *dropped) {
    const char separator = is_call ? ',' : ' ';
    bool is_dropped_value = false;
    for (const char *word = command; word == command || *word == separator;) {
        size_t length = 1 + word_length(word + 1, separator);
        const char *name = word + strspn(word, ", -");
        size_t name_length = strcspn(name, "=, ");
        bool is_option = is_call ? name[name_length] == '=' : strncmp(word, " --", 3) == 0;
        bool drops = is_option && nn_is_one_of((nn_span){name, name_length}, dropped);
        if (!drops && !is_dropped_value)
            fwrite(word, 1, length, out);
        is_dropped_value = drops && name[name_length] != '=';
        word += length;
    }
}

void nn_add_command(nn_page *page, const char *command, const char *version, uint64_t seed,
                    const nullnet_test_options *options) {
    fputs("<h2>To reproduce this</h2>\n", page->out);
    nn_page_begin_lines(page);
    if (command && *command) {
        bool is_call = strncmp(command, "nullnet.", 8) == 0;
        const char *setting = is_call ? ", %s=%llu" : " --%s %llu";
        print_without(page->out, command, is_call,
                      options ? "seed save resume shard samples" : "seed save");
        if (options)
            fprintf(page->out, setting, "samples", (unsigned long long)options->samples);
        if (options && options->shard_count > 1)
            fprintf(page->out, is_call ? ", shard='%zu/%zu'" : " --shard %zu/%zu --save shard.json",
                    options->shard, options->shard_count);
        fprintf(page->out, setting, "seed", (unsigned long long)seed);
        fputs(is_call ? ")" : "", page->out);
    }
    nn_page_end_lines(page, "pre");
    nn_page_begin_lines(page);
    fprintf(page->out, "nullnet %s, seed %llu.", version, (unsigned long long)seed);
    nn_page_end_lines(page, "p");
}
