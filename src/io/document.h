/* What nullnet saves for later: JSON with "format": "nullnet-KIND" and a "format_version". */
#ifndef NN_IO_DOCUMENT_H
#define NN_IO_DOCUMENT_H

#include <jansson.h>

#include <nullnet/base.h>

/* From the file, or if `path` is NULL, the text. Refuses another kind, or a later version. */
nullnet_status nn_document_read(const char *path, const char *text, const char *kind, int version,
                                json_t **document, nullnet_error *error);

bool nn_is_document(const char *path, const char *kind);

#endif
