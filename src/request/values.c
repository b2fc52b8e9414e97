/* An argument as the type that an option needs. */
#include <ctype.h>
#include <errno.h>
#include <math.h>

#include "base/text.h"
#include "io/numbers.h"
#include "request/option.h"

static bool is_real(const nullnet_argument *value, double *real) {
    *real = value->type == NULLNET_ARGUMENT_WHOLE  ? (double)value->whole
            : value->type == NULLNET_ARGUMENT_REAL ? value->real
                                                   : NAN;
    return (!nn_is_text(value) || (*value->text && nn_read_plain_number(value->text, real))) &&
           isfinite(*real);
}

static nullnet_status refuse(const nullnet_argument *value, const char *wanted,
                             nullnet_error *error) {
    if (nn_is_text(value))
        nn_error_set(error, "'%s'", value->text);
    else if (value->type == NULLNET_ARGUMENT_WHOLE)
        nn_error_set(error, "%lld", (long long)value->whole);
    else if (value->type == NULLNET_ARGUMENT_REAL)
        nn_error_set(error, "%.15g", value->real);
    else
        nn_error_set(error, "the value");
    nn_error_append(error, " is not %s", wanted);
    return NULLNET_BAD_OPTION;
}

nullnet_status nn_real_of(const nullnet_argument *value, double *real, nullnet_error *error) {
    return is_real(value, real) ? NULLNET_OK : refuse(value, "a number", error);
}

/* Past 2^53 only digits are exact. */
static bool is_whole(const nullnet_argument *value, uint64_t *whole) {
    if (value->type == NULLNET_ARGUMENT_WHOLE) {
        *whole = (uint64_t)value->whole;
        return value->whole >= 0;
    }
    if (nn_is_text(value)) {
        char *end;
        errno = 0;
        *whole = strtoull(value->text, &end, 10);
        if (!isdigit((unsigned char)*value->text) || errno != 0)
            return false;
        if (!*end)
            return true;
    }
    double real;
    bool fits = is_real(value, &real) && real == floor(real) && real >= 0 && real < 0x1p53;
    *whole = fits ? (uint64_t)real : 0;
    return fits;
}

nullnet_status nn_whole_of(const nullnet_argument *value, uint64_t least, uint64_t most,
                           uint64_t *whole, nullnet_error *error) {
    if (is_whole(value, whole) && *whole >= least && *whole <= most)
        return NULLNET_OK;
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a whole number from %llu to %llu", (unsigned long long)least,
             (unsigned long long)most);
    return refuse(value, wanted, error);
}

nullnet_status nn_text_of(const nullnet_argument *value, const char **text, nullnet_error *error) {
    *text = value->text;
    return nn_is_text(value) ? NULLNET_OK : refuse(value, "text", error);
}

nullnet_status nn_numbers_in(const nullnet_argument *value, nn_arena *arena,
                             nullnet_numbers *numbers, nullnet_error *error) {
    *numbers = value->numbers;
    if (value->type == NULLNET_ARGUMENT_NUMBERS)
        return value->count > 0 && value->count == numbers->rows * numbers->columns
                   ? NULLNET_OK
                   : NN_FAIL(error, NULLNET_BAD_INPUT,
                             value->count ? "its rows differ in length" : "it holds no numbers");
    double real;
    nullnet_numbers own = {.values = &real, .rows = 1, .columns = 1};
    nullnet_status status =
        nn_is_text(value)
            ? nn_numbers_read(value->text, value->type == NULLNET_ARGUMENT_PATH, &own, error)
            : nn_real_of(value, &real, error);
    if (status != NULLNET_OK)
        return status;
    *numbers = own;
    numbers->values = nn_arena_copy(arena, own.values, own.rows * own.columns, sizeof real);
    if (own.values != &real)
        free((void *)own.values);
    return numbers->values ? NULLNET_OK : nn_no_memory(error);
}
