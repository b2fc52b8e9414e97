#include "platform/bytes.h"

#include <string.h>

const char *nn_find_text(const char *bytes, size_t length, const char *text) {
    size_t size = strlen(text);
    if (size == 0)
        return bytes;
    for (const char *at = bytes, *end = bytes + length;
         (size_t)(end - at) >= size && (at = memchr(at, *text, (size_t)(end - at) - size + 1));
         at++)
        if (memcmp(at, text, size) == 0)
            return at;
    return nullptr;
}

const char *nn_find_last_byte(const char *bytes, size_t length, char byte) {
    while (length-- > 0)
        if (bytes[length] == byte)
            return bytes + length;
    return nullptr;
}
