#include "render/words.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "platform/files.h"

const char *nn_verdict_words(const nullnet_row *row) {
    switch (row->verdict) {
    case NULLNET_VERDICT_HIGH:
        return "significantly high";
    case NULLNET_VERDICT_LOW:
        return "significantly low";
    case NULLNET_VERDICT_LARGE:
        return "significantly far from 0";
    case NULLNET_VERDICT_NOT_SIGNIFICANT:
        return "not significant";
    case NULLNET_VERDICT_CONSTANT:
        return "same in every sample";
    case NULLNET_VERDICT_TOO_FEW_SAMPLES:
        return "too few samples";
    case NULLNET_VERDICT_UNDEFINED:
        break;
    }
    return isnan(row->observed) ? "undefined" : "not tested";
}

int nn_digits_for(const nullnet_row *row) {
    double needed = row->sd > 0 ? floor(log10(fabs(row->mean))) - floor(log10(row->sd)) + 2 : 0;
    return (int)fmin(fmax(needed, 4), 12);
}

nn_number nn_number_words(double number, int digits) {
    nn_number words = {"-"};
    if (fabs(number) >= pow(10, digits - 1) && fabs(number) < 1e15)
        snprintf(words.text, sizeof words.text, "%.0f", number);
    else if (!isnan(number)) /* adding 0 turns -0 into 0 */
        snprintf(words.text, sizeof words.text, "%.*g", digits, number + 0.0);
    return words;
}

const nullnet_row *nn_row_named(const nullnet_result *result, size_t null, const char *metric) {
    for (size_t v = 0; v < result->observed->count; v++)
        if (strcmp(result->nulls[null].rows[v].metric, metric) == 0)
            return &result->nulls[null].rows[v];
    return nullptr;
}

const char *nn_network_name(nullnet_origin origin) {
    return origin.source ? origin.source : "the network";
}

const char *nn_short_network_name(nullnet_origin origin) {
    return nn_file_name(nn_network_name(origin));
}

bool nn_is_worth_showing(const nullnet_result *result, const nullnet_null_result *null,
                         size_t index) {
    const nullnet_value *value = &result->observed->values[index];
    const nullnet_row *row = &null->rows[index];
    if (result->observed->count <= NN_FEW_ROWS || value->picked)
        return true;
    if (value->domain == NULLNET_DOMAIN_NODE)
        return (row->verdict != NULLNET_VERDICT_NOT_SIGNIFICANT || row->borderline) &&
               row->verdict != NULLNET_VERDICT_CONSTANT &&
               row->verdict != NULLNET_VERDICT_UNDEFINED;
    if (value->metric->parts == NULLNET_PARTS_CURVE)
        return value->part == 0 || row->observed != row[-1].observed ||
               (row->mean != row[-1].mean && row->samples > 0);
    return !(value->metric->parts == NULLNET_PARTS_MOTIFS && row->observed == 0 && row->mean < 0.5);
}

const char *nn_name_of_nulls(const nullnet_result *const *results, size_t count, size_t null) {
    const char *name = results[0]->nulls[null].null->name;
    for (size_t i = 1; i < count; i++)
        if (strcmp(results[i]->nulls[null].null->name, name) != 0)
            return "their default nulls";
    return name;
}

nullnet_origin nn_origin_for_page(const nullnet_result *const *results, size_t count,
                                  size_t index) {
    nullnet_origin origin = results[index]->origin;
    if (!origin.source)
        return origin;
    const char *name = nn_short_network_name(origin);
    for (size_t i = 0; i < count; i++) {
        const char *other = nn_network_name(results[i]->origin), *start = origin.source;
        if (strcmp(nn_short_network_name(results[i]->origin), nn_short_network_name(origin)) != 0)
            continue;
        for (size_t k = 0; origin.source[k] && origin.source[k] == other[k]; k++)
            start = nn_parts_folders(origin.source[k]) ? origin.source + k + 1 : start;
        name = start < name ? start : name;
    }
    origin.source = name;
    return origin;
}

void nn_print_graph_line(FILE *out, nullnet_origin origin) {
    const nullnet_edge_list *list = &origin.shape;
    if (origin.source)
        fprintf(out, "%s: %s, ", origin.source, origin.format);
    fprintf(out, "%s%s, %u node%s", nullnet_kind_name(list->kind),
            origin.weighted ? ", weighted" : "", list->nodes, nn_plural(list->nodes));
    if (list->kind == NULLNET_TWO_MODE)
        fprintf(out, " (%u and %u)", list->first_mode, list->nodes - list->first_mode);
    fprintf(out, ", %zu edge%s; %zu loop%s dropped, %zu repeat%s merged", list->count,
            nn_plural(list->count), origin.loops_dropped, nn_plural(origin.loops_dropped),
            origin.repeats_merged, nn_plural(origin.repeats_merged));
    for (size_t i = 0; i < origin.note_count; i++)
        fprintf(out, "; %s", origin.notes[i]);
    fputc('\n', out);
}
