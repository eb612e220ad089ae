/* Faults in the shapes of objects. fault.h explains a row. */
#include "mocks/faults/fault.h"

const struct fault model_faults[] = {
    {0},
};
