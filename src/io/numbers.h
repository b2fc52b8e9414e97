/* Numbers and degrees from a caller that knows what it has. */
#ifndef NN_IO_NUMBERS_H
#define NN_IO_NUMBERS_H

#include <nullnet/generate.h>

/* As nullnet_numbers_read and nullnet_degrees_read; a path is never taken for a list. */
nullnet_status nn_numbers_read(const char *text, bool is_path, nullnet_numbers *out,
                               nullnet_error *error);
nullnet_status nn_degrees_read(const char *text, bool is_path, const nullnet_read_options *options,
                               nullnet_degrees **degrees, nullnet_error *error);

/* From one list, or two, of `count` numbers in all. `columns` is the length of the first. */
nullnet_status nn_degrees_in(nullnet_numbers numbers, size_t count,
                             const nullnet_read_options *options, nullnet_degrees **degrees,
                             nullnet_error *error);

#endif
