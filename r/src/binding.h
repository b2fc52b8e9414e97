/* The library's public interface, as routines for .Call. R/request.R says what they take. */
#ifndef NULLNET_R_BINDING_H
#define NULLNET_R_BINDING_H

#include <string.h>

#define R_NO_REMAP
#define STRICT_R_HEADERS
#include <R.h>
#include <Rinternals.h>

#include <R_ext/Rdynload.h>

#include <nullnet/nullnet.h>

/* An external pointer owns this, and with it all the memory that the request borrows. So R may jump
 * out of any routine, so long as no frame of the library is on the stack. */
typedef struct held {
    SEXP pointer, kept;
    nullnet_request *request;
    nullnet_outcome *outcome;
    nullnet_graph *graph;
    nullnet_page *page;
    char *text;
    SEXP jump; /* what was held back while the library ran */
    bool has_jumped;
} held;

/* held.c */
/* The caller protects its pointer. */
held *hold(void);
held *held_in(SEXP pointer);
SEXP keep(held *owner, SEXP object);
void *keep_zeros(held *owner, size_t count, size_t size);
/* Does `work` on behalf of the library. False if R began a jump, for an error or an interrupt. */
bool guard(held *owner, SEXP (*work)(void *), void *data);
/* Once the library has returned: goes on with any jump, or else signals a failure. */
void settle(held *owner, nullnet_status status, const nullnet_error *error);
SEXP r_release(SEXP pointer);
SEXP r_is_held(SEXP pointer);

/* values.c */
SEXP element(SEXP list, const char *name);
const char *text_in(SEXP text);
SEXP string_of(const char *text);
/* In R's spelling. */
SEXP message_of(held *owner, const char *text);
SEXP call_package(const char *function, SEXP first, SEXP second);
const nullnet_table *table_in(held *owner, SEXP given);

/* arguments.c */
/* Each argument is named by its option, or by "" if it is an operand. */
void make_request(held *owner, const char *command, SEXP arguments);
SEXP r_options(SEXP command);

/* graphs.c */
SEXP sample_of(const nullnet_sample *sample);
SEXP names_of(const nullnet_graph *graph, size_t attribute);
SEXP r_read(SEXP form, SEXP arguments);
SEXP r_notes(SEXP pointer);
SEXP r_describe(SEXP pointer, SEXP whole);

/* run.c */
SEXP r_run(SEXP command, SEXP arguments, SEXP recipe, SEXP inputs, SEXP progress);
SEXP r_next_sample(SEXP pointer);
SEXP r_generated(SEXP pointer);

/* outcome.c */
SEXP r_fields(SEXP pointer);
SEXP r_tables(SEXP pointer);
SEXP r_null_values(SEXP pointer, SEXP row);
SEXP r_write_report(SEXP pointer, SEXP path, SEXP force);

/* text.c */
void register_lazy_text(DllInfo *library);
SEXP r_lazy_text(SEXP pointer, SEXP is_saved);

#endif
