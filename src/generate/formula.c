/* Formulas in x and y, by muparser. A build without it refuses them. */
#include "base/error.h"
#include "generate/surface.h"
#include "platform/maths.h"

#ifdef NN_WITH_MUPARSER
#include <muParserDLL.h>

/* muparser takes "a, b" for b, and "x = y" for an assignment. */
static nullnet_status check_one_value(const nn_surface *surface, nullnet_error *error) {
    const char *formula = surface->graphon.formula;
    int values = 0;
    mupEvalMulti(surface->parser, &values);
    if (values > 1)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "the formula '%.200s' has a comma outside any function; write decimals with "
                       "a point, as in 0.1",
                       formula);
    for (const char *at = formula; (at = strchr(at, '=')); at++)
        if (at[1] != '=' && (at == formula || !strchr("<>!=", at[-1])))
            return NN_FAIL(error, NULLNET_BAD_OPTION,
                           "the formula '%.200s' has a single =; to compare, write ==", formula);
    return NULLNET_OK;
}

nullnet_status nn_formula_open(nn_surface *surface, nullnet_error *error) {
    const nullnet_graphon *graphon = &surface->graphon;
    if (!(surface->parser = mupCreate(muBASETYPE_FLOAT)))
        return nn_no_memory(error);
    mupDefineVar(surface->parser, "x", &surface->x);
    mupDefineVar(surface->parser, "y", &surface->y);
    mupDefineConst(surface->parser, "pi", NN_PI);
    mupSetExpr(surface->parser, graphon->formula);
    nn_formula_at(surface, 0.5, 0.5);
    if (mupError(surface->parser))
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "'%.200s' is neither a file nor a formula in x and y: %s", graphon->formula,
                       mupGetErrorMsg(surface->parser));
    return check_one_value(surface, error);
}

void nn_surface_close(nn_surface *surface) {
    if (surface->parser)
        mupRelease(surface->parser);
}

double nn_formula_at(nn_surface *surface, double x, double y) {
    surface->x = x;
    surface->y = y;
    return mupEval(surface->parser);
}
#else
nullnet_status nn_formula_open(nn_surface *surface, nullnet_error *error) {
    return NN_FAIL(error, NULLNET_BAD_OPTION,
                   "'%.200s' is not a file, and this nullnet was built without muparser, so it "
                   "takes no formula",
                   surface->graphon.formula);
}

void nn_surface_close(nn_surface *) {
}

double nn_formula_at(nn_surface *, double, double) {
    return 0;
}
#endif
