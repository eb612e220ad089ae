/* The table of behaviours: a spec's `kind` names its row. */
#include "mocks/agent/behaviour.h"

extern const struct behaviour echo_behaviour, script_behaviour, payment_behaviour, replay_behaviour;

const struct shape agent_shape = {
    .tag = "kind",
    .variants = FIELDS({"echo", &echo_behaviour.shape, "Repeats each message"},
                       {"script", &script_behaviour.shape, "Answers from a list"},
                       {"payment", &payment_behaviour.shape, "Demands payment, and checks it"},
                       {"replay", &replay_behaviour.shape, "Serves a fixture"}),
};
