#include "io/document.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/load/source.h"
#include "io/write/sink.h"
#include "platform/files.h"

nullnet_status nn_document_read(const char *path, const char *text, const char *kind, int version,
                                json_t **document, nullnet_error *error) {
    nn_source source = {.name = "the text"};
    *document = nullptr;
    nullnet_status status = path ? nn_source_load(&source, path, error) : NULLNET_OK;
    if (path && status == NULLNET_OK)
        status = nn_source_decode(&source, nullptr, error);
    json_error_t cause;
    json_t *read =
        status == NULLNET_OK ? json_loads(path ? source.data : text, 0, &cause) : nullptr;
    nn_source_free(&source);
    if (status != NULLNET_OK)
        return status;
    if (!read)
        return NN_FAIL(error, NULLNET_BAD_INPUT, "%s:%d: not a saved %s: %s", source.name,
                       cause.line, kind, cause.text);
    const char *format = "";
    json_int_t found = 0;
    json_unpack(read, "{ss sI}", "format", &format, "format_version", &found);
    if (strncmp(format, "nullnet-", 8) != 0 || strcmp(format + 8, kind) != 0 || found < 1)
        status = NN_FAIL(error, NULLNET_BAD_INPUT, "%s is not a saved %s", source.name, kind);
    else if (found > version)
        status =
            NN_FAIL(error, NULLNET_BAD_INPUT,
                    "%s has format version %lld, and this nullnet reads up to %d; use a newer one",
                    source.name, (long long)found, version);
    if (status == NULLNET_OK)
        *document = read;
    else
        json_decref(read);
    return status;
}

json_t *nn_origin_record(nullnet_origin origin) {
    nullnet_edge_list shape = origin.shape;
    json_t *notes = json_array();
    for (size_t i = 0; i < origin.note_count; i++)
        notes = nn_json_append(notes, nn_json_text(origin.notes[i]));
    json_t *modes = shape.kind == NULLNET_TWO_MODE
                        ? json_pack("[ii]", shape.first_mode, shape.nodes - shape.first_mode)
                        : json_null();
    return json_pack("{so ss? sI sI sb so sb sI sI so}", "source", nn_json_text(origin.source),
                     "format", origin.format, "nodes", (json_int_t)shape.nodes, "edges",
                     (json_int_t)shape.count, "directed", shape.kind == NULLNET_DIRECTED, "modes",
                     modes, "weighted", origin.weighted, "loops_dropped",
                     (json_int_t)origin.loops_dropped, "repeats_merged",
                     (json_int_t)origin.repeats_merged, "notes", notes);
}

nullnet_output nn_kind_of_file(const char *path) {
    static const struct {
        nullnet_output kind;
        const char *start, *mark;
    } SIGNS[] = {
        {.kind = NULLNET_OUTPUT_RUN, .start = "{", .mark = "\"nullnet-run\""},
        {.kind = NULLNET_OUTPUT_FIT, .start = "{", .mark = "\"nullnet-fit\""},
        {.kind = NULLNET_OUTPUT_PAGE,
         .start = "<!DOCTYPE html>",
         .mark = "default-src 'none'; style-src"},
        {.kind = NULLNET_OUTPUT_FIGURE, .start = "<svg xmlns=", .mark = ""},
        {.kind = NULLNET_OUTPUT_LABELS, .start = "node\tblock", .mark = ""},
        {.kind = NULLNET_OUTPUT_LABELS, .start = "node\tcommunity\tpropensity\n", .mark = ""},
        {.kind = NULLNET_OUTPUT_LABELS, .start = "node\tposition\n", .mark = ""}};
    char head[256] = "";
    nn_peek_at_file(path, head, sizeof head - 1);
    const char *start = head + strspn(head, " \t\r\n\xEF\xBB\xBF");
    for (size_t i = 0; i < NN_COUNT(SIGNS); i++)
        if (strncmp(start, SIGNS[i].start, strlen(SIGNS[i].start)) == 0 &&
            strstr(start, SIGNS[i].mark))
            return SIGNS[i].kind;
    return NULLNET_OUTPUT_NETWORK;
}

nullnet_status nullnet_write_text(const char *path, const char *text, nullnet_error *error) {
    nn_sink *sink = calloc(1, sizeof *sink);
    if (!sink)
        return nn_no_memory(error);
    sink->durable = true;
    nullnet_status status = nn_sink_open(sink, path, error);
    if (status == NULLNET_OK && text) {
        nn_put(sink, text);
        status = nn_sink_commit(sink, error);
    }
    nn_sink_free(sink);
    free(sink);
    return status;
}
