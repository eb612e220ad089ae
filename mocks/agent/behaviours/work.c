/* What a message makes the agent do. Only a whole text can be a special prompt. */
#include "mocks/agent/call.h"
#include "mocks/agent/engine.h"

#define PROMPT_PREFIX "assay:"
#define WORK_DEFAULT_MS 2000

static void finish_long(void *arg)
{
    struct job *job = arg;
    job_add_chunk(job, task_text_parts(span_of("done")), true, true);
    job_set_status(job, "completed", NULL);
}

static void run_long(struct job *job)
{
    job_add_chunk(job, task_text_parts(span_of("echo: ")), false, false);
    if (!job->work)
        job->work = timer_new(job->agent->loop, finish_long, job);
    timer_start(job->work, (uint64_t)jsonx_integer(job->agent->spec, "work_ms", WORK_DEFAULT_MS));
}

static void give_parts(struct job *job)
{
    json_t *parts = task_text_parts(span_of("echo: one part of each kind"));
    json_array_append_new(parts, json_pack("{ss s{si}}", "kind", "data", "data", "answer", 42));
    json_array_append_new(parts,
                          json_pack("{ss s{ss ss ss}}", "kind", "file", "file", "bytes",
                                    "ZWNobw==", "name", "echo.txt", "mimeType", "text/plain"));
    json_array_append_new(parts, json_pack("{ss s{so ss ss}}", "kind", "file", "file", "uri",
                                           jsonx_format("%s%s", mock_agent_url(job->agent->mock),
                                                        job->agent->dialect->card_path),
                                           "name", "card.json", "mimeType", "application/json"));
    job_add_chunk(job, parts, false, true);
    job_set_status(job, "completed", NULL);
}

/* A row has a state and what to say in it, or a function; the one with neither makes no task. */
static const struct prompt {
    const char *skill, *about;
    const char *state, *text;
    void (*run)(struct job *job);
} prompts[] = {
    {"long", "Runs a long task, which can be canceled", .run = run_long},
    {"input", "Asks for more input, and repeats that", "input-required", "What shall I repeat?"},
    {"auth", "Asks for authorization, which any next message gives", "auth-required",
     "Send another message to authorize this."},
    {"fail", "Fails its task", "failed", "This task was asked to fail."},
    {"reject", "Rejects its task", "rejected", "This task was asked to be rejected."},
    {"message", "Answers with a message and no task"},
    {"parts", "Answers with text, data and files", .run = give_parts},
};

json_t *work_new_skills(void)
{
    json_t *skills = json_array();
    for (size_t i = 0; i < COUNT_OF(prompts); i++) {
        const char *id = prompts[i].skill;
        json_array_append_new(skills, json_pack("{ss ss ss s[ss] s[s+]}", "id", id, "name", id,
                                                "description", prompts[i].about, "tags", "mock", id,
                                                "examples", PROMPT_PREFIX, id));
    }
    return skills;
}

static const struct prompt *find_prompt(const json_t *message)
{
    const struct prompt *found = NULL;
    json_t *heard = agent_call_text(message);
    struct span text = jsonx_span(heard);
    bool is_special = span_skip(&text, PROMPT_PREFIX);
    for (size_t i = 0; is_special && i < COUNT_OF(prompts); i++) {
        if (span_is(text, prompts[i].skill))
            found = &prompts[i];
    }
    json_decref(heard);
    return found;
}

bool work_is_special(const json_t *message)
{
    return find_prompt(message);
}

json_t *work_direct_reply(struct reference *agent, const json_t *message)
{
    const struct prompt *prompt = find_prompt(message);
    if (!prompt || prompt->state || prompt->run)
        return NULL;
    json_t *context = json_object_get(message, "contextId");
    json_t *id = reference_next_id(agent);
    return json_pack("{ss ss so so so}", "kind", "message", "role", "agent", "messageId", id,
                     "contextId", context ? json_incref(context) : reference_next_id(agent),
                     "parts", task_text_parts(span_of("echo: a direct message")));
}

static void echo(struct job *job, const json_t *message, bool in_chunks)
{
    json_t *heard = agent_call_text(message);
    struct buf text = {0};
    buf_add_text(&text, "echo: ");
    if (in_chunks) {
        job_add_chunk(job, task_text_parts(buf_span(&text)), false, false);
        buf_truncate(&text, 0);
    }
    buf_add(&text, jsonx_span(heard));
    job_add_chunk(job, task_text_parts(buf_span(&text)), in_chunks, true);
    job_set_status(job, "completed", NULL);
    buf_release(&text);
    json_decref(heard);
}

void work_start(struct job *job, const json_t *message, bool in_chunks)
{
    const struct prompt *prompt = find_prompt(message);
    job_set_status(job, "working", NULL);
    if (prompt && prompt->run)
        prompt->run(job);
    else if (prompt && prompt->state)
        job_set_status(job, prompt->state, prompt->text);
    else
        echo(job, message, in_chunks);
}
