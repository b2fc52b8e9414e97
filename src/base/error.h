/* Failing with a message. */
#ifndef NN_BASE_ERROR_H
#define NN_BASE_ERROR_H

#include <nullnet/base.h>

#define NN_PRINTF(format_at, first_at) [[gnu::format(printf, format_at, first_at)]]

/* Both do nothing if `error` is NULL. */
NN_PRINTF(2, 3) void nn_error_set(nullnet_error *error, const char *format, ...);
NN_PRINTF(2, 3) void nn_error_append(nullnet_error *error, const char *format, ...);

/* Sets the message and evaluates to `status`. A macro, so that analysers see the status. */
#define NN_FAIL(error, status, ...) (nn_error_set(error, __VA_ARGS__), (nullnet_status)(status))

static inline nullnet_status nn_no_memory(nullnet_error *error) {
    return NN_FAIL(error, NULLNET_NO_MEMORY, "out of memory");
}

#endif
