/* The data model's checks. They see every reply and event unasked; this is for other bodies. */
#ifndef CHECK_RULES_PROTOCOL_MODEL_H
#define CHECK_RULES_PROTOCOL_MODEL_H

#include "harness/check/wire.h"

extern const struct check model_checks[];

/*
 * A key in the metadata of each message that is malformed on purpose. An agent that takes one shows
 * it again in histories, where it is not the agent's work and is not judged.
 */
#define MODEL_MALFORMED_KEY "assayMalformed"

/*
 * Judges the item of `payload`, such as a webhook's body, and all that it holds, in the spelling of
 * the probe's interface. A finding shows `exchange`, which may be NULL.
 */
void model_judge(struct probe *probe, const struct exchange *exchange,
                 const struct payload *payload);

#endif
