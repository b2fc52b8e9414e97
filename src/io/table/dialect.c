/* Each candidate separator splits the first rows, and the one that splits most of them alike wins.
 */
#include "io/table/preamble.h"
#include "platform/bytes.h"

constexpr int SAMPLE_ROWS = 200;
constexpr int MOST_TALLIED_WIDTH = 64;

typedef struct trial {
    nn_dialect dialect;
    size_t rows, alike; /* rows of the commonest width, if that is 2 or more */
    size_t width;
    size_t split_rows;      /* of any width past 1 */
    size_t numeric_rows;    /* every field is a number */
    size_t weighted_rows;   /* every field past the second is a number, or a dictionary */
    size_t punctuated_rows; /* a comma or semicolon is in one of the first two fields */
} trial;

static bool is_data_field(const nn_rows *rows, size_t column) {
    double number;
    return nn_field_number(rows, column, &number) || nn_starts_with(nn_field(rows, column), "{");
}

static bool is_punctuated(nn_span field) {
    return memchr(field.data, ',', field.length) || memchr(field.data, ';', field.length);
}

/* Wide rows are tallied together: only one separator makes them. */
static trial try_dialect(const nn_reader *reader, nn_dialect dialect, const char *start) {
    nn_reader silent = nn_silent_reader(reader);
    nn_rows rows = nn_rows_of_text(&silent, dialect, (size_t)(start - reader->text.data));
    trial trial = {.dialect = dialect};
    size_t tally[MOST_TALLIED_WIDTH + 1] = {};
    for (; trial.rows < SAMPLE_ROWS && nn_next_row(&rows); trial.rows++) {
        size_t width = NN_MIN(rows.width, MOST_TALLIED_WIDTH), column = 2;
        if (++tally[width] > trial.alike && width >= 2) {
            trial.alike = tally[width];
            trial.width = width;
        }
        while (column < NN_MIN(rows.filled, width) && is_data_field(&rows, column))
            column++;
        bool weighted = column >= NN_MIN(rows.filled, width) && width >= 2;
        trial.split_rows += width >= 2;
        trial.weighted_rows += weighted;
        trial.punctuated_rows +=
            is_punctuated(nn_field(&rows, 0)) || is_punctuated(nn_field(&rows, 1));
        trial.numeric_rows += weighted && is_data_field(&rows, 0) && is_data_field(&rows, 1);
    }
    nn_rows_free(&rows);
    return trial;
}

/* Between spaces or tabs, a quote may be a word of its own, as in a corpus. It marks a quoted field
 * only if every such field closes on its line and no row is left with a single field. */
static bool quotes_make_sense(const nn_reader *reader, nn_dialect dialect, const char *start) {
    if (!strchr(start, '"'))
        return true;
    nn_reader silent = nn_silent_reader(reader);
    nn_rows rows = nn_rows_of_text(&silent, dialect, (size_t)(start - reader->text.data));
    bool sensible = true;
    /* R writes the one heading of a table with row names alone on its line. */
    for (bool is_first = true; sensible && nn_next_row(&rows); is_first = false) {
        nn_span line = {reader->text.data + rows.start, rows.next - 1 - rows.start};
        sensible = !memchr(line.data, '\n', line.length) &&
                   (rows.width > 1 ||
                    (is_first && *line.data == '"' && rows.fields->length + 2 == line.length) ||
                    !memchr(line.data, '"', line.length));
    }
    nn_rows_free(&rows);
    return sensible && silent.status == NULLNET_OK;
}

static bool splits_at(const char *start, const char *pair) {
    const char *end = start;
    for (size_t line = 0; line < SAMPLE_ROWS && *end; line++)
        end = strchr(end, '\n') + 1;
    return nn_find_text(start, (size_t)(end - start), pair) != nullptr;
}

/* When a delimiter and white space both split the rows evenly. */
static bool spaces_win(const trial *spaces, const trial *delimited, const char *start) {
    char separator = delimited->dialect.separator;
    if (separator == '\t') /* KONECT mixes spaces and tabs between numbers */
        return spaces->numeric_rows == spaces->rows &&
               (spaces->width > delimited->width || *start != '#');
    if (splits_at(start, (char[]){separator, ' ', '\0'}))
        return false;
    /* "Smith,J Doe,A" or "a b 1,5", but not "Gene 1,Gene 2". */
    return spaces->weighted_rows == spaces->rows &&
           (spaces->width == 2 ? delimited->weighted_rows < delimited->rows
                               : spaces->punctuated_rows == 0);
}

static nn_dialect choose(const nn_reader *reader, nn_dialect dialect, const char *start) {
    trial best = {.dialect = dialect}, ragged = best;
    for (const char *separator = "\t;,"; *separator; separator++) {
        dialect.separator = *separator;
        dialect.quotes = *separator != '\t' || quotes_make_sense(reader, dialect, start);
        trial trial = try_dialect(reader, dialect, start);
        if (trial.alike > best.alike && 2 * trial.alike >= trial.rows)
            best = trial;
        ragged = trial.split_rows > ragged.split_rows ? trial : ragged;
    }
    dialect.separator = ' ';
    bool named_csv = strcmp(reader->source->extension, "csv") == 0;
    if (best.alike > 0 && named_csv)
        return best.dialect;
    dialect.quotes = quotes_make_sense(reader, dialect, start);
    trial spaces = try_dialect(reader, dialect, start);
    if (best.alike == 0 && ragged.split_rows > 0 && ragged.split_rows >= spaces.split_rows &&
        ragged.dialect.separator != '\t')
        return ragged.dialect;
    if (best.alike == 0 || spaces.alike > best.alike ||
        (spaces.alike == best.alike && spaces_win(&spaces, &best, start)))
        return dialect;
    return best.dialect;
}

static char separator_of_own_header(nn_span text) {
    for (nn_span line; nn_next_line(&text, &line) && nn_starts_with(line, "#");)
        if (nn_starts_with(line, NN_OWN_HEADER))
            return '\t';
    return '\0';
}

nn_rows nn_open_table(nn_reader *reader) {
    if (reader->source->table)
        return (nn_rows){.reader = reader, .table = reader->source->table};
    const char *start = reader->text.data;
    nn_dialect dialect = {.separator = reader->options->separator,
                          .quotes = true,
                          .comments = reader->options->comments != NULLNET_NO};
    if (nn_starts_with(reader->text, "sep=") && reader->text.length > 5 && start[5] == '\n') {
        if (!dialect.separator)
            dialect.separator = start[4];
        start += 6;
    }
    if (nn_is_blank(dialect.separator))
        dialect.quotes = quotes_make_sense(reader, dialect, start);
    if (!dialect.separator)
        dialect.separator = separator_of_own_header(reader->text);
    if (!dialect.separator)
        dialect = choose(reader, dialect, start);
    return nn_rows_of_text(reader, dialect, (size_t)(start - reader->text.data));
}
