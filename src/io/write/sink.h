/* Buffered output to a file that appears whole or not at all. */
#ifndef NN_IO_WRITE_SINK_H
#define NN_IO_WRITE_SINK_H

#include <zlib.h>

#include <nullnet/base.h>

#include "base/span.h"
#include "platform/output.h"

constexpr int NN_SINK_BUFFER = 128 << 10;

/* Starts as all zeros. After a failure, output is discarded until the commit reports it. */
typedef struct nn_sink {
    gzFile file;
    nn_output output;
    bool durable; /* the commit waits for the disk */
    int failure;  /* an errno */
    size_t used;
    char buffer[NN_SINK_BUFFER];
} nn_sink;

/* Free the sink even on failure. */
nullnet_status nn_sink_open(nn_sink *sink, const char *path, nullnet_error *error);
nullnet_status nn_sink_status(const nn_sink *sink, nullnet_error *error);
nullnet_status nn_sink_commit(nn_sink *sink, nullnet_error *error);
void nn_sink_free(nn_sink *sink);

/* Empties the buffer, and then writes `text` past it. */
void nn_sink_drain(nn_sink *sink, nn_span text);

static inline void nn_put_span(nn_sink *sink, nn_span text) {
    if (text.length > NN_SINK_BUFFER - sink->used) {
        nn_sink_drain(sink, text);
        return;
    }
    memcpy(sink->buffer + sink->used, text.data, text.length);
    sink->used += text.length;
}

static inline void nn_put(nn_sink *sink, const char *text) {
    nn_put_span(sink, nn_span_of(text));
}

static inline void nn_put_char(nn_sink *sink, char c) {
    nn_put_span(sink, (nn_span){&c, 1});
}

void nn_put_count(nn_sink *sink, uint64_t count);
/* Reads back as the same double. As GML requires, only a 32-bit integer lacks a decimal point. */
void nn_put_number(nn_sink *sink, double number);

#endif
