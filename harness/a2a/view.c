#include "harness/a2a/view.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "src/base/utf8.h"

/* Objects */

const json_t *view_get(const json_t *object, const char *path)
{
    const json_t *value = jsonx_get(object, path);
    if (value)
        return value;
    struct buf snake = {0};
    for (const char *at = path; *at; at++) {
        if (isupper((unsigned char)*at))
            buf_add_char(&snake, '_');
        buf_add_char(&snake, (char)tolower((unsigned char)*at));
    }
    value = jsonx_get(object, buf_text(&snake));
    buf_release(&snake);
    return value;
}

const char *view_text(const json_t *object, const char *path)
{
    return json_string_value(view_get(object, path));
}

static const char *filled_text(const json_t *object, const char *path)
{
    const char *text = view_text(object, path);
    return text && *text ? text : NULL;
}

const char *view_task_id(const json_t *item)
{
    const char *id = filled_text(item, "taskId");
    return id || view_parts(item) ? id : filled_text(item, "id");
}

const char *view_context_id(const json_t *item)
{
    return filled_text(item, "contextId");
}

static const struct {
    const char *word, *constant;
} states[] = {
    [STATE_NONE] = {"in no known state", ""},
    [STATE_SUBMITTED] = {"submitted", "SUBMITTED"},
    [STATE_WORKING] = {"working", "WORKING"},
    [STATE_INPUT_REQUIRED] = {"input-required", "INPUT_REQUIRED"},
    [STATE_AUTH_REQUIRED] = {"auth-required", "AUTH_REQUIRED"},
    [STATE_PAYMENT_REQUIRED] = {"payment-required", "PAYMENT_REQUIRED"},
    [STATE_COMPLETED] = {"completed", "COMPLETED"},
    [STATE_FAILED] = {"failed", "FAILED"},
    [STATE_CANCELED] = {"canceled", "CANCELED"},
    [STATE_REJECTED] = {"rejected", "REJECTED"},
};

enum state view_state(const json_t *item)
{
    return view_status_state(json_object_get(item, "status"));
}

enum state view_status_state(const json_t *status)
{
    struct span text = jsonx_span(json_object_get(status, "state"));
    span_skip(&text, "TASK_STATE_");
    for (size_t i = STATE_SUBMITTED; i < COUNT_OF(states); i++) {
        if (span_is(text, states[i].word) || span_is(text, states[i].constant))
            return (enum state)i;
    }
    return span_is_ignoring_case(text, "cancelled") ? STATE_CANCELED : STATE_NONE;
}

bool state_is_terminal(enum state state)
{
    return state >= STATE_COMPLETED;
}

bool state_is_interrupted(enum state state)
{
    return state >= STATE_INPUT_REQUIRED && state <= STATE_PAYMENT_REQUIRED;
}

const char *state_name(enum state state)
{
    return states[state].word;
}

const char *view_payment_extension(const json_t *card)
{
    const json_t *extensions = jsonx_get(card, "capabilities.extensions");
    const char *found = NULL;
    for (size_t i = 0; i < json_array_size(extensions); i++) {
        if (jsonx_is(json_array_get(extensions, i), "uri", VIEW_X402_0_2))
            return VIEW_X402_0_2;
        if (jsonx_is(json_array_get(extensions, i), "uri", VIEW_X402_0_1))
            found = VIEW_X402_0_1;
    }
    return found;
}

const json_t *view_payment_demand(const json_t *item)
{
    const json_t *places[] = {jsonx_get(item, "status.message.metadata"),
                              json_object_get(item, "metadata")};
    /* Metadata may outlast the demand, as when the task is canceled. */
    bool is_open = json_object_get(item, "status") && !state_is_terminal(view_state(item));
    for (size_t i = 0; is_open && i < COUNT_OF(places); i++) {
        const json_t *status = json_object_get(places[i], VIEW_PAYMENT_STATUS);
        if (status ? span_is(jsonx_span(status), "payment-required")
                   : jsonx_given(places[i], VIEW_PAYMENT_TERMS) != NULL)
            return places[i];
    }
    return NULL;
}

const json_t *view_parts(const json_t *holder)
{
    const json_t *parts = json_object_get(holder, "parts");
    return parts ? parts : json_object_get(holder, "content");
}

/* Replies */

static void find_item(struct payload *payload)
{
    static const struct {
        enum item_kind kind;
        const char *wrapper, *tag;
    } kinds[] = {
        {ITEM_TASK, "task", "task"},
        {ITEM_MESSAGE, "message", "message"},
        {ITEM_STATUS_UPDATE, "statusUpdate", "status-update"},
        {ITEM_ARTIFACT_UPDATE, "artifactUpdate", "artifact-update"},
    };
    const json_t *result = payload->result;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const json_t *wrapped = view_get(result, kinds[i].wrapper);
        if (json_is_object(wrapped) || jsonx_is(result, "kind", kinds[i].tag)) {
            payload->kind = kinds[i].kind;
            payload->item = json_is_object(wrapped) ? wrapped : result;
            return;
        }
    }
    if (view_parts(result))
        payload->kind = ITEM_MESSAGE;
    else if (json_object_get(result, "artifact"))
        payload->kind = ITEM_ARTIFACT_UPDATE;
    else if (json_object_get(result, "id") && !json_object_get(result, "jsonrpc"))
        payload->kind = ITEM_TASK;
    else if (json_object_get(result, "status"))
        payload->kind = view_get(result, "taskId") ? ITEM_STATUS_UPDATE : ITEM_TASK;
    payload->item = payload->kind ? result : NULL;
}

struct payload view_payload(const struct interface *interface, enum operation operation, int status,
                            const json_t *json)
{
    struct payload payload = {.json = json};
    bool streams = operation == OP_STREAM || operation == OP_SUBSCRIBE;
    bool enveloped = interface && interface->binding == BINDING_JSONRPC && operation > OP_CARD;
    if (enveloped && interface->dialect == DIALECT_BINDU && !json_object_get(json, "jsonrpc"))
        enveloped = !streams && operation != OP_EXTENDED_CARD;

    const json_t *error = json_object_get(json, "error");
    if (json_is_object(error) || (enveloped && error && !json_is_null(error)))
        payload.error = error;
    else if (status >= 400)
        payload.error = enveloped ? NULL : json;
    else
        payload.result = enveloped ? json_object_get(json, "result") : json;
    if (streams || operation == OP_SEND || operation == OP_GET || operation == OP_CANCEL)
        find_item(&payload);
    return payload;
}

const json_t *view_task(const struct payload *payload)
{
    return payload && payload->kind == ITEM_TASK ? payload->item : NULL;
}

const json_t *view_list(const struct exchange *exchange)
{
    const json_t *list = exchange ? exchange->reply.result : NULL;
    if (json_is_object(list))
        list = json_object_get(list, exchange->operation == OP_LIST ? "tasks" : "configs");
    return json_is_array(list) ? list : NULL;
}

const json_t *view_listed_task(const struct exchange *exchange, const char *id)
{
    const json_t *tasks = view_list(exchange);
    for (size_t i = 0; id && i < json_array_size(tasks); i++) {
        if (jsonx_is(json_array_get(tasks, i), "id", id))
            return json_array_get(tasks, i);
    }
    return NULL;
}

json_t *view_artifact_ids(const json_t *task)
{
    json_t *ids = json_object();
    const json_t *artifacts = json_object_get(task, "artifacts");
    for (size_t i = 0; i < json_array_size(artifacts); i++) {
        const char *id = view_text(json_array_get(artifacts, i), "artifactId");
        json_object_set_new(ids, id ? id : "", json_true());
    }
    return ids;
}

bool view_lacks_artifact(const json_t *ids, const char *id)
{
    return !json_object_get(ids, id) && !json_object_get(ids, "");
}

const json_t *view_params(const struct exchange *exchange)
{
    if (!exchange || !exchange->interface)
        return NULL;
    const json_t *body = exchange->request.json;
    return exchange->interface->binding == BINDING_JSONRPC ? json_object_get(body, "params") : body;
}

const json_t *view_push_config(const json_t *result)
{
    const json_t *inner = view_get(result, "pushNotificationConfig");
    return inner ? inner : result;
}

/* Errors */

static const struct error_row {
    const char *name;
    int code;           /* JSON-RPC's */
    const char *reason; /* ErrorInfo's */
    int statuses[2];    /* with HTTP+JSON, in 1.0.1 and in 1.0.0 */
} errors[] = {
    [ERROR_NONE] = {"no error"},
    [ERROR_OTHER] = {"an error that A2A does not name"},
    [ERROR_PARSE] = {"JSONParseError", -32700, NULL, {400}},
    [ERROR_INVALID_REQUEST] = {"InvalidRequest", -32600, NULL, {400}},
    [ERROR_METHOD_NOT_FOUND] = {"MethodNotFound", -32601, NULL, {404, 405}},
    [ERROR_INVALID_PARAMS] = {"InvalidParams", -32602, NULL, {400, 422}},
    [ERROR_INTERNAL] = {"InternalError", -32603, NULL, {500}},
    [ERROR_TASK_NOT_FOUND] = {"TaskNotFound", -32001, "TASK_NOT_FOUND", {404}},
    [ERROR_TASK_NOT_CANCELABLE] = {"TaskNotCancelable", -32002, "TASK_NOT_CANCELABLE", {400, 409}},
    [ERROR_PUSH_NOT_SUPPORTED] = {"PushNotificationNotSupported",
                                  -32003,
                                  "PUSH_NOTIFICATION_NOT_SUPPORTED",
                                  {400}},
    [ERROR_UNSUPPORTED_OPERATION] = {"UnsupportedOperation",
                                     -32004,
                                     "UNSUPPORTED_OPERATION",
                                     {400}},
    [ERROR_CONTENT_TYPE_NOT_SUPPORTED] = {"ContentTypeNotSupported",
                                          -32005,
                                          "CONTENT_TYPE_NOT_SUPPORTED",
                                          {400, 415}},
    [ERROR_INVALID_AGENT_RESPONSE] = {"InvalidAgentResponse",
                                      -32006,
                                      "INVALID_AGENT_RESPONSE",
                                      {500, 502}},
    [ERROR_EXTENDED_CARD_NOT_CONFIGURED] = {"ExtendedAgentCardNotConfigured",
                                            -32007,
                                            "EXTENDED_AGENT_CARD_NOT_CONFIGURED",
                                            {400}},
    [ERROR_EXTENSION_REQUIRED] = {"ExtensionSupportRequired",
                                  -32008,
                                  "EXTENSION_SUPPORT_REQUIRED",
                                  {400}},
    [ERROR_VERSION_NOT_SUPPORTED] = {"VersionNotSupported", -32009, "VERSION_NOT_SUPPORTED", {400}},
    [ERROR_UNAUTHENTICATED] = {"Unauthenticated", 0, NULL, {401}},
    [ERROR_PAYMENT_REQUIRED] = {"PaymentRequired", 0, NULL, {402}},
    [ERROR_FORBIDDEN] = {"Forbidden", 0, NULL, {403}},
    [ERROR_RATE_LIMITED] = {"TooManyRequests", 0, NULL, {429}},
};

const char *error_kind_name(enum error_kind kind)
{
    return errors[kind].name;
}

bool error_kind_has_status(enum error_kind kind, int status)
{
    return status == errors[kind].statuses[0] || status == errors[kind].statuses[1];
}

const char *error_kind_reason(enum error_kind kind)
{
    return errors[kind].reason;
}

static const json_t *error_of(const struct exchange *exchange)
{
    if (!exchange->event_count)
        return exchange->reply.error;
    const struct event *first = exchange->events[0];
    return first->payload.error || strcmp(first->name, "error") != 0 ? first->payload.error
                                                                     : first->payload.json;
}

static bool names_error(const json_t *error, const struct error_row *row)
{
    const json_t *details = json_object_get(error, "details");
    for (size_t i = 0; row->reason && i < json_array_size(details); i++) {
        if (jsonx_is(json_array_get(details, i), "reason", row->reason))
            return true;
    }
    return row->code && jsonx_integer(error, "code", 0) == row->code;
}

enum error_kind view_error(const struct exchange *exchange)
{
    if (!exchange)
        return ERROR_NONE;
    for (size_t i = ERROR_UNAUTHENTICATED; i < COUNT_OF(errors); i++) {
        if (exchange->status == errors[i].statuses[0])
            return (enum error_kind)i;
    }
    const json_t *error = error_of(exchange);
    /* The last two codes came with 1.0, and mean other things to Bindu. */
    bool is_1_0 = exchange->interface && exchange->interface->dialect == DIALECT_1_0;
    size_t last = is_1_0 ? ERROR_VERSION_NOT_SUPPORTED : ERROR_EXTENDED_CARD_NOT_CONFIGURED;
    for (size_t i = ERROR_PARSE; error && i <= last; i++) {
        if (names_error(error, &errors[i]))
            return (enum error_kind)i;
    }
    return error || exchange->status >= 400 ? ERROR_OTHER : ERROR_NONE;
}

bool view_error_is(const struct exchange *exchange, enum error_kind kind)
{
    if (kind == ERROR_TASK_NOT_CANCELABLE && view_error(exchange) == ERROR_TASK_NOT_FOUND)
        return exchange->interface && exchange->interface->dialect == DIALECT_BINDU;
    enum error_kind named = view_error(exchange);
    if (named != ERROR_OTHER || !exchange->interface ||
        exchange->interface->binding != BINDING_REST)
        return named == kind;
    return kind == ERROR_OTHER || error_kind_has_status(kind, exchange->status);
}

bool view_refuses_version(const struct exchange *exchange)
{
    return names_error(error_of(exchange), &errors[ERROR_VERSION_NOT_SUPPORTED]);
}

bool view_turned_away(const struct exchange *exchange)
{
    return view_error(exchange) >= ERROR_UNAUTHENTICATED;
}

bool view_succeeded(const struct exchange *exchange)
{
    return exchange && exchange->ending == ENDING_COMPLETE && exchange->status / 100 == 2 &&
           !error_of(exchange);
}

bool view_accepted(const struct exchange *exchange)
{
    if (!exchange || !exchange->is_stream)
        return view_succeeded(exchange);
    return exchange->status / 100 == 2 && view_error(exchange) == ERROR_NONE;
}

bool view_broke_down(const struct exchange *exchange)
{
    enum error_kind error = view_error(exchange);
    return error == ERROR_INTERNAL ||
           (error == ERROR_OTHER && exchange->status >= 500 && exchange->status != 501);
}

static void add_outcome(struct buf *out, const struct exchange *exchange)
{
    const json_t *error = error_of(exchange);
    enum error_kind kind = view_error(exchange);
    buf_printf(out, "HTTP %d", exchange->status);
    if (jsonx_integer(error, "code", 0) < 0)
        buf_printf(out, ", error %" PRId64, jsonx_integer(error, "code", 0));
    if (kind > ERROR_OTHER)
        buf_printf(out, " (%s)", error_kind_name(kind));
    /* A message is left out rather than cut, since half a credential could not be redacted. */
    const char *message = jsonx_text(error, "message");
    if (message && out->size + strlen(message) + strlen(": ") < sizeof(struct phrase))
        buf_printf(out, ": %s", message);
    else if (headers_have_media_type(&exchange->headers, "text/html"))
        buf_add_text(out, ", an HTML page");
    else if (exchange->is_stream)
        buf_add_text(out, ", an event stream");
    else if (!exchange->reply.json)
        buf_add_text(out, exchange->body.size ? ", not JSON" : ", with no body");
}

struct phrase view_outcome(const struct exchange *exchange)
{
    struct phrase phrase = {{0}};
    struct buf text = {0};
    if (!exchange || exchange->trouble)
        buf_add_text(&text, exchange ? exchange->trouble : "nothing was sent");
    else
        add_outcome(&text, exchange);
    struct span kept = utf8_clip(buf_span(&text), sizeof phrase.text - 1);
    memcpy(phrase.text, kept.data, kept.size);
    buf_release(&text);
    return phrase;
}
