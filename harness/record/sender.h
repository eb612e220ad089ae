/*
 * The client of a recording, for a front through which Assay sends the messages itself. It calls
 * the target as a step of the replay will, in one conversation, and keeps each call as an exchange:
 * the request is the step, {"send": TEXT}, and the reply is front_call_account.
 */
#ifndef RECORD_SENDER_H
#define RECORD_SENDER_H

#include "harness/target/target.h"
#include "mocks/fixture/fixture.h"

struct sender;

/* All borrowed. */
struct sender_reply {
    const char *flaw;    /* why there is no whole reply, and so no exchange; else NULL */
    const char *setback; /* how the work failed; else NULL */
    struct span answer;
    struct span log; /* what the target has printed meanwhile */
};

typedef void sender_callback(void *arg, const struct sender_reply *reply);

/*
 * The target must be ready. It and `arrivals`, which is as for a proxy, must outlive the sender.
 * `late_ms` is as for a front_call.
 */
struct sender *sender_new(struct target *target, size_t *arrivals, uint64_t late_ms,
                          sender_callback *replied, void *arg);

/* `text` is UTF-8. The next may be sent from `replied`, or later. */
void sender_send(struct sender *sender, struct span text);
bool sender_is_busy(const struct sender *sender);

/* As proxy_lend and proxy_finish. A call that is open is dropped. */
void sender_lend(const struct sender *sender, struct fixture *fixture);
void sender_finish(struct sender *sender, struct fixture *fixture);

#endif
