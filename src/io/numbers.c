/* Lists and matrices of numbers, typed as an argument or kept in a file; and degree sequences. */
#include "io/numbers.h"

#include "graph/degrees.h"
#include "io/formats.h"
#include "io/table/rows.h"

/* Rows may differ in length. */
typedef struct number_rows {
    double *values;
    size_t count, capacity;
    size_t rows, first_width;
    bool ragged;
} number_rows;

static bool is_typed(const char *text) {
    const char *start = text + strspn(text, "([ ");
    return (nn_is_digit(*start) || (strchr("-.", *start) && *start && nn_is_digit(start[1]))) &&
           !text[strspn(text, "0123456789.eE+-,;/()[] ")];
}

/* Typed text becomes a table of its own: brackets dropped, a row a line. */
static bool open_numbers(nn_reader *reader, nn_source *source, const char *text, bool typed) {
    if (!typed)
        return nn_reader_open(reader, source, text);
    *source = (nn_source){.name = "the list", .data = malloc(strlen(text) + 2)};
    if (!nn_allocated(reader, source->data != nullptr))
        return false;
    for (; *text; text++)
        source->data[source->length++] = (char)(strchr(";/)]", *text)  ? '\n'
                                                : strchr(",([", *text) ? ' '
                                                                       : *text);
    memcpy(source->data + source->length++, "\n", 2);
    reader->source = source;
    reader->text = (nn_span){source->data, source->length};
    return true;
}

/* A single column may have a heading. */
static bool read_rows(nn_reader *reader, number_rows *numbers) {
    nn_rows rows = nn_open_table(reader);
    rows.dialect.decimal_mark = rows.dialect.separator == ';' ? ';' : 0;
    for (bool first = true; reader->status == NULLNET_OK && nn_next_row(&rows); first = false) {
        double number;
        if (first && rows.filled == 1 && !nn_field_number(&rows, 0, &number))
            continue;
        for (size_t column = 0; reader->status == NULLNET_OK && column < rows.filled; column++) {
            if (!nn_field_number(&rows, column, &number))
                (void)NN_REFUSE_ROW(&rows, rows.start, "'%.*s' is not a number",
                                    NN_SHOW(nn_field(&rows, column)));
            else if (nn_allocated(reader,
                                  NN_GROW(numbers->values, numbers->capacity, numbers->count + 1)))
                numbers->values[numbers->count++] = number;
        }
        numbers->first_width = numbers->rows++ == 0 ? rows.filled : numbers->first_width;
        numbers->ragged |= rows.filled != numbers->first_width;
    }
    nn_rows_free(&rows);
    return reader->status == NULLNET_OK &&
           (numbers->count > 0 || NN_REFUSE(reader, nullptr, "it holds no numbers"));
}

nullnet_status nn_numbers_read(const char *text, bool is_path, nullnet_numbers *out,
                               nullnet_error *error) {
    nn_source source = {};
    nn_reader reader = {.options = &(nullnet_read_options){}, .error = error};
    number_rows numbers = {};
    *out = (nullnet_numbers){};
    if (open_numbers(&reader, &source, text, !is_path && is_typed(text)) &&
        read_rows(&reader, &numbers) &&
        (!numbers.ragged || NN_REFUSE(&reader, nullptr, "its rows differ in length")))
        *out = (nullnet_numbers){
            .values = numbers.values, .rows = numbers.rows, .columns = numbers.first_width};
    else
        free(numbers.values);
    nn_reader_free(&reader);
    nn_source_free(&source);
    return reader.status;
}

nullnet_status nullnet_numbers_read(const char *text, nullnet_numbers *out, nullnet_error *error) {
    return nn_numbers_read(text, false, out, error);
}

static bool take_degrees(nn_reader *reader, const number_rows *numbers, nullnet_degrees **degrees) {
    nullnet_kind kind = reader->options->kind ? reader->options->kind : NULLNET_UNDIRECTED;
    bool one_list = numbers->rows == 1 || (numbers->count == numbers->rows &&
                                           (numbers->rows > 2 || kind == NULLNET_UNDIRECTED));
    if (one_list != (kind == NULLNET_UNDIRECTED) || (!one_list && numbers->rows != 2))
        return NN_REFUSE(reader, nullptr,
                         "give one list of degrees; or two, as in 2,1,1/1,1,2, with --directed "
                         "(out, then in) or --bipartite");
    if (!nn_succeeded(reader, nn_check_size(numbers->count, 0, reader->error)))
        return false;
    for (size_t i = 0; i < numbers->count; i++)
        if (!(numbers->values[i] >= 0 && numbers->values[i] <= UINT32_MAX) ||
            numbers->values[i] != floor(numbers->values[i]))
            return NN_REFUSE(reader, nullptr, "number %zu is not a degree: a whole number from 0",
                             i + 1);
    size_t first = one_list ? numbers->count : numbers->first_width;
    *degrees = nn_degrees_create(kind, (uint32_t)first, (uint32_t)(numbers->count - first));
    for (size_t i = 0; *degrees && i < numbers->count; i++)
        nn_numbers_of(*degrees)[i] = (uint32_t)numbers->values[i];
    return nn_allocated(reader, *degrees != nullptr);
}

/* Two rows of two or three numbers could be edges, and are read as such. */
static bool holds_degrees(nn_reader *reader, number_rows *numbers) {
    nn_reader silent = nn_silent_reader(reader);
    if (reader->options->format || !read_rows(&silent, numbers))
        return false;
    return numbers->count == numbers->rows || (numbers->rows == 1 && numbers->count != 2) ||
           (numbers->rows == 2 && numbers->count > 6 && reader->options->kind > NULLNET_UNDIRECTED);
}

nullnet_status nn_degrees_read(const char *text, bool is_path, const nullnet_read_options *options,
                               nullnet_degrees **degrees, nullnet_error *error) {
    *degrees = nullptr;
    nn_source source = {};
    nn_reader reader = {.options = options ? options : &(nullnet_read_options){}, .error = error};
    number_rows numbers = {};
    bool typed = !is_path && is_typed(text);
    if (open_numbers(&reader, &source, text, typed)) {
        if (typed ? read_rows(&reader, &numbers) : holds_degrees(&reader, &numbers))
            take_degrees(&reader, &numbers, degrees);
        else if (reader.status == NULLNET_OK && nn_read_network(&reader))
            nn_allocated(&reader, (*degrees = nn_degrees_of(&reader.graph->list)) != nullptr);
    }
    free(numbers.values);
    nn_reader_free(&reader);
    nn_source_free(&source);
    return reader.status;
}

nullnet_status nullnet_degrees_read(const char *text, const nullnet_read_options *options,
                                    nullnet_degrees **degrees, nullnet_error *error) {
    return nn_degrees_read(text, false, options, degrees, error);
}

nullnet_status nn_degrees_in(nullnet_numbers numbers, size_t count,
                             const nullnet_read_options *options, nullnet_degrees **degrees,
                             nullnet_error *error) {
    *degrees = nullptr;
    nn_source source = {.name = "the list"};
    nn_reader reader = {.options = options, .source = &source, .error = error};
    number_rows rows = {.values = (double *)numbers.values,
                        .count = count,
                        .rows = numbers.rows,
                        .first_width = numbers.columns};
    if (count > 0 || NN_REFUSE(&reader, nullptr, "it holds no numbers"))
        take_degrees(&reader, &rows, degrees);
    nn_reader_free(&reader);
    return reader.status;
}
