/* A step's images are one neighbour list, filtered through a row of bits for each other rule. Hubs
 * keep their rows; any other node's is marked when it is needed, which its low degree makes cheap.
 */
#include "pattern/host.h"

#include <string.h>

constexpr int ROW_WORDS_PER_EDGE_END = 2;

constexpr uint32_t NO_NODE = UINT32_MAX;

bool nn_host_create(nn_host *host, const nn_ranked *out, const nn_ranked *in,
                    nn_host_space *space) {
    size_t words = nn_words_for(out->nodes);
    size_t hubs = NN_MIN(out->nodes, ROW_WORDS_PER_EDGE_END * out->places / NN_MAX(words, 1));
    uint32_t *everyone = nn_scratch_reserve(&space->everyone, out->nodes, sizeof *everyone);
    *host = (nn_host){
        .sides = {out, in}, .first_hub = out->nodes - (uint32_t)hubs, .everyone = everyone};
    for (uint32_t rank = 0; everyone && rank < out->nodes; rank++)
        everyone[rank] = rank;
    for (int side = 0; side <= (in != out); side++) {
        const nn_ranked *ranked = host->sides[side];
        nn_bit_matrix rows = {
            nn_scratch_zeroed(&space->hub_rows[side], hubs * words, sizeof(uint64_t)), words};
        if (!rows.words)
            return false;
        for (uint32_t hub = host->first_hub; hub < out->nodes; hub++)
            for (uint32_t i = ranked->lists[hub].start; i < ranked->lists[hub].end; i++)
                nn_bit_set(rows, hub - host->first_hub, ranked->neighbours[i]);
        host->hub_rows[side] = rows;
    }
    return everyone != nullptr;
}

bool nn_map_create(nn_map *map, const nn_host *host, const nn_plan *plan, nn_map_space *space) {
    size_t nodes = host->sides[0]->nodes, words = nn_words_for(nodes);
    *map = (nn_map){
        .host = host,
        .plan = plan,
        .lists = nn_scratch_reserve(&space->lists, plan->count * (nodes + 1), sizeof(uint32_t)),
        .rows = {nn_scratch_zeroed(&space->rows, 2 * plan->count * words, sizeof(uint64_t)),
                 words}};
    memset(map->marked, 0xFF, sizeof map->marked);
    return map->lists && map->rows.words;
}

static const uint64_t *row_of(nn_map *map, nn_rule rule) {
    const nn_host *host = map->host;
    const nn_ranked *ranked = host->sides[rule.side];
    uint32_t node = map->images[rule.step], slot = 2U * rule.step + rule.side,
             old = map->marked[slot];
    if (node >= host->first_hub)
        return nn_bit_row(host->hub_rows[rule.side], node - host->first_hub);
    uint64_t *row = nn_bit_row(map->rows, slot);
    if (old == node)
        return row;
    if (old != NO_NODE)
        for (uint32_t i = ranked->lists[old].start; i < ranked->lists[old].end; i++)
            row[ranked->neighbours[i] / 64] = 0;
    for (uint32_t i = ranked->lists[node].start; i < ranked->lists[node].end; i++)
        nn_bit_set(map->rows, slot, ranked->neighbours[i]);
    map->marked[slot] = node;
    map->work += nn_ranked_degree(ranked, node);
    return row;
}

/* The list to start from: a short one, and best of all one whose row would have to be marked. */
static nn_images shortest_list(const nn_map *map, const nn_step *step, uint32_t lowest,
                               unsigned *chosen) {
    nn_images best = {map->host->everyone, map->host->sides[0]->nodes};
    uint64_t least = UINT64_MAX;
    for (unsigned i = 0; i < step->rule_count; i++) {
        nn_rule rule = step->rules[i];
        uint32_t node = map->images[rule.step];
        nn_ranked_list list = map->host->sides[rule.side]->lists[node];
        uint32_t start = lowest > node ? list.higher : list.start;
        bool unmarked = i + 1 == step->rule_count && node < map->host->first_hub;
        uint64_t cost = (uint64_t)(list.end - start) * (unmarked ? 1 : 4);
        if (!rule.absent && cost < least) {
            best = (nn_images){map->host->sides[rule.side]->neighbours + start, list.end - start};
            least = cost;
            *chosen = i;
        }
    }
    return best;
}

static nn_images drop_below(nn_images images, uint32_t lowest) {
    if (images.count == 0 || images.ranks[0] >= lowest)
        return images;
    const uint32_t *last_below = images.ranks, *end = images.ranks + images.count;
    for (uint32_t span = images.count; span > 1; span -= span / 2)
        last_below += last_below[span / 2] < lowest ? span / 2 : 0;
    return (nn_images){last_below + 1, (uint32_t)(end - last_below - 1)};
}

nn_images nn_allowed_images(nn_map *map, unsigned index) {
    const nn_step *step = &map->plan->steps[index];
    uint32_t lowest = step->above == NN_NO_STEP ? 0 : map->images[step->above] + 1;
    unsigned chosen = step->rule_count;
    nn_images images = drop_below(shortest_list(map, step, lowest, &chosen), lowest);
    uint32_t *kept = map->lists + index * ((size_t)map->host->sides[0]->nodes + 1);
    for (unsigned r = 0; r < step->rule_count && images.count > 0; r++) {
        if (r == chosen)
            continue;
        const uint64_t *row = row_of(map, step->rules[r]);
        uint32_t count = 0, absent = step->rules[r].absent;
        for (uint32_t i = 0; i < images.count; i++) {
            uint32_t rank = kept[count] = images.ranks[i];
            count += (uint32_t)(row[rank / 64] >> rank % 64 & 1) ^ absent;
        }
        map->work += images.count / 2;
        images = (nn_images){kept, count};
    }
    NN_FOR_EACH_BIT(earlier, map->plan->options.one_to_one ? step->context : 0) {
        uint32_t count = 0, taken = map->images[earlier];
        for (uint32_t i = 0; i < images.count; i++) {
            uint32_t rank = kept[count] = images.ranks[i];
            count += rank != taken;
        }
        map->work += images.count / 2;
        images = (nn_images){kept, count};
    }
    map->work += 4 * step->rule_count;
    return images;
}
