/* The published works that a methods paragraph can cite. */
#ifndef NN_PAGE_WORKS_H
#define NN_PAGE_WORKS_H

typedef struct nn_work {
    const char *topics; /* names of nulls, samplers, metrics, models and steps of the method */
    const char *citation, *reference;
} nn_work;

constexpr int NN_WORK_COUNT = 45;

/* In the order of their authors. */
extern const nn_work NN_WORKS[NN_WORK_COUNT];

#endif
