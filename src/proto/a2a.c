#include "src/proto/a2a.h"

const struct a2a_dialect a2a_bindu = {
    .name = "bindu",
    .send_method = "message/send",
    .get_method = "tasks/get",
    .cancel_method = "tasks/cancel",
    .extensions_header = "X-A2A-Extensions",
    .task_id_keys = {"taskId", "task_id", "id"},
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
    .may_block = true,
};

const struct a2a_dialect *a2a_dialect_named(const char *name)
{
    static const struct a2a_dialect *const dialects[] = {&a2a_bindu, &a2a_v0_3};

    for (size_t i = 0; i < COUNT_OF(dialects); i++) {
        if (span_is(span_of(name), dialects[i]->name))
            return dialects[i];
    }
    return NULL;
}

json_t *a2a_send_params(const struct a2a_dialect *dialect, const struct a2a_message *message)
{
    json_t *sent = mem_check(
        json_pack("{s:s, s:s*, s:s*, s:s, s:s, s:[{s:s, s:o}]}", "messageId", message->message_id,
                  "contextId", message->context_id, "taskId", message->task_id, "kind", "message",
                  "role", "user", "parts", "kind", "text", "text", jsonx_string(message->text)));
    if (message->reference_task_id)
        json_object_set_new(sent, "referenceTaskIds", json_pack("[s]", message->reference_task_id));
    if (message->metadata)
        json_object_set_new(sent, "metadata", jsonx_share(message->metadata));

    json_t *configuration =
        json_pack("{s:[s, s]}", "acceptedOutputModes", "text/plain", "application/json");
    /* A send that blocks hides the task's id, and without it the task cannot be cancelled. */
    if (dialect->may_block)
        json_object_set_new(configuration, "blocking", json_false());

    return mem_check(json_pack("{s:o, s:o}", "message", sent, "configuration", configuration));
}
