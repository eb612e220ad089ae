/*
 * A case says what an agent does and how its client must end, and no more. An instance is the
 * scenario that asks this of one client on one interface. Its nodes keep their places in the case's
 * file, so that a failure points there.
 */
#ifndef CLIENT_INSTANCE_H
#define CLIENT_INSTANCE_H

#include "harness/client/interface.h"
#include "harness/target/target_file.h"

/* The client under test. */
struct client {
    const struct target_file *file;
    const char *agent; /* what it calls the cases' agent; borrowed from the file */
    const char *token; /* the one that the file's agent demands; may be NULL */
};

/*
 * Finds the agent of `file` whose client the target is. A gateway is told of its agents in each
 * plan, so that one is taken out of the file, and the gateway then lasts from case to case.
 */
bool client_init(struct client *client, struct target_file *file, struct error *error);

/* Why the case cannot be put to this client; or NULL. */
const char *client_lacks(const struct client *client, const struct scenario *a_case);

/* Whether its first reply leaves the task running, so that the rest must be asked for. */
bool client_case_needs_a_poll(const struct scenario *a_case);

/* Its id is the case's, an @ and the interface's slug. */
struct scenario *client_new_instance(const struct client *client, const struct scenario *a_case,
                                     const struct client_interface *interface);

#endif
