/* The table of diagnostics. */
#include "null/diagnostics.h"

#include "base/memory.h"

/* The first is also the field `strength_error` of a result. */
// clang-format off
#define DIAGNOSTICS(ROW) \
    ROW(strength_error)
// clang-format on

#define DECLARE(name) extern const nn_diagnostic nn_diagnostic_##name;
#define ADDRESS(name) &nn_diagnostic_##name,

DIAGNOSTICS(DECLARE)
static const nn_diagnostic *const TABLE[] = {DIAGNOSTICS(ADDRESS)};

static_assert(NN_COUNT(TABLE) <= NULLNET_MAX_DIAGNOSTICS, "raise NULLNET_MAX_DIAGNOSTICS");

const nn_diagnostic *nn_diagnostic_at(size_t index) {
    return index < NN_COUNT(TABLE) ? TABLE[index] : nullptr;
}

const char *nullnet_diagnostic_at(size_t index) {
    return index < NN_COUNT(TABLE) ? TABLE[index]->name : nullptr;
}
