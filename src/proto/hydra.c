#include "src/proto/hydra.h"

#include <string.h>

#include "src/net/url.h"

#define SECRET_LABEL "bindu-gateway-hydra-client-secret/v1"
#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define GRANT "client_credentials"
#define AUTH_METHOD "client_secret_post"
#define MAX_ERROR_CODE_BYTES 32

char *hydra_derive_secret(struct span seed)
{
    struct buf input = {0}, secret = {0};

    buf_add(&input, seed);
    buf_add_text(&input, SECRET_LABEL);
    struct sha256 digest = crypto_sha256(buf_span(&input));
    buf_release(&input);

    crypto_base64url_encode(&secret,
                            (struct span){(const char *)digest.bytes, sizeof digest.bytes});
    return buf_take(&secret);
}

/* As a form has it, with a plus for a space. */
static void add_form_value(struct buf *out, const char *text)
{
    for (struct span rest = span_of(text), word; span_split(&rest, ' ', &word);) {
        url_add_escaped(out, word);
        buf_add_text(out, word.data[word.size] ? "+" : "");
    }
}

void hydra_add_client_path(struct buf *out, const struct hydra_client *client)
{
    buf_add_text(out, "/admin/clients/");
    url_add_escaped(out, span_of(client->did));
}

json_t *hydra_registration_new(const struct hydra_client *client, const char *now)
{
    json_t *metadata =
        json_pack("{ss so ss ss sb ss}", "did", client->did, "public_key",
                  did_key_encode(&client->key), "key_type", "Ed25519", "verification_method",
                  DID_KEY_TYPE, "hybrid_auth", true, "registered_at", now);

    return json_pack("{ss ss ss s[s] s[s s] ss ss so}", "client_id", client->did, "client_secret",
                     client->secret, "client_name", client->name, "grant_types", GRANT,
                     "response_types", "code", "token", "scope", client->scope,
                     "token_endpoint_auth_method", AUTH_METHOD, "metadata", metadata);
}

/* By Hydra's default, "*" allows every scope, and "a.*" all that start with "a.". */
static bool allows_scope(struct span allowed, struct span scope)
{
    for (struct span word; span_split(&allowed, ' ', &word);) {
        bool is_wild = span_is(word, "*") || span_ends_with(word, ".*");
        size_t stem = word.size - 1;
        if (span_equal(word, scope) ||
            (is_wild && span_equal(span_slice(word, 0, stem), span_slice(scope, 0, stem))))
            return true;
    }
    return false;
}

static bool has_grant(const json_t *grants)
{
    for (size_t i = 0; i < json_array_size(grants); i++) {
        if (span_is(jsonx_span(json_array_get(grants, i)), GRANT))
            return true;
    }
    return false;
}

/* Nothing is taken away: a replica with other settings may share the client. */
json_t *hydra_update_new(const struct hydra_client *client, const json_t *registered)
{
    struct span allowed = jsonx_span(json_object_get(registered, "scope"));
    if (!allowed.data) /* Hydra always shows one, so there is no telling what this server wants */
        return NULL;
    struct buf scopes = {0};
    buf_add(&scopes, allowed);
    for (struct span rest = span_of(client->scope), scope; span_split(&rest, ' ', &scope);) {
        if (scope.size > 0 && !allows_scope(buf_span(&scopes), scope))
            buf_printf(&scopes, " %.*s", SPAN_ARGS(scope));
    }
    const json_t *old_grants = json_object_get(registered, "grant_types");
    json_t *grants = json_is_array(old_grants) ? json_deep_copy(old_grants) : json_array();
    if (!has_grant(grants))
        json_array_append_new(grants, json_string(GRANT));

    json_t *update = json_deep_copy(registered);
    json_object_update_new(update, json_pack("{so so ss}", "scope", jsonx_string(buf_span(&scopes)),
                                             "grant_types", grants, "token_endpoint_auth_method",
                                             AUTH_METHOD));
    buf_release(&scopes);
    if (json_equal(update, registered)) {
        json_decref(update);
        return NULL;
    }
    json_object_set_new(update, "client_secret", json_string(client->secret));
    return update;
}

void hydra_add_token_request(struct buf *out, const struct hydra_client *client)
{
    buf_add_text(out, "grant_type=" GRANT "&client_id=");
    add_form_value(out, client->did);
    buf_add_text(out, "&client_secret=");
    add_form_value(out, client->secret);
    buf_add_text(out, "&scope=");
    add_form_value(out, client->scope);
}

/* The error reaches the client and the LLM, and a server may echo the secret that it was sent. */
static bool refuse(int status, const json_t *reply, struct error *error)
{
    const char *code = jsonx_text(reply, "error");

    if (code && *code && strlen(code) <= MAX_ERROR_CODE_BYTES &&
        !code[strspn(code, LOWER_CASE "_")])
        return error_set(error, "HTTP %d (%s)", status, code);
    return error_set(error, "HTTP %d", status);
}

static bool read_grant(const json_t *reply, struct hydra_token *token, struct error *error)
{
    struct span text = jsonx_span(json_object_get(reply, "access_token"));
    const json_t *expires_in = json_object_get(reply, "expires_in");

    if (text.size == 0)
        return error_set(error, "the reply has no access_token");
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] < ' ' || text.data[i] > '~')
            return error_set(error, "the access_token is not printable ASCII");
    }
    if (!json_is_number(expires_in) || json_number_value(expires_in) < 0)
        return error_set(error, "the reply has no expires_in in seconds");

    double life_s = json_number_value(expires_in);
    if (life_s > HYDRA_MAX_TOKEN_LIFE_S)
        life_s = HYDRA_MAX_TOKEN_LIFE_S;
    *token = (struct hydra_token){.text = span_copy(text), .life_ms = (int64_t)(life_s * 1000)};
    return true;
}

bool hydra_read_token(int status, struct span body, struct hydra_token *token, struct error *error)
{
    struct error ignored;
    json_t *reply = jsonx_parse(body, &ignored);
    bool ok = status == 200 ? read_grant(reply, token, error) : refuse(status, reply, error);

    json_decref(reply);
    return ok;
}
