/* The table of generators, and the checks on their parameters. */
#include "base/lookup.h"
#include "draw/draw.h"
#include "graph/graph.h"
#include "io/write/writer.h"

enum {
    MOST_FORMS = 4,
    MOST_REDRAWS = 20
};

static const struct {
    const char *name, *usage;
    const char *forms[MOST_FORMS]; /* the parameters given must include one of these sets */
    const char *optional;
    nn_generator *generate;
    bool streams;
} MODELS[] = {
    {"gnm",
     "--nodes N[,N2] --edges M [--directed]",
     {"nodes edges"},
     "directed two-mode",
     nn_generate_gnm},
    {"gnp",
     "--nodes N[,N2] --p P [--directed]",
     {"nodes p"},
     "directed two-mode",
     nn_generate_gnp,
     true},
    {"configuration",
     "DEGREES, or --nodes N --distribution D; [--loops no] [--repeats no] [--labelled vertex]",
     {"degrees", "nodes distribution"},
     "loops repeats labelled steps",
     nn_generate_configuration},
    {"pa", "--nodes N --degree D", {"nodes degree"}, "", nn_generate_pa},
    {"chung-lu",
     "DEGREES, or --nodes N --distribution D",
     {"expected-degrees", "nodes distribution"},
     "",
     nn_generate_chung_lu,
     true},
    {"blocks",
     "--sizes N,N or --nodes N --k K; --matrix B or --within P --between Q; [--theta T] "
     "[--directed]",
     {"sizes matrix", "sizes within between", "nodes matrix", "nodes k within between"},
     "nodes k theta directed",
     nn_generate_blocks,
     true},
    {"overlap",
     "--nodes N --k K --size S [--propensity LEAST] [--between Q]",
     {"nodes k size"},
     "propensity between",
     nn_generate_overlap},
    {"graphon",
     "FORMULA or GRID, --nodes N [--rho R]",
     {"nodes formula", "nodes matrix", "nodes function"},
     "rho",
     nn_generate_graphon},
    {"fit", "SAVED_FIT; for a graphon, [--nodes N]", {"fit"}, "nodes", nn_generate_fitted},
};

const char *nullnet_model_at(size_t index) {
    return index < NN_COUNT(MODELS) ? MODELS[index].name : NULL;
}

const char *nullnet_model_usage_at(size_t index) {
    return index < NN_COUNT(MODELS) ? MODELS[index].usage : NULL;
}

nullnet_model nullnet_model_named(const char *name) {
    return (nullnet_model){name, false, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
}

/* A number, a list of them, or just whether it is given. */
typedef struct parameter {
    const char *name;
    bool given;
    nullnet_numbers numbers;
    double least, most;
    bool whole;
} parameter;

static parameter scalar(const char *name, const double *value, double least, double most,
                        bool whole) {
    return (parameter){name, nn_given(*value), {value, nn_given(*value), 1}, least, most, whole};
}

static parameter list(const char *name, nullnet_numbers numbers) {
    return (parameter){name, numbers.values != NULL, numbers, 0, 1e100};
}

static nullnet_status check_range(parameter parameter, nullnet_error *error) {
    for (size_t i = 0; i < nn_length_of(parameter.numbers); i++) {
        double value = parameter.numbers.values[i];
        if (!(value >= parameter.least && value <= parameter.most) ||
            (parameter.whole && value != floor(value)))
            return NN_FAIL(error, NULLNET_BAD_OPTION,
                           "%s: %.15g is not a %snumber from %.15g to %.15g", parameter.name, value,
                           parameter.whole ? "whole " : "", parameter.least, parameter.most);
    }
    return NULLNET_OK;
}

static bool fits_form(const parameter *parameters, size_t count, const char *form,
                      const char *optional) {
    for (size_t i = 0; i < count; i++) {
        nn_span name = nn_span_of(parameters[i].name + (parameters[i].name[0] == '-' ? 2 : 0));
        if (nn_is_one_of(name, form) ? !parameters[i].given
                                     : parameters[i].given && !nn_is_one_of(name, optional))
            return false;
    }
    return true;
}

static nullnet_status check_parameters(const nullnet_model *model, size_t row,
                                       nullnet_error *error) {
    const parameter parameters[] = {
        scalar("--nodes", &model->nodes, 1, NULLNET_MAX_NODES, true),
        scalar("two-mode", &model->second_mode, 1, NULLNET_MAX_NODES, true),
        scalar("--edges", &model->edges, 0, NULLNET_MAX_EDGES, true),
        scalar("--p", &model->p, 0, 1, false),
        scalar("--degree", &model->degree, 1, NULLNET_MAX_NODES, true),
        scalar("--k", &model->k, 1, NULLNET_MAX_NODES, true),
        scalar("--size", &model->size, 2, NULLNET_MAX_NODES, true),
        scalar("--within", &model->within, 0, model->theta.values ? 1e100 : 1, false),
        scalar("--between", &model->between, 0, model->theta.values ? 1e100 : 1, false),
        scalar("--propensity", &model->propensity, 0, 1, false),
        scalar("--rho", &model->rho, 0, 1, false),
        list("--sizes", model->sizes),
        list("--matrix", model->matrix),
        list("--theta", model->theta),
        list("expected-degrees", model->expected_degrees),
        {"directed", model->directed},
        {"degrees", model->degrees != NULL},
        {"distribution", model->distribution != NULL},
        {"loops", model->rules.no_loops},
        {"repeats", model->rules.no_repeats},
        {"labelled", model->rules.vertex_labelled},
        scalar("--steps",
               model->rules.steps_per_edge != 0 ? &model->rules.steps_per_edge : &(double){NAN}, 0,
               NULLNET_MAX_STEPS_PER_EDGE, false),
        {"formula", model->formula != NULL},
        {"function", model->graphon != NULL},
        {"fit", model->fit != NULL},
    };
    bool fits = false;
    for (size_t form = 0; form < MOST_FORMS && MODELS[row].forms[form]; form++)
        fits |= fits_form(parameters, NN_COUNT(parameters), MODELS[row].forms[form],
                          MODELS[row].optional);
    if (!fits || (model->directed && nn_given(model->second_mode)))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "the model '%s' takes %s", model->name,
                       MODELS[row].usage);
    nullnet_status status = nn_check_size(nn_length_of(model->expected_degrees), 0, error);
    for (size_t i = 0; status == NULLNET_OK && i < NN_COUNT(parameters); i++)
        status = check_range(parameters[i], error);
    if (status == NULLNET_OK && model->expected_degrees.rows > 1 &&
        model->expected_degrees.columns > 1)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "the expected degrees must be one row or one column");
    return status;
}

static nullnet_edge_list shape_of(const nullnet_model *model) {
    uint32_t nodes = nn_given(model->nodes) ? (uint32_t)model->nodes : 0;
    if (nn_given(model->second_mode))
        return (nullnet_edge_list){NULLNET_TWO_MODE, nodes + (uint32_t)model->second_mode, nodes};
    return (nullnet_edge_list){model->directed ? NULLNET_DIRECTED : NULLNET_UNDIRECTED, nodes};
}

static nullnet_status generate(nn_generation *generation, size_t row, nullnet_writer *writer) {
    nn_emitter *emitter = &generation->emitter;
    nullnet_sample *sample = &generation->result->sample;
    emitter->stream = writer && MODELS[row].streams && nn_writer_can_stream(writer) ? writer : NULL;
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
    sample->graph.edges = NULL;
    sample->graph.count = emitter->streamed;
    return emitter->status;
}

nullnet_status nullnet_generate(const nullnet_model *model, const nullnet_run_options *run,
                                nullnet_writer *writer, nullnet_generated **generated,
                                nullnet_error *error) {
    *generated = NULL;
    size_t row = nn_lookup(nullnet_model_at, "model", model->name ? model->name : "", error);
    nullnet_job job;
    nullnet_status status =
        row < NN_COUNT(MODELS) ? check_parameters(model, row, error) : NULLNET_BAD_OPTION;
    if (status == NULLNET_OK)
        status = nn_job_start(&job, run, error);
    if (status != NULLNET_OK)
        return status;
    nn_generation generation = {model, .emitter = {&job, error, .shape = shape_of(model)},
                                calloc(1, sizeof(nullnet_generated)), error};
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
