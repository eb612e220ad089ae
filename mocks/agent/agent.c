/* What all kinds of agent share: a port, an identity, a card, and sorting requests. */
#include "mocks/agent/agent.h"

#include <ctype.h>

#include "mocks/agent/behaviours/replay.h"
#include "mocks/agent/call.h"
#include "mocks/agent/faults/fault.h"
#include "mocks/agent/host.h"
#include "src/base/crypto.h"
#include "src/base/utf8.h"

struct mock_agent {
    struct mock_host host;
    json_t *spec;
    char *name;
    char *path; /* with no slash at its end, so the root is empty */
    char *url;
    char *did;

    const struct dialect *dialect;
    const struct agent_kind *kind;
    const struct fault *fault; /* may be NULL */
    void *state;
    struct task_store *tasks;
    struct identity *identity;
    size_t card_requests;
};

/* Cards */

static void add_extension(json_t *card, const char *uri)
{
    json_array_append_new(jsonx_get(card, "capabilities.extensions"),
                          json_pack("{ss sb}", "uri", uri, "required", false));
}

static json_t *new_card(const struct mock_agent *agent)
{
    const struct agent_identity identity = {agent->name, agent->url, agent->did,
                                            mock_agent_skill(agent),
                                            jsonx_text(agent->spec, "tenant")};
    json_t *card = agent->dialect->new_card(&identity);
    if (agent->dialect != &dialect_bindu && identity_signs(agent->identity))
        add_extension(card, agent->did);
    const char *extension = agent->kind->extension ? agent->kind->extension(agent->state) : NULL;
    if (extension)
        add_extension(card, extension);
    jsonx_merge(card, json_object_get(agent->spec, "card"));
    return card;
}

/* A2A 1.0 asks for caching headers. The next scenario may have another agent at this address. */
static void send_card(const struct mock_agent *agent, struct mock_exchange *exchange)
{
    if (agent->dialect == &dialect_1_0)
        mock_exchange_respond_cacheable(exchange, 0, new_card(agent));
    else
        mock_exchange_respond_json(exchange, 200, new_card(agent));
}

static void send_status(struct mock_exchange *exchange, int status, const char *text)
{
    mock_exchange_note(exchange, ", answered HTTP %d", status);
    mock_exchange_respond(exchange, status, "text/plain", span_of(text));
}

/* Deals with a request for the card if the spec says that it is not to arrive. */
static bool withhold_card(struct mock_agent *agent, struct mock_exchange *exchange)
{
    const json_t *card = json_object_get(agent->spec, "card");
    if (jsonx_is(agent->spec, "card", "hang")) {
        mock_exchange_note(exchange, ", not answered: hang");
        mock_exchange_end(exchange, MOCK_HANG);
    } else if (jsonx_is(agent->spec, "card", "flaky")) {
        if (agent->card_requests++)
            return false;
        send_status(exchange, 503, "Try again");
    } else if (card && !json_is_object(card)) {
        send_status(exchange, 404, "Not Found");
    } else {
        return false;
    }
    return true;
}

/* Requests */

/* Only the reference agent acts on a message that asks for a stream. */
static enum journal_kind kind_of_call(const struct mock_agent *agent, const char *rpc)
{
    bool streams = span_is(span_of(rpc), "message/stream") ||
                   span_is(span_of(rpc), dialect_1_0.methods.stream);
    return streams && agent->kind == &reference_kind ? JOURNAL_MESSAGE : dialect_operation(rpc);
}

static void start_entry(const struct mock_agent *agent, struct mock_exchange *exchange,
                        bool for_card)
{
    struct journal_entry *entry = mock_exchange_entry(exchange);
    if (!entry)
        return;
    const char *rpc = jsonx_text(mock_exchange_json(exchange), "method");
    agent_call_classify(exchange, for_card ? JOURNAL_CARD : kind_of_call(agent, rpc),
                        json_object_get(mock_exchange_json(exchange), "params"));
    if (rpc)
        mock_exchange_note(exchange, "%s", rpc);
    else
        mock_exchange_note(exchange, "%s %s", entry->request.method, entry->request.path);
}

/* The rest of `path` if it lies at or below the endpoint, where the endpoint is "/"; else NULL. */
static const char *below_endpoint(const struct mock_agent *agent, const char *path)
{
    struct span rest = span_of(path);
    if (!span_skip(&rest, agent->path))
        return NULL;
    if (!rest.size)
        return "/";
    return span_starts_with(rest, "/") ? rest.data : NULL;
}

/* Answers a request that is no POST, and returns false. */
static bool is_post(struct mock_exchange *exchange)
{
    if (span_is(span_of(mock_exchange_request(exchange)->method), "POST"))
        return true;
    mock_exchange_add_header(exchange, "Allow", "POST");
    send_status(exchange, 405, "Method Not Allowed");
    return false;
}

static void serve_call(struct mock_agent *agent, struct mock_exchange *exchange)
{
    struct agent_call call = {
        .exchange = exchange,
        .dialect = agent->dialect,
        .tasks = agent->tasks,
        .identity = agent->identity,
        .tenant = jsonx_text(agent->spec, "tenant"),
        .own_contexts = json_is_true(json_object_get(agent->spec, "own_contexts")),
    };
    if (is_post(exchange) && identity_admit(agent->identity, exchange))
        agent_call_dispatch(&call, agent->kind, agent->state);
}

static void serve_document(const struct mock_agent *agent, struct mock_exchange *exchange)
{
    if (is_post(exchange))
        identity_resolve(agent->identity, exchange);
}

static void tamper(void *arg, const char *tags, struct mock_reply *reply)
{
    const struct mock_agent *agent = arg;
    fault_apply(agent->fault, tags, reply);
}

static void tag(const struct mock_agent *agent, struct mock_exchange *exchange, bool for_card,
                struct span path)
{
    static const char *const operations[] = {[JOURNAL_OTHER] = "unknown",
                                             [JOURNAL_MESSAGE] = "send",
                                             [JOURNAL_POLL] = "get",
                                             [JOURNAL_CANCEL] = "cancel"};
    const char *operation =
        operations[dialect_operation(jsonx_text(mock_exchange_json(exchange), "method"))];
    if (for_card || span_is(path, IDENTITY_RESOLVE_PATH))
        operation = for_card ? "card" : "did";
    char *tags = buf_format("%s %s", operation, agent->dialect->name);
    mock_exchange_tag(exchange, tags);
    free(tags);
}

static void on_exchange(void *arg, struct mock_exchange *exchange)
{
    struct mock_agent *agent = arg;
    const struct http_request *request = mock_exchange_request(exchange);
    const char *below = below_endpoint(agent, request->path);
    struct span path = span_of(below ? below : request->path);
    bool for_card =
        span_is(span_of(request->method), "GET") &&
        (span_is(path, dialect_bindu.card_path) || span_is(path, dialect_0_3.card_path));
    const struct agent_host host = {json_object_get(agent->spec, "host"), agent->identity,
                                    agent->url, agent->path};
    mock_exchange_wait_for(exchange, json_object_get(host.spec, "wait_for"));
    if (agent_host_redirect(&host, exchange))
        return;
    start_entry(agent, exchange, for_card);
    tag(agent, exchange, for_card, path);
    if (for_card && !agent_host_admit_to_card(&host, exchange, below != NULL))
        return;

    const struct dialect *place =
        fault_is(agent->spec, "bindu.gateway-card") ? &dialect_0_3 : agent->dialect;
    bool for_own_card = for_card && (agent->kind->serve || span_is(path, place->card_path));
    if (for_own_card && withhold_card(agent, exchange))
        return;
    if (request->body_too_large)
        send_status(exchange, 413, mock_exchange_json_fault(exchange));
    else if (agent->kind->serve)
        agent->kind->serve(agent->state, exchange, path.data);
    else if (below && span_is(path, IDENTITY_RESOLVE_PATH))
        serve_document(agent, exchange);
    else if (agent->kind->route && (below || for_own_card))
        agent->kind->route(agent->state, exchange, path.data);
    else if (for_own_card)
        send_card(agent, exchange);
    else if (below && span_is(path, "/"))
        serve_call(agent, exchange);
    else
        agent_call_refuse_path(exchange, agent->dialect);
}

/* Life cycle */

static const struct agent_kind *find_kind(const json_t *spec)
{
    static const struct agent_kind *const kinds[] = {&echo_kind, &script_kind, &payment_kind,
                                                     &replay_kind};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (jsonx_is(spec, "kind", kinds[i]->name))
            return kinds[i];
    }
    return NULL;
}

/* YAML reads a bare 0.3 or 1.0 as a number. */
static const struct dialect *find_dialect(const json_t *spec)
{
    const json_t *name = json_object_get(spec, "dialect");
    if (json_is_number(name))
        return json_number_value(name) < 1 ? &dialect_0_3 : &dialect_1_0;
    if (jsonx_is(spec, "dialect", dialect_1_0.name))
        return &dialect_1_0;
    return jsonx_is(spec, "dialect", dialect_0_3.name) ? &dialect_0_3 : &dialect_bindu;
}

static char *did_from_name(const char *name)
{
    struct buf did = {0};
    buf_add_text(&did, "did:bindu:assay:");
    for (const char *c = name; *c; c++)
        buf_add_char(&did, isalnum((unsigned char)*c) ? *c : '_');
    buf_printf(&did, ":%s", crypto_uuid_from(span_of(name), 0).text);
    return buf_take(&did);
}

static bool check_options(const struct mock_agent_options *options, struct error *error)
{
    struct span path = span_of(options->path);
    if (!find_kind(options->spec))
        return error_set(error, "an agent's kind must be echo, script, payment or replay");
    if (path.size && !span_starts_with(path, "/"))
        return error_set(error, "an agent's path must start with a slash");
    if (!utf8_is_valid(span_of(options->name)) || !utf8_is_valid(path) ||
        !utf8_is_valid(span_of(options->did)))
        return error_set(error, "an agent's name, path and DID must be UTF-8");
    return true;
}

static bool start(struct mock_agent *agent, struct loop *loop,
                  const struct mock_agent_options *options, struct error *error)
{
    agent->host = (struct mock_host){
        .party = agent->name,
        .journal = options->journal,
        .wait_for = options->wait_for,
        .tls = options->tls,
        .handler = on_exchange,
        .tamper = agent->fault ? tamper : NULL,
        .arg = agent,
    };
    if (!mock_host_listen(&agent->host, loop, options->port, error))
        return false;
    agent->url = mock_host_url(&agent->host, agent->path);
    if (!agent->kind->start)
        return true;
    agent->state = agent->kind->start(agent, options, error);
    return agent->state != NULL;
}

static struct mock_agent *new_agent(struct loop *loop, const struct mock_agent_options *options,
                                    struct error *error)
{
    if (!check_options(options, error))
        return NULL;
    struct span path = span_of(options->path);
    while (span_ends_with(path, "/"))
        path.size--;
    struct mock_agent *agent = mem_alloc(sizeof *agent);
    agent->spec = jsonx_share(options->spec);
    agent->name = mem_strdup(options->name);
    agent->path = span_copy(path);
    agent->did = options->did ? mem_strdup(options->did) : did_from_name(options->name);
    agent->dialect = find_dialect(options->spec);
    agent->kind = find_kind(options->spec);
    if (agent->kind == &echo_kind && agent->dialect != &dialect_bindu)
        agent->kind = &reference_kind;
    if (jsonx_text(agent->spec, "fault"))
        agent->fault = fault_find(jsonx_text(agent->spec, "fault"), error);
    agent->tasks = task_store_new(options->name);
    agent->identity = identity_new(agent->spec, agent->name, agent->did);
    if (start(agent, loop, options, error))
        return agent;
    mock_agent_free(agent);
    return NULL;
}

struct mock_agent *mock_agent_new(struct loop *loop, const struct mock_agent_options *options,
                                  struct error *error)
{
    struct mock_agent_options whole = *options;
    json_t *spec = fault_complete_spec(options->spec, error);
    whole.spec = spec;
    struct mock_agent *agent = spec ? new_agent(loop, &whole, error) : NULL;
    json_decref(spec);
    return agent;
}

void mock_agent_free(struct mock_agent *agent)
{
    if (!agent)
        return;
    mock_host_release(&agent->host);
    if (agent->state)
        agent->kind->stop(agent->state);
    identity_free(agent->identity);
    task_store_free(agent->tasks);
    json_decref(agent->spec);
    free(agent->name);
    free(agent->path);
    free(agent->url);
    free(agent->did);
    free(agent);
}

struct agent_parts mock_agent_parts(const struct mock_agent *agent)
{
    return (struct agent_parts){agent->host.loop, agent->dialect, agent->identity, agent->fault};
}

const char *mock_agent_url(const struct mock_agent *agent)
{
    return agent->url;
}

const char *mock_agent_did(const struct mock_agent *agent)
{
    return agent->did;
}

const char *mock_agent_key(const struct mock_agent *agent)
{
    return identity_key(agent->identity);
}

const char *mock_agent_skill(const struct mock_agent *agent)
{
    const char *skill = jsonx_text(agent->spec, "skill");
    return skill ? skill : "say";
}

json_t *mock_agent_make_payment(struct mock_agent *agent, const json_t *step, struct error *error)
{
    if (agent->kind == &payment_kind)
        return payment_kind_make_payment(agent->state, step);
    error_set(error, "%s is not a payment agent", agent->name);
    return NULL;
}
