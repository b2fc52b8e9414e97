/* A file that appears whole or not at all. A function that returns false sets errno. */
#ifndef NN_PLATFORM_OUTPUT_H
#define NN_PLATFORM_OUTPUT_H

/* Starts as all zeros. */
typedef struct nn_output {
    char *path;      /* past any links; NULL only if memory ran out */
    char *temporary; /* NULL for standard output, a pipe or a device, which are written directly */
    int descriptor;  /* the caller's to write to, and to close before the output is published */
} nn_output;

/* A NULL path stands for standard output. Free the output even on failure. */
bool nn_output_open(nn_output *output, const char *path);

/* Waits for the disk. Without this, a crash of the machine could leave the path on an empty file.
 */
bool nn_output_sync(const nn_output *output);

/* Puts the file in place of whatever was at its path. */
bool nn_output_publish(nn_output *output);

/* Deletes the file unless it was published. */
void nn_output_free(nn_output *output);

#endif
