/* What an A2A agent has sent in answer to one call: its events, and the task that they add up to.
 */
#ifndef TARGET_A2A_REPLY_H
#define TARGET_A2A_REPLY_H

#include "harness/a2a/card.h"
#include "harness/target/front_call.h"

/* A poll that finds nothing new is no event. Returns false if the payload cannot be read. */
bool a2a_reply_take(struct front_call *call, const struct exchange *exchange,
                    const struct payload *payload);

/* The data of the last event of that name, or NULL. */
const json_t *a2a_reply_last_event(const struct front_call *call, const char *name);

/* The task's state; and whether it has ended or waits for the user. */
enum state a2a_reply_state(const struct front_call *call);
bool a2a_reply_is_at_rest(const struct front_call *call);

/* The `answer`, `outcome` and `account` of struct front. */
json_t *a2a_reply_answer(const struct front_call *call);
bool a2a_reply_task(const struct front_call *call, json_t **value, struct error *error);
void a2a_reply_account(const struct front_call *call, json_t *account);

#endif
