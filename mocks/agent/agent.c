/* What all kinds of agent share: a port, an identity, a card, and sorting requests. */
#include "mocks/agent/agent.h"

#include <ctype.h>

#include "mocks/agent/behaviours/replay.h"
#include "mocks/agent/call.h"
#include "mocks/agent/faults/fault.h"
#include "mocks/agent/host.h"
#include "mocks/loose.h"
#include "src/base/crypto.h"
#include "src/base/utf8.h"

struct mock_agent {
    struct visit_host host;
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
    loose_merge(card, json_object_get(agent->spec, "card"));
    return card;
}

/* A2A 1.0 asks for caching headers. The next scenario may have another agent at this address. */
static void send_card(const struct mock_agent *agent, struct visit *visit)
{
    if (agent->dialect == &dialect_1_0)
        visit_respond_cacheable(visit, 0, new_card(agent));
    else
        visit_respond_json(visit, 200, new_card(agent));
}

static void send_status(struct visit *visit, int status, const char *text)
{
    visit_note(visit, ", answered HTTP %d", status);
    visit_respond(visit, status, "text/plain", span_of(text));
}

/* Deals with a request for the card if the spec says that it is not to arrive. */
static bool withhold_card(struct mock_agent *agent, struct visit *visit)
{
    const json_t *card = json_object_get(agent->spec, "card");
    if (jsonx_is(agent->spec, "card", "hang")) {
        visit_note(visit, ", not answered: hang");
        visit_end(visit, VISIT_HANG);
    } else if (jsonx_is(agent->spec, "card", "flaky")) {
        if (agent->card_requests++)
            return false;
        send_status(visit, 503, "Try again");
    } else if (card && !json_is_object(card)) {
        send_status(visit, 404, "Not Found");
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

static void start_entry(const struct mock_agent *agent, struct visit *visit, bool for_card)
{
    struct journal_entry *entry = visit_entry(visit);
    if (!entry)
        return;
    const char *rpc = jsonx_text(visit_json(visit), "method");
    agent_call_classify(visit, for_card ? JOURNAL_CARD : kind_of_call(agent, rpc),
                        json_object_get(visit_json(visit), "params"));
    if (rpc)
        visit_note(visit, "%s", rpc);
    else
        visit_note(visit, "%s %s", entry->request.method, entry->request.path);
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
static bool is_post(struct visit *visit)
{
    if (span_is(span_of(visit_request(visit)->method), "POST"))
        return true;
    visit_add_header(visit, "Allow", "POST");
    send_status(visit, 405, "Method Not Allowed");
    return false;
}

static void serve_call(struct mock_agent *agent, struct visit *visit)
{
    struct agent_call call = {
        .visit = visit,
        .dialect = agent->dialect,
        .tasks = agent->tasks,
        .identity = agent->identity,
        .tenant = jsonx_text(agent->spec, "tenant"),
        .own_contexts = json_is_true(json_object_get(agent->spec, "own_contexts")),
    };
    if (is_post(visit) && identity_admit(agent->identity, visit))
        agent_call_dispatch(&call, agent->kind, agent->state);
}

static void serve_document(const struct mock_agent *agent, struct visit *visit)
{
    if (is_post(visit))
        identity_resolve(agent->identity, visit);
}

static void tamper(void *arg, const char *tags, struct visit_reply *reply)
{
    const struct mock_agent *agent = arg;
    fault_apply(agent->fault, tags, reply);
}

static void tag(const struct mock_agent *agent, struct visit *visit, bool for_card,
                struct span path)
{
    static const char *const operations[] = {[JOURNAL_OTHER] = "unknown",
                                             [JOURNAL_MESSAGE] = "send",
                                             [JOURNAL_POLL] = "get",
                                             [JOURNAL_CANCEL] = "cancel"};
    const char *operation = operations[dialect_operation(jsonx_text(visit_json(visit), "method"))];
    if (for_card || span_is(path, IDENTITY_RESOLVE_PATH))
        operation = for_card ? "card" : "did";
    char *tags = buf_format("%s %s", operation, agent->dialect->name);
    visit_tag(visit, tags);
    free(tags);
}

static void on_visit(void *arg, struct visit *visit)
{
    struct mock_agent *agent = arg;
    const struct http_request *request = visit_request(visit);
    const char *below = below_endpoint(agent, request->path);
    struct span path = span_of(below ? below : request->path);
    bool for_card =
        span_is(span_of(request->method), "GET") &&
        (span_is(path, dialect_bindu.card_path) || span_is(path, dialect_0_3.card_path));
    const struct agent_host host = {json_object_get(agent->spec, "host"), agent->identity,
                                    agent->url, agent->path};
    visit_wait_for(visit, json_object_get(host.spec, "wait_for"));
    if (agent_host_redirect(&host, visit))
        return;
    start_entry(agent, visit, for_card);
    tag(agent, visit, for_card, path);
    if (for_card && !agent_host_admit_to_card(&host, visit, below != NULL))
        return;

    const struct dialect *place =
        fault_is(agent->spec, "bindu.gateway-card") ? &dialect_0_3 : agent->dialect;
    bool for_own_card = for_card && (agent->kind->serve || span_is(path, place->card_path));
    if (for_own_card && withhold_card(agent, visit))
        return;
    if (request->body_too_large)
        send_status(visit, 413, visit_json_fault(visit));
    else if (agent->kind->serve)
        agent->kind->serve(agent->state, visit, path.data);
    else if (below && span_is(path, IDENTITY_RESOLVE_PATH))
        serve_document(agent, visit);
    else if (agent->kind->route && (below || for_own_card))
        agent->kind->route(agent->state, visit, path.data);
    else if (for_own_card)
        send_card(agent, visit);
    else if (below && span_is(path, "/"))
        serve_call(agent, visit);
    else
        agent_call_refuse_path(visit, agent->dialect);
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
    agent->host = (struct visit_host){
        .party = agent->name,
        .journal = options->journal,
        .gate = options->gate,
        .tls = options->tls,
        .handler = on_visit,
        .tamper = agent->fault ? tamper : NULL,
        .arg = agent,
    };
    if (!visit_host_listen(&agent->host, loop, options->port, error))
        return false;
    agent->url = visit_host_url(&agent->host, agent->path);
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
    visit_host_release(&agent->host);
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
