/* The echo agent: it repeats each message, unless the whole text is one of its prompts. */
#include "mocks/agent/behaviours/echo.h"

#define PROMPT_PREFIX "assay:"
#define WORK_DEFAULT_MS 2000

static void finish_long(void *arg)
{
    struct task *task = arg;
    bool has_begun = json_object_get(task->json, "artifacts") != NULL;
    task_add_chunk(task, task_text_parts(span_of("done")), has_begun, true);
    task_set_status(task, "completed", NULL);
}

void echo_finish_later(struct task *task, int64_t default_ms)
{
    if (!task->timer)
        task->timer = timer_new(task->agent->host.loop, finish_long, task);
    timer_start(task->timer, (uint64_t)jsonx_integer(task->agent->spec, "work_ms", default_ms));
}

static void run_long(struct task *task)
{
    task_add_chunk(task, task_text_parts(span_of("echo: ")), false, false);
    echo_finish_later(task, WORK_DEFAULT_MS);
}

static void give_parts(struct task *task)
{
    json_t *parts = task_text_parts(span_of("echo: one part of each kind"));
    json_array_append_new(parts, json_pack("{ss s{si}}", "kind", "data", "data", "answer", 42));
    json_array_append_new(parts,
                          json_pack("{ss s{ss ss ss}}", "kind", "file", "file", "bytes",
                                    "ZWNobw==", "name", "echo.txt", "mimeType", "text/plain"));
    json_array_append_new(
        parts, json_pack("{ss s{so ss ss}}", "kind", "file", "file", "uri",
                         jsonx_format("%s%s", task->agent->url, task->agent->dialect->card_path),
                         "name", "card.json", "mimeType", "application/json"));
    task_add_chunk(task, parts, false, true);
}

/* Each is a skill too. */
static const struct prompt prompts[] = {
    {"long", "Runs a long task, which can be canceled", .run = run_long},
    {"input", "Asks for more input, and repeats that", "input-required", "What shall I repeat?"},
    {"auth", "Asks for authorization, which any next message gives", "auth-required",
     "Send another message to authorize this."},
    {"fail", "Fails its task", "failed", "This task was asked to fail."},
    {"reject", "Rejects its task", "rejected", "This task was asked to be rejected."},
    {"message", "Answers with a message and no task", .text = "echo: a direct message"},
    {"parts", "Answers with text, data and files", "completed", .run = give_parts},
};

static void describe(const void *state, struct card_facts *card)
{
    (void)state;
    card->about_skill = "Repeats the text of a message";
    for (size_t i = 0; i < COUNT_OF(prompts); i++) {
        const char *id = prompts[i].name;
        json_array_append_new(card->more_skills,
                              json_pack("{ss ss ss s[ss] s[s+]}", "id", id, "name", id,
                                        "description", prompts[i].about, "tags", "mock", id,
                                        "examples", PROMPT_PREFIX, id));
    }
}

static const struct prompt *find_prompt(const struct call *call)
{
    const struct prompt *found = agent_serves_tck(call->agent) ? tck_find_prompt(call) : NULL;
    if (found)
        return found;
    json_t *heard = task_message_text(call->message);
    struct span text = jsonx_span(heard);
    bool is_special = span_skip(&text, PROMPT_PREFIX);
    for (size_t i = 0; is_special && i < COUNT_OF(prompts); i++) {
        if (span_is(text, prompts[i].name))
            found = &prompts[i];
    }
    json_decref(heard);
    return found;
}

static json_t *new_direct_reply(struct mock_agent *agent, const json_t *message, const char *text)
{
    json_t *context = json_object_get(message, "contextId");
    json_t *id = task_next_id(agent);
    return json_pack("{ss ss so so so}", "kind", "message", "role", "agent", "messageId", id,
                     "contextId", context ? json_incref(context) : task_next_id(agent), "parts",
                     task_text_parts(span_of(text)));
}

static void echo(struct task *task, const json_t *message, bool in_chunks)
{
    json_t *heard = task_message_text(message);
    struct buf text = {0};
    buf_add_text(&text, "echo: ");
    if (in_chunks) {
        task_add_chunk(task, task_text_parts(buf_span(&text)), false, false);
        buf_truncate(&text, 0);
    }
    buf_add(&text, jsonx_span(heard));
    task_add_chunk(task, task_text_parts(buf_span(&text)), in_chunks, true);
    task_set_status(task, "completed", NULL);
    buf_release(&text);
    json_decref(heard);
}

static bool makes_task(const struct prompt *prompt)
{
    return prompt->state || prompt->run;
}

static void work(struct call *call, const struct prompt *prompt)
{
    struct task *task = call->task;
    task_set_status(task, "working", NULL);
    if (!prompt || !makes_task(prompt)) {
        echo(task, call->message, call_wants_stream(call));
        return;
    }
    if (prompt->run)
        prompt->run(task);
    if (!prompt->state)
        return;
    json_t *message = NULL;
    if (prompt->text) {
        message = task_new_message(task, task_text_parts(span_of(prompt->text)));
        task_add_message(task, message);
    }
    task_set_status(task, prompt->state, message);
}

/* A message to a task that is still working joins its history, and changes nothing else. */
static void take_message(void *state, struct call *call)
{
    (void)state;
    const struct prompt *prompt = find_prompt(call);
    if (!call->task && prompt && !makes_task(prompt)) {
        respond_message(call, new_direct_reply(call->agent, call->message, prompt->text));
        return;
    }
    struct task *task = call_accept(call);
    bool waits = call_blocks(call);
    if (!waits && !prompt && breaks(call->agent, "send.can-be-polled")) {
        task_free(task); /* which answers its calls */
        return;
    }
    if (waits)
        watch_start(call);
    if (!task_is(task, "working"))
        work(call, prompt);
    if (!waits)
        respond_task(call);
}

const struct behaviour echo_behaviour = {
    .shape =
        {.fields = FIELDS(
             LIVE_AGENT_FIELDS,
             {"work_ms", &shape_count,
              "How long the agent works on the message assay:long. Default: 2000"},
             {"tck", &shape_boolean,
              "true to act on the special messages of the official test suites, TCK and ACTS"}),
         .check = agent_spec_check},
    .offers_everything = true,
    .describe = describe,
    .take_message = take_message,
};
