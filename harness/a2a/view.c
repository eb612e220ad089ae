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

enum state view_state(const json_t *item)
{
    return view_status_state(json_object_get(item, "status"));
}

enum state view_status_state(const json_t *status)
{
    return state_of_word(jsonx_span(json_object_get(status, "state")));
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

bool view_is_agents(const json_t *message)
{
    return jsonx_is(message, "role", "agent") || jsonx_is(message, "role", "ROLE_AGENT");
}

const json_t *view_parts(const json_t *holder)
{
    const json_t *parts = json_object_get(holder, "parts");
    return parts ? parts : json_object_get(holder, "content");
}

/* Replies */

static const struct {
    enum item_kind kind;
    const char *wrapper, *tag;
} kinds[] = {
    {ITEM_TASK, "task", "task"},
    {ITEM_MESSAGE, "message", "message"},
    {ITEM_STATUS_UPDATE, "statusUpdate", "status-update"},
    {ITEM_ARTIFACT_UPDATE, "artifactUpdate", "artifact-update"},
};

size_t view_count_items(const json_t *result, bool by_tag)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        count += by_tag ? jsonx_is(result, "kind", kinds[i].tag)
                        : json_is_object(view_get(result, kinds[i].wrapper));
    return count;
}

static void find_item(struct payload *payload)
{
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
    bool streams = operation_streams(operation);
    bool enveloped = interface && interface->binding->has_envelope && operation > OP_CARD;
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

struct payload view_rpc_result(const json_t *response)
{
    struct payload payload = {response, .result = json_object_get(response, "result")};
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
    return exchange->interface->binding->has_envelope ? json_object_get(body, "params") : body;
}

const char *view_named_task(const json_t *params)
{
    const json_t *message = json_object_get(params, "message");
    const char *id = view_text(message ? message : params, "taskId");
    return id || message ? id : jsonx_text(params, "id");
}

bool view_mentions_task(struct span request, struct span reply, const char *task)
{
    char *quoted = buf_format("\"%s\"", task);
    bool is_named = span_contains(request, quoted) || span_contains(reply, quoted);
    free(quoted);
    return is_named;
}

const json_t *view_push_config(const json_t *result)
{
    const json_t *inner = view_get(result, "pushNotificationConfig");
    return inner ? inner : result;
}

/* Errors */

static const json_t *error_of(const struct exchange *exchange)
{
    if (!exchange->event_count)
        return exchange->reply.error;
    const struct event *first = exchange->events[0];
    return first->payload.error || strcmp(first->name, "error") != 0 ? first->payload.error
                                                                     : first->payload.json;
}

/* The gRPC code of its error; 0 for none. */
static int64_t status_code_of(const struct exchange *exchange)
{
    bool has_one = exchange->interface && exchange->interface->binding->has_status_codes &&
                   exchange->status == 200;
    return has_one ? jsonx_integer(error_of(exchange), "code", 0) : 0;
}

const json_t *view_detail(const json_t *details, const char *type)
{
    for (size_t i = 0; i < json_array_size(details); i++) {
        if (jsonx_is(json_array_get(details, i), "@type", type))
            return json_array_get(details, i);
    }
    return NULL;
}

enum error_kind view_error(const struct exchange *exchange)
{
    if (!exchange)
        return ERROR_NONE;
    for (size_t i = ERROR_UNAUTHENTICATED; i <= ERROR_RATE_LIMITED; i++) {
        if (exchange->status && error_kind_has_status((enum error_kind)i, exchange->status))
            return (enum error_kind)i;
    }
    const json_t *error = error_of(exchange);
    /* The last two codes came with 1.0, and mean other things to Bindu. */
    bool is_1_0 = exchange->interface && exchange->interface->dialect == DIALECT_1_0;
    size_t last = is_1_0 ? ERROR_VERSION_NOT_SUPPORTED : ERROR_EXTENDED_CARD_NOT_CONFIGURED;
    for (size_t i = ERROR_PARSE; error && i <= last; i++) {
        if (error_kind_is_named((enum error_kind)i, error))
            return (enum error_kind)i;
    }
    if (status_code_of(exchange))
        return error_kind_of_code(status_code_of(exchange));
    return error || exchange->status >= 400 ? ERROR_OTHER : ERROR_NONE;
}

bool view_error_is(const struct exchange *exchange, enum error_kind kind)
{
    if (kind == ERROR_TASK_NOT_CANCELABLE && view_error(exchange) == ERROR_TASK_NOT_FOUND)
        return exchange->interface && exchange->interface->dialect == DIALECT_BINDU;
    enum error_kind named = view_error(exchange);
    if (named == ERROR_OTHER && error_kind_has_code(kind, status_code_of(exchange)))
        return true;
    if (named != ERROR_OTHER || !exchange->interface || !exchange->interface->binding->has_routes)
        return named == kind;
    return kind == ERROR_OTHER || error_kind_has_status(kind, exchange->status);
}

bool view_refuses_version(const struct exchange *exchange)
{
    return error_kind_is_named(ERROR_VERSION_NOT_SUPPORTED, error_of(exchange));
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
    if (exchange->status == 200 && exchange->interface &&
        exchange->interface->binding->has_status_codes)
        buf_printf(out, "gRPC %s", error ? jsonx_text(error, "status") : "OK");
    else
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
