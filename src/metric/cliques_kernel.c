/* The edges among a node's higher neighbours form a small bit matrix. A clique of four is a
 * triangle in it, and so a bit that two rows share. */
#include "graph/bit_matrix.h"
#include "metric/cliques.h"

NN_INLINE void count_fan(void *data, const nn_fan *fan) {
    nn_clique_counter *counter = data;
    const uint32_t *neighbours = counter->ranked->neighbours;
    nn_ranked_list own = counter->ranked->lists[fan->low];
    nn_bit_matrix matrix = {counter->rows, nn_words_for(own.end - own.higher)};
    uint64_t *row = nn_bit_row(matrix, fan->base - own.higher), cliques = 0;
    for (size_t word = 0; word < matrix.row_words; word++)
        row[word] = 0;
    counter->on_edges[fan->base] += fan->count;
    /* From the highest corner down, the row already holds every corner above this one. */
    for (uint32_t k = fan->count; k-- > 0;) {
        uint32_t from_low = fan->from_low_to[neighbours[fan->from_middle[k]]];
        uint32_t corner = from_low - own.higher;
        const uint64_t *onward = nn_bit_row(matrix, corner);
        counter->on_edges[from_low]++;
        counter->on_edges[fan->from_middle[k]]++;
        for (size_t word = corner / 64; word < matrix.row_words; word++)
            cliques += (uint64_t)__builtin_popcountll(row[word] & onward[word]);
        row[corner / 64] |= (uint64_t)1 << corner % 64;
    }
    counter->cliques += cliques;
}

void NN_KERNEL(nn_count_cliques)(nn_clique_counter *counter) {
    nn_for_each_fan(counter->ranked, counter->spare, count_fan, counter);
}
