/* What goes wrong in one plan of the soak. It follows from the seed and the plan's number alone. */
#ifndef LOAD_SOAK_FATE_H
#define LOAD_SOAK_FATE_H

#include <stdint.h>

#include "src/base/buf.h"

/* What becomes of a reply. */
enum mishap {
    MISHAP_NONE,
    MISHAP_RESET, /* a TCP reset: an agent's before any reply, the LLM's in the middle */
    MISHAP_CUT,   /* the connection closes in the middle */
    MISHAP_STALL, /* the rest never comes */
};

enum task_kind {
    TASK_AT_ONCE,
    TASK_POLLED,  /* completes at the first poll that is answered */
    TASK_ENDLESS, /* works until it is cancelled */
    TASK_PAID,    /* pauses for a payment, which a second request brings */
};

/* What becomes of a plan's first payment. A second one, which only a refusal calls for, settles. */
enum settlement {
    SETTLEMENT_DONE,
    SETTLEMENT_PENDING, /* reported as failed, with a transaction */
    SETTLEMENT_LOST,    /* reported as failed, though the money has moved */
    SETTLEMENT_REFUSED,
};

/* What makes a request too large for the LLM's window, of which the gateway has not been told. */
enum overflow {
    OVERFLOW_NONE,
    OVERFLOW_HISTORY,
    OVERFLOW_RESULT, /* the agent's, so that the task has already been sent, and maybe paid for */
};

enum client_kind {
    CLIENT_STAYS,
    CLIENT_LEAVES,
    CLIENT_SLEEPS,  /* reads nothing more until the plan has ended */
    CLIENT_FLOODED, /* the same, while the LLM says more than any buffer holds */
};

/* All zeros is a plan in which nothing goes wrong. */
struct fate {
    enum task_kind task;
    enum client_kind client;
    enum settlement settlement;
    enum overflow overflow;
    enum mishap llm_call, llm_answer;            /* the LLM's first reply, and its second */
    enum mishap message;                         /* with TASK_PAID, the message that pays */
    enum mishap poll;                            /* the first poll; with TASK_ENDLESS, every one */
    bool speaks_0_3;                             /* else the agent has Bindu's dialect */
    unsigned leave_after_events, leave_after_ms; /* whichever comes first */
};

struct fate fate_draw(uint64_t seed, size_t number);

/* Whether the plan would wait for ever, if neither a deadline nor its client ended it. */
bool fate_stalls(const struct fate *fate);

void fate_describe(const struct fate *fate, struct buf *out);

#endif
