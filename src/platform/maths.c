#include "platform/maths.h"

#include <math.h>

double nn_log_factorial(double count) {
    int sign;
    return lgamma_r(count + 1, &sign);
}
