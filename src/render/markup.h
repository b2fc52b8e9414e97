/* Users' text inside HTML and SVG. */
#ifndef NN_RENDER_MARKUP_H
#define NN_RENDER_MARKUP_H

#include <stdio.h>

/* Safe between tags and inside quotes. What XML cannot hold becomes U+FFFD. */
void nn_print_escaped(FILE *out, const char *text);

#endif
