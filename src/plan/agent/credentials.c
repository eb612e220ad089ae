#include "src/plan/agent/credentials.h"

#include "src/plan/io.h"
#include "src/proto/secrets.h"

#define PREFIX "transport: auth: "

struct credentials {
    struct io *io;
    struct identity *identity;
    const struct plan_auth *auth;
    char *hydra_token; /* a copy, since another plan may replace the identity's at any time */

    uint64_t fetch;
    int64_t asked_ms;
    void (*on_done)(void *arg, const char *error);
    void *arg;
};

static bool needs_hydra(const struct plan_auth *auth)
{
    return auth->type == PLAN_AUTH_DID_SIGNED && !auth->variable;
}

bool credentials_check(const struct identity *identity, const struct plan_auth *auth,
                       struct error *error)
{
    if (auth->type == PLAN_AUTH_DID_SIGNED && !identity_did(identity))
        return error_set(error, PREFIX "did_signed needs a gateway with an identity: set "
                                       "BINDU_GATEWAY_DID_SEED, _AUTHOR and _NAME");
    if (needs_hydra(auth) && !identity_token_url(identity))
        return error_set(error, PREFIX "did_signed needs a tokenEnvVar, or a gateway that is "
                                       "registered with Hydra");
    if (auth->variable && (!auth->token || !*auth->token))
        return error_set(error, PREFIX "the variable %s is not set", auth->variable);

    for (const char *c = auth->token; c && *c; c++) {
        if ((unsigned char)*c < ' ' || *c == 0x7F)
            return error_set(error, PREFIX "the token holds a control character");
    }
    return true;
}

struct credentials *credentials_new(struct io *io, struct identity *identity,
                                    const struct plan_auth *auth)
{
    struct credentials *credentials = mem_alloc(sizeof *credentials);

    *credentials = (struct credentials){.io = io, .identity = identity, .auth = auth};
    return credentials;
}

void credentials_free(struct credentials *credentials)
{
    if (!credentials)
        return;

    credentials_cancel(credentials);
    free(credentials->hydra_token);
    free(credentials);
}

static void take_token(struct credentials *credentials, char *token)
{
    free(credentials->hydra_token);
    credentials->hydra_token = token;
}

bool credentials_ready(struct credentials *credentials)
{
    if (!needs_hydra(credentials->auth))
        return true;

    const char *token = identity_token(credentials->identity, io_now_ms(credentials->io));
    if (token)
        take_token(credentials, mem_strdup(token));
    return token != NULL;
}

static void on_token(void *arg, const struct io_reply *reply)
{
    struct credentials *credentials = arg;
    struct hydra_token token;
    struct error error;

    if (reply->outcome != PLAN_CALL_COMPLETE) {
        error_set(&error, "%s", reply->error);
    } else if (hydra_read_token(reply->status, reply->body, &token, &error)) {
        identity_keep_token(credentials->identity, &token, credentials->asked_ms);
        take_token(credentials, token.text);
        credentials->on_done(credentials->arg, NULL);
        return;
    }
    error_prefix(&error, PREFIX "Hydra gave no token");
    credentials->on_done(credentials->arg, error.message);
}

void credentials_fetch(struct credentials *credentials,
                       void (*on_done)(void *arg, const char *error), void *arg)
{
    const struct identity *identity = credentials->identity;
    struct hydra_client client = identity_hydra_client(identity, identity_scope(identity));
    json_t *headers = json_pack("{ss ss}", "Content-Type", "application/x-www-form-urlencoded",
                                "Accept", "application/json");
    struct buf form = {0};

    hydra_add_token_request(&form, &client);
    struct plan_call call = {
        .method = "POST",
        .url = identity_token_url(identity),
        .headers = headers,
        .body = buf_span(&form),
        .timeout_ms = HYDRA_TIMEOUT_MS,
        .max_reply_bytes = HYDRA_MAX_REPLY_BYTES,
        .peer = PLAN_PEER_HYDRA,
        .purpose = "token",
    };
    credentials->on_done = on_done;
    credentials->arg = arg;
    credentials->asked_ms = io_now_ms(credentials->io);
    credentials->fetch = io_call(credentials->io, &call,
                                 (struct io_handler){.on_end = on_token, .arg = credentials});
    buf_release(&form);
    json_decref(headers);
}

void credentials_cancel(struct credentials *credentials)
{
    io_cancel(credentials->io, credentials->fetch);
}

static const char *token_of(const struct credentials *credentials)
{
    return needs_hydra(credentials->auth) ? credentials->hydra_token : credentials->auth->token;
}

void credentials_add(const struct credentials *credentials, json_t *headers, struct span body)
{
    const char *token = token_of(credentials);

    if (token)
        json_object_set_new(headers, "Authorization", jsonx_format("Bearer %s", token));
    if (credentials->auth->type == PLAN_AUTH_DID_SIGNED)
        identity_sign(credentials->identity, headers, body, io_now_ms(credentials->io));
}

json_t *credentials_redact(const struct credentials *credentials, json_t *value)
{
    struct secrets secrets = {0};

    secrets_add_token(&secrets, token_of(credentials));
    value = secrets_clean_json(&secrets, value);
    secrets_release(&secrets);
    return value;
}

void credentials_refused(struct credentials *credentials)
{
    if (credentials->hydra_token)
        identity_drop_token(credentials->identity, credentials->hydra_token);
}
