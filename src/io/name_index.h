/* From a name to its place in a list of strings. */
#ifndef NN_IO_NAME_INDEX_H
#define NN_IO_NAME_INDEX_H

#include "base/span.h"
#include "graph/strings.h"

#define NN_NO_NODE UINT32_MAX

/* A name is known by 96 bits of its hash, which spares a lookup the cache misses of comparing text.
 * Even at the limit on nodes, two names share them with a chance below 1e-12. */
typedef struct nn_name_slot {
    uint64_t hash;
    uint32_t more_hash, place_plus_one;
} nn_name_slot;

/* Starts as all zeros, but for `direct_limit`. */
typedef struct nn_name_index {
    /* A name that is the plain spelling of a number below this is looked up in an array, unhashed.
     * Tie it to the input's size, so that one large id cannot claim much memory. */
    size_t direct_limit;
    uint32_t *direct; /* place + 1, or 0 */
    size_t direct_size;
    nn_name_slot *slots;
    size_t slot_count, hashed;
    size_t count;
} nn_name_index;

static inline nn_span nn_name_at(const nn_strings *names, size_t place) {
    return (nn_span){nn_strings_get(names, place), nn_strings_length(names, place)};
}

/* Digits with no leading zero. */
static inline bool nn_parse_plain_number(nn_span name, uint64_t *number) {
    return nn_parse_count(name, number) && (name.data[0] != '0' || name.length == 1);
}

uint32_t nn_name_find_hashed(const nn_name_index *index, nn_span name);

/* The name's place, or NN_NO_NODE. */
static inline uint32_t nn_name_find(const nn_name_index *index, nn_span name) {
    uint64_t number;
    if (!nn_parse_plain_number(name, &number) || number >= index->direct_limit)
        return nn_name_find_hashed(index, name);
    return number < index->direct_size ? index->direct[number] - 1 : NN_NO_NODE;
}

/* Starts fetching what a lookup of the name will read. */
void nn_name_prefetch(const nn_name_index *index, nn_span name);

/* Records the place of a name that is not in the index. False if memory ran out. */
bool nn_name_insert(nn_name_index *index, nn_span name, uint32_t place);

/* Leaves the index empty and usable. */
void nn_name_index_free(nn_name_index *index);

/* Indexes every name of a list, and sets `*repeated` if two are equal. False if memory ran out. */
bool nn_name_index_all(nn_name_index *index, const nn_strings *names, bool *repeated);
/* The same, keeping no index. */
bool nn_names_repeat(const nn_strings *names, bool *repeated);

/* Lists the places of all names in order: plain numbers by value, then the rest by their bytes. */
bool nn_sort_names(const nn_strings *names, uint32_t *order);

#endif
