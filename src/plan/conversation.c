#include "src/plan/conversation.h"

#include "src/base/jsonx_count.h"
#include "src/plan/llm_step.h"
#include "src/plan/mend.h"
#include "src/plan/prompt.h"
#include "src/plan/tools/tool_call.h"

static const char last_step_notice[] =
    "CRITICAL \xE2\x80\x94 MAXIMUM PLANNER STEPS REACHED\n"
    "No more tools can be called. Answer now, in text only: say what was found, what could not be "
    "finished, and what the user could do next.";

struct conversation {
    struct conversation_options options; /* its messages grow with each step */
    int64_t step;
    int64_t last_step;

    /* For the loop guard: the latest call, and how many in a row have been like it. */
    struct buf latest_name;
    json_t *latest_input;
    size_t run_length;

    /* The step under way: first the question, then its reply and one call for each in that. */
    struct llm_step *question;
    struct chat_reply reply;
    struct tool_call *calls;
    size_t started;
    size_t running;
};

static void ask(struct conversation *conversation);

static bool offers_tools(const struct conversation *conversation)
{
    return conversation->step < conversation->last_step || conversation->step == 1;
}

static void clear_step(struct conversation *conversation)
{
    for (size_t i = 0; conversation->calls && i < conversation->reply.call_count; i++)
        tool_call_release(&conversation->calls[i]);
    free(conversation->calls);
    conversation->calls = NULL;
    conversation->started = 0;
    chat_reply_release(&conversation->reply);
    llm_step_free(conversation->question);
    conversation->question = NULL;
}

static void finish_step(struct conversation *conversation)
{
    struct conversation_options *options = &conversation->options;
    if (conversation->step == conversation->last_step) {
        enum chat_finish finish = conversation->reply.finish;
        options->on_end(options->arg, finish == CHAT_FINISH_STOP ? CHAT_FINISH_TOOL_CALLS : finish);
        return;
    }
    if (pauses_halted(options->scope->context->pauses) &&
        conversation->last_step - conversation->step > CONVERSATION_STEPS_AFTER_PAUSE)
        conversation->last_step = conversation->step + CONVERSATION_STEPS_AFTER_PAUSE;

    for (size_t i = 0; i < conversation->reply.call_count; i++)
        mend_name(&conversation->reply.calls[i].name);
    messages_add_calls(&options->messages, &conversation->reply);
    for (size_t i = 0; i < conversation->reply.call_count; i++) {
        const struct tool_call *call = &conversation->calls[i];
        messages_add_result(&options->messages, call->id, jsonx_span(call->result));
    }
    clear_step(conversation);
    ask(conversation);
}

static void start_calls(struct conversation *conversation)
{
    int64_t cap = conversation->options.scope->context->settings->max_concurrent_tool_calls;
    while (conversation->started < conversation->reply.call_count &&
           (cap == 0 || (int64_t)conversation->running < cap)) {
        if (!tool_call_start(&conversation->calls[conversation->started++]))
            conversation->running++;
    }
    if (conversation->running == 0)
        finish_step(conversation);
}

static void on_call_done(void *arg)
{
    struct conversation *conversation = arg;
    conversation->running--;
    start_calls(conversation);
}

static enum tool_call_verdict judge(struct conversation *conversation, struct span name,
                                    json_t *input)
{
    if (!span_equal(name, buf_span(&conversation->latest_name)) ||
        !jsonx_equal(input, conversation->latest_input)) {
        buf_truncate(&conversation->latest_name, 0);
        buf_add(&conversation->latest_name, name);
        json_decref(conversation->latest_input);
        conversation->latest_input = json_incref(input);
        conversation->run_length = 0;
    }
    conversation->run_length++;
    if (!offers_tools(conversation))
        return TOOL_CALL_TOO_LATE;
    return conversation->run_length > CONVERSATION_MAX_REPEATS ? TOOL_CALL_REPEATED
                                                               : TOOL_CALL_ALLOWED;
}

static struct tool_call prepare_call(struct conversation *conversation,
                                     struct chat_tool_call *asked)
{
    if (asked->name.size == 0)
        buf_add_text(&asked->name, "unnamed");
    struct span name = buf_span(&asked->name);
    json_t *input = mend_arguments(&asked->arguments);
    return (struct tool_call){
        .scope = conversation->options.scope,
        .id = mend_id(conversation->options.scope, &asked->id),
        .name = name,
        .tool = toolbox_find(conversation->options.scope->toolbox, name),
        .input = input,
        .verdict = asked->cut_short ? TOOL_CALL_CUT_SHORT : judge(conversation, name, input),
        .on_done = on_call_done,
        .arg = conversation,
    };
}

/* An LLM may have nothing to add to its tools' results, but a plan with neither has failed. */
static void end_with_answer(struct conversation *conversation)
{
    const struct conversation_options *options = &conversation->options;
    enum chat_finish finish = conversation->reply.finish;
    if (conversation->step == 1 && finish == CHAT_FINISH_STOP &&
        span_trim(buf_span(&conversation->reply.text)).size == 0) {
        struct error error;
        error_set(&error, "the LLM's reply holds neither text nor a tool call");
        options->on_failure(options->arg, &error);
    } else {
        options->on_end(options->arg, finish);
    }
}

/* The arguments of all of a step's calls are parsed and held at once. */
static bool arguments_fit(const struct chat_reply *reply, struct error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < reply->call_count; i++)
        count += jsonx_count_values(buf_span(&reply->calls[i].arguments));
    return count <= JSONX_MAX_VALUES ||
           error_set(error, "the LLM's tool calls have more than %d JSON values", JSONX_MAX_VALUES);
}

static void on_reply(void *arg, struct chat_reply reply)
{
    struct conversation *conversation = arg;
    struct chat_usage *usage = &conversation->options.scope->context->usage;
    usage->input_tokens += reply.usage.input_tokens;
    usage->output_tokens += reply.usage.output_tokens;
    usage->cached_input_tokens += reply.usage.cached_input_tokens;

    conversation->reply = reply;
    if (reply.call_count == 0) {
        end_with_answer(conversation);
        return;
    }
    struct error error;
    if (!arguments_fit(&reply, &error)) {
        conversation->options.on_failure(conversation->options.arg, &error);
        return;
    }
    conversation->calls = mem_resize(NULL, reply.call_count, sizeof *conversation->calls);
    for (size_t i = 0; i < reply.call_count; i++)
        conversation->calls[i] = prepare_call(conversation, &reply.calls[i]);
    start_calls(conversation);
}

static void on_text(void *arg, struct span text)
{
    struct conversation *conversation = arg;
    conversation->options.on_text(conversation->options.arg, conversation->step, text);
}

static void on_failure(void *arg, const struct error *error)
{
    struct conversation *conversation = arg;
    conversation->options.on_failure(conversation->options.arg, error);
}

static void ask(struct conversation *conversation)
{
    struct conversation_options *options = &conversation->options;
    struct span tools = {0};
    conversation->step++;
    options->scope->context->steps++;
    if (offers_tools(conversation))
        tools = toolbox_definitions(options->scope->toolbox);
    else
        prompt_add_section(&options->system, span_of(last_step_notice));

    conversation->question = llm_step_start(&(struct llm_step_options){
        .scope = options->scope,
        .compaction = options->compaction,
        .messages = &options->messages,
        .system = buf_span(&options->system),
        .tools = tools,
        .handler = {on_text, on_reply, on_failure, conversation},
    });
}

struct conversation *conversation_start(const struct conversation_options *options)
{
    struct conversation *conversation = mem_alloc(sizeof *conversation);
    conversation->options = *options;
    conversation->last_step = options->max_steps > 0 ? options->max_steps : INT64_MAX;
    ask(conversation);
    return conversation;
}

int64_t conversation_steps(const struct conversation *conversation)
{
    return conversation->step;
}

bool conversation_ran_out(const struct conversation *conversation)
{
    return !offers_tools(conversation) || conversation->reply.call_count > 0;
}

void conversation_abandon(struct conversation *conversation, const char *reason)
{
    for (size_t i = 0; i < conversation->started; i++)
        tool_call_abandon(&conversation->calls[i], reason);
}

void conversation_free(struct conversation *conversation)
{
    if (!conversation)
        return;
    clear_step(conversation);
    buf_release(&conversation->options.system);
    messages_release(&conversation->options.messages);
    buf_release(&conversation->latest_name);
    json_decref(conversation->latest_input);
    free(conversation);
}
