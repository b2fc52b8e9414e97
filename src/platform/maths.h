/* What ISO C's <math.h> lacks. */
#ifndef NN_PLATFORM_MATHS_H
#define NN_PLATFORM_MATHS_H

#define NN_PI 3.14159265358979323846
#define NN_LN10 2.30258509299404568402

/* Of any count that is not negative. Unlike lgamma it sets no global, so threads may share it. */
double nn_log_factorial(double count);

#endif
