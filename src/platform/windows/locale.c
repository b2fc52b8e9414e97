#include "platform/locale.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

static bool enter(nn_plain_locale *locale, int category, const char *name) {
    locale->callers_mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    const wchar_t *callers = _wsetlocale(LC_ALL, nullptr);
    locale->callers = callers ? _wcsdup(callers) : nullptr;
    if (locale->callers && setlocale(category, name))
        return true;
    nn_locale_leave(locale);
    return false;
}

bool nn_locale_enter(nn_plain_locale *locale) {
    return enter(locale, LC_ALL, "C");
}

bool nn_locale_enter_utf8(nn_plain_locale *locale) {
    return enter(locale, LC_CTYPE, ".UTF-8");
}

void nn_locale_leave(nn_plain_locale *locale) {
    if (locale->callers)
        _wsetlocale(LC_ALL, locale->callers);
    free(locale->callers);
    _configthreadlocale(locale->callers_mode);
}

bool nn_read_plain_number(const char *text, double *number) {
    _locale_t plain = _create_locale(LC_NUMERIC, "C");
    if (!plain)
        return false;
    char *end;
    *number = _strtod_l(text, &end, plain);
    _free_locale(plain);
    return *end == '\0';
}
