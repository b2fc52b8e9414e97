#include "io/write/sink.h"

#include <errno.h>
#include <math.h>

#include "base/error.h"
#include "base/text.h"
#include "platform/files.h"

static bool ends_with(const char *path, const char *endings) {
    const char *dot = strrchr(path, '.');
    return dot && nn_is_one_of(nn_span_of(dot + 1), endings);
}

nullnet_status nn_sink_open(nn_sink *sink, const char *path, nullnet_error *error) {
    if (ends_with(path, "bz2 xz zst lz4 zip tar tgz"))
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "cannot write %s: only .gz compression is written", path);
    if (!nn_output_open(&sink->output, strcmp(path, "-") == 0 ? nullptr : path)) {
        if (!sink->output.path)
            return nn_no_memory(error);
        sink->failure = errno;
        return nn_sink_status(sink, error);
    }
    sink->file = gzdopen(sink->output.descriptor, ends_with(path, "gz") ? "wb" : "wT");
    if (sink->file)
        return NULLNET_OK;
    nn_close_descriptor(sink->output.descriptor);
    return nn_no_memory(error);
}

nullnet_status nn_sink_status(const nn_sink *sink, nullnet_error *error) {
    return sink->failure ? NN_FAIL(error, NULLNET_IO_ERROR, "cannot write %s: %s",
                                   sink->output.path, strerror(sink->failure))
                         : NULLNET_OK;
}

static void note_failure(nn_sink *sink) {
    if (!sink->failure)
        sink->failure = errno ? errno : EIO;
}

static void write_through(nn_sink *sink, nn_span text) {
    if (!sink->failure && text.length > 0 && gzfwrite(text.data, text.length, 1, sink->file) != 1)
        note_failure(sink);
}

void nn_sink_drain(nn_sink *sink, nn_span text) {
    write_through(sink, (nn_span){sink->buffer, sink->used});
    sink->used = 0;
    write_through(sink, text);
}

nullnet_status nn_sink_commit(nn_sink *sink, nullnet_error *error) {
    nn_sink_drain(sink, nn_span_of(""));
    if (sink->durable && sink->output.temporary &&
        (gzflush(sink->file, Z_FINISH) != Z_OK || !nn_output_sync(&sink->output)))
        note_failure(sink);
    if (gzclose(sink->file) != Z_OK)
        note_failure(sink);
    sink->file = nullptr;
    if (!sink->failure && !nn_output_publish(&sink->output))
        note_failure(sink);
    return nn_sink_status(sink, error);
}

void nn_sink_free(nn_sink *sink) {
    if (sink->file)
        gzclose(sink->file);
    nn_output_free(&sink->output);
}

void nn_put_count(nn_sink *sink, uint64_t count) {
    char digits[NN_NUMBER_SIZE], *end = digits + sizeof digits;
    nn_put_span(sink, nn_span_between(nn_format_count(end, count), end));
}

void nn_put_number(nn_sink *sink, double number) {
    if (number >= 0 && number < 0x1p31 && number == floor(number)) {
        nn_put_count(sink, (uint64_t)number);
        return;
    }
    char digits[NN_NUMBER_SIZE];
    nn_format_number(digits, number);
    size_t whole = strcspn(digits, ".e");
    nn_put_span(sink, (nn_span){digits, whole});
    if (digits[whole] == 'e' || (digits[whole] == '\0' && fabs(number) >= 0x1p31))
        nn_put(sink, ".0");
    nn_put(sink, digits + whole);
}
