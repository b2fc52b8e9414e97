#include "io/write/sink.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text.h"

static bool ends_with(const char *path, const char *endings) {
    const char *dot = strrchr(path, '.');
    return dot && nn_is_one_of(nn_span_of(dot + 1), endings);
}

/* Beside the file that a link leads to, so that the rename keeps the link, and with that file's
 * permissions. */
static int create_temporary(nn_sink *sink, const struct stat *existing) {
    char *target = existing ? realpath(sink->path, NULL) : NULL, *name;
    if (target) {
        free(sink->path);
        sink->path = target;
    }
    if ((existing && access(sink->path, W_OK) != 0) ||
        asprintf(&name, "%s.%08llx.tmp", sink->path, (unsigned long long)nullnet_random_seed()) < 0)
        return -1;
    int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, existing ? 0600 : 0666);
    if (descriptor < 0) {
        free(name);
        return -1;
    }
    sink->temporary = name;
    if (existing)
        fchmod(descriptor, existing->st_mode & 0777);
    return descriptor;
}

nullnet_status nn_sink_open(nn_sink *sink, const char *path, nullnet_error *error) {
    if (ends_with(path, "bz2 xz zst lz4 zip tar tgz"))
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "cannot write %s: only .gz compression is written", path);
    bool standard_output = strcmp(path, "-") == 0;
    sink->path = strdup(standard_output ? "standard output" : path);
    if (!sink->path)
        return nn_no_memory(error);
    struct stat existing;
    bool exists = !standard_output && stat(path, &existing) == 0;
    int descriptor = standard_output ? dup(STDOUT_FILENO)
                     : exists && !S_ISREG(existing.st_mode)
                         ? open(path, O_WRONLY | O_CLOEXEC)
                         : create_temporary(sink, exists ? &existing : NULL);
    if (descriptor < 0) {
        sink->failure = errno;
        return nn_sink_status(sink, error);
    }
    sink->file = gzdopen(sink->descriptor = descriptor, ends_with(path, "gz") ? "wb" : "wT");
    if (sink->file)
        return NULLNET_OK;
    close(descriptor);
    return nn_no_memory(error);
}

nullnet_status nn_sink_status(const nn_sink *sink, nullnet_error *error) {
    return sink->failure ? NN_FAIL(error, NULLNET_IO_ERROR, "cannot write %s: %s", sink->path,
                                   strerror(sink->failure))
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
    /* Without this, a crash of the machine could leave the new name on an empty file. */
    if (sink->durable && sink->temporary &&
        (gzflush(sink->file, Z_FINISH) != Z_OK || fsync(sink->descriptor) != 0))
        note_failure(sink);
    if (gzclose(sink->file) != Z_OK)
        note_failure(sink);
    sink->file = NULL;
    if (!sink->failure && sink->temporary && rename(sink->temporary, sink->path) != 0)
        note_failure(sink);
    if (!sink->failure) {
        free(sink->temporary);
        sink->temporary = NULL;
    }
    return nn_sink_status(sink, error);
}

void nn_sink_free(nn_sink *sink) {
    if (sink->file)
        gzclose(sink->file);
    if (sink->temporary)
        unlink(sink->temporary);
    free(sink->temporary);
    free(sink->path);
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
