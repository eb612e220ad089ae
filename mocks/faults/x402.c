/* Faults in a demand for payment. fault.h explains a row. */
#include "mocks/faults/fault.h"

const struct fault x402_faults[] = {
    {0},
};
