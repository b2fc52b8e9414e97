/* Users' text on a terminal, where a control code would move the cursor or run a command. */
#ifndef NN_BASE_VISIBLE_H
#define NN_BASE_VISIBLE_H

#include <stddef.h>

/* Copies as much of the text as fits, with a NUL, spelling out control codes like \x1b, and with
 * `one_line`, line ends and tabs too. Returns the length that all of it would take. */
size_t nn_make_visible(char *out, size_t size, const char *text, bool one_line);

#endif
