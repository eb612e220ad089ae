/* Ory Hydra, as far as Bindu uses it: clients, the client-credentials grant, and introspection. */
#include <inttypes.h>

#include "mocks/form.h"
#include "mocks/loose.h"
#include "mocks/service_kind.h"
#include "src/base/timestamp.h"

#define DEFAULT_EXPIRES_IN_S 3600

struct hydra {
    json_t *clients; /* id to the client as it was registered */
    json_t *tokens;  /* token to what introspection says of it, the oldest first */
    uint64_t tokens_made;
};

static void *start(const json_t *spec)
{
    struct hydra *hydra = mem_alloc(sizeof *hydra);
    hydra->clients = json_object();
    hydra->tokens = json_object();
    const char *id;
    json_t *secret;
    json_object_foreach (json_object_get(spec, "registered"), id, secret)
        json_object_set_new(hydra->clients, id,
                            json_pack("{ss sO}", "client_id", id, "client_secret", secret));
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
    service_respond(call->visit, status,
                    json_pack("{ss ss}", "error", code, "error_description", buf_text(&why)));
    buf_release(&why);
    return false;
}

static bool admit_form(const struct service_call *call)
{
    if (visit_request(call->visit)->body.size > SERVICE_MAX_FORM_BYTES)
        return refuse(call, 413, "invalid_request", "The form is over %d bytes.",
                      SERVICE_MAX_FORM_BYTES);
    return call->form ||
           refuse(call, 400, "invalid_request",
                  "The body must be a form, sent as application/x-www-form-urlencoded.");
}

static void report_health(const struct service_call *call)
{
    service_respond(call->visit, 200, json_pack("{ss}", "status", "ok"));
}

/* Clients */

static void look_up(const struct service_call *call)
{
    const struct hydra *hydra = call->state;
    json_t *id = form_decode_segment(call->rest);
    json_t *client = json_copy(find(hydra->clients, id));
    json_decref(id);
    if (!client) {
        refuse(call, 404, "not_found", "There is no such client.");
        return;
    }
    json_object_del(client, "client_secret");
    service_respond(call->visit, 200, client);
}

static void register_client(const struct service_call *call)
{
    struct hydra *hydra = call->state;
    const json_t *client = visit_json(call->visit);
    struct span id = jsonx_span(json_object_get(client, "client_id"));
    if (visit_request(call->visit)->body.size > HYDRA_MAX_CLIENT_BYTES ||
        loose_weight(client) > HYDRA_MAX_CLIENT_BYTES) {
        refuse(call, 413, "invalid_client_metadata", "The client takes over %d bytes.",
               HYDRA_MAX_CLIENT_BYTES);
    } else if (!client) {
        refuse(call, 400, "invalid_client_metadata", "%s", visit_json_fault(call->visit));
    } else if (!id.size || !jsonx_span(json_object_get(client, "client_secret")).size) {
        refuse(call, 400, "invalid_client_metadata", "It needs a client_id and a client_secret.");
    } else if (json_object_getn(hydra->clients, id.data, id.size)) {
        refuse(call, 409, "conflict", "A client has this id already.");
    } else if (json_object_size(hydra->clients) >= HYDRA_MAX_CLIENTS) {
        refuse(call, 507, "server_error", "The mock has room for only %d clients.",
               HYDRA_MAX_CLIENTS);
    } else {
        json_object_setn_new(hydra->clients, id.data, id.size, jsonx_share(client));
        service_respond(call->visit, 201, jsonx_share(client));
    }
}

/* Tokens */

static void issue(const struct service_call *call, const json_t *client)
{
    struct hydra *hydra = call->state;
    json_int_t now_s = timestamp_now_ms() / 1000;
    json_int_t life_s = jsonx_integer(call->spec, "expires_in", DEFAULT_EXPIRES_IN_S);
    json_t *id = json_object_get(client, "client_id");
    json_t *scope = json_object_get(call->form, "scope");
    json_t *token = jsonx_format("token-%" PRIu64, ++hydra->tokens_made);
    if (json_object_size(hydra->tokens) == HYDRA_MAX_TOKENS)
        json_object_del(hydra->tokens, json_object_iter_key(json_object_iter(hydra->tokens)));
    json_object_set_new(hydra->tokens, json_string_value(token),
                        json_pack("{sb sO sO sO* sI sI ss ss}", "active", true, "client_id", id,
                                  "sub", id, "scope", scope, "iat", now_s, "exp", now_s + life_s,
                                  "token_type", "Bearer", "token_use", "access_token"));
    visit_add_header(call->visit, "Cache-Control", "no-store");
    service_respond(call->visit, 200,
                    json_pack("{so ss sI sO*}", "access_token", token, "token_type", "bearer",
                              "expires_in", life_s, "scope", scope));
}

static void grant_token(const struct service_call *call)
{
    const struct hydra *hydra = call->state;
    const json_t *client = find(hydra->clients, json_object_get(call->form, "client_id"));
    if (!admit_form(call))
        return;
    if (json_string_length(json_object_get(call->form, "scope")) > HYDRA_MAX_SCOPE_BYTES)
        refuse(call, 400, "invalid_scope", "The scope is over %d bytes.", HYDRA_MAX_SCOPE_BYTES);
    else if (!jsonx_is(call->form, "grant_type", "client_credentials"))
        refuse(call, 400, "unsupported_grant_type", "The grant_type must be client_credentials.");
    else if (!json_equal(json_object_get(client, "client_secret"),
                         json_object_get(call->form, "client_secret")))
        refuse(call, 401, "invalid_client", "No client has this id and secret.");
    else
        issue(call, client);
}

static void introspect(const struct service_call *call)
{
    const struct hydra *hydra = call->state;
    if (!admit_form(call))
        return;
    const json_t *token = find(hydra->tokens, json_object_get(call->form, "token"));
    bool active = jsonx_integer(token, "exp", 0) > timestamp_now_ms() / 1000;
    service_respond(call->visit, 200,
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
            {"token", "POST", "/oauth2/token", grant_token},
            {"introspect", "POST", "/admin/oauth2/introspect", introspect},
            {0},
        },
    .start = start,
    .stop = stop,
};
