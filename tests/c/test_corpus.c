/* Replays the fuzzers' corpus. A file whose name begins with "bad" must be refused. */
#include <stdio.h>

#include "../fuzz/targets.h"
#include "support/support.h"

static const char *const FILES[] = {
#include "corpus_files.inc"
};

static void replay(const char *name, fuzz_target *target) {
    static uint8_t data[1 << 16];
    size_t replayed = 0;
    for (size_t i = 0; i < NN_COUNT(FILES); i++) {
        if (strncmp(FILES[i], name, strlen(name)) != 0 || FILES[i][strlen(name)] != '/')
            continue;
        char path[1024];
        snprintf(path, sizeof path, TEST_DATA "/../fuzz/corpus/%s", FILES[i]);
        FILE *file = fopen(path, "rb");
        size_t size = fread(data, 1, sizeof data, file);
        fclose(file);
        if (target(data, size) != (strstr(FILES[i], "/bad") == nullptr))
            fail_msg("%s has the wrong outcome", path);
        replayed++;
    }
    assert_true(replayed > 0);
}

static void each_input_is_accepted_or_refused_as_its_name_says(void **state) {
    replay("network", fuzz_network);
    replay("archive", fuzz_archive);
    replay("pattern", fuzz_pattern);
    replay("degrees", fuzz_degrees);
    replay("run", fuzz_run);
    replay("fit", fuzz_fit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_input_is_accepted_or_refused_as_its_name_says),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
