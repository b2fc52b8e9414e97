/* Elapsed time. */
#ifndef NN_PLATFORM_CLOCK_H
#define NN_PLATFORM_CLOCK_H

/* Since some fixed moment. It never runs backwards. */
double nn_seconds(void);

#endif
