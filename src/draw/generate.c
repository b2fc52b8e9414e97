/* The table of generators, and the checks on their parameters. */
#include "base/lookup.h"
#include "draw/draw.h"
#include "graph/graph.h"
#include "io/write/writer.h"
#include "request/groups.h"

constexpr int MOST_FORMS = 5;
constexpr int MOST_REDRAWS = 20;

static const struct {
    const char *name, *usage;
    const char *forms[MOST_FORMS]; /* the parameters given must include one of these sets */
    const char *optional;
    nn_generator *generate;
    bool streams;
} MODELS[] = {
    {.name = "gnm",
     .usage = "--nodes N[,N2] --edges M [--directed]",
     .forms = {"nodes edges"},
     .optional = "directed two-mode",
     .generate = nn_generate_gnm},
    {.name = "gnp",
     .usage = "--nodes N[,N2] --p P [--directed]",
     .forms = {"nodes p"},
     .optional = "directed two-mode",
     .generate = nn_generate_gnp,
     .streams = true},
    {.name = "configuration",
     .usage =
         "DEGREES, or --nodes N --distribution D; [--loops no] [--repeats no] [--labelled vertex]",
     .forms = {"degrees", "nodes distribution"},
     .optional = "loops repeats labelled steps",
     .generate = nn_generate_configuration},
    {.name = "pa",
     .usage = "--nodes N --degree D",
     .forms = {"nodes degree"},
     .optional = "",
     .generate = nn_generate_pa},
    {.name = "chung-lu",
     .usage = "DEGREES, or --nodes N --distribution D",
     .forms = {"expected-degrees", "nodes distribution"},
     .optional = "",
     .generate = nn_generate_chung_lu,
     .streams = true},
    {.name = "blocks",
     .usage = "--sizes N,N or --nodes N --k K; --matrix B or --within P --between Q; [--theta T] "
              "[--directed]; or --nodes N --k K --degree C --signal S",
     .forms = {"sizes matrix", "sizes within between", "nodes matrix", "nodes k within between",
               "nodes k degree signal"},
     .optional = "nodes k theta directed",
     .generate = nn_generate_blocks,
     .streams = true},
    {.name = "overlap",
     .usage = "--nodes N --k K --size S [--propensity LEAST] [--between Q]",
     .forms = {"nodes k size"},
     .optional = "propensity between",
     .generate = nn_generate_overlap},
    {.name = "graphon",
     .usage = "FORMULA or GRID, --nodes N [--rho R]",
     .forms = {"nodes formula", "nodes matrix", "nodes function"},
     .optional = "rho",
     .generate = nn_generate_graphon},
    {.name = "fit",
     .usage = "SAVED_FIT; for a graphon, [--nodes N]",
     .forms = {"fit"},
     .optional = "nodes",
     .generate = nn_generate_fitted},
};

const char *nullnet_model_at(size_t index) {
    return index < NN_COUNT(MODELS) ? MODELS[index].name : nullptr;
}

const char *nullnet_model_usage_at(size_t index) {
    return index < NN_COUNT(MODELS) ? MODELS[index].usage : nullptr;
}

nullnet_model nullnet_model_named(const char *name) {
    nullnet_model model = {.name = name, .second_mode = NAN};
    const nullnet_option *option;
    NN_FOR_EACH_OPTION(option, &nn_model_group)
        if (option->type == NULLNET_OPTION_REAL)
            *(double *)nn_field_of(option, &model) = NAN;
    return model;
}

static bool suits(const char *name, bool given, const char *form, const char *optional) {
    return nn_is_one_of(nn_span_of(name), form)
               ? given
               : !given || nn_is_one_of(nn_span_of(name), optional);
}

static bool fits_form(const nullnet_model *model, const char *form, const char *optional) {
    const struct {
        const char *name;
        bool given;
    } others[] = {{"two-mode", nn_given(model->second_mode)},
                  {"directed", model->directed},
                  {"degrees", model->degrees != nullptr},
                  {"expected-degrees", model->expected_degrees.values != nullptr},
                  {"formula", model->formula != nullptr},
                  {"function", model->graphon != nullptr},
                  {"fit", model->fit != nullptr}};
    const nullnet_model unset = nullnet_model_named(nullptr);
    const nullnet_option *option;
    bool fits = true;
    for (size_t i = 0; i < NN_COUNT(others); i++)
        fits &= suits(others[i].name, others[i].given, form, optional);
    NN_FOR_EACH_OPTION(option, &nn_model_group)
        fits &= suits(option->name, nn_option_differs(option, model, &unset), form, optional);
    NN_FOR_EACH_OPTION(option, &nn_rules_group)
        fits &= suits(option->name, nn_option_differs(option, &model->rules, &unset.rules), form,
                      optional);
    return fits;
}

static nullnet_status check_ranges(const nullnet_model *model, nullnet_error *error) {
    const nullnet_option *option;
    nullnet_status status = nn_check_size(nn_length_of(model->expected_degrees), 0, error);
    NN_FOR_EACH_OPTION(option, &nn_model_group) {
        nullnet_option rule = *option, twin = *option;
        /* With theta they are rates, and otherwise probabilities. */
        if (!model->theta.values && nn_is_one_of(nn_span_of(rule.name), "within between"))
            rule.most = 1;
        /* Two fields have no option of their own, and share another's range. */
        if (strcmp(rule.name, "nodes") == 0)
            twin.offset = offsetof(nullnet_model, second_mode);
        if (strcmp(rule.name, "theta") == 0) {
            twin.offset = offsetof(nullnet_model, expected_degrees);
            twin.name = "degrees";
        }
        if (status == NULLNET_OK)
            status = nn_check_range(&rule, model, error);
        if (status == NULLNET_OK && twin.offset != rule.offset)
            status = nn_check_range(&twin, model, error);
    }
    return status == NULLNET_OK && model->rules.steps_per_edge != 0
               ? nn_check_range(&nn_steps_option, &model->rules, error)
               : status;
}

static nullnet_status check_parameters(const nullnet_model *model, size_t row,
                                       nullnet_error *error) {
    bool fits = false;
    for (size_t form = 0; form < MOST_FORMS && MODELS[row].forms[form]; form++)
        fits |= fits_form(model, MODELS[row].forms[form], MODELS[row].optional);
    if (!fits || (model->directed && nn_given(model->second_mode)))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "the model '%s' takes %s", model->name,
                       MODELS[row].usage);
    if (model->expected_degrees.rows > 1 && model->expected_degrees.columns > 1)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "the expected degrees must be one row or one column");
    return check_ranges(model, error);
}

static nullnet_edge_list shape_of(const nullnet_model *model) {
    uint32_t nodes = nn_given(model->nodes) ? (uint32_t)model->nodes : 0;
    if (nn_given(model->second_mode))
        return (nullnet_edge_list){.kind = NULLNET_TWO_MODE,
                                   .nodes = nodes + (uint32_t)model->second_mode,
                                   .first_mode = nodes};
    return (nullnet_edge_list){.kind = model->directed ? NULLNET_DIRECTED : NULLNET_UNDIRECTED,
                               .nodes = nodes};
}

static nullnet_status generate(nn_generation *generation, size_t row, nullnet_writer *writer) {
    nn_emitter *emitter = &generation->emitter;
    nullnet_sample *sample = &generation->result->sample;
    emitter->stream =
        writer && MODELS[row].streams && nn_writer_can_stream(writer) ? writer : nullptr;
    nn_random_start(&generation->random, emitter->job->run.seed, MODELS[row].name, 0);
    nn_job_stage(emitter->job, "generating", 0);
    nullnet_status status = nn_check_size(emitter->shape.nodes, 0, generation->error);
    if (status != NULLNET_OK)
        return status;
    /* Degrees from a distribution are drawn again if no graph has them. */
    int redraws = generation->model->distribution ? MOST_REDRAWS : 0;
    while ((status = MODELS[row].generate(generation)) == NULLNET_BAD_INPUT && redraws-- > 0)
        emitter->status = NULLNET_OK;
    if (status == NULLNET_BAD_INPUT && generation->model->distribution)
        nn_error_append(generation->error, " (in each of %d draws from --distribution)",
                        MOST_REDRAWS + 1);
    sample->graph = nn_emitted(emitter);
    if (status != NULLNET_OK || !writer)
        return status;
    if (emitter->streamed == 0)
        return nullnet_writer_put(writer, generation->result->nodes, sample, generation->error);
    nn_emitter_flush(emitter);
    free(emitter->edges);
    sample->graph.edges = nullptr;
    sample->graph.count = emitter->streamed;
    return emitter->status;
}

nullnet_status nullnet_generate(const nullnet_model *model, const nullnet_run_options *run,
                                nullnet_writer *writer, nullnet_generated **generated,
                                nullnet_error *error) {
    *generated = nullptr;
    size_t row = nn_lookup(nullnet_model_at, "model", model->name ? model->name : "", error);
    nullnet_job job;
    nullnet_status status =
        row < NN_COUNT(MODELS) ? check_parameters(model, row, error) : NULLNET_BAD_OPTION;
    if (status == NULLNET_OK)
        status = nn_job_start(&job, run, error);
    if (status != NULLNET_OK)
        return status;
    nn_generation generation = {.model = model,
                                .emitter = {.job = &job, .error = error, .shape = shape_of(model)},
                                .result = calloc(1, sizeof(nullnet_generated)),
                                .error = error};
    status = generation.result ? generate(&generation, row, writer) : nn_no_memory(error);
    if (status == NULLNET_OK)
        *generated = generation.result;
    else
        nullnet_generated_free(generation.result);
    return status;
}

void nullnet_generated_free(nullnet_generated *generated) {
    if (!generated)
        return;
    free((void *)generated->sample.graph.edges);
    free(generated->planted);
    free(generated);
}
