/* Text and tables, between R and the library. R has made its text UTF-8 already. */
#include <stdlib.h>

#include "binding.h"

SEXP element(SEXP list, const char *name) {
    SEXP names = Rf_getAttrib(list, R_NamesSymbol);
    for (R_xlen_t i = 0; i < Rf_xlength(names); i++)
        if (strcmp(CHAR(STRING_ELT(names, i)), name) == 0)
            return VECTOR_ELT(list, i);
    return R_NilValue;
}

const char *text_in(SEXP text) {
    return Rf_isNull(text) ? nullptr : CHAR(STRING_ELT(text, 0));
}

SEXP string_of(const char *text) {
    return text ? Rf_mkCharCE(text, CE_UTF8) : NA_STRING;
}

SEXP message_of(held *owner, const char *text) {
    if (!text || !strstr(text, "--"))
        return string_of(text);
    char *spelt = nullnet_respell(text, NULLNET_SPELL_R);
    free(owner->text);
    return string_of(owner->text = spelt);
}

SEXP call_package(const char *function, SEXP first, SEXP second) {
    SEXP package = PROTECT(R_FindNamespace(PROTECT(Rf_mkString("nullnet")))),
         value = Rf_eval(PROTECT(Rf_lang3(Rf_install(function), first, second)), package);
    UNPROTECT(3);
    return value;
}

/* All the cells of a vector or a matrix, as one column. Numbers stay where they are. */
static nullnet_column cells_in(held *owner, SEXP cells) {
    size_t count = (size_t)XLENGTH(cells);
    if (Rf_isReal(cells))
        return (nullnet_column){
            .type = NULLNET_CELL_REAL, .size = sizeof(double), .cells = REAL_RO(cells)};
    if (Rf_isString(cells)) {
        const char **texts = (const char **)keep_zeros(owner, count, sizeof *texts);
        const SEXP *strings = STRING_PTR_RO(cells);
        for (size_t i = 0; i < count; i++)
            texts[i] = strings[i] == NA_STRING ? nullptr : CHAR(strings[i]);
        return (nullnet_column){
            .type = NULLNET_CELL_TEXT, .size = sizeof *texts, .cells = (const void *)texts};
    }
    const int *numbers = Rf_isLogical(cells) ? LOGICAL_RO(cells) : INTEGER_RO(cells);
    bool *missing = nullptr, *truths = Rf_isLogical(cells) ? keep_zeros(owner, count, 1) : nullptr;
    for (size_t i = 0; i < count; i++) {
        if (truths)
            truths[i] = numbers[i];
        if (numbers[i] != NA_INTEGER)
            continue;
        missing = missing ? missing : keep_zeros(owner, count, 1);
        missing[i] = true;
    }
    return truths ? (nullnet_column){.type = NULLNET_CELL_TRUTH,
                                     .size = 1,
                                     .cells = truths,
                                     .missing = missing}
                  : (nullnet_column){.type = NULLNET_CELL_INTEGER,
                                     .size = sizeof(int),
                                     .cells = numbers,
                                     .missing = missing};
}

const nullnet_table *table_in(held *owner, SEXP given) {
    SEXP blocks = element(keep(owner, given), "blocks"), names = element(given, "names");
    nullnet_table *table = keep_zeros(owner, 1, sizeof *table);
    size_t width = 0;
    for (R_xlen_t i = 0; i < XLENGTH(blocks); i++)
        width += (size_t)Rf_ncols(VECTOR_ELT(blocks, i));
    nullnet_column *columns = keep_zeros(owner, width, sizeof *columns);
    *table = (nullnet_table){.rows = XLENGTH(blocks) ? (size_t)Rf_nrows(VECTOR_ELT(blocks, 0)) : 0,
                             .columns = columns,
                             .has_row_labels = Rf_asLogical(element(given, "has_row_labels")),
                             .counts_from_one = true};
    for (R_xlen_t i = 0; i < XLENGTH(blocks); i++) {
        SEXP block = VECTOR_ELT(blocks, i);
        if ((size_t)Rf_nrows(block) != table->rows)
            Rf_error("the columns of a table must be equally long");
        nullnet_column column = cells_in(owner, block);
        column.stride = (ptrdiff_t)column.size;
        for (int k = 0; k < Rf_ncols(block); k++) {
            column.name =
                Rf_isNull(names) ? nullptr : CHAR(STRING_ELT(names, (R_xlen_t)table->width));
            columns[table->width++] = column;
            column.cells = (const char *)column.cells + table->rows * column.size;
            column.missing = column.missing ? column.missing + table->rows : nullptr;
        }
    }
    return table;
}
