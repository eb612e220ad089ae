/* Faults of the card, its signature and its interfaces. fault.h explains a row. */
#include "mocks/faults/fault.h"

const struct fault card_faults[] = {
    {"interface.answers", "The card declares one more interface, at which nothing answers."},
    {"interface.dialect",
     "The card's JSON-RPC interface claims the other version of A2A.",
     "{'dialect':'1.0'}",
     {{"card", .set = "supportedInterfaces/0/protocolVersion", .to = "'0.3'"}}},
    {0},
};
