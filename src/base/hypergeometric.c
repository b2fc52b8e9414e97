/* Inversion, outward from the mode, each chance following from its neighbour's. */
#include "base/hypergeometric.h"

#include <math.h>

#include "platform/maths.h"

static double log_ways(double all, double chosen) {
    return nn_log_factorial(all) - nn_log_factorial(chosen) - nn_log_factorial(all - chosen);
}

uint32_t nn_random_hypergeometric(nullnet_random *random, uint32_t all, uint32_t marked,
                                  uint32_t taken) {
    double good = marked, drawn = taken, rest = (double)all - good - drawn;
    double least = fmax(-rest, 0), most = fmin(good, drawn);
    if (least == most)
        return (uint32_t)least;
    double mode = floor((good + 1) * (drawn + 1) / (all + 2.0));
    double top =
        exp(log_ways(good, mode) + log_ways(all - good, drawn - mode) - log_ways(all, drawn));
    /* Rounding may leave the chances a little short of 1, and the draw is then made again. */
    for (;;) {
        double left = nullnet_random_unit(random) - top, up = top, down = top, high = mode,
               low = mode;
        while (left >= 0 && up + down > 1e-18) {
            up *= (good - high) * (drawn - high) / ((high + 1) * (rest + high + 1));
            high += up > 0;
            if ((left -= up) < 0)
                return (uint32_t)high;
            down *= low * (rest + low) / ((good - low + 1) * (drawn - low + 1));
            low -= down > 0;
            left -= down;
        }
        if (left < 0)
            return (uint32_t)low;
    }
}
