/* Windows has no such stream, but it keeps a short-lived file in memory, and deletes it on closing.
 */
#include "platform/memory_stream.h"

#include <stdint.h>
#include <stdlib.h>

#include "platform/windows/wide.h"

FILE *nn_memory_stream_open(char **text, size_t *length) {
    *text = nullptr;
    *length = 0;
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
    return GetTempPathW(MAX_PATH + 1, folder) && GetTempFileNameW(folder, L"nn", 0, path)
               ? _wfopen(path, L"w+bTDN")
               : nullptr;
}

bool nn_memory_stream_close(FILE *stream, char **text, size_t *length) {
    int64_t size = fflush(stream) == 0 && !ferror(stream) ? _ftelli64(stream) : -1;
    if (size >= 0 && fseek(stream, 0, SEEK_SET) == 0 && (*text = calloc((size_t)size + 1, 1)))
        *length = fread(*text, 1, (size_t)size, stream);
    fclose(stream);
    return *text && *length == (size_t)size;
}
