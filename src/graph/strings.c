#include "graph/strings.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

bool nn_strings_add(nn_strings *strings, const char *text, size_t length) {
    if (!NN_GROW(strings->bytes, strings->byte_capacity, strings->used + length + 1) ||
        !NN_GROW(strings->starts, strings->start_capacity, strings->count + 1))
        return false;
    strings->starts[strings->count++] = strings->used;
    if (length > 0)
        memcpy(strings->bytes + strings->used, text, length);
    strings->used += length;
    strings->bytes[strings->used++] = '\0';
    return true;
}

bool nn_strings_add_number(nn_strings *strings, const char *prefix, size_t number) {
    char digits[64];
    char *first = nn_format_count(digits + sizeof digits, number);
    for (size_t i = strlen(prefix); i-- > 0;)
        *--first = prefix[i];
    return nn_strings_add(strings, first, (size_t)(digits + sizeof digits - first));
}

void nn_strings_free(nn_strings *strings) {
    free(strings->bytes);
    free(strings->starts);
    *strings = (nn_strings){};
}
