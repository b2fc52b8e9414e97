/* Text in other encodings than UTF-8. */
#ifndef NN_PLATFORM_ENCODING_H
#define NN_PLATFORM_ENCODING_H

#include <nullnet/base.h>

constexpr int NN_CONVERTED_SPARE = 2; /* for a last newline and a NUL */

/* Sets `*converted`, which the caller frees, and its length. It has room for NN_CONVERTED_SPARE
 * more bytes. NULLNET_BAD_INPUT means that only so much was valid. After NULLNET_BAD_OPTION, for an
 * unknown encoding, or NULLNET_NO_MEMORY, it is NULL. */
nullnet_status nn_convert_to_utf8(const char *encoding, const char *text, size_t length,
                                  char **converted, size_t *converted_length);

#endif
