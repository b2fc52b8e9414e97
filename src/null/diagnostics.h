/* Figures on how well a null did its job. Each is taken of every sample, stored with the run, and
 * reported as a mean. */
#ifndef NN_NULL_DIAGNOSTICS_H
#define NN_NULL_DIAGNOSTICS_H

#include <nullnet/null.h>

typedef struct nn_diagnostic {
    const char *name;  /* of its column */
    const char *words; /* for a null's heading: a format for the mean times `scale` */
    double scale;
    bool (*applies)(const nullnet_null *null, const nullnet_null_facts *facts);
    double (*measure)(const nullnet_sample *sample);
} nn_diagnostic;

/* The diagnostics in turn, then NULL. */
const nn_diagnostic *nn_diagnostic_at(size_t index);

#endif
