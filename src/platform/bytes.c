#include "platform/bytes.h"

#include <string.h>

const char *nn_find_text(const char *bytes, size_t length, const char *text) {
    return memmem(bytes, length, text, strlen(text));
}

const char *nn_find_last_byte(const char *bytes, size_t length, char byte) {
    return memrchr(bytes, byte, length);
}
