/* A message heard along an edge, times the rates, is that neighbour's support for each block. A
 * node's belief is the product of all its support, and its answer to each neighbour leaves out that
 * neighbour's own (Decelle, Krzakala, Moore and Zdeborova 2011). Products keep their exponents
 * apart, so that a hub's neither overflows nor needs a logarithm for each edge. */
#include <math.h>

#include <nullnet/fit.h>

#include "fit/messages.h"
#include "fit/vector.h"

typedef uint16_t packed __attribute__((vector_size(NN_VECTOR_LANES * 2), may_alias));

constexpr int MOST_VECTORS = NULLNET_MAX_BLOCKS / NN_VECTOR_LANES;
constexpr int MOST_IN_REGISTERS = 32; /* blocks; of more, a message's negligible ones are skipped */
constexpr int EDGES_AHEAD = 12;
constexpr int DROPPED_BITS = 12;
constexpr int LEAST_PACKED = (NN_EXPONENT_OF_ONE - 31) << NN_MANTISSA_BITS;

constexpr float NEGLIGIBLE = 1e-7F;

#define EACH_VECTOR(v, width) for (size_t v = 0; (v) < (width) / NN_VECTOR_LANES; (v)++)

NN_INLINE nn_vector unpack(packed chances) {
    return (nn_vector)((__builtin_convertvector(chances, nn_integers) << DROPPED_BITS) +
                       LEAST_PACKED);
}

NN_INLINE packed pack(nn_vector chances) {
    nn_integers bits = (nn_integers)chances - LEAST_PACKED + (1 << (DROPPED_BITS - 1));
    return __builtin_convertvector((bits & (bits > 0)) >> DROPPED_BITS, packed);
}

NN_INLINE nn_vector *row_of(nn_tall tall, size_t row, size_t width) {
    return (nn_vector *)(tall.values + row * width);
}

NN_INLINE packed *message_of(const nn_message_pass *pass, uint32_t edge, size_t width) {
    return (packed *)(pass->messages + edge * width);
}

NN_INLINE bool is_skipped(float chance, size_t width) {
    return width > MOST_IN_REGISTERS && chance < NEGLIGIBLE;
}

/* Sets the logarithm of the support of one side's arcs, whose rows begin at `row`. */
NN_INLINE void listen(const nn_message_pass *pass, const nn_message_side *side, size_t node,
                      size_t row, size_t width, nn_vector *restrict logs) {
    nn_integers exponents[MOST_VECTORS];
    nn_vector products[MOST_VECTORS], support[MOST_VECTORS];
    EACH_VECTOR(v, width) {
        exponents[v] = (nn_integers){};
        products[v] = (nn_vector){} + 1;
    }
    for (uint32_t i = side->lists.starts[node], end = side->lists.starts[node + 1]; i < end;
         i++, row++) {
        __builtin_prefetch(message_of(pass, side->edges[i + EDGES_AHEAD], width), 1);
        const packed *message = message_of(pass, side->edges[i], width);
        nn_vector *heard = row_of(pass->heard, row, width);
        EACH_VECTOR(v, width) {
            heard[v] = unpack(message[v]);
            support[v] = (nn_vector){};
        }
#pragma GCC unroll 4
        for (size_t b = 0; b < pass->k; b++) {
            float chance = ((const float *)heard)[b];
            if (!is_skipped(chance, width))
                EACH_VECTOR(v, width)
                    support[v] += chance * row_of(side->rates, b, width)[v];
        }
        EACH_VECTOR(v, width) {
            products[v] *= row_of(pass->support, row, width)[v] = support[v];
            exponents[v] += nn_take_exponents(&products[v]);
        }
    }
    EACH_VECTOR(v, width)
        logs[v] = nn_logarithms(products[v], exponents[v]);
}

/* Adds the answers to `voice`. If the pass measures, returns the side's share of the logarithms
 * that normalise its edges. */
NN_INLINE double answer(const nn_message_pass *pass, const nn_message_side *side, size_t node,
                        size_t row, size_t width, const nn_vector *restrict belief,
                        nn_vector *restrict voice) {
    double product = 1, sum = 0;
    nn_vector answers[MOST_VECTORS];
    for (uint32_t i = side->lists.starts[node], end = side->lists.starts[node + 1]; i < end;
         i++, row++) {
        const nn_vector *heard = row_of(pass->heard, row, width);
        EACH_VECTOR(v, width)
            answers[v] = belief[v] / row_of(pass->support, row, width)[v];
        float total = nn_sum_row(answers, width), scale = 1 / total;
        packed *message = message_of(pass, side->edges[i], width);
        EACH_VECTOR(v, width) {
            message[v] = pack(answers[v] * scale);
            voice[v] += answers[v] * scale;
        }
        for (size_t b = 0, k = side->lists.neighbours[i] < node ? pass->k : 0; b < k; b++) {
            float chance = ((const float *)heard)[b];
            if (!is_skipped(chance, width))
                EACH_VECTOR(v, width)
                    row_of(side->arcs, b, width)[v] += chance * answers[v];
        }
        if (pass->measures) {
            /* Packing leaves a message's sum a little off 1, and millions of those would tell. */
            product *= (double)total / nn_sum_row(heard, width);
            if (product > 1e100 || product < 1e-100) {
                sum += log(product);
                product = 1;
            }
        }
    }
    return pass->measures ? (sum + log(product)) / 2 : 0;
}

NN_INLINE float dot(const nn_vector *a, const nn_vector *b, size_t width) {
    nn_vector products[MOST_VECTORS];
    EACH_VECTOR(v, width)
        products[v] = a[v] * b[v];
    return nn_sum_row(products, width);
}

/* How far the belief has moved from the prior: their Kullback-Leibler divergence. */
NN_INLINE float focus_of(const nn_vector *belief, const nn_vector *log_prior, size_t width) {
    nn_vector logs[MOST_VECTORS];
    EACH_VECTOR(v, width) {
        nn_vector chances = belief[v] + 1e-30F;
        nn_integers exponents = nn_take_exponents(&chances);
        logs[v] = nn_logarithms(chances, exponents) - log_prior[v];
    }
    return dot(belief, logs, width);
}

/* In proportion to `chances`. */
NN_INLINE void set_voice(nn_message_pass *pass, size_t node, size_t width,
                         const nn_vector *chances) {
    nn_vector changes[MOST_VECTORS], *voice = row_of(pass->voices, node, width);
    float scale = 1 / nn_sum_row(chances, width);
    EACH_VECTOR(v, width) {
        changes[v] = scale * chances[v] - voice[v];
        voice[v] += changes[v];
    }
    for (const nn_message_side *side = pass->sides; side < pass->sides + pass->side_count; side++)
        EACH_VECTOR(v, width)
            row_of(side->changes, side->class_of[node], width)[v] +=
                side->weights[node] * changes[v];
    pass->change += dot(changes, changes, width);
}

NN_INLINE void update(nn_message_pass *pass, size_t node, size_t width) {
    nn_vector belief[MOST_VECTORS], logs[2][MOST_VECTORS], answers[MOST_VECTORS];
    const nn_vector *log_prior = row_of(pass->log_priors, pass->modes[node], width);
    size_t rows[] = {0, pass->sides->lists.starts[node + 1] - pass->sides->lists.starts[node]};
    EACH_VECTOR(v, width) {
        belief[v] = log_prior[v];
        answers[v] = (nn_vector){};
    }
    for (int s = 0; s < NN_MIN(pass->side_count, 2); s++) {
        const nn_message_side *side = &pass->sides[s];
        const nn_vector *field = row_of(side->fields, side->class_of[node], width);
        listen(pass, side, node, rows[s], width, logs[s]);
        EACH_VECTOR(v, width)
            belief[v] += side->sharpness[side->class_of[node]] *
                         (logs[s][v] - side->weights[node] * field[v]);
    }
    nn_normalise_exponentials(belief, width);
    EACH_VECTOR(v, width) {
        row_of(pass->beliefs, node, width)[v] = belief[v];
        row_of(pass->sizes, pass->modes[node], width)[v] += belief[v];
    }
    for (int s = 0; s < NN_MIN(pass->side_count, 2); s++) {
        pass->edge_gain += answer(pass, &pass->sides[s], node, rows[s], width, belief, answers);
        pass->edge_gain += pass->measures ? dot(belief, logs[s], width) : 0;
    }
    pass->focus += pass->measures ? focus_of(belief, log_prior, width) : 0;
    set_voice(pass, node, width, pass->corrected ? answers : belief);
}

NN_INLINE void update_all(nn_message_pass *shared, size_t width) {
    nn_message_pass pass = *shared; /* which no store to a row can alias */
    for (size_t node = pass.first; node < pass.end; node++)
        update(&pass, node, width);
    *shared = pass;
}

void NN_KERNEL(nn_pass_messages)(nn_message_pass *pass) {
    size_t width = pass->beliefs.width;
    if (width == 8)
        update_all(pass, 8);
    else if (width == 16)
        update_all(pass, 16);
    else if (width == 24)
        update_all(pass, 24);
    else if (width > 24)
        update_all(pass, width);
}
