/* Ory Hydra 2.3, as far as Bindu uses it: clients, the client-credentials grant, and introspection.
 */
#include <inttypes.h>

#include "mocks/core/form.h"
#include "mocks/services/kind.h"
#include "src/base/crypto.h"
#include "src/base/timestamp.h"

#define DEFAULT_EXPIRES_IN_S 3600
#define DEFAULT_SCOPE "offline_access offline openid"
#define BASIC "client_secret_basic"
#define POST "client_secret_post"
#define MIN_SECRET_BYTES 6
#define MADE_SECRET_BYTES 26

struct hydra {
    json_t *clients; /* id to the client as it was registered */
    json_t *tokens;  /* token to what introspection says of it, the oldest first */
    uint64_t tokens_made;
};

static void set_default(json_t *client, const char *key, struct span text)
{
    if (!json_string_length(json_object_get(client, key)))
        json_object_set_new(client, key, jsonx_string(text));
}

/* What Hydra keeps of a registration. Left to its defaults, a client cannot get a token alone. */
static json_t *new_client(const json_t *registration)
{
    json_t *client = json_deep_copy(registration);
    set_default(client, "client_id", span_of(crypto_uuid().text));
    set_default(client, "client_secret",
                span_slice(span_of(crypto_uuid().text), 0, MADE_SECRET_BYTES));
    set_default(client, "scope", span_of(DEFAULT_SCOPE));
    set_default(client, "token_endpoint_auth_method", span_of(BASIC));
    if (!jsonx_given(client, "grant_types"))
        json_object_set_new(client, "grant_types", json_array());
    return client;
}

/* A secret alone stands for a client as Bindu registers them, which may have any scope. */
static json_t *new_known_client(const char *id, json_t *spec)
{
    json_t *client =
        json_is_object(spec)
            ? new_client(spec)
            : json_pack("{sO ss s[s] ss}", "client_secret", spec, "scope", "*", "grant_types",
                        "client_credentials", "token_endpoint_auth_method", POST);
    json_object_set_new(client, "client_id", json_string(id));
    return client;
}

static void *start(const json_t *spec)
{
    struct hydra *hydra = mem_alloc(sizeof *hydra);
    hydra->clients = json_object();
    hydra->tokens = json_object();
    const char *id;
    json_t *client;
    json_object_foreach (json_object_get(spec, "registered"), id, client)
        json_object_set_new(hydra->clients, id, new_known_client(id, client));
    return hydra;
}

static void stop(void *state)
{
    struct hydra *hydra = state;
    json_decref(hydra->clients);
    json_decref(hydra->tokens);
    free(hydra);
}

static json_t *find(const json_t *table, const json_t *key)
{
    struct span name = jsonx_span(key);
    return name.data ? json_object_getn(table, name.data, name.size) : NULL;
}

/* Answers with an OAuth error, and returns false. */
PRINTF_LIKE(4, 5)
static bool refuse(const struct service_call *call, int status, const char *code,
                   const char *format, ...)
{
    struct buf why = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&why, format, args);
    va_end(args);
    service_respond(call->exchange, status,
                    json_pack("{ss ss}", "error", code, "error_description", buf_text(&why)));
    buf_release(&why);
    return false;
}

static bool admit_form(const struct service_call *call)
{
    if (mock_exchange_request(call->exchange)->body.size > SERVICE_MAX_FORM_BYTES)
        return refuse(call, 413, "invalid_request", "The form is over %d bytes.",
                      SERVICE_MAX_FORM_BYTES);
    return call->form ||
           refuse(call, 400, "invalid_request",
                  "The body must be a form, sent as application/x-www-form-urlencoded.");
}

static void report_health(const struct service_call *call)
{
    service_respond(call->exchange, 200, json_pack("{ss}", "status", "ok"));
}

/* Clients */

/* The client that the path names; or NULL, and the request has been answered. */
static json_t *find_named(const struct service_call *call)
{
    const struct hydra *hydra = call->state;
    json_t *id = form_decode_segment(call->rest);
    json_t *client = find(hydra->clients, id);
    json_decref(id);
    if (!client)
        refuse(call, 404, "Unable to locate the resource", "There is no such client.");
    return client;
}

static void show(const struct service_call *call, int status, json_t *client, bool with_secret)
{
    json_t *shown = json_copy(client);
    if (!with_secret || jsonx_is(client, "token_endpoint_auth_method", "none"))
        json_object_del(shown, "client_secret");
    service_respond(call->exchange, status, shown);
}

static void look_up(const struct service_call *call)
{
    json_t *client = find_named(call);
    if (client)
        show(call, 200, client, false);
}

static bool has_right_types(const json_t *registration)
{
    static const char *const texts[] = {"client_id", "client_secret", "scope",
                                        "token_endpoint_auth_method"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (jsonx_given(registration, texts[i]) && !jsonx_text(registration, texts[i]))
            return false;
    }
    const json_t *grants = jsonx_given(registration, "grant_types");
    return json_is_object(registration) && (!grants || json_is_array(grants));
}

static bool admit_registration(const struct service_call *call)
{
    const json_t *registration = mock_exchange_json(call->exchange);
    size_t secret_bytes = json_string_length(json_object_get(registration, "client_secret"));
    if (mock_exchange_request(call->exchange)->body.size > HYDRA_MAX_CLIENT_BYTES ||
        jsonx_weight(registration) > HYDRA_MAX_CLIENT_BYTES)
        return refuse(call, 413, "invalid_client_metadata", "The client takes over %d bytes.",
                      HYDRA_MAX_CLIENT_BYTES);
    if (!has_right_types(registration))
        return refuse(call, 400, "The request was malformed or contained invalid parameters", "%s",
                      registration ? "A member has the wrong type."
                                   : mock_exchange_json_flaw(call->exchange));
    return secret_bytes == 0 || secret_bytes >= MIN_SECRET_BYTES ||
           refuse(call, 400, "invalid_client_metadata", "A client_secret needs %d characters.",
                  MIN_SECRET_BYTES);
}

static void register_client(const struct service_call *call)
{
    struct hydra *hydra = call->state;
    if (!admit_registration(call))
        return;
    json_t *client = new_client(mock_exchange_json(call->exchange));
    struct span id = jsonx_span(json_object_get(client, "client_id"));
    if (json_object_getn(hydra->clients, id.data, id.size)) {
        refuse(call, 409,
               "Unable to insert or update resource because a resource with that value exists "
               "already",
               "A client has this id already.");
    } else if (json_object_size(hydra->clients) >= HYDRA_MAX_CLIENTS) {
        refuse(call, 507, "server_error", "The mock has room for only %d clients.",
               HYDRA_MAX_CLIENTS);
    } else {
        json_object_setn(hydra->clients, id.data, id.size, client);
        show(call, 201, client, true);
    }
    json_decref(client);
}

/* What the new registration leaves out goes back to its default, except the secret. */
static void update_client(const struct service_call *call)
{
    json_t *client = find_named(call);
    if (!client || !admit_registration(call))
        return;
    const json_t *registration = mock_exchange_json(call->exchange);
    bool has_secret = json_string_length(json_object_get(registration, "client_secret")) > 0;
    json_t *updated = new_client(registration);
    json_object_set(updated, "client_id", json_object_get(client, "client_id"));
    if (!has_secret)
        json_object_set(updated, "client_secret", json_object_get(client, "client_secret"));
    json_object_clear(client);
    json_object_update_new(client, updated);
    show(call, 200, client, has_secret);
}

/* Tokens */

static void issue(const struct service_call *call, const json_t *client)
{
    struct hydra *hydra = call->state;
    json_int_t now_s = timestamp_now_ms() / 1000;
    json_int_t life_s = jsonx_integer(call->spec, "expires_in", DEFAULT_EXPIRES_IN_S);
    json_t *id = json_object_get(client, "client_id");
    json_t *scope = json_object_get(call->form, "scope");
    json_t *granted = scope ? json_incref(scope) : json_string("");
    json_t *token = jsonx_format("token-%" PRIu64, ++hydra->tokens_made);
    if (json_object_size(hydra->tokens) == HYDRA_MAX_TOKENS)
        json_object_del(hydra->tokens, json_object_iter_key(json_object_iter(hydra->tokens)));
    json_object_set_new(hydra->tokens, json_string_value(token),
                        json_pack("{sb sO sO sO* sI sI ss ss}", "active", true, "client_id", id,
                                  "sub", id, "scope", scope, "iat", now_s, "exp", now_s + life_s,
                                  "token_type", "Bearer", "token_use", "access_token"));
    mock_exchange_add_header(call->exchange, "Cache-Control", "no-store");
    service_respond(call->exchange, 200,
                    json_pack("{so ss sI so}", "access_token", token, "token_type", "bearer",
                              "expires_in", life_s, "scope", granted));
}

/* {client_id, client_secret} from a Basic header, in which each is form-encoded; or NULL. */
static json_t *read_basic(const struct service_call *call)
{
    struct span value =
        span_of(headers_get(&mock_exchange_request(call->exchange)->headers, "Authorization"));
    size_t scheme_size = strlen("Basic ");
    struct buf pair = {0};
    json_t *credentials = NULL;
    if (span_is_ignoring_case(span_slice(value, 0, scheme_size), "Basic ") &&
        crypto_base64_decode(&pair, span_from(value, scheme_size))) {
        struct span secret = buf_span(&pair), id = {0};
        span_split(&secret, ':', &id);
        char *form =
            buf_format("client_id=%.*s&client_secret=%.*s", SPAN_ARGS(id), SPAN_ARGS(secret));
        credentials = form_decode(span_of(form));
        free(form);
    }
    buf_release(&pair);
    return credentials;
}

/* The client that is calling; or NULL, and the request has been answered. */
static const json_t *authenticate(const struct service_call *call)
{
    const struct hydra *hydra = call->state;
    json_t *basic = read_basic(call);
    const json_t *given = basic ? basic : call->form;
    const json_t *client = find(hydra->clients, json_object_get(given, "client_id"));
    const char *method = jsonx_text(client, "token_endpoint_auth_method");
    bool in_form = json_string_length(json_object_get(call->form, "client_secret")) > 0;
    bool ok = false;
    if (!json_string_length(json_object_get(given, "client_id")))
        refuse(call, 400, "invalid_request", "There is no client_id, in a header or in the form.");
    else if (client &&
             ((in_form && strcmp(method, POST) != 0) || (basic && strcmp(method, BASIC) != 0)))
        refuse(call, 401, "invalid_client", "The client's token_endpoint_auth_method is %s.",
               method);
    else if (span_is(span_of(method), "none"))
        refuse(call, 400, "invalid_grant", "A client with no secret cannot have this grant.");
    else if (!json_equal(json_object_get(client, "client_secret"),
                         json_object_get(given, "client_secret")))
        refuse(call, 401, "invalid_client", "No client has this id and secret.");
    else
        ok = true;
    json_decref(basic);
    return ok ? client : NULL;
}

/* Scopes are matched piece by piece between dots. A * is any piece, and at the end any rest. */
static bool scope_matches(struct span pattern, struct span scope)
{
    struct span wanted, piece = {0};
    while (span_split(&pattern, '.', &piece)) {
        if (!span_split(&scope, '.', &wanted) ||
            !(span_is(piece, "*") || span_equal(piece, wanted)))
            return false;
    }
    return scope.size == 0 || span_is(piece, "*");
}

static bool admit_scope(const struct service_call *call, const json_t *client)
{
    struct span asked = jsonx_span(json_object_get(call->form, "scope"));
    if (asked.size > HYDRA_MAX_SCOPE_BYTES)
        return refuse(call, 400, "invalid_scope", "The scope is over %d bytes.",
                      HYDRA_MAX_SCOPE_BYTES);
    for (struct span scope; span_split(&asked, ' ', &scope);) {
        struct span patterns = jsonx_span(json_object_get(client, "scope")), pattern;
        bool allowed = scope.size == 0;
        while (!allowed && span_split(&patterns, ' ', &pattern))
            allowed = scope_matches(pattern, scope);
        if (!allowed)
            return refuse(call, 400, "invalid_scope", "The client may not ask for the scope %.*s.",
                          SPAN_ARGS(scope));
    }
    return true;
}

/* The mock issues no codes or refresh tokens, so any that it is shown is invalid. */
static bool admit_grant(const struct service_call *call, const json_t *client)
{
    const json_t *grant = json_object_get(call->form, "grant_type");
    const json_t *grants = json_object_get(client, "grant_types");
    for (size_t i = 0; i < json_array_size(grants); i++) {
        if (json_equal(json_array_get(grants, i), grant))
            return span_is(jsonx_span(grant), "client_credentials") ||
                   refuse(call, 400, "invalid_grant", "No such code or token was issued.");
    }
    return refuse(call, 400, "unauthorized_client", "The client's grant_types lack this one.");
}

static void grant_token(const struct service_call *call)
{
    if (!admit_form(call))
        return;
    struct span grant = jsonx_span(json_object_get(call->form, "grant_type"));
    if (!span_is(grant, "client_credentials") && !span_is(grant, "authorization_code") &&
        !span_is(grant, "refresh_token")) {
        refuse(call, 400, "invalid_request", "The grant_type is missing or unknown.");
        return;
    }
    const json_t *client = authenticate(call);
    if (client && admit_scope(call, client) && admit_grant(call, client))
        issue(call, client);
}

static void introspect(const struct service_call *call)
{
    const struct hydra *hydra = call->state;
    if (!admit_form(call))
        return;
    const json_t *token = find(hydra->tokens, json_object_get(call->form, "token"));
    bool active = jsonx_integer(token, "exp", 0) > timestamp_now_ms() / 1000;
    service_respond(call->exchange, 200,
                    active ? jsonx_share(token) : json_pack("{sb}", "active", false));
}

const struct service_kind hydra_kind = {
    .name = "hydra",
    .routes =
        (const struct service_route[]){
            {"health", "GET", "/health/alive", report_health},
            {"health", "GET", "/health/ready", report_health},
            {"lookup", "GET", "/admin/clients/", look_up},
            {"register", "POST", "/admin/clients", register_client},
            {"update", "PUT", "/admin/clients/", update_client},
            {"token", "POST", "/oauth2/token", grant_token},
            {"introspect", "POST", "/admin/oauth2/introspect", introspect},
            {0},
        },
    .start = start,
    .stop = stop,
};
