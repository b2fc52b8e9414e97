/* Finding a table's head, and whether it is a header. */
#ifndef NN_IO_TABLE_HEAD_H
#define NN_IO_TABLE_HEAD_H

#include "io/table/survey.h"

/* Free the survey even on failure. */
bool nn_survey_table(nn_survey *survey, nn_reader *reader);
void nn_survey_free(nn_survey *survey);

/* Gives the head the empty first cell that R leaves out, if it is one short. */
bool nn_add_corner(nn_survey *survey);

#endif
