/* A stdio stream that writes to memory. */
#ifndef NN_PLATFORM_MEMORY_STREAM_H
#define NN_PLATFORM_MEMORY_STREAM_H

#include <stdio.h>

/* NULL if memory ran out. The two variables must stay in place until the stream is closed. */
FILE *nn_memory_stream_open(char **text, size_t *length);

/* Leaves what was written, and a NUL, in the variables that the stream was opened with. False if
 * any write failed. Free the text either way. */
bool nn_memory_stream_close(FILE *stream, char **text, size_t *length);

#endif
