#include "platform/output.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <nullnet/base.h>

/* Beside the file that a link leads to, so that the rename keeps the link, and with that file's
 * permissions. */
static int create_temporary(nn_output *output, const struct stat *existing) {
    char *target = existing ? realpath(output->path, nullptr) : nullptr, *name;
    if (target) {
        free(output->path);
        output->path = target;
    }
    if ((existing && access(output->path, W_OK) != 0) ||
        asprintf(&name, "%s.%08llx.tmp", output->path, (unsigned long long)nullnet_random_seed()) <
            0)
        return -1;
    int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, existing ? 0600 : 0666);
    if (descriptor < 0) {
        free(name);
        return -1;
    }
    output->temporary = name;
    if (existing)
        fchmod(descriptor, existing->st_mode & 0777);
    return descriptor;
}

bool nn_output_open(nn_output *output, const char *path) {
    output->path = strdup(path ? path : "standard output");
    if (!output->path)
        return false;
    struct stat existing;
    bool exists = path && stat(path, &existing) == 0;
    if (!path)
        output->descriptor = dup(STDOUT_FILENO);
    else if (exists && !S_ISREG(existing.st_mode))
        output->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    else
        output->descriptor = create_temporary(output, exists ? &existing : nullptr);
    return output->descriptor >= 0;
}

bool nn_output_sync(const nn_output *output) {
    return !output->temporary || fsync(output->descriptor) == 0;
}

bool nn_output_publish(nn_output *output) {
    if (output->temporary && rename(output->temporary, output->path) != 0)
        return false;
    free(output->temporary);
    output->temporary = nullptr;
    return true;
}

void nn_output_free(nn_output *output) {
    if (output->temporary)
        unlink(output->temporary);
    free(output->temporary);
    free(output->path);
}
