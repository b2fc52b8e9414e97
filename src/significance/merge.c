/* Joining the shards of a run. */
#include <stdio.h>

#include "io/document.h"
#include "significance/run.h"

typedef struct share {
    const nn_run *run;
    size_t start, end; /* as numbers of samples, were no null an enumeration */
    char name[200];
} share;

static int compare_starts(const void *first, const void *second) {
    const share *a = first, *b = second;
    return a->start != b->start ? (a->start > b->start) - (a->start < b->start)
                                : (a->end > b->end) - (a->end < b->end);
}

static nullnet_status check_share(const share *own, const share *first, nullnet_error *error) {
    const char *key = nn_runs_differ_in(own->run, first->run, "samples")   ? "--samples"
                      : nn_runs_differ_in(own->run, first->run, "version") ? "version of nullnet"
                                                                           : nullptr;
    nullnet_error how;
    nn_error_set(&how, "they differ in their %s", key ? key : "");
    if (key || nn_runs_differ(own->run, first->run, &how))
        return NN_FAIL(error, NULLNET_BAD_INPUT, "%s and %s are not of one run: %s", first->name,
                       own->name, how.message);
    return own->run->result.partial
               ? NN_FAIL(error, NULLNET_BAD_INPUT, "%s was interrupted; finish it with --resume",
                         own->name)
               : NULLNET_OK;
}

/* By their numbers where the gap is whole shards of its neighbour's size. */
static void name_gap(size_t start, size_t end, const nullnet_test_options *neighbour,
                     const char *separator, nullnet_error *error) {
    size_t total = neighbour->samples, shards = neighbour->shard_count;
    size_t first = (start * shards + total - 1) / total, last = (end * shards + total - 1) / total;
    if (total * first / shards != start || total * last / shards != end)
        nn_error_append(error, "%s samples %zu to %zu", separator, start + 1, end);
    else if (last - first > 8)
        nn_error_append(error, "%s shards %zu/%zu to %zu/%zu", separator, first + 1, shards, last,
                        shards);
    else
        for (size_t shard = first; shard < last; shard++)
            nn_error_append(error, "%s shard %zu/%zu", shard == first ? separator : ",", shard + 1,
                            shards);
}

static nullnet_status check_coverage(const share *shares, size_t count, nullnet_error *error) {
    for (size_t i = 1; i < count; i++)
        if (shares[i].start < shares[i - 1].end)
            return NN_FAIL(error, NULLNET_BAD_INPUT, "%s and %s overlap: both have sample %zu",
                           shares[i - 1].name, shares[i].name, shares[i].start + 1);
    size_t gaps = 0;
    for (size_t i = 0; i <= count; i++) {
        const nullnet_test_options *options = &shares[NN_MIN(i, count - 1)].run->result.options;
        size_t start = i > 0 ? shares[i - 1].end : 0,
               end = i < count ? shares[i].start : options->samples;
        if (start < end && gaps++ == 0)
            nn_error_set(error, "the run is incomplete; missing");
        if (start < end)
            name_gap(start, end, options, gaps == 1 ? ":" : ",", error);
    }
    return gaps ? NULLNET_BAD_INPUT : NULLNET_OK;
}

static nullnet_status join(const share *shares, size_t count, const nullnet_graph *graph,
                           nn_run **run, nullnet_error *error) {
    const nn_run *first = shares[0].run;
    json_t *header = nn_json_set(json_deep_copy(first->header), "shard", json_pack("[ii]", 1, 1));
    if (graph)
        header = nn_json_set(header, "graph", nn_origin_record(nullnet_graph_origin(graph)));
    nullnet_status status = nn_run_create(header, nullptr, run, error);
    if (status == NULLNET_OK)
        status = nn_copy_rows(*run, first, error);
    for (size_t null = 0; status == NULLNET_OK && null < first->result.null_count; null++) {
        size_t total = 0;
        for (size_t i = 0; i < count; i++)
            total += shares[i].run->draws[null].count;
        if (!nn_make_room_like(*run, null, total, first))
            return nn_no_memory(error);
        for (size_t i = 0; i < count; i++)
            if (!nn_draws_append(&(*run)->draws[null], &shares[i].run->draws[null]))
                return NN_FAIL(error, NULLNET_BAD_INPUT,
                               "the draws of %s do not follow on from the others'", shares[i].name);
    }
    return status == NULLNET_OK ? nn_conclude(*run, error) : status;
}

nullnet_status nn_merge(const nullnet_result *const *shards, const char *const *names, size_t count,
                        const nullnet_graph *graph, nullnet_result **result, nullnet_error *error) {
    *result = nullptr;
    if (count == 0)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "there are no runs to merge");
    share *shares = nn_allocate(count, sizeof *shares);
    if (!shares)
        return nn_no_memory(error);
    nullnet_status status = NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && i < count; i++) {
        const nullnet_test_options *options = &shards[i]->options;
        shares[i] = (share){.run = nn_run_of(shards[i]),
                            .start = options->samples * (options->shard - 1) / options->shard_count,
                            .end = options->samples * options->shard / options->shard_count};
        if (names)
            snprintf(shares[i].name, sizeof shares[i].name, "%s", names[i]);
        else
            snprintf(shares[i].name, sizeof shares[i].name, "run %zu", i + 1);
        status = check_share(&shares[i], shares, error);
    }
    if (status == NULLNET_OK) {
        qsort(shares, count, sizeof *shares, compare_starts);
        status = check_coverage(shares, count, error);
    }
    nn_run *run = nullptr;
    if (status == NULLNET_OK)
        status = join(shares, count, graph, &run, error);
    free(shares);
    return nn_hand_over(run, status, result);
}

nullnet_status nullnet_merge(const nullnet_result *const *shards, const char *const *names,
                             size_t count, nullnet_result **result, nullnet_error *error) {
    return nn_merge(shards, names, count, nullptr, result, error);
}
