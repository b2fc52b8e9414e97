#include "platform/files.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>

#include "platform/windows/wide.h"

bool nn_file_exists(const char *path) {
    return GetFileAttributesW(nn_widen(path).text) != INVALID_FILE_ATTRIBUTES;
}

static bool is_folder(const char *path) {
    DWORD attributes = GetFileAttributesW(nn_widen(path).text);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

bool nn_make_folder(const char *path) {
    if (_wmkdir(nn_widen(path).text) == 0 || is_folder(path))
        return true;
    errno = errno == EEXIST ? ENOTDIR : errno;
    return false;
}

static bool describe_open(HANDLE file, BY_HANDLE_FILE_INFORMATION *facts) {
    return GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, facts);
}

/* False for all but a regular file. A pipe must not be opened, as that would take its connection.
 */
static bool describe(const char *path, BY_HANDLE_FILE_INFORMATION *facts) {
    if (strncmp(path, "\\\\.\\", 4) == 0)
        return false;
    HANDLE file =
        CreateFileW(nn_widen(path).text, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, OPEN_EXISTING, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    bool described = describe_open(file, facts);
    CloseHandle(file);
    return described;
}

bool nn_is_regular_file(const char *path, uint64_t *size) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (!describe(path, &facts))
        return false;
    *size = (uint64_t)facts.nFileSizeHigh << 32 | facts.nFileSizeLow;
    return true;
}

static bool is_file_at(const BY_HANDLE_FILE_INFORMATION *file, const char *path) {
    BY_HANDLE_FILE_INFORMATION other;
    return describe(path, &other) && file->dwVolumeSerialNumber == other.dwVolumeSerialNumber &&
           file->nFileIndexHigh == other.nFileIndexHigh &&
           file->nFileIndexLow == other.nFileIndexLow;
}

/* A file that is yet to be made is known by its whole path, in either case. */
bool nn_is_same_file(const char *first, const char *second) {
    BY_HANDLE_FILE_INFORMATION facts;
    if (describe(first, &facts))
        return is_file_at(&facts, second);
    nn_wide_path a, b;
    return !nn_file_exists(first) && _wfullpath(a.text, nn_widen(first).text, NN_LONGEST_PATH) &&
           _wfullpath(b.text, nn_widen(second).text, NN_LONGEST_PATH) &&
           CompareStringOrdinal(a.text, -1, b.text, -1, TRUE) == CSTR_EQUAL;
}

bool nn_is_standard_input(const char *path) {
    BY_HANDLE_FILE_INFORMATION facts;
    return describe_open(GetStdHandle(STD_INPUT_HANDLE), &facts) && is_file_at(&facts, path);
}

FILE *nn_open_input(const char *path) {
    if (!path) {
        _setmode(_fileno(stdin), _O_BINARY);
        return stdin;
    }
    FILE *file = _wfopen(nn_widen(path).text, L"rbN");
    if (!file && is_folder(path))
        errno = EISDIR;
    return file;
}

int nn_open_descriptor(const char *path) {
    return _wopen(nn_widen(path).text, _O_RDONLY | _O_BINARY | _O_NOINHERIT);
}

void nn_close_descriptor(int descriptor) {
    _close(descriptor);
}
