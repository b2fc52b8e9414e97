#include "base/sort.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"

constexpr int DIGIT_BITS = 11;
constexpr int DIGITS = 1 << DIGIT_BITS;

bool nn_sortable_create(nn_sortable *items, size_t capacity, bool with_payloads) {
    *items = (nn_sortable){.keys = nn_allocate(capacity, sizeof(uint64_t)),
                           .spare_keys = nn_allocate(capacity, sizeof(uint64_t))};
    if (with_payloads) {
        items->payloads = nn_allocate(capacity, sizeof(nn_payload));
        items->spare_payloads = nn_allocate(capacity, sizeof(nn_payload));
    }
    return items->keys && items->spare_keys &&
           (!with_payloads || (items->payloads && items->spare_payloads));
}

void nn_sortable_free(nn_sortable *items) {
    free(items->keys);
    free(items->spare_keys);
    free(items->payloads);
    free(items->spare_payloads);
}

static void sort_by_digit(nn_sortable *items, size_t count, unsigned shift) {
    nn_sortable in = *items;
    uint32_t next[DIGITS + 1] = {};
    for (size_t i = 0; i < count; i++)
        next[(in.keys[i] >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        next[digit] += next[digit - 1];
    for (size_t i = 0; i < count; i++) {
        uint32_t place = next[(in.keys[i] >> shift) % DIGITS]++;
        in.spare_keys[place] = in.keys[i];
        if (in.payloads)
            in.spare_payloads[place] = in.payloads[i];
    }
    *items = (nn_sortable){.keys = in.spare_keys,
                           .spare_keys = in.keys,
                           .payloads = in.spare_payloads,
                           .spare_payloads = in.payloads};
}

void nn_sort(nn_sortable *items, size_t count, unsigned ignored_bits) {
    assert(count <= UINT32_MAX);
    const uint64_t *keys = items->keys;
    uint64_t varying = 0;
    bool sorted = true;
    for (size_t i = 1; i < count; i++) {
        varying |= keys[i] ^ keys[i - 1];
        sorted &= keys[i - 1] >> ignored_bits <= keys[i] >> ignored_bits;
    }
    for (unsigned shift = ignored_bits; !sorted && shift < 64 && varying >> shift;
         shift += DIGIT_BITS) {
        shift += (unsigned)__builtin_ctzll(varying >> shift);
        sort_by_digit(items, count, shift);
    }
}

static int compare_numbers(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* A default test's samples fit on the stack as keys. A double's bits are in order once a negative
 * one's are all flipped, and a positive one's sign. */
void nn_sort_numbers(double *numbers, size_t count) {
    const uint64_t sign = UINT64_C(1) << 63;
    uint64_t keys[2][1024];
    if (count < NN_COUNT(*keys) / 4 || count > NN_COUNT(*keys)) {
        qsort(numbers, count, sizeof *numbers, compare_numbers);
        return;
    }
    nn_sortable items = {.keys = memcpy(keys[0], numbers, count * sizeof *numbers),
                         .spare_keys = keys[1]};
    for (size_t i = 0; i < count; i++)
        items.keys[i] ^= items.keys[i] & sign ? UINT64_MAX : sign;
    nn_sort(&items, count, 0);
    for (size_t i = 0; i < count; i++)
        items.keys[i] ^= items.keys[i] & sign ? sign : UINT64_MAX;
    memcpy(numbers, items.keys, count * sizeof *numbers);
}
