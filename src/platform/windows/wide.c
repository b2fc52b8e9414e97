#include "platform/windows/wide.h"

#include <errno.h>

nn_wide_path nn_widen(const char *path) {
    nn_wide_path wide;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide.text, NN_LONGEST_PATH))
        *wide.text = L'\0';
    return wide;
}

bool nn_fail_as_windows_did(void) {
    DWORD code = GetLastError();
    errno = code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND     ? ENOENT
            : code == ERROR_ACCESS_DENIED || code == ERROR_SHARING_VIOLATION ? EACCES
            : code == ERROR_DISK_FULL                                        ? ENOSPC
                                                                             : EIO;
    return false;
}
