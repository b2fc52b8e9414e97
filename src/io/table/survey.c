#include "io/table/survey.h"

constexpr int FIRST_ROWS = 400;
constexpr int STRETCHES =
    20; /* more, from all through a long table, since a sorted one begins oddly */
constexpr int STRETCH = 30;
constexpr int MOST_CELLS = 1 << 16;
constexpr int CORNER = 4;
constexpr int TOP = NN_COMPARED_COLUMNS; /* the head's bit */

typedef struct tally {
    size_t narrowest, cells, capacity;
    size_t marks[2]; /* numbers that show a decimal point, and a decimal comma */
    double corner[CORNER][CORNER];
    bool jumped;
} tally;

bool nn_see_name(nn_survey *survey, nn_span name, size_t bit, size_t *distinct) {
    uint32_t place = nn_name_find(&survey->names, name);
    if (place == NN_NO_NODE) {
        place = (uint32_t)survey->names.count;
        if (!nn_allocated(survey->reader,
                          NN_GROW(survey->seen_in, survey->name_capacity, (size_t)place + 1) &&
                              nn_name_insert(&survey->names, name, place)))
            return false;
        survey->seen_in[place] = 0;
    }
    *distinct += !(survey->seen_in[place] >> bit & 1);
    survey->seen_in[place] |= 1U << bit;
    return true;
}

static void add_number(nn_profile *profile, double number, bool jumped) {
    bool is_first = profile->numbers++ == 0;
    profile->zeros += number == 0;
    profile->beyond_one += number != 0 && number != 1;
    profile->fractions += number != floor(number);
    profile->measures += number < 0 || number != floor(number);
    profile->rises += !is_first && number > profile->last;
    profile->steps += !is_first && (jumped ? number > profile->last : number == profile->last + 1);
    profile->least = is_first ? number : fmin(profile->least, number);
    profile->most = is_first ? number : fmax(profile->most, number);
    profile->last = number;
}

/* A number whose meaning awaits the table's decimal mark is a number all the same. */
static bool add_cell(nn_survey *survey, tally *tally, const nn_rows *row, size_t column,
                     nn_profile *profile, size_t bit) {
    double number = 0;
    bool is_typed =
        row->table && row->table->columns[column + row->indent].type != NULLNET_CELL_TEXT;
    bool is_number = nn_field_number(row, column, &number) ||
                     nn_spells_number(nn_field(row, column), ',', &number);
    if (is_number)
        add_number(profile, number, tally->jumped);
    else if (nn_spells_gap(nn_field(row, column)))
        return ++profile->gaps;
    else
        profile->texts++;
    if (is_number && !is_typed && !nn_parse_count(nn_field(row, column), &(uint64_t){0})) {
        char mark = nn_decimal_mark_in(nn_field(row, column));
        tally->marks[mark == ','] += mark != 0;
    }
    return bit > TOP || number != floor(number) ||
           nn_see_name(survey, nn_field(row, column), bit, &profile->distinct);
}

static bool is_hollow(const nn_rows *row, size_t column) {
    double number;
    return nn_field_number(row, column, &number) ? number == 0 : !nn_is_text(row, column);
}

/* `index` is 0 for the head. */
static void add_to_square(nn_survey *survey, tally *tally, const nn_rows *row, size_t index) {
    for (size_t header = 0; header <= NN_MIN(index, 1); header++)
        for (size_t labels = 0; labels < 2; labels++)
            survey->is_hollow[header][labels] &= is_hollow(row, index - header + labels);
    survey->lacks_diagonal &= nn_spells_gap(nn_field(row, index));
    for (size_t column = 0; index < CORNER && column < CORNER; column++) {
        double *cell = &tally->corner[index][column];
        *cell = nn_field_number(row, column, cell) ? *cell : 0;
        survey->is_symmetric &= column >= index || *cell == tally->corner[column][index];
    }
}

static bool add_row(nn_survey *survey, tally *tally, const nn_rows *row) {
    size_t known = survey->columns ? survey->width + 3 : 0;
    survey->width = NN_MAX(survey->width, row->filled);
    tally->narrowest = NN_MIN(tally->narrowest, row->width);
    if (!nn_allocated(survey->reader, NN_GROW(survey->columns, tally->capacity, survey->width + 3)))
        return false;
    memset(survey->columns + known, 0, (survey->width + 3 - known) * sizeof *survey->columns);
    size_t columns = tally->cells < MOST_CELLS || survey->count < 8 ? survey->width : 1;
    for (size_t column = 0; column < NN_MIN(columns, row->width); column++)
        if (!add_cell(survey, tally, row, column, &survey->columns[column],
                      column < TOP ? column : TOP + 1))
            return false;
    tally->cells += columns;
    tally->jumped = false;
    survey->holds_dictionaries |=
        survey->columns[2].texts > 0 && nn_starts_with(nn_field(row, 2), "{");
    survey->loops +=
        nn_span_equal(nn_field(row, survey->is_indexed), nn_field(row, survey->is_indexed + 1U));
    return true;
}

/* A stretch may begin inside a quoted field, so its failures are its own. */
static bool add_stretches(nn_survey *survey, tally *tally) {
    nn_reader silent = nn_silent_reader(survey->reader);
    nn_rows rows = nn_rows_like(&survey->rows, &silent, survey->rows.next);
    nn_span text = survey->reader->text;
    size_t first = rows.next, end = rows.table ? rows.table->rows : text.length;
    bool added = true;
    for (size_t i = 0; added && first < end && i < STRETCHES; i++) {
        size_t place = first + (end - first) * i / STRETCHES;
        if (!rows.table)
            place = (size_t)(strchr(text.data + place, '\n') + 1 - text.data);
        rows.next = NN_MAX(rows.next, place);
        tally->jumped = true;
        for (size_t row = 0; added && row < STRETCH && nn_next_row(&rows); row++)
            if (rows.width >= tally->narrowest && rows.filled <= survey->width &&
                !nn_rows_are_equal(&rows, &survey->head)) {
                added = add_row(survey, tally, &rows);
                survey->count++;
            }
    }
    nn_rows_free(&rows);
    return added;
}

/* Text; or numbers that are no amounts, as under NCBI_tax_id or Year. */
static bool describes_rows(const nn_survey *survey, size_t column) {
    const nn_profile *cells = &survey->columns[column];
    nn_span heading = nn_field(&survey->head, column);
    nn_span ending = nn_span_after(heading, heading.length - NN_MIN(heading.length, 3));
    if (nn_holds_names(cells) || cells->least <= 0 || nn_is_in_body(survey, heading))
        return nn_holds_names(cells);
    return nn_is_one_of(ending, "id _id .id") || nn_is_word(heading, "taxid") ||
           (nn_is_word(heading, "year") && cells->least > 1000);
}

static void sum_up(nn_survey *survey, const tally *tally) {
    survey->is_even = tally->narrowest >= survey->width;
    survey->numeric_end = survey->width;
    while (survey->numeric_end > 1 && nn_holds_names(&survey->columns[survey->numeric_end - 1]))
        survey->numeric_end--;
    survey->numeric_start = 1;
    while (survey->numeric_start + 2 < survey->numeric_end &&
           describes_rows(survey, survey->numeric_start))
        survey->numeric_start++;
    nn_profile *all = &survey->cells;
    for (size_t column = survey->numeric_start; column < survey->numeric_end; column++) {
        const nn_profile *own = &survey->columns[column];
        *all = (nn_profile){.numbers = all->numbers + own->numbers,
                            .texts = all->texts + own->texts,
                            .gaps = all->gaps + own->gaps,
                            .zeros = all->zeros + own->zeros,
                            .beyond_one = all->beyond_one + own->beyond_one,
                            .most = fmax(all->most, own->most)};
    }
    for (size_t name = 0; name < survey->names.count; name++)
        survey->shared_labels += survey->seen_in[name] & survey->seen_in[name] >> TOP & 1;
    char *mark = &survey->rows.dialect.decimal_mark;
    if ((tally->marks[0] > 0) != (tally->marks[1] > 0))
        *mark = tally->marks[0] > 0 ? '.' : ',';
    else if (survey->rows.dialect.separator == ';')
        *mark = ';';
    survey->head.dialect.decimal_mark = *mark;
}

/* Files that are pasted together repeat their header. */
bool nn_profile_body(nn_survey *survey) {
    const nn_rows *head = &survey->head;
    nn_rows *rows = &survey->rows;
    tally tally = {.narrowest = SIZE_MAX};
    bool added = true, may_repeat = nn_is_text(head, 1) && !nn_is_number(head, head->filled - 1);
    add_to_square(survey, &tally, head, 0);
    for (size_t column = 1; added && column < head->filled; column++)
        added = add_cell(survey, &tally, head, column, &survey->top, TOP);
    for (rows->next = survey->body;
         added && survey->count < NN_MAX(FIRST_ROWS, head->width + 2) && nn_next_row(rows);) {
        if (!may_repeat || !nn_rows_are_equal(rows, head)) {
            add_to_square(survey, &tally, rows, ++survey->count);
            added = add_row(survey, &tally, rows);
        }
    }
    if (!added || survey->reader->status != NULLNET_OK ||
        !(survey->count ? add_stretches(survey, &tally) : add_row(survey, &tally, head)))
        return false;
    /* A matrix with one triangle may have nothing in its last column. */
    if (survey->width + 1 == tally.narrowest &&
        (head->filled > survey->width || survey->count == survey->width))
        survey->width++;
    sum_up(survey, &tally);
    return true;
}

bool nn_is_in_body(const nn_survey *survey, nn_span name) {
    uint32_t place = nn_name_find(&survey->names, name);
    return survey->count > 0 && place != NN_NO_NODE && survey->seen_in[place] != 1U << TOP;
}

double nn_kinship(const nn_survey *survey, size_t a, size_t b) {
    if (NN_MAX(a, b) >= NN_MIN(survey->width, NN_COMPARED_COLUMNS))
        return 0;
    uint32_t both = 1U << a | 1U << b;
    double shared = 0, either = 0;
    uint32_t dash = nn_name_find(&survey->names, nn_span_of("-"));
    for (size_t name = 0; name < survey->names.count; name++) {
        shared += (survey->seen_in[name] & both) == both && name != dash;
        either += (survey->seen_in[name] & both) != 0;
    }
    const nn_profile *x = &survey->columns[a], *y = &survey->columns[b];
    double overlap = fmin(x->most, y->most) - fmax(x->least, y->least);
    double span = fmax(x->most, y->most) - fmin(x->least, y->least);
    if (x->measures + y->measures > 0)
        return 0;
    /* Ids from 1,000 to 2,000 are akin, however few of them a small table shows. */
    bool are_close =
        survey->count < STRETCH && fmin(x->least, y->least) > fmax(100, fmax(x->most, y->most) / 2);
    return fmax(shared / fmax(either, 1),
                x->texts + y->texts == 0 ? fmax(overlap / fmax(span, 1), are_close / 2.0) : 0);
}
