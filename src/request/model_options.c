/* The parameters of the generators. */
#include <string.h>

#include "base/text.h"
#include "request/groups.h"

#define LARGEST 1e100

static nullnet_status take_nodes(const nullnet_assignment *assignment) {
    const nullnet_argument *value = assignment->value;
    nullnet_argument modes[2] = {*value};
    const char *comma = nn_is_text(value) ? strchr(value->text, ',') : nullptr;
    char first[NN_NUMBER_SIZE];
    /* 1,000 is likelier a thousand than two modes. */
    if (comma && comma[1] == '0')
        return NN_FAIL(assignment->error, NULLNET_BAD_OPTION,
                       "write a number without commas; N,N2 gives the sizes of two modes");
    if (comma) {
        snprintf(first, sizeof first, "%.*s", (int)(comma - value->text), value->text);
        modes[0] = nn_text_argument(first);
        modes[1] = nn_text_argument(comma + 1);
    }
    size_t listed = value->type == NULLNET_ARGUMENT_NUMBERS && value->count <= 2 ? value->count : 0;
    for (size_t i = 0; i < listed; i++)
        modes[i] =
            (nullnet_argument){.type = NULLNET_ARGUMENT_REAL, .real = value->numbers.values[i]};
    nullnet_model *model = assignment->options;
    nullnet_status status = nn_real_of(&modes[0], &model->nodes, assignment->error);
    return status == NULLNET_OK && (comma || listed == 2)
               ? nn_real_of(&modes[1], &model->second_mode, assignment->error)
               : status;
}

const nullnet_option_group nn_model_group = {
    .title =
        "Parameters (a list is like 3,2,2 and a matrix like 0.5,0.1/0.1,0.5; either may be a file)",
    .offset = offsetof(nn_settings, model),
    .options = (const nullnet_option[]){
        {.name = "nodes",
         .value = "N[,N2]",
         .help = "two numbers make a two-mode graph",
         .type = NULLNET_OPTION_REAL,
         .traits = NULLNET_OPTION_INTEGRAL,
         NULLNET_FIELD(nullnet_model, nodes),
         .least = 1,
         .most = NULLNET_MAX_NODES,
         .take = take_nodes},
        {.name = "edges",
         .value = "M",
         .help = "their number",
         .type = NULLNET_OPTION_REAL,
         .traits = NULLNET_OPTION_INTEGRAL,
         NULLNET_FIELD(nullnet_model, edges),
         .least = 0,
         .most = NULLNET_MAX_EDGES},
        {.name = "p",
         .value = "P",
         .help = "the probability of each edge",
         .type = NULLNET_OPTION_REAL,
         NULLNET_FIELD(nullnet_model, p),
         .most = 1},
        {.name = "degree",
         .value = "D",
         .help = "the edges that each new node brings, or the mean degree",
         .type = NULLNET_OPTION_REAL,
         .traits = NULLNET_OPTION_INTEGRAL,
         NULLNET_FIELD(nullnet_model, degree),
         .least = 1,
         .most = NULLNET_MAX_NODES},
        {.name = "distribution",
         .value = "D",
         .help = "binomial:P, power-law:EXPONENT[,LEAST[,MOST]] or table:W0,W1,...",
         .type = NULLNET_OPTION_TEXT,
         NULLNET_FIELD(nullnet_model, distribution)},
        {.name = "k",
         .value = "K",
         .help = "the number of blocks or communities",
         .type = NULLNET_OPTION_REAL,
         .traits = NULLNET_OPTION_INTEGRAL,
         NULLNET_FIELD(nullnet_model, k),
         .least = 1,
         .most = NULLNET_MAX_NODES},
        {.name = "sizes",
         .value = "LIST",
         .help = "of the blocks",
         .type = NULLNET_OPTION_NUMBERS,
         .traits = NULLNET_OPTION_INPUT,
         NULLNET_FIELD(nullnet_model, sizes),
         .most = LARGEST},
        {.name = "matrix",
         .value = "B",
         .help = "the probability of an edge between each two blocks",
         .type = NULLNET_OPTION_NUMBERS,
         .traits = NULLNET_OPTION_INPUT,
         NULLNET_FIELD(nullnet_model, matrix),
         .most = LARGEST},
        {.name = "within",
         .value = "P",
         .help = "the probability inside a block",
         .type = NULLNET_OPTION_REAL,
         NULLNET_FIELD(nullnet_model, within),
         .most = LARGEST},
        {.name = "signal",
         .value = "S",
         .help = "how far blocks stand out; they can be found above 1",
         .type = NULLNET_OPTION_REAL,
         NULLNET_FIELD(nullnet_model, signal),
         .most = LARGEST},
        {.name = "between",
         .value = "Q",
         .help = "the probability between blocks, or of an outlier edge",
         .type = NULLNET_OPTION_REAL,
         NULLNET_FIELD(nullnet_model, between),
         .most = LARGEST},
        {.name = "theta",
         .value = "LIST",
         .help = "each node's factor in a degree-corrected model",
         .type = NULLNET_OPTION_NUMBERS,
         .traits = NULLNET_OPTION_INPUT,
         NULLNET_FIELD(nullnet_model, theta),
         .most = LARGEST},
        {.name = "size",
         .value = "S",
         .help = "of each community",
         .type = NULLNET_OPTION_REAL,
         .traits = NULLNET_OPTION_INTEGRAL,
         NULLNET_FIELD(nullnet_model, size),
         .least = 2,
         .most = NULLNET_MAX_NODES},
        {.name = "propensity",
         .value = "LEAST",
         .help = "members' propensities are uniform from this to 1 (default: 0.7)",
         .type = NULLNET_OPTION_REAL,
         NULLNET_FIELD(nullnet_model, propensity),
         .most = 1},
        {.name = "rho",
         .value = "R",
         .help = "scale the graphon to this edge density",
         .type = NULLNET_OPTION_REAL,
         NULLNET_FIELD(nullnet_model, rho),
         .most = 1},
        {},
    }};
