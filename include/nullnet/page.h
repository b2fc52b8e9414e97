/* Results as one self-contained HTML page, with its figures also apart. A page has no script, and
 * asks nothing of the network. Its size does not grow with the graph. */
#ifndef NULLNET_PAGE_H
#define NULLNET_PAGE_H

#include <nullnet/sweep.h>
#include <nullnet/test.h>

typedef struct nullnet_figure {
    char name[64]; /* distinct within the page, and safe as a file's name */
    char *svg;
} nullnet_figure;

/* Read-only. */
typedef struct nullnet_page {
    char *html;
    size_t figure_count;
    nullnet_figure *figures;
} nullnet_page;

/* Free each page with nullnet_page_free. A `command` is NULL, or what repeats the run, without its
 * seed. */

/* Of one network, or of several that were tested alike, as for nullnet_report_tests. */
NULLNET_API nullnet_status nullnet_page_of_tests(const nullnet_result *const *results, size_t count,
                                                 nullnet_page **page, nullnet_error *error);
/* Without `graph`, the one that was fitted, the adjacency matrix is left out. */
NULLNET_API nullnet_status nullnet_page_of_fit(const nullnet_graph *graph, const nullnet_fit *fit,
                                               const char *command, nullnet_page **page,
                                               nullnet_error *error);
/* A curve for each metric. */
NULLNET_API nullnet_status nullnet_page_of_sweep(const nullnet_sweep_result *sweep,
                                                 const char *command, nullnet_page **page,
                                                 nullnet_error *error);

NULLNET_API void nullnet_page_free(nullnet_page *page);

#endif
