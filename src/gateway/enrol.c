#include "src/gateway/enrol.h"

#include <string.h>

#include "src/base/log.h"
#include "src/base/timestamp.h"
#include "src/gateway/config_file.h"
#include "src/net/http_client.h"
#include "src/net/url.h"

#define SEED "BINDU_GATEWAY_DID_SEED"
#define AUTHOR "BINDU_GATEWAY_AUTHOR"
#define NAME "BINDU_GATEWAY_NAME"
#define ADMIN_URL "BINDU_GATEWAY_HYDRA_ADMIN_URL"
#define TOKEN_URL "BINDU_GATEWAY_HYDRA_TOKEN_URL"
#define SCOPE "BINDU_GATEWAY_HYDRA_SCOPE"

/* Hydra's admin API, asked one thing at a time. */
struct admin {
    struct loop *loop;
    struct http_client *client;
    struct tls_files *tls;
    struct span url; /* with no final slash */

    int status;         /* of the last reply; 0 if there was none */
    json_t *body;       /* its JSON, or NULL */
    struct error error; /* the status in words, or why there was none */
};

/* Variables */

static bool check_together(const char *one, const char *other, struct error *error)
{
    if (config_variable(one) && !config_variable(other))
        return error_set(error, "%s is set, so %s must be too", one, other);
    if (!config_variable(one) && config_variable(other))
        return error_set(error, "%s is set, so %s must be too", other, one);
    return true;
}

/* The DID travels in a header, whose other bytes no two servers read alike. */
static bool check_printable(const char *name, struct error *error)
{
    for (const char *c = config_variable(name); c && *c; c++) {
        if (*c < ' ' || *c > '~')
            return error_set(error, "%s: expected printable ASCII", name);
    }
    return true;
}

static bool check_url(const char *name, struct error *error)
{
    if (!url_is_http(config_variable(name)))
        return error_set(error, "%s: expected an http or https URL", name);
    return check_printable(name, error);
}

static bool read_key(struct identity *identity, struct error *error)
{
    if (!check_together(SEED, AUTHOR, error) || !check_together(SEED, NAME, error) ||
        !check_printable(AUTHOR, error) || !check_printable(NAME, error))
        return false;
    if (!config_variable(SEED))
        return true;

    struct buf seed = {0};
    bool ok = crypto_base64_decode(&seed, span_trim(span_of(config_variable(SEED)))) &&
              seed.size == ED25519_KEY_BYTES;
    if (ok)
        identity_set_key(identity, buf_span(&seed), config_variable(AUTHOR), config_variable(NAME));
    buf_release(&seed);
    return ok || error_set(error, SEED ": expected %d bytes in base64", ED25519_KEY_BYTES);
}

/* Hydra */

static void on_reply(void *arg, const struct http_reply *reply)
{
    struct admin *admin = arg;

    struct error ignored;
    json_decref(admin->body);
    admin->body = jsonx_parse(buf_span(&reply->body), &ignored);
    admin->status = reply->outcome == HTTP_COMPLETE ? reply->status : 0;
    if (admin->status)
        error_set(&admin->error, "HTTP %d", admin->status);
    else
        admin->error = reply->error;
    loop_stop(admin->loop);
}

/* Sends a request and waits. Takes `json`, which may be NULL. Returns admin->status. */
static int ask(struct admin *admin, const char *method, const char *path, json_t *json,
               uint64_t timeout_ms)
{
    char *body = json ? jsonx_dump(json) : NULL;
    char *url = buf_format("%.*s%s", SPAN_ARGS(admin->url), path);
    struct headers headers = {0};

    if (body)
        headers_add(&headers, "Content-Type", "application/json");
    struct http_call_options call = {
        .method = method,
        .url = url,
        .headers = &headers,
        .body = span_of(body),
        .timeout_ms = timeout_ms,
        .max_reply_bytes = HYDRA_MAX_REPLY_BYTES,
        .tls = admin->tls,
        .on_end = on_reply,
        .arg = admin,
    };
    http_call_start(admin->client, &call);
    loop_run(admin->loop);
    headers_release(&headers);
    free(url);
    free(body);
    json_decref(json);
    return admin->status;
}

static bool register_client(struct admin *admin, const struct hydra_client *client,
                            struct error *error)
{
    json_t *registration =
        hydra_registration_new(client, timestamp_from_ms(timestamp_now_ms()).text);
    int status = ask(admin, "POST", "/admin/clients", registration, HYDRA_TIMEOUT_MS);

    /* 409: a replica with the same seed registered between the two requests. */
    return status == 200 || status == 201 || status == 409 ||
           error_set(error, ADMIN_URL ": cannot register the gateway: %s", admin->error.message);
}

/* Hydra gives a token only for what the client is registered with, whatever has been set since. */
static bool update_client(struct admin *admin, const char *path, const struct hydra_client *client,
                          struct error *error)
{
    json_t *update = hydra_update_new(client, admin->body);
    return !update || ask(admin, "PUT", path, update, HYDRA_TIMEOUT_MS) == 200 ||
           error_set(error,
                     ADMIN_URL
                     ": the gateway's client needs the scope \"%s\", the grant "
                     "client_credentials and client_secret_post, and cannot be updated: %s",
                     client->scope, admin->error.message);
}

static bool ensure_client(struct admin *admin, const struct hydra_client *client,
                          struct error *error)
{
    struct buf path = {0};
    bool ok;

    hydra_add_client_path(&path, client);
    int status = ask(admin, "GET", buf_text(&path), NULL, HYDRA_TIMEOUT_MS);
    if (status == 200)
        ok = update_client(admin, buf_text(&path), client, error);
    else if (status == 404)
        ok = register_client(admin, client, error);
    else
        ok = error_set(error, ADMIN_URL ": cannot look the gateway up: %s", admin->error.message);
    buf_release(&path);
    return ok;
}

static void warn(json_t *message)
{
    log_event(LOG_LEVEL_WARNING, "config", json_pack("{so}", "message", message));
}

static bool join_hydra(struct identity *identity, struct admin *admin, struct error *error)
{
    const char *scope = config_variable(SCOPE);
    struct hydra_client client =
        identity_hydra_client(identity, scope ? scope : HYDRA_DEFAULT_SCOPE);

    if (!ask(admin, "GET", "/health/alive", NULL, ENROL_PROBE_TIMEOUT_MS)) {
        warn(jsonx_format("Hydra does not answer, so until a restart did_signed needs a "
                          "tokenEnvVar: %s",
                          admin->error.message));
        return true;
    }
    if (!ensure_client(admin, &client, error))
        return false;
    identity_set_hydra(identity, config_variable(TOKEN_URL), client.scope);
    return true;
}

static bool read_hydra(struct identity *identity, struct loop *loop, struct tls_files *tls,
                       struct error *error)
{
    if (!config_variable(ADMIN_URL) && !config_variable(TOKEN_URL))
        return true;
    if (!identity_did(identity)) {
        warn(json_string("Hydra is not used, because " SEED " is not set"));
        return true;
    }
    if (!check_together(ADMIN_URL, TOKEN_URL, error) || !check_url(ADMIN_URL, error) ||
        !check_url(TOKEN_URL, error) || !check_printable(SCOPE, error))
        return false;

    struct admin admin = {
        .loop = loop,
        .client = http_client_new(loop),
        .tls = tls,
        .url = span_of(config_variable(ADMIN_URL)),
    };
    while (span_ends_with(admin.url, "/"))
        admin.url.size--;
    bool ok = join_hydra(identity, &admin, error);
    http_client_free(admin.client);
    json_decref(admin.body);
    return ok;
}

struct identity *enrol(struct loop *loop, struct tls_files *tls, struct error *error)
{
    struct identity *identity = identity_new();

    if (read_key(identity, error) && read_hydra(identity, loop, tls, error))
        return identity;
    identity_free(identity);
    return NULL;
}

void enrol_describe(const struct identity *identity, json_t *runtime, json_t *application)
{
    const char *did = identity_did(identity);
    struct span rest = span_of(did), author = {0};

    if (span_skip(&rest, "did:bindu:"))
        span_split(&rest, ':', &author);
    json_object_set_new(runtime, "did_signing_enabled", json_boolean(did));
    json_object_set_new(runtime, "hydra_integrated", json_boolean(identity_token_url(identity)));
    json_object_set_new(application, "gateway_did", did ? json_string(did) : json_null());
    json_object_set_new(application, "gateway_id",
                        did ? json_string(strrchr(did, ':') + 1) : json_null());
    json_object_set_new(application, "author", did ? jsonx_string(author) : json_null());
}
