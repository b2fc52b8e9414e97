/* What libarchive unpacks. A build without it refuses such files. */
#ifndef NN_IO_LOAD_ARCHIVE_H
#define NN_IO_LOAD_ARCHIVE_H

#include "io/load/source.h"

/* bzip2, xz, zstd or lz4. It leaves `out` without data if the bytes are none of those. */
nullnet_status nn_decompress(const nn_source *packed, nn_source *out, nullnet_error *error);

/* Lists the members of a zip or tar in `paths`, and reads the one at `wanted`, if there is one. */
nullnet_status nn_extract(const nn_source *packed, size_t wanted, nn_strings *paths, nn_source *out,
                          nullnet_error *error);

/* `cause` may be NULL. */
nullnet_status nn_damaged(const nn_source *source, const char *cause, nullnet_error *error);

/* Refuses anything after what was packed, but for the zeros with which tapes and some programs pad
 * a file. */
nullnet_status nn_check_rest(const nn_source *packed, size_t used, nullnet_error *error);

#endif
