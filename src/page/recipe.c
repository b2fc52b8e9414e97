/* What repeats a run: the caller's own words, completed from the result. */
#include <string.h>

#include "page/methods.h"

void nn_add_command(nn_page *page, const char *command, const char *version, uint64_t seed,
                    const nullnet_test_options *options) {
    fputs("<h2>To reproduce this</h2>\n", page->out);
    nn_page_begin_lines(page);
    if (command && *command) {
        bool is_call =
            strncmp(command, "nullnet.", 8) == 0 || strncmp(command, "nullnet::", 9) == 0;
        const char *setting = is_call ? ", %s=%llu" : " --%s %llu";
        fprintf(page->out, "%.*s", (int)strlen(command) - is_call, command);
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
