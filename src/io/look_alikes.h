/* Names are kept exactly, so a slip of the keyboard makes a second node. These point one out. */
#ifndef NN_IO_LOOK_ALIKES_H
#define NN_IO_LOOK_ALIKES_H

#include "io/reader.h"

/* Adds what is left of the name without its case, width, invisible characters, a final period or
 * the spelling of a number. False if memory ran out. */
bool nn_add_folded(nn_strings *folded, nn_span name);

/* Notes a pair of names that fold alike, and a name such as NA. */
bool nn_note_look_alikes(nn_reader *reader);
/* The same for the values of each attribute. */
bool nn_note_look_alike_values(nn_reader *reader);

#endif
