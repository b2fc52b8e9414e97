/* Searches that ISO C lacks. */
#ifndef NN_PLATFORM_BYTES_H
#define NN_PLATFORM_BYTES_H

#include <stddef.h>

/* Where `text` first occurs in the bytes, or NULL. */
const char *nn_find_text(const char *bytes, size_t length, const char *text);

/* Where `byte` last occurs in them, or NULL. */
const char *nn_find_last_byte(const char *bytes, size_t length, char byte);

#endif
