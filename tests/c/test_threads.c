/* Independent calls on several threads, and single calls that use several. `make sanitize` also
 * runs these under ThreadSanitizer. */
#include <stdatomic.h>
#include <stdio.h>

#include "base/text.h"
#include "platform/threads.h"
#include "support/jobs.h"
#include "support/support.h"

constexpr int THREADS = 3;

typedef struct callers {
    atomic_size_t count;
    char *reports[THREADS][JOB_COUNT];
} callers;

static void do_every_job(void *shared) {
    callers *callers = shared;
    char **reports =
        callers->reports[atomic_fetch_add_explicit(&callers->count, 1, memory_order_relaxed)];
    for (size_t job = 0; job < JOB_COUNT; job++)
        do_job(job, &reports[job], nullptr);
}

static void independent_calls_get_the_same_answers(void **state) {
    static callers callers;
    nn_run_team(THREADS, do_every_job, &callers);
    assert_int_equal(callers.count, THREADS);
    assert_non_null(callers.reports[0][0]);
    for (size_t job = 0; job < JOB_COUNT; job++) {
        for (size_t i = THREADS; callers.reports[0][job] && i-- > 0;) {
            assert_string_equal(callers.reports[i][job], callers.reports[0][job]);
            free(callers.reports[i][job]);
        }
    }
}

/* Makes one call, and returns all that it found as text, for the caller to free. */
typedef char *call_fn(const nullnet_graph *graph, const nullnet_run_options *run);

/* Frees the graph. Each test's graph is large enough for the call to share its work out. */
static void assert_same_on_several_threads(call_fn *call, nullnet_graph *graph) {
    char *alone = call(graph, &(nullnet_run_options){.seed = 1, .threads = 1});
    char *together = call(graph, &(nullnet_run_options){.seed = 1, .threads = THREADS});
    assert_string_equal(together, alone);
    free(alone);
    free(together);
    nullnet_graph_free(graph);
}

static nullnet_graph *graph_with(uint32_t nodes, size_t pairs) {
    nullnet_random random = stream(1);
    return random_graph(&random, nodes, pairs, false);
}

static char *text_of(nullnet_result *result) {
    char *text;
    assert_ok(nullnet_result_format(result, &text, nullptr));
    nullnet_result_free(result);
    return text;
}

static char *test_until_decided(const nullnet_graph *graph, const nullnet_run_options *run) {
    nullnet_test_options options = with_samples(5000);
    options.stop_early = true;
    nullnet_result *result = result_of(graph, "degree", "clustering assortativity", options, *run);
    assert_true(result->nulls[0].stopped_early);
    return text_of(result);
}

static void a_test_stops_early_at_the_same_sample(void **state) {
    assert_same_on_several_threads(test_until_decided, graph_with(150, 600));
}

static char *test_each_node(const nullnet_graph *graph, const nullnet_run_options *run) {
    nullnet_test_options options = with_samples(60);
    options.metrics.per_node = true;
    return text_of(result_of(graph, "degree", "clustering betweenness", options, *run));
}

static void a_test_of_each_node_is_the_same(void **state) {
    assert_same_on_several_threads(test_each_node, graph_with(150, 600));
}

static const char SAVED[] = "test_threads.run.json";

static nullnet_result *take_saved_run(void) {
    nullnet_result *result;
    assert_ok(nullnet_result_read(SAVED, &result, nullptr));
    assert_int_equal(remove(SAVED), 0);
    return result;
}

static nullnet_test_options saving(size_t samples) {
    nullnet_test_options options = with_samples(samples);
    options.save = SAVED;
    options.force = true;
    return options;
}

static char *test_and_save(const nullnet_graph *graph, const nullnet_run_options *run) {
    nullnet_result_free(result_of(graph, "degree", "clustering", saving(100), *run));
    return text_of(take_saved_run());
}

static void a_saved_run_is_the_same(void **state) {
    assert_same_on_several_threads(test_and_save, graph_with(150, 600));
}

typedef struct watcher {
    nn_thread caller;
    unsigned reports_left; /* once samples are being drawn */
    bool strayed;
} watcher;

static bool watch(const nullnet_progress *progress, void *data) {
    watcher *watcher = data;
    watcher->strayed |= !nn_is_this_thread(watcher->caller);
    return strcmp(progress->stage, "degree") != 0 || progress->done <= THREADS ||
           --watcher->reports_left > 0;
}

static void assert_begins_a_whole_run(const nullnet_graph *graph, nullnet_result *part) {
    size_t samples = part->nulls[0].samples;
    assert_true(part->partial && samples > 0);
    nullnet_result *whole = result_of(graph, "degree", "clustering", with_samples(samples),
                                      (nullnet_run_options){.seed = 1, .threads = 1});
    assert_memory_equal(part->nulls[0].rows[0].values, whole->nulls[0].rows[0].values,
                        samples * sizeof(double));
    nullnet_result_free(whole);
    nullnet_result_free(part);
}

/* Three reports take long enough for the run to be stored while the other threads go on. */
static void a_cancelled_test_keeps_and_saves_its_first_samples(void **state) {
    nullnet_graph *graph = graph_with(150, 600);
    watcher watcher = {.caller = nn_this_thread(), .reports_left = 3};
    nullnet_run_options run = {
        .seed = 1, .threads = THREADS, .progress = watch, .progress_data = &watcher};
    assert_begins_a_whole_run(graph, result_of(graph, "degree", "clustering", saving(500000), run));
    assert_begins_a_whole_run(graph, take_saved_run());
    assert_false(watcher.strayed);
    nullnet_graph_free(graph);
}

static char *measure(const nullnet_graph *graph, const char *name, nullnet_metric_options options,
                     const nullnet_run_options *run) {
    const nullnet_metric *metric = nullnet_metric_find(name, nullptr);
    options.list = &metric;
    options.count = 1;
    nullnet_measurement *values;
    char *text;
    assert_ok(nullnet_measure(graph, &options, run, &values, nullptr));
    assert_ok(nullnet_report_measurement(graph, values, NULLNET_STYLE_JSON, &text, nullptr));
    nullnet_measurement_free(values);
    return text;
}

static char *measure_distances(const nullnet_graph *graph, const nullnet_run_options *run) {
    return measure(graph, "path-length", (nullnet_metric_options){.sources = NULLNET_ALL_SOURCES},
                   run);
}

static char *estimate_distances(const nullnet_graph *graph, const nullnet_run_options *run) {
    return measure(graph, "path-length", (nullnet_metric_options){.sources = 64}, run);
}

static char *measure_betweenness(const nullnet_graph *graph, const nullnet_run_options *run) {
    return measure(graph, "betweenness", (nullnet_metric_options){.per_node = true}, run);
}

static char *measure_triangles(const nullnet_graph *graph, const nullnet_run_options *run) {
    return measure(graph, "clustering", (nullnet_metric_options){}, run);
}

static void triangles_are_the_same(void **state) {
    assert_same_on_several_threads(measure_triangles, graph_with(20000, 70000));
    assert_same_on_several_threads(measure_triangles, graph_with(5000, 70000));
}

static void distances_are_the_same(void **state) {
    assert_same_on_several_threads(measure_distances, graph_with(5000, 15000));
    assert_same_on_several_threads(estimate_distances, graph_with(5000, 15000));
    assert_same_on_several_threads(measure_betweenness, graph_with(400, 5000));
}

static nullnet_status print_sample(const nullnet_sample *sample, void *stream,
                                   nullnet_error *error) {
    for (size_t i = 0; i < sample->graph.count; i++)
        fprintf(stream, "%u-%u ", sample->graph.edges[i].from, sample->graph.edges[i].to);
    return NULLNET_OK;
}

static char *draw_samples(const nullnet_graph *graph, const nullnet_run_options *run) {
    nn_text text;
    char *edges;
    assert_ok(nn_text_open(&text, nullptr));
    assert_ok(nullnet_sample_null(graph, nullptr, &(nullnet_null_options){}, 20, run, print_sample,
                                  text.stream, nullptr, nullptr));
    assert_ok(nn_text_close(&text, &edges, nullptr));
    return edges;
}

static void samples_are_the_same(void **state) {
    assert_same_on_several_threads(draw_samples, graph_with(500, 3000));
}

static char *sweep(const nullnet_graph *unused, const nullnet_run_options *run) {
    nullnet_sweep_options options = {.model = nullnet_model_named("gnp"),
                                     .parameter = "p",
                                     .values = (double[]){0.02, 0.1},
                                     .value_count = 2,
                                     .samples = 100};
    options.model.nodes = 100;
    nullnet_sweep_result *result;
    char *text;
    assert_ok(nullnet_sweep(&options, run, &result, nullptr));
    assert_ok(nullnet_report_sweep(result, NULLNET_STYLE_JSON, &text, nullptr));
    nullnet_sweep_free(result);
    return text;
}

static void a_sweep_is_the_same(void **state) {
    assert_same_on_several_threads(sweep, nullptr);
}

static char *count_pattern(const nullnet_graph *graph, const nullnet_run_options *run) {
    nullnet_subject subject = {.graph = graph};
    nullnet_hom_options options = {.pattern = "K3,3", .per_node = true};
    nullnet_hom_result *result;
    char *text;
    assert_ok(nullnet_hom(&subject, &options, run, &result, nullptr));
    assert_ok(nullnet_report_hom(&subject, result, NULLNET_STYLE_JSON, &text, nullptr));
    nullnet_hom_result_free(result);
    return text;
}

static void a_count_of_a_pattern_is_the_same(void **state) {
    assert_same_on_several_threads(count_pattern, graph_with(150, 3000));
}

static bool in_two_dense_blocks(uint32_t u, uint32_t v) {
    return (u * 31 + v * 17 + u * v) % 101 < (u % 2 == v % 2 ? 80U : 10U);
}

static char *fit_blocks(const nullnet_graph *graph, const nullnet_run_options *run) {
    nullnet_fit_options options = {.model = "blocks", .method = "spectral", .k = 2};
    nullnet_fit *fit;
    char *text;
    assert_ok(nullnet_fit_model(graph, &options, run, &fit, nullptr));
    assert_ok(nullnet_report_fit(graph, fit, NULLNET_STYLE_JSON, &text, nullptr));
    nullnet_fit_free(fit);
    return text;
}

static void a_fit_is_the_same(void **state) {
    assert_same_on_several_threads(fit_blocks, graph_where(800, in_two_dense_blocks));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(independent_calls_get_the_same_answers),
        cmocka_unit_test(a_test_stops_early_at_the_same_sample),
        cmocka_unit_test(a_test_of_each_node_is_the_same),
        cmocka_unit_test(a_saved_run_is_the_same),
        cmocka_unit_test(a_cancelled_test_keeps_and_saves_its_first_samples),
        cmocka_unit_test(triangles_are_the_same),
        cmocka_unit_test(distances_are_the_same),
        cmocka_unit_test(samples_are_the_same),
        cmocka_unit_test(a_sweep_is_the_same),
        cmocka_unit_test(a_count_of_a_pattern_is_the_same),
        cmocka_unit_test(a_fit_is_the_same),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
