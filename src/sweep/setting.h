/* A sweep's model at one value of its parameter. */
#ifndef NN_SWEEP_SETTING_H
#define NN_SWEEP_SETTING_H

#include <nullnet/sweep.h>

typedef struct nn_setting {
    nullnet_model model;
    double value;  /* rounded, if the parameter is a count */
    double signal; /* of a block model, once it has drawn a graph */
    char *text; /* its formula or distribution, with the value filled in; release it with free() */
} nn_setting;

nullnet_status nn_setting_at(const nullnet_sweep_options *options, double value,
                             nn_setting *setting, nullnet_error *error);

#endif
