/* Matrix Market, coordinate or array. Comments as nullnet writes them add what the format lacks:
 * "% directed", "% two-mode", and a "% name NAME" for each node. */
#include "io/formats.h"
#include "io/labels.h"

typedef struct mtx {
    nn_reader *reader;
    nn_span rest;
    bool is_array, is_pattern, is_symmetric, is_skew, two_mode;
    uint64_t rows, columns, entries;
    uint32_t names;
    const char *sizes_at;
} mtx;

static bool read_banner(mtx *mtx) {
    nn_span line = {}, words[5];
    mtx->rest = nn_trim(mtx->rest);
    nn_next_line(&mtx->rest, &line);
    for (size_t i = 0; i < NN_COUNT(words); i++)
        words[i] = nn_next_word(&line);
    mtx->is_array = nn_is_word(words[2], "array");
    mtx->is_pattern = nn_is_word(words[3], "pattern");
    mtx->is_skew = nn_is_word(words[4], "skew-symmetric");
    mtx->is_symmetric = mtx->is_skew || nn_is_word(words[4], "symmetric");
    return (nn_is_word(words[1], "matrix") &&
            (mtx->is_array || nn_is_word(words[2], "coordinate")) &&
            (nn_is_one_of(words[3], "real integer unsigned-integer double") ||
             (mtx->is_pattern && !mtx->is_array)) &&
            (mtx->is_symmetric || nn_is_word(words[4], "general"))) ||
           NN_REFUSE(
               mtx->reader, line.data,
               "the first line must be like '%%%%MatrixMarket matrix coordinate real general', "
               "with real, integer or pattern values");
}

static bool read_comment(mtx *mtx, nn_span line, nn_scratch *decoded) {
    mtx->reader->directed |= nn_is_word(line, "% directed");
    mtx->two_mode |= nn_is_word(line, "% two-mode");
    if (!nn_starts_with(line, "% name "))
        return true;
    nn_span name = nn_span_after(line, strlen("% name "));
    return nn_decode_entities(mtx->reader, decoded, &name) &&
           nn_set_attribute(mtx->reader, nn_span_of("name"), mtx->names++, name);
}

static bool read_sizes(mtx *mtx) {
    nn_reader *reader = mtx->reader;
    nn_scratch decoded = {};
    nn_span line = {mtx->rest.data, 0};
    while (nn_next_line(&mtx->rest, &line) &&
           ((line = nn_trim(line)).length == 0 || line.data[0] == '%'))
        if (!read_comment(mtx, line, &decoded))
            break;
    free(decoded.data);
    mtx->sizes_at = line.data;
    if (reader->status != NULLNET_OK)
        return false;
    if (!nn_parse_count(nn_next_word(&line), &mtx->rows) ||
        !nn_parse_count(nn_next_word(&line), &mtx->columns) ||
        (!mtx->is_array && !nn_parse_count(nn_next_word(&line), &mtx->entries)))
        return NN_REFUSE(reader, line.data,
                         "the numbers of rows, columns and entries were expected");
    if (mtx->is_symmetric && mtx->rows != mtx->columns)
        return NN_REFUSE(reader, line.data, "a symmetric matrix must be square");
    mtx->two_mode |= mtx->rows != mtx->columns || reader->options->kind == NULLNET_TWO_MODE;
    if (!reader->directed)
        reader->symmetry = NN_SYMMETRY_AS_MATRIX;
    if (!mtx->two_mode)
        return nn_add_numbered_nodes(reader, "", 1, mtx->rows);
    return nn_add_numbered_nodes(reader, "r", 1, mtx->rows) &&
           nn_add_numbered_nodes(reader, "c", 1, mtx->columns) &&
           nn_split_modes(reader, (uint32_t)mtx->rows);
}

static bool add_entry(mtx *mtx, uint32_t row, uint32_t column, double weight) {
    nn_reader *reader = mtx->reader;
    if (mtx->is_symmetric && !mtx->is_skew && !mtx->two_mode) {
        reader->symmetry = NN_SYMMETRY_IGNORED;
        return nn_add_edge(reader, row, column, weight, NN_TWO_WAY);
    }
    uint32_t shift = mtx->two_mode ? (uint32_t)mtx->rows : 0;
    nn_way way = mtx->two_mode ? NN_LINK : NN_ARC;
    return nn_add_edge(reader, row, column + shift, weight, way) &&
           (!mtx->is_symmetric || row == column ||
            nn_add_edge(reader, column, row + shift, mtx->is_skew ? -weight : weight, way));
}

static bool read_entries(mtx *mtx) {
    nn_reader *reader = mtx->reader;
    uint64_t found = 0;
    for (nn_span line; nn_next_line(&mtx->rest, &line);) {
        nn_span first = nn_next_word(&line);
        if (first.length == 0 || first.data[0] == '%')
            continue;
        uint32_t row, column;
        double weight = NN_NO_WEIGHT;
        if (!nn_parse_node(reader, first, mtx->rows, &row) ||
            !nn_parse_node(reader, nn_next_word(&line), mtx->columns, &column) ||
            (!mtx->is_pattern &&
             !nn_parse_weight(reader, first.data, nn_next_word(&line), &weight)) ||
            !add_entry(mtx, row, column, weight))
            return false;
        found++;
    }
    return nn_check_count(reader, mtx->sizes_at, "entries", mtx->entries, found);
}

/* Column by column; a symmetric matrix gives only its lower triangle. */
static bool read_array(mtx *mtx) {
    nn_reader *reader = mtx->reader;
    for (uint32_t column = 0; column < mtx->columns; column++) {
        for (uint32_t row = mtx->is_symmetric ? column + mtx->is_skew : 0; row < mtx->rows; row++) {
            nn_span word = nn_next_word(&mtx->rest);
            double weight;
            if (word.length == 0)
                return nn_check_count(reader, mtx->sizes_at, "columns", mtx->columns, column);
            if (!nn_parse_weight(reader, word.data, word, &weight) ||
                (weight != 0 && !add_entry(mtx, row, column, weight)))
                return false;
        }
    }
    nn_span extra = nn_next_word(&mtx->rest);
    return extra.length == 0 ||
           NN_REFUSE(reader, extra.data, "the matrix has more cells than its size allows");
}

static bool read_mtx(nn_reader *reader) {
    mtx mtx = {.reader = reader, .rest = reader->text};
    reader->zero_is_no_edge = true;
    if (!read_banner(&mtx) || !read_sizes(&mtx) ||
        !(mtx.is_array ? read_array(&mtx) : read_entries(&mtx)))
        return false;
    if (mtx.names == reader->graph->list.nodes)
        return nn_name_nodes_by(reader, "name");
    if (reader->graph->attribute_count > 0) /* ordinary comments that begin with that word */
        nn_attribute_remove(reader->graph, reader->graph->attributes);
    return true;
}

/* Some collections write the banner with one percent sign. */
static bool recognise(nn_span text) {
    return nn_is_one_of(nn_next_word(&text), "%%matrixmarket %matrixmarket");
}

const nn_format nn_format_mtx = {.name = "mtx", .recognise = recognise, .read = read_mtx};
