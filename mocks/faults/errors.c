/* Faults in what is refused, and how. fault.h explains a row. */
#include "mocks/faults/fault.h"

const struct fault errors_faults[] = {
    {0},
};
