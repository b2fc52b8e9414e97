/* What follows from an option's row: taking a value, checking it, comparing it and storing it. */
#ifndef NN_REQUEST_OPTION_H
#define NN_REQUEST_OPTION_H

#include <nullnet/request.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/json.h"

/* For a default in a line of help. */
#define NN_SPELT(constant) NN_QUOTED(constant)
#define NN_QUOTED(text) #text

/* One value on its way into a struct. */
struct nullnet_assignment {
    const nullnet_option *option;
    const nullnet_option_group *group;
    const nullnet_argument *value; /* it outlives the struct */
    void *options;                 /* the group's struct */
    bool is_first;                 /* so a list starts afresh */
    nn_arena *arena;
    nullnet_error *error;
};

nullnet_status nn_assign(const nullnet_assignment *assignment);
/* By the row's type alone, for a `take` to build on. */
nullnet_status nn_assign_field(const nullnet_assignment *assignment);

static inline bool nn_is_text(const nullnet_argument *value) {
    return value->type == NULLNET_ARGUMENT_TEXT || value->type == NULLNET_ARGUMENT_PATH;
}

static inline nullnet_argument nn_text_argument(const char *text) {
    return (nullnet_argument){.type = NULLNET_ARGUMENT_TEXT, .text = text};
}

/* Each takes a value of that type, or its spelling. */
nullnet_status nn_real_of(const nullnet_argument *value, double *real, nullnet_error *error);
nullnet_status nn_whole_of(const nullnet_argument *value, uint64_t least, uint64_t most,
                           uint64_t *whole, nullnet_error *error);
nullnet_status nn_text_of(const nullnet_argument *value, const char **text, nullnet_error *error);
/* The numbers may also be in a file, and last as long as the arena. */
nullnet_status nn_numbers_in(const nullnet_argument *value, nn_arena *arena,
                             nullnet_numbers *numbers, nullnet_error *error);

/* The option's field in `options`, which is its group's struct. */
static inline void *nn_field_of(const nullnet_option *option, const void *options) {
    return (char *)options + option->offset;
}

static inline void *nn_struct_of(const nullnet_option_group *group, const void *whole) {
    return (char *)whole + group->offset;
}

#define NN_FOR_EACH_OPTION(option, group)                                                          \
    for (size_t option##_index = 0; ((option) = nullnet_option_at(group, option##_index));         \
         option##_index++)

/* Refuses numbers that are out of range, as a caller in C may have set. A real of NaN is unset. */
nullnet_status nn_check_range(const nullnet_option *option, const void *options,
                              nullnet_error *error);

bool nn_option_differs(const nullnet_option *option, const void *first, const void *second);

/* For an option that is saved. NULL if memory ran out. */
json_t *nn_option_record(const nullnet_option *option, const void *options);
/* The struct borrows any text. False if the record is damaged. */
bool nn_read_option(const nullnet_option *option, const json_t *record, void *options);

#endif
