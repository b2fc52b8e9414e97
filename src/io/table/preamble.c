#include "io/table/preamble.h"

/* "# Nodes: 7115 Edges: 103689", or the first half alone. */
static void read_snap_counts(nn_span words, nn_declared_counts *counts) {
    nn_declared_counts found = {.in_comment = true};
    if (!nn_is_word(nn_next_word(&words), "nodes:") ||
        !nn_parse_count(nn_next_word(&words), &found.nodes))
        return;
    found.rows_unknown = !nn_is_word(nn_next_word(&words), "edges:") ||
                         !nn_parse_count(nn_next_word(&words), &found.rows);
    *counts = found;
}

/* "% EDGES NODES NODES" */
static void read_konect_counts(nn_span words, nn_preamble *preamble) {
    nn_declared_counts found = {.in_comment = true, .first_number = 1};
    uint64_t second;
    if (nn_parse_count(nn_next_word(&words), &found.rows) &&
        nn_parse_count(nn_next_word(&words), &found.nodes) &&
        nn_parse_count(nn_next_word(&words), &second) && nn_next_word(&words).length == 0) {
        found.second_mode_nodes = preamble->kind == NULLNET_TWO_MODE ? second : 0;
        preamble->counts = found;
    }
}

static nullnet_kind kind_named_by(nn_span word) {
    char buffer[NN_KEY_SIZE];
    nn_span key = nn_label_key(word, buffer);
    if (nn_is_one_of(key, "sym undirected"))
        return NULLNET_UNDIRECTED;
    if (nn_is_one_of(key, "asym directed"))
        return NULLNET_DIRECTED;
    return nn_is_one_of(key, "bip twomode") ? NULLNET_TWO_MODE : 0;
}

nn_preamble nn_read_preamble(const nn_rows *rows) {
    nn_preamble preamble = {};
    if (rows->table)
        return preamble;
    nn_span text = nn_span_after(rows->reader->text, rows->origin), line;
    while (rows->dialect.comments && nn_next_line(&text, &line)) {
        line = nn_trim(line);
        if (line.length == 0)
            continue;
        if (!nn_is_comment_mark(line.data[0]))
            break;
        nn_span words = nn_span_after(line, 1), rest = words;
        if (line.data[0] == '%' && preamble.kind)
            read_konect_counts(words, &preamble);
        read_snap_counts(words, &preamble.counts);
        if (preamble.counts.in_comment && !preamble.counts.place)
            preamble.counts.place = (size_t)(words.data - rows->reader->text.data);
        if (!preamble.kind && words.length > 0 && nn_is_blank(words.data[0])) {
            preamble.kind = kind_named_by(nn_next_word(&rest));
            /* SNAP puts this above undirected graphs too, and then lists each edge both ways. */
            preamble.unsure_of_direction =
                nn_starts_with(nn_trim(words), "directed graph (each unordered pair");
        }
        preamble.names_edges |=
            preamble.counts.in_comment || (preamble.kind && line.data[0] == '%');
    }
    return preamble;
}

bool nn_row_as_counts(const nn_rows *rows, nn_declared_counts *counts) {
    *counts = (nn_declared_counts){.in_row = true, .place = rows->start, .first_number = 1};
    return (rows->filled == 2 ||
            (rows->filled == 3 && nn_span_equal(nn_field(rows, 0), nn_field(rows, 1)))) &&
           nn_parse_count(nn_field(rows, 0), &counts->nodes) &&
           nn_parse_count(nn_field(rows, rows->filled - 1), &counts->rows);
}
