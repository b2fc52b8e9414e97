#include "platform/output.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <sys/stat.h>

#include <nullnet/base.h>

#include "platform/files.h"
#include "platform/windows/wide.h"

constexpr int FOR_WRITING = _O_WRONLY | _O_BINARY | _O_NOINHERIT;
constexpr int MAY_WRITE = 2;
/* A virus scanner or an indexer holds a new file open for a moment. */
constexpr int RENAME_TRIES = 20;
constexpr DWORD MILLISECONDS_BETWEEN_TRIES = 50;

static int create_temporary(nn_output *output, bool exists) {
    size_t size = strlen(output->path) + sizeof ".01234567.tmp";
    char *name =
        exists && _waccess(nn_widen(output->path).text, MAY_WRITE) != 0 ? nullptr : malloc(size);
    if (!name)
        return -1;
    snprintf(name, size, "%s.%08x.tmp", output->path, (unsigned)nullnet_random_seed());
    int descriptor =
        _wopen(nn_widen(name).text, FOR_WRITING | _O_CREAT | _O_EXCL, _S_IREAD | _S_IWRITE);
    if (descriptor < 0)
        free(name);
    else
        output->temporary = name;
    return descriptor;
}

bool nn_output_open(nn_output *output, const char *path) {
    output->path = _strdup(path ? path : "standard output");
    if (!output->path)
        return false;
    bool is_file = path && nn_is_regular_file(path, &(uint64_t){0});
    if (!path) {
        if ((output->descriptor = _dup(_fileno(stdout))) >= 0)
            _setmode(output->descriptor, _O_BINARY);
    } else if (is_file || (output->descriptor = _wopen(nn_widen(path).text, FOR_WRITING)) < 0) {
        output->descriptor = create_temporary(output, is_file);
    }
    return output->descriptor >= 0;
}

bool nn_output_sync(const nn_output *output) {
    return !output->temporary || _commit(output->descriptor) == 0;
}

bool nn_output_publish(nn_output *output) {
    for (int tries = 1;
         output->temporary && !MoveFileExW(nn_widen(output->temporary).text,
                                           nn_widen(output->path).text, MOVEFILE_REPLACE_EXISTING);
         tries++) {
        if (tries == RENAME_TRIES)
            return nn_fail_as_windows_did();
        Sleep(MILLISECONDS_BETWEEN_TRIES);
    }
    free(output->temporary);
    output->temporary = nullptr;
    return true;
}

void nn_output_free(nn_output *output) {
    if (output->temporary)
        DeleteFileW(nn_widen(output->temporary).text);
    free(output->temporary);
    free(output->path);
}
