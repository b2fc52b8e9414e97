/* Finding, telling apart and reading files. On Windows, a path is UTF-8. */
#ifndef NN_PLATFORM_FILES_H
#define NN_PLATFORM_FILES_H

#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#define NN_NULL_DEVICE "NUL"
#define NN_FOLDER_SEPARATORS "/\\"
#else
#define NN_NULL_DEVICE "/dev/null"
#define NN_FOLDER_SEPARATORS "/"
#endif

static inline bool nn_parts_folders(char byte) {
    return byte && strchr(NN_FOLDER_SEPARATORS, byte);
}

/* Of any kind, folders included. */
bool nn_file_exists(const char *path);

/* True if the folder exists afterwards; otherwise errno is set. The one above it must exist
 * already. */
bool nn_make_folder(const char *path);

/* The end of a path, past its folders. */
const char *nn_file_name(const char *path);

/* Rather than a pipe, a device or a folder. If so, it sets the size. */
bool nn_is_regular_file(const char *path, uint64_t *size);

/* Whether the paths lead to one regular file, or would once it was made. */
bool nn_is_same_file(const char *first, const char *second);

/* Whether standard input comes from that file. */
bool nn_is_standard_input(const char *path);

/* For its bytes as they are, and hidden from child processes. A NULL path stands for standard
 * input. On failure it returns NULL and sets errno. */
FILE *nn_open_input(const char *path);
void nn_close_input(FILE *file);

/* The same as a descriptor, or -1. */
int nn_open_descriptor(const char *path);
void nn_close_descriptor(int descriptor);

/* Reads up to `size` bytes from the start of a regular file, or of what it holds if it is gzipped.
 * Anything else gives none, so that a pipe is left for its reader. */
void nn_peek_at_file(const char *path, char *start, unsigned size);

#endif
