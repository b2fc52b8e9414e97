/* The squared distance between two graphons, over relabellings of the unit interval. */
#ifndef NN_COMPARE_ALIGNMENT_H
#define NN_COMPARE_ALIGNMENT_H

#include <nullnet/pattern.h>

#include "base/job.h"

/* Sets the comparison's two squared distances. */
nullnet_status nn_align_graphons(const nullnet_graphon *first, const nullnet_graphon *second,
                                 nullnet_job *job, nullnet_comparison *comparison,
                                 nullnet_error *error);

#endif
