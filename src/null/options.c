/* The options that nulls share, and the check that each option has a null to use it. */
#include <string.h>

#include <nullnet/request.h>

#include "base/error.h"
#include "base/lookup.h"
#include "io/surroundings.h"
#include "null/sampler.h"

static const nullnet_option SAMPLER = {.name = "sampler",
                                       .value = "NAME",
                                       .help = "see the list (default: switch)",
                                       .type = NULLNET_OPTION_TEXT,
                                       .traits = NULLNET_OPTION_SAVED,
                                       NULLNET_FIELD(nullnet_null_options, sampler),
                                       .choice_at = nullnet_sampler_at};

const nullnet_option nn_steps_option = {
    .name = "steps",
    .value = "Q",
    .help = "a chain's attempts per edge (default: chosen by trial runs)",
    .type = NULLNET_OPTION_REAL,
    .traits = NULLNET_OPTION_SAVED | NULLNET_OPTION_POSITIVE,
    NULLNET_FIELD(nullnet_null_options, steps_per_edge),
    .most = NULLNET_MAX_STEPS_PER_EDGE};

static const nullnet_option FORBID = {
    .name = "forbid",
    .value = "FILE",
    .help = "pairs that no sample may link, for degree, gnm and margins",
    .type = NULLNET_OPTION_PATH,
    .traits = NULLNET_OPTION_INPUT,
    NULLNET_FIELD(nullnet_null_options, forbid),
    .constant = NULLNET_ARGUMENT_GRAPH};

const nullnet_option *const nn_options_with_forbid[] = {&FORBID, nullptr};

constexpr int SHARED_OPTIONS = 2;

static bool has_option(const nullnet_null *null, const nullnet_option *option) {
    for (size_t i = 0; null->options && null->options[i]; i++)
        if (null->options[i] == option)
            return true;
    return false;
}

/* The first built-in null, from number `first` on, that has the option; or the number of nulls. */
static size_t next_owner(const nullnet_option *option, size_t first) {
    while (nullnet_null_at(first) && !has_option(nullnet_null_at(first), option))
        first++;
    return first;
}

const nullnet_option *nn_null_option_at(size_t index) {
    if (index < SHARED_OPTIONS)
        return index == 0 ? &SAMPLER : &nn_steps_option;
    const nullnet_null *null;
    for (size_t n = 0; (null = nullnet_null_at(n)); n++)
        for (size_t i = 0; null->options && null->options[i]; i++)
            if (next_owner(null->options[i], 0) == n && index-- == SHARED_OPTIONS)
                return null->options[i];
    return nullptr;
}

static nullnet_status check_use(const nullnet_option *option, const nullnet_null_options *options,
                                const nullnet_null *const *nulls, size_t count,
                                nullnet_error *error) {
    static const nullnet_null_options UNSET;
    bool used = memcmp((const char *)options + option->offset, &UNSET, option->size) == 0;
    for (size_t i = 0; i < count; i++)
        used |= has_option(nulls[i], option);
    if (used)
        return NULLNET_OK;
    size_t first = next_owner(option, 0);
    nn_error_set(error, "--%s is for the null model%s", option->name,
                 nullnet_null_at(next_owner(option, first + 1)) ? "s" : "");
    for (size_t n = first; nullnet_null_at(n); n = next_owner(option, n + 1))
        nn_error_append(error, "%s '%s'", n == first ? "" : " and", nullnet_null_at(n)->name);
    return NULLNET_BAD_OPTION;
}

nullnet_status nn_check_null_options(const nullnet_null_options *options,
                                     const nullnet_null *const *nulls, size_t count,
                                     nullnet_error *error) {
    if (!(options->steps_per_edge >= 0 && options->steps_per_edge <= NULLNET_MAX_STEPS_PER_EDGE))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--steps must be above 0 and at most %.0f",
                       NULLNET_MAX_STEPS_PER_EDGE);
    if (options->sampler &&
        !nullnet_sampler_at(nn_lookup(nullnet_sampler_at, "sampler", options->sampler, error)))
        return NULLNET_BAD_OPTION;
    bool sampler_used = !options->sampler;
    for (size_t i = 0; i < count; i++) {
        if (!nulls[i])
            return NN_FAIL(error, NULLNET_BAD_OPTION, "null model %zu of the list is NULL", i);
        const char *sampler = nn_null_by_sampler(nulls[i], options->sampler)->sampler;
        sampler_used = sampler_used || (sampler && strcmp(sampler, options->sampler) == 0);
    }
    if (!sampler_used)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "--sampler is for the null model 'degree'; 'exact' also suits 'gnm'");
    if (nn_forbids(options) && options->sampler &&
        strcmp(options->sampler, nullnet_sampler_at(0)) != 0)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "--forbid has its own chain, and so takes no --sampler");
    /* A null that ignored them would give a verdict on another question. */
    nullnet_status status = NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && i < count; i++)
        if (nn_randomised_by(nulls[i]) & NULLNET_USES_EDGES)
            status = check_use(&FORBID, options, nulls + i, 1, error);
    for (size_t i = SHARED_OPTIONS; status == NULLNET_OK && nn_null_option_at(i); i++)
        status = check_use(nn_null_option_at(i), options, nulls, count, error);
    return status;
}
