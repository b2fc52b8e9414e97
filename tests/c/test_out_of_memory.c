/* Each allocation of each main call fails in turn. The linker sends the library's here, and the
 * sanitizers check for leaks. */
#include <stdio.h>

#include <jansson.h>

#include "support/jobs.h"
#include "support/support.h"

static size_t allocations, failing;

static bool fails(void) {
    return ++allocations == failing;
}

// NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names
#define WRAP(type, name, parameters, arguments)                                                    \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters {                                                                \
        return fails() ? nullptr : __real_##name arguments;                                        \
    }
WRAP(void *, malloc, (size_t size), (size))
WRAP(void *, calloc, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, (void *block, size_t size), (block, size))
WRAP(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size))
WRAP(char *, strdup, (const char *text), (text))
WRAP(void *, newlocale, (int mask, const char *name, void *base), (mask, name, base))
WRAP(FILE *, open_memstream, (char **text, size_t *size), (text, size))

/* Jansson 2.14's parser overruns a buffer that it failed to grow, so it fails as a whole. */
json_t *__real_json_loads(const char *text, size_t flags, json_error_t *error);
json_t *__wrap_json_loads(const char *text, size_t flags, json_error_t *error) {
    size_t before = allocations, chosen = failing;
    failing = 0;
    json_t *document = __real_json_loads(before + 1 == chosen ? "" : text, flags, error);
    allocations = before + 1;
    failing = chosen;
    return document;
}
// NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses)

/* Every allocation would take minutes under the sanitizers. */
#ifdef __SANITIZE_ADDRESS__
constexpr size_t STRIDE = 5;
#else
constexpr size_t STRIDE = 1;
#endif

static void fail_each_allocation(size_t job, size_t count, const char *expected) {
    for (failing = 1 + job % STRIDE; failing <= count; failing += STRIDE) {
        char *report;
        nullnet_error error = {""};
        allocations = 0;
        nullnet_status status = do_job(job, &report, &error);
        if (status == NULLNET_OK ? strcmp(report, expected) != 0 : report || !*error.message)
            fail_msg("job %zu hid the failure of allocation %zu", job, failing);
        free(report);
    }
}

static void a_failed_allocation_gives_an_error_or_the_right_answer(void **state) {
    size_t jobs = 0;
    json_set_alloc_funcs(malloc, free);
    for (size_t job = 0; job < JOB_COUNT; job++) {
        char *expected;
        allocations = failing = 0;
        if (do_job(job, &expected, nullptr) == NULLNET_OK && ++jobs)
            fail_each_allocation(job, allocations, expected);
        free(expected);
    }
    assert_true(jobs > 110);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_allocation_gives_an_error_or_the_right_answer),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
