/* Options and operands that describe a generator. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli.h"

#define NUMBER_OPTION(field)                                                                       \
    static bool set_##field(settings *settings, const char *value, nullnet_error *error) {         \
        return parse_real_number(value, &settings->model.field, error);                            \
    }
#define TEXT_OPTION(name, field)                                                                   \
    static bool set_##name(settings *settings, const char *value, nullnet_error *error) {          \
        settings->field = value;                                                                   \
        return true;                                                                               \
    }

NUMBER_OPTION(edges)
NUMBER_OPTION(p)
NUMBER_OPTION(degree)
NUMBER_OPTION(k)
NUMBER_OPTION(size)
NUMBER_OPTION(within)
NUMBER_OPTION(between)
NUMBER_OPTION(propensity)
NUMBER_OPTION(rho)
TEXT_OPTION(distribution, model.distribution)
TEXT_OPTION(degrees, degrees)
TEXT_OPTION(sizes, sizes)
TEXT_OPTION(matrix, matrix)
TEXT_OPTION(theta, theta)

static bool set_nodes(settings *settings, const char *value, nullnet_error *error) {
    char first[64];
    const char *comma = strchr(value, ',');
    snprintf(first, sizeof first, "%.*s", (int)strcspn(value, ","), value);
    /* 1,000 is likelier a thousand than two modes. */
    if (comma && comma[1] == '0')
        return refuse(error, "write a number without commas; N,N2 gives the sizes of two modes");
    return parse_real_number(first, &settings->model.nodes, error) &&
           (!comma || parse_real_number(comma + 1, &settings->model.second_mode, error));
}

static void print_models(void) {
    puts("\nModels:");
    for (size_t i = 0; nullnet_model_at(i); i++)
        print_help_entry(nullnet_model_at(i), nullnet_model_usage_at(i));
}

const option_group model_options = {
    "Parameters (a list is like 3,2,2 and a matrix like 0.5,0.1/0.1,0.5; either may be a file)",
    (const cli_option[]){
        {"nodes", "N[,N2]", "two numbers make a two-mode graph", set_nodes},
        {"directed", NULL, "make arcs; DEGREES are then out/in", set_directed},
        {"bipartite", NULL, "DEGREES are those of two modes", set_bipartite},
        {"edges", "M", "their number", set_edges},
        {"p", "P", "the probability of each edge", set_p},
        {"degree", "D", "the edges that each new node brings", set_degree},
        {"degrees", "LIST", "the same as DEGREES", set_degrees},
        {"distribution", "D", "binomial:P, power-law:EXPONENT[,LEAST[,MOST]] or table:W0,W1,...",
         set_distribution},
        {"k", "K", "the number of blocks or communities", set_k},
        {"sizes", "LIST", "of the blocks", set_sizes},
        {"matrix", "B", "the probability of an edge between each two blocks", set_matrix},
        {"within", "P", "the probability inside a block", set_within},
        {"between", "Q", "the probability between blocks, or of an outlier edge", set_between},
        {"theta", "LIST", "each node's factor in a degree-corrected model", set_theta},
        {"size", "S", "of each community", set_size},
        {"propensity", "LEAST", "members' propensities are uniform from this to 1 (default: 0.7)",
         set_propensity},
        {"rho", "R", "scale the graphon to this edge density", set_rho},
        {0},
    },
    print_models,
};

static nullnet_status read_if_given(const char *text, nullnet_numbers *numbers,
                                    nullnet_error *error) {
    return text ? nullnet_numbers_read(text, numbers, error) : NULLNET_OK;
}

/* The operand after the model's name is whatever that model is made from. */
nullnet_status read_model(const settings *settings, nullnet_model *model, nullnet_error *error) {
    *model = settings->model;
    model->name = settings->operands[0];
    model->rules = settings->test.sampling;
    const char *source = settings->operand_count > 1 ? settings->operands[1] : settings->degrees,
               *matrix = settings->matrix;
    nullnet_status status = NULLNET_OK;
    size_t last = settings->operand_count - 1;
    if (held(settings, last).graphon) {
        model->graphon = held(settings, last).graphon;
        model->graphon_data = held(settings, last).graphon_data;
    } else if (nullnet_is_saved_fit(settings->operands[last]) ||
               (last > 0 && strcmp(model->name, "fit") == 0)) {
        nullnet_fit *fit;
        status = load_fit(settings, last, &fit, error);
        model->fit = fit;
        model->name = "fit";
    } else if (source && strcmp(model->name, "graphon") == 0) {
        *(access(source, F_OK) == 0 && !matrix ? &matrix : &model->formula) = source;
    } else if (source && strcmp(model->name, "configuration") == 0) {
        nullnet_degrees *degrees;
        status = nullnet_degrees_read(source, &settings->read, &degrees, error);
        model->degrees = degrees;
    } else {
        status = read_if_given(source, &model->expected_degrees, error);
    }
    model->directed = settings->read.kind == NULLNET_DIRECTED && !model->degrees;
    if (status == NULLNET_OK && settings->read.kind == NULLNET_TWO_MODE && !model->degrees &&
        isnan(model->second_mode)) {
        refuse(error, "--bipartite needs the two modes: --nodes N,N2 or two lists of degrees");
        return NULLNET_BAD_OPTION;
    }
    if (status == NULLNET_OK)
        status = read_if_given(settings->sizes, &model->sizes, error);
    if (status == NULLNET_OK)
        status = read_if_given(matrix, &model->matrix, error);
    return status == NULLNET_OK ? read_if_given(settings->theta, &model->theta, error) : status;
}

void release_model(nullnet_model *model) {
    const void *owned[] = {model->degrees, model->expected_degrees.values, model->sizes.values,
                           model->matrix.values, model->theta.values};
    for (size_t i = 0; i < sizeof owned / sizeof *owned; i++)
        free((void *)owned[i]);
    nullnet_fit_free((nullnet_fit *)model->fit);
}
