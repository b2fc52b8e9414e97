#include "io/table/titles.h"

#include "io/table/headings.h"
#include "io/table/preamble.h"
#include "platform/bytes.h"

constexpr int ROWS_OUTLINED = 30;
constexpr int MOST_TITLES = 12;

typedef struct outline {
    size_t place, width, filled;
    size_t lead, cells, numbers; /* `lead` is the first column that is not empty */
    bool follows_blank, opens_with_number, opens_with_words, opens_with_thing, names_ends;
} outline;

static outline outline_of(const nn_rows *row, bool may_be_header) {
    outline own = {.place = row->start,
                   .width = row->width,
                   .filled = row->filled,
                   .follows_blank = row->follows_blank};
    for (size_t column = row->filled; column-- > 0;) {
        bool is_number = nn_is_number(row, column);
        own.numbers += is_number;
        if (is_number || nn_field(row, column).length > 0) {
            own.cells++;
            own.lead = column;
        }
    }
    nn_span first = nn_field(row, own.lead);
    own.opens_with_number = nn_is_number(row, own.lead);
    own.opens_with_words = memchr(first.data, ' ', first.length);
    own.opens_with_thing =
        may_be_header && own.numbers == 0 && nn_meaning_of(first) == NN_MEANS_THING;
    own.names_ends = may_be_header && own.numbers == 0 &&
                     (nn_find_ends(row).naming >= NN_USUAL_NAMES ||
                      nn_ends_at(row, own.lead, own.lead + 1).naming >= NN_USUAL_NAMES);
    return own;
}

/* The least that any row has, but for `filled`, which is the most. */
static outline bounds_of(const outline *rows, size_t first, size_t end) {
    outline all = rows[first];
    for (const outline *row = rows + first; row < rows + end; row++)
        all = (outline){.width = NN_MIN(all.width, row->width),
                        .filled = NN_MAX(all.filled, row->filled),
                        .lead = NN_MIN(all.lead, row->lead),
                        .cells = NN_MIN(all.cells, row->cells),
                        .numbers = NN_MIN(all.numbers, row->numbers)};
    return all;
}

/* A header that lacks its corner is one cell short, and is no title. */
static bool stands_below_titles(const outline *rows, size_t head, size_t count) {
    outline body = bounds_of(rows, NN_MIN(head + 1, count - 1), count), own = rows[head];
    bool are_unlike = true, are_sentences = true, have_gaps = true;
    for (const outline *row = rows; row < rows + head; row++) {
        if ((row->opens_with_number && row->numbers == row->cells) || row->names_ends)
            return false;
        are_unlike &= (row->cells == 1 && (row->lead <= body.lead || own.follows_blank)) ||
                      row->filled + 1 < body.filled || row->filled > body.filled;
        have_gaps &= row->cells < own.cells && row->lead <= own.lead && !row->opens_with_thing;
        are_sentences &= row->cells == 1 && row->opens_with_words;
    }
    bool fits = own.filled <= body.width && own.width + 1 >= body.filled && own.cells > 1;
    bool is_header = (own.numbers == 0 && body.numbers > 0) || own.lead > body.lead;
    return fits && body.width >= body.filled &&
           (own.names_ends || (own.opens_with_thing && have_gaps && is_header) ||
            (own.follows_blank && is_header) ||
            (are_unlike && (own.follows_blank || is_header || are_sentences)));
}

/* Such as "#node1 node2", or "#OTU ID" and the names of samples; and not a remark that happens to
 * have as many words. */
static bool comment_is_header(const nn_rows *comment, const nn_rows *first) {
    nn_ends ends = nn_find_ends(comment);
    if (nn_is_one_of(nn_field(comment, ends.from), "source") && ends.naming == NN_CERTAIN_NAMES &&
        comment->dialect.separator == '\t')
        return true;
    nn_meaning corner = nn_meaning_of(nn_field(comment, 0));
    if (nn_find_ends(first).naming == NN_CERTAIN_NAMES || nn_field(first, 0).length == 0)
        return false;
    if (ends.naming >= NN_USUAL_NAMES || nn_ends_at(comment, 0, 1).naming >= NN_USUAL_NAMES)
        return true;
    bool heads_matrix =
        first->filled > 2 && nn_is_number(first, 1) &&
        (nn_field(comment, 0).length == 0 || (nn_is_text(first, 0) && nn_is_text(comment, 1)));
    return comment->dialect.separator != ' ' && comment->filled > 1 &&
           nn_meaning_of(nn_field(first, 0)) != NN_MEANS_THING &&
           (heads_matrix ||
            ((corner == NN_MEANS_THING || corner == NN_MEANS_INDEX) && nn_is_text(comment, 1)));
}

/* The place of a header in the comment just above the first row, or SIZE_MAX. */
static size_t find_commented_header(nn_rows *first) {
    const char *text = first->reader->text.data;
    if (first->table || !nn_go_to_row(first, first->origin))
        return SIZE_MAX;
    nn_span above = nn_trim(nn_span_between(text + first->origin, text + first->start));
    const char *line = nn_find_last_byte(above.data, above.length, '\n');
    line = line ? line + 1 : above.data;
    const char *words = line + strspn(line, "#%");
    nn_rows comment = nn_rows_like(first, first->reader, (size_t)(words - text));
    bool found = words > line && words < nn_span_end(above) && nn_next_row(&comment) &&
                 comment.next <= first->start && comment.width == first->width &&
                 comment_is_header(&comment, first);
    nn_rows_free(&comment);
    return found ? comment.start : SIZE_MAX;
}

nn_top nn_find_top(const nn_rows *table) {
    nn_reader silent = nn_silent_reader(table->reader);
    nn_rows rows = nn_rows_like(table, &silent, table->origin);
    bool may_have_header = silent.options->header != NULLNET_NO;
    outline outlines[ROWS_OUTLINED];
    size_t count = 0, head = 0;
    for (; count < ROWS_OUTLINED && nn_next_row(&rows); count++)
        outlines[count] = outline_of(&rows, may_have_header && count <= MOST_TITLES);
    size_t comment = may_have_header ? find_commented_header(&rows) : SIZE_MAX;
    nn_rows_free(&rows);
    if (comment != SIZE_MAX || count == 0)
        return (nn_top){.head = count ? comment : table->origin, .is_header = count > 0};
    for (size_t row = 1; row <= MOST_TITLES && row + 1 < count && !outlines[head].names_ends; row++)
        head = stands_below_titles(outlines, row, count) &&
                       (head == 0 || outlines[row].names_ends ||
                        outlines[head].cells < outlines[row].cells - 1)
                   ? row
                   : head;
    bool is_named = nn_has_names(rows.table), is_bare_array = silent.source->is_array && !is_named;
    return (nn_top){.head = outlines[head].place,
                    .is_header = is_named && outlines[head].place == 0,
                    .titles = head,
                    .indent = is_bare_array ? 0 : bounds_of(outlines, head, count).lead};
}
