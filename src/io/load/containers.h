/* Files that are not text: those that hold a table, and those that can only be named. */
#ifndef NN_IO_LOAD_CONTAINERS_H
#define NN_IO_LOAD_CONTAINERS_H

#include "io/load/source.h"

/* Each of these pairs recognises a loaded file, and sets its `table`. */
bool nn_is_npy(const nn_source *source);
nullnet_status nn_load_npy(nn_source *source, nullnet_error *error);

bool nn_is_workbook(const nn_source *source);
/* `sheet` is a name, a number from 1, or NULL for the first that is not hidden. */
nullnet_status nn_load_workbook(nn_source *source, const char *sheet, nullnet_error *error);

/* Fails if the file is in a well-known format that is not read, and says how to convert it. Any
 * archive of several files fails. */
nullnet_status nn_refuse_foreign(const nn_source *source, nullnet_error *error);

#endif
