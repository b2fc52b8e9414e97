/* Who owns the library's objects, and how R's jumps get round the library. */
#include <setjmp.h>
#include <stdlib.h>

#include "binding.h"

static void release(SEXP pointer) {
    held *owner = R_ExternalPtrAddr(pointer);
    if (!owner)
        return;
    nullnet_page_free(owner->page);
    nullnet_request_free(owner->request);
    nullnet_graph_free(owner->graph);
    free(owner->text);
    R_ClearExternalPtr(pointer);
    R_ReleaseObject(owner->kept);
}

SEXP r_release(SEXP pointer) {
    release(pointer);
    return R_NilValue;
}

SEXP r_is_held(SEXP pointer) {
    return Rf_ScalarLogical(R_ExternalPtrAddr(pointer) != nullptr);
}

/* What is kept is preserved apart from the pointer, or saveRDS would store it. */
held *hold(void) {
    SEXP pointer = PROTECT(R_MakeExternalPtr(nullptr, R_NilValue, R_NilValue)),
         memory = PROTECT(Rf_allocVector(RAWSXP, sizeof(held))),
         kept = PROTECT(Rf_cons(memory, R_NilValue));
    held *owner = (held *)RAW(memory);
    *owner = (held){.pointer = pointer, .kept = kept};
    R_PreserveObject(kept);
    R_RegisterCFinalizer(pointer, release);
    R_SetExternalPtrAddr(pointer, owner);
    owner->jump = keep(owner, R_MakeUnwindCont());
    UNPROTECT(3);
    return owner;
}

held *held_in(SEXP pointer) {
    held *owner = TYPEOF(pointer) == EXTPTRSXP ? R_ExternalPtrAddr(pointer) : nullptr;
    if (!owner)
        Rf_error("the object is no longer in memory");
    return owner;
}

SEXP keep(held *owner, SEXP object) {
    SETCDR(owner->kept, Rf_cons(object, CDR(owner->kept)));
    return object;
}

void *keep_zeros(held *owner, size_t count, size_t size) {
    SEXP memory = keep(owner, Rf_allocVector(RAWSXP, (R_xlen_t)((count + 1) * size)));
    return memset(RAW(memory), 0, (count + 1) * size);
}

static void come_back(void *place, Rboolean is_jumping) {
    if (is_jumping)
        longjmp(*(jmp_buf *)place, 1);
}

bool guard(held *owner, SEXP (*work)(void *), void *data) {
    jmp_buf place;
    if (owner->has_jumped)
        return false;
    if (setjmp(place) == 0)
        R_UnwindProtect(work, data, come_back, (void *)&place, owner->jump);
    else
        owner->has_jumped = true;
    return !owner->has_jumped;
}

void settle(held *owner, nullnet_status status, const nullnet_error *error) {
    if (owner->has_jumped) {
        SEXP jump = PROTECT(owner->jump);
        release(owner->pointer);
        R_ContinueUnwind(jump);
    }
    if (status == NULLNET_OK)
        return;
    SEXP message = PROTECT(Rf_ScalarString(message_of(owner, error->message)));
    call_package("fail", message, PROTECT(Rf_ScalarInteger((int)status)));
    UNPROTECT(2);
}
