/* Whether a simple graph has given degrees. The conditions of Erdos and Gallai, of Fulkerson, Chen
 * and Anstee, and of Gale and Ryser all say the same thing: for every k, the k nodes with the most
 * edges to place must find room for them. */
#include "base/memory.h"
#include "graph/degrees.h"
#include "graph/graph.h"

static unsigned long long sum_of(const uint32_t *numbers, uint32_t count) {
    unsigned long long sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += numbers[i];
    return sum;
}

nullnet_edge_list nn_shape_of_degrees(const nullnet_degrees *degrees) {
    bool two_mode = degrees->kind == NULLNET_TWO_MODE;
    return (nullnet_edge_list){.kind = degrees->kind,
                               .nodes =
                                   degrees->first_count + (two_mode ? degrees->second_count : 0),
                               .first_mode = two_mode ? degrees->first_count : 0,
                               .count = sum_of(degrees->first, degrees->first_count) /
                                        (degrees->kind == NULLNET_UNDIRECTED ? 2 : 1)};
}

nullnet_status nn_check_degree_sums(const nullnet_degrees *degrees, nullnet_error *error) {
    if (!nullnet_kind_name(degrees->kind))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "the kind is not a nullnet_kind");
    unsigned long long first = sum_of(degrees->first, degrees->first_count);
    bool directed = degrees->kind == NULLNET_DIRECTED;
    if (degrees->kind == NULLNET_UNDIRECTED && first % 2 == 1)
        return NN_FAIL(error, NULLNET_BAD_INPUT, "the degrees sum to %llu, which is odd", first);
    if (directed && degrees->first_count != degrees->second_count)
        return NN_FAIL(error, NULLNET_BAD_INPUT, "there are %u out-degrees but %u in-degrees",
                       degrees->first_count, degrees->second_count);
    unsigned long long second = degrees->kind == NULLNET_UNDIRECTED
                                    ? first
                                    : sum_of(degrees->second, degrees->second_count);
    if (first != second)
        return NN_FAIL(error, NULLNET_BAD_INPUT, "the %s sum to %llu, but the %s to %llu",
                       directed ? "out-degrees" : "degrees of the first mode", first,
                       directed ? "in-degrees" : "degrees of the second", second);
    nullnet_edge_list shape = nn_shape_of_degrees(degrees);
    return nn_check_size(NN_MAX(shape.nodes, degrees->first_count), shape.count, error);
}

static nullnet_status no_room(nullnet_kind kind, uint32_t k, uint64_t needed, uint64_t room,
                              nullnet_error *error) {
    return NN_FAIL(error, NULLNET_BAD_INPUT,
                   "the %s condition fails at k = %u: the k largest %s sum to %llu, but there is "
                   "room for only %llu",
                   kind == NULLNET_UNDIRECTED ? "Erdős-Gallai"
                   : kind == NULLNET_DIRECTED ? "Fulkerson-Chen-Anstee"
                                              : "Gale-Ryser",
                   k,
                   kind == NULLNET_DIRECTED   ? "out-degrees"
                   : kind == NULLNET_TWO_MODE ? "degrees of the first mode"
                                              : "degrees",
                   (unsigned long long)needed, (unsigned long long)room);
}

/* A receiver of degree d has room for min(d, k) edges from k senders, and one fewer if it is among
 * them and would take one from each. `work` has 5 * (size + 1) entries, and starts as zeros. */
static nullnet_status check_room(const nullnet_degrees *degrees, uint32_t size, uint32_t *work,
                                 nullnet_error *error) {
    size_t stride = (size_t)size + 1;
    uint32_t *capped = work, *order = work + stride, *receivers = work + 2 * stride,
             *among_senders = work + 3 * stride;
    bool undirected = degrees->kind == NULLNET_UNDIRECTED,
         loopless = degrees->kind != NULLNET_TWO_MODE;
    const uint32_t *intake = undirected ? degrees->first : degrees->second;
    uint32_t receiver_count = undirected ? degrees->first_count : degrees->second_count;
    for (uint32_t node = 0; node < degrees->first_count; node++)
        capped[node] = NN_MIN(degrees->first[node], size);
    nn_order_by_degree(capped, size, order, work + 4 * stride);
    for (uint32_t node = 0; node < receiver_count; node++)
        receivers[NN_MIN(intake[node], size)]++;

    uint64_t needed = 0, room = 0, taking_k = receiver_count, senders_taking_k = 0;
    for (uint32_t k = 1; k <= degrees->first_count && capped[order[k - 1]] > 0; k++) {
        uint32_t sender = order[k - 1];
        needed += degrees->first[sender];
        room += taking_k -= receivers[k - 1];
        senders_taking_k -= among_senders[k - 1];
        if (loopless && intake[sender] >= k) {
            senders_taking_k++;
            among_senders[NN_MIN(intake[sender], size)]++;
        }
        if (needed > room - senders_taking_k)
            return no_room(degrees->kind, k, needed, room - senders_taking_k, error);
    }
    return NULLNET_OK;
}

static nullnet_status check_connectable(const nullnet_degrees *degrees, nullnet_error *error) {
    nullnet_edge_list shape = nn_shape_of_degrees(degrees);
    if (shape.kind != NULLNET_UNDIRECTED)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "connectedness is checked only for undirected degrees");
    for (uint32_t node = 0; shape.nodes > 1 && node < shape.nodes; node++)
        if (degrees->first[node] == 0)
            return NN_FAIL(error, NULLNET_BAD_INPUT, "no connected graph has a node of degree 0");
    if (shape.count + 1 < shape.nodes)
        return NN_FAIL(
            error, NULLNET_BAD_INPUT,
            "a connected graph on %u nodes needs at least %u edges, and these degrees give %zu",
            shape.nodes, shape.nodes - 1, shape.count);
    return NULLNET_OK;
}

nullnet_status nullnet_degrees_check(const nullnet_degrees *degrees, bool connected,
                                     nullnet_error *error) {
    nullnet_status status = nn_check_degree_sums(degrees, error);
    if (status != NULLNET_OK)
        return status;
    uint32_t size = NN_MAX(degrees->first_count,
                           degrees->kind == NULLNET_UNDIRECTED ? 0 : degrees->second_count);
    uint32_t *work = nn_allocate_zeroed(5 * ((size_t)size + 1), sizeof *work);
    status = work ? check_room(degrees, size, work, error) : nn_no_memory(error);
    free(work);
    return status == NULLNET_OK && connected ? check_connectable(degrees, error) : status;
}

nullnet_status nullnet_degrees_realise(const nullnet_degrees *degrees, nullnet_graph **graph,
                                       nullnet_error *error) {
    *graph = nullptr;
    nullnet_status status = nullnet_degrees_check(degrees, false, error);
    if (status != NULLNET_OK)
        return status;
    nullnet_edge_list list = nn_shape_of_degrees(degrees);
    nullnet_edge *edges = nn_allocate(list.count, sizeof *edges);
    list.edges = edges;
    status = edges && nn_havel_hakimi(degrees, edges)
                 ? nullnet_graph_create(&list, nullptr, graph, error)
                 : nn_no_memory(error);
    free(edges);
    return status;
}
