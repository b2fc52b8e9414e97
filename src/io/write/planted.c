/* What a generator planted, as a table that --attributes can read. */
#include <stdlib.h>

#include <nullnet/generate.h>

#include "base/error.h"
#include "base/text.h"
#include "io/write/sink.h"

static void put_table(nn_sink *sink, const nullnet_generated *generated) {
    const char *headings[] = {generated->group_name, generated->value_name};
    nn_put(sink, "node");
    for (int i = 0; i < 2; i++) {
        nn_put(sink, headings[i] ? "\t" : "");
        nn_put(sink, headings[i] ? headings[i] : "");
    }
    for (size_t i = 0; i < generated->planted_count; i++) {
        nn_put_char(sink, '\n');
        if (generated->nodes)
            nn_put(sink, nullnet_graph_node_name(generated->nodes, generated->planted[i].node));
        else
            nn_put_count(sink, generated->planted[i].node);
        if (generated->group_name) {
            nn_put_char(sink, '\t');
            nn_put_count(sink, generated->planted[i].group);
        }
        if (generated->value_name) {
            nn_put_char(sink, '\t');
            nn_put_number(sink, generated->planted[i].value);
        }
    }
    nn_put_char(sink, '\n');
}

nullnet_status nullnet_write_planted(const nullnet_generated *generated, const char *path,
                                     nullnet_error *error) {
    if (!generated->planted)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "only blocks, overlap and graphon plant labels; a saved fit holds its own");
    nn_plain_locale locale;
    nn_sink *sink = calloc(1, sizeof *sink);
    if (!sink || !nn_locale_enter(&locale)) {
        free(sink);
        return nn_no_memory(error);
    }
    nullnet_status status = nn_sink_open(sink, path, error);
    if (status == NULLNET_OK) {
        put_table(sink, generated);
        status = nn_sink_commit(sink, error);
    }
    nn_locale_leave(&locale);
    nn_sink_free(sink);
    free(sink);
    return status;
}
