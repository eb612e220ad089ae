/* An agent in Bindu's dialect: its card, and whether Bindu's gateway could use its answers. */
#include "harness/check/member.h"
#include "harness/check/tasks.h"

#define GATEWAY "Bindu's gateway"

static const struct check checks[] = {
    {"bindu.card",
     "The card has the members that Bindu requires",
     {[DIALECT_BINDU] = {LEVEL_MUST, "Bindu, AgentCard in types.py"}},
     "Add the member, with the type that Bindu's AgentCard gives it"},
    {"bindu.gateway-card",
     "The card is at /.well-known/agent.json of the origin, where Bindu's gateway looks",
     {[DIALECT_BINDU] = {LEVEL_SHOULD, GATEWAY}},
     "Serve it there too. Without it the gateway does not learn the agent's DID"},
    {"bindu.gateway-task",
     "Sending and getting give a task in the shape that Bindu's gateway accepts",
     {[DIALECT_BINDU] = {LEVEL_MUST, GATEWAY}},
     "Always answer with a task. Give its status a timestamp, and each message in its history a "
     "kind and all three ids"},
    {"bindu.gateway-output",
     "A completed task has its answer in an artifact, which is all that Bindu's gateway reads",
     {[DIALECT_BINDU] = {LEVEL_SHOULD, GATEWAY}},
     "Put the answer in a text or data part of an artifact, not only in the history or status",
     "give a --prompt that the agent completes"},
    {0},
};

/* The card */

static const struct member card_members[] = {
    {"id", TEXT | NEEDED},
    {"name", TEXT | NEEDED},
    {"description", TEXT | NEEDED},
    {"url", TEXT | NEEDED},
    {"version", TEXT | NEEDED},
    {"protocolVersion", TEXT | NEEDED},
    {"kind", TEXT | NEEDED},
    {"agentTrust", OBJECT | NEEDED},
    {"capabilities", OBJECT | NEEDED},
    {"capabilities.extensions", LIST},
    {"capabilities.streaming", FLAG},
    {"capabilities.pushNotifications", FLAG},
    {"skills", LIST | NEEDED},
    {"defaultInputModes", LIST | NEEDED},
    {"defaultOutputModes", LIST | NEEDED},
    {"numHistorySessions", NUMBER | NEEDED},
    {"extraData", OBJECT | NEEDED},
    {"debugMode", FLAG | NEEDED},
    {"debugLevel", NUMBER | NEEDED},
    {"monitoring", FLAG | NEEDED},
    {"telemetry", FLAG | NEEDED},
    {0},
};
static const struct member skill_members[] = {{"id", TEXT | NEEDED}, {"name", TEXT | NEEDED}, {0}};

static void probe_card(struct probe *probe)
{
    const struct agent *agent = probe->agent;
    const json_t *skills = json_object_get(agent->card, "skills");
    members_hold(probe, "bindu.card", agent->card_exchange, agent->card, card_members);
    for (size_t i = 0; i < json_array_size(skills); i++)
        members_hold(probe, "bindu.card", agent->card_exchange, json_array_get(skills, i),
                     skill_members);
}

static void probe_card_place(struct probe *probe)
{
    char *url = buf_format("%s/.well-known/agent.json", probe->agent->origin);
    struct draft draft = draft_of_url("GET", url);
    free(url);
    const struct exchange *got = wire_send(probe, &draft);
    if (view_turned_away(got) || got->status / 100 == 3)
        check_skip(probe, "bindu.gateway-card", "%s", view_outcome(got).text);
    else
        check_that(probe, "bindu.gateway-card", view_succeeded(got) && got->reply.json, got, NULL,
                   NULL, "%s", view_outcome(got).text);
}

/* Tasks. The gateway takes a null for a value of the wrong type, not for an absence. */

static const struct member task_members[] = {
    {"kind", WORD | NEEDED, .words = "task"},
    {"id", TEXT | NEEDED},
    {"contextId", TEXT | NEEDED},
    {"status.state", TEXT | NEEDED},
    {"status.timestamp", TEXT | NEEDED},
    {"history", LIST},
    {"artifacts", LIST},
    {"metadata", OBJECT},
    {0},
};
static const struct member message_members[] = {
    {"kind", WORD | NEEDED, .words = "message"},
    {"role", TEXT | NEEDED},
    {"parts", LIST | NEEDED},
    {"messageId", TEXT | NEEDED},
    {"taskId", TEXT | NEEDED},
    {"contextId", TEXT | NEEDED},
    {"metadata", OBJECT},
    {0},
};
static const struct member artifact_members[] = {
    {"artifactId", TEXT | NEEDED}, {"name", TEXT},
    {"description", TEXT},         {"parts", LIST},
    {"metadata", OBJECT},          {0},
};

static void look_at_part(struct probe *probe, const struct exchange *exchange, const json_t *part)
{
    const char *kind = jsonx_text(part, "kind");
    bool is_text = jsonx_is(part, "kind", "text");
    const struct member members[] = {
        {kind, (is_text ? TEXT : OBJECT) | NEEDED},
        {"metadata", OBJECT},
        {0},
    };
    if (is_text || jsonx_is(part, "kind", "data") || jsonx_is(part, "kind", "file"))
        members_hold(probe, "bindu.gateway-task", exchange, part, members);
    else
        check_fail(probe, "bindu.gateway-task", exchange, part, "kind",
                   "a part's `kind` is not text, data or file");
}

static void look_at_holders(struct probe *probe, const struct exchange *exchange,
                            const json_t *holders, const struct member *members)
{
    for (size_t i = 0; i < json_array_size(holders); i++) {
        const json_t *holder = json_array_get(holders, i), *parts = view_parts(holder);
        members_hold(probe, "bindu.gateway-task", exchange, holder, members);
        for (size_t j = 0; j < json_array_size(parts); j++)
            look_at_part(probe, exchange, json_array_get(parts, j));
    }
}

/* A result that is neither a task nor a message is left to send.result and get.same-task. */
static void on_exchange(struct probe *probe, const struct exchange *exchange)
{
    const json_t *result = exchange->reply.result;
    if (probe_dialect(probe) != DIALECT_BINDU || exchange->odd || !exchange->reply.item ||
        (exchange->operation != OP_SEND && exchange->operation != OP_GET))
        return;
    members_hold(probe, "bindu.gateway-task", exchange, result, task_members);
    look_at_holders(probe, exchange, json_object_get(result, "history"), message_members);
    look_at_holders(probe, exchange, json_object_get(result, "artifacts"), artifact_members);
}

static bool has_output(const json_t *task)
{
    const json_t *artifacts = json_object_get(task, "artifacts");
    for (size_t i = 0; i < json_array_size(artifacts); i++) {
        const json_t *parts = view_parts(json_array_get(artifacts, i));
        for (size_t j = 0; j < json_array_size(parts); j++) {
            const json_t *part = json_array_get(parts, j);
            if (json_string_length(json_object_get(part, "text")) || jsonx_given(part, "data"))
                return true;
        }
    }
    return false;
}

static void probe_output(struct probe *probe)
{
    const struct task *task = tasks_need(probe, TASK_FINISHED);
    if (task && task->state == STATE_COMPLETED && !check_is_broken(probe, "bindu.gateway-task"))
        check_that(probe, "bindu.gateway-output", has_output(task->json), task->latest, task->json,
                   "artifacts", "no artifact holds text or data");
}

static const struct probe_spec probes[] = {
    {probe_card, "bindu.card", .scope = SCOPE_CARD},
    {probe_card_place, "bindu.gateway-card", .scope = SCOPE_CARD},
    {probe_output, "bindu.gateway-task bindu.gateway-output", .shares = SHARES(TASK_FINISHED)},
    {0},
};

const struct topic bindu_topic = {checks, probes, .on_exchange = on_exchange};
