#include "io/name_index.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/memory.h"
#include "base/sort.h"
#include "platform/order.h"

static nn_name_slot slot_for(nn_span name, uint32_t place) {
    XXH128_hash_t hash = XXH3_128bits(name.data, name.length);
    return (nn_name_slot){
        .hash = hash.low64, .more_hash = (uint32_t)hash.high64, .place_plus_one = place + 1};
}

uint32_t nn_name_find_hashed(const nn_name_index *index, nn_span name) {
    if (index->hashed == 0)
        return NN_NO_NODE;
    nn_name_slot wanted = slot_for(name, 0);
    for (size_t probe = wanted.hash;; probe++) {
        nn_name_slot slot = index->slots[probe & (index->slot_count - 1)];
        if (!slot.place_plus_one ||
            (slot.hash == wanted.hash && slot.more_hash == wanted.more_hash))
            return slot.place_plus_one - 1;
    }
}

void nn_name_prefetch(const nn_name_index *index, nn_span name) {
    if (index->hashed > 0)
        __builtin_prefetch(&index->slots[slot_for(name, 0).hash & (index->slot_count - 1)]);
}

static void put_slot(nn_name_slot *slots, size_t count, nn_name_slot slot) {
    size_t probe = slot.hash;
    while (slots[probe & (count - 1)].place_plus_one)
        probe++;
    slots[probe & (count - 1)] = slot;
}

static bool double_slots(nn_name_index *index) {
    size_t count = NN_MAX(2 * index->slot_count, 64);
    nn_name_slot *slots = nn_allocate_zeroed(count, sizeof *slots);
    if (!slots)
        return false;
    for (size_t i = 0; i < index->slot_count; i++)
        if (index->slots[i].place_plus_one)
            put_slot(slots, count, index->slots[i]);
    free(index->slots);
    index->slots = slots;
    index->slot_count = count;
    return true;
}

static bool extend_direct(nn_name_index *index, size_t needed) {
    size_t size = NN_MAX(needed, 2 * index->direct_size);
    uint32_t *direct = nn_allocate_zeroed(size, sizeof *direct);
    if (!direct)
        return false;
    if (index->direct)
        memcpy(direct, index->direct, index->direct_size * sizeof *direct);
    free(index->direct);
    index->direct = direct;
    index->direct_size = size;
    return true;
}

bool nn_name_insert(nn_name_index *index, nn_span name, uint32_t place) {
    uint64_t number;
    index->count++;
    if (nn_parse_plain_number(name, &number) && number < index->direct_limit) {
        if (number >= index->direct_size && !extend_direct(index, number + 1))
            return false;
        index->direct[number] = place + 1;
        return true;
    }
    if (2 * index->hashed >= index->slot_count && !double_slots(index))
        return false;
    put_slot(index->slots, index->slot_count, slot_for(name, place));
    index->hashed++;
    return true;
}

void nn_name_index_free(nn_name_index *index) {
    free(index->direct);
    free(index->slots);
    *index = (nn_name_index){.direct_limit = index->direct_limit};
}

bool nn_name_index_all(nn_name_index *index, const nn_strings *names, bool *repeated) {
    *repeated = false;
    for (uint32_t place = 0; place < names->count; place++) {
        nn_span name = nn_name_at(names, place);
        if (nn_name_find(index, name) != NN_NO_NODE)
            *repeated = true;
        else if (!nn_name_insert(index, name, place))
            return false;
    }
    return true;
}

bool nn_names_repeat(const nn_strings *names, bool *repeated) {
    nn_name_index index = {.direct_limit = 2 * names->count};
    bool indexed = nn_name_index_all(&index, names, repeated);
    nn_name_index_free(&index);
    return indexed;
}

/* A number's value, or else a top bit and the first seven bytes. */
static uint64_t sort_key(nn_span name) {
    uint64_t key = 0;
    if (nn_parse_plain_number(name, &key))
        return key;
    key = 1;
    for (size_t i = 0; i < 7; i++)
        key = key << 8 | (i < name.length ? (uint8_t)name.data[i] : 0);
    return key << 7;
}

static int compare_names(const void *a, const void *b, void *names) {
    return strcmp(nn_strings_get(names, *(const uint32_t *)a),
                  nn_strings_get(names, *(const uint32_t *)b));
}

bool nn_sort_names(const nn_strings *names, uint32_t *order) {
    uint32_t in_order = 0;
    for (uint64_t least = 0, key;
         in_order < names->count && (key = sort_key(nn_name_at(names, in_order))) >= least;
         in_order++) {
        order[in_order] = in_order;
        least = key + 1;
    }
    if (in_order == names->count)
        return true;
    nn_sortable items;
    bool created = nn_sortable_create(&items, names->count, true);
    size_t count = created ? names->count : 0;
    for (uint32_t place = 0; place < count; place++) {
        items.keys[place] = sort_key(nn_name_at(names, place));
        items.payloads[place].index = place;
    }
    nn_sort(&items, count, 0);
    for (size_t start = 0, end = 0; start < count; start = end) {
        for (; end < count && items.keys[end] == items.keys[start]; end++)
            order[end] = (uint32_t)items.payloads[end].index;
        if (end - start > 1)
            nn_sort_indices(order + start, end - start, compare_names, names);
    }
    nn_sortable_free(&items);
    return created;
}
