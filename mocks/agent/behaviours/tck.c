/*
 * The prompts of the A2A project's own test suites, for an echo agent with `tck`. The TCK names one
 * at the start of a message's id, and ACTS in the first word of its text. The TCK compares the
 * texts, names and data below with its own, so they are not ours to choose.
 *
 * The words and tokens follow the documents of ACTS (tests/acts in a2aproject/A2A) and of its
 * runner, a2aproject/a2a-itk. ACTS's tck-client-parse fails the task, since the agent has no
 * client.
 */
#include <ctype.h>

#include "mocks/agent/behaviours/echo.h"

#define WORD_PREFIX "tck-"
#define LONG_RUNNING_MS 1000
#define RESUBSCRIBE_MS 4000

static void give_chunk(struct task *task, const char *text, bool append, bool last)
{
    task_add_chunk(task, task_text_parts(span_of(text)), append, last);
}

static void give_text(struct task *task)
{
    give_chunk(task, "Generated text content", false, true);
}

static void give_chunks(struct task *task)
{
    give_chunk(task, "chunk-1 ", false, false);
    give_chunk(task, "chunk-2", true, true);
}

static void give_data(struct task *task)
{
    task_add_chunk(
        task, json_pack("[{ss s{ss si}}]", "kind", "data", "data", "key", "value", "count", 42),
        false, true);
}

/* Takes `content`. */
static void give_file(struct task *task, const char *key, json_t *content)
{
    task_add_chunk(task,
                   json_pack("[{ss s{so ss ss}}]", "kind", "file", "file", key, content, "name",
                             "output.txt", "mimeType", "text/plain"),
                   false, true);
}

static void give_bytes(struct task *task)
{
    give_file(task, "bytes", json_string("ZWNobw=="));
}

/* On this agent, so that a client that follows it stays on this machine. */
static void give_url(struct task *task)
{
    give_file(task, "uri", jsonx_format("%s/output.txt", task->agent->url));
}

static void run_long(struct task *task)
{
    echo_finish_later(task, LONG_RUNNING_MS);
}

static void run_longer(struct task *task)
{
    echo_finish_later(task, RESUBSCRIBE_MS);
}

static void keep_working(struct task *task)
{
    (void)task;
}

/*
 * The note is for later turns, which do not name the prompt again. ACTS finds each turn by its
 * place in the history, so the question stays out of that.
 */
static void ask_for_turn(struct task *task)
{
    task->note = json_true();
    task_set_status(task, "input-required",
                    task_new_message(task, task_text_parts(span_of("Say more, or say done."))));
}

static const struct prompt next_turn = {"tck-multi-turn", .run = ask_for_turn};
static const struct prompt last_turn = {.state = "completed", .text = "That was the last turn."};
static const struct prompt unknown_word = {
    .state = "failed", .text = "The first word is not one of this agent's " WORD_PREFIX " words."};

static const struct prompt in_both[] = {
    {"tck-complete-task", .state = "completed", .text = "Hello from TCK"},
    {"tck-message-response", .text = "Direct message response"},
    {"tck-input-required", .state = "input-required", .text = "What comes next?"},
    {"tck-reject-task", .state = "rejected", .text = "This task was asked to be rejected."},
    {"tck-artifact-text", .state = "completed", .run = give_text},
    {"tck-artifact-data", .state = "completed", .run = give_data},
    {"tck-artifact-file-url", .state = "completed", .run = give_url}, /* before its own prefix */
    {"tck-artifact-file", .state = "completed", .run = give_bytes},
    {0},
};

static const struct prompt in_ids[] = {
    {"tck-stream-001", .state = "completed", .run = give_text},
    {"tck-stream-002", .state = "completed"},
    {"tck-stream-003", .state = "completed", .run = give_text},
    {"tck-stream-ordering-001", .state = "completed", .run = give_text},
    {"tck-stream-artifact-text", .state = "completed", .run = give_text},
    {"tck-stream-artifact-file", .state = "completed", .run = give_bytes},
    {"tck-stream-artifact-chunked", .state = "completed", .run = give_chunks},
    {"test-resubscribe-message-id", .run = run_longer},
    {0},
};

static const struct prompt in_words[] = {
    {"tck-auth-required", .state = "auth-required", .text = "Send a message to authorize this."},
    {"tck-task-failure", .state = "failed", .text = "This task was asked to fail."},
    {"tck-long-running", .run = run_long},
    {"tck-cancel", .run = keep_working},
    {"tck-stream-basic", .state = "completed", .run = give_text},
    {"tck-stream-chunked", .state = "completed", .run = give_chunks},
    {0},
};

static const struct prompt *find_in(const struct prompt *own, struct span text,
                                    bool (*names)(struct span text, const char *name))
{
    const struct prompt *const tables[] = {in_both, own};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const struct prompt *prompt = tables[i]; prompt->name; prompt++) {
            if (names(text, prompt->name))
                return prompt;
        }
    }
    return NULL;
}

static struct span first_word(struct span text)
{
    size_t size = 0;
    while (size < text.size && (isalnum((unsigned char)text.data[size]) || text.data[size] == '-'))
        size++;
    return span_slice(text, 0, size);
}

/* The TCK starts every id with "tck-", so only an unknown word is a mistake. */
static const struct prompt *find_prompt(const struct call *call, struct span word)
{
    if (call->task && call->task->note)
        return span_is(word, "done") ? &last_turn : &next_turn;
    if (span_is(word, next_turn.name))
        return &next_turn;
    if (!span_starts_with(word, WORD_PREFIX))
        return find_in(in_ids, jsonx_span(json_object_get(call->message, "messageId")),
                       span_starts_with);
    const struct prompt *prompt = find_in(in_words, word, span_is);
    return prompt ? prompt : &unknown_word;
}

const struct prompt *tck_find_prompt(const struct call *call)
{
    json_t *text = task_message_text(call->message);
    const struct prompt *prompt = find_prompt(call, first_word(jsonx_span(text)));
    json_decref(text);
    return prompt;
}
