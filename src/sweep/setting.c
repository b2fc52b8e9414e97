#include "sweep/setting.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "request/groups.h"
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

static nullnet_status refuse_parameter(const char *name, nullnet_error *error) {
    const nullnet_option *option;
    nn_error_set(error,
                 "'%s' cannot vary; write {%s} in a formula or distribution, or choose from: c",
                 name, name);
    NN_FOR_EACH_OPTION(option, &nn_model_group)
        if (option->type == NULLNET_OPTION_REAL)
            nn_error_append(error, ", %s", option->name);
    return NULLNET_BAD_OPTION;
}

static nullnet_status set_number(const char *name, nn_setting *setting, double *c,
                                 nullnet_error *error) {
    double *place = strcmp(name, "c") == 0 ? c : nullptr;
    const nullnet_option *option;
    NN_FOR_EACH_OPTION(option, &nn_model_group) {
        if (option->type != NULLNET_OPTION_REAL ||
            strcmp(option->name, strcmp(name, "n") == 0 ? "nodes" : name) != 0)
            continue;
        place = nn_field_of(option, &setting->model);
        if (option->traits & NULLNET_OPTION_INTEGRAL)
            setting->value = round(setting->value);
    }
    if (!place)
        return refuse_parameter(name, error);
    if (!isnan(*place))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "%s varies, so do not also give it", name);
    *place = setting->value;
    return NULLNET_OK;
}

nullnet_status nn_setting_at(const nullnet_sweep_options *options, double value,
                             nn_setting *setting, nullnet_error *error) {
    *setting = (nn_setting){.model = options->model, .value = value};
    nullnet_model *model = &setting->model;
    double c = options->has_c ? options->c : NAN;
    char mark[64];
    snprintf(mark, sizeof mark, "{%s}", options->parameter);
    const char **text = model->formula ? &model->formula : &model->distribution;
    nullnet_status status;
    if (*text && strstr(*text, mark)) {
        status = fill_in(*text, mark, value, model->formula != nullptr, &setting->text, error);
        *text = setting->text;
    } else {
        status = set_number(options->parameter, setting, &c, error);
    }
    return status == NULLNET_OK && !isnan(c) ? set_p_from_c(model, c, error) : status;
}
