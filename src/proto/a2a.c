#include "src/proto/a2a.h"

const struct a2a_dialect a2a_bindu = {
    .name = "bindu",
    .send_method = "message/send",
    .get_method = "tasks/get",
    .cancel_method = "tasks/cancel",
    .extensions_header = "X-A2A-Extensions",
    .task_id_keys = {"taskId", "task_id", "id"},
    .user_role = "user",
    .has_kinds = true,
    .client_names_task = true,
    .path_ends_in_slash = true,
};

const struct a2a_dialect a2a_v0_3 = {
    .name = "0.3",
    .send_method = "message/send",
    .get_method = "tasks/get",
    .cancel_method = "tasks/cancel",
    .extensions_header = "X-A2A-Extensions",
    .task_id_keys = {"id", "taskId", "task_id"},
    .user_role = "user",
    .no_wait_key = "blocking",
    .no_wait_value = false,
    .has_kinds = true,
};

const struct a2a_dialect a2a_v1_0 = {
    .name = "1.0",
    .version = "1.0",
    .send_method = "SendMessage",
    .get_method = "GetTask",
    .cancel_method = "CancelTask",
    .extensions_header = "A2A-Extensions",
    .task_id_keys = {"id"},
    .user_role = "ROLE_USER",
    .no_wait_key = "returnImmediately",
    .no_wait_value = true,
    .agent_names_context = true,
};

const struct a2a_dialect *a2a_dialect_named(const char *name)
{
    static const struct a2a_dialect *const dialects[] = {&a2a_bindu, &a2a_v0_3, &a2a_v1_0};

    for (size_t i = 0; i < COUNT_OF(dialects); i++) {
        if (span_is(span_of(name), dialects[i]->name))
            return dialects[i];
    }
    return NULL;
}

json_t *a2a_send_params(const struct a2a_dialect *dialect, const struct a2a_message *message)
{
    /* A 1.0 agent parses with protobuf, which refuses a member that it does not know. */
    json_t *part = json_pack("{ss* so}", "kind", dialect->has_kinds ? "text" : NULL, "text",
                             jsonx_string(message->text));
    json_t *sent = mem_check(json_pack("{ss ss* ss* ss* ss s[o]}", "messageId", message->message_id,
                                       "contextId", message->context_id, "taskId", message->task_id,
                                       "kind", dialect->has_kinds ? "message" : NULL, "role",
                                       dialect->user_role, "parts", part));
    if (message->reference_task_id)
        json_object_set_new(sent, "referenceTaskIds", json_pack("[s]", message->reference_task_id));
    if (message->metadata)
        json_object_set_new(sent, "metadata", jsonx_share(message->metadata));

    json_t *configuration =
        json_pack("{s[s s]}", "acceptedOutputModes", "text/plain", "application/json");
    /* A send that blocks hides the task's id, and without it the task cannot be cancelled. */
    if (dialect->no_wait_key)
        json_object_set_new(configuration, dialect->no_wait_key,
                            json_boolean(dialect->no_wait_value != message->waits));

    return mem_check(json_pack("{so so}", "message", sent, "configuration", configuration));
}
