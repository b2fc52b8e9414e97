/* Independence from the locale that the caller has chosen. */
#ifndef NN_PLATFORM_LOCALE_H
#define NN_PLATFORM_LOCALE_H

/* Between enter and leave, this thread uses a locale of nullnet's. */
typedef struct nn_plain_locale {
    void *plain, *callers;
    int callers_mode; /* on Windows */
} nn_plain_locale;

/* The "C" locale. False if memory ran out, and then there is nothing to leave. */
bool nn_locale_enter(nn_plain_locale *locale);
/* The same with UTF-8 for its characters. Also false if the system has no such locale. */
bool nn_locale_enter_utf8(nn_plain_locale *locale);
void nn_locale_leave(nn_plain_locale *locale);

/* Reads the whole text as strtod does in the "C" locale. False if some is left, or memory ran
 * out. */
bool nn_read_plain_number(const char *text, double *number);

#endif
