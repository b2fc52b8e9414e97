/* Compressed files and archives. */
#ifndef NN_IO_LOAD_UNPACK_H
#define NN_IO_LOAD_UNPACK_H

#include "io/load/source.h"

/* Replaces the bytes by what they hold, layer by layer. It stops at an archive of several files,
 * and lists them. */
nullnet_status nn_unpack(nn_source *source, nullnet_error *error);

/* The place of that path among an archive's members, or their count. */
size_t nn_find_member(const nn_source *archive, const char *path);

/* Unpacks one of the listed members. Free it even on failure. */
nullnet_status nn_take_member(const nn_source *archive, size_t index, nn_source *member,
                              nullnet_error *error);

#endif
