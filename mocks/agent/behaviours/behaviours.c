/* The table of behaviours: a spec's `kind` names its row. */
#include "mocks/agent/behaviour.h"

extern const struct behaviour echo_behaviour, script_behaviour, payment_behaviour, replay_behaviour;

const struct shape agent_shape = {
    .tag = "kind",
    .variants =
        FIELDS({"echo", &echo_behaviour.shape, "Repeats each message"},
               {"script", &script_behaviour.shape, "Answers with a list of replies"},
               {"payment", &payment_behaviour.shape, "Demands an x402 payment, and validates it"},
               {"replay", &replay_behaviour.shape, "Replays a recorded fixture"}),
};
