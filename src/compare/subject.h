/* Subjects for a caller that knows what it has. */
#ifndef NN_COMPARE_SUBJECT_H
#define NN_COMPARE_SUBJECT_H

#include <nullnet/pattern.h>

/* As nullnet_subject_read, without looking for the file. */
nullnet_status nn_subject_read(const char *text, bool is_file, bool is_grid,
                               const nullnet_read_options *options, nullnet_subject **subject,
                               nullnet_error *error);

/* Copies the steps. */
nullnet_status nn_subject_of_grid(nullnet_numbers grid, nullnet_subject **subject,
                                  nullnet_error *error);

#endif
