/* Patterns as people write them: by name, as a list of edges, or as a file. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/span.h"
#include "pattern/pattern.h"
#include "platform/files.h"

static const struct {
    const char *name, *edges;
} NAMED[] = {
    {"paw", "0-1,0-2,1-2,2-3"},
    {"diamond", "0-1,0-2,1-2,1-3,2-3"},
    {"house", "0-1,0-2,1-3,2-3,2-4,3-4"},
    {"bull", "0-1,0-2,1-2,1-3,2-4"},
    {"bowtie", "0-1,0-2,1-2,0-3,0-4,3-4"},
    {"petersen", "0-1,1-2,2-3,3-4,4-0,0-5,1-6,2-7,3-8,4-9,5-7,7-9,9-6,6-8,8-5"},
    {"edge", "0-1"},
    {"triangle", "0-1,1-2,2-0"},
    {"square", "0-1,1-2,2-3,3-0"},
    {"feed-forward-loop", "0>1,1>2,0>2"},
    {"ffl", "0>1,1>2,0>2"},
    {"bi-fan", "0>2,0>3,1>2,1>3"},
    {"bi-parallel", "0>1,0>2,1>3,2>3"},
};

/* K is a clique, or with two sizes a complete two-mode graph; C a cycle; P a path; S a star, by its
 * leaves. The nodes are at most NN_PATTERN_NODES. */
static nn_pattern of_family(char family, unsigned size, unsigned second) {
    if (family == 'S')
        return of_family('K', 1, size);
    nn_pattern pattern = {.nodes = (uint16_t)(size + second)};
    for (unsigned v = 1; v < pattern.nodes; v++)
        for (unsigned u = 0; u < v; u++)
            if (family == 'K' ? !second || (u < size && v >= size)
                              : v - u == 1 || (family == 'C' && v - u == size - 1))
                nn_pattern_add_edge(&pattern, u, v);
    return pattern;
}

static bool is_letter(char c) {
    return nn_lower(c) >= 'a' && nn_lower(c) <= 'z';
}

static nullnet_status refuse_size(const char *text, nullnet_error *error) {
    return NN_FAIL(error, NULLNET_BAD_OPTION, "the pattern '%.80s' must have from 1 to %d nodes%s",
                   text, NN_PATTERN_NODES,
                   nn_lower(*text) == 'k' ? "; write a two-mode one like K3,3" : "");
}

/* False if the text is no such name. The pattern has no nodes if its size is impossible. */
static bool read_family(const char *text, nn_pattern *pattern) {
    char family = (char)toupper((unsigned char)*text), *end;
    text += nn_starts_with(nn_span_of(text), "star") ? 4 : *text != '\0';
    if (!family || !strchr("KCPS", family) || !isdigit((unsigned char)*text))
        return false;
    unsigned long size = strtoul(text, &end, 10), second = 0;
    if (family == 'K' && *end == ',' && isdigit((unsigned char)end[1]))
        second = strtoul(end + 1, &end, 10);
    bool fits = size >= (family == 'C' ? 3U : 1U) && NN_MAX(size, second) <= NN_PATTERN_NODES &&
                size + second + (family == 'S') <= NN_PATTERN_NODES;
    *pattern = fits ? of_family(family, (unsigned)size, (unsigned)second) : (nn_pattern){};
    return !*end;
}

/* A node is a number or a letter. Returns its index, or -1; the index may be past the limit. */
static int read_node(const char **text, long long names[NN_PATTERN_NODES + 1],
                     nn_pattern *pattern) {
    char *end = (char *)(*text += strspn(*text, " "));
    long long name = isdigit((unsigned char)*end) ? strtoll(*text, &end, 10)
                     : is_letter(*end)            ? -*end++
                                                  : 0;
    if (end == *text || is_letter(*end) || nn_is_digit(*end))
        return -1;
    *text = end + strspn(end, " ");
    int node = 0;
    while (node < pattern->nodes && node < NN_PATTERN_NODES && names[node] != name)
        node++;
    names[node] = name;
    pattern->nodes = (uint16_t)NN_MAX(pattern->nodes, node + 1);
    return node;
}

static nullnet_status read_edges(const char *whole, nn_pattern *pattern, nullnet_error *error) {
    *pattern = (nn_pattern){.nodes = 0, .directed = strpbrk(whole, "<>") != nullptr};
    long long names[NN_PATTERN_NODES + 1];
    const char *text = whole, *link = whole;
    int from = -1, to;
    for (size_t length = 0; (to = read_node(&text, names, pattern)) >= 0; from = to) {
        bool back = length > 0 && *link == '<', forth = length > 0 && link[length - 1] == '>';
        if (to == NN_PATTERN_NODES)
            return refuse_size(whole, error);
        if (length > 0 && from == to)
            return NN_FAIL(error, NULLNET_BAD_OPTION, "the pattern '%.80s' has a loop", whole);
        if (length > 0 && (forth || !back))
            nn_pattern_add_edge(pattern, (unsigned)from, (unsigned)to);
        if (length > 0 && (back || !forth))
            nn_pattern_add_edge(pattern, (unsigned)to, (unsigned)from);
        length = strspn(link = text, "<->");
        text += length ? length : strspn(text, ",; ");
        if (!*text && length == 0)
            return NULLNET_OK;
    }
    return NN_FAIL(error, NULLNET_BAD_OPTION,
                   "'%.80s' is neither a file nor a pattern; write one like K4, C5, P3, S3, K2,3, "
                   "paw, 0-1,1-2,2-0 or 0>1,1>2",
                   whole);
}

static nullnet_status read_file(const char *path, nullnet_kind kind, nn_pattern *pattern,
                                nullnet_error *error) {
    nullnet_graph *graph;
    nullnet_status status = nullnet_read(
        path, &(nullnet_read_options){.kind = kind == NULLNET_DIRECTED ? kind : 0}, &graph, error);
    if (status != NULLNET_OK)
        return status;
    const nullnet_edge_list *list = nullnet_graph_edges(graph);
    *pattern = (nn_pattern){.nodes = list->nodes <= NN_PATTERN_NODES ? (uint16_t)list->nodes : 0,
                            .directed = list->kind == NULLNET_DIRECTED};
    for (size_t i = 0; pattern->nodes > 0 && i < list->count; i++)
        nn_pattern_add_edge(pattern, list->edges[i].from, list->edges[i].to);
    if (nullnet_graph_origin(graph).loops_dropped > 0)
        status = NN_FAIL(error, NULLNET_BAD_INPUT, "the pattern '%.80s' has a loop", path);
    nullnet_graph_free(graph);
    return status;
}

static bool read_name(const char *text, nn_pattern *pattern) {
    for (size_t i = 0; i < NN_COUNT(NAMED); i++)
        if (nn_is_word(nn_span_of(text), NAMED[i].name))
            return read_edges(NAMED[i].edges, pattern, nullptr) == NULLNET_OK;
    return read_family(text, pattern);
}

bool nn_pattern_spelled(const char *text, nn_pattern *pattern) {
    return read_name(text, pattern) || (strpbrk(text, "->") && !strpbrk(text, "./") &&
                                        read_edges(text, pattern, nullptr) == NULLNET_OK);
}

static nullnet_status read_any(const char *text, nullnet_kind kind, nn_pattern *pattern,
                               nullnet_error *error) {
    if (read_name(text, pattern))
        return NULLNET_OK;
    return nn_file_exists(text) ? read_file(text, kind, pattern, error)
                                : read_edges(text, pattern, error);
}

nullnet_status nn_pattern_read(const char *text, nullnet_kind kind, nn_pattern *pattern,
                               nullnet_error *error) {
    text = text ? text : "";
    nullnet_status status = read_any(text, kind, pattern, error);
    if (status != NULLNET_OK)
        return status;
    if (pattern->nodes == 0)
        return refuse_size(text, error);
    if (nn_pattern_edges(pattern) == 0)
        pattern->directed = kind == NULLNET_DIRECTED;
    if (pattern->directed == (kind == NULLNET_DIRECTED))
        return NULLNET_OK;
    return NN_FAIL(error, NULLNET_BAD_INPUT,
                   pattern->directed
                       ? "the pattern '%.80s' has arcs; if the network is directed, add --directed"
                       : "the pattern '%.80s' has no directions and the network does; add "
                         "--undirected, or write arcs like 0>1,1>2",
                   text);
}

static bool is_called(const nn_pattern *canonical, const char *name) {
    nn_pattern named;
    if (read_any(name, NULLNET_UNDIRECTED, &named, nullptr) != NULLNET_OK ||
        named.nodes != canonical->nodes)
        return false;
    named = nn_canonical(&named, nullptr);
    return memcmp(&named, canonical, sizeof named) == 0;
}

void nn_pattern_name(const nn_pattern *pattern, char name[NN_PATTERN_NAME_SIZE]) {
    nn_pattern canonical = nn_canonical(pattern, nullptr);
    for (const char *family = pattern->nodes > 2 ? "KCPS" : "K"; *family; family++) {
        snprintf(name, NN_PATTERN_NAME_SIZE, "%c%d", *family, pattern->nodes - (*family == 'S'));
        if (is_called(&canonical, name))
            return;
    }
    for (size_t i = 0; i < NN_COUNT(NAMED); i++) {
        snprintf(name, NN_PATTERN_NAME_SIZE, "%s", NAMED[i].name);
        if (is_called(&canonical, name))
            return;
    }
    int used = 0;
    for (unsigned from = 0; from < pattern->nodes; from++)
        NN_FOR_EACH_BIT(to, pattern->out[from])
            if (pattern->directed || from < to)
                used += snprintf(name + used, (size_t)(NN_PATTERN_NAME_SIZE - used), "%s%u%c%u",
                                 used ? "," : "", from, pattern->directed ? '>' : '-', to);
}
