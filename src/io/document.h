/* What nullnet saves for later: JSON with "format": "nullnet-KIND" and a "format_version". */
#ifndef NN_IO_DOCUMENT_H
#define NN_IO_DOCUMENT_H

#include <nullnet/io.h>

#include "base/json.h"

/* From the file, or if `path` is NULL, the text. Refuses another kind, or a later version. */
nullnet_status nn_document_read(const char *path, const char *text, const char *kind, int version,
                                json_t **document, nullnet_error *error);

/* By how it begins. Whatever nullnet does not know for its own could be a network. A pipe is left
 * unread. */
nullnet_output nn_kind_of_file(const char *path);

json_t *nn_origin_record(nullnet_origin origin);

#endif
