/* What identifies a run: its graph, seed and options. A new run writes them down
 * and reads them back, so that it is in every way like one that was saved. */
#include <stdio.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/text.h"
#include "graph/graph.h"
#include "io/cohort.h"
#include "io/document.h"
#include "io/surroundings.h"
#include "metric/panel.h"
#include "null/degree.h"
#include "null/sampler.h"
#include "request/groups.h"
#include "significance/run.h"

static uint64_t hash_of(const nullnet_graph *graph) {
    const nullnet_edge_list *list = &graph->list;
    uint32_t shape[] = {list->kind, list->nodes, list->first_mode};
    uint64_t hash = XXH3_64bits(shape, sizeof shape);
    hash = XXH3_64bits_withSeed(list->edges, list->count * sizeof *list->edges, hash);
    hash = XXH3_64bits_withSeed(list->weights,
                                list->weights ? list->count * sizeof *list->weights : 0, hash);
    hash = XXH3_64bits_withSeed(graph->names.bytes, graph->names.used, hash);
    for (size_t i = 0; i < graph->attribute_count; i++) {
        for (uint32_t node = 0; node < list->nodes; node++) {
            const char *value = nn_attribute_get(&graph->attributes[i], node);
            hash = XXH3_64bits_withSeed(value, value ? strlen(value) : 0, hash);
        }
    }
    return hash;
}

/* Of all that a null's samples depend on: the graph that it starts from, and the steps that remain.
 */
static uint64_t hash_for_null(const nullnet_graph *graph, const nullnet_null *null) {
    const nullnet_graph *start = nn_graph_to_randomise(graph, null->start);
    uint64_t hash = hash_of(start);
    if (null == &nn_null_configuration && start->surplus_count > 0)
        hash = XXH3_64bits_withSeed(start->surplus, start->surplus_count * sizeof *start->surplus,
                                    hash);
    for (; graph != start; graph = graph->parent)
        hash = XXH3_64bits_withSeed(&graph->step.amount, sizeof graph->step.amount,
                                    hash + graph->step.kind);
    return hash;
}

nullnet_status nn_check_surroundings(const nullnet_graph *graph,
                                     const nullnet_null_options *options,
                                     nn_surroundings *surroundings, nullnet_error *error) {
    uint64_t *hash = &surroundings->hash;
    nn_barring account = {};
    const nullnet_graph *whole = nullnet_graph_whole(graph);
    nullnet_edge_list pairs;
    nn_place *places = nullptr;
    nullnet_status status = nn_read_forbidden(
        options, nn_graph_to_randomise(graph, NULLNET_START_BEFORE_GIANT), &pairs, &account, error);
    char unmatched[160] = "";
    if (account.unmatched > 0)
        snprintf(unmatched, sizeof unmatched,
                 "; the network has no place for %zu more, as with '%s'", account.unmatched,
                 account.example);
    if (nn_forbids(options))
        snprintf(surroundings->note, sizeof surroundings->note,
                 "no sample links the %zu forbidden pair%s%s.", pairs.count, nn_plural(pairs.count),
                 unmatched);
    if (status == NULLNET_OK && (options->coordinates.path || options->coordinates.table))
        status = nn_read_places(&options->coordinates, whole, &places, error);
    *hash = status == NULLNET_OK && pairs.count > 0
                ? XXH3_64bits(pairs.edges, pairs.count * sizeof *pairs.edges)
                : 0;
    if (status == NULLNET_OK && places)
        *hash = XXH3_64bits_withSeed(places, whole->list.nodes * sizeof *places, *hash);
    free((void *)pairs.edges);
    free(places);
    return status;
}

/* Of any sets, second network or cohort; 0 if there are none. */
static uint64_t hash_of_company(const nn_panel *panel) {
    const nn_sets *sets = &panel->sets;
    uint64_t hash =
        sets->first_count + (panel->options->against ? 3 * hash_of(panel->options->against) : 0);
    for (size_t i = 0; panel->cohort && i < panel->cohort->grouping.count; i++) {
        const nn_grouping *grouping = &panel->cohort->grouping;
        const uint64_t own[] = {hash_of(panel->cohort->graphs[i]), grouping->is_second[i],
                                grouping->is_paired};
        hash = XXH3_64bits_withSeed(own, sizeof own, hash);
    }
    for (size_t i = 0; i < sets->count; i++)
        hash = XXH3_64bits_withSeed(&sets->sets[i].key, sizeof(uint64_t), hash);
    return hash;
}

static json_t *fingerprint(uint64_t hash) {
    return json_sprintf("%016llx", (unsigned long long)hash);
}

static json_t *metric_record(const nullnet_metric *metric, const char *part) {
    return json_pack("{so sb so}", "metric", nn_json_text(metric->name), "built_in",
                     nn_metric_is_built_in(metric), "part", nn_json_text(part));
}

static json_t *request_record(const nullnet_metric_options *metrics) {
    json_t *list = json_array(), *patterns = json_array();
    for (size_t i = 0; i < metrics->count; i++)
        list = nn_json_append(
            list, metric_record(metrics->list[i], metrics->parts ? metrics->parts[i] : nullptr));
    for (size_t i = 0; i < metrics->pattern_count; i++)
        patterns = nn_json_append(patterns, nn_json_text(metrics->patterns[i]));
    return json_pack("{so so si sI}", "metrics", list, "patterns", patterns, "size", metrics->size,
                     "sources", (json_int_t)metrics->sources);
}

static json_t *options_record(const nullnet_test_options *options,
                              const nullnet_measurement *observed) {
    const nullnet_null *const *nulls = options->nulls;
    json_t *list = json_array();
    for (size_t i = 0; i < options->null_count; i++)
        list = nn_json_append(list,
                              json_pack("[so]", nulls[i]->name, nn_json_text(nulls[i]->sampler)));
    json_t *record = json_pack("{so sI}", "null", list, "sources", (json_int_t)observed->sources);
    const nullnet_option *option;
    for (const nullnet_option_group *const *group = NN_SAVED_GROUPS; *group; group++)
        NN_FOR_EACH_OPTION(option, *group)
            if (option->traits & NULLNET_OPTION_SAVED)
                record = nn_json_set(record, option->name,
                                     nn_option_record(option, nn_struct_of(*group, options)));
    return record;
}

static json_t *law_record(const nn_question_asked *question, const nullnet_null *null) {
    static const char ON_CORRELATIONS[] =
        "these weights are correlations, and even those of pure noise are more clustered than this "
        "null makes them, so it cannot show that the network is more than chance; --null spectrum "
        "can.";
    static const char ON_FOLDED[] =
        "these weights look like correlations that lost their signs. If they are, even pure noise "
        "differs from this null, so it cannot show that the network is more than chance.";
    const char *caveat =
        null->start == NULLNET_START_MEASURED         ? nullptr
        : question->weights == NN_FOLDED_CORRELATIONS ? ON_FOLDED
        : question->weights != NN_PLAIN_WEIGHTS && null->start != NULLNET_START_WHOLE
            ? ON_CORRELATIONS
            : nullptr;
    char caveats[sizeof ON_CORRELATIONS + sizeof question->surroundings->note];
    const char *note = question->surroundings->note;
    snprintf(caveats, sizeof caveats, "%s%s%s", caveat ? caveat : "", caveat && *note ? " " : "",
             note);
    const nn_field fields[] = {{"holds_fixed", nn_json_text(null->holds_fixed)},
                               {"revision", json_integer(null->revision)},
                               {"randomises", fingerprint(hash_for_null(question->graph, null))},
                               {"caveat", nn_json_text(*caveats ? caveats : nullptr)}};
    return nn_json_record(fields, NN_COUNT(fields));
}

json_t *nn_header_of(const nn_question_asked *question) {
    const nullnet_test_options *options = question->options;
    const nullnet_measurement *observed = question->observed;
    json_t *laws = json_array();
    for (size_t i = 0; i < options->null_count; i++)
        laws = nn_json_append(laws, law_record(question, options->nulls[i]));
    const nn_field fields[] = {
        {"format", json_string("nullnet-run")},
        {"format_version", json_integer(NULLNET_RUN_FORMAT_VERSION)},
        {"version", json_string(nullnet_version())},
        {"command", nn_json_text(options->command)},
        {"graph", nn_origin_record(nullnet_graph_origin(question->graph))},
        {"fingerprint", fingerprint(hash_of(question->graph) ^ question->surroundings->hash ^
                                    hash_of_company(question->panel))},
        {"seed", json_integer((json_int_t)observed->seed)},
        {"samples", json_integer((json_int_t)options->samples)},
        {"shard", json_pack("[II]", (json_int_t)NN_MAX(options->shard, 1),
                            (json_int_t)NN_MAX(options->shard_count, 1))},
        {"options", options_record(options, observed)},
        {"request", request_record(&options->metrics)},
        {"laws", laws},
        {"uses_weights", json_boolean(observed->uses_weights)},
        {"attribute", nn_json_text(observed->attribute)},
        {"label_caveat", nn_json_text(question->label_caveat)},
        {"note", nn_json_text(observed->note)},
        {"pairs", nn_pairs_record(question->panel)},
        {"modules", nn_modules_record(question->panel)},
        {"cohort", nn_cohort_record(question->panel)},
        {"helpers", json_integer((json_int_t)observed->helper_count)}};
    return nn_json_record(fields, NN_COUNT(fields));
}

static const char **texts_of(nn_run *run, const json_t *array) {
    const char **texts = NN_TAKE(&run->arena, json_array_size(array), const char *);
    for (size_t i = 0; texts && i < json_array_size(array); i++)
        texts[i] = json_is_string(json_array_get(array, i))
                       ? json_string_value(json_array_get(array, i))
                       : "?";
    return texts;
}

static bool read_origin(nn_run *run) {
    json_t *graph = json_object_get(run->header, "graph"), *modes, *notes;
    json_int_t nodes, edges, loops, repeats;
    int directed, weighted;
    if (json_unpack(graph, "{sI sI sb so sb sI sI so}", "nodes", &nodes, "edges", &edges,
                    "directed", &directed, "modes", &modes, "weighted", &weighted, "loops_dropped",
                    &loops, "repeats_merged", &repeats, "notes", &notes) != 0)
        return false;
    nullnet_kind kind = directed               ? NULLNET_DIRECTED
                        : json_is_array(modes) ? NULLNET_TWO_MODE
                                               : NULLNET_UNDIRECTED;
    const char *format = nn_text_at(graph, "format");
    run->result.origin = (nullnet_origin){
        .source = format ? nn_text_at(graph, "source") : nullptr,
        .format = format,
        .shape = {.kind = kind,
                  .nodes = (uint32_t)nodes,
                  .first_mode = (uint32_t)json_integer_value(json_array_get(modes, 0)),
                  .count = (size_t)edges},
        .weighted = weighted,
        .loops_dropped = (size_t)loops,
        .repeats_merged = (size_t)repeats,
        .note_count = json_array_size(notes),
        .notes = texts_of(run, notes)};
    return true;
}

static bool read_request(nn_run *run) {
    json_t *list, *patterns, *record;
    json_int_t sources;
    nullnet_metric_options *metrics = &run->result.options.metrics;
    if (json_unpack(run->header, "{s{so so si sI}}", "request", "metrics", &list, "patterns",
                    &patterns, "size", &metrics->size, "sources", &sources) != 0)
        return false;
    const nullnet_metric **found =
        NN_TAKE(&run->arena, json_array_size(list), const nullnet_metric *);
    const char **parts = NN_TAKE(&run->arena, json_array_size(list), const char *);
    metrics->list = found;
    metrics->parts = parts;
    metrics->patterns = texts_of(run, patterns);
    metrics->pattern_count = json_array_size(patterns);
    metrics->sources = (uint32_t)sources;
    json_array_foreach(list, metrics->count, record) {
        if (run->arena.failed || !(found[metrics->count] = nn_read_metric(run, record, nullptr)))
            return false;
        parts[metrics->count] = nn_text_at(record, "part");
    }
    return true;
}

static bool read_nulls(nn_run *run, const json_t *list) {
    nullnet_result *result = &run->result;
    size_t count = json_array_size(list);
    const nullnet_null **nulls = NN_TAKE(&run->arena, count, const nullnet_null *);
    nullnet_null *stubs = NN_TAKE(&run->arena, count, nullnet_null);
    result->nulls = NN_TAKE(&run->arena, count, nullnet_null_result);
    run->draws = NN_TAKE(&run->arena, count, nn_draws);
    if (run->arena.failed)
        return false;
    result->options.nulls = nulls;
    result->options.null_count = result->null_count = count;
    for (size_t i = 0; i < count; i++) {
        const json_t *pair = json_array_get(list, i),
                     *law = json_array_get(json_object_get(run->header, "laws"), i);
        const char *name = json_string_value(json_array_get(pair, 0)),
                   *sampler = json_string_value(json_array_get(pair, 1)),
                   *holds_fixed = nn_text_at(law, "holds_fixed");
        if (!name || !law)
            return false;
        /* The result describes the null as it was when the samples were drawn. */
        stubs[i] =
            (nullnet_null){.name = name,
                           .sampler = sampler,
                           .holds_fixed = holds_fixed ? holds_fixed : "what its author chose",
                           .kinds = NULLNET_ANY_KIND};
        const nullnet_null *found = nullnet_null_find(name, nullptr);
        nulls[i] = found ? nn_null_by_sampler(found, sampler) : &stubs[i];
        bool is_current =
            json_integer_value(json_object_get(law, "revision")) == nulls[i]->revision;
        result->nulls[i].null = is_current ? nulls[i] : &stubs[i];
        result->nulls[i].caveat = nn_text_at(law, "caveat");
    }
    result->label_caveat = nn_text_at(run->header, "label_caveat");
    return count > 0;
}

static bool read_options(nn_run *run) {
    nullnet_test_options *options = &run->result.options;
    const json_t *record = json_object_get(run->header, "options");
    json_int_t samples, shard, shards;
    if (json_unpack(run->header, "{ss sI s[II]}", "version", &run->result.version, "samples",
                    &samples, "shard", &shard, &shards) != 0)
        return false;
    const nullnet_option *option;
    for (const nullnet_option_group *const *group = NN_SAVED_GROUPS; *group; group++)
        NN_FOR_EACH_OPTION(option, *group)
            if (option->traits & NULLNET_OPTION_SAVED &&
                !nn_read_option(option, json_object_get(record, option->name),
                                nn_struct_of(*group, options)))
                return false;
    options->samples = (size_t)samples;
    options->correction = options->correction ? options->correction : NULLNET_CORRECT_MAX;
    options->shard = (size_t)shard;
    options->shard_count = (size_t)shards;
    options->command = nn_text_at(run->header, "command");
    return options->alpha > 0 && options->alpha < 1 && samples >= 1 &&
           samples <= NULLNET_MAX_SAMPLES && shard >= 1 && shard <= shards && shards <= samples &&
           read_nulls(run, json_object_get(record, "null")) && read_request(run);
}

nullnet_status nn_run_create(json_t *header, nullnet_measurement *observed, nn_run **out,
                             nullnet_error *error) {
    nn_run *run = *out = header ? calloc(1, sizeof *run) : nullptr;
    if (!run) {
        json_decref(header);
        nullnet_measurement_free(observed);
        return nn_no_memory(error);
    }
    run->header = header;
    run->result.observed = observed;
    bool read = read_origin(run) && read_options(run) && (!observed || nn_list_pairs(run));
    if (run->arena.failed)
        return nn_no_memory(error);
    return read ? NULLNET_OK : NN_FAIL(error, NULLNET_BAD_INPUT, "its options are damaged");
}
