/* Triangles at each node. */
#ifndef NN_METRIC_TRIANGLES_H
#define NN_METRIC_TRIANGLES_H

#include <nullnet/graph.h>

#include "base/job.h"
#include "base/kernel.h"
#include "base/memory.h"

typedef struct nn_triangle_space {
    nn_scratch matrix, hubs, columns, parted, lists, higher, marks;
} nn_triangle_space;

/* The graph is simple and has its degrees. O(m^1.5) at worst. Given a job, it uses its threads.
 * False if memory ran out, or that was cancelled. */
typedef bool nn_count_triangles_fn(const nullnet_edge_list *graph, nn_triangle_space *space,
                                   nullnet_job *job, uint64_t *triangles);
NN_DECLARE_KERNEL(nn_count_triangles_fn, nn_count_triangles);

/* Its two stages. The first counts the triangles that have a hub, into zeros, and leaves in `graph`
 * the edges that have none. The second adds their triangles; `ends` is the sum of the degrees. */
bool NN_KERNEL(nn_count_hub_triangles)(nullnet_edge_list *graph, nn_triangle_space *space,
                                       uint64_t *triangles);
bool NN_KERNEL(nn_add_listed_triangles)(const nullnet_edge_list *graph, size_t ends,
                                        nn_triangle_space *space, nullnet_job *job,
                                        uint64_t *triangles);

#endif
