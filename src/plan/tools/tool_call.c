#include "src/plan/tools/tool_call.h"

#include "src/plan/agent/call.h"
#include "src/plan/frame.h"
#include "src/plan/tools/delegate.h"
#include "src/sources/load.h"
#include "src/sources/load_recipe.h"

/* A tool that is no agent's stands in as one. */
static struct frame_task task_of(const struct tool_call *call)
{
    const struct plan_agent *agent = call->tool ? call->tool->agent : NULL;
    return (struct frame_task){
        .id = call->task_id,
        .parent_id = call->scope->task_id,
        .agent = agent ? span_of(agent->name) : call->name,
        .skill = agent ? call->tool->skill->id : "",
        .card = agent ? cards_get(call->scope->context->cards, agent) : NULL,
    };
}

/* Every call ends here, whichever tool gave the result. */
static void end(struct tool_call *call, const struct task_result *result)
{
    struct plan_context *context = call->scope->context;
    call->result = json_incref(result->content);
    call->failed = result->error != NULL;
    if (result->reached_agent) {
        context->agent_contacted = true;
        scope_note_agent(call->scope, call->tool->agent->name);
    }

    /* An agent's answer has `signatures` even if nobody checked them. */
    struct task_result shown = *result;
    if (!shown.signatures && call->agent_call && (result->a2a_state || !result->error))
        shown.signatures = json_null();
    struct frame_task task = task_of(call);
    io_emit(context->io, "task.artifact", frame_task_artifact(&task, &shown));
    io_emit(context->io, "task.finished", frame_task_finished(&task, &shown));
}

/* Takes `content`, and `title`, which may be NULL. */
static void complete(struct tool_call *call, json_t *content, json_t *title)
{
    end(call, &(struct task_result){.state = "completed", .content = content, .title = title});
    json_decref(content);
    json_decref(title);
}

/* Takes `error`. It is the gateway's own text, so the LLM gets it with no envelope. */
static void fail(struct tool_call *call, json_t *error)
{
    end(call, &(struct task_result){.state = "failed", .content = error, .error = error});
    json_decref(error);
}

static void end_load(struct tool_call *call, bool ok, const struct load_result *result)
{
    json_t *text = jsonx_string(buf_span(&result->text));
    if (ok)
        complete(call, text, jsonx_string(buf_span(&result->title)));
    else
        fail(call, text);
}

static void load_recipe(struct tool_call *call)
{
    struct load_result result = {0};
    bool ok = load_recipe_run(call->scope->shelf.library, call->input, &result.text, &result.title);
    end_load(call, ok, &result);
    load_result_release(&result);
}

static void on_fetched(void *arg, struct span text, const char *error)
{
    struct tool_call *call = arg;
    if (text.data)
        complete(call, jsonx_string(text),
                 jsonx_format("Loaded %s: %s", source_kind_name(SOURCE_REMOTE),
                              jsonx_text(call->input, "source")));
    else
        fail(call, jsonx_string(span_of(error)));
    call->on_done(call->arg);
}

static void load(struct tool_call *call)
{
    struct shelf *shelf = &call->scope->shelf;
    const struct plan_context *context = call->scope->context;
    if (live_indexes_names_automations(context->live,
                                       jsonx_span(jsonx_get(call->input, "source")))) {
        call->fetch = live_load_automations(context->live, shelf, on_fetched, call);
        return;
    }
    struct load_result result = {0};
    bool ok = call->invoked ? load_source(shelf, call->invoked, NULL, &result)
                            : load_run(shelf, call->input, context->settings->read_file, &result);
    if (ok && result.remote)
        call->fetch = live_load_skill(context->live, result.remote, on_fetched, call);
    else
        end_load(call, ok, &result);
    load_result_release(&result);
}

static void on_delegation_done(void *arg, json_t *text, json_t *title)
{
    struct tool_call *call = arg;
    if (title)
        complete(call, text, title);
    else
        fail(call, text);
    call->on_done(call->arg);
}

static void delegate(struct tool_call *call)
{
    struct buf why = {0};
    struct delegation_options options = {call->scope, call->task_id, call->input,
                                         on_delegation_done, call};
    call->delegation = delegation_start(&options, &why);
    if (!call->delegation)
        fail(call, jsonx_format("%.*s: %s", SPAN_ARGS(call->name), buf_text(&why)));
    buf_release(&why);
}

/* The agent has acted even if its text cannot be kept, so the rest of the result stands. */
static void end_within_limit(struct tool_call *call, const struct task_result *result)
{
    struct plan_context *context = call->scope->context;
    size_t size = json_string_length(result->content);
    if (size <= TOOL_CALL_MAX_ANSWER_BYTES - context->answer_bytes) {
        context->answer_bytes += size;
        end(call, result);
        return;
    }
    struct task_result cut = *result;
    cut.content = jsonx_format("[gateway:too-large] The task is %s, but its text is left out: "
                               "a plan's agents may answer with %d bytes in all.",
                               result->state, TOOL_CALL_MAX_ANSWER_BYTES);
    end(call, &cut);
    json_decref(cut.content);
}

static void on_agent_done(void *arg, const struct task_result *result)
{
    struct tool_call *call = arg;
    end_within_limit(call, result);
    agent_call_free(call->agent_call); /* it holds the whole reply, and the step may be long */
    call->agent_call = NULL;
    call->on_done(call->arg);
}

static void call_agent(void *arg)
{
    struct tool_call *call = arg;
    struct plan_context *context = call->scope->context;
    const struct tool *tool = call->tool;
    json_t *arguments = tool_message_of(tool, call->input);
    call->agent_call = agent_call_start(&(struct agent_call_options){
        .io = context->io,
        .settings = context->settings,
        .pauses = context->pauses,
        .agent = tool->agent,
        .skill = tool->skill,
        .card = cards_get(context->cards, tool->agent),
        .task_id = call->task_id,
        .context_id = context->session_id.text,
        .arguments = arguments,
        .on_done = on_agent_done,
        .arg = call,
    });
    json_decref(arguments);
}

static void run(struct tool_call *call)
{
    struct error error;
    if (call->invoked) {
        load(call);
        return;
    }
    if (!call->tool) {
        fail(call, jsonx_format("there is no tool named \"%.*s\"; use one of those offered",
                                SPAN_ARGS(call->name)));
        return;
    }
    if (!json_is_object(call->input)) {
        fail(call,
             jsonx_format("%.*s: the arguments are not a JSON object", SPAN_ARGS(call->name)));
        return;
    }
    if (!tool_accepts(call->tool, call->input, &error)) {
        fail(call, jsonx_format("%.*s: %s", SPAN_ARGS(call->name), error.message));
        return;
    }
    switch (call->tool->kind) {
    case TOOL_AGENT:
        call->card_wait = (struct card_wait){.on_ready = call_agent, .arg = call};
        if (!cards_await(call->scope->context->cards, call->tool->agent, &call->card_wait))
            call_agent(call);
        break;
    case TOOL_LOAD_RECIPE:
        load_recipe(call);
        break;
    case TOOL_LOAD:
        load(call);
        break;
    case TOOL_DELEGATE:
        delegate(call);
        break;
    }
}

bool tool_call_start(struct tool_call *call)
{
    call->task_id = scope_task_id(call->scope, call->id);
    struct frame_task task = task_of(call);
    io_emit(call->scope->context->io, "task.started", frame_task_started(&task, call->input));
    switch (call->verdict) {
    case TOOL_CALL_ALLOWED:
        run(call);
        break;
    case TOOL_CALL_REPEATED:
        complete(call,
                 jsonx_format("[gateway:doom-loop] %.*s was not run: the calls just before it had "
                              "the same arguments. Use their results, try something else, or tell "
                              "the user what is in the way.",
                              SPAN_ARGS(call->name)),
                 NULL);
        break;
    case TOOL_CALL_CUT_SHORT:
        fail(call,
             jsonx_format("%.*s was not run: the reply was cut off before its arguments ended",
                          SPAN_ARGS(call->name)));
        break;
    case TOOL_CALL_TOO_LATE:
        fail(call,
             jsonx_format("%.*s was not run: the plan has no steps left", SPAN_ARGS(call->name)));
        break;
    }
    return call->result != NULL;
}

void tool_call_abandon(struct tool_call *call, const char *reason)
{
    if (call->result)
        return;
    if (call->agent_call) {
        end(call, agent_call_abandon(call->agent_call, reason));
        return;
    }
    card_wait_drop(&call->card_wait);
    if (call->delegation)
        delegation_abandon(call->delegation, reason);
    fail(call, jsonx_string(span_of(reason)));
}

void tool_call_release(struct tool_call *call)
{
    card_wait_drop(&call->card_wait);
    agent_call_free(call->agent_call);
    live_load_free(call->fetch);
    delegation_free(call->delegation);
    free(call->task_id);
    json_decref(call->input);
    json_decref(call->result);
}
