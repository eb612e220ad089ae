#include "mocks/agent/dialects/dialect.h"

#include "src/base/version.h"

const struct dialect *const dialects[] = {&dialect_bindu, &dialect_0_3, &dialect_1_0, NULL};

const struct dialect *dialect_named(const json_t *name)
{
    for (const struct dialect *const *dialect = dialects; *dialect; dialect++) {
        /* YAML reads a bare 0.3 or 1.0 as a number. */
        if (json_is_number(name) ? json_number_value(name) == strtod((*dialect)->name, NULL)
                                 : span_is(jsonx_span(name), (*dialect)->name))
            return *dialect;
    }
    return NULL;
}

enum operation dialect_operation_in(const struct dialect *dialect, struct span method)
{
    for (enum operation operation = 0; operation < OPERATION_COUNT; operation++) {
        if (dialect->methods[operation] && span_is(method, dialect->methods[operation]))
            return operation;
    }
    return OPERATION_UNKNOWN;
}

enum operation dialect_operation_in_any(struct span method)
{
    enum operation operation = OPERATION_UNKNOWN;
    for (const struct dialect *const *dialect = dialects; *dialect && !operation; dialect++)
        operation = dialect_operation_in(*dialect, method);
    return operation;
}

json_t *dialect_name_payload(const struct notation *notation, const json_t *value, json_t *written)
{
    const char *member = jsonx_text(value, "kind");
    if (jsonx_is(value, "kind", "status-update"))
        member = "statusUpdate";
    else if (jsonx_is(value, "kind", "artifact-update"))
        member = "artifactUpdate";
    return notation->is_proto ? json_pack("{so}", member, written) : written;
}

json_t *dialect_new_skill(const char *id, const char *description)
{
    return json_pack("{ss ss ss s[s] s[s]}", "id", id, "name", id, "description", description,
                     "tags", "mock", "examples", "Hello there");
}

json_t *dialect_new_card(const struct card_facts *facts)
{
    json_t *skills = json_pack("[o]", dialect_new_skill(facts->skill, facts->about_skill));
    json_t *extensions = facts->signs ? json_pack("[{ss}]", "uri", facts->did) : json_array();
    json_array_extend(skills, facts->more_skills);
    json_array_extend(extensions, facts->extensions);
    json_t *card =
        json_pack("{ss ss ss s{ss ss} s[ss s*] s[ss] so s{sb sb sO*}}", "name", facts->name,
                  "description", "A mock agent", "version", ASSAY_VERSION, "provider",
                  "organization", "Assay", "url", facts->url, "defaultInputModes", "text/plain",
                  "application/json", facts->takes_any_type ? "*/*" : NULL, "defaultOutputModes",
                  "text/plain", "application/json", "skills", skills, "capabilities", "streaming",
                  facts->streams, "pushNotifications", facts->pushes, "extensions",
                  json_array_size(extensions) ? extensions : NULL);
    json_decref(extensions);
    return card;
}

void dialect_add_security(json_t *card, const struct card_facts *facts, const char *key)
{
    if (!facts->knows_token)
        return;
    json_object_set_new(
        card, "securitySchemes",
        facts->is_proto
            ? json_pack("{s{s{ss}}}", "bearer", "httpAuthSecurityScheme", "scheme", "Bearer")
            : json_pack("{s{ss ss}}", "bearer", "type", "http", "scheme", "bearer"));
    if (!facts->demands_token)
        return;
    json_object_set_new(card, key,
                        facts->is_proto
                            ? json_pack("[{s{s{s[s]}}}]", "schemes", "bearer", "list", "echo")
                            : json_pack("[{s[]}]", "bearer"));
}

const json_t *dialect_task_id_in(const json_t *params)
{
    return json_object_get(params, "id");
}

bool dialect_check_task_id(const json_t *id, struct error *error)
{
    return json_string_length(id) ||
           error_set(error, "the task's id is missing, or is not a string");
}

bool dialect_check_id(const json_t *id, struct error *error)
{
    return json_is_string(id) || json_is_integer(id) ||
           error_set(error, "id must be a string or a whole number");
}

/* What a part lacks, or NULL. */
static const char *part_needs(const json_t *part)
{
    if (jsonx_is(part, "kind", "text"))
        return jsonx_text(part, "text") ? NULL : "text, a string";
    if (jsonx_is(part, "kind", "data"))
        return json_is_object(json_object_get(part, "data")) ? NULL : "data, an object";
    if (jsonx_is(part, "kind", "file"))
        return jsonx_text(part, "file.bytes") || jsonx_text(part, "file.uri")
                   ? NULL
                   : "file.bytes or file.uri";
    return "a kind of text, data or file";
}

bool dialect_check_message(const json_t *message, struct error *error)
{
    if (!jsonx_is(message, "kind", "message"))
        return error_set(error, "params.message must be an object whose kind is \"message\"");
    if (!jsonx_span(json_object_get(message, "messageId")).size)
        return error_set(error, "params.message.messageId is missing, or is not a string");
    const json_t *metadata = json_object_get(message, "metadata");
    if (metadata && !json_is_object(metadata))
        return error_set(error, "params.message.metadata must be an object");
    const json_t *parts = json_object_get(message, "parts");
    if (!json_is_array(parts))
        return error_set(error, "params.message.parts must be an array");
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const char *need = part_needs(json_array_get(parts, i));
        if (need)
            return error_set(error, "params.message.parts[%zu] needs %s", i, need);
    }
    return true;
}
