/* The counting that a survey rests on. */
#ifndef NN_IO_TABLE_PROFILES_H
#define NN_IO_TABLE_PROFILES_H

#include "io/table/survey.h"

/* Fills in all that the survey says of the head's cells and of the body. */
bool nn_profile_body(nn_survey *survey);

/* Records that the name is in the column of that bit, and counts it if it is new there. */
bool nn_see_name(nn_survey *survey, nn_span name, size_t bit, size_t *distinct);

/* As far as the sample shows. */
bool nn_is_in_body(const nn_survey *survey, nn_span name);

#endif
