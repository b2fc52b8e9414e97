/* Reports on a fit. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "generate/surface.h"
#include "render/grid.h"
#include "render/render.h"
#include "render/words.h"

constexpr int MOST_BLOCKS_SHOWN = 40;
constexpr int MOST_MATRIX_COLUMNS = 12;
constexpr int MEMBERS_SHOWN = 5;

static uint32_t nodes_of(const nullnet_fit *fit) {
    return nullnet_graph_edges(fit->nodes)->nodes;
}

static const char *name_of(const nullnet_fit *fit, uint32_t node) {
    return nullnet_graph_node_name(fit->nodes, node);
}

static json_t *label_of(const nullnet_fit *fit, uint32_t node) {
    return !fit->labels || fit->labels[node] == NULLNET_NO_LABEL ? json_null()
                                                                 : json_integer(fit->labels[node]);
}

static json_t *square_of(const double *values, size_t k) {
    json_t *rows = values ? json_array() : json_null();
    for (size_t a = 0; values && a < k; a++)
        rows = nn_json_append(rows, nn_json_numbers(values + a * k, k));
    return rows;
}

/* A number for each node, or with a `width`, a row of them. */
static json_t *by_node(const nullnet_fit *fit, const double *values, size_t width) {
    json_t *object = values ? json_object() : json_null();
    for (uint32_t node = 0; values && node < nodes_of(fit); node++)
        object = nn_json_set(object, name_of(fit, node),
                             width ? nn_json_numbers(values + node * width, width)
                                   : nn_json_number(values[node]));
    return object;
}

static json_t *communities_of(const nullnet_fit *fit) {
    json_t *communities = fit->memberships ? json_array() : json_null();
    const nullnet_membership *at = fit->memberships;
    for (uint32_t i = 0; at && i < fit->k; i++) {
        json_t *members = json_object();
        for (const nullnet_membership *end = at + fit->sizes[i]; at < end; at++)
            members = nn_json_set(members, name_of(fit, at->node), json_real(at->propensity));
        communities = nn_json_append(communities, members);
    }
    return communities;
}

static json_t *document(const nn_report *report) {
    const nullnet_fit *fit = report->result;
    const nullnet_edge_list *shape = nullnet_graph_edges(fit->nodes);
    json_t *names = json_array(), *labels = fit->labels ? json_object() : json_null(),
           *sizes = json_array();
    for (uint32_t node = 0; node < shape->nodes; node++) {
        names = nn_json_append(names, json_string(name_of(fit, node)));
        labels =
            fit->labels ? nn_json_set(labels, name_of(fit, node), label_of(fit, node)) : labels;
    }
    for (uint32_t block = 0; block < fit->k; block++)
        sizes = nn_json_append(sizes, json_integer(fit->sizes[block]));
    const nn_field fields[] = {
        {"format", json_string("nullnet-fit")},
        {"format_version", json_integer(NULLNET_FIT_FORMAT_VERSION)},
        {"version", json_string(nullnet_version())},
        {"graph", nn_graph_record(report->graph)},
        {"model", json_string(fit->model)},
        {"method", json_string(fit->method)},
        {"seed", json_integer((json_int_t)fit->seed)},
        {"k", json_integer(fit->k)},
        {"k_was_found", json_boolean(fit->k_was_found)},
        {"k_at_limit", json_boolean(fit->k_at_limit)},
        {"log_likelihood", nn_json_number(fit->log_likelihood)},
        {"description_length", nn_json_number(fit->description_length)},
        {"evidence", nn_json_number(fit->evidence)},
        {"nmi", nn_json_number(fit->nmi)},
        {"ari", nn_json_number(fit->ari)},
        {"sizes", sizes},
        {"matrix", square_of(fit->matrix, fit->k)},
        {"rates", square_of(fit->rates, fit->k)},
        {"spectrum", nn_json_numbers(fit->spectrum, fit->spectrum_count)},
        {"gap", nn_json_number(fit->gap)},
        {"bulk_edge", nn_json_number(fit->bulk_edge)},
        {"background", nn_json_number(fit->background)},
        {"communities", communities_of(fit)},
        {"kind", json_string(nullnet_kind_name(shape->kind))},
        {"first_mode", json_integer(shape->first_mode)},
        {"nodes", names},
        {"labels", labels},
        {"confidence", by_node(fit, fit->confidence, 0)},
        {"theta", by_node(fit, fit->theta, 0)},
        {"in_theta", by_node(fit, fit->in_theta == fit->theta ? nullptr : fit->in_theta, 0)},
        {"embedding", by_node(fit, fit->embedding, fit->dimensions)},
    };
    return nn_json_record(fields, NN_COUNT(fields));
}

static void tabulate_nodes(const nullnet_fit *fit, nn_tables *tables) {
    nullnet_column blocks = NN_COLUMN("block", *fit->labels, sizeof *fit->labels);
    bool *unlabelled = NN_TAKE(&tables->arena, nodes_of(fit), bool);
    for (uint32_t node = 0; unlabelled && node < nodes_of(fit); node++)
        unlabelled[node] = fit->labels[node] == NULLNET_NO_LABEL;
    blocks.missing = unlabelled;
    nn_add_column(tables, blocks);
    const char *names[] = {"confidence", "theta", "in_theta"};
    const double *columns[] = {fit->confidence, fit->theta,
                               fit->in_theta == fit->theta ? nullptr : fit->in_theta};
    for (size_t i = 0; i < NN_COUNT(names); i++)
        if (columns[i])
            nn_add_column(tables, NN_COLUMN(names[i], *columns[i], sizeof(double)));
    for (size_t i = 0; fit->embedding && i < fit->dimensions; i++) {
        char name[32];
        snprintf(name, sizeof name, "x%zu", i + 1);
        nn_add_column(tables, NN_COLUMN(nn_keep_text(tables, name), fit->embedding[i],
                                        fit->dimensions * sizeof(double)));
    }
}

static void tabulate(const nn_report *report, nn_tables *tables) {
    const nullnet_fit *fit = report->result;
    size_t rows = fit->labels ? nodes_of(fit) : fit->membership_count;
    nn_begin_table(tables, rows);
    const char **names = NN_ADD_CELLS(tables, "node", const char *);
    for (size_t i = 0; names && i < rows; i++)
        names[i] = name_of(fit, fit->labels ? (uint32_t)i : fit->memberships[i].node);
    if (fit->labels) {
        tabulate_nodes(fit, tables);
    } else {
        NN_ADD_FIELD(tables, fit->memberships, community);
        NN_ADD_FIELD(tables, fit->memberships, propensity);
    }
}

static void print_evidence(FILE *out, double nats) {
    if (nats <= 0) {
        fputs("There is no evidence for these blocks: one block explains the network as well.\n",
              out);
        return;
    }
    fprintf(out, "The evidence for these blocks against one block is %s: %.1f nats.%s\n",
            nats < 3    ? "weak"
            : nats < 10 ? "moderate"
            : nats < 30 ? "strong"
                        : "very strong",
            nats, nats < 30 ? " For a p-value, test the metric block-evidence." : "");
}

static void print_confidence(FILE *out, const nullnet_fit *fit) {
    double sum = 0, sure = 0, count = 0;
    for (uint32_t node = 0; node < nodes_of(fit); node++) {
        sum += isnan(fit->confidence[node]) ? 0 : fit->confidence[node];
        sure += fit->confidence[node] >= 0.9;
        count += !isnan(fit->confidence[node]);
    }
    if (count > 0)
        fprintf(out, "Labels have a mean confidence of %.2f, and %.0f%% have 0.9 or more.\n",
                sum / count, 100 * sure / count);
}

void nn_print_fit_summary(FILE *out, const nullnet_fit *fit) {
    const char *unit = fit->labels ? "block" : "community";
    fprintf(out, "%s, by the method '%s': %u %s%s, %s. Log-likelihood %.1f.\n",
            !fit->labels             ? "Overlapping communities"
            : fit->rates             ? "Degree-corrected block model"
            : nn_fit_is_graphon(fit) ? "Network histogram"
                                     : "Block model",
            fit->method, fit->k, fit->labels || fit->k == 1 ? unit : "communities",
            fit->labels ? nn_plural(fit->k) : "",
            fit->k_was_found ? "a number that was found"
            : fit->labels    ? "as given"
                             : "within the limit given",
            round(10 * fit->log_likelihood) / 10 + 0.0);
    if (fit->k > 1 && !isnan(fit->evidence))
        print_evidence(out, fit->evidence);
    if (fit->k > 1 && fit->confidence)
        print_confidence(out, fit);
    if (!isnan(fit->background))
        fprintf(out, "Any pair is also linked with chance %.3g.\n", fit->background);
    if (!isnan(fit->nmi))
        fprintf(out, "Against the attribute: NMI %.3f, adjusted Rand index %.3f.\n", fit->nmi,
                fit->ari);
}

static void print_spectrum(FILE *out, const nullnet_fit *fit) {
    size_t shown = NN_MIN(fit->spectrum_count, fit->k + 3);
    fputs("Spectrum:", out);
    for (size_t i = 0; i < shown; i++)
        fprintf(out, "%s %.3f", i == fit->k ? " |" : "", fit->spectrum[i]);
    if (!isnan(fit->gap))
        fprintf(out, "; the gap is %.3f", fit->gap);
    fprintf(out, isnan(fit->bulk_edge) ? ".\n" : ", and chance reaches about %.3f.\n",
            fit->bulk_edge);
}

void nn_print_fit_notes(FILE *out, const nullnet_graph *graph, const nullnet_fit *fit) {
    size_t unlabelled = 0;
    for (uint32_t node = 0; fit->labels && node < nodes_of(fit); node++)
        unlabelled += fit->labels[node] == NULLNET_NO_LABEL;
    if (unlabelled > 0)
        fprintf(out, "%zu isolated node%s in no block.\n", unlabelled,
                unlabelled == 1 ? " is" : "s are");
    if (fit->k_at_limit)
        fputs("The search came near the most blocks that it can find, and there may be more.\n",
              out);
    if (graph && nullnet_graph_edges(graph)->weights)
        fputs("The weights were not used: a fit counts every edge alike.\n", out);
}

static void add_members(nn_grid *grid, const nullnet_fit *fit, uint32_t block,
                        size_t first_membership) {
    char line[256] = "";
    size_t shown = 0, count = fit->labels ? nodes_of(fit) : fit->sizes[block];
    for (uint32_t i = 0; i < count && shown < MEMBERS_SHOWN; i++)
        if (!fit->labels || fit->labels[i] == block)
            snprintf(line + strlen(line), sizeof line - strlen(line), "%s%s", shown++ ? ", " : "",
                     name_of(fit, fit->labels ? i : fit->memberships[first_membership + i].node));
    nn_grid_add(grid, "%s%s", line, fit->sizes[block] > shown ? ", ..." : "");
}

bool nn_print_blocks(FILE *out, const nullnet_fit *fit, nn_grid_printer *print) {
    size_t columns = !fit->matrix ? 0 : fit->k <= MOST_MATRIX_COLUMNS ? fit->k : 1;
    char alignment[MOST_MATRIX_COLUMNS + 4] = "";
    alignment[2 + columns] = 'l';
    nn_grid grid = {.alignment = memset(alignment, 'r', 2 + columns)};
    nn_grid_add(&grid, fit->labels ? "block" : "community");
    nn_grid_add(&grid, "nodes");
    for (size_t b = 0; b < columns; b++)
        nn_grid_add(&grid, columns == fit->k ? "to %zu" : "within", b);
    nn_grid_add(&grid, "members");
    for (size_t a = 0, first = 0; a < NN_MIN(fit->k, MOST_BLOCKS_SHOWN); first += fit->sizes[a++]) {
        nn_grid_add(&grid, "%zu", a);
        nn_grid_add(&grid, "%u", fit->sizes[a]);
        for (size_t b = 0; b < columns; b++)
            nn_grid_add_number(&grid, fit->matrix[a * fit->k + (columns == fit->k ? b : a)], 3);
        add_members(&grid, fit, (uint32_t)a, first);
    }
    fputc('\n', out);
    bool printed = print(&grid, out);
    if (fit->k > MOST_BLOCKS_SHOWN)
        fprintf(out, "And %u more.\n", fit->k - MOST_BLOCKS_SHOWN);
    return printed;
}

static void print_heading(FILE *out, const nn_report *report) {
    if (report->graph)
        nn_print_graph_line(out, nullnet_graph_origin(report->graph));
    nn_print_fit_summary(out, report->result);
}

static void print_ending(FILE *out, const nn_report *report) {
    const nullnet_fit *fit = report->result;
    fprintf(out, "Seed %llu.\n", (unsigned long long)fit->seed);
    nn_print_fit_notes(out, report->graph, fit);
}

static void print_notes(FILE *out, const nn_report *report) {
    print_heading(out, report);
    print_ending(out, report);
}

static bool print_table(FILE *out, const nn_report *report) {
    const nullnet_fit *fit = report->result;
    print_heading(out, report);
    if (fit->spectrum)
        print_spectrum(out, fit);
    bool printed = nn_print_blocks(out, fit, nn_grid_print);
    fprintf(out, "\n%s--csv lists every node, and --json the whole fit. ",
            fit->matrix ? "The figures are edge probabilities. " : "");
    print_ending(out, report);
    return printed;
}

const nn_report_kind nn_fit_report = {.print_table = print_table,
                                      .print_notes = print_notes,
                                      .document = document,
                                      .tabulate = tabulate};

nullnet_status nullnet_report_fit(const nullnet_graph *graph, const nullnet_fit *fit,
                                  nullnet_style style, char **out, nullnet_error *error) {
    nn_report report = {.kind = &nn_fit_report, .result = fit, .graph = graph};
    return nn_render_text(&report, style, out, error);
}
