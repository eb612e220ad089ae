#include "src/plan/request/agents.h"

#include <ctype.h>
#include <string.h>

#include "src/base/crypto.h"
#include "src/net/url.h"

static const char *read_name(struct field field)
{
    const char *name = field_text(field);
    if (name && strlen(name) > PLAN_MAX_NAME_BYTES)
        field_flaw(&field, "is longer than the limit of %d bytes", PLAN_MAX_NAME_BYTES);
    return name;
}

static bool has_control(const char *text)
{
    while (*text && !iscntrl((unsigned char)*text))
        text++;
    return *text;
}

static const char *read_endpoint(struct field field)
{
    const char *url = field_text(field);
    if (url && !url_is_http(url))
        field_flaw(&field, "expected an http or https URL, with a valid host and port");
    return url;
}

/* A token goes into a header. No message quotes it. */
static const char *checked_token(const struct field *field, const char *token)
{
    if (token && has_control(token))
        field_flaw(field, "the token holds a control character, such as a line break");
    return token;
}

/* The refusal is the same whether or not the variable exists. */
static void read_variable(struct plan_auth *auth, struct field field, const json_t *variables)
{
    auth->variable = field_text(field);
    if (!auth->variable)
        return;
    const json_t *value = json_object_get(variables, auth->variable);
    if (!value)
        field_flaw(&field, "names a variable that is not in the gateway's setting "
                           "gateway.agents.allowedEnvVars");
    auth->token = checked_token(&field, json_string_value(value));
}

static void read_auth(struct plan_auth *auth, struct field field, const json_t *variables)
{
    if (!field_is(&field, JSON_OBJECT))
        return;
    struct field type = field_required(&field, "type");
    struct span word = field_span(type);
    if (span_is(word, "bearer")) {
        struct field token = field_required(&field, "token");
        auth->type = PLAN_AUTH_BEARER;
        auth->token = checked_token(&token, field_text(token));
    } else if (span_is(word, "bearer_env")) {
        auth->type = PLAN_AUTH_BEARER_ENV;
        read_variable(auth, field_required(&field, "envVar"), variables);
    } else if (span_is(word, "did_signed")) {
        auth->type = PLAN_AUTH_DID_SIGNED;
        read_variable(auth, field_optional(&field, "tokenEnvVar"), variables);
    } else if (word.data && !span_is(word, "none")) {
        field_flaw(&type, "expected none, bearer, bearer_env or did_signed");
    }
}

static const char *read_key(struct field field)
{
    const char *text = field_text(field);
    struct buf key = {0};
    if (text && (!crypto_base58_decode(&key, span_of(text)) || key.size != ED25519_KEY_BYTES))
        field_flaw(&field, "expected an Ed25519 public key: %d bytes in base58", ED25519_KEY_BYTES);
    buf_release(&key);
    return text;
}

static bool read_flag(struct field field)
{
    return field_is(&field, JSON_TRUE) && json_is_true(field.value);
}

static void read_trust(struct plan_trust *trust, struct field field)
{
    if (!field_is(&field, JSON_OBJECT))
        return;
    trust->verify_did = read_flag(field_optional(&field, "verifyDID"));
    trust->require_signature = read_flag(field_optional(&field, "requireSignature"));
    trust->pinned_did = field_text(field_optional(&field, "pinnedDID"));
    trust->pinned_key = read_key(field_optional(&field, "pinnedKey"));
}

static void read_skill(struct plan_skill *skill, struct field field)
{
    if (!field_is(&field, JSON_OBJECT))
        return;
    skill->id = read_name(field_required(&field, "id"));
    skill->description = field_span(field_optional(&field, "description"));
    skill->input_schema = field_optional(&field, "inputSchema").value;
    skill->output_modes = field_texts(field_optional(&field, "outputModes"));
    skill->tags = field_texts(field_optional(&field, "tags"));
}

/* *room is how many more skills the request may have. */
static void read_skills(struct plan_agent *agent, struct field field, size_t *room)
{
    if (!field_is(&field, JSON_ARRAY))
        return;
    if (json_array_size(field.value) > *room) {
        field_flaw(&field, "passes the limit of %d skills for all agents", PLAN_MAX_SKILLS);
        return;
    }
    agent->skill_count = json_array_size(field.value);
    agent->skills = mem_alloc(agent->skill_count * sizeof *agent->skills);
    *room -= agent->skill_count;
    for (size_t i = 0; i < agent->skill_count; i++)
        read_skill(&agent->skills[i], field_item(&field, i));
}

void request_read_agents(struct plan_request *request, const struct field *root,
                         const json_t *variables)
{
    struct field list = field_optional(root, "agents");
    if (!field_is(&list, JSON_ARRAY))
        return;
    if (json_array_size(list.value) > PLAN_MAX_AGENTS) {
        field_flaw(&list, "passes the limit of %d agents", PLAN_MAX_AGENTS);
        return;
    }
    request->agent_count = json_array_size(list.value);
    request->agents = mem_alloc(request->agent_count * sizeof *request->agents);
    size_t room = PLAN_MAX_SKILLS;
    for (size_t i = 0; i < request->agent_count; i++) {
        struct plan_agent *agent = &request->agents[i];
        struct field field = field_item(&list, i);
        if (!field_is(&field, JSON_OBJECT))
            continue;
        agent->name = read_name(field_required(&field, "name"));
        agent->endpoint = read_endpoint(field_required(&field, "endpoint"));
        read_auth(&agent->auth, field_optional(&field, "auth"), variables);
        read_trust(&agent->trust, field_optional(&field, "trust"));
        read_skills(agent, field_optional(&field, "skills"), &room);
    }
}
