#include "platform/encoding.h"

#include <iconv.h>
#include <stdlib.h>

constexpr int MOST_UTF8_BYTES = 4; /* for one input byte */

nullnet_status nn_convert_to_utf8(const char *encoding, const char *text, size_t length,
                                  char **converted, size_t *converted_length) {
    *converted = nullptr;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return NULLNET_BAD_OPTION;
    size_t capacity = MOST_UTF8_BYTES * length, room = capacity;
    char *in = (char *)text, *out = *converted = malloc(capacity + NN_CONVERTED_SPARE);
    bool decoded = out && iconv(converter, &in, &length, &out, &room) != (size_t)-1;
    iconv_close(converter);
    *converted_length = capacity - room;
    return decoded ? NULLNET_OK : *converted ? NULLNET_BAD_INPUT : NULLNET_NO_MEMORY;
}
