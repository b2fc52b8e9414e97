/* A generator, from its operands and options. */
#include <math.h>
#include <string.h>

#include "task/task.h"

/* What they mean depends on the model. */
static nullnet_status take_later(const nullnet_assignment *) {
    return NULLNET_OK;
}

const nullnet_option_group nn_source_group = {.title = "Degrees and kinds",
                                              .options = (const nullnet_option[]){
                                                  {.name = "directed",
                                                   .help = "make arcs; DEGREES are then out/in",
                                                   NULLNET_FIELD(nn_settings, read.kind),
                                                   .constant = NULLNET_DIRECTED},
                                                  {.name = "bipartite",
                                                   .help = "DEGREES are those of two modes",
                                                   NULLNET_FIELD(nn_settings, read.kind),
                                                   .constant = NULLNET_TWO_MODE},
                                                  {.name = "degrees",
                                                   .value = "LIST",
                                                   .help = "the same as DEGREES",
                                                   .type = NULLNET_OPTION_NUMBERS,
                                                   .traits = NULLNET_OPTION_INPUT,
                                                   .take = take_later},
                                                  {},
                                              }};

static nullnet_status take_graphon(nullnet_request *request, const nullnet_argument *source,
                                   nullnet_error *error) {
    nullnet_model *model = &request->settings.model;
    if (source->type == NULLNET_ARGUMENT_TEXT || (source->text && model->matrix.values)) {
        model->formula = source->text;
        return NULLNET_OK;
    }
    return nn_numbers_in(source, &request->arena, &model->matrix, error);
}

/* The operand after the model's name is whatever that model is made from. */
static nullnet_status take_source(nullnet_request *request, nullnet_error *error) {
    nullnet_model *model = &request->settings.model;
    size_t last = request->operand_count - 1;
    const nullnet_argument *source =
        last > 0 ? &request->operands[last] : nn_given_value(request, "degrees");
    if (nn_is_fit(&request->operands[last]) || (last > 0 && strcmp(model->name, "fit") == 0)) {
        model->name = "fit";
        return nn_load_fit(request, last, &model->fit, error);
    }
    if (!source || source->type == NULLNET_ARGUMENT_GRAPHON) {
        model->graphon = source ? source->graphon : nullptr;
        model->graphon_data = source ? source->graphon_data : nullptr;
        return NULLNET_OK;
    }
    if (strcmp(model->name, "graphon") == 0)
        return take_graphon(request, source, error);
    if (strcmp(model->name, "configuration") != 0)
        return nn_numbers_in(source, &request->arena, &model->expected_degrees, error);
    nullnet_status status = nn_load_degrees(request, source, error);
    model->degrees = request->made.degrees;
    return status;
}

nullnet_status nn_load_model(nullnet_request *request, nullnet_error *error) {
    nullnet_model *model = &request->settings.model;
    nullnet_kind kind = request->settings.read.kind;
    model->name = request->operands->text ? request->operands->text : "";
    nullnet_status status = take_source(request, error);
    model->directed = kind == NULLNET_DIRECTED && !model->degrees;
    if (status == NULLNET_OK && kind == NULLNET_TWO_MODE && !model->degrees &&
        isnan(model->second_mode))
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "--bipartite needs the two modes: --nodes N,N2 or two lists of degrees");
    return status;
}
