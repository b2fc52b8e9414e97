/* One function for each parser. Each feeds it bytes, and uses whatever it accepts. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include <stddef.h>
#include <stdint.h>

/* Returns whether the input was accepted. */
typedef bool fuzz_target(const uint8_t *data, size_t size);

/* A network's first line is three letters: its format (A to detect it, B for the first, and so on),
 * and two sets of option bits, counted from '@'. */
fuzz_target fuzz_network, fuzz_archive, fuzz_pattern, fuzz_degrees, fuzz_run, fuzz_fit;

#endif
