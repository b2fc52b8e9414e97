/* Windows knows encodings by the numbers of their code pages, and goes by way of UTF-16. */
#include "platform/encoding.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "platform/bytes.h"

constexpr UINT UTF16_LITTLE = 1200, UTF16_BIG = 1201;
constexpr UINT UTF16_MARKED = 1; /* by its first character */

/* A name that ends in a number adds it to the page. */
static const struct {
    const char *name;
    UINT page;
} PAGES[] = {{"utf8", CP_UTF8},
             {"utf16", UTF16_MARKED},
             {"utf16le", UTF16_LITTLE},
             {"utf16be", UTF16_BIG},
             {"ucs2", UTF16_MARKED},
             {"ascii", 20127},
             {"usascii", 20127},
             {"latin1", 28591},
             {"latin2", 28592},
             {"latin9", 28605},
             {"macintosh", 10000},
             {"mac", 10000},
             {"koi8r", 20866},
             {"koi8u", 21866},
             {"shiftjis", 932},
             {"sjis", 932},
             {"eucjp", 20932},
             {"gbk", 936},
             {"gb2312", 936},
             {"gb18030", 54936},
             {"euckr", 949},
             {"big5", 950},
             {"iso8859", 28590},
             {"windows", 0},
             {"cp", 0},
             {"ibm", 0}};

/* 0 if there is none. */
static UINT page_of(const char *encoding) {
    char key[32] = "";
    for (size_t length = 0; *encoding && length + 1 < sizeof key; encoding++)
        if (!strchr("-_", *encoding))
            key[length++] = *encoding;
    for (size_t i = 0; i < sizeof PAGES / sizeof *PAGES; i++) {
        size_t length = strlen(PAGES[i].name);
        char *end;
        if (_strnicmp(key, PAGES[i].name, length) != 0)
            continue;
        if (!key[length])
            return PAGES[i].page;
        UINT page = PAGES[i].page + (UINT)strtoul(key + length, &end, 10);
        if (!*end && IsValidCodePage(page))
            return page;
    }
    return 0;
}

/* Returns how many units there are. What is not valid becomes U+FFFD, or is left out. */
static int widen(UINT page, const char *text, int length, wchar_t *wide, bool *is_valid) {
    if (page != UTF16_MARKED && page != UTF16_LITTLE && page != UTF16_BIG) {
        int count = MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, text, length, wide, length);
        *is_valid = count > 0 || length == 0;
        return *is_valid ? count : MultiByteToWideChar(page, 0, text, length, wide, length);
    }
    bool is_big = page == UTF16_BIG ||
                  (page == UTF16_MARKED && length > 1 && memcmp(text, "\xFE\xFF", 2) == 0);
    const unsigned char *bytes = (const unsigned char *)text;
    for (int i = 0; i < length / 2; i++)
        wide[i] = (wchar_t)(bytes[2 * i + is_big] | bytes[2 * i + !is_big] << 8);
    *is_valid = length % 2 == 0;
    return length / 2;
}

nullnet_status nn_convert_to_utf8(const char *encoding, const char *text, size_t length,
                                  char **converted, size_t *converted_length) {
    *converted = nullptr;
    UINT page = page_of(encoding);
    if (!page)
        return NULLNET_BAD_OPTION;
    wchar_t *wide = length < INT_MAX / 3 ? calloc(length + 1, sizeof *wide) : nullptr;
    if (!wide || !(*converted = malloc(3 * length + NN_CONVERTED_SPARE))) {
        free(wide);
        return NULLNET_NO_MEMORY;
    }
    bool is_valid;
    int count = widen(page, text, (int)length, wide, &is_valid);
    is_valid &= count == 0 || WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, count,
                                                  nullptr, 0, nullptr, nullptr);
    *converted_length = (size_t)WideCharToMultiByte(CP_UTF8, 0, wide, count, *converted, 3 * count,
                                                    nullptr, nullptr);
    free(wide);
    const char *fault =
        is_valid ? nullptr : nn_find_text(*converted, *converted_length, "\xEF\xBF\xBD");
    if (fault)
        *converted_length = (size_t)(fault - *converted);
    return is_valid ? NULLNET_OK : NULLNET_BAD_INPUT;
}
