/* A request, from its arguments to its end. */
#include <string.h>

#include "task/task.h"

nullnet_status nullnet_request_create(const nullnet_command *command, nullnet_request **out,
                                      nullnet_error *error) {
    nullnet_request *request = *out = calloc(1, sizeof *request);
    if (!request)
        return nn_no_memory(error);
    request->task = (const nn_task *)command;
    request->settings = (nn_settings){.test = nullnet_test_defaults(),
                                      .model = nullnet_model_named(nullptr),
                                      .run.seed = nullnet_random_seed()};
    return NULLNET_OK;
}

void nullnet_request_free(nullnet_request *request) {
    if (!request)
        return;
    nn_products *made = &request->made;
    nn_tables_free(&request->tables);
    nullnet_samples_free(request->outcome.samples);
    for (size_t i = 0; i < made->result_count; i++)
        nullnet_result_free(made->results[i]);
    for (size_t i = 0; i < made->measured_count; i++)
        nullnet_measurement_free((nullnet_measurement *)made->measured[i].measurement);
    for (size_t i = 0; made->cohort && i < request->operand_count; i++)
        nullnet_graph_free(made->cohort[i]);
    nullnet_graph_free(made->against);
    nullnet_generated_free(made->generated);
    nullnet_fit_free(made->fit);
    nullnet_sweep_free(made->sweep);
    nullnet_hom_result_free(made->hom);
    free(made->comparison);
    nullnet_subject_free(made->subjects[0]);
    nullnet_subject_free(made->subjects[1]);
    free(made->degrees);
    nullnet_graph_free(made->graph);
    free(request->given);
    free(request->operands);
    nn_arena_free(&request->arena);
    free(request);
}

static nullnet_argument copy_of(nullnet_request *request, nullnet_argument value) {
    value.text = nn_arena_copy_text(&request->arena, value.text);
    value.numbers.values =
        nn_arena_copy(&request->arena, value.numbers.values, value.count, sizeof(double));
    return value;
}

nullnet_status nullnet_request_add(nullnet_request *request, const nullnet_argument *operand,
                                   nullnet_error *error) {
    nullnet_argument copy = copy_of(request, *operand);
    if (request->arena.failed ||
        !NN_GROW(request->operands, request->operand_capacity, request->operand_count + 1))
        return nn_no_memory(error);
    request->operands[request->operand_count++] = copy;
    return NULLNET_OK;
}

static nullnet_status apply(nullnet_request *request, const nn_given_option *given,
                            nn_settings *settings, nullnet_error *error) {
    const nn_given_option *first = request->given;
    while (first->option != given->option)
        first++;
    return nn_assign(&(nullnet_assignment){.option = given->option,
                                           .group = given->group,
                                           .value = given->value,
                                           .options = nn_struct_of(given->group, settings),
                                           .is_first = first == given,
                                           .arena = &request->arena,
                                           .error = error});
}

static bool find_option(const nullnet_command *command, const char *name, nn_given_option *found) {
    const nullnet_option *option;
    for (const nullnet_option_group *const *group = command->groups; *group; group++) {
        NN_FOR_EACH_OPTION(option, *group) {
            *found = (nn_given_option){.option = option, .group = *group};
            if (strcmp(option->name, name) == 0)
                return true;
        }
    }
    return false;
}

nullnet_status nullnet_request_set(nullnet_request *request, const char *name,
                                   const nullnet_argument *value, nullnet_error *error) {
    nn_given_option given;
    if (!find_option(&request->task->command, name, &given))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "%s has no option '%.80s'",
                       request->task->command.name, name);
    nullnet_argument copy = copy_of(request, *value);
    given.value = nn_arena_copy(&request->arena, &copy, 1, sizeof copy);
    if (request->arena.failed ||
        !NN_GROW(request->given, request->given_capacity, request->given_count + 1))
        return nn_no_memory(error);
    request->given[request->given_count] = given;
    return apply(request, &request->given[request->given_count++], &request->settings, error);
}

nullnet_status nn_apply_given(nullnet_request *request, nn_settings *settings,
                              nullnet_error *error) {
    nullnet_status status = NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && i < request->given_count; i++)
        status = apply(request, &request->given[i], settings, error);
    return status;
}

const nullnet_argument *nn_given_value(const nullnet_request *request, const char *option) {
    for (size_t i = request->given_count; i-- > 0;)
        if (strcmp(request->given[i].option->name, option) == 0)
            return request->given[i].value;
    return nullptr;
}

const nullnet_read_options *nullnet_request_reading(const nullnet_request *request) {
    return &request->settings.read;
}

void nn_notify(const nullnet_request *request, nullnet_event event, const char *text) {
    if (request->caller.notify && !(event == NULLNET_EVENT_NOTE && request->settings.quiet))
        request->caller.notify(event, text, request->caller.data);
}

nullnet_status nn_note(const nullnet_request *request, nullnet_status status, char **text) {
    if (status == NULLNET_OK)
        nn_notify(request, NULLNET_EVENT_NOTE, *text);
    free(*text);
    return status;
}

const nullnet_run_options *nn_begin_run(nullnet_request *request) {
    nn_notify(request, NULLNET_EVENT_RUNNING, nullptr);
    return &request->settings.run;
}

static const char *name_of(const nullnet_argument *operand) {
    return operand->text ? operand->text : "an object";
}

static nullnet_status check_operands(const nullnet_request *request, nullnet_error *error) {
    const nullnet_command *command = &request->task->command;
    bool is_one = !strchr(command->operands, ' ');
    if (request->operand_count > command->most_operands)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "%s takes %s%s, but got '%s' and '%s'",
                       command->name, is_one ? "one " : "", command->operands,
                       name_of(&request->operands[command->most_operands - 1]),
                       name_of(&request->operands[command->most_operands]));
    if (request->operand_count < command->least_operands)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "%s needs %s%.*s", command->name,
                       is_one ? "a " : "", (int)strcspn(command->operands, "."), command->operands);
    return NULLNET_OK;
}

nullnet_status nullnet_request_run(nullnet_request *request, const nullnet_caller *caller,
                                   nullnet_outcome **out, nullnet_error *error) {
    nullnet_outcome *outcome = &request->outcome;
    nullnet_error cause = {""}, later;
    *out = nullptr;
    if (request->has_run)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "a request runs once");
    request->has_run = true;
    request->caller = *caller;
    request->settings.run.progress = caller->progress;
    request->settings.run.progress_data = caller->data;
    nullnet_status status = check_operands(request, &cause);
    if (status == NULLNET_OK)
        status = nn_check_outputs(request, &cause);
    if (status == NULLNET_OK)
        status = request->task->run(request, &cause);
    nullnet_status writing = outcome->has_report ? nn_write_pages(request, &later) : NULLNET_OK;
    if (writing == NULLNET_OK && outcome->has_report)
        writing = nn_write_backbone(request, &later);
    if (status == NULLNET_OK && (status = writing) != NULLNET_OK)
        cause = later;
    else if (writing != NULLNET_OK)
        nn_error_append(&cause, "; %s", later.message);
    if (error && status != NULLNET_OK)
        *error = cause;
    *out = status == NULLNET_OK || outcome->has_report ? outcome : nullptr;
    return status;
}
