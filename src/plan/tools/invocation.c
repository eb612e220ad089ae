#include "src/plan/tools/invocation.h"

#include "src/plan/prompt.h"
#include "src/plan/tools/tool_call.h"
#include "src/sources/load.h"
#include "src/sources/slash.h"

struct invocation {
    void (*on_done)(void *arg);
    void *arg;
    char ids[SLASH_MAX_NAMES][sizeof "slash_18446744073709551615"];
    struct tool_call calls[SLASH_MAX_NAMES];
    size_t count;
    size_t started;
};

static void on_call_done(void *arg)
{
    invocation_run(arg);
}

struct invocation *invocation_new(struct scope *scope, void (*on_done)(void *arg), void *arg)
{
    struct plan_context *context = scope->context;
    struct invocation *invocation = mem_alloc(sizeof *invocation);
    invocation->on_done = on_done;
    invocation->arg = arg;
    if (!library_sources_on(context->settings->library))
        return invocation;

    struct slash found[SLASH_MAX_NAMES];
    invocation->count = slash_scan(&scope->shelf, context->request->question, found);
    for (size_t i = 0; i < invocation->count; i++) {
        char *id = invocation->ids[i];
        snprintf(id, sizeof invocation->ids[i], "slash_%zu", i + 1);
        scope_claim_id(scope, id);
        invocation->calls[i] = (struct tool_call){
            .scope = scope,
            .id = id,
            .name = span_of(LOAD_TOOL),
            .invoked = found[i].source,
            .input = json_pack("{ss so ss}", "source", found[i].source->name, "args",
                               jsonx_string(found[i].args), "via", "slash"),
            .on_done = on_call_done,
            .arg = invocation,
        };
    }
    return invocation;
}

void invocation_free(struct invocation *invocation)
{
    if (!invocation)
        return;
    for (size_t i = 0; i < invocation->count; i++)
        tool_call_release(&invocation->calls[i]);
    free(invocation);
}

void invocation_run(struct invocation *invocation)
{
    while (invocation->started < invocation->count) {
        if (!tool_call_start(&invocation->calls[invocation->started++]))
            return;
    }
    invocation->on_done(invocation->arg);
}

void invocation_abandon(struct invocation *invocation, const char *reason)
{
    if (invocation->started > 0)
        tool_call_abandon(&invocation->calls[invocation->started - 1], reason);
}

void invocation_add_results(const struct invocation *invocation, struct buf *system,
                            struct messages *messages)
{
    struct buf results = {0};
    for (size_t i = 0; i < invocation->count; i++) {
        const struct tool_call *call = &invocation->calls[i];
        if (call->failed)
            continue;
        if (call->invoked->kind == SOURCE_REMOTE)
            messages_add_user(messages, jsonx_span(call->result));
        else
            prompt_add_section(&results, jsonx_span(call->result));
    }
    struct buf section = {0};
    slash_add_invoked(&section, buf_span(&results));
    prompt_add_section(system, buf_span(&section));
    buf_release(&section);
    buf_release(&results);
}
