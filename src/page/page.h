/* Building a page. Only literal text goes straight to `out`; the rest is said, and so escaped. */
#ifndef NN_PAGE_PAGE_H
#define NN_PAGE_PAGE_H

#include <nullnet/page.h>

#include "base/error.h"
#include "base/text.h"

typedef struct nn_page {
    FILE *out;
    bool failed; /* memory ran out */
    nn_text html, part;
    nullnet_page *result;
    size_t capacity;
} nn_page;

/* `subject` completes the title, and is the user's text. */
nullnet_status nn_page_open(nn_page *page, const char *title, const char *subject,
                            nullnet_error *error);
nullnet_status nn_page_close(nn_page *page, nullnet_page **result, nullnet_error *error);

/* Between these two, `out` takes plain text. Each line of it then becomes an element `tag`. */
void nn_page_begin_lines(nn_page *page);
void nn_page_end_lines(nn_page *page, const char *tag);

/* Between these two, `out` takes the insides of an SVG picture. */
NN_PRINTF(4, 5)
void nn_figure_begin(nn_page *page, double width, double height, const char *name, ...);
NN_PRINTF(2, 3) void nn_figure_end(nn_page *page, const char *caption, ...);

/* Ends the figures, and begins the numbers. */
void nn_page_end_figures(nn_page *page, bool at_limit);

#endif
