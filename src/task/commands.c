/* The table of commands. */
#include "base/lookup.h"
#include "task/task.h"

// clang-format off
#define TASKS(ROW) \
    ROW(test) \
    ROW(contrast) \
    ROW(measure) \
    ROW(sample) \
    ROW(generate) \
    ROW(degrees) \
    ROW(hom) \
    ROW(fit) \
    ROW(compare) \
    ROW(convert) \
    ROW(sweep) \
    ROW(merge) \
    ROW(report)
// clang-format on

#define DECLARE(name) extern const nn_task nn_task_##name;
#define ADDRESS(name) &nn_task_##name,

TASKS(DECLARE)
static const nn_task *const TABLE[] = {TASKS(ADDRESS)};

const nullnet_command *nullnet_command_at(size_t index) {
    return index < NN_COUNT(TABLE) ? &TABLE[index]->command : nullptr;
}

static const char *name_at(size_t index) {
    return index < NN_COUNT(TABLE) ? TABLE[index]->command.name : nullptr;
}

const nullnet_command *nullnet_command_find(const char *name, nullnet_error *error) {
    return nullnet_command_at(nn_lookup(name_at, "command", name, error));
}
