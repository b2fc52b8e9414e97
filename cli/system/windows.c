/* The program's start, Ctrl-C and console, on Windows. */
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "../cli.h"

constexpr int LONGEST_PATH = 4096;

int _dowildcard = -1; /* no shell expands *.csv here, so the C library does */

static atomic_bool interrupted;
static UINT callers_page;

static BOOL WINAPI note_interrupt(DWORD event) {
    interrupted = true;
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

/* It must follow escape codes, too. */
bool has_terminal(void) {
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode;
    return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool is_pipe_closed(void) {
    return ferror(stdout) && GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) == FILE_TYPE_PIPE;
}

void catch_interrupts(bool) {
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

bool is_interrupted(void) {
    return interrupted;
}

bool names_file(const char *text) {
    wchar_t path[LONGEST_PATH];
    return MultiByteToWideChar(CP_UTF8, 0, text, -1, path, LONGEST_PATH) && GetFileAttributesW(path) != INVALID_FILE_ATTRIBUTES;
}

const char *name_in_path(const char *path) {
    for (const char *separator; (separator = strpbrk(path, "/\\"));)
        path = separator + 1;
    return path;
}

static void restore_console(void) {
    SetConsoleOutputCP(callers_page);
}

int wmain(int count, wchar_t **wide) {
    char **arguments = calloc((size_t)count + 1, sizeof *arguments);
    for (int i = 0; i < count; i++) {
        int size = 3 * (int)wcslen(wide[i]) + 1;
        if (!arguments || !(arguments[i] = malloc((size_t)size)))
            abort();
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, arguments[i], size, nullptr, nullptr);
    }
    callers_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
    /* The same bytes as on any system. */
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    return run_program(count, arguments);
}
