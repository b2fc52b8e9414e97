#include "metric/workspace.h"

#include <assert.h>
#include <stdio.h>

#include "metric/arithmetic.h"

static void *take_with(void *(*reserve)(nn_scratch *, size_t, size_t), nullnet_workspace *workspace,
                       size_t count, size_t size) {
    assert(workspace->taken < NN_MOST_TAKEN);
    void *array = workspace->taken < NN_MOST_TAKEN
                      ? reserve(&workspace->space->taken[workspace->taken++], count, size)
                      : nullptr;
    workspace->ran_out |= !array;
    return array;
}

void *nn_take(const nullnet_view *view, size_t count, size_t size) {
    return take_with(nn_scratch_reserve, view->workspace, count, size);
}

void *nn_take_zeroed(const nullnet_view *view, size_t count, size_t size) {
    return take_with(nn_scratch_zeroed, view->workspace, count, size);
}

nn_sortable nn_take_sortable(const nullnet_view *view, size_t count) {
    return (nn_sortable){.keys = nn_take(view, count, sizeof(uint64_t)),
                         .spare_keys = nn_take(view, count, sizeof(uint64_t)),
                         .payloads = nn_take(view, count, sizeof(nn_payload)),
                         .spare_payloads = nn_take(view, count, sizeof(nn_payload))};
}

void nn_sort_by_weight(const nullnet_edge_list *graph, nn_sortable *sorted) {
    for (size_t i = 0; i < graph->count; i++) {
        sorted->keys[i] = nn_bits_of(fabs(graph->weights[i]));
        sorted->payloads[i].index = i;
    }
    nn_sort(sorted, graph->count, 0);
}

nullnet_status nn_mean_over_nodes(const nullnet_view *view,
                                  nullnet_status (*per_node)(const nullnet_view *, double *),
                                  double *mean) {
    double *values = nn_take(view, view->graph.nodes, sizeof *values);
    nullnet_status status = values ? per_node(view, values) : NULLNET_NO_MEMORY;
    nn_sum sum = {};
    for (uint32_t node = 0; status == NULLNET_OK && node < view->graph.nodes; node++)
        nn_add(&sum, values[node]);
    *mean = nn_ratio(nn_total(sum), view->graph.nodes);
    return status;
}

static uint32_t *room_for_ranked(const nullnet_view *view, nn_scratch *scratch) {
    uint32_t *memory = nn_scratch_reserve(
        scratch, nn_ranked_words(view->graph.nodes, view->graph.count), sizeof *memory);
    view->workspace->ran_out |= !memory;
    return memory;
}

const nn_ranked *nn_view_ranked(const nullnet_view *view) {
    nullnet_workspace *workspace = view->workspace;
    uint32_t *memory =
        workspace->ranked.lists ? nullptr : room_for_ranked(view, &workspace->space->ranked);
    if (memory)
        workspace->ranked = nn_rank(&view->graph, memory);
    return &workspace->ranked;
}

const nn_ranked *nn_view_one_way(const nullnet_view *view, unsigned direction) {
    assert(direction == NN_OUT || direction == NN_IN);
    const nn_ranked *ranked = nn_view_ranked(view);
    if (!ranked->ties)
        return ranked;
    nn_ranked *one_way = &view->workspace->one_way[direction - NN_OUT];
    uint32_t *memory =
        one_way->lists
            ? nullptr
            : room_for_ranked(view, &view->workspace->space->one_way[direction - NN_OUT]);
    if (memory)
        *one_way = nn_ranked_one_way(ranked, direction, memory);
    return one_way;
}

void *nullnet_view_scratch(const nullnet_view *view, size_t bytes) {
    return nn_scratch_reserve(&view->workspace->space->for_metrics, bytes, 1);
}

bool nullnet_view_cancelled(const nullnet_view *view) {
    return nn_job_poll(view->workspace->job, nullptr) != NULLNET_OK;
}

bool nn_name_part(const char *const *names, size_t count, size_t index, char *name, size_t size) {
    if (index < count)
        snprintf(name, size, "%s", names[index]);
    return index < count;
}

double nn_grain_of_count(const nullnet_view *view, uint32_t node) {
    (void)view, (void)node;
    return 1;
}
