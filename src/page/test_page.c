/* The page of a test. */
#include <string.h>

#include "base/memory.h"
#include "metric/panel.h"
#include "page/figures.h"
#include "page/methods.h"
#include "render/excerpt.h"
#include "render/render.h"
#include "render/words.h"
#include "significance/run.h"
#include "significance/scores.h"

constexpr int FEW_FINDINGS = 9;
constexpr int MOST_FINDINGS = 5;
constexpr int MOST_TABLE_ROWS = 200;
constexpr int MOST_DISTRIBUTIONS = 16; /* for each null */
constexpr int FEW_PARTS = 3;

static void print_finding(FILE *out, const nullnet_value *value, const nullnet_row *row) {
    static const char *const words[NULLNET_VERDICT_TOO_FEW_SAMPLES + 1] = {
        [NULLNET_VERDICT_UNDEFINED] = "could not be tested",
        [NULLNET_VERDICT_NOT_SIGNIFICANT] = "is within what chance gives",
        [NULLNET_VERDICT_HIGH] = "is higher than chance",
        [NULLNET_VERDICT_LOW] = "is lower than chance",
        [NULLNET_VERDICT_LARGE] = "is farther from 0 than chance",
        [NULLNET_VERDICT_CONSTANT] = "is the same in every random graph",
        [NULLNET_VERDICT_TOO_FEW_SAMPLES] =
            "is beyond every random graph, but they are too few to be sure"};
    fprintf(out, value->alias ? "%s (%s)" : "%s", value->name, value->alias);
    fprintf(out, "%s %s",
            value->is_contrast ? ", as the first group's mean less the second's," : "",
            words[row->verdict]);
    if (row->verdict != NULLNET_VERDICT_UNDEFINED && row->verdict != NULLNET_VERDICT_CONSTANT)
        fprintf(out, ": %s, against %s on average (corrected p %s %.2g)",
                nn_number_words(row->observed, nn_digits_for(row)).text,
                nn_number_words(row->mean, nn_digits_for(row)).text,
                row->p_is_bound ? "at most" : "=", row->p_adjusted);
    fputs(".\n", out);
}

/* Of a long vector, only the significant parts that stand out most. */
static void print_findings(FILE *out, const nullnet_value *values, const nullnet_row *rows,
                           size_t count) {
    size_t significant = 0, printed = 0;
    for (size_t v = 0; v < count; v++) {
        size_t stronger = 0;
        bool stands_out = nn_is_significant(&rows[v]);
        for (size_t other = 0;
             stands_out && printed < MOST_FINDINGS && other < count && stronger < MOST_FINDINGS;
             other++)
            stronger += nn_is_significant(&rows[other]) && fabs(rows[other].z) > fabs(rows[v].z);
        significant += stands_out;
        if (count <= FEW_FINDINGS ||
            (stands_out && stronger < MOST_FINDINGS && printed++ < MOST_FINDINGS))
            print_finding(out, &values[v], &rows[v]);
    }
    if (count > FEW_FINDINGS && values->domain < NULLNET_DOMAIN_SET)
        fprintf(out, "In all, %zu of the %zu values of %s differ significantly from chance.\n",
                significant, count, values->metric->name);
}

static void add_findings(nn_page *page, const nullnet_result *result,
                         const nullnet_null_result *null) {
    nn_page_begin_lines(page);
    fprintf(page->out, "Against %s that hold fixed %s (the null model %s):",
            null->null->start == NULLNET_START_MEASURED ? "samples" : "random graphs",
            null->null->holds_fixed, null->null->name);
    nn_page_end_lines(page, "p");
    fputs("<ul>\n", page->out);
    nn_page_begin_lines(page);
    for (size_t first = 0, parts; first < result->observed->count; first += parts) {
        parts = nn_count_parts(result->observed, first);
        print_findings(page->out, result->observed->values + first, null->rows + first, parts);
    }
    nn_page_end_lines(page, "li");
    fputs("</ul>\n", page->out);
    if (!nn_has_caveat(null))
        return;
    nn_page_begin_lines(page);
    fputs("Note that ", page->out);
    nn_print_caveats(page->out, result, null, nullptr);
    nn_page_end_lines(page, "p");
}

static void add_notes(nn_page *page, const nullnet_result *result, nullnet_origin origin) {
    fputs("<div class=\"small\">\n", page->out);
    nn_page_begin_lines(page);
    nn_print_graph_line(page->out, origin);
    nn_print_test_notes(page->out, result);
    nn_page_end_lines(page, "p");
    fputs("</div>\n", page->out);
}

static void add_table(nn_page *page, const nullnet_result *result, const nullnet_null_result *null,
                      size_t total) {
    static const char *const headings[] = {"metric", "observed", "null mean",   "sd",
                                           "z",      "p",        "corrected p", "verdict"};
    nn_page_begin_lines(page);
    nn_print_null_heading(page->out, null);
    nn_page_end_lines(page, "p");
    nn_grid grid = {.alignment = "lrrrrrrl"};
    for (size_t i = 0; i < NN_COUNT(headings); i++)
        nn_grid_add(&grid, "%s", headings[i]);
    size_t shown = 0;
    for (size_t v = 0; v < result->observed->count && shown < MOST_TABLE_ROWS; v++) {
        const nullnet_row *row = &null->rows[v];
        if (!nn_is_worth_showing(result, null, v))
            continue;
        const double numbers[] = {row->observed, row->mean, row->sd,
                                  row->z,        row->p,    row->p_adjusted};
        if (isnan(row->observed_error))
            nn_grid_add(&grid, "%s%s", row->metric, row->estimate ? " (estimate)" : "");
        else
            nn_grid_add(&grid, "%s (estimate, error %.2g)", row->metric, row->observed_error);
        for (size_t i = 0; i < NN_COUNT(numbers); i++)
            nn_grid_add_number(&grid, numbers[i], i < 2 ? nn_digits_for(row) : 3);
        nn_grid_add(&grid, "%s", nn_verdict_words(row));
        shown++;
    }
    page->failed |= !nn_grid_print_html(&grid, page->out);
    if (shown < total)
        fprintf(page->out, "<p class=\"small\">--csv lists all %zu rows.</p>\n", total);
}

/* The cuts of several patterns would make no one curve. */
static nullnet_parts kind_of(const nullnet_value *value) {
    if (value->is_contrast && value->metric->parts == NULLNET_PARTS_MOTIFS)
        return NULLNET_PARTS_PLAIN;
    if (nn_cut_of(value))
        return value->metric->needs & NULLNET_NEED_PATTERN ? NULLNET_PARTS_PLAIN
                                                           : NULLNET_PARTS_CURVE;
    return value->domain == NULLNET_DOMAIN_NODE ? NULLNET_PARTS_PLAIN : value->metric->parts;
}

/* A long vector is shown whole in a figure of its own, and only its significant parts singly. */
static bool has_own_figure(const nullnet_result *result, size_t index, size_t parts) {
    bool significant = false;
    for (size_t null = 0; null < result->null_count; null++)
        significant |= nn_is_significant(&result->nulls[null].rows[index]);
    const nullnet_value *value = &result->observed->values[index];
    return (parts <= FEW_PARTS && !nn_cut_of(value)) || parts == 1 ||
           (value->is_contrast && value->part == 0) ||
           (kind_of(value) != NULLNET_PARTS_CURVE && significant);
}

static void add_figures(nn_page *page, const nullnet_result *result) {
    const nullnet_measurement *observed = result->observed;
    size_t singles[MOST_DISTRIBUTIONS], count = 0;
    fputs("<h2>Figures</h2>\n<div class=\"figures\">\n", page->out);
    for (size_t first = 0, parts; first < observed->count; first += parts) {
        parts = nn_count_parts(observed, first);
        nullnet_parts kind = kind_of(&observed->values[first]);
        for (size_t null = 0; null < result->null_count && parts > 1; null++) {
            if (kind == NULLNET_PARTS_MOTIFS)
                nn_draw_motif_profile(page, result, null, first, parts);
            if (kind == NULLNET_PARTS_CURVE)
                nn_draw_curve(page, result, null, first, parts);
        }
        for (size_t v = first; v < first + parts && count < MOST_DISTRIBUTIONS; v++)
            if (has_own_figure(result, v, parts))
                singles[count++] = v;
    }
    fputs("</div>\n<div class=\"figures\">\n", page->out);
    nn_draw_components(page, result);
    if (nn_cohort_of(result))
        nn_draw_backbone(page, result);
    for (size_t i = 0; i < count; i++) {
        nn_draw_groups(page, result, singles[i]);
        nn_draw_nulls_side_by_side(page, result, singles[i]);
    }
    for (size_t i = 0; i < count; i++)
        for (size_t null = 0; null < result->null_count; null++)
            nn_draw_distribution(page, result, null, singles[i]);
    for (size_t null = 0; null < result->null_count; null++) {
        nn_draw_lengths(page, &result->nulls[null]);
        nn_draw_trial(page, &result->nulls[null]);
    }
    nn_page_end_figures(page, count == MOST_DISTRIBUTIONS);
}

/* Sets and pairs are shown by their strongest rows against each null. */
static void add_ranked(nn_page *page, const nullnet_result *result, nn_arena *arena) {
    const nn_excerpt **strongest = NN_TAKE(arena, result->null_count, const nn_excerpt *);
    size_t most = MOST_TABLE_ROWS / nn_count_families(result->observed) + 1;
    for (size_t null = 0; !arena->failed && null < result->null_count; null++)
        strongest[null] = nn_strongest(result, null, most, arena);
    if (arena->failed)
        return;
    for (size_t null = 0; null < result->null_count; null++) {
        add_findings(page, &strongest[null]->result, &strongest[null]->null);
        nn_page_begin_lines(page);
        nn_print_tally_of(page->out, strongest[null]);
        nn_page_end_lines(page, "p");
    }
    add_notes(page, result, nn_without_folder(result->origin));
    fputs("<h2>Figures</h2>\n<div class=\"figures\">\n", page->out);
    nn_draw_module(page, result, &strongest[0]->result);
    nn_draw_backbone(page, result);
    for (size_t null = 0; null < result->null_count; null++) {
        const nullnet_result *own = &strongest[null]->result;
        for (size_t first = 0, parts; first < own->observed->count; first += parts) {
            parts = nn_count_parts(own->observed, first);
            nn_draw_ranking(page, own, first, parts);
            nn_draw_distribution(page, own, 0, first);
        }
        nn_draw_trial(page, &result->nulls[null]);
    }
    nn_page_end_figures(page, false);
    for (size_t null = 0; null < result->null_count; null++)
        add_table(page, &strongest[null]->result, &strongest[null]->null, strongest[null]->total);
}

static void add_one_network(nn_page *page, const nullnet_result *result) {
    if (result->pair_count > 0 || nn_has_set_rows(result->observed)) {
        nn_arena arena = {};
        add_ranked(page, result, &arena);
        page->failed |= arena.failed;
        nn_arena_free(&arena);
        return;
    }
    for (size_t null = 0; null < result->null_count; null++)
        add_findings(page, result, &result->nulls[null]);
    add_notes(page, result, nn_without_folder(result->origin));
    add_figures(page, result);
    for (size_t null = 0; null < result->null_count; null++)
        add_table(page, result, &result->nulls[null], result->observed->count);
}

static void print_tally(FILE *out, const nullnet_result *const *results, size_t count, size_t null,
                        const char *metric) {
    size_t verdicts[NULLNET_VERDICT_TOO_FEW_SAMPLES + 1] = {};
    for (size_t i = 0; i < count; i++) {
        const nullnet_row *row = nn_row_named(results[i], null, metric);
        verdicts[row ? row->verdict : NULLNET_VERDICT_UNDEFINED]++;
    }
    fprintf(out, "Against %s, %s is ", nn_name_of_nulls(results, count, null), metric);
    if (results[0]->options.tail == NULLNET_TAIL_ABS)
        fprintf(out, "farther from 0 than chance in %zu", verdicts[NULLNET_VERDICT_LARGE]);
    else
        fprintf(out, "higher than chance in %zu and lower in %zu", verdicts[NULLNET_VERDICT_HIGH],
                verdicts[NULLNET_VERDICT_LOW]);
    fprintf(out, " of the %zu networks in which it was tested.\n",
            count - verdicts[NULLNET_VERDICT_UNDEFINED]);
}

static void add_networks(nn_page *page, const nullnet_result *const *results, size_t count) {
    const nullnet_measurement *observed = results[0]->observed;
    size_t metrics = NN_MIN(observed->count, MOST_DISTRIBUTIONS);
    fputs("<ul>\n", page->out);
    nn_page_begin_lines(page);
    for (size_t null = 0; null < results[0]->null_count; null++)
        for (size_t v = 0; v < metrics; v++)
            print_tally(page->out, results, count, null, observed->values[v].name);
    nn_page_end_lines(page, "li");
    fputs("</ul>\n<h2>Figures</h2>\n<div class=\"figures\">\n", page->out);
    for (size_t v = 0; v < metrics; v++)
        for (size_t null = 0; null < results[0]->null_count; null++)
            nn_draw_networks_side_by_side(page, results, count, null, observed->values[v].name);
    nn_page_end_figures(page, metrics < observed->count);
    page->failed |= !nn_print_networks(page->out, results, count, nn_grid_print_html);
    for (size_t i = 0; i < count; i++)
        add_notes(page, results[i], nn_origin_for_page(results, count, i));
    fputs("<p>Run lengths are chosen for each network; those below are the first one's.</p>\n",
          page->out);
}

nullnet_status nullnet_page_of_tests(const nullnet_result *const *results, size_t count,
                                     nullnet_page **out, nullnet_error *error) {
    *out = nullptr;
    nullnet_status status = nn_check_alike(results, count, error);
    if (status != NULLNET_OK)
        return status;
    nn_page page;
    char several[48];
    snprintf(several, sizeof several, "%zu networks", count);
    status = nn_page_open(&page, "Tests of",
                          count > 1                  ? several
                          : nn_cohort_of(results[0]) ? "two groups of networks"
                                                     : nn_short_network_name(results[0]->origin),
                          error);
    if (status != NULLNET_OK)
        return status;
    fputs("<h2>Findings</h2>\n", page.out);
    if (count == 1)
        add_one_network(&page, results[0]);
    else
        add_networks(&page, results, count);
    nn_add_command(&page, results[0]->options.command, results[0]->version,
                   results[0]->observed->seed, &results[0]->options);
    nn_add_test_methods(&page, results[0]);
    return nn_page_close(&page, out, error);
}
