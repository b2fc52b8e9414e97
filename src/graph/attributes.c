#include "graph/attributes.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/sort.h"
#include "base/span.h"
#include "platform/order.h"

/* So few values are groups, however they are numbered. */
constexpr size_t FEW_GROUPS = 12;

static int compare_values(const void *a, const void *b, void *attribute) {
    const char *x = nn_attribute_get(attribute, *(const uint32_t *)a);
    const char *y = nn_attribute_get(attribute, *(const uint32_t *)b);
    return strcmp(x ? x : "", y ? y : "");
}

nullnet_status nn_attribute_choose(const nullnet_graph *graph, const char *name,
                                   const nn_attribute **attribute, nullnet_error *error) {
    *attribute = name ? nn_attribute_find(graph, name, strlen(name)) : graph->attributes;
    if (name ? *attribute != nullptr : graph->attribute_count == 1)
        return NULLNET_OK;
    if (graph->attribute_count == 0)
        return NN_FAIL(
            error, NULLNET_BAD_INPUT,
            "the network has no node attributes; give a table of them with --attributes");
    nn_error_set(error, "name a node attribute with --attribute; choose from");
    for (size_t i = 0; i < graph->attribute_count; i++)
        nn_error_append(error, "%s %s", i == 0 ? ":" : ",", nullnet_graph_attribute_name(graph, i));
    return NULLNET_BAD_OPTION;
}

/* In the order of their texts. A radix sort by the first bytes settles most; `codes` has room for
 * twice the nodes. */
static void number_values(const nn_attribute *attribute, uint32_t nodes, nn_sortable *items,
                          uint32_t *codes) {
    uint32_t *order = codes + nodes, code = 0;
    for (uint32_t node = 0; node < nodes; node++) {
        const char *value = nn_attribute_get(attribute, node);
        items->keys[node] = node;
        for (int shift = 56; value && *value && shift >= 32; shift -= 8)
            items->keys[node] |= (uint64_t)(unsigned char)*value++ << shift;
    }
    nn_sort(items, nodes, 32);
    for (uint32_t first = 0, end = 0; first < nodes; first = end, code++) {
        uint64_t start = items->keys[first] >> 32;
        bool may_differ = start & 0xFF;
        for (; end < nodes && items->keys[end] >> 32 == start; end++)
            order[end] = (uint32_t)items->keys[end];
        if (may_differ)
            nn_sort_indices(order + first, end - first, compare_values, attribute);
        for (uint32_t i = first; i < end; i++) {
            code += may_differ && i > first &&
                    compare_values(&order[i - 1], &order[i], (void *)attribute) != 0;
            codes[order[i]] = start ? code : NULLNET_NO_LABEL;
        }
    }
}

nullnet_status nn_attribute_codes(const nullnet_graph *graph, const char *name, uint32_t **codes,
                                  nullnet_error *error) {
    const nn_attribute *attribute;
    nullnet_status status = nn_attribute_choose(graph, name, &attribute, error);
    if (status != NULLNET_OK)
        return status;
    uint32_t nodes = graph->list.nodes;
    nn_sortable items;
    bool allocated = nn_sortable_create(&items, nodes, false);
    *codes = allocated ? nn_allocate(2 * (size_t)nodes, sizeof **codes) : nullptr;
    if (*codes)
        number_values(attribute, nodes, &items, *codes);
    nn_sortable_free(&items);
    return *codes ? NULLNET_OK : nn_no_memory(error);
}

nullnet_status nn_attribute_numbers(const nullnet_graph *graph, const char *name, double **numbers,
                                    nullnet_error *error) {
    const nn_attribute *attribute;
    nullnet_status status = nn_attribute_choose(graph, name, &attribute, error);
    if (status == NULLNET_OK && !(*numbers = nn_allocate(graph->list.nodes, sizeof **numbers)))
        return nn_no_memory(error);
    for (uint32_t node = 0; status == NULLNET_OK && node < graph->list.nodes; node++) {
        const char *value = nn_attribute_get(attribute, node);
        (*numbers)[node] = NAN;
        if (value && !nn_parse_number(nn_span_of(value), false, &(*numbers)[node]))
            status = NN_FAIL(error, NULLNET_BAD_INPUT,
                             "the attribute '%.80s' of node '%.80s' is '%.80s', which is not a "
                             "number; attribute-assortativity takes categories",
                             attribute->name, nullnet_graph_node_name(graph, node), value);
    }
    return status;
}

/* Codes are whole numbers that repeat: a few of any size, or a run from 0 or 1 with few gaps. */
static bool are_codes(double *numbers, size_t count) {
    size_t distinct = 0;
    bool whole = true;
    nn_sort_numbers(numbers, count);
    for (size_t i = 0; i < count; i++) {
        distinct += i == 0 || numbers[i] != numbers[i - 1];
        whole &= numbers[i] == floor(numbers[i]);
    }
    if (distinct < 3 || !whole)
        return distinct < 3;
    bool is_run = fabs(numbers[0]) <= 1 && numbers[count - 1] <= 1.25 * (double)distinct;
    return is_run ? 4 * distinct <= 3 * count : distinct <= FEW_GROUPS && 2 * distinct <= count;
}

/* A slip in a few cells does not make a column of measurements into categories. */
nullnet_status nn_is_measurement(const nullnet_graph *graph, const char *name, bool *measured,
                                 nullnet_error *error) {
    const nn_attribute *attribute;
    *measured = false;
    if (nn_attribute_choose(graph, name, &attribute, nullptr) != NULLNET_OK)
        return NULLNET_OK;
    double *numbers = nn_allocate(graph->list.nodes, sizeof *numbers);
    if (!numbers)
        return nn_no_memory(error);
    size_t count = 0, texts = 0;
    for (uint32_t node = 0; node < graph->list.nodes; node++) {
        const char *value = nn_attribute_get(attribute, node);
        if (value)
            *(nn_parse_number(nn_span_of(value), false, &numbers[count]) ? &count : &texts) += 1;
    }
    *measured = count >= 4 * texts && !are_codes(numbers, count);
    free(numbers);
    return NULLNET_OK;
}

nullnet_status nn_has_categories(const nullnet_graph *graph, const char *name, bool *has,
                                 nullnet_error *error) {
    bool measured = false;
    nullnet_status status =
        !name && graph->has_attribute_table
            ? nn_is_measurement(nullnet_graph_whole(graph), nullptr, &measured, error)
            : NULLNET_OK;
    *has = name || (graph->has_attribute_table && !measured);
    return status;
}
