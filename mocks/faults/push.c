/* Faults of push configurations and their delivery. fault.h explains a row. */
#include "mocks/faults/fault.h"

const struct fault push_faults[] = {
    {0},
};
