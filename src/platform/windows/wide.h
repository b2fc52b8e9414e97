/* Windows' own forms of paths and errors. */
#ifndef NN_PLATFORM_WINDOWS_WIDE_H
#define NN_PLATFORM_WINDOWS_WIDE_H

#include <windows.h>

constexpr int NN_LONGEST_PATH = 4096;

typedef struct nn_wide_path {
    wchar_t text[NN_LONGEST_PATH];
} nn_wide_path;

/* One that is too long, or is not UTF-8, becomes empty, and so names no file. */
nn_wide_path nn_widen(const char *path);

/* Sets errno from GetLastError, and returns false. */
bool nn_fail_as_windows_did(void);

#endif
