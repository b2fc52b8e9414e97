/* Running a request. The library reports only on the thread that called it, which is R's. */
#include "binding.h"

typedef struct watcher {
    held *owner;
    SEXP show; /* a function, or NULL */
    const nullnet_progress *progress;
    const char *warning;
} watcher;

static SEXP show_progress(void *data) {
    const watcher *own = data;
    R_CheckUserInterrupt();
    if (Rf_isNull(own->show))
        return R_NilValue;
    SEXP stage = PROTECT(Rf_mkString(own->progress->stage)),
         done = PROTECT(Rf_ScalarReal((double)own->progress->done)),
         total = PROTECT(Rf_ScalarReal((double)own->progress->total));
    Rf_eval(PROTECT(Rf_lang4(own->show, stage, done, total)), R_BaseEnv);
    UNPROTECT(4);
    return R_NilValue;
}

static bool on_progress(const nullnet_progress *progress, void *data) {
    watcher *own = data;
    own->progress = progress;
    return guard(own->owner, show_progress, own);
}

static SEXP warn(void *data) {
    const watcher *own = data;
    call_package("caution", PROTECT(Rf_ScalarString(message_of(own->owner, own->warning))),
                 R_NilValue);
    UNPROTECT(1);
    return R_NilValue;
}

static void on_event(nullnet_event event, const char *text, void *data) {
    watcher *own = data;
    own->warning = text;
    if (event == NULLNET_EVENT_WARNING || event == NULLNET_EVENT_SKIP)
        guard(own->owner, warn, own);
}

SEXP r_run(SEXP command, SEXP arguments, SEXP recipe, SEXP inputs, SEXP progress) {
    held *owner = hold();
    PROTECT(owner->pointer);
    make_request(owner, text_in(command), arguments);
    size_t count = (size_t)XLENGTH(keep(owner, inputs));
    const char **paths = (const char **)keep_zeros(owner, count, sizeof *paths);
    for (size_t i = 0; i < count; i++)
        paths[i] = CHAR(STRING_ELT(inputs, (R_xlen_t)i));
    watcher *watching = keep_zeros(owner, 1, sizeof *watching);
    *watching = (watcher){owner, keep(owner, progress)};
    nullnet_caller caller = {.progress = on_progress,
                             .notify = on_event,
                             .data = watching,
                             .recipe = text_in(keep(owner, recipe)),
                             .inputs = paths,
                             .input_count = count,
                             .holds_graphs = true,
                             .holds_runs = true};
    nullnet_error error;
    nullnet_status status = nullnet_request_run(owner->request, &caller, &owner->outcome, &error);
    /* A result is worth more than a file that could not be written. */
    if (status != NULLNET_OK && owner->outcome && owner->outcome->has_report) {
        on_event(NULLNET_EVENT_WARNING, error.message, watching);
        status = NULLNET_OK;
    }
    settle(owner, status, &error);
    /* An R function may lead back to the result, which could then never be collected. */
    for (R_xlen_t i = 0; !owner->outcome->samples && i < XLENGTH(arguments); i++)
        if (Rf_isFunction(element(VECTOR_ELT(arguments, i), "value")))
            SET_VECTOR_ELT(VECTOR_ELT(arguments, i), 1, R_NilValue);
    UNPROTECT(1);
    return owner->pointer;
}

SEXP r_next_sample(SEXP pointer) {
    held *owner = held_in(pointer);
    const nullnet_sample *sample = nullptr;
    nullnet_error error;
    settle(owner, nullnet_samples_next(owner->outcome->samples, &sample, &error), &error);
    return sample ? sample_of(sample) : R_NilValue;
}

SEXP r_generated(SEXP pointer) {
    const nullnet_generated *generated = held_in(pointer)->outcome->generated;
    R_xlen_t count = (R_xlen_t)generated->planted_count;
    SEXP out =
        PROTECT(Rf_mkNamed(VECSXP, (const char *[]){"drawn", "names", "group_name", "value_name",
                                                    "node", "group", "value", ""}));
    SET_VECTOR_ELT(out, 0, sample_of(&generated->sample));
    SET_VECTOR_ELT(out, 1, generated->nodes ? names_of(generated->nodes, SIZE_MAX) : R_NilValue);
    SET_VECTOR_ELT(out, 2, Rf_ScalarString(string_of(generated->group_name)));
    SET_VECTOR_ELT(out, 3, Rf_ScalarString(string_of(generated->value_name)));
    int *nodes = INTEGER(SET_VECTOR_ELT(out, 4, Rf_allocVector(INTSXP, count))),
        *groups = INTEGER(SET_VECTOR_ELT(out, 5, Rf_allocVector(INTSXP, count)));
    double *values = REAL(SET_VECTOR_ELT(out, 6, Rf_allocVector(REALSXP, count)));
    for (R_xlen_t i = 0; i < count; i++) {
        nodes[i] = (int)generated->planted[i].node + 1;
        groups[i] = (int)generated->planted[i].group;
        values[i] = generated->planted[i].value;
    }
    UNPROTECT(1);
    return out;
}
