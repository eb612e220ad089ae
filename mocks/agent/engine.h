/*
 * The inside of a mock agent, whatever its kind. A request passes through these files in order:
 *
 *     route.c, host.c        the card, the DID document, or the binding that has the path
 *     bindings/              the request becomes a call, whose params are spelled as in JSON-RPC
 *     admit.c                credentials, version, extensions, tenant, capabilities
 *     send.c, follow.c, list.c, push.c, card.c    the operations
 *     behaviours/            what a message or a poll makes a task do
 *     watch.c, deliver.c     each change goes to the calls that wait on the task, and to webhooks
 *     respond.c, refusal.c   the answer, as dialects/ spells it and faults/ spoils it
 */
#ifndef MOCKS_AGENT_ENGINE_H
#define MOCKS_AGENT_ENGINE_H

#include "mocks/agent/agent.h"
#include "mocks/agent/call.h"
#include "mocks/agent/faults/fault.h"
#include "mocks/agent/identity.h"
#include "src/net/http_client.h"

#define AGENT_MAX_WATCHERS 1024 /* open streams and blocked sends */
#define AGENT_MAX_CONFIGS 16    /* push configurations of one task */
#define AGENT_MAX_CONFIG_BYTES 4096
#define AGENT_MAX_QUEUED_BYTES (16 * 1024 * 1024) /* of notifications; more are not sent */

#define AGENT_DECOY_PATH "/decoy" /* of the interfaces that `decoy` adds to a card */
#define AGENT_KEYS_PATH "/.well-known/jwks.json"

struct mock_agent {
    struct mock_host host;
    struct door *doors;
    json_t *spec; /* a shallow copy, to which a behaviour may add defaults as it starts */
    char *name;
    char *path; /* with no slash at its end, so the root is empty */
    char *url;
    char *calls_path, *calls_url; /* those two, and then any `host.path`: where the bindings are */
    char *did;
    bool offers_everything, has_many_endpoints; /* as in mock_agent_options */
    loop_callback *on_stranger;
    void *arg;
    char *advice; /* may be NULL */

    const struct dialect *dialect;
    const struct behaviour *behaviour;
    void *state;               /* the behaviour's */
    const struct fault *fault; /* may be NULL */
    struct identity *identity;

    struct task_store tasks;
    size_t card_requests, watcher_count;
    struct http_client *client; /* for webhooks; made on first use */
    size_t queued_bytes;
};

/* Whether the agent has the fault of this name. */
bool breaks(const struct mock_agent *agent, const char *fault);

/* Whether "streaming", "push" or "extended_card" is on; and whether a binding is served. */
bool agent_offers(const struct mock_agent *agent, const char *capability);
bool agent_binds(const struct mock_agent *agent, const struct binding *binding);
bool agent_demands_token(const struct mock_agent *agent); /* of every call */
bool agent_serves_tck(const struct mock_agent *agent);

/* Whether any call needs a token. With `tck`, the extended card does even if no other call does. */
bool agent_knows_token(const struct mock_agent *agent);

/* A new string: `reason`, for a client that seems to expect another dialect, and any advice. */
char *agent_advise(const struct mock_agent *agent, const char *reason);

/* route.c: the handler and the tamperer of the agent's mock_host. */
void agent_serve(void *arg, struct mock_exchange *exchange);
void agent_tamper(void *arg, const char *tags, struct mock_reply *reply);

/* Answers a request that is no POST, and returns false. */
bool agent_takes_post(struct mock_exchange *exchange);

/* host.c. Answers a request that the host redirects, which the agent never sees. False for others.
 */
bool agent_host_redirect(struct mock_agent *agent, struct mock_exchange *exchange);

/* Whether a request for a card gets as far as the agent. If not, it has been answered. */
bool agent_host_admit_to_card(struct mock_agent *agent, struct mock_exchange *exchange,
                              bool is_below_endpoint);

/* The operations. Each answers its call, or leaves it waiting on a task. */
void serve_send(struct call *call); /* streamed or not */
void serve_get(struct call *call);
void serve_cancel(struct call *call);
void serve_subscribe(struct call *call);
void serve_list(struct call *call);
void serve_push_create(struct call *call);
void serve_push_get(struct call *call);
void serve_push_list(struct call *call);
void serve_push_delete(struct call *call);
void serve_extended_card(struct call *call);

/* card.c. The second tells whether the card lists this media type among its input modes. */
void card_serve(struct mock_agent *agent, struct mock_exchange *exchange);
bool card_takes_media_type(const struct mock_agent *agent, struct span media_type);

/* card_signature.c. Adds `signatures`; and makes the key set that verifies them. */
void card_sign(const struct mock_agent *agent, json_t *card);
json_t *card_new_keys(const struct mock_agent *agent);

/* push.c. The first refuses the call if it returns false. The second returns the stored config. */
bool push_check_config(struct call *call, const json_t *config);
const json_t *push_add_config(struct task *task, const json_t *config);

/* deliver.c. Webhooks are called one at a time for each task, and so in order. */
bool deliver_allows(const char *url);
void deliver_event(struct task *task, const json_t *event);
void deliver_drop_all(struct task *task);

/* quirks.c. Whether a fault overrules admit.c; and why one refuses a good call, or NULL. */
bool quirk_takes_version(const struct call *call);
bool quirk_refuses_version(const struct call *call);
bool quirk_takes_extensions(const struct call *call, const char *required);
bool quirk_refuses_extensions(const struct call *call);
const char *quirk_objection(const struct call *call);

/* Whether the call meets a fault that sets the other bindings apart from the first. */
bool quirk_sets_apart(const struct call *call, const char *fault);

/* A new, empty message to go on with in place of a bad one, if a fault takes that; else NULL. */
json_t *quirk_new_stand_in(const struct call *call);

#endif
