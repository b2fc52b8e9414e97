/* NumPy's .npy, versions 1 to 3: a Python dictionary that describes an array, and then its bytes.
 */
#include <utf8proc.h>

#include "base/error.h"
#include "io/load/containers.h"
#include "platform/bytes.h"

constexpr int VERSION_AT = 6;
constexpr int LENGTH_AT = 8;
constexpr int CHARACTER = 4; /* bytes, in an array of text */
constexpr int MOST_COLUMNS = 1 << 22;

typedef struct array {
    char order, kind; /* as in '<f8' */
    uint64_t size, shape[2];
    size_t dimensions;
    bool by_columns;
    char *cells;
} array;

bool nn_is_npy(const nn_source *source) {
    return nn_has_magic(nn_bytes_of(source), 0, "\x93NUMPY");
}

/* What follows the key and its colon; empty if it is absent. */
static nn_span value_of(nn_span header, const char *key) {
    const char *at = nn_find_text(header.data, header.length, key);
    at = at ? memchr(at, ':', (size_t)(nn_span_end(header) - at)) : nullptr;
    return at ? nn_trim(nn_span_between(at + 1, nn_span_end(header))) : nn_span_of("");
}

/* Takes the digits at the front, and what stands before the next number or the bracket. */
static bool take_count(nn_span *text, uint64_t *count) {
    size_t digits = 0;
    while (digits < text->length && nn_is_digit(text->data[digits]))
        digits++;
    bool found = nn_parse_count((nn_span){text->data, digits}, count);
    for (*text = nn_span_after(*text, digits); text->length > 0 && strchr("L, ", *text->data);)
        *text = nn_span_after(*text, 1);
    return found;
}

static bool read_header(const nn_source *source, array *array) {
    const unsigned char *bytes = (unsigned char *)source->data;
    size_t start = LENGTH_AT + (source->length > VERSION_AT && bytes[VERSION_AT] == 1 ? 2 : 4);
    size_t length = 0;
    for (size_t i = start; source->length >= start && i-- > LENGTH_AT;)
        length = length << 8 | bytes[i];
    if (source->length < start + length)
        return false;
    nn_span header = {source->data + start, length};
    nn_span type = value_of(header, "descr"), shape = value_of(header, "shape");
    if (type.length < 4 || !nn_starts_with(shape, "("))
        return false;
    *array = (struct array){.order = type.data[1],
                            .kind = type.data[2],
                            .shape = {0, 1},
                            .by_columns = nn_starts_with(value_of(header, "fortran_order"), "true"),
                            .cells = source->data + start + length};
    type = nn_span_after(type, 3);
    take_count(&type, &array->size);
    shape = nn_span_after(shape, 1);
    for (uint64_t extent; take_count(&shape, &extent); array->dimensions++)
        array->shape[NN_MIN(array->dimensions, 1)] = extent;
    return nn_starts_with(shape, ")");
}

static bool is_readable(const array *array) {
    bool is_word = array->size == 4 || array->size == 8;
    if (array->kind == 'b' || array->kind == 'i' || array->kind == 'u')
        return is_word || array->size == 1 || array->size == 2;
    return array->kind == 'f' ? is_word : array->kind == 'U' && array->size > 0;
}

static void reverse_bytes(char *cells, size_t bytes, size_t size) {
    for (char *cell = cells; cell < cells + bytes; cell += size) {
        for (size_t i = 0; i < size / 2; i++) {
            char byte = cell[i];
            cell[i] = cell[size - 1 - i];
            cell[size - 1 - i] = byte;
        }
    }
}

/* Replaces cells of UTF-32 by pointers to UTF-8, which is never longer. */
static bool point_to_texts(nn_source *source, array *array, size_t cells) {
    char **texts = NN_TAKE(&source->arena, cells, char *);
    char *out = NN_TAKE(&source->arena, cells * (array->size + 1), char);
    for (size_t cell = 0; texts && out && cell < cells; cell++, out++) {
        texts[cell] = out;
        for (size_t at = 0; at < array->size; at += CHARACTER) {
            utf8proc_int32_t character;
            memcpy(&character, array->cells + cell * array->size + at, CHARACTER);
            if (character > 0 && utf8proc_codepoint_valid(character))
                out += utf8proc_encode_char(character, (utf8proc_uint8_t *)out);
        }
    }
    array->cells = (char *)texts;
    array->size = sizeof *texts;
    return texts && out;
}

static nullnet_status make_table(nn_source *source, array *array, nullnet_error *error) {
    size_t rows = array->shape[0], width = array->shape[1];
    bool is_text = array->kind == 'U', is_big_endian = !*(const char *)&(int){1};
    if (array->order == (is_big_endian ? '<' : '>'))
        reverse_bytes(array->cells, rows * width * array->size, is_text ? CHARACTER : array->size);
    nullnet_table *table = NN_TAKE(&source->arena, 1, nullnet_table);
    nullnet_column *columns = NN_TAKE(&source->arena, width, nullnet_column);
    if (!table || !columns || (is_text && !point_to_texts(source, array, rows * width)))
        return nn_no_memory(error);
    for (size_t column = 0; column < width; column++)
        columns[column] = (nullnet_column){
            .type = is_text              ? NULLNET_CELL_TEXT
                    : array->kind == 'b' ? NULLNET_CELL_UNSIGNED
                                         : (nullnet_cell_type)array->kind,
            .size = array->size,
            .stride = (ptrdiff_t)(array->size * (array->by_columns ? 1 : width)),
            .cells = array->cells + column * array->size * (array->by_columns ? rows : 1)};
    *table = (nullnet_table){.rows = rows, .width = width, .columns = columns};
    source->table = table;
    source->is_array = true;
    return NULLNET_OK;
}

nullnet_status nn_load_npy(nn_source *source, nullnet_error *error) {
    array array;
    if (!read_header(source, &array))
        return NN_FAIL(error, NULLNET_BAD_INPUT, "%s: the array's header is truncated or damaged",
                       source->name);
    if (!is_readable(&array))
        return NN_FAIL(error, NULLNET_BAD_INPUT,
                       "%s: this NumPy array holds neither plain numbers nor text; save it again "
                       "after .astype(float) or .astype(str)",
                       source->name);
    if (array.dimensions != 1 && array.dimensions != 2)
        return NN_FAIL(error, NULLNET_BAD_INPUT,
                       "%s: this NumPy array has %zu dimensions; save one matrix to a file",
                       source->name, array.dimensions);
    array.size *= array.kind == 'U' ? CHARACTER : 1;
    size_t held = (size_t)(source->data + source->length - array.cells);
    if ((double)array.shape[0] * (double)array.shape[1] * (double)array.size > (double)held)
        return NN_FAIL(error, NULLNET_BAD_INPUT,
                       "%s: the header declares %llu by %llu cells, but the file is truncated",
                       source->name, (unsigned long long)array.shape[0],
                       (unsigned long long)array.shape[1]);
    if (array.shape[0] == 0 || array.shape[1] == 0)
        return NN_FAIL(error, NULLNET_BAD_INPUT, "%s: the array is empty", source->name);
    if (array.shape[1] > MOST_COLUMNS)
        return NN_FAIL(error, NULLNET_TOO_LARGE, "%s: the limit is %d columns", source->name,
                       MOST_COLUMNS);
    return make_table(source, &array, error);
}
