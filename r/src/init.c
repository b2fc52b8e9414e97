/* The routines that R may call. */
#include "binding.h"

#include <R_ext/Visibility.h>

#define ROUTINE(name, count) {#name, (DL_FUNC)(void (*)(void))(name), count}

attribute_visible void R_init_nullnet(DllInfo *library) {
    static const R_CallMethodDef routines[] = {
        ROUTINE(r_options, 1),      ROUTINE(r_read, 2),        ROUTINE(r_describe, 2),
        ROUTINE(r_run, 5),          ROUTINE(r_next_sample, 1), ROUTINE(r_generated, 1),
        ROUTINE(r_fields, 1),       ROUTINE(r_tables, 1),      ROUTINE(r_null_values, 2),
        ROUTINE(r_write_report, 3), ROUTINE(r_lazy_text, 2),   ROUTINE(r_notes, 1),
        ROUTINE(r_release, 1),      ROUTINE(r_is_held, 1),     {}};
    R_registerRoutines(library, nullptr, routines, nullptr, nullptr);
    R_useDynamicSymbols(library, FALSE);
    R_forceSymbols(library, TRUE);
    register_lazy_text(library);
}
