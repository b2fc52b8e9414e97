/* What a file's bytes become. */
#include "base/error.h"
#include "io/load/containers.h"

nullnet_status nn_source_open(nn_source *source, const nullnet_read_options *options,
                              nullnet_error *error) {
    if (nn_is_workbook(source))
        return nn_load_workbook(source, options->sheet, error);
    nullnet_status status = nn_refuse_foreign(source, error);
    if (status == NULLNET_OK && options->sheet)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "--sheet is for .xlsx workbooks, and %s is not one", source->name);
    if (status != NULLNET_OK)
        return status;
    return nn_is_npy(source) ? nn_load_npy(source, error)
                             : nn_source_decode(source, options->encoding, error);
}
