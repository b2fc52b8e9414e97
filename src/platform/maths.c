#include "platform/maths.h"

#include <math.h>

double nn_log_factorial(double count) {
#ifdef _WIN32
    return lgamma(count + 1); /* the sign that it sets is always the same */
#else
    int sign;
    return lgamma_r(count + 1, &sign);
#endif
}
