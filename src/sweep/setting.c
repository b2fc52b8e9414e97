#include "sweep/setting.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "sweep/theory.h"

/* Brackets keep a negative value whole inside a formula. */
static nullnet_status fill_in(const char *text, const char *mark, double value, bool is_formula,
                              char **filled, nullnet_error *error) {
    nn_text out;
    nullnet_status status = nn_text_open(&out, error);
    if (status != NULLNET_OK)
        return status;
    for (const char *at; (at = strstr(text, mark)); text = at + strlen(mark))
        fprintf(out.stream, is_formula ? "%.*s(%.17g)" : "%.*s%.17g", (int)(at - text), text,
                value);
    fputs(text, out.stream);
    return nn_text_close(&out, filled, error);
}

static nullnet_status set_p_from_c(nullnet_model *model, double c, nullnet_error *error) {
    if (!nn_is_plain_gnp(model) || !isnan(model->p) || isnan(model->nodes))
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "c is for an undirected 'gnp' with --nodes, in place of --p");
    model->p = (log(model->nodes) + c) / model->nodes;
    return model->p >= 0 && model->p <= 1
               ? NULLNET_OK
               : NN_FAIL(error, NULLNET_BAD_OPTION, "p = (ln n + c)/n is not from 0 to 1");
}

nullnet_status nn_setting_at(const nullnet_sweep_options *options, double value,
                             nn_setting *setting, nullnet_error *error) {
    *setting = (nn_setting){options->model, value};
    nullnet_model *model = &setting->model;
    double c = options->has_c ? options->c : NAN;
    const struct {
        const char *name;
        double *place;
        bool whole;
    } numbers[] = {{"nodes", &model->nodes, true},
                   {"n", &model->nodes, true},
                   {"edges", &model->edges, true},
                   {"p", &model->p},
                   {"c", &c},
                   {"degree", &model->degree, true},
                   {"k", &model->k, true},
                   {"size", &model->size, true},
                   {"within", &model->within},
                   {"between", &model->between},
                   {"propensity", &model->propensity},
                   {"rho", &model->rho}};
    char mark[64];
    snprintf(mark, sizeof mark, "{%s}", options->parameter);
    const char **text = model->formula ? &model->formula : &model->distribution;
    if (*text && strstr(*text, mark)) {
        nullnet_status status =
            fill_in(*text, mark, value, model->formula != NULL, &setting->text, error);
        *text = setting->text;
        return status == NULLNET_OK && !isnan(c) ? set_p_from_c(model, c, error) : status;
    }
    for (size_t i = 0; i < NN_COUNT(numbers); i++) {
        if (strcmp(numbers[i].name, options->parameter) != 0)
            continue;
        if (!isnan(*numbers[i].place))
            return NN_FAIL(error, NULLNET_BAD_OPTION, "%s varies, so do not also give it",
                           options->parameter);
        *numbers[i].place = setting->value = numbers[i].whole ? round(value) : value;
        return isnan(c) ? NULLNET_OK : set_p_from_c(model, c, error);
    }
    nn_error_set(error, "'%s' cannot vary; write %s in a formula or distribution, or choose from",
                 options->parameter, mark);
    for (size_t i = 0; i < NN_COUNT(numbers); i++)
        nn_error_append(error, "%s %s", i == 0 ? ":" : ",", numbers[i].name);
    return NULLNET_BAD_OPTION;
}
