/* The program's start, Ctrl-C and console, on Windows. */
#include <fcntl.h>
#include <io.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "../cli.h"

constexpr int LONGEST_PATH = 4096;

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
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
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
    return MultiByteToWideChar(CP_UTF8, 0, text, -1, path, LONGEST_PATH) &&
           GetFileAttributesW(path) != INVALID_FILE_ATTRIBUTES;
}

const char *name_in_path(const char *path) {
    for (const char *separator; (separator = strpbrk(path, "/\\"));)
        path = separator + 1;
    return path;
}

static void restore_console(void) {
    SetConsoleOutputCP(callers_page);
}

typedef struct word_list {
    char **words;
    int count;
} word_list;

/* The start of `folder`, and then `name`. The words last as long as the program. */
static void add_word(word_list *list, const wchar_t *folder, int length, const wchar_t *name) {
    int size = 3 * (length + (int)wcslen(name)) + 1;
    char *word = malloc((size_t)size),
         **words = (char **)realloc((void *)list->words, ((size_t)list->count + 2) * sizeof *words);
    if (!word || !words)
        abort();
    int used = WideCharToMultiByte(CP_UTF8, 0, folder, length, word, size, nullptr, nullptr);
    WideCharToMultiByte(CP_UTF8, 0, name, -1, word + used, size - used, nullptr, nullptr);
    list->words = words;
    words[list->count++] = word;
    words[list->count] = nullptr;
}

static int compare_words(const void *first, const void *second) {
    return strcmp(*(char *const *)first, *(char *const *)second);
}

/* No shell expands *.csv here. As in one that does, a pattern that matches nothing stays. */
static void add_matches(word_list *list, const wchar_t *pattern) {
    int first = list->count, folder = (int)wcslen(pattern);
    while (folder > 0 && !wcschr(L"/\\:", pattern[folder - 1]))
        folder--;
    WIN32_FIND_DATAW found;
    HANDLE search =
        wcspbrk(pattern, L"*?") ? FindFirstFileW(pattern, &found) : INVALID_HANDLE_VALUE;
    if (search != INVALID_HANDLE_VALUE) {
        do {
            if (*found.cFileName != L'.')
                add_word(list, pattern, folder, found.cFileName);
        } while (FindNextFileW(search, &found));
        FindClose(search);
    }
    if (list->count == first)
        add_word(list, pattern, 0, pattern);
    qsort((void *)(list->words + first), (size_t)(list->count - first), sizeof *list->words,
          compare_words);
}

int wmain(int count, wchar_t **wide) {
    static word_list arguments;
    for (int i = 0; i < count; i++)
        add_matches(&arguments, wide[i]);
    callers_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);
    /* The same bytes as on any system. */
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    return run_program(arguments.count, arguments.words);
}
