/*
 * The reference agent: the echo agent in A2A 1.0 and 0.3, on JSON-RPC and HTTP+JSON. This header is
 * what its files share. A request passes through them in this order:
 *
 *     route.c, rest.c   either binding becomes a call, whose params are spelled as in JSON-RPC
 *     admit.c           credentials, version, extensions, tenant, capabilities
 *     send.c, tasks.c, list.c, push.c, card.c    the operations
 *     work.c            what a prompt makes a task do
 *     watch.c, deliver.c    each change goes to the calls that wait on the task, and to webhooks
 *     spell.c, respond.c, refusal.c    from 0.3's JSON-RPC spelling, used within, to the wire
 */
#ifndef MOCKS_AGENT_ENGINE_H
#define MOCKS_AGENT_ENGINE_H

#include <sys/queue.h>

#include "mocks/agent/dialects/dialect.h"
#include "mocks/agent/faults/fault.h"
#include "mocks/agent/identity.h"
#include "mocks/agent/kind.h"
#include "mocks/agent/task.h"
#include "src/net/http_client.h"

/* Tasks are bounded as in mocks/agent/task.h. */
#define REFERENCE_MAX_WATCHERS 1024 /* open streams and blocked sends */
#define REFERENCE_MAX_CONFIGS 16    /* push configurations of one task */
#define REFERENCE_MAX_CONFIG_BYTES 4096
#define REFERENCE_MAX_QUEUED_BYTES (16 * 1024 * 1024) /* of notifications; more are not sent */

#define REFERENCE_REST_PATH "/rest"
#define REFERENCE_KEYS_PATH "/.well-known/jwks.json"

struct reference {
    struct loop *loop;
    const struct mock_agent *mock;
    const struct identity *identity;
    const struct fault *fault; /* may be NULL */
    const json_t *spec;
    char *name;
    const struct dialect *dialect;
    bool is_1_0;

    TAILQ_HEAD(job_list, job) jobs; /* the one whose status changed last comes first */
    void *jobs_by_id;               /* a tsearch tree */
    size_t job_count, job_bytes;
    uint64_t ids_made, changes;
    size_t watcher_count;
    struct http_client *client; /* for webhooks; made on first use */
    size_t queued_bytes;
};

/* A task, and what the agent knows about it. */
struct job {
    struct reference *agent;
    TAILQ_ENTRY(job) link;
    json_t *task;
    struct span id, context; /* these two and `state` repeat the task, so that a search is quick */
    const char *state;
    int caller;
    size_t bytes;    /* as last charged */
    uint64_t change; /* the number of its latest status, among all the agent's */
    int64_t changed_ms;
    struct timer *work; /* NULL until it first runs long */
    struct watcher *watchers;
    json_t *configs;        /* id to {id, url, token, authentication}, as the dialect spells them */
    json_t *deleted_config; /* kept only by a fault */
    bool has_created_config; /* as opposed to one that came with a message */
    struct outbox *outbox;
};

struct call {
    struct reference *agent;
    struct mock_exchange *exchange;
    const char *operation; /* its tag, such as "push-get" */
    bool is_rest;
    const json_t *id; /* JSON-RPC's; the exchange owns it */
    json_t *params;
    int caller; /* 0, or 1 for whoever has `other_token` */
};

/* Whether the call is of the operation with this tag. */
bool call_is(const struct call *call, const char *operation);

/* Whether the agent has the fault of this name. */
bool breaks(const struct reference *agent, const char *fault);

/* Whether "streaming", "push" or "extended_card" is on; and the binding "jsonrpc" or "rest". */
bool reference_offers(const struct reference *agent, const char *capability);
bool reference_binds(const struct reference *agent, const char *binding);

/* A new UUID string. */
json_t *reference_next_id(struct reference *agent);

/* route.c. `path` is what lies below the endpoint. */
void route_request(void *state, struct mock_exchange *exchange, const char *path);

/* rest.c. Fills in the operation and params from what lies below REFERENCE_REST_PATH, or refuses.
 */
bool rest_read(struct call *call, struct span path);

/* rest_0_3.c. New JSON-RPC params from the body or query, and the ids in the path. */
json_t *rest_0_3_params(const char *operation, json_t *given, json_t *task_id, json_t *config_id);

/* admit.c. Each refuses the call if it returns false. */
bool admit_caller(struct call *call);
bool admit_version(struct call *call);
bool admit_call(struct call *call);

/* quirks.c. Whether a fault overrules admit.c; and why one refuses a good call, or NULL. */
bool quirk_takes_version(const struct call *call);
bool quirk_refuses_version(const struct call *call);
bool quirk_takes_extensions(const struct call *call, const char *required);
bool quirk_refuses_extensions(const struct call *call);
const char *quirk_objection(const struct call *call);

/* A new, empty message to go on with in place of a bad one, if a fault takes that; else NULL. */
json_t *quirk_new_stand_in(const struct call *call);

/* The operations. Each answers its call, or leaves it with a watcher. */
void serve_card(struct reference *agent, struct mock_exchange *exchange);
void serve_keys(struct reference *agent, struct mock_exchange *exchange);
void serve_extended_card(struct call *call);
void serve_send(struct call *call); /* streamed or not */
void serve_get(struct call *call);
void serve_cancel(struct call *call);
void serve_subscribe(struct call *call);
void serve_list(struct call *call);
void serve_push_create(struct call *call);
void serve_push_get(struct call *call);
void serve_push_list(struct call *call);
void serve_push_delete(struct call *call);

/* card.c. Whether the card lists this media type among its input modes. */
bool card_takes_media_type(const struct reference *agent, struct span media_type);

/* card_signature.c. Adds `signatures`; and makes the key set that verifies them. */
void card_sign(const struct reference *agent, json_t *card);
json_t *card_new_keys(const struct reference *agent);

/* job.c. A job lasts until the agent next charges another. */
struct job *job_new(struct reference *agent, int caller, const json_t *context_id);
void job_free(struct job *job);

/* The caller's task with this id; or NULL, once the call has been refused. */
struct job *job_find(struct call *call, const json_t *id);
bool job_is_visible(const struct job *job, const struct call *call);

/* Whether it has ended or is interrupted, so that nobody need wait on it. */
bool job_is_at_rest(const struct job *job);

/* Weighs the job against the agent's limits, forgetting the stalest others if need be. */
void job_charge(struct job *job);

/* Adds a copy of a message to the history. */
void job_add_message(struct job *job, const json_t *message);

/* Both tell watchers and webhooks. `state` must outlive the job, and `text` may be NULL. `parts` is
 * taken. */
void job_set_status(struct job *job, const char *state, const char *text);
void job_add_chunk(struct job *job, json_t *parts, bool append, bool last);

/* A new copy of the task with its latest `history_length` messages; all, if that is negative. */
json_t *job_snapshot(const struct job *job, int64_t history_length);

/* work.c */
json_t *work_new_skills(void);
bool work_is_special(const json_t *message);

/* The new direct reply to a message that asks for one; else NULL. */
json_t *work_direct_reply(struct reference *agent, const json_t *message);
void work_start(struct job *job, const json_t *message, bool in_chunks);

/* watch.c. A stream starts with the task; any other call gets the task once it is at rest. */
bool watch_has_room(struct call *call);
void watch_start(struct job *job, const struct call *call, bool is_stream);
void watch_tell(struct job *job, const json_t *event);
void watch_drop_all(struct job *job);

/* push.c. The first refuses the call if it returns false. The second returns the stored config. */
bool push_check_config(struct call *call, const struct job *job, const json_t *config);
const json_t *push_add_config(struct job *job, const json_t *config);

/* deliver.c. Webhooks are called one at a time for each task, and so in order. */
bool deliver_allows(const char *url);
void deliver_event(struct job *job, const json_t *event);
void deliver_drop_all(struct job *job);

/*
 * spell.c. A task, message or update, as a new value for the wire. The second puts it under a
 * member that names its kind, in the dialects that do so.
 */
json_t *spell(const struct reference *agent, bool is_rest, const json_t *value);
json_t *spell_payload(const struct reference *agent, bool is_rest, const json_t *value);

/* respond.c. Every JSON argument is taken. */
char *respond_tags(const struct call *call, const char *form);
void respond_send(const struct call *call, int status, const char *form, json_t *body);
void respond_result(const struct call *call, json_t *result);
void respond_task(const struct call *call, const struct job *job);
void respond_begin_stream(const struct call *call);
void respond_event(const struct call *call, const char *form, json_t *payload);

/* The history length that the call asks for, or -1. */
int64_t respond_history_length(const struct call *call);

/* refusal.c */
enum refusal {
    REFUSE_PARSE,
    REFUSE_REQUEST,
    REFUSE_METHOD,
    REFUSE_VERB,
    REFUSE_PARAMS,
    REFUSE_INTERNAL,
    REFUSE_UNAUTHENTICATED,
    REFUSE_TASK_NOT_FOUND,
    REFUSE_NOT_CANCELABLE,
    REFUSE_NO_PUSH,
    REFUSE_UNSUPPORTED,
    REFUSE_CONTENT_TYPE,
    REFUSE_NO_EXTENDED_CARD,
    REFUSE_EXTENSION,
    REFUSE_VERSION,
};

/* Answers with an error, and returns false. */
bool refuse(const struct call *call, enum refusal refusal, const char *reason);

#endif
