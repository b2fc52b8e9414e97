/* How much memory this process may still use. Linux grants more than it has, and then kills. */
#ifndef NN_PLATFORM_ROOM_H
#define NN_PLATFORM_ROOM_H

/* A smaller need is not worth the time that asking takes. */
#define NN_LARGE_BYTES 0x1p26

/* In bytes: the least of what the machine has free, what `ulimit -v` leaves, and what the control
 * groups of a container or batch job leave. */
double nn_memory_room(void);

/* That of `ulimit -v`, or infinity. */
double nn_address_limit(void);

#endif
