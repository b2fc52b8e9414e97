/* The end of a page: how to repeat the run, and a methods paragraph with the works that it cites.
 */
#ifndef NN_PAGE_METHODS_H
#define NN_PAGE_METHODS_H

#include "page/page.h"

/* The section on how to repeat a run; `command` may be NULL. A test's `options`, which may be NULL,
 * override it, as the run may since have been extended or merged. */
void nn_add_command(nn_page *page, const char *command, const char *version, uint64_t seed,
                    const nullnet_test_options *options);

void nn_add_test_methods(nn_page *page, const nullnet_result *result);
void nn_add_fit_methods(nn_page *page, const nullnet_fit *fit);
void nn_add_sweep_methods(nn_page *page, const nullnet_sweep_result *sweep);

#endif
