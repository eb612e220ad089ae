/*
 * One call of an A2A operation, on any binding, from its request to its answer.
 *
 * A call is freed with its exchange. So it lasts until the request's handler returns, whatever
 * happens; after that, whoever answers it or puts the task that it watches to rest must forget it.
 */
#ifndef MOCKS_AGENT_CALL_H
#define MOCKS_AGENT_CALL_H

#include "mocks/agent/dialects/dialect.h"
#include "mocks/agent/task.h"
#include "mocks/core/mock_exchange.h"

/* How an answer departs from the one that the engine would give. All is borrowed and optional. */
struct bend {
    const json_t *task;    /* members to merge into the task, as it is spelled on the wire */
    const json_t *headers; /* more headers, or another Content-Type */
    int status;
    size_t bytes_per_write;
    const char *style; /* see style.h */
};

/* An error, as each binding names it. */
struct refusal_names {
    const char *tags;
    int code;
    int status;
    const char *grpc_status;
    const char *reason; /* for an ErrorInfo, which only A2A's own errors have */
};

struct call {
    struct mock_agent *agent;
    struct mock_exchange *exchange;
    const struct binding *binding;
    const struct notation *notation;

    enum operation operation;
    const json_t *id; /* JSON-RPC's; the exchange owns it */
    json_t *params;
    json_t *message; /* a send's, in 0.3's spelling */
    int caller;      /* 0, or 1 for whoever has `other_token` */

    struct task *task;     /* the one that it is about, once that is known */
    LIST_ENTRY(call) link; /* in task->calls, while there is a task and the call is open */
    bool watches;          /* it is answered when its task comes to rest */
    bool is_streaming;     /* the head of a stream is out */
    bool is_closed;        /* it has been answered, or its client has left */
    bool has_deadline;
    struct bend bend;

    loop_callback *on_close; /* for a behaviour that keeps the call for later */
    void *on_close_arg;
};

/* call.c */

struct call *call_new(struct mock_agent *agent, struct mock_exchange *exchange,
                      const struct binding *binding);

/* Says what the call is, to faults and to the journal. Takes `params`, which may be NULL. */
void call_identify(struct call *call, enum operation operation, json_t *params);
void call_perform(struct call *call);
void call_close(struct call *call);

/* Tells the journal what a request is. A message's entry gains its text, params and payment. */
void call_classify(const struct mock_agent *agent, struct mock_exchange *exchange,
                   enum operation operation, json_t *params);

/* A new string: the tags of what is sent next, as faults/fault.h describes them. */
char *call_tags(const struct call *call, const char *form);

const char *call_header(const struct call *call, const char *name);
bool call_wants_stream(const struct call *call);

/* Makes the caller's task with this id the call's; or refuses the call, and returns NULL. */
struct task *call_find_task(struct call *call, const json_t *id);
void call_attach(struct call *call, struct task *task);
bool call_may_see(const struct call *call, const struct task *task);

/* admit.c. Each refuses the call if it returns false. */

bool admit_credentials(struct call *call);
bool admit_caller(struct call *call); /* the same, and then whatever the behaviour demands */
bool admit_version(struct call *call);
bool admit_call(struct call *call);

/* send.c */

/* For a behaviour, once: the call's task, made if need be, which has now taken the message. */
struct task *call_accept(struct call *call);

/* Whether the caller would wait for its task to come to rest, in a stream or not. */
bool call_blocks(const struct call *call);

/* watch.c. A stream starts with the task; any other call gets the task once it is at rest. */

bool watch_has_room(struct call *call);
void watch_start(struct call *call);
void watch_tell(struct task *task, const json_t *event);
void watch_drop_all(struct task *task);
void watch_hang_up(struct call *call); /* closes the call of a client that has left */

/* respond.c. Every JSON argument is taken, and is in 0.3's spelling unless it is a `result`. */

/* These close the call. */
void respond_result(struct call *call, json_t *result);
void respond_message(struct call *call, json_t *message);
void respond_error(struct call *call, const struct refusal_names *names, json_t *error);
void respond_bytes(struct call *call, int status, struct span body);

/* As whatever stands before an agent answers: in plain JSON, whichever the binding. */
void respond_in_http(struct call *call, int status, json_t *body);

/* With the task as it stands, or the end of its stream. A closed call is left alone. */
void respond_task(struct call *call);

/* With no answer, or no more of one. `how` is "close", "reset" or "hang". */
void respond_cut(struct call *call, const char *how);

/* Sends an event, after the head of the stream if this is the first. */
void respond_event(struct call *call, const char *form, json_t *payload);

/* Sends bytes as they are, in a stream that has begun. */
void respond_raw(const struct call *call, struct span bytes);

/* The history length that the call asks for, or -1. */
int64_t respond_history_length(const struct call *call);

/* refusal.c */

/* Answers with an error, and returns false. */
bool refuse(struct call *call, enum refusal refusal, const char *reason);

/* Whether it is about credentials, for which A2A has no error of its own. */
bool refusal_is_of_caller(const struct refusal_names *names);

/* The same, where the request breaks a narrower rule than its error tells. `rule` is static. */
bool refuse_by_rule(struct call *call, const char *rule, enum refusal refusal, const char *reason);

/* The error that has this JSON-RPC code, or else the internal error. */
const struct refusal_names *refusal_with_code(int64_t code);

/* A new list that holds its ErrorInfo; NULL if it has none. */
json_t *refusal_new_details(const struct refusal_names *names);

#endif
