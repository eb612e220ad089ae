/*
 * Reads what an agent sent, whatever the dialect. These are lenient, so that a caller can go on
 * past a misspelling. All accept NULL, and return borrowed values.
 */
#ifndef A2A_VIEW_H
#define A2A_VIEW_H

#include "harness/a2a/exchange.h"

/* Objects */

/* As jsonx_get and jsonx_text, for a camelCase path that may be in snake_case in `object`. */
const json_t *view_get(const json_t *object, const char *path);
const char *view_text(const json_t *object, const char *path);

/* Of a task, a message or an update. NULL if it has none, or an empty one. */
const char *view_task_id(const json_t *item);
const char *view_context_id(const json_t *item);

/* Of a task or a status update. */
enum state view_state(const json_t *item);
enum state view_status_state(const json_t *status); /* of its `status` */

#define VIEW_X402_0_1 "https://github.com/google-a2a/a2a-x402/v0.1"
#define VIEW_X402_0_2 "https://github.com/google-agentic-commerce/a2a-x402/blob/main/spec/v0.2"
#define VIEW_PAYMENT_STATUS "x402.payment.status"
#define VIEW_PAYMENT_TERMS "x402.payment.required"

/* The URI of the newest version of a2a-x402 that a card declares; NULL for none. */
const char *view_payment_extension(const json_t *card);

/* The metadata in which a task or a status update demands payment; NULL if it does not. */
const json_t *view_payment_demand(const json_t *item);

/* Whether a message is the agent's. */
bool view_is_agents(const json_t *message);

/* The parts of a message or an artifact. */
const json_t *view_parts(const json_t *holder);

/* A new object whose keys are the ids of the task's artifacts; "" for those that have none. */
json_t *view_artifact_ids(const json_t *task);

/* Whether no artifact among `ids` has this id. False if one has no id, and so could be it. */
bool view_lacks_artifact(const json_t *ids, const char *id);

/* Requests */

/* The parameters in the body, without any JSON-RPC envelope. */
const json_t *view_params(const struct exchange *exchange);

/* The task that parameters name: that of their message, or else the one that they ask about. */
const char *view_named_task(const json_t *params);

/* Whether the text of a message, or of the reply to it, holds this task's id. */
bool view_mentions_task(struct span request, struct span reply, const char *task);

/* Replies */

/* What the result of a JSON-RPC response is or wraps, whatever its request was. */
struct payload view_rpc_result(const json_t *response);

/* How many tasks, messages and updates a result wraps; or is, by its `kind`. */
size_t view_count_items(const json_t *result, bool by_tag);

/* The payload's item if it is a task; else NULL. */
const json_t *view_task(const struct payload *payload);

/* The array in the result of OP_LIST or OP_PUSH_LIST; NULL if there is none. */
const json_t *view_list(const struct exchange *exchange);

/* The task with this id in the result of OP_LIST. */
const json_t *view_listed_task(const struct exchange *exchange, const char *id);

/* The object with `url` and `token` in the result of a push operation, or in one of a list. */
const json_t *view_push_config(const json_t *result);

/* Whether a whole reply came, with a status of 2xx and no error. */
bool view_succeeded(const struct exchange *exchange);

/* Whether it succeeded, or is a stream that began with no error. */
bool view_accepted(const struct exchange *exchange);

/* Whether the agent failed, with InternalError or a bare 5xx, and so said nothing of the request.
 */
bool view_broke_down(const struct exchange *exchange);

/*
 * The error that a reply, or else the first event of a stream, names: by HTTP 401, 402, 403 or 429,
 * then by its JSON-RPC code or the reason of its ErrorInfo, then by its gRPC code. ERROR_OTHER if
 * it names none.
 */
enum error_kind view_error(const struct exchange *exchange);

/*
 * Whether it names `kind`; or, outside JSON-RPC, names none but has a status that `kind` may have.
 * Bindu sends the code of TaskNotFound for TaskNotCancelable too.
 */
bool view_error_is(const struct exchange *exchange, enum error_kind kind);

/* The first of an error's details that has this @type. */
const json_t *view_detail(const json_t *details, const char *type);

/* Whether it names VersionNotSupported, as a server that knows 1.0 may to a request of 0.3 too. */
bool view_refuses_version(const struct exchange *exchange);

/* Whether it was turned away for credentials, payment or rate, and so shows nothing else. */
bool view_turned_away(const struct exchange *exchange);

/* What came back, in words: "HTTP 200, error -32603 (InternalError): oops". */
struct phrase {
    char text[320];
};
struct phrase view_outcome(const struct exchange *exchange);

/*
 * Unwraps `json`, which it borrows, as the answer to `operation`. An exchange does this for every
 * reply and event. A NULL `interface` means that there is no envelope, as in a webhook's body.
 */
struct payload view_payload(const struct interface *interface, enum operation operation, int status,
                            const json_t *json);

#endif
