/* Faults of JSON-RPC, HTTP and version negotiation. fault.h explains a row. */
#include "mocks/faults/fault.h"

const struct fault framing_faults[] = {
    {0},
};
