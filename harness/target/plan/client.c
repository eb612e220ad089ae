#include "harness/target/plan/client.h"

static void add_turn(json_t *history, const char *role, json_t *text)
{
    json_array_append_new(
        history, json_pack("{ss s[{ss so}]}", "role", role, "parts", "type", "text", "text", text));
}

json_t *client_remember(const struct step *step)
{
    struct error not_json;
    json_t *plan = jsonx_parse(buf_span(&step->request.body), &not_json);
    json_t *summaries = plan_stream_data(&step->stream, "compaction-summary");
    const json_t *frame = json_array_get(summaries, json_array_size(summaries) - 1);
    const json_t *sent = json_object_get(plan, "history");

    json_t *history = json_array();
    for (size_t i = (size_t)jsonx_integer(frame, "messages_compacted", 0);
         i < json_array_size(sent); i++)
        json_array_append(history, json_array_get(sent, i));
    add_turn(history, "user", jsonx_string(jsonx_span(json_object_get(plan, "question"))));
    add_turn(history, "assistant", plan_stream_answer(&step->stream));

    json_t *summary = json_object_get(frame ? frame : plan, frame ? "summary" : "prior_summary");
    json_t *memory = json_pack("{so sO* so}", "history", history, "prior_summary", summary, "calls",
                               plan_stream_data(&step->stream, "task.finished"));
    json_decref(summaries);
    json_decref(plan);
    return memory;
}

/* It pays an agent that asks for payment and can take one. */
static void add_resume(struct trial *trial, const json_t *frame, json_t *resume)
{
    const char *name = jsonx_text(frame, "agent");
    if (!name || !json_object_get(frame, "resume"))
        return;
    struct error takes_none;
    const struct trial_agent *agent = trial_find_agent(trial, name);
    json_t *payment = agent && json_object_get(frame, "payment")
                          ? mock_agent_make_payment(agent->mock, NULL, &takes_none)
                          : NULL;
    json_object_set_new(
        resume, name,
        json_pack("{sO so*}", "from", json_object_get(frame, "resume"), "payment", payment));
}

void client_continue(struct trial *trial, const json_t *memory, bool resumes, json_t *plan)
{
    if (!memory)
        return;
    json_t *history = json_copy(json_object_get(memory, "history"));
    json_array_extend(history, json_object_get(plan, "history"));
    json_object_set_new(plan, "history", history);
    if (json_is_string(json_object_get(memory, "prior_summary")))
        json_object_set(plan, "prior_summary", json_object_get(memory, "prior_summary"));

    json_t *resume = json_object();
    const json_t *calls = json_object_get(memory, "calls");
    for (size_t i = 0; resumes && i < json_array_size(calls); i++)
        add_resume(trial, json_array_get(calls, i), resume);
    if (json_object_size(resume) > 0)
        json_object_set(plan, "resume", resume);
    json_decref(resume);
}
