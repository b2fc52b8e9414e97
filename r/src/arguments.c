/* R's values as the library's arguments, and R's functions as its metrics and graphons. */
#include <math.h>

#include "binding.h"

typedef struct r_function {
    held *owner;
    SEXP function;
    nullnet_metric metric;
    /* Of the call in progress. A request that has a function runs on one thread. */
    const nullnet_view *view;
    double x, y, *values;
} r_function;

static SEXP evaluate(void *data) {
    const r_function *own = data;
    const nullnet_view *view = own->view;
    SEXP input =
        PROTECT(view ? sample_of(&(nullnet_sample){.graph = view->graph,
                                                   .attributes_from = view->attributes_from,
                                                   .nodes_from = view->nodes_from})
                     : Rf_allocVector(REALSXP, 2));
    if (!view)
        memcpy(REAL(input), (double[]){own->x, own->y}, 2 * sizeof(double));
    SEXP values = PROTECT(Rf_eval(PROTECT(Rf_lang2(own->function, input)), R_BaseEnv));
    size_t count = own->metric.part_count + !own->metric.part_count;
    if (!Rf_isReal(values) || (size_t)XLENGTH(values) != count)
        Rf_error("the function gave the wrong count of numbers");
    for (size_t i = 0; i < count; i++)
        own->values[i] = isnan(REAL(values)[i]) ? NAN : REAL(values)[i];
    UNPROTECT(3);
    return R_NilValue;
}

static nullnet_status call_metric(const nullnet_view *view, double *values) {
    r_function *own = view->data;
    own->view = view;
    own->values = values;
    return guard(own->owner, evaluate, own) ? NULLNET_OK : NULLNET_CANCELLED;
}

static double call_graphon(double x, double y, void *data) {
    r_function *own = data;
    double value = NAN;
    *own = (r_function){own->owner, own->function, .x = x, .y = y, .values = &value};
    guard(own->owner, evaluate, own);
    own->values = nullptr;
    return value;
}

static r_function *function_in(held *owner, SEXP given) {
    r_function *own = keep_zeros(owner, 1, sizeof *own);
    SEXP parts = element(given, "parts");
    size_t count = (size_t)Rf_xlength(parts);
    const char **names = count ? (const char **)keep_zeros(owner, count, sizeof *names) : nullptr;
    for (size_t i = 0; i < count; i++)
        names[i] = CHAR(STRING_ELT(parts, (R_xlen_t)i));
    *own = (r_function){owner,
                        element(given, "value"),
                        {.name = text_in(element(given, "text")),
                         .definition = "a function of the caller's",
                         .kinds = NULLNET_ANY_KIND,
                         .compute = call_metric,
                         .data = own,
                         .part_names = names,
                         .part_count = count}};
    return own;
}

static nullnet_argument argument_in(held *owner, SEXP given) {
    SEXP value = element(given, "value");
    nullnet_argument argument = {.type =
                                     (nullnet_argument_type)Rf_asInteger(element(given, "type")),
                                 .text = text_in(element(given, "text"))};
    switch (argument.type) {
    case NULLNET_ARGUMENT_TRUTH:
        argument.truth = Rf_asLogical(value);
        break;
    case NULLNET_ARGUMENT_WHOLE:
        argument.whole = (int64_t)Rf_asReal(value);
        break;
    case NULLNET_ARGUMENT_REAL:
        argument.real = Rf_asReal(value);
        break;
    case NULLNET_ARGUMENT_NUMBERS:
        argument.numbers.values = REAL(value);
        argument.numbers.rows = (size_t)Rf_asInteger(element(given, "rows"));
        argument.numbers.columns = (size_t)Rf_asInteger(element(given, "columns"));
        argument.count = (size_t)XLENGTH(value);
        break;
    case NULLNET_ARGUMENT_GRAPHON:
        argument.graphon = call_graphon;
        argument.graphon_data = function_in(owner, given);
        break;
    case NULLNET_ARGUMENT_METRIC:
        argument.object = &function_in(owner, given)->metric;
        break;
    case NULLNET_ARGUMENT_TABLE:
        argument.object = table_in(owner, value);
        break;
    case NULLNET_ARGUMENT_GRAPH:
        argument.object = held_in(value)->graph;
        break;
    default:
        argument.object = text_in(value);
    }
    return argument;
}

void make_request(held *owner, const char *command, SEXP arguments) {
    nullnet_error error;
    settle(owner,
           nullnet_request_create(nullnet_command_find(command, nullptr), &owner->request, &error),
           &error);
    SEXP names = Rf_getAttrib(keep(owner, arguments), R_NamesSymbol);
    for (R_xlen_t i = 0; i < Rf_xlength(arguments); i++) {
        const char *option = CHAR(STRING_ELT(names, i));
        nullnet_argument argument = argument_in(owner, VECTOR_ELT(arguments, i));
        settle(owner,
               *option ? nullnet_request_set(owner->request, option, &argument, &error)
                       : nullnet_request_add(owner->request, &argument, &error),
               &error);
    }
}

SEXP r_options(SEXP command) {
    SEXP options = PROTECT(Rf_cons(R_NilValue, R_NilValue)), last = options;
    const nullnet_option *option;
    for (const nullnet_option_group *const *group =
             nullnet_command_find(text_in(command), nullptr)->groups;
         *group; group++) {
        for (size_t i = 0; (option = nullnet_option_at(*group, i)); i++) {
            SEXP row = Rf_mkNamed(VECSXP, (const char *[]){"name", "type", "traits", "group", ""});
            last = SETCDR(last, Rf_cons(row, R_NilValue));
            SET_VECTOR_ELT(row, 0, Rf_mkString(option->name));
            SET_VECTOR_ELT(row, 1, Rf_ScalarInteger((int)option->type));
            SET_VECTOR_ELT(row, 2, Rf_ScalarInteger((int)option->traits));
            SET_VECTOR_ELT(row, 3, Rf_mkString((*group)->title));
        }
    }
    UNPROTECT(1);
    return CDR(options);
}
