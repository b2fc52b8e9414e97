#include "significance/running.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

/* Knuth's two-sum gives the rounding error exactly. */
static void add_to(nn_sum *sum, double term) {
    double rounded = sum->high + term, taken = rounded - sum->high;
    double low = sum->low + ((sum->high - (rounded - taken)) + (term - taken));
    sum->high = rounded + low;
    sum->low = low - (sum->high - rounded);
}

static double origin_for(double observed) {
    return isnan(observed) ? 0 : observed;
}

static void cover(nn_running *running, double least, double most) {
    bool is_first = running->summed == 0;
    running->least = is_first || least < running->least ? least : running->least;
    running->most = is_first || most > running->most ? most : running->most;
}

void nn_running_add(nn_running *running, double observed, double value, bool is_near_data) {
    nn_tails_add(&running->tails, observed, value);
    if (!isfinite(value) || is_near_data)
        return;
    cover(running, value, value);
    running->summed++;
    double difference = value - origin_for(observed);
    if (difference == 0)
        return;
    add_to(&running->sum, difference);
    add_to(&running->squares, difference * difference);
}

void nn_running_join(nn_running *running, const nn_running *later) {
    if (running->tails.samples == 0)
        *running = *later;
    else if (later->tails.samples > 0) {
        if (later->summed > 0)
            cover(running, later->least, later->most);
        running->summed += later->summed;
        running->tails.samples += later->tails.samples;
        running->tails.high.extreme += later->tails.high.extreme;
        running->tails.low.extreme += later->tails.low.extreme;
        running->tails.abs.extreme += later->tails.abs.extreme;
        add_to(&running->sum, later->sum.high);
        add_to(&running->sum, later->sum.low);
        add_to(&running->squares, later->squares.high);
        add_to(&running->squares, later->squares.low);
    }
}

double nn_running_mean(const nn_running *running, double observed) {
    if (running->summed == 0)
        return NAN;
    double mean = origin_for(observed) + running->sum.high / (double)running->summed;
    return fmin(fmax(mean, running->least), running->most);
}

double nn_running_sd(const nn_running *running) {
    double count = (double)running->summed, sum = running->sum.high;
    if (count < 2)
        return NAN;
    return nn_ties(running->least, running->most)
               ? 0
               : sqrt(fmax(0, running->squares.high - sum * sum / count) / (count - 1));
}

void nn_running_pack(const nn_running *running, double numbers[NN_RUNNING_NUMBERS]) {
    const nn_tails *tails = &running->tails;
    const double all[NN_RUNNING_NUMBERS] = {(double)tails->samples,
                                            (double)tails->high.extreme,
                                            (double)tails->low.extreme,
                                            (double)tails->abs.extreme,
                                            (double)tails->high.decided_at,
                                            (double)tails->low.decided_at,
                                            (double)tails->abs.decided_at,
                                            (double)running->summed,
                                            running->sum.high,
                                            running->sum.low,
                                            running->squares.high,
                                            running->squares.low,
                                            running->least,
                                            running->most};
    memcpy(numbers, all, sizeof all);
}

bool nn_running_unpack(const double numbers[NN_RUNNING_NUMBERS], size_t samples,
                       nn_running *running) {
    nn_tails *tails = &running->tails;
    size_t *counts[] = {&tails->samples,        &tails->high.extreme,    &tails->low.extreme,
                        &tails->abs.extreme,    &tails->high.decided_at, &tails->low.decided_at,
                        &tails->abs.decided_at, &running->summed};
    double *reals[] = {&running->sum.high,    &running->sum.low, &running->squares.high,
                       &running->squares.low, &running->least,   &running->most};
    for (size_t i = 0; i < NN_COUNT(counts); i++) {
        if (!(numbers[i] >= 0 && numbers[i] <= (i == 0 ? (double)samples : numbers[0])))
            return false;
        *counts[i] = (size_t)numbers[i];
    }
    for (size_t i = 0; i < NN_COUNT(reals); i++)
        *reals[i] = numbers[NN_COUNT(counts) + i];
    return true;
}
