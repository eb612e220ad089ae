#include "harness/record/export.h"

#include "harness/record/outline.h"
#include "harness/record/script.h"
#include "harness/snapshot/completion.h"
#include "harness/snapshot/snapshot.h"
#include "harness/target/front_call.h"
#include "mocks/llm/api.h"
#include "src/base/file.h"

#define ORIGIN_START "${agents."
#define ORIGIN_END ".origin}"

/* Takes a value from the traffic, and returns one in which no text reads as a capture. */
static json_t *escape(json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        json_array_set_new(value, i, escape(json_incref(json_array_get(value, i))));
    const char *key;
    json_t *member;
    json_object_foreach (value, key, member) {
        json_object_set_new(value, key, escape(json_incref(member)));
    }
    if (!span_contains(jsonx_span(value), "${"))
        return value;
    struct buf text = {0};
    for (struct span rest = jsonx_span(value); rest.size > 0; rest = span_from(rest, 1))
        buf_add(&text, span_starts_with(rest, "${") ? span_of("$$") : span_slice(rest, 0, 1));
    json_decref(value);
    value = jsonx_string(buf_span(&text));
    buf_release(&text);
    return value;
}

static json_t *parse(struct span text)
{
    struct error not_json;
    return jsonx_parse(text, &not_json);
}

/* The LLM */

static json_t *describe_calls(const json_t *said)
{
    json_t *calls = json_array(), *call;
    size_t i;
    json_array_foreach (jsonx_get(said, "calls"), i, call) {
        json_t *arguments = jsonx_get(call, "arguments"), *with = parse(jsonx_span(arguments));
        json_array_append_new(calls, json_pack("{sO sO}", "call", jsonx_get(call, "name"), "with",
                                               json_is_object(with) ? with : arguments));
        json_decref(with);
    }
    return calls;
}

/* Takes `reply`, and gives its shortest spelling. */
static json_t *shorten(json_t *reply)
{
    json_t *calls = jsonx_get(reply, "calls");
    json_t *only = json_array_size(calls) == 1 ? json_array_get(calls, 0)
                   : calls                     ? calls
                                               : jsonx_get(reply, "text");
    if (json_object_size(reply) > 1 || !only)
        return reply;
    json_incref(only);
    json_decref(reply);
    return only;
}

static json_t *describe_reply(const struct fixture_exchange *exchange, bool keeps_usage)
{
    const struct fixture_response *response = &exchange->response;
    if (response->abandoned && !response->chunked)
        return json_pack("{ss ss}", "text", "", "then", "hang");
    json_t *said = completion_read(exchange->request.target, buf_span(&response->body)),
           *reply = json_object();
    json_t *calls = describe_calls(said), *message = jsonx_get(said, "error.message");
    const char *finish = jsonx_text(said, "finish");
    if (response->status != 200) {
        json_object_set_new(reply, "status", json_integer(response->status));
        json_object_set_new(reply, "retry_after", json_integer(0));
    } else if (!json_array_size(calls) || json_string_length(jsonx_get(said, "text"))) {
        json_object_set(reply, "text", jsonx_get(said, "text"));
    }
    if (response->status == 200 && jsonx_get(said, "reasoning"))
        json_object_set(reply, "reasoning", jsonx_get(said, "reasoning"));
    if (json_array_size(calls))
        json_object_set(reply, "calls", calls);
    if (json_is_string(message))
        json_object_set(reply, "message", message);
    if (response->status == 200 && (jsonx_get(said, "error") || !finish))
        json_object_set_new(reply, "then",
                            json_string(jsonx_get(said, "error") ? "error"
                                        : response->abandoned    ? "hang"
                                        : response->cut          ? "close"
                                                                 : "end"));
    else if (finish && strcmp(finish, "stop") != 0 && strcmp(finish, "tool_calls") != 0)
        json_object_set_new(reply, "finish", json_string(finish));
    if (keeps_usage && jsonx_get(said, "usage"))
        json_object_set(reply, "usage", jsonx_get(said, "usage"));
    json_decref(calls);
    json_decref(said);
    return shorten(reply);
}

/* Adds the arguments of parallel calls to a set. Some may start a conversation of their own. */
static void note_errands(json_t *errands, const json_t *reply)
{
    const json_t *calls = json_is_array(reply) ? reply : jsonx_get(reply, "calls");
    for (size_t i = 0; json_array_size(calls) > 1 && i < json_array_size(calls); i++) {
        const char *key;
        json_t *value;
        json_object_foreach (jsonx_get(json_array_get(calls, i), "with"), key, value) {
            if (json_is_string(value))
                json_object_set_new(errands, json_string_value(value), json_true());
        }
    }
}

/* Such conversations ask in any order, so their turns say which request they are for. Or NULL. */
static json_t *describe_when(const json_t *errands, const struct fixture_request *request)
{
    json_t *body = parse(buf_span(&request->body));
    struct llm_conversation *conversation = llm_api_read(request->target, body);
    const struct llm_message *last = llm_conversation_last(conversation, LLM_USER);
    const json_t *user = last ? last->text : NULL;
    json_int_t count = 0;
    for (size_t i = 0; i < conversation->message_count; i++)
        count += conversation->messages[i].role != LLM_SYSTEM;
    json_t *when = user && json_object_get(errands, json_string_value(user))
                       ? json_pack("{sO s{sI}}", "user", user, "messages", "count", count)
                       : NULL;
    llm_conversation_free(conversation);
    json_decref(body);
    return when;
}

/* A request that is no longer made may have been accepted as gone. */
static bool is_expected(const struct snapshots *snapshots, size_t number)
{
    char *title = buf_format(SNAPSHOT_LLM_TITLE "%zu", number);
    bool is_there = false;
    for (size_t i = 0; i < snapshots->count; i++)
        is_there |= strcmp(snapshots->items[i]->title, title) == 0;
    free(title);
    return is_there;
}

static json_t *describe_turns(const struct fixture *traffic, const struct snapshots *snapshots,
                              bool keeps_usage)
{
    json_t *turns = json_array(), *errands = json_object();
    for (size_t i = 0, number = 0; i < traffic->count; i++) {
        const struct fixture_exchange *exchange = &traffic->exchanges[i];
        if (strcmp(exchange->party, SNAPSHOTS_LLM_PARTY) != 0 || !is_expected(snapshots, ++number))
            continue;
        json_t *when = describe_when(errands, &exchange->request);
        json_t *reply = describe_reply(exchange, keeps_usage);
        note_errands(errands, reply);
        json_array_append_new(turns, json_pack("{so* so}", "when", when, "reply", reply));
    }
    json_decref(errands);
    return turns;
}

/* Steps */

static void add_unless_given(json_t *step, const char *key, json_t *value)
{
    if (!json_object_get(step, key))
        json_object_set_new(step, key, escape(json_incref(value)));
    json_decref(value);
}

static void describe_outcome(json_t *step, const struct front_call *call)
{
    json_t *finished = event_stream_data(&call->stream, "task.finished"), *endings = json_array(),
           *data;
    size_t i;
    json_array_foreach (finished, i, data) {
        json_array_append_new(endings, json_pack("{sO* sO*}", "agent", jsonx_get(data, "agent"),
                                                 "state", jsonx_get(data, "state")));
    }
    if (json_array_size(endings))
        add_unless_given(step, "frames",
                         json_pack("{s{sO}}", "task.finished", "includes", endings));
    add_unless_given(step, "answer", plan_front.answer(call));
    json_decref(endings);
    json_decref(finished);
}

static void describe_account(json_t *step, const json_t *account)
{
    json_t *ending = outline_ending(account), *value;
    const char *key;
    json_object_foreach (ending, key, value) {
        add_unless_given(step, key, json_incref(value));
    }
    if (jsonx_get(account, "answer"))
        add_unless_given(step, "answer", jsonx_share(jsonx_get(account, "answer")));
    json_decref(ending);
}

/* Fills in one or the other, as the target was a gateway or not. */
static bool read_reply(const struct fixture *traffic, struct front_call *call, json_t **account,
                       struct error *error)
{
    struct span reply = buf_span(&traffic->exchanges[0].response.body);
    if (!jsonx_get(traffic->source, SNAPSHOTS_FRONT))
        return plan_front.read(call, reply, error);
    *account = jsonx_parse(reply, error);
    return *account != NULL;
}

static bool export_step(const struct scenario *scenario, json_t *step, struct error *error)
{
    char *folder = scenario_file(scenario, jsonx_text(step, "recording"));
    char *path = file_join(folder, SNAPSHOTS_TRAFFIC);
    struct fixture traffic = {0};
    struct snapshots snapshots = {0};
    struct front_call call = {.is_stream = true};
    json_t *account = NULL;
    bool ok = fixture_load(&traffic, path, error) && snapshots_load(&snapshots, folder, error) &&
              (traffic.count > 0 || error_set(error, "%s has no exchanges", path)) &&
              read_reply(&traffic, &call, &account, error);
    if (ok) {
        /* A gateway may go by the token counts when it decides to compact. */
        json_t *summaries = event_stream_data(&call.stream, "compaction-summary");
        json_t *turns = describe_turns(&traffic, &snapshots, json_array_size(summaries) > 0);
        json_object_del(step, "recording");
        if (json_array_size(turns))
            add_unless_given(step, "llm", json_incref(turns));
        if (account)
            describe_account(step, account);
        else
            describe_outcome(step, &call);
        json_decref(turns);
        json_decref(summaries);
    }
    json_decref(account);
    event_stream_release(&call.stream);
    snapshots_release(&snapshots);
    fixture_release(&traffic);
    free(path);
    free(folder);
    return ok;
}

/* Agents. One that is replayed stands for an origin, and a scripted one for an endpoint. */

/* Splits "${agents.NAME.origin}PATH". */
static bool read_endpoint(const char *endpoint, struct span *name, const char **path)
{
    struct span rest = span_of(endpoint);
    if (!span_skip(&rest, ORIGIN_START) || !span_contains(rest, ORIGIN_END))
        return false;
    *name = span_slice(rest, 0, span_find(rest, span_of(ORIGIN_END)));
    *path = rest.data + name->size + strlen(ORIGIN_END);
    return true;
}

/* `hosts` maps a replayed agent to its paths, and each of those to the name of its script. */
static bool point_at_script(json_t *entry, json_t *hosts)
{
    struct span host;
    const char *path;
    if (!read_endpoint(jsonx_text(entry, "endpoint"), &host, &path))
        return false;
    json_t *paths = json_object_getn(hosts, host.data, host.size);
    if (!paths)
        return false;
    if (!json_object_get(paths, path))
        json_object_set_new(paths, path,
                            json_object_size(paths) ? jsonx_format("%.*s-%zu", SPAN_ARGS(host),
                                                                   json_object_size(paths) + 1)
                                                    : jsonx_string(host));
    const char *name = json_string_value(json_object_get(paths, path));
    if (jsonx_text(entry, "trust.pinnedDID"))
        json_object_set_new(jsonx_get(entry, "trust"), "pinnedDID",
                            jsonx_format("${agents.%s.did}", name));
    json_object_set_new(entry, "endpoint", jsonx_format("${agents.%s.url}", name));
    return true;
}

static void point_at_scripts(json_t *plan, json_t *hosts)
{
    size_t i;
    const char *name;
    json_t *entry;
    json_array_foreach (jsonx_get(plan, "agents"), i, entry) {
        point_at_script(entry, hosts);
    }
    json_object_foreach (jsonx_get(plan, "resume"), name, entry) {
        json_t *ticket = jsonx_get(entry, "from");
        if (point_at_script(ticket, hosts) && jsonx_get(ticket, "path"))
            json_object_set_new(ticket, "path", json_string("/${run}"));
    }
}

/* Loads the fixture of one of `mocks`, and takes that mock out. */
static bool take_fixture(const struct scenario *scenario, json_t *mocks, const char *name,
                         struct fixture *fixture, struct error *error)
{
    char *folder =
        scenario_fixture(scenario, jsonx_text(json_object_get(mocks, name), "fixture"), NULL);
    bool ok = fixture_load(fixture, folder, error);
    json_object_del(mocks, name);
    free(folder);
    return ok;
}

/* One that no plan names is assay.yaml's, and stays as it is there unless it got a message. */
static bool export_host(const struct scenario *scenario, json_t *agents, const char *host,
                        json_t *paths, struct error *error)
{
    struct fixture fixture = {0};
    json_t *listing =
        json_pack("{sO*}", "catalog", jsonx_get(json_object_get(agents, host), "catalog"));
    bool ok = take_fixture(scenario, agents, host, &fixture, error),
         is_named = json_object_size(paths) > 0;
    if (!is_named)
        json_object_set_new(paths, "", json_string(host));
    const char *path;
    json_t *name;
    json_object_foreach (ok ? paths : NULL, path, name) {
        json_t *agent = escape(export_agent(&fixture, json_object_size(paths) > 1 ? path : NULL));
        json_object_update(agent, listing);
        if (is_named || jsonx_get(agent, "replies"))
            json_object_set(agents, json_string_value(name), agent);
        json_decref(agent);
    }
    json_decref(listing);
    fixture_release(&fixture);
    return ok;
}

/* A new object with a key for each of `mocks` that is replayed. */
static json_t *find_replayed(json_t *mocks)
{
    json_t *replayed = json_object(), *spec;
    const char *name;
    json_object_foreach (mocks, name, spec) {
        if (jsonx_is(spec, "kind", "replay"))
            json_object_set_new(replayed, name, json_object());
    }
    return replayed;
}

static bool export_services(const struct scenario *scenario, json_t *services,
                            const struct yamlx *standing, struct error *error)
{
    json_t *replayed = find_replayed(services), *unused;
    const char *name;
    bool ok = true;
    json_object_foreach (replayed, name, unused) {
        struct fixture fixture = {0};
        ok = ok && take_fixture(scenario, services, name, &fixture, error);
        json_t *service = export_service(&fixture, yamlx_get(standing, name));
        if (service)
            json_object_set_new(services, name, escape(service));
        fixture_release(&fixture);
    }
    json_decref(replayed);
    return ok;
}

/* Whether each plan lists just the scenario's agents, in their order and in the same way. */
static bool has_one_catalog(json_t *agents, const json_t *steps)
{
    const json_t *listed = jsonx_get(steps, "0.plan.agents");
    bool has_one = json_array_size(listed) == json_object_size(agents);
    for (size_t i = 0; has_one && i < json_array_size(steps); i++)
        has_one = json_equal(listed, jsonx_get(json_array_get(steps, i), "plan.agents"));
    void *at = json_object_iter(agents);
    for (size_t i = 0; has_one && at; i++, at = json_object_iter_next(agents, at)) {
        char *endpoint = buf_format("${agents.%s.url}", json_object_iter_key(at));
        has_one = jsonx_is(json_array_get(listed, i), "endpoint", endpoint) &&
                  jsonx_get(json_array_get(listed, i), "skills");
        free(endpoint);
    }
    return has_one;
}

/* Says once, with each agent, what all the plans say of it. */
static void share_catalog(json_t *agents, json_t *steps)
{
    if (!has_one_catalog(agents, steps))
        return;
    size_t i = 0;
    const char *name;
    json_t *value;
    json_object_foreach (agents, name, value) {
        json_t *entry = json_array_get(jsonx_get(steps, "0.plan.agents"), i++);
        json_object_del(entry, "endpoint");
        if (jsonx_is(entry, "name", name))
            json_object_del(entry, "name");
        json_object_set(value, "catalog", entry);
    }
    json_array_foreach (steps, i, value) {
        json_object_del(json_object_get(value, "plan"), "agents");
    }
}

bool export_scenario(struct buf *out, const struct scenario *scenario, const char *workdir,
                     const struct yamlx *standing, struct error *error)
{
    json_t *root = yamlx_to_json(scenario->root), *agents = json_object_get(root, "agents");
    json_t *hosts = find_replayed(agents), *value;
    const char *name;
    bool ok = true;
    size_t i, recorded = 0;
    json_array_foreach (json_object_get(root, "steps"), i, value) {
        point_at_scripts(json_object_get(value, "plan"), hosts);
        if (ok && jsonx_text(value, "recording") && ++recorded)
            ok = export_step(scenario, value, error);
    }
    ok = ok && (recorded || error_set(error, "%s has no step with a `recording`", scenario->path));
    json_object_foreach (hosts, name, value) {
        ok = ok && export_host(scenario, agents, name, value, error);
    }
    ok = ok && export_services(scenario, json_object_get(root, "services"),
                               yamlx_get(standing, "services"), error);
    share_catalog(agents, json_object_get(root, "steps"));
    json_object_del(root, "ignore");
    json_object_del(json_object_get(root, "provider"), "fixture");
    for (const char *const *group = WORDS("agents", "services", "provider"); *group; group++)
        if (!json_object_size(json_object_get(root, *group)))
            json_object_del(root, *group);
    if (workdir)
        json_object_set_new(root, "workdir", jsonx_string(span_of(workdir)));
    if (ok)
        script_write(out, root, NULL);
    json_decref(hosts);
    json_decref(root);
    return ok;
}
