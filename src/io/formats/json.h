/* What the readers of JSON share. */
#ifndef NN_IO_FORMATS_JSON_H
#define NN_IO_FORMATS_JSON_H

#include <jansson.h>

#include "base/text.h"
#include "io/reader.h"

/* Parses the first value of the text and gives it to `read`. Any more are noted. */
bool nn_read_json(nn_reader *reader, bool (*read)(nn_reader *reader, json_t *value));

/* A string, number or truth value as text. Its data is NULL for anything else. */
nn_span nn_json_scalar(const json_t *value, char digits[NN_NUMBER_SIZE]);

/* Finds the node that the value names, or adds it. */
bool nn_add_json_node(nn_reader *reader, const json_t *name, uint32_t *node);

#endif
