#include "request/option.h"

#include <math.h>
#include <string.h>

#include "base/lookup.h"

const nullnet_option *nullnet_option_at(const nullnet_option_group *group, size_t index) {
    size_t listed = 0;
    for (; group->options && group->options[listed].name; listed++)
        if (listed == index)
            return &group->options[index];
    return group->more_at ? group->more_at(index - listed) : nullptr;
}

/* Of a bool, an enum or an unsigned integer. */
static uint64_t get_whole(const nullnet_option *option, const void *options) {
    const void *field = nn_field_of(option, options);
    return option->size == 1   ? *(const uint8_t *)field
           : option->size == 4 ? *(const uint32_t *)field
                               : *(const uint64_t *)field;
}

static void set_whole(const nullnet_option *option, void *options, uint64_t whole) {
    void *field = nn_field_of(option, options);
    if (option->size == 1)
        *(uint8_t *)field = (uint8_t)whole;
    else if (option->size == 4)
        *(uint32_t *)field = (uint32_t)whole;
    else
        *(uint64_t *)field = whole;
}

static nullnet_status check_real(const nullnet_option *option, double real, nullnet_error *error) {
    bool whole = option->traits & NULLNET_OPTION_INTEGRAL;
    if (option->traits & NULLNET_OPTION_POSITIVE && !(real > 0))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "must be above 0");
    if (option->least == option->most ||
        (real >= option->least && real <= option->most && (!whole || real == floor(real))))
        return NULLNET_OK;
    return NN_FAIL(error, NULLNET_BAD_OPTION, "%.15g is not a %snumber from %.15g to %.15g", real,
                   whole ? "whole " : "", option->least, option->most);
}

static nullnet_status blame(const nullnet_option *option, nullnet_status status,
                            const nullnet_error *cause, nullnet_error *error) {
    return status == NULLNET_OK ? status
                                : NN_FAIL(error, status, "--%s: %s", option->name, cause->message);
}

nullnet_status nn_check_range(const nullnet_option *option, const void *options,
                              nullnet_error *error) {
    const void *field = nn_field_of(option, options);
    nullnet_numbers numbers = {};
    if (option->type == NULLNET_OPTION_REAL && !isnan(*(const double *)field))
        numbers = (nullnet_numbers){.values = field, .rows = 1, .columns = 1};
    else if (option->type == NULLNET_OPTION_NUMBERS)
        numbers = *(const nullnet_numbers *)field;
    nullnet_error cause;
    nullnet_status status = NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && i < numbers.rows * numbers.columns; i++)
        status = check_real(option, numbers.values[i], &cause);
    return blame(option, status, &cause, error);
}

/* Flags that set one field exclude each other. */
static nullnet_status refuse_rival_flags(const nullnet_assignment *assignment) {
    const nullnet_option *option;
    const char *names[2] = {nullptr, nullptr};
    nn_error_set(assignment->error, "choose one of");
    NN_FOR_EACH_OPTION(option, assignment->group) {
        if (!option->constant || option->offset != assignment->option->offset)
            continue;
        if (names[1])
            nn_error_append(assignment->error, "%s --%s", names[0] ? "," : "", names[1]);
        names[0] = names[1];
        names[1] = option->name;
    }
    nn_error_append(assignment->error, " and --%s", names[1]);
    return NULLNET_BAD_OPTION;
}

static nullnet_status assign_truth(const nullnet_assignment *assignment) {
    const nullnet_option *option = assignment->option;
    const nullnet_argument *value = assignment->value;
    bool yes = nn_is_text(value) ? strcmp(value->text, "yes") == 0 : value->truth;
    if (nn_is_text(value) ? !yes && strcmp(value->text, "no") != 0
                          : value->type != NULLNET_ARGUMENT_TRUTH)
        return NN_FAIL(assignment->error, NULLNET_BAD_OPTION, "say yes or no");
    uint64_t before = get_whole(option, assignment->options);
    if (yes && option->constant && before && before != option->constant)
        return refuse_rival_flags(assignment);
    uint64_t after = yes != (option->type == NULLNET_OPTION_PERMIT);
    if (option->type == NULLNET_OPTION_ANSWER)
        after = yes ? NULLNET_YES : NULLNET_NO;
    else if (option->constant)
        after = yes ? option->constant : before;
    set_whole(option, assignment->options, after);
    return NULLNET_OK;
}

static nullnet_status assign_text(const nullnet_assignment *assignment) {
    const nullnet_option *option = assignment->option;
    const char *text;
    nullnet_status status = nn_text_of(assignment->value, &text, assignment->error);
    if (status != NULLNET_OK)
        return status;
    size_t choice =
        option->choice_at ? nn_lookup(option->choice_at, "choice", text, assignment->error) : 0;
    if (option->choice_at && !option->choice_at(choice))
        return NULLNET_BAD_OPTION;
    if (option->type == NULLNET_OPTION_CHOICE)
        set_whole(option, assignment->options, choice);
    else
        *(const char **)nn_field_of(option, assignment->options) = text;
    return NULLNET_OK;
}

static uint64_t most_whole(const nullnet_option *option) {
    return option->most < 0x1p63 ? (uint64_t)option->most : INT64_MAX;
}

nullnet_status nn_assign_field(const nullnet_assignment *assignment) {
    const nullnet_option *option = assignment->option;
    void *field = nn_field_of(option, assignment->options);
    nullnet_error *error = assignment->error;
    nullnet_status status;
    uint64_t whole;
    switch (option->type) {
    case NULLNET_OPTION_WHOLE:
        status = nn_whole_of(assignment->value, (uint64_t)option->least, most_whole(option), &whole,
                             error);
        if (status == NULLNET_OK)
            set_whole(option, assignment->options, whole);
        return status;
    case NULLNET_OPTION_REAL:
        status = nn_real_of(assignment->value, field, error);
        return status == NULLNET_OK ? check_real(option, *(double *)field, error) : status;
    case NULLNET_OPTION_NUMBERS:
        return nn_numbers_in(assignment->value, assignment->arena, field, error);
    case NULLNET_OPTION_PATH:
        if (option->constant == 0 || assignment->value->type != option->constant)
            return assign_text(assignment);
        memcpy((const char **)field + 1, (const void *)&assignment->value->object, sizeof(void *));
        return NULLNET_OK;
    case NULLNET_OPTION_CHOICE:
    case NULLNET_OPTION_TEXT:
        return assign_text(assignment);
    default:
        return assign_truth(assignment);
    }
}

nullnet_status nn_assign(const nullnet_assignment *assignment) {
    nullnet_error cause;
    nullnet_assignment own = *assignment;
    own.error = &cause;
    nullnet_status status = (own.option->take ? own.option->take : nn_assign_field)(&own);
    return blame(own.option, status, &cause, assignment->error);
}

static bool holds_text(const nullnet_option *option) {
    return option->type == NULLNET_OPTION_TEXT || option->type == NULLNET_OPTION_PATH;
}

bool nn_option_differs(const nullnet_option *option, const void *first, const void *second) {
    const void *a = nn_field_of(option, first), *b = nn_field_of(option, second);
    if (option->type == NULLNET_OPTION_REAL) {
        double x = *(const double *)a, y = *(const double *)b;
        return x != y && !(isnan(x) && isnan(y));
    }
    if (holds_text(option)) {
        const char *x = *(const char *const *)a, *y = *(const char *const *)b;
        return x && y ? strcmp(x, y) != 0 : x != y;
    }
    return memcmp(a, b, option->size) != 0;
}

json_t *nn_option_record(const nullnet_option *option, const void *options) {
    const void *field = nn_field_of(option, options);
    if (holds_text(option))
        return nn_json_text(*(const char *const *)field);
    if (option->type == NULLNET_OPTION_REAL)
        return json_real(*(const double *)field);
    uint64_t whole = get_whole(option, options);
    return option->type == NULLNET_OPTION_CHOICE   ? json_string(option->choice_at(whole))
           : option->type == NULLNET_OPTION_FLAG   ? json_boolean(whole)
           : option->type == NULLNET_OPTION_PERMIT ? json_boolean(!whole)
                                                   : json_integer((json_int_t)whole);
}

/* What was not given is stored as null or 0, and an option is absent from runs older than it. */
bool nn_read_option(const nullnet_option *option, const json_t *record, void *options) {
    if (!record || json_is_null(record) || nn_number_in(record) == 0)
        return true;
    nullnet_argument value = {.type = json_is_string(record)    ? NULLNET_ARGUMENT_TEXT
                                      : json_is_boolean(record) ? NULLNET_ARGUMENT_TRUTH
                                                                : NULLNET_ARGUMENT_REAL,
                              .text = json_string_value(record),
                              .truth = json_is_true(record),
                              .real = nn_number_in(record)};
    nullnet_assignment assignment = {
        .option = option, .group = &(nullnet_option_group){}, .value = &value, .options = options};
    return nn_assign_field(&assignment) == NULLNET_OK;
}
