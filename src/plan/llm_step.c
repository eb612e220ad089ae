#include "src/plan/llm_step.h"

#include "src/base/tokens.h"

struct llm_step {
    struct llm_step_options options;
    int64_t fixed;  /* the size of the system prompt and the tools */
    int64_t needed; /* and with the question: what cannot be cut */
    bool retell;

    /* The latest request. */
    struct buf messages;
    int64_t size;
    struct llm_call *call;

    /* The latest that was too large, and how many have been. */
    int64_t refused_size;
    struct error refusal;
    int refusals;
};

static void ask(struct llm_step *step);

void llm_step_free(struct llm_step *step)
{
    if (!step)
        return;
    llm_call_free(step->call);
    buf_release(&step->messages);
    free(step);
}

static void on_text(void *arg, struct span text)
{
    struct llm_step *step = arg;
    step->options.handler.on_text(step->options.handler.arg, text);
}

static void on_reply(void *arg, struct chat_reply reply)
{
    struct llm_step *step = arg;
    window_note_count(&step->options.scope->window, step->size, reply.usage.input_tokens);
    buf_release(&step->messages); /* the step's tools may run for long */
    step->options.handler.on_reply(step->options.handler.arg, reply);
}

static void on_failure(void *arg, const struct error *error)
{
    struct llm_step *step = arg;
    const struct llm_step_options *options = &step->options;
    struct llm_flaw flaw = llm_call_flaw(step->call);
    if (flaw.too_large && ++step->refusals <= WINDOW_MAX_REFUSALS) {
        window_note_refusal(&options->scope->window, step->size, step->needed, flaw.excess);
        step->refused_size = step->size;
        step->refusal = *error;
        ask(step);
    } else if (flaw.may_be_calls && !step->retell && options->tools.size == 0 &&
               messages_have_calls(options->messages)) {
        step->retell = true;
        step->refused_size = 0;
        ask(step);
    } else {
        options->handler.on_failure(options->handler.arg, error);
    }
}

static void on_compacted(void *arg)
{
    struct llm_step *step = arg;
    messages_set_past(step->options.messages, compaction_past(step->options.compaction));
    ask(step);
}

static bool start_compaction(struct llm_step *step, int64_t room)
{
    const struct llm_step_options *options = &step->options;
    return options->compaction && step->fixed + options->messages->tokens > room &&
           options->messages->past_tokens > (room - step->needed) / LLM_STEP_PAST_SHARE &&
           compaction_start(options->compaction, room - step->needed, on_compacted, step);
}

static void give_up(struct llm_step *step)
{
    struct error error = step->refusal;
    error_prefix(&error, "the question, the system prompt and the tools are too large for the LLM");
    step->options.handler.on_failure(step->options.handler.arg, &error);
}

static void ask(struct llm_step *step)
{
    const struct llm_step_options *options = &step->options;
    struct scope *scope = options->scope;
    llm_call_free(step->call);
    step->call = NULL;
    int64_t room = window_room(&scope->window, step->needed);
    if (start_compaction(step, room))
        return;

    buf_truncate(&step->messages, 0);
    step->size = step->fixed + messages_write(options->messages, &step->messages,
                                              room - step->fixed, step->retell);
    if (step->refused_size > 0 && step->size >= step->refused_size) {
        give_up(step);
        return;
    }
    struct chat_request request = {
        .temperature = scope->temperature,
        .top_p = scope->context->settings->top_p,
        .system = options->system,
        .messages = buf_span(&step->messages),
        .tools = options->tools,
        .stream = true,
    };
    step->call =
        llm_call_start(scope, &request, (struct llm_handler){on_text, on_reply, on_failure, step});
}

struct llm_step *llm_step_start(const struct llm_step_options *options)
{
    struct llm_step *step = mem_alloc(sizeof *step);
    step->options = *options;
    step->fixed = tokens_estimate(options->system) + tokens_estimate(options->tools);
    step->needed = step->fixed + options->messages->question_tokens;
    ask(step);
    return step;
}
