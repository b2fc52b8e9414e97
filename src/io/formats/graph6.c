/* McKay's graph6 and sparse6: a graph a line, six bits to a character, nodes numbered from 0. */
#include "io/formats.h"

constexpr int BIAS = 63;
constexpr int BITS = 6;
constexpr int LONGER_COUNT = 63; /* these six bits announce a longer count of nodes */

typedef struct bits {
    nn_span text;
    uint64_t used;
} bits;

static uint64_t bits_left(const bits *bits) {
    return BITS * bits->text.length - bits->used;
}

/* Zeros follow the end. */
static uint64_t take(bits *bits, unsigned count) {
    uint64_t value = 0;
    for (; count > 0; count--) {
        value <<= 1;
        if (bits_left(bits) > 0) {
            value |= (unsigned)(bits->text.data[bits->used / BITS] - BIAS) >>
                         (BITS - 1 - bits->used % BITS) &
                     1;
            bits->used++;
        }
    }
    return value;
}

/* Finds the first graph's bits, past any header and `prefix`, and reads its count of nodes. */
static bool open_line(nn_span *text, const char *header, const char *prefix, bits *bits,
                      uint64_t *nodes) {
    nn_span line = nn_next_word(text);
    if (nn_starts_with(line, header))
        line = nn_span_after(line, strlen(header));
    if (!nn_starts_with(line, prefix) || line.length == strlen(prefix))
        return false;
    *bits = (struct bits){.text = nn_span_after(line, strlen(prefix))};
    for (size_t i = 0; i < bits->text.length; i++)
        if (bits->text.data[i] < BIAS || bits->text.data[i] > '~')
            return false;
    if ((*nodes = take(bits, BITS)) == LONGER_COUNT) {
        uint64_t first = take(bits, BITS);
        *nodes =
            first == LONGER_COUNT ? take(bits, 6 * BITS) : first << 2 * BITS | take(bits, 2 * BITS);
    }
    return true;
}

static bool begin(nn_reader *reader, const char *header, const char *prefix, bits *bits,
                  uint64_t *nodes) {
    nn_span text = reader->text;
    return (open_line(&text, header, prefix, bits, nodes) ||
            NN_REFUSE(reader, reader->text.data,
                      "the line has characters that the format does not use")) &&
           nn_note_later_networks(reader, nn_trim(text).length > 0) &&
           nn_add_numbered_nodes(reader, "", 0, *nodes);
}

static uint64_t characters_for(uint64_t nodes) {
    return (nodes * (nodes - 1) / 2 + BITS - 1) / BITS;
}

static bool read_graph6(nn_reader *reader) {
    bits bits;
    uint64_t nodes;
    if (!begin(reader, ">>graph6<<", "", &bits, &nodes) ||
        !nn_check_count(reader, reader->text.data, "characters", characters_for(nodes),
                        bits_left(&bits) / BITS))
        return false;
    for (uint32_t to = 1; to < nodes; to++)
        for (uint32_t from = 0; from < to; from++)
            if (take(&bits, 1) && !nn_add_edge(reader, from, to, NN_NO_WEIGHT, NN_TWO_WAY))
                return false;
    return true;
}

/* Each item is a bit that advances the current node, and a node: a later one to jump to, or else a
 * neighbour. An incomplete last item is padding. */
static bool read_sparse6(nn_reader *reader) {
    bits bits;
    uint64_t nodes;
    if (!begin(reader, ">>sparse6<<", ":", &bits, &nodes))
        return false;
    unsigned width = 1;
    while ((uint64_t)1 << width < nodes)
        width++;
    for (uint64_t current = 0; bits_left(&bits) > width;) {
        current += take(&bits, 1);
        uint64_t other = take(&bits, width);
        if (other >= nodes || current >= nodes)
            break;
        if (other > current)
            current = other;
        else if (!nn_add_edge(reader, (uint32_t)other, (uint32_t)current, NN_NO_WEIGHT, NN_TWO_WAY))
            return false;
    }
    return true;
}

/* A line of one word cannot be an edge. */
static bool is_one_word(nn_span text) {
    return text.data[strcspn(text.data, " \t\n")] == '\n';
}

static bool recognise_graph6(nn_span text) {
    bits bits;
    uint64_t nodes;
    return nn_starts_with(text, ">>graph6<<") ||
           (is_one_word(text) && open_line(&text, "", "", &bits, &nodes) && nodes > 1 &&
            nodes <= NULLNET_MAX_NODES && characters_for(nodes) == bits_left(&bits) / BITS &&
            nn_trim(text).length == 0);
}

static bool recognise_sparse6(nn_span text) {
    bits bits;
    uint64_t nodes;
    return is_one_word(text) && open_line(&text, ">>sparse6<<", ":", &bits, &nodes);
}

const nn_format nn_format_graph6 = {.name = "graph6",
                                    .extensions = "g6 graph6",
                                    .recognise = recognise_graph6,
                                    .read = read_graph6};
const nn_format nn_format_sparse6 = {.name = "sparse6",
                                     .extensions = "s6 sparse6",
                                     .recognise = recognise_sparse6,
                                     .read = read_sparse6};
