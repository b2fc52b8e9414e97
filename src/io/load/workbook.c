/* Excel's .xlsx (ECMA-376, SpreadsheetML): a zip of XML parts. A sheet's cells keep the spelling
 * that they are stored with, and a formula gives the value that it had when it was saved. */
#include <stdio.h>

#include "base/error.h"
#include "io/load/containers.h"
#include "io/load/unpack.h"
#include "io/load/xml_parser.h"

constexpr int MOST_ROWS = 1 << 20; /* these two are Excel's */
constexpr int MOST_COLUMNS = 1 << 14;
constexpr int MOST_CELLS = 1 << 26; /* of the rectangle that holds every value */
constexpr int LONGEST_PATH = 256;

static const char WORKBOOK[] = "xl/workbook.xml";

typedef struct cell {
    uint32_t row, column, text;
} cell;

typedef struct workbook {
    nn_xml_parser xml;
    nn_source *source;
    nn_strings *texts; /* the shared ones come first */
    size_t shared;

    const char *wanted;
    nn_strings sheets;
    char link[LONGEST_PATH], sheet_path[LONGEST_PATH], strings_path[LONGEST_PATH];

    cell *cells, current; /* rows and columns are from 1 */
    size_t count, capacity, rows, width;
    char type; /* of the current cell: 's' for shared, 'b' for true or false, or neither */
    bool in_phonetics, lacks_value;
} workbook;

#define REFUSE(book, status, ...)                                                                  \
    nn_xml_stop(&(book)->xml, NN_FAIL((book)->xml.error, status, __VA_ARGS__))

static const char *attribute_or(const char **attributes, const char *name, const char *otherwise) {
    for (; *attributes; attributes += 2)
        if (strcmp(nn_xml_local_name(attributes[0]), name) == 0)
            return attributes[1];
    return otherwise;
}

static bool keep(workbook *book, nn_strings *strings, nn_span text) {
    return nn_strings_add(strings, text.data, text.length) ||
           nn_xml_stop(&book->xml, nn_no_memory(book->xml.error));
}

/* A name outranks a number. */
static bool open_in_workbook(nn_xml_parser *xml, const char *element, const char **attributes) {
    workbook *book = (workbook *)xml;
    if (strcmp(element, "sheet") != 0)
        return true;
    const char *name = attribute_or(attributes, "name", "");
    uint64_t number = 0;
    bool is_first =
        book->wanted
            ? nn_parse_count(nn_span_of(book->wanted), &number) && number == book->sheets.count + 1
            : strcmp(attribute_or(attributes, "state", "visible"), "visible") == 0;
    if ((is_first && !*book->link) || (book->wanted && nn_equal_ignoring_case(name, book->wanted)))
        snprintf(book->link, sizeof book->link, "%s", attribute_or(attributes, "id", "?"));
    return keep(book, &book->sheets, nn_span_of(name));
}

static bool open_in_links(nn_xml_parser *xml, const char *element, const char **attributes) {
    workbook *book = (workbook *)xml;
    const char *target = attribute_or(attributes, "Target", "");
    char *path = strcmp(attribute_or(attributes, "Id", ""), book->link) == 0 ? book->sheet_path
                 : strstr(attribute_or(attributes, "Type", ""), "/sharedStrings")
                     ? book->strings_path
                     : nullptr;
    if (path && strcmp(element, "Relationship") == 0)
        snprintf(path, LONGEST_PATH, *target == '/' ? "%s" : "xl/%s", target + (*target == '/'));
    return true;
}

/* From a reference such as "AB12"; without one, a cell follows the last. */
static bool open_cell(workbook *book, const char **attributes) {
    const char *reference = attribute_or(attributes, "r", ""),
               *type = attribute_or(attributes, "t", "");
    uint32_t column = 0;
    for (; *reference >= 'A' && *reference <= 'Z' && column <= MOST_COLUMNS; reference++)
        column = 26 * column + (uint32_t)(*reference - 'A' + 1);
    book->current.column = column ? column : book->current.column + 1;
    book->type = type[strlen(type) == 1 ? 0 : strlen(type)];
    book->lacks_value = false;
    return (book->current.row > 0 && book->current.row <= MOST_ROWS &&
            book->current.column <= MOST_COLUMNS) ||
           REFUSE(book, NULLNET_TOO_LARGE, "%s: a cell is past the limit of %d rows and %d columns",
                  book->source->name, MOST_ROWS, MOST_COLUMNS);
}

/* A cell's text may come in runs, and its pronunciation is no part of it. */
static bool open_in_cells(nn_xml_parser *xml, const char *element, const char **attributes) {
    workbook *book = (workbook *)xml;
    if (strcmp(element, "c") == 0 || strcmp(element, "si") == 0) {
        xml->text_length = 0;
        return *element == 's' || open_cell(book, attributes);
    }
    if (strcmp(element, "v") == 0 || (strcmp(element, "t") == 0 && !book->in_phonetics))
        nn_xml_collect_text(xml);
    book->in_phonetics |= strcmp(element, "rPh") == 0;
    book->lacks_value |= strcmp(element, "f") == 0;
    if (strcmp(element, "row") == 0) {
        uint64_t row = book->current.row + 1;
        nn_parse_count(nn_span_of(attribute_or(attributes, "r", "")), &row);
        book->current = (cell){.row = (uint32_t)NN_MIN(row, MOST_ROWS + 1)};
    }
    return true;
}

static bool close_cell(workbook *book, nn_span text) {
    cell own = book->current;
    uint64_t index = book->texts->count;
    if (text.length == 0)
        return !book->lacks_value ||
               REFUSE(book, NULLNET_BAD_INPUT,
                      "%s:%u: the formula in column %u was never worked out; open the workbook and "
                      "save it",
                      book->source->name, own.row, own.column);
    if (book->type == 's' && (!nn_parse_count(text, &index) || index >= book->shared))
        return REFUSE(book, NULLNET_BAD_INPUT, "%s:%u: the workbook is damaged: a text is missing",
                      book->source->name, own.row);
    if (book->type == 'b')
        text = nn_span_of(*text.data == '1' ? "TRUE" : "FALSE");
    book->rows = NN_MAX(book->rows, own.row);
    book->width = NN_MAX(book->width, own.column);
    if (book->rows * book->width > MOST_CELLS || book->count == MOST_CELLS)
        return REFUSE(book, NULLNET_TOO_LARGE,
                      "%s: the sheet reaches row %zu and column %zu, and the limit is %d cells",
                      book->source->name, book->rows, book->width, MOST_CELLS);
    if (!NN_GROW(book->cells, book->capacity, book->count + 1))
        return nn_xml_stop(&book->xml, nn_no_memory(book->xml.error));
    own.text = (uint32_t)index;
    book->cells[book->count++] = own;
    return book->type == 's' || keep(book, book->texts, text);
}

static bool close_in_cells(nn_xml_parser *xml, const char *element) {
    workbook *book = (workbook *)xml;
    book->in_phonetics &= strcmp(element, "rPh") != 0;
    if (strcmp(element, "c") == 0 && book->current.row > 0 && book->current.column > 0)
        return close_cell(book, nn_xml_text(xml));
    return strcmp(element, "si") != 0 || keep(book, book->texts, nn_xml_text(xml));
}

static nullnet_status parse_part(workbook *book, const char *path, nn_xml_opener *open) {
    const nn_source *source = book->source;
    nullnet_error *error = book->xml.error;
    size_t index = nn_find_member(source, path);
    if (index == source->members.count)
        return NN_FAIL(error, NULLNET_BAD_INPUT, "%s: the workbook is damaged: it lacks %s",
                       source->name, *path ? path : "that sheet");
    nn_source part;
    nullnet_status status = nn_take_member(source, index, &part, error);
    book->xml = (nn_xml_parser){.source = &part,
                                .error = error,
                                .open = open,
                                .close = open == open_in_cells ? close_in_cells : nullptr};
    if (status == NULLNET_OK)
        status = nn_xml_parse(&book->xml, nn_bytes_of(&part), nullptr);
    nn_source_free(&part);
    return status;
}

static nullnet_status find_sheet(workbook *book) {
    nullnet_error *error = book->xml.error;
    nullnet_status status = parse_part(book, WORKBOOK, open_in_workbook);
    if (status != NULLNET_OK || *book->link)
        return status == NULLNET_OK ? parse_part(book, "xl/_rels/workbook.xml.rels", open_in_links)
                                    : status;
    nn_error_set(error, "%s has no sheet '%.80s'; name one with --sheet", book->source->name,
                 book->wanted ? book->wanted : "that shows");
    for (size_t i = 0; i < book->sheets.count; i++)
        nn_error_append(error, "%s '%s'", i ? "," : ":", nn_strings_get(&book->sheets, i));
    return NULLNET_BAD_INPUT;
}

static nullnet_status make_table(const workbook *book) {
    nn_source *source = book->source;
    if (book->count == 0)
        return NN_FAIL(book->xml.error, NULLNET_BAD_INPUT,
                       "%s: the sheet is empty; choose another with --sheet", source->name);
    nullnet_table *table = NN_TAKE(&source->arena, 1, nullnet_table);
    nullnet_column *columns = NN_TAKE(&source->arena, book->width, nullnet_column);
    const char **grid = NN_TAKE(&source->arena, book->rows * book->width, const char *);
    if (source->arena.failed)
        return nn_no_memory(book->xml.error);
    for (const cell *own = book->cells; own < book->cells + book->count; own++)
        grid[(own->row - 1) * book->width + own->column - 1] =
            nn_strings_get(book->texts, own->text);
    for (size_t column = 0; column < book->width; column++)
        columns[column] = (nullnet_column){.type = NULLNET_CELL_TEXT,
                                           .size = sizeof *grid,
                                           .stride = (ptrdiff_t)(book->width * sizeof *grid),
                                           .cells = grid + column};
    *table = (nullnet_table){.rows = book->rows, .width = book->width, .columns = columns};
    source->table = table;
    return NULLNET_OK;
}

bool nn_is_workbook(const nn_source *source) {
    return nn_find_member(source, WORKBOOK) < source->members.count;
}

nullnet_status nn_load_workbook(nn_source *source, const char *sheet, nullnet_error *error) {
    workbook book = {
        .xml.error = error, .source = source, .texts = &source->texts, .wanted = sheet};
    nullnet_status status = find_sheet(&book);
    if (status == NULLNET_OK && *book.strings_path)
        status = parse_part(&book, book.strings_path, open_in_cells);
    book.shared = book.texts->count;
    if (status == NULLNET_OK)
        status = parse_part(&book, book.sheet_path, open_in_cells);
    if (status == NULLNET_OK)
        status = make_table(&book);
    source->sheets = book.sheets.count;
    nn_strings_free(&book.sheets);
    free(book.cells);
    return status;
}
