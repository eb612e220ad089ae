/*
 * The rules for what a client sends, to which every request of every case is held. Some are the
 * mock agent's, whose refusals name them; the rest are here, for what an agent would let pass.
 * A rule's name, level and basis are in the case whose `client.rule` it is.
 */
#ifndef CLIENT_RULES_H
#define CLIENT_RULES_H

#include "harness/client/interface.h"

#define CLIENT_HASTY_MS 8    /* a poll that follows the last one's reply sooner had no pause */
#define CLIENT_HASTY_POLLS 4 /* this many of those break the rule */
#define CLIENT_IDLE_POLLS 3  /* and this many of a task that has ended */

struct client_breach {
    const char *rule;
    const struct journal_entry *entry;
    const char *reason;
    bool was_refused;
};

/* What one client sent one agent. All is borrowed. */
struct client_traffic {
    const struct journal *journal;
    const char *agent, *url; /* the agent's name in the journal, and where its card is */
    const struct client_interface *interface;
    const char *token;   /* may be NULL */
    json_t *message_ids; /* the set of those that other runs used, to which this run's are added */
};

/* Whether the client tried this version and binding; and whether it asked for a stream. */
bool client_rules_saw_attempt(const struct client_traffic *traffic);
bool client_rules_saw_stream(const struct client_traffic *traffic);

/* Tells of each breach, in the order of the requests. One is valid during its call. */
void client_rules_judge(const struct client_traffic *traffic,
                        void (*tell)(void *arg, const struct client_breach *breach), void *arg);

#endif
