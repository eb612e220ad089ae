/* Faults of credentials, the extended card, extensions and tenants. fault.h explains a row. */
#include "mocks/faults/fault.h"

const struct fault auth_faults[] = {
    {0},
};
