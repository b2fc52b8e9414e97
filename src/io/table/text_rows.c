/* The text ends with a newline and holds no NUL, so scans need no other bound. */
#include "io/table/rows.h"

static const char *skip_padding(const char *at, char separator) {
    while (*at == ' ' || (*at == '\t' && separator != '\t'))
        at++;
    return at;
}

static bool undouble_quotes(nn_rows *rows, nn_span *field) {
    /* Sized for the worst case so that it never moves; pages that stay unused cost no memory. */
    if (!rows->space)
        rows->space_end = rows->space = malloc(rows->reader->text.length);
    if (!nn_allocated(rows->reader, rows->space != nullptr))
        return false;
    const char *start = rows->space_end;
    for (size_t i = 0; i < field->length; i += field->data[i] == '"' ? 2 : 1)
        *rows->space_end++ = field->data[i];
    *field = nn_span_between(start, rows->space_end);
    return true;
}

/* Each of these returns where the field ends, or NULL on failure. */
static const char *take_quoted(nn_rows *rows, const char *open, nn_span *field) {
    const char *close = strchr(open + 1, '"');
    bool doubled = false;
    for (; close && close[1] == '"'; doubled = true)
        close = strchr(close + 2, '"');
    if (!close) {
        (void)NN_REFUSE(rows->reader, open, "a quote is never closed; is the file truncated?");
        return nullptr;
    }
    char separator = rows->dialect.separator;
    const char *after = skip_padding(close + 1, separator);
    if (*after != '\n' && (separator == ' ' ? after == close + 1 : *after != separator)) {
        (void)NN_REFUSE(rows->reader, open,
                        "text follows a closing quote; double the quotes inside a name");
        return nullptr;
    }
    *field = nn_trim(nn_span_between(open + 1, close));
    return !doubled || undouble_quotes(rows, field) ? after : nullptr;
}

static inline const char *take_plain(const char *start, char separator, nn_span *field) {
    const char *at = start;
    if (separator == ' ') {
        while ((unsigned char)*at > ' ' || (!nn_is_blank(*at) && *at != '\n'))
            at++;
        *field = nn_span_between(start, at);
    } else {
        while (*at != separator && *at != '\n')
            at++;
        *field = nn_trim(nn_span_between(start, at));
    }
    return at;
}

static bool split_line(nn_rows *rows, const char *at) {
    const char separator = rows->dialect.separator;
    size_t width = 0, filled = 0;
    rows->space_end = rows->space;
    for (bool more = true; more;) {
        if (!nn_allocated(rows->reader, NN_GROW(rows->fields, rows->capacity, width + 1)))
            return false;
        nn_span *field = &rows->fields[width];
        if (*at == '"' && rows->dialect.quotes) {
            if (!(at = take_quoted(rows, at, field)))
                return false;
        } else if (*at == '{' && at[1] == '\'' &&
                   width >= 2) { /* networkx's dictionary of an edge's data */
            at = take_plain(at, '\n', field);
        } else {
            at = take_plain(at, separator, field);
        }
        width++;
        filled = field->length > 0 ? width : filled;
        more = *at != '\n';
        at = skip_padding(at + (more && separator != ' '), separator);
        if (separator == ' ') {
            bool remark = *at == '#' && width >= 2 && rows->dialect.comments && nn_is_space(at[1]);
            at = remark ? strchr(at, '\n') : at;
            more = *at != '\n';
        }
    }
    size_t indent = 0;
    while (indent < rows->indent && indent < filled && rows->fields[indent].length == 0)
        indent++;
    if (indent > 0)
        memmove(rows->fields, rows->fields + indent, (width - indent) * sizeof *rows->fields);
    rows->width = width - indent;
    rows->filled = filled - indent;
    rows->next = (size_t)(at + 1 - rows->reader->text.data);
    return true;
}

bool nn_next_text_row(nn_rows *rows) {
    const char *text = rows->reader->text.data;
    for (rows->follows_blank = false; text[rows->next];) {
        rows->start = rows->next;
        const char *at = skip_padding(text + rows->start, rows->dialect.separator);
        if (rows->dialect.comments && nn_is_comment_mark(*at)) {
            rows->next = (size_t)(strchr(at, '\n') + 1 - text);
            rows->comments_skipped++;
            continue;
        }
        if (!split_line(rows, at))
            return false;
        if (rows->filled > 0)
            return true;
        rows->follows_blank = true;
    }
    return false;
}
