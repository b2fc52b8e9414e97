/* Saved runs of format version 1, which release 0.1.0 wrote. */
#include <string.h>

#include "null/sampler.h"
#include "significance/run.h"

#define UNSOUND(cause) "release 0.1.0 " cause ", so p can be too small; run the test again."

/* The nulls that have changed since. */
static const struct {
    const char *name, *holds_fixed, *caveat;
} OLD_NULLS[] = {
    {"configuration", "the degree of every node, counting loops and repeated edges",
     UNSOUND("simplified the data before it drew samples, and the samples again")},
    {"chung-lu", "the degree of every node, on average",
     UNSOUND("took the data's degrees for their own expectations")},
    {"strength", nullptr, UNSOUND("restored strengths by annealing, which has no known law")},
    {"blocks", nullptr, UNSOUND("held the likeliest labels fixed")},
    {"graphon", "every node's degree and place in a fitted graphon, and the edges between places",
     UNSOUND("tested a single histogram")},
};

static bool is_giant(const json_t *document) {
    size_t i;
    json_t *note;
    json_array_foreach(json_object_get(json_object_get(document, "graph"), "notes"), i, note)
        if (json_is_string(note) && strstr(json_string_value(note), "outside the giant component"))
            return true;
    return false;
}

static json_t *law_of(const json_t *document, const char *name, const json_t *draws) {
    const nullnet_null *null = name ? nullnet_null_find(name, nullptr) : nullptr;
    const char *holds_fixed = null ? null->holds_fixed : nullptr;
    const char *caveat = null && null->start == NULLNET_START_BEFORE_GIANT && is_giant(document)
                             ? UNSOUND("randomised the giant component alone")
                             : nullptr;
    const json_t *facts = json_object_get(draws, "facts");
    bool has_given_blocks = json_integer_value(json_object_get(facts, "blocks")) > 0 &&
                            !json_is_true(json_object_get(facts, "blocks_were_fitted"));
    for (size_t i = 0; null && !has_given_blocks && i < NN_COUNT(OLD_NULLS); i++) {
        if (strcmp(name, OLD_NULLS[i].name) == 0) {
            holds_fixed = OLD_NULLS[i].holds_fixed ? OLD_NULLS[i].holds_fixed : holds_fixed;
            caveat = OLD_NULLS[i].caveat;
        }
    }
    const nn_field fields[] = {
        {"holds_fixed", nn_json_text(holds_fixed)},
        {"revision", json_integer(0)},
        {"randomises", json_incref(json_object_get(document, "fingerprint"))},
        {"caveat", nn_json_text(caveat)}};
    return nn_json_record(fields, NN_COUNT(fields));
}

/* Returns the observed values. */
static json_t *upgrade_rows(json_t *rows) {
    json_t *observed = json_array(), *row;
    size_t v;
    json_array_foreach(rows, v, row) {
        const char *name = json_string_value(json_object_get(row, "metric"));
        const nullnet_metric *metric = name && json_is_true(json_object_get(row, "built_in"))
                                           ? nullnet_metric_find(name, nullptr)
                                           : nullptr;
        bool reads_weights = !metric || metric->needs & NULLNET_NEED_WEIGHTS;
        bool set = json_object_set_new(row, "reads_weights", json_boolean(reads_weights)) == 0;
        observed =
            nn_json_append(observed, set ? json_incref(json_object_get(row, "value")) : nullptr);
    }
    return observed;
}

/* Returns how many changes failed. Nodes were corrected for false discoveries. */
static int upgrade_options(json_t *document) {
    json_t *options = json_object_get(document, "options");
    const char *command = nn_text_at(document, "command");
    bool by_vertex = json_is_true(json_object_get(options, "labelled")),
         per_node = json_is_true(json_object_get(options, "per-node"));
    return json_object_set_new(options, "labelled", json_string(by_vertex ? "vertex" : "stub")) +
           json_object_set_new(options, "correction", json_string(per_node ? "fdr" : "max")) +
           (command
                ? json_object_set_new(document, "command", nn_upgrade_command(command, per_node))
                : 0);
}

static json_t *diagnostics_of(const json_t *draws) {
    json_t *errors = json_object_get(draws, "strength_errors");
    return json_pack("{sO*}", "strength_error", json_is_array(errors) ? errors : nullptr);
}

bool nn_upgrade_run(json_t *document) {
    if (json_integer_value(json_object_get(document, "format_version")) > 1)
        return true;
    json_t *nulls = json_object_get(json_object_get(document, "options"), "null"),
           *draws = json_object_get(document, "draws"), *laws = json_array(), *item;
    /* Weights were hidden from every null unless all kept them. */
    bool with_weights =
        json_is_true(json_object_get(json_object_get(document, "graph"), "weighted"));
    size_t i;
    json_array_foreach(nulls, i, item) {
        const char *name = json_string_value(json_array_get(item, 0));
        const nullnet_null *null = name ? nullnet_null_find(name, nullptr) : nullptr;
        with_weights &= !null || null->uses;
        laws = nn_json_append(laws, law_of(document, name, json_array_get(draws, i)));
    }
    json_t *observed = upgrade_rows(json_object_get(document, "rows"));
    int failures = upgrade_options(document) + json_object_set_new(document, "laws", laws) +
                   json_object_set_new(document, "helpers", json_integer(0)) +
                   json_object_set_new(document, "format_version", json_integer(2));
    json_array_foreach(draws, i, item)
        if (!json_is_null(item))
            failures += json_object_set(item, "observed", observed) +
                        json_object_set_new(item, "diagnostics", diagnostics_of(item)) +
                        json_object_set_new(item, "with_weights", json_boolean(with_weights));
    json_decref(observed);
    return failures == 0;
}
