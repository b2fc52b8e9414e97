/* Replays the fuzzers' corpus. A file whose name begins with "bad" must be refused. */
#include <glob.h>
#include <stdio.h>

#include "../fuzz/targets.h"
#include "support/support.h"

static void replay(const char *name, fuzz_target *target) {
    static uint8_t data[1 << 16];
    char pattern[1024];
    glob_t files;
    snprintf(pattern, sizeof pattern, TEST_DATA "/../fuzz/corpus/%s/*", name);
    assert_int_equal(glob(pattern, 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        FILE *file = fopen(files.gl_pathv[i], "rb");
        size_t size = fread(data, 1, sizeof data, file);
        fclose(file);
        if (target(data, size) != (strncmp(strrchr(files.gl_pathv[i], '/'), "/bad", 4) != 0))
            fail_msg("%s has the wrong outcome", files.gl_pathv[i]);
    }
    globfree(&files);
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
    return cmocka_run_group_tests(tests, NULL, NULL);
}
