/*
 * A plan goes through four stages, each of which starts the next when it is done:
 *
 *     look_up      the agents' cards and the live catalogs, side by side
 *     compact      a summary of the older turns, if the history is long
 *     invoke       the sources that the question names as /name
 *     converse     the LLM and its tools
 *
 * The deadline covers them all, and every ending but the client's leaving goes through `conclude`.
 */
#include "src/plan/planner.h"

#include "src/base/tokens.h"
#include "src/plan/conversation.h"
#include "src/plan/frame.h"
#include "src/plan/tools/invocation.h"

struct planner {
    struct plan_context context;
    int lookups; /* still awaited, of the two: the cards and the live catalogs */
    struct compaction *compaction;
    struct scope scope;
    struct invocation *invocation; /* the `plan` frame has been sent if this is set */
    struct conversation *conversation;
    struct planner_result result;

    struct uuid part_id; /* of the text of one step */
    int64_t part_step;
};

struct planner *planner_new(const struct planner_settings *settings,
                            const struct plan_request *request, struct span seed)
{
    struct planner *planner = mem_alloc(sizeof *planner);
    struct io *io = io_new(seed);
    planner->context = (struct plan_context){io,
                                             settings,
                                             request,
                                             io_new_uuid(io),
                                             .pauses = pauses_new(request),
                                             .task_ids = json_object()};
    return planner;
}

void planner_free(struct planner *planner)
{
    if (!planner)
        return;
    conversation_free(planner->conversation);
    invocation_free(planner->invocation);
    scope_release(&planner->scope);
    compaction_free(planner->compaction);
    cards_free(planner->context.cards);
    live_indexes_free(planner->context.live);
    json_decref(planner->context.task_ids);
    pauses_free(planner->context.pauses);
    io_free(planner->context.io);
    free(planner);
}

const char *planner_session_id(const struct planner *planner)
{
    return planner->context.session_id.text;
}

struct planner_result planner_result(const struct planner *planner)
{
    struct planner_result result = planner->result;
    result.agent_contacted = planner->context.agent_contacted;
    result.steps = planner->context.steps;
    result.input_tokens = planner->context.usage.input_tokens;
    result.output_tokens = planner->context.usage.output_tokens;
    return result;
}

static void emit_plan(struct planner *planner)
{
    struct uuid plan_id = io_new_uuid(planner->context.io);
    io_emit(planner->context.io, "plan", frame_plan(planner_session_id(planner), plan_id.text));
}

/* Ending */

/* Takes `frame`, and adds what the client needs however the plan went: its cost and its pauses. */
static void conclude(struct planner *planner, const char *outcome, const char *event, json_t *frame)
{
    struct plan_context *context = &planner->context;
    if (!planner->invocation)
        emit_plan(planner);
    frame_add_totals(frame, context->usage, pauses_to_json(context->pauses));
    io_emit(context->io, event, frame);
    io_emit(context->io, "done", json_object());
    io_finish(context->io);
    planner->result.outcome = outcome;
}

static void fail(struct planner *planner, const char *message)
{
    conclude(planner, "error", "error", frame_error(message));
}

static void on_end(void *arg, enum chat_finish finish)
{
    struct planner *planner = arg;
    planner->result.succeeded = true;
    conclude(planner, "final", "final", frame_final(planner_session_id(planner), finish));
}

static void on_failure(void *arg, const struct error *error)
{
    fail(arg, error->message);
}

static void abandon_calls(struct planner *planner, const char *reason)
{
    if (planner->conversation)
        conversation_abandon(planner->conversation, reason);
    else if (planner->invocation)
        invocation_abandon(planner->invocation, reason);
}

static void on_deadline(void *arg)
{
    struct planner *planner = arg;
    abandon_calls(planner, "the plan's deadline passed");
    conclude(planner, "deadline", "error",
             frame_deadline(planner->context.request->preferences.timeout_ms));
}

static void on_client_gone(struct planner *planner)
{
    abandon_calls(planner, "the client went away");
    io_finish(planner->context.io);
    planner->result.outcome = "client-gone";
}

static void on_interrupt(struct planner *planner, const char *reason)
{
    abandon_calls(planner, reason);
    conclude(planner, "interrupted", "error", frame_error(reason));
}

/* The stages, last first */

static void on_text(void *arg, int64_t step, struct span text)
{
    struct planner *planner = arg;
    if (step != planner->part_step) {
        planner->part_id = io_new_uuid(planner->context.io);
        planner->part_step = step;
    }
    io_emit(planner->context.io, "text.delta",
            frame_text_delta(planner_session_id(planner), planner->part_id.text, text));
}

static void converse(void *arg)
{
    struct planner *planner = arg;
    const struct planner_settings *settings = planner->context.settings;
    const struct plan_request *request = planner->context.request;
    int64_t max_steps = request->preferences.max_steps;
    struct conversation_options options = {
        .scope = &planner->scope,
        .compaction = planner->compaction,
        .max_steps = max_steps > 0 ? max_steps : settings->max_steps,
        .on_text = on_text,
        .on_end = on_end,
        .on_failure = on_failure,
        .arg = planner,
    };
    prompt_add_system(&options.system, &planner->scope);
    messages_set_past(&options.messages, compaction_past(planner->compaction));
    invocation_add_results(planner->invocation, &options.system, &options.messages);
    messages_add_question(&options.messages, request->question);
    planner->conversation = conversation_start(&options);
}

static void invoke(void *arg)
{
    struct planner *planner = arg;
    emit_plan(planner);
    planner->invocation = invocation_new(&planner->scope, converse, planner);
    invocation_run(planner->invocation);
}

static void compact(struct planner *planner)
{
    struct scope *scope = &planner->scope;
    scope_init(scope, &planner->context);
    scope_add_tools(scope, NULL);
    planner->compaction = compaction_new(scope);
    int64_t needed = tokens_estimate(planner->context.request->question) +
                     tokens_estimate(span_of(planner->context.settings->prompt)) +
                     tokens_estimate(toolbox_definitions(scope->toolbox));
    int64_t room = window_room(&scope->window, needed) - needed;
    if (!compaction_is_due(planner->compaction) ||
        !compaction_start(planner->compaction, room, invoke, planner))
        invoke(planner);
}

static void on_looked_up(void *arg)
{
    struct planner *planner = arg;
    if (--planner->lookups == 0)
        compact(planner);
}

static void look_up(struct planner *planner)
{
    struct plan_context *context = &planner->context;
    if (context->request->agent_count > 0) {
        planner->lookups++;
        context->cards = cards_discover(context->io, context->settings->identity, context->request,
                                        on_looked_up, planner);
    }
    if (context->settings->live_catalogs && library_sources_on(context->settings->library)) {
        planner->lookups++;
        context->live = live_indexes_open(context->io, context->settings->catalog_wait_ms,
                                          on_looked_up, planner);
    }
    if (planner->lookups == 0)
        compact(planner);
}

static void start(struct planner *planner)
{
    struct plan_context *context = &planner->context;
    const struct plan_request *request = context->request;
    io_emit(context->io, "session", frame_session(planner_session_id(planner), request, true));
    if (span_of(context->settings->model).size == 0) {
        fail(planner, "the planner has no model: set `model` in agents/planner.md, or "
                      "agent.planner.model in the config file");
        return;
    }
    if (span_of(context->settings->api_key).size == 0) {
        fail(planner, "the planner has no API key for its LLM: set OPENROUTER_API_KEY");
        return;
    }

    io_set_timer(context->io, request->preferences.timeout_ms, on_deadline, planner);
    look_up(planner);
}

void planner_feed(struct planner *planner, const struct plan_input *input)
{
    if (planner->result.outcome)
        return;
    io_feed(planner->context.io, input);
    if (input->kind == PLAN_INPUT_START)
        start(planner);
    else if (input->kind == PLAN_INPUT_CLIENT_GONE)
        on_client_gone(planner);
    else if (input->kind == PLAN_INPUT_INTERRUPT)
        on_interrupt(planner, input->error);
}

bool planner_next_action(struct planner *planner, struct plan_action *action)
{
    return io_next_action(planner->context.io, action);
}
