#include "platform/memory_stream.h"

FILE *nn_memory_stream_open(char **text, size_t *length) {
    return open_memstream(text, length);
}

bool nn_memory_stream_close(FILE *stream, char **, size_t *) {
    bool failed = ferror(stream);
    return fclose(stream) == 0 && !failed;
}
