/* From the spelling used within to a dialect's. 0.3's HTTP+JSON is nearest to 1.0, and starts
 * there. */
#include "mocks/agent/engine.h"

static json_t *new_proto_part(const json_t *part)
{
    json_t *raw = json_object_get(part, "raw"), *url = json_object_get(part, "url");
    if (raw || url)
        return json_pack("{s{sO* sO* sO*}}", "file", "fileWithBytes", raw, "fileWithUri", url,
                         "mimeType", json_object_get(part, "mediaType"));
    if (json_object_get(part, "text"))
        return json_pack("{sO}", "text", json_object_get(part, "text"));
    return json_pack("{s{sO*}}", "data", "data", json_object_get(part, "data"));
}

/* Changes any object of the data model, and those within it, to what 0.3's proto has. */
static void respell_as_proto(json_t *value)
{
    static const char *const inner[] = {"status", "message", "history", "artifact", "artifacts"};
    for (size_t i = 0; i < json_array_size(value); i++)
        respell_as_proto(json_array_get(value, i));
    if (!json_is_object(value))
        return;
    for (size_t i = 0; i < COUNT_OF(inner); i++)
        respell_as_proto(json_object_get(value, inner[i]));
    if (jsonx_is(value, "state", "TASK_STATE_CANCELED"))
        json_object_set_new(value, "state", json_string("TASK_STATE_CANCELLED"));
    json_t *parts = json_object_get(value, "parts");
    for (size_t i = 0; i < json_array_size(parts); i++)
        json_array_set_new(parts, i, new_proto_part(json_array_get(parts, i)));
    if (json_object_get(value, "messageId")) {
        json_object_set(value, "content", parts);
        json_object_del(value, "parts");
        json_object_del(value, "referenceTaskIds");
    }
}

json_t *spell(const struct reference *agent, bool is_rest, const json_t *value)
{
    if (!agent->is_1_0 && !is_rest)
        return json_deep_copy(value);
    json_t *spelled = dialect_1_0.write(value);
    if (agent->is_1_0)
        json_object_del(spelled, "final");
    else
        respell_as_proto(spelled);
    return spelled;
}

json_t *spell_payload(const struct reference *agent, bool is_rest, const json_t *value)
{
    json_t *spelled = spell(agent, is_rest, value);
    const char *member = jsonx_text(value, "kind");
    if (jsonx_is(value, "kind", "status-update"))
        member = "statusUpdate";
    else if (jsonx_is(value, "kind", "artifact-update"))
        member = "artifactUpdate";
    return agent->is_1_0 || is_rest ? json_pack("{so}", member, spelled) : spelled;
}
