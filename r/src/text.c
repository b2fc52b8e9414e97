/* A string that is rendered when it is first read. saveRDS reads it, so a result that was stored
 * holds its own text, and one that was not has cost nothing. */
#include <stdlib.h>

#include "binding.h"

#include <R_ext/Altrep.h>

static R_altrep_class_t lazy_text;

/* The saved run or fit, or else the table for people. */
static SEXP render(SEXP pointer, bool is_saved) {
    held *owner = held_in(pointer);
    const nullnet_outcome *outcome = owner->outcome;
    nullnet_error error;
    free(owner->text);
    owner->text = nullptr;
    settle(owner,
           is_saved && outcome->result
               ? nullnet_result_format(outcome->result, &owner->text, &error)
               : nullnet_outcome_text(outcome, is_saved ? NULLNET_STYLE_JSON : NULLNET_STYLE_TABLE,
                                      &owner->text, &error),
           &error);
    return Rf_ScalarString(is_saved ? string_of(owner->text) : message_of(owner, owner->text));
}

/* The second datum says which text is wanted, until it is that text. */
static SEXP rendered(SEXP lazy) {
    if (Rf_isLogical(R_altrep_data2(lazy)))
        R_set_altrep_data2(lazy, render(R_altrep_data1(lazy), Rf_asLogical(R_altrep_data2(lazy))));
    return R_altrep_data2(lazy);
}

static R_xlen_t length_of(SEXP) {
    return 1;
}

static SEXP element_of(SEXP lazy, R_xlen_t index) {
    return STRING_ELT(rendered(lazy), index);
}

static void set_element(SEXP lazy, R_xlen_t index, SEXP value) {
    SET_STRING_ELT(rendered(lazy), index, value);
}

static void *data_of(SEXP lazy, Rboolean) {
    return (void *)STRING_PTR_RO(rendered(lazy));
}

void register_lazy_text(DllInfo *library) {
    lazy_text = R_make_altstring_class("lazy_text", "nullnet", library);
    R_set_altrep_Length_method(lazy_text, length_of);
    R_set_altvec_Dataptr_method(lazy_text, data_of);
    R_set_altstring_Elt_method(lazy_text, element_of);
    R_set_altstring_Set_elt_method(lazy_text, set_element);
}

SEXP r_lazy_text(SEXP pointer, SEXP is_saved) {
    return R_new_altrep(lazy_text, pointer, is_saved);
}
