/* Options as rows. Each describes a field of one of the option structs; parsing, validation, help,
 * keywords, saved runs and the check on resuming all come from the rows. */
#ifndef NULLNET_OPTION_H
#define NULLNET_OPTION_H

#include <nullnet/base.h>

/* What an option takes, and the field that holds it. */
typedef enum nullnet_option_type {
    NULLNET_OPTION_FLAG = 0, /* nothing; a bool, or an enum that it sets to `constant` */
    NULLNET_OPTION_ANSWER,   /* yes or no; a nullnet_answer */
    NULLNET_OPTION_PERMIT,   /* yes or no; a bool that is true for no */
    NULLNET_OPTION_WHOLE,    /* an unsigned integer */
    NULLNET_OPTION_REAL,     /* a double */
    NULLNET_OPTION_CHOICE,   /* a name from `choice_at`; its index, as an enum or a bool */
    NULLNET_OPTION_TEXT,     /* a string; one from `choice_at`, if there is that */
    NULLNET_OPTION_PATH, /* a string; or in a pointer after that, an argument of type `constant` */
    NULLNET_OPTION_NUMBERS /* a list or a matrix; a nullnet_numbers */
} nullnet_option_type;

typedef enum nullnet_option_trait {
    NULLNET_OPTION_SAVED = 1,     /* stored with a run, and the same in every part of it */
    NULLNET_OPTION_LIST = 2,      /* giving it again adds to it */
    NULLNET_OPTION_INPUT = 4,     /* it may name a file that is read */
    NULLNET_OPTION_UNQUOTED = 8,  /* it stays out of the recipe that reports quote */
    NULLNET_OPTION_POSITIVE = 16, /* a real that is above 0 */
    NULLNET_OPTION_INTEGRAL = 32  /* a real that is a whole number */
} nullnet_option_trait;

typedef struct nullnet_assignment nullnet_assignment;

typedef struct nullnet_option {
    const char *name;  /* as on the command line, without its dashes */
    const char *value; /* what the help calls its value; NULL for a flag, or for yes or no */
    const char *help;
    nullnet_option_type type;
    unsigned traits;
    size_t offset, size; /* set both with NULLNET_FIELD */
    double least, most;  /* of a number, if they differ */
    unsigned constant;
    const char *(*choice_at)(size_t index); /* NULL past the last */
    /* The library's own way to take a value that fills more than the field; or NULL. */
    nullnet_status (*take)(const nullnet_assignment *assignment);
} nullnet_option;

#define NULLNET_FIELD(options, field)                                                              \
    .offset = offsetof(options, field), .size = sizeof(((options *)0)->field)

typedef struct nullnet_option_group {
    const char *title;
    size_t offset;                                  /* of its struct, within a larger one */
    const nullnet_option *options;                  /* ends with a NULL name; or NULL */
    const nullnet_option *(*more_at)(size_t index); /* those that follow, then NULL; or NULL */
} nullnet_option_group;

/* The group's options in turn, then NULL. Static storage. */
NULLNET_API const nullnet_option *nullnet_option_at(const nullnet_option_group *group,
                                                    size_t index);

#endif
