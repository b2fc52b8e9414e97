/* UCINET DL: keywords up to "data:", and then a matrix, an edge list or a node list. */
#include "io/formats.h"

typedef enum layout {
    FULL_MATRIX,
    UPPER_HALF,
    LOWER_HALF,
    EDGE_LIST,
    NODE_LIST
} layout;

/* The rows or the columns. In a one-mode network they are the same nodes. */
typedef struct side {
    uint64_t size;
    bool embedded;
    nn_strings labels;
    nn_name_index index, any_case;
} side;

typedef struct dl {
    nn_reader *reader;
    nn_span rest;
    side rows, columns;
    uint64_t matrices;
    layout layout;
    bool two_mode, no_diagonal;
    nn_scratch lower;
} dl;

/* Words are separated by white space, commas or equals signs, and may be quoted. `data` is NULL at
 * the end. */
static nn_span next_token(nn_span *text) {
    const char *at = text->data, *end = nn_span_end(*text);
    while (at < end && (nn_is_space(*at) || *at == ',' || *at == '='))
        at++;
    const char *start = at, *close = at < end && *at == '"'
                                         ? memchr(at + 1, '"', (size_t)(end - at - 1))
                                         : nullptr;
    while (at < end && !nn_is_space(*at) && *at != ',' && *at != '=')
        at++;
    *text = nn_span_between(close ? close + 1 : at, end);
    if (close)
        return nn_span_between(start + 1, close);
    return at > start ? nn_span_between(start, at) : (nn_span){};
}

static bool next_is(dl *dl, const char *words) {
    nn_span rest = dl->rest;
    bool found = nn_is_one_of(next_token(&rest), words);
    dl->rest = found ? rest : dl->rest;
    return found;
}

/* Sets `*place` to the label's position on that side, adding it if it is new. UCINET ignores case,
 * but other programs write labels that differ only in that, so a declared one is found first. */
static bool place_label(dl *dl, side *side, nn_span label, bool declares, uint32_t *place) {
    const char *at = label.data;
    if (!nn_normalise(dl->reader, &label))
        return false;
    char *lower = nn_scratch_reserve(&dl->lower, label.length, 1);
    if (!lower)
        return nn_allocated(dl->reader, false);
    if ((*place = nn_name_find(&side->index, label)) != NN_NO_NODE)
        return true;
    for (size_t i = 0; i < label.length; i++)
        lower[i] = nn_lower(label.data[i]);
    nn_span key = {lower, label.length};
    uint32_t alike = *place = nn_name_find(&side->any_case, key);
    if (alike != NN_NO_NODE && !(declares && side->labels.count < side->size))
        return true;
    *place = (uint32_t)side->labels.count;
    if (*place >= side->size)
        return NN_REFUSE(dl->reader, at, "'%.*s' is one label more than the %llu declared",
                         NN_SHOW(label), (unsigned long long)side->size);
    return nn_allocated(dl->reader,
                        nn_strings_add(&side->labels, label.data, label.length) &&
                            nn_name_insert(&side->index, label, *place) &&
                            (alike != NN_NO_NODE || nn_name_insert(&side->any_case, key, *place)));
}

/* A one-mode network may list its labels twice; they must then agree. */
static bool read_labels(dl *dl, side *side) {
    for (uint32_t i = 0, place; i < side->size; i++) {
        nn_span label = next_token(&dl->rest);
        if (!label.data || nn_is_word(label, "data:"))
            return nn_check_count(dl->reader, dl->rest.data, "labels", side->size, i);
        if (!place_label(dl, side, label, true, &place))
            return false;
        if (place != i)
            return NN_REFUSE(dl->reader, label.data, "the label '%.*s' is repeated or out of order",
                             NN_SHOW(label));
    }
    return true;
}

static side *columns_of(dl *dl) {
    return dl->two_mode ? &dl->columns : &dl->rows;
}

static bool read_label_clause(dl *dl, bool rows, bool columns) {
    if (next_is(dl, "embedded embedded:")) {
        dl->rows.embedded |= rows;
        dl->columns.embedded |= columns;
        return true;
    }
    next_is(dl, ":");
    return read_labels(dl, rows ? &dl->rows : columns_of(dl)) &&
           (!(rows && columns && dl->two_mode) || read_labels(dl, &dl->columns));
}

static bool read_format(dl *dl) {
    static const char *const names[] = {[FULL_MATRIX] = "fullmatrix fm",
                                        [UPPER_HALF] = "upperhalf uh",
                                        [LOWER_HALF] = "lowerhalf lh",
                                        [EDGE_LIST] = "edgelist1 el1 edgelist2 el2",
                                        [NODE_LIST] = "nodelist1 nl1 nodelist2 nl2"};
    for (dl->layout = FULL_MATRIX; dl->layout < NN_COUNT(names); dl->layout++)
        if (next_is(dl, names[dl->layout]))
            return true;
    return NN_REFUSE(
        dl->reader, dl->rest.data,
        "the format must be fullmatrix, upperhalf, lowerhalf, edgelist1 or 2, or nodelist1 or 2");
}

static bool read_count(dl *dl, uint64_t *count) {
    return (nn_parse_count(next_token(&dl->rest), count) ||
            NN_REFUSE(dl->reader, dl->rest.data, "a count was expected")) &&
           nn_check_unlisted_nodes(dl->reader, *count);
}

static bool read_clause(dl *dl, nn_span word) {
    if (nn_is_one_of(word, "n nr"))
        return read_count(dl, &dl->rows.size);
    if (nn_is_word(word, "nc"))
        return dl->two_mode = read_count(dl, &dl->columns.size);
    if (nn_is_word(word, "nm"))
        return read_count(dl, &dl->matrices);
    if (nn_is_word(word, "format"))
        return read_format(dl);
    if (nn_is_one_of(word, "labels labels:"))
        return read_label_clause(dl, true, true);
    if (nn_is_one_of(word, "row col column") && next_is(dl, "labels labels:"))
        return read_label_clause(dl, nn_is_word(word, "row"), !nn_is_word(word, "row"));
    if (nn_is_one_of(word, "level matrix") && next_is(dl, "labels labels:")) {
        for (nn_span rest = dl->rest; (word = next_token(&rest)).data &&
                                      !nn_is_one_of(word, "data: row col column labels:");)
            dl->rest = rest;
        return true;
    }
    dl->no_diagonal |= nn_is_one_of(word, "absent no");
    return nn_is_one_of(word, "dl diagonal present absent yes no") ||
           NN_REFUSE(dl->reader, word.data, "'%.*s' is not a DL keyword that nullnet knows",
                     NN_SHOW(word));
}

static bool read_header(dl *dl) {
    for (nn_span word; (word = next_token(&dl->rest)).data;) {
        if (nn_is_word(word, "data:") || (nn_is_word(word, "data") && next_is(dl, ":")))
            return dl->rows.size > 0 ||
                   NN_REFUSE(dl->reader, word.data, "the header does not give n");
        if (!read_clause(dl, word))
            return false;
    }
    return NN_REFUSE(dl->reader, nullptr, "it has no 'data:' line; is it truncated?");
}

static bool add_link(dl *dl, uint32_t row, uint32_t column, double weight) {
    bool half = dl->layout == UPPER_HALF || dl->layout == LOWER_HALF;
    return nn_add_edge(dl->reader, row, column + (dl->two_mode ? (uint32_t)dl->rows.size : 0),
                       weight,
                       dl->two_mode ? NN_LINK
                       : half       ? NN_TWO_WAY
                                    : NN_ARC);
}

/* A row's label may differ from its column's in punctuation too. */
static bool read_row_label(dl *dl, uint32_t *row) {
    char key[NN_KEY_SIZE], known_key[NN_KEY_SIZE];
    nn_span label = next_token(&dl->rest);
    if (!label.data || (*row < dl->rows.labels.count &&
                        nn_span_equal(nn_label_key(label, key),
                                      nn_label_key(nn_name_at(&dl->rows.labels, *row), known_key))))
        return true;
    return place_label(dl, &dl->rows, label, true, row);
}

static bool read_matrix(dl *dl) {
    nn_reader *reader = dl->reader;
    if (dl->columns.embedded && !read_labels(dl, columns_of(dl)))
        return false;
    for (uint32_t line = 0; line < dl->rows.size; line++) {
        uint32_t row = line;
        if (dl->rows.embedded && !read_row_label(dl, &row))
            return false;
        uint64_t end = dl->layout == LOWER_HALF ? NN_MIN(line + 1, columns_of(dl)->size)
                                                : columns_of(dl)->size;
        for (uint32_t column = dl->layout == UPPER_HALF ? line : 0; column < end; column++) {
            if (column == line && dl->no_diagonal && !dl->two_mode)
                continue;
            nn_span word = next_token(&dl->rest);
            double weight;
            if (!word.data)
                return nn_check_count(reader, dl->rest.data - 1, "rows", dl->rows.size, line);
            if (!nn_parse_weight(reader, word.data, word, &weight) ||
                (weight != 0 && !add_link(dl, row, column, weight)))
                return false;
        }
    }
    nn_span extra = next_token(&dl->rest);
    return !extra.data || dl->matrices > 1 ||
           NN_REFUSE(reader, extra.data, "the matrix has more cells than n allows");
}

static bool read_end(dl *dl, nn_span *line, side *side, bool embedded, uint32_t *place) {
    nn_span word = next_token(line);
    if (!word.data)
        return NN_REFUSE(dl->reader, line->data, "an edge needs two nodes; is the file truncated?");
    return embedded ? place_label(dl, side, word, false, place)
                    : nn_parse_node(dl->reader, word, side->size, place);
}

static bool read_list_line(dl *dl, nn_span line) {
    uint32_t row = 0, column = 0;
    if (!read_end(dl, &line, &dl->rows, dl->rows.embedded, &row))
        return false;
    for (nn_span rest = line; dl->layout == EDGE_LIST || next_token(&rest).data;) {
        if (!read_end(dl, &line, columns_of(dl), dl->columns.embedded, &column))
            return false;
        if (dl->layout == EDGE_LIST) {
            nn_span given = next_token(&line);
            double weight = NN_NO_WEIGHT;
            return (!given.data || nn_parse_weight(dl->reader, given.data, given, &weight)) &&
                   (weight == 0 || add_link(dl, row, column, weight));
        }
        if (!add_link(dl, row, column, NN_NO_WEIGHT))
            return false;
    }
    return true;
}

/* A line with "!" or "|" ends one matrix of several. */
static bool read_lists(dl *dl) {
    for (nn_span line; nn_next_line(&dl->rest, &line) && !nn_is_one_of(nn_trim(line), "! |");)
        if (nn_trim(line).length > 0 && !read_list_line(dl, line))
            return false;
    return true;
}

/* Nodes that were never labelled take the lowest numbers that are free. */
static bool add_nodes(dl *dl, const side *side, const char *prefix) {
    nn_reader *reader = dl->reader;
    nn_name_index index = {.direct_limit = reader->names.direct_limit};
    bool added = true;
    for (uint32_t i = 0, node; added && i < side->labels.count; i++)
        added = nn_add_node(reader, &index, nn_name_at(&side->labels, i), &node);
    added =
        added && nn_add_unnamed_nodes(reader, &index, prefix, 1, side->size - side->labels.count);
    nn_name_index_free(&index);
    return added;
}

static bool read_dl(nn_reader *reader) {
    dl dl = {.reader = reader, .rest = reader->text};
    reader->symmetry = NN_SYMMETRY_AS_MATRIX;
    bool read = read_header(&dl) && (dl.layout < EDGE_LIST ? read_matrix(&dl) : read_lists(&dl)) &&
                (dl.matrices <= 1 || NN_NOTE(reader, "only the first relation read")) &&
                add_nodes(&dl, &dl.rows, dl.two_mode ? "r" : "") &&
                (!dl.two_mode || (add_nodes(&dl, &dl.columns, "c") &&
                                  nn_split_modes(reader, (uint32_t)dl.rows.size)));
    side *sides[] = {&dl.rows, &dl.columns};
    for (size_t i = 0; i < NN_COUNT(sides); i++) {
        nn_strings_free(&sides[i]->labels);
        nn_name_index_free(&sides[i]->index);
        nn_name_index_free(&sides[i]->any_case);
    }
    free(dl.lower.data);
    return read;
}

static bool recognise(nn_span text) {
    uint64_t count;
    return nn_is_word(next_token(&text), "dl") && nn_is_one_of(next_token(&text), "n nr nc nm") &&
           nn_parse_count(next_token(&text), &count);
}

const nn_format nn_format_dl = {
    .name = "dl", .extensions = "dl", .recognise = recognise, .read = read_dl};
