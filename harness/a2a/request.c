/* Turns an operation into the HTTP request of a dialect and a binding. */
#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "harness/check/tasks.h"
#include "src/base/crypto.h"

/* The ways in which parameters are spelt. 0.3's HTTP+JSON follows its proto, not its schema. */
enum spelling_of {
    AS_1_0,
    AS_0_3,
    AS_0_3_PROTO,
    AS_BINDU,
};

#define CONFIGS "/tasks/{task}/pushNotificationConfigs"

static const struct route {
    const char *method_1_0, *method_0_3; /* of JSON-RPC */
    const char *verb, *path;             /* of HTTP+JSON in 1.0; 0.3 puts /v1 before it */
} routes[] = {
    [OP_SEND] = {"SendMessage", "message/send", "POST", "/message:send"},
    [OP_STREAM] = {"SendStreamingMessage", "message/stream", "POST", "/message:stream"},
    [OP_GET] = {"GetTask", "tasks/get", "GET", "/tasks/{task}"},
    [OP_LIST] = {"ListTasks", "tasks/list", "GET", "/tasks"},
    [OP_CANCEL] = {"CancelTask", "tasks/cancel", "POST", "/tasks/{task}:cancel"},
    [OP_SUBSCRIBE] = {"SubscribeToTask", "tasks/resubscribe", "POST", "/tasks/{task}:subscribe"},
    [OP_PUSH_CREATE] = {"CreateTaskPushNotificationConfig", "tasks/pushNotificationConfig/set",
                        "POST", CONFIGS},
    [OP_PUSH_GET] = {"GetTaskPushNotificationConfig", "tasks/pushNotificationConfig/get", "GET",
                     CONFIGS "/{config}"},
    [OP_PUSH_LIST] = {"ListTaskPushNotificationConfigs", "tasks/pushNotificationConfig/list", "GET",
                      CONFIGS},
    [OP_PUSH_DELETE] = {"DeleteTaskPushNotificationConfig", "tasks/pushNotificationConfig/delete",
                        "DELETE", CONFIGS "/{config}"},
    [OP_EXTENDED_CARD] = {"GetExtendedAgentCard", "agent/getAuthenticatedExtendedCard", "GET",
                          "/extendedAgentCard"},
};

static enum spelling_of spelling_of(const struct interface *interface)
{
    if (interface->dialect == DIALECT_0_3)
        return interface->binding == BINDING_REST ? AS_0_3_PROTO : AS_0_3;
    return interface->dialect == DIALECT_1_0 ? AS_1_0 : AS_BINDU;
}

bool wire_has(const struct interface *interface, enum operation operation)
{
    enum spelling_of as = spelling_of(interface);
    return !(operation == OP_LIST && as == AS_0_3) &&
           !(operation == OP_SUBSCRIBE && as == AS_BINDU);
}

/* Parameters */

static void put(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, jsonx_string(span_of(text)));
}

static json_t *put_object(json_t *object, const char *key)
{
    json_t *member = mem_check(json_object());
    json_object_set_new(object, key, member);
    return member;
}

static void put_push_config(json_t *config, enum spelling_of as, const struct push_config *push)
{
    put(config, "id", push->id || as != AS_BINDU ? push->id : crypto_uuid().text);
    put(config, "url", push->url);
    put(config, "token", push->token);
    if (!push->scheme)
        return;
    json_t *authentication = put_object(config, "authentication");
    if (as == AS_1_0)
        put(authentication, "scheme", push->scheme);
    else
        json_object_set_new(authentication, "schemes", json_pack("[s]", push->scheme));
    put(authentication, "credentials", push->credentials);
}

static void put_message(json_t *message, enum spelling_of as, const struct request *request,
                        const char *text)
{
    bool tagged = as == AS_0_3 || as == AS_BINDU;
    json_t *part = mem_check(json_object());
    put(part, "kind", tagged ? "text" : NULL);
    put(part, "text", text);
    put(message, "kind", tagged ? "message" : NULL);
    put(message, "messageId", request->message_id ? request->message_id : crypto_uuid().text);
    put(message, "role", tagged ? "user" : "ROLE_USER");
    json_object_set_new(message, as == AS_0_3_PROTO ? "content" : "parts", json_pack("[o]", part));
    if (as == AS_BINDU) {
        put(message, "taskId", crypto_uuid().text);
        put(message, "contextId", crypto_uuid().text);
    }
    put(message, "taskId", request->task_id);
    put(message, "contextId", request->context_id);
}

static void put_configuration(json_t *params, enum spelling_of as, const struct request *request)
{
    static const char *const push_keys[] = {"taskPushNotificationConfig", "pushNotificationConfig",
                                            "pushNotification", "pushNotificationConfig"};
    json_t *configuration = put_object(params, "configuration");
    bool blocks = request->waiting == WAITING_BLOCK;
    if (as == AS_BINDU)
        json_object_set_new(configuration, "acceptedOutputModes",
                            json_pack("[ss]", "text/plain", "application/json"));
    if (request->waiting != WAITING_UNSAID)
        json_object_set_new(configuration, as == AS_1_0 ? "returnImmediately" : "blocking",
                            json_boolean(as == AS_1_0 ? !blocks : blocks));
    if (request->history_length)
        json_object_set_new(configuration, "historyLength", json_integer(*request->history_length));
    if (request->push.url)
        put_push_config(put_object(configuration, push_keys[as]), as, &request->push);
    if (!json_object_size(configuration))
        json_object_del(params, "configuration");
}

/* The ids that HTTP+JSON has in its path. */
static void put_ids(json_t *params, enum spelling_of as, const struct request *request)
{
    enum operation operation = request->operation;
    bool is_push = operation >= OP_PUSH_CREATE && operation <= OP_PUSH_DELETE;
    bool as_task_id = as == AS_1_0   ? is_push
                      : as == AS_0_3 ? operation == OP_PUSH_CREATE
                                     : !is_push || operation == OP_PUSH_GET;
    put(params, as_task_id ? "taskId" : "id", request->task_id);
    if (operation == OP_PUSH_DELETE || (operation == OP_PUSH_GET && as != AS_BINDU))
        put(params, as == AS_1_0 ? "id" : "pushNotificationConfigId", request->push.id);
}

/* The proto makes the config the body, but the SDKs read the whole request from it. */
static void put_proto_push_request(json_t *params, const struct request *request)
{
    const char *task = request->task_id ? request->task_id : "";
    const char *id = request->push.id ? request->push.id : task;
    json_object_set_new(params, "parent", jsonx_format("tasks/%s", task));
    put(params, "configId", id);
    json_t *config = put_object(params, "config");
    json_object_set_new(config, "name",
                        jsonx_format("tasks/%s/pushNotificationConfigs/%s", task, id));
    put_push_config(put_object(config, "pushNotificationConfig"), AS_0_3_PROTO, &request->push);
}

static void merge_text(json_t *target, const char *text)
{
    struct buf quoted = {0};
    for (; *text; text++)
        buf_add_char(&quoted, (char)(*text == '\'' ? '"' : *text));
    struct error error;
    json_t *patch = jsonx_parse(buf_span(&quoted), &error);
    assert(json_is_object(patch));
    jsonx_merge(target, patch);
    json_decref(patch);
    buf_release(&quoted);
}

static json_t *make_params(const struct probe *probe, const struct request *request)
{
    enum spelling_of as = spelling_of(probe->interface);
    json_t *params = mem_check(json_object());
    bool is_rpc = probe->interface->binding == BINDING_JSONRPC;
    put(params, "tenant", is_rpc ? probe->interface->tenant : NULL);
    if (request->operation == OP_SEND || request->operation == OP_STREAM) {
        put_message(put_object(params, "message"), as, request,
                    request->text ? request->text : tasks_prompt(probe, TASK_FINISHED));
        put_configuration(params, as, request);
    } else {
        if (is_rpc)
            put_ids(params, as, request);
        put(params, "contextId", request->context_id);
        if (request->history_length)
            json_object_set_new(params, "historyLength", json_integer(*request->history_length));
    }
    if (request->operation == OP_PUSH_CREATE && as == AS_0_3_PROTO)
        put_proto_push_request(params, request);
    else if (request->operation == OP_PUSH_CREATE)
        put_push_config(as == AS_1_0 ? params : put_object(params, "pushNotificationConfig"), as,
                        &request->push);
    if (request->patch)
        merge_text(params, request->patch);
    jsonx_merge(params, request->more);
    json_decref(request->more);
    return params;
}

/* Bindings */

static void add_escaped(struct buf *url, const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; at && *at; at++)
        buf_printf(url, isalnum(*at) || strchr("-._~", *at) ? "%c" : "%%%02X", *at);
}

static void add_path(struct buf *url, struct span path, const struct request *request)
{
    while (path.size) {
        if (span_skip(&path, "{task}")) {
            add_escaped(url, request->task_id);
        } else if (span_skip(&path, "{config}")) {
            add_escaped(url, request->push.id);
        } else {
            buf_add_char(url, *path.data);
            path = span_from(path, 1);
        }
    }
}

static void add_query(struct buf *url, json_t *params)
{
    char separator = '?';
    const char *key;
    json_t *value;
    json_object_foreach (params, key, value) {
        char *dumped = jsonx_dump(value);
        buf_printf(url, "%c%s=", separator, key);
        add_escaped(url, json_is_string(value) ? json_string_value(value) : dumped);
        free(dumped);
        separator = '&';
    }
}

static struct draft draft_rest(const struct interface *interface, const struct request *request,
                               json_t *params)
{
    const struct route *route = &routes[request->operation];
    bool is_0_3 = interface->dialect == DIALECT_0_3;
    struct draft draft = {.method = route->verb};
    if (is_0_3 && request->operation == OP_SUBSCRIBE)
        draft.method = "GET";
    struct buf url = {0};
    buf_add_text(&url, interface->url);
    buf_truncate(&url, url.size - span_ends_with(buf_span(&url), "/"));
    if (interface->tenant) {
        buf_add_char(&url, '/');
        add_escaped(&url, interface->tenant);
    }
    buf_add_text(&url, is_0_3 ? "/v1" : "");
    add_path(&url,
             span_of(is_0_3 && request->operation == OP_EXTENDED_CARD ? "/card" : route->path),
             request);
    if (!strcmp(draft.method, "POST"))
        draft.json = json_incref(params);
    else
        add_query(&url, params);
    draft.url = buf_take(&url);
    return draft;
}

static struct draft draft_rpc(const struct probe *probe, enum operation operation, json_t *params)
{
    const struct interface *interface = probe->interface;
    if (operation == OP_EXTENDED_CARD && interface->dialect == DIALECT_BINDU)
        return (struct draft){.method = "GET",
                              .url = buf_format("%s/agent/private.json", probe->agent->base)};
    const struct route *route = &routes[operation];
    bool is_1_0 = interface->dialect == DIALECT_1_0;
    struct draft draft = wire_draft_url("POST", interface->url);
    draft.json = mem_check(json_pack("{ss ss ss}", "jsonrpc", "2.0", "id", crypto_uuid().text,
                                     "method", is_1_0 ? route->method_1_0 : route->method_0_3));
    if (is_1_0 || operation != OP_EXTENDED_CARD || json_object_size(params))
        json_object_set(draft.json, "params", params);
    return draft;
}

static void set_extensions(struct draft *draft, const struct probe *probe, const char *given)
{
    const json_t *declared = jsonx_get(probe->agent->card, "capabilities.extensions");
    struct buf uris = {0};
    buf_add_text(&uris, given ? given : "");
    for (size_t i = 0; !given && i < json_array_size(declared); i++) {
        const json_t *extension = json_array_get(declared, i);
        if (json_is_true(json_object_get(extension, "required")) && jsonx_text(extension, "uri"))
            buf_printf(&uris, "%s%s", uris.size ? "," : "", jsonx_text(extension, "uri"));
    }
    if (uris.size)
        wire_set_header(draft,
                        probe_dialect(probe) == DIALECT_1_0 ? "A2A-Extensions" : "X-A2A-Extensions",
                        buf_text(&uris));
    buf_release(&uris);
}

struct draft wire_draft(const struct probe *probe, const struct request *request)
{
    const struct interface *interface = probe->interface;
    enum operation operation = request->operation;
    assert(interface && operation > OP_CARD);
    json_t *params = make_params(probe, request);
    struct draft draft = interface->binding == BINDING_REST ? draft_rest(interface, request, params)
                                                            : draft_rpc(probe, operation, params);
    json_decref(params);
    draft.operation = operation;
    draft.caller = request->caller;
    draft.odd = request->odd;

    const char *version = request->version ? request->version : interface->version;
    bool streams = operation == OP_STREAM || operation == OP_SUBSCRIBE;
    wire_set_header(&draft, "Content-Type", draft.json ? "application/json" : NULL);
    wire_set_header(&draft, "Accept", streams ? "text/event-stream" : NULL);
    wire_set_header(&draft, "A2A-Version", *version ? version : NULL);
    set_extensions(&draft, probe, request->extensions);
    return draft;
}

struct draft wire_draft_url(const char *method, const char *url)
{
    return (struct draft){.method = method, .url = mem_strdup(url)};
}

void wire_set_header(struct draft *draft, const char *name, const char *value)
{
    struct headers kept = {0};
    for (size_t i = 0; i < draft->headers.count; i++) {
        const struct header *field = &draft->headers.fields[i];
        if (!span_is_ignoring_case(span_of(field->name), name))
            headers_add(&kept, field->name, field->value);
    }
    if (value)
        headers_add(&kept, name, value);
    headers_release(&draft->headers);
    draft->headers = kept;
}
