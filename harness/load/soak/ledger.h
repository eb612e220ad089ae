/* What the soak's peers have seen of each plan. A plan's number is its place here. */
#ifndef LOAD_SOAK_LEDGER_H
#define LOAD_SOAK_LEDGER_H

#include "harness/load/soak/fate.h"
#include "harness/load/soak/rig.h"

/* A plan's requests: the question, a payment, and a new payment if the gateway calls for one. */
#define LEDGER_ROUNDS 3

#define LEDGER_WINDOW_TOKENS 8000   /* the LLM's */
#define LEDGER_OVERFLOW_BYTES 40000 /* of text that does not fit in it */

/* The messages that a plan's LLM has the gateway send. Each is its text, and may come once. */
enum errand {
    ERRAND_WORK,
    ERRAND_PAY,       /* the first call of the request that resumes */
    ERRAND_EXTRA,     /* its second, which must not pay again */
    ERRAND_PAY_AGAIN, /* the one call of the last round */
    ERRAND_COUNT,
};

struct account {
    struct fate fate;
    unsigned messages[ERRAND_COUNT], polls;
    unsigned payments[LEDGER_ROUNDS]; /* how often each round's has arrived */
    unsigned charges;                 /* the payments whose money has moved, or may yet */
    char *task_id;                    /* of ERRAND_WORK's task */
    bool running;                     /* that task has neither ended nor paused */
    bool task_known;                  /* the gateway named it, or has polled it */
    bool cancelled;
};

struct ledger {
    struct rig *rig;
    struct account *accounts;
    size_t count;
    size_t overflows; /* the requests that the LLM refused for their size */
};

/* Accounts 0 to count - 1, each with its fate. */
void ledger_init(struct ledger *ledger, struct rig *rig, uint64_t seed, size_t count);
void ledger_release(struct ledger *ledger);

/* Adds a plan in which nothing goes wrong, and returns its number. The accounts may move. */
size_t ledger_add_plain(struct ledger *ledger);

/* The account of the number in `digits`, or NULL. */
struct account *ledger_find(const struct ledger *ledger, struct span digits);

size_t ledger_number(const struct ledger *ledger, const struct account *account);

/* The first account whose running task the gateway could cancel, and has not; or NULL. */
const struct account *ledger_find_uncancelled(const struct ledger *ledger);

/* Fails the rig with the plan's number and fate. Returns false. */
bool ledger_blame(const struct ledger *ledger, const struct account *account, const char *invariant,
                  const char *what);

#endif
