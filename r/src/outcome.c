/* Reading an outcome. */
#include <limits.h>
#include <math.h>

#include "binding.h"

/* Gathers what a list or a record holds, in a pairlist. */
typedef struct gathering {
    held *owner;
    SEXP last;
    bool of_messages;
    const nullnet_field *field;
} gathering;

static nullnet_field_fn on_field;

/* The tags are strings, as a symbol for each node's name would never be freed. */
static SEXP as_list(SEXP pairs) {
    PROTECT(pairs);
    R_xlen_t count = Rf_xlength(pairs);
    bool is_named = count > 0 && !Rf_isNull(TAG(pairs));
    SEXP list = PROTECT(Rf_allocVector(VECSXP, count)),
         names = PROTECT(Rf_allocVector(STRSXP, is_named ? count : 0));
    for (R_xlen_t i = 0; i < count; i++, pairs = CDR(pairs)) {
        SET_VECTOR_ELT(list, i, CAR(pairs));
        if (is_named)
            SET_STRING_ELT(names, i, TAG(pairs));
    }
    if (is_named)
        Rf_setAttrib(list, R_NamesSymbol, names);
    UNPROTECT(3);
    return list;
}

static SEXP value_of(const gathering *outer) {
    const nullnet_field *field = outer->field;
    bool is_message = outer->of_messages || nullnet_holds_messages(field->name);
    switch (field->type) {
    case NULLNET_FIELD_TRUTH:
        return Rf_ScalarLogical(field->whole != 0);
    case NULLNET_FIELD_WHOLE:
        return field->whole > -INT_MAX && field->whole <= INT_MAX
                   ? Rf_ScalarInteger((int)field->whole)
                   : Rf_ScalarReal((double)field->whole);
    case NULLNET_FIELD_REAL:
        return Rf_ScalarReal(field->real);
    case NULLNET_FIELD_TEXT:
        return Rf_ScalarString(is_message ? message_of(outer->owner, field->text)
                                          : string_of(field->text));
    case NULLNET_FIELD_LIST:
    case NULLNET_FIELD_RECORD:
        break;
    default:
        return R_NilValue;
    }
    SEXP head = PROTECT(Rf_cons(R_NilValue, R_NilValue));
    nullnet_field_each(field, on_field, &(gathering){outer->owner, head, is_message});
    UNPROTECT(1);
    return as_list(CDR(head));
}

static SEXP add_field(void *data) {
    gathering *own = data;
    own->last = SETCDR(own->last, Rf_cons(value_of(own), R_NilValue));
    if (own->field->name)
        SET_TAG(own->last, string_of(own->field->name));
    return R_NilValue;
}

static bool on_field(const nullnet_field *field, void *data) {
    gathering *own = data;
    own->field = field;
    return guard(own->owner, add_field, own);
}

SEXP r_fields(SEXP pointer) {
    held *owner = held_in(pointer);
    SEXP head = PROTECT(Rf_cons(R_NilValue, R_NilValue));
    nullnet_error error;
    settle(owner,
           nullnet_outcome_fields(owner->outcome, on_field, &(gathering){owner, head}, &error),
           &error);
    UNPROTECT(1);
    return as_list(CDR(head));
}

static const void *cell_at(const nullnet_column *column, size_t row) {
    return (const char *)column->cells + (ptrdiff_t)row * column->stride;
}

static double number_at(const nullnet_column *column, size_t row) {
    const void *cell = cell_at(column, row);
    if (column->missing && column->missing[row])
        return NA_REAL;
    if (column->type == NULLNET_CELL_REAL) {
        double number =
            column->size == sizeof(float) ? *(const float *)cell : *(const double *)cell;
        return isnan(number) ? NA_REAL : number;
    }
    return column->size == 1   ? *(const uint8_t *)cell
           : column->size == 4 ? *(const int32_t *)cell
                               : (double)*(const int64_t *)cell;
}

static SEXP texts_of(held *owner, const nullnet_column *column, size_t rows) {
    SEXP texts = PROTECT(Rf_allocVector(STRSXP, (R_xlen_t)rows)), last = NA_STRING;
    const char *last_text = nullptr;
    bool of_messages = nullnet_holds_messages(column->name);
    for (size_t row = 0; row < rows; row++) {
        const char *text = *(const char *const *)cell_at(column, row);
        if (text != last_text)
            last = of_messages ? message_of(owner, text) : string_of(text);
        last_text = text;
        SET_STRING_ELT(texts, (R_xlen_t)row, last);
    }
    UNPROTECT(1);
    return texts;
}

static SEXP column_of(held *owner, const nullnet_column *column, size_t rows) {
    if (column->type == NULLNET_CELL_TEXT)
        return texts_of(owner, column, rows);
    SEXP numbers = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)rows));
    double *cells = REAL(numbers);
    bool is_integer = column->type != NULLNET_CELL_REAL;
    for (size_t row = 0; row < rows; row++)
        is_integer &= !(fabs(cells[row] = number_at(column, row)) > INT_MAX);
    numbers = Rf_coerceVector(numbers, column->type == NULLNET_CELL_TRUTH ? LGLSXP
                                       : is_integer                       ? INTSXP
                                                                          : REALSXP);
    UNPROTECT(1);
    return numbers;
}

SEXP r_tables(SEXP pointer) {
    held *owner = held_in(pointer);
    const nullnet_table *tables;
    size_t count = 0;
    nullnet_error error;
    settle(owner, nullnet_outcome_tables(owner->outcome, &tables, &count, &error), &error);
    SEXP all = PROTECT(Rf_allocVector(VECSXP, (R_xlen_t)count));
    for (size_t i = 0; i < count; i++) {
        R_xlen_t width = (R_xlen_t)tables[i].width;
        SEXP columns = SET_VECTOR_ELT(all, (R_xlen_t)i, Rf_allocVector(VECSXP, width)),
             names = PROTECT(Rf_allocVector(STRSXP, width));
        for (R_xlen_t k = 0; k < width; k++) {
            SET_STRING_ELT(names, k, string_of(tables[i].columns[k].name));
            SET_VECTOR_ELT(columns, k, column_of(owner, &tables[i].columns[k], tables[i].rows));
        }
        Rf_setAttrib(columns, R_NamesSymbol, names);
        UNPROTECT(1);
    }
    UNPROTECT(1);
    return all;
}

static SEXP numbers_of(const double *numbers, size_t count) {
    if (!numbers)
        return R_NilValue;
    SEXP copy = Rf_allocVector(REALSXP, (R_xlen_t)count);
    memcpy(REAL(copy), numbers, count * sizeof *numbers);
    return copy;
}

/* Of a row of the table, from 1; NULL where they were not kept. */
SEXP r_null_values(SEXP pointer, SEXP row) {
    const nullnet_result *result = held_in(pointer)->outcome->result;
    size_t index = (size_t)Rf_asInteger(row) - 1;
    if (!result || result->pair_count > 0 || index >= result->null_count * result->observed->count)
        return R_NilValue;
    const nullnet_null_result *null = &result->nulls[index / result->observed->count];
    SEXP values =
        PROTECT(numbers_of(null->rows[index % result->observed->count].values, null->samples));
    if (!Rf_isNull(values))
        Rf_setAttrib(values, Rf_install("log_weight"),
                     PROTECT(numbers_of(null->log_weights, null->samples)));
    UNPROTECT(1 + !Rf_isNull(values));
    return values;
}

SEXP r_write_report(SEXP pointer, SEXP path, SEXP force) {
    held *owner = held_in(pointer);
    nullnet_error error;
    nullnet_guard protection = {.force = Rf_asLogical(force)};
    settle(owner, nullnet_guard_output(&protection, text_in(path), NULLNET_OUTPUT_PAGE, &error),
           &error);
    if (!owner->page)
        settle(owner, nullnet_outcome_page(owner->outcome, &owner->page, &error), &error);
    settle(owner, nullnet_write_text(text_in(path), owner->page->html, &error), &error);
    return R_NilValue;
}
