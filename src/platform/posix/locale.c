#include "platform/locale.h"

#include <locale.h>
#include <stdlib.h>

#ifdef __APPLE__
#include <xlocale.h>
#define UTF8_LOCALE "UTF-8"
#else
#define UTF8_LOCALE "C.UTF-8"
#endif

static bool enter(nn_plain_locale *locale, int categories, const char *name) {
    locale->plain = newlocale(categories, name, (locale_t)0);
    if (locale->plain)
        locale->callers = uselocale(locale->plain);
    return locale->plain != nullptr;
}

bool nn_locale_enter(nn_plain_locale *locale) {
    return enter(locale, LC_ALL_MASK, "C");
}

bool nn_locale_enter_utf8(nn_plain_locale *locale) {
    return enter(locale, LC_CTYPE_MASK, UTF8_LOCALE);
}

void nn_locale_leave(nn_plain_locale *locale) {
    uselocale(locale->callers);
    freelocale(locale->plain);
}

bool nn_read_plain_number(const char *text, double *number) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return false;
    char *end;
    *number = strtod_l(text, &end, plain);
    freelocale(plain);
    return *end == '\0';
}
