/* Faults of an agent in Bindu's dialect. fault.h explains a row. */
#include "mocks/faults/fault.h"

const struct fault bindu_faults[] = {
    {0},
};
