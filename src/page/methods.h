/* The methods paragraph of a page, with the works that it cites. */
#ifndef NN_PAGE_METHODS_H
#define NN_PAGE_METHODS_H

#include "page/page.h"

void nn_add_test_methods(nn_page *page, const nullnet_result *result);
void nn_add_fit_methods(nn_page *page, const nullnet_fit *fit);
void nn_add_sweep_methods(nn_page *page, const nullnet_sweep_result *sweep);

#endif
