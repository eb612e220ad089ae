#include "harness/target/plan/client.h"

#include "harness/scenario/expand.h"
#include "harness/scenario/texts.h"
#include "harness/target/plan/plan_stream.h"

static void add_turn(json_t *history, bool is_users, struct span text)
{
    json_array_append_new(history,
                          json_pack("{ss s[{ss so}]}", "role", is_users ? "user" : "assistant",
                                    "parts", "type", "text", "text", jsonx_string(text)));
}

/* Takes `earlier`. */
static void put_before_history(json_t *plan, json_t *earlier)
{
    json_array_extend(earlier, json_object_get(plan, "history"));
    json_object_set_new(plan, "history", earlier);
}

static void add_filler_history(json_t *plan, const struct yamlx *node)
{
    json_t *filler = yamlx_to_json(node), *history = json_array();
    struct span fill = jsonx_span(json_object_get(filler, "fill"));
    size_t chars = (size_t)jsonx_integer(filler, "chars_each", 0);
    for (int64_t number = 1; number <= jsonx_integer(filler, "turns", 0); number++) {
        struct buf text = {0};
        buf_printf(&text, "turn-%lld ", (long long)number);
        texts_add_fill(&text, fill.size ? fill : span_of("x"),
                       chars > text.size ? chars - text.size : 0);
        add_turn(history, number % 2, buf_span(&text));
        buf_release(&text);
    }
    put_before_history(plan, history);
    json_decref(filler);
}

/* Continuing */

/* Few plans are continued, so the body is not parsed until one is. */
void client_remember(struct front_call *call)
{
    if (yamlx_get(call->step, "request"))
        return;
    json_object_update_new(call->memory,
                           json_pack("{so so so so}", "body",
                                     json_stringn_nocheck(buf_text(&call->body), call->body.size),
                                     "answer", plan_stream_answer(&call->stream), "summaries",
                                     event_stream_data(&call->stream, "compaction-summary"),
                                     "calls", event_stream_data(&call->stream, "task.finished")));
}

static void add_kept_history(const json_t *memory, json_t *plan)
{
    struct error not_json;
    json_t *last = jsonx_parse(jsonx_span(json_object_get(memory, "body")), &not_json);
    const json_t *summaries = json_object_get(memory, "summaries");
    const json_t *frame = json_array_get(summaries, json_array_size(summaries) - 1);
    const json_t *sent = json_object_get(last, "history");

    json_t *history = json_array();
    for (size_t i = (size_t)jsonx_integer(frame, "messages_compacted", 0);
         i < json_array_size(sent); i++)
        json_array_append(history, json_array_get(sent, i));
    add_turn(history, true, jsonx_span(json_object_get(last, "question")));
    add_turn(history, false, jsonx_span(json_object_get(memory, "answer")));
    put_before_history(plan, history);

    json_t *summary = json_object_get(frame ? frame : last, frame ? "summary" : "prior_summary");
    if (json_is_string(summary))
        json_object_set(plan, "prior_summary", summary);
    json_decref(last);
}

/* It pays an agent that asks for payment and can take one. */
static void add_resume(const struct front_call *call, const json_t *frame, json_t *resume)
{
    const char *name = jsonx_text(frame, "agent");
    if (!name || !json_object_get(frame, "resume"))
        return;
    struct error takes_none;
    const struct front_agent *agent = front_agent_named(call->agents, call->agent_count, name);
    json_t *payment = agent && json_object_get(frame, "payment")
                          ? mock_agent_make_payment(agent->mock, NULL, &takes_none)
                          : NULL;
    json_object_set_new(
        resume, name,
        json_pack("{sO so*}", "from", json_object_get(frame, "resume"), "payment", payment));
}

static void continue_plan(const struct front_call *call, bool resumes, json_t *plan)
{
    add_kept_history(call->memory, plan);
    json_t *resume = json_object();
    const json_t *calls = json_object_get(call->memory, "calls");
    for (size_t i = 0; resumes && i < json_array_size(calls); i++)
        add_resume(call, json_array_get(calls, i), resume);
    if (json_object_size(resume) > 0)
        json_object_set(plan, "resume", resume);
    json_decref(resume);
}

/* The body */

static bool list_agent(const struct front_call *call, const struct front_agent *agent, json_t *plan,
                       struct error *error)
{
    const struct yamlx *written = yamlx_get(agent->spec, "catalog");
    if (written && yamlx_type(written) == JSON_FALSE)
        return true;
    struct yamlx *expanded = written ? expand_captures(written, call->captures, error) : NULL;
    if (written && !expanded)
        return false;

    json_t *entry =
        json_pack("{ss ss s[{ss}]}", "name", agent->name, "endpoint", mock_agent_url(agent->mock),
                  "skills", "id", mock_agent_skill(agent->mock));
    json_t *patch = yamlx_to_json(expanded);
    jsonx_merge(entry, patch);
    json_decref(patch);
    yamlx_free(expanded);

    /* A plan whose `agents` is no list is wrong on purpose, and jansson then adds nothing. */
    if (!json_object_get(plan, "agents"))
        json_object_set_new(plan, "agents", json_array());
    json_array_append_new(json_object_get(plan, "agents"), entry);
    return true;
}

bool client_write_body(struct front_call *call, struct error *error)
{
    const struct yamlx *raw = yamlx_get(call->step, "request");
    const struct yamlx *question = yamlx_get(call->step, "send");
    json_t *body =
        question ? json_pack("{so}", "question", yamlx_to_json(question))
                 : yamlx_to_json(raw ? yamlx_get(raw, "body") : yamlx_get(call->step, "plan"));
    if (!body)
        return true;

    const struct yamlx *filler = yamlx_get(call->step, "filler_history");
    if (filler)
        add_filler_history(body, filler);
    const struct yamlx *continues = yamlx_get(call->step, "continues");
    if (continues && json_object_size(call->memory) > 0)
        continue_plan(call, span_is(yamlx_span(continues), "resume"), body);
    bool ok = true;
    for (size_t i = 0; ok && !raw && i < call->agent_count; i++)
        ok = list_agent(call, &call->agents[i], body, error);
    front_call_set_body(call, body);
    json_decref(body);
    return ok;
}
