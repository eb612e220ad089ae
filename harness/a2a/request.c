#include "harness/a2a/request.h"

#include <assert.h>

#include "src/base/crypto.h"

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

static void put_push_config(json_t *config, enum a2a_spelling as, const struct push_config *push)
{
    put(config, "id", push->id || as != IN_BINDU ? push->id : crypto_uuid().text);
    put(config, "url", push->url);
    put(config, "token", push->token);
    if (!push->scheme)
        return;
    json_t *authentication = put_object(config, "authentication");
    if (as == IN_1_0)
        put(authentication, "scheme", push->scheme);
    else
        json_object_set_new(authentication, "schemes", json_pack("[s]", push->scheme));
    put(authentication, "credentials", push->credentials);
}

static void put_message(json_t *message, enum a2a_spelling as, const struct a2a_request *request)
{
    bool tagged = as & IN_TAGGED;
    json_t *part = mem_check(json_object());
    put(part, "kind", tagged ? "text" : NULL);
    put(part, "text", request->text);
    put(message, "kind", tagged ? "message" : NULL);
    put(message, "messageId", request->message_id ? request->message_id : crypto_uuid().text);
    put(message, "role", tagged ? "user" : "ROLE_USER");
    json_object_set_new(message, as == IN_0_3_PROTO ? "content" : "parts", json_pack("[o]", part));
    if (as == IN_BINDU) {
        put(message, "taskId", crypto_uuid().text);
        put(message, "contextId", crypto_uuid().text);
    }
    put(message, "taskId", request->task_id);
    put(message, "contextId", request->context_id);
}

static void put_configuration(json_t *params, enum a2a_spelling as,
                              const struct a2a_request *request)
{
    const char *push_key = as == IN_1_0         ? "taskPushNotificationConfig"
                           : as == IN_0_3_PROTO ? "pushNotification"
                                                : "pushNotificationConfig";
    json_t *configuration = put_object(params, "configuration");
    bool blocks = request->waiting == WAITING_BLOCK;
    if (as == IN_BINDU)
        json_object_set_new(configuration, "acceptedOutputModes",
                            json_pack("[ss]", "text/plain", "application/json"));
    if (request->waiting != WAITING_UNSAID)
        json_object_set_new(configuration, as == IN_1_0 ? "returnImmediately" : "blocking",
                            json_boolean(as == IN_1_0 ? !blocks : blocks));
    if (request->history_length)
        json_object_set_new(configuration, "historyLength", json_integer(*request->history_length));
    if (request->push.url)
        put_push_config(put_object(configuration, push_key), as, &request->push);
    if (!json_object_size(configuration))
        json_object_del(params, "configuration");
}

/* The ids that HTTP+JSON has in its path. */
static void put_ids(json_t *params, enum a2a_spelling as, const struct a2a_request *request)
{
    enum operation operation = request->operation;
    bool is_push = operation >= OP_PUSH_CREATE && operation <= OP_PUSH_DELETE;
    bool as_task_id = as == IN_1_0   ? is_push
                      : as == IN_0_3 ? operation == OP_PUSH_CREATE
                                     : !is_push || operation == OP_PUSH_GET;
    put(params, as_task_id ? "taskId" : "id", request->task_id);
    if (operation == OP_PUSH_DELETE || (operation == OP_PUSH_GET && as != IN_BINDU))
        put(params, as == IN_1_0 ? "id" : "pushNotificationConfigId", request->push.id);
}

/* The proto makes the config the body, but the SDKs read the whole request from it. */
static void put_proto_push_request(json_t *params, const struct a2a_request *request)
{
    const char *task = request->task_id ? request->task_id : "";
    const char *id = request->push.id ? request->push.id : task;
    json_object_set_new(params, "parent", jsonx_format("tasks/%s", task));
    put(params, "configId", id);
    json_t *config = put_object(params, "config");
    json_object_set_new(config, "name",
                        jsonx_format("tasks/%s/pushNotificationConfigs/%s", task, id));
    put_push_config(put_object(config, "pushNotificationConfig"), IN_0_3_PROTO, &request->push);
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

json_t *a2a_request_params(const struct a2a_request *request, enum a2a_spelling as, bool with_ids)
{
    json_t *params = mem_check(json_object());
    if (operation_is_message(request->operation)) {
        put_message(put_object(params, "message"), as, request);
        put_configuration(params, as, request);
    } else {
        if (with_ids)
            put_ids(params, as, request);
        put(params, "contextId", request->context_id);
        if (request->history_length)
            json_object_set_new(params, "historyLength", json_integer(*request->history_length));
    }
    if (request->operation == OP_PUSH_CREATE && as == IN_0_3_PROTO)
        put_proto_push_request(params, request);
    else if (request->operation == OP_PUSH_CREATE)
        put_push_config(as == IN_1_0 ? params : put_object(params, "pushNotificationConfig"), as,
                        &request->push);
    if (request->patch)
        merge_text(params, request->patch);
    jsonx_merge(params, request->more);
    json_decref(request->more);
    return params;
}

struct draft draft_of_url(const char *method, const char *url)
{
    return (struct draft){.method = method, .url = mem_strdup(url)};
}

void draft_set_header(struct draft *draft, const char *name, const char *value)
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
