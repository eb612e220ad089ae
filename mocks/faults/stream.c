/* Faults of streaming and subscribing. fault.h explains a row. */
#include "mocks/faults/fault.h"

const struct fault stream_faults[] = {
    {0},
};
