/* Requests, as a front end in C would make them. */
#include "support/support.h"

static void set(nullnet_request *request, const char *option, nullnet_argument value) {
    assert_int_equal(nullnet_request_set(request, option, &value, nullptr), NULLNET_OK);
}

static bool count_rows_fields(const nullnet_field *field, void *count) {
    *(int *)count += field->type == NULLNET_FIELD_ROWS;
    return true;
}

static void a_request_has_the_defaults_of_the_structs(void **state) {
    nullnet_graph *graph;
    assert_int_equal(nullnet_read(TEST_DATA "/weighted.txt", nullptr, &graph, nullptr), NULLNET_OK);
    nullnet_test_options options = nullnet_test_defaults();
    options.alpha = 0.002;
    nullnet_result *result;
    assert_int_equal(
        nullnet_test(graph, &options, &(nullnet_run_options){.seed = 7}, &result, nullptr),
        NULLNET_OK);
    assert_true(result->options.samples > NULLNET_DEFAULT_SAMPLES);

    nullnet_request *request;
    nullnet_outcome *outcome;
    nullnet_argument operand = {.type = NULLNET_ARGUMENT_GRAPH, .object = graph};
    nullnet_request_create(nullnet_command_find("test", nullptr), &request, nullptr);
    nullnet_request_add(request, &operand, nullptr);
    set(request, "seed", (nullnet_argument){.type = NULLNET_ARGUMENT_WHOLE, .whole = 7});
    set(request, "alpha", (nullnet_argument){.type = NULLNET_ARGUMENT_REAL, .real = 0.002});
    assert_int_equal(nullnet_request_run(request, &(nullnet_caller){}, &outcome, nullptr),
                     NULLNET_OK);
    char *direct, *requested;
    nullnet_report_test(result, NULLNET_STYLE_JSON, &direct, nullptr);
    nullnet_outcome_text(outcome, NULLNET_STYLE_JSON, &requested, nullptr);
    assert_string_equal(direct, requested);

    const nullnet_table *tables;
    size_t count;
    int rows_fields = 0;
    assert_int_equal(nullnet_outcome_tables(outcome, &tables, &count, nullptr), NULLNET_OK);
    assert_true(count == 1 && tables->rows == result->observed->count);
    assert_ptr_equal(tables->columns[2].cells, &outcome->result->nulls->rows->observed);
    nullnet_outcome_fields(outcome, count_rows_fields, &rows_fields, nullptr);
    assert_int_equal(rows_fields, 1);
    free(direct);
    free(requested);
    nullnet_request_free(request);
    nullnet_result_free(result);
    nullnet_graph_free(graph);
}

static void any_argument_for_any_option_is_taken_or_refused_by_name(void **state) {
    const nullnet_argument values[] = {{.type = NULLNET_ARGUMENT_TRUTH, .truth = true},
                                       {.type = NULLNET_ARGUMENT_WHOLE, .whole = -1},
                                       {.type = NULLNET_ARGUMENT_REAL, .real = 2.5},
                                       {.type = NULLNET_ARGUMENT_TEXT, .text = ""},
                                       {.type = NULLNET_ARGUMENT_TEXT, .text = "2/3,x=:"},
                                       {.type = NULLNET_ARGUMENT_NUMBERS},
                                       {.type = NULLNET_ARGUMENT_GRAPHON}};
    const nullnet_command *command;
    const nullnet_option *option;
    size_t refusals = 0;
    for (size_t c = 0; (command = nullnet_command_at(c)); c++) {
        for (const nullnet_option_group *const *group = command->groups; *group; group++) {
            for (size_t i = 0; (option = nullnet_option_at(*group, i)); i++) {
                for (size_t v = 0; v < sizeof values / sizeof *values; v++) {
                    nullnet_request *request;
                    nullnet_error error = {""};
                    nullnet_request_create(command, &request, nullptr);
                    if (nullnet_request_set(request, option->name, &values[v], &error) &&
                        ++refusals)
                        assert_ptr_equal(strstr(error.message + 2, option->name),
                                         error.message + 2);
                    nullnet_request_free(request);
                }
            }
        }
    }
    assert_true(refusals > 1000);
}

static void messages_are_spelt_for_their_caller(void **state) {
    const char *const pairs[][2] = {
        {"add --header no, or --columns 1,2", "add header=False, or columns='1,2'"},
        {"--stop-early does not suit --shard.", "stop_early=True does not suit shard=."},
        {"Use --samples 119 or --sources all", "Use samples=119 or sources='all'"},
        {"a--giant.txt and --other; see 'nullnet merge'",
         "a--giant.txt and --other; see 'nullnet.merge'"}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        for (int in_python = 0; in_python < 2; in_python++) {
            char *spelt = nullnet_respell(pairs[i][0], (nullnet_spelling)in_python);
            assert_string_equal(spelt, pairs[i][in_python]);
            free(spelt);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_request_has_the_defaults_of_the_structs),
        cmocka_unit_test(any_argument_for_any_option_is_taken_or_refused_by_name),
        cmocka_unit_test(messages_are_spelt_for_their_caller),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
