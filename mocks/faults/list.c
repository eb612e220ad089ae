/* Faults of listing and paging. fault.h explains a row. */
#include "mocks/faults/fault.h"

const struct fault list_faults[] = {
    {0},
};
