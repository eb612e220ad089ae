/*
 * The requests that Anthropic refuses. Blocks and members that are not known here pass.
 *
 * The sources, as ../rules.h explains them:
 *
 * - No model, `max_tokens` or messages; an unknown role; a block or tool that lacks a member: SDK
 * - No `anthropic-version`; a tool's name that is too long or has other characters: reports
 * - Two tools with one name: eclipse-theia/theia#16122
 * - A call whose result does not start the next message: anthropics/claude-code#8210
 * - A result whose call is not in the message before: anthropics/claude-code#18947
 * - A call's id with other characters, or used twice: LibreChat-AI/agents#153, trycua/cua#524
 * - An empty text block: anthropics/anthropic-sdk-python#461
 * - An empty message, but for the assistant's last: glowingjade/obsidian-smart-composer#156
 * - A thinking block whose text or signature was changed: anthropics/anthropic-sdk-python#1598
 * - A thinking budget that is too small, or not under `max_tokens`: SDK
 * - `temperature`, `top_p` or `top_k` in a later version: SDK, and pydantic-ai's Anthropic model
 */
#include "mocks/llm/anthropic/anthropic.h"

#define VERSION_WITHOUT_SAMPLING "2026-10-21"

/* Anthropic's own signatures are far longer than this, and cannot be verified here. */
#define MIN_FOREIGN_SIGNATURE_BYTES 100

/* A walk through the messages. Several in a row from one role count as one. */
struct walk {
    const struct mock_llm_request *request;
    struct llm_refusal *refusal;
    size_t message, block;
    size_t caller; /* the message with the last call */
    json_t *calls, *unanswered;
};

static bool refuse_block(struct walk *walk, const char *problem)
{
    return llm_refuse(walk->refusal, NULL, problem, "messages.%zu.content.%zu:", walk->message,
                      walk->block);
}

static bool check_tools(const json_t *tools, struct llm_refusal *refusal)
{
    json_t *names = json_object();
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(tools); i++) {
        const json_t *tool = json_array_get(tools, i), *name = json_object_get(tool, "name");
        bool is_custom = !jsonx_given(tool, "type") || jsonx_is(tool, "type", "custom");
        if (jsonx_is(tool, "type", "function"))
            ok = llm_refuse(refusal, NULL,
                            "Input tag 'function' does not match any of the expected tags",
                            "tools.%zu:", i);
        else if (is_custom && !llm_check_name(name, LLM_ANTHROPIC_MAX_NAME_BYTES, refusal,
                                              "tools.%zu.custom.name:", i))
            ok = false;
        else if (is_custom && !jsonx_is(tool, "input_schema.type", "object"))
            ok = llm_refuse(refusal, NULL, "Input should be 'object'",
                            "tools.%zu.custom.input_schema.type:", i);
        else if (json_is_string(name) && llm_tally(names, jsonx_span(name), 1))
            ok = llm_refuse(refusal, NULL, "Tool names must be unique.", "tools:");
    }
    json_decref(names);
    return ok;
}

static bool check_all_answered(struct walk *walk)
{
    return !json_object_size(walk->unanswered) ||
           error_set(&walk->refusal->error,
                     "messages.%zu: `tool_use` ids were found without `tool_result` blocks "
                     "immediately after: %s.",
                     walk->caller, json_object_iter_key(json_object_iter(walk->unanswered)));
}

static bool check_call(struct walk *walk, const json_t *block)
{
    const json_t *id = json_object_get(block, "id");
    if (!llm_check_name(id, SIZE_MAX, walk->refusal,
                        "messages.%zu.content.%zu.tool_use.id:", walk->message, walk->block))
        return false;
    if (!json_string_length(json_object_get(block, "name")) ||
        !json_is_object(json_object_get(block, "input")))
        return refuse_block(walk, "`tool_use` needs a name, and an input that is an object");
    walk->caller = walk->message;
    llm_tally(walk->unanswered, jsonx_span(id), 1);
    return !llm_tally(walk->calls, jsonx_span(id), 1) ||
           refuse_block(walk, "`tool_use` ids must be unique");
}

static bool check_result(struct walk *walk, const json_t *block)
{
    struct span id = jsonx_span(json_object_get(block, "tool_use_id"));
    return (id.data && llm_tally(walk->unanswered, id, -1)) ||
           error_set(&walk->refusal->error,
                     "messages.%zu.content.%zu: unexpected `tool_use_id` found in `tool_result` "
                     "blocks: %.*s. "
                     "Each must have a corresponding `tool_use` block in the previous message.",
                     walk->message, walk->block, SPAN_ARGS(id));
}

static bool check_thinking(struct walk *walk, const json_t *block)
{
    struct span signature = jsonx_span(json_object_get(block, "signature"));
    struct buf own = {0};
    llm_add_signature(&own, jsonx_span(json_object_get(block, "thinking")));
    bool ok = span_equal(signature, span_slice(buf_span(&own), 1, own.size - 1)) ||
              signature.size >= MIN_FOREIGN_SIGNATURE_BYTES ||
              (signature.size && walk->request->memory->has_sent_raw);
    buf_release(&own);
    return ok || refuse_block(walk, "Invalid `signature` in `thinking` block");
}

static bool check_block(struct walk *walk, const json_t *block, bool is_users)
{
    struct span type = jsonx_span(json_object_get(block, "type"));
    if (!type.size)
        return refuse_block(walk, "a block needs a `type`");
    if (span_is(type, "tool_result"))
        return check_result(walk, block);
    if (is_users && !check_all_answered(walk))
        return false;
    if (span_is(type, "text") && !json_string_length(json_object_get(block, "text")))
        return refuse_block(walk, "text content blocks must be non-empty");
    if (span_is(type, "thinking"))
        return check_thinking(walk, block);
    return !span_is(type, "tool_use") || check_call(walk, block);
}

static bool check_message(struct walk *walk, const json_t *messages)
{
    size_t at = walk->message;
    const json_t *message = json_array_get(messages, at),
                 *content = json_object_get(message, "content");
    struct span role = jsonx_span(json_object_get(message, "role"));
    bool is_users = span_is(role, "user"), is_assistants = span_is(role, "assistant");
    if (!is_users && !is_assistants && !span_is(role, "system"))
        return llm_refuse(walk->refusal, NULL, "Input should be 'user', 'assistant' or 'system'",
                          "messages.%zu.role:", at);
    if (!json_is_string(content) && !json_is_array(content))
        return llm_refuse(walk->refusal, NULL, "Input should be a string or a list",
                          "messages.%zu.content:", at);
    if (!json_string_length(content) && !json_array_size(content) &&
        (is_users || (is_assistants && at + 1 < json_array_size(messages))))
        return llm_refuse(walk->refusal, NULL,
                          "all messages must have non-empty content except for the optional final "
                          "assistant message",
                          "messages.%zu:", at);
    bool starts_again =
        is_assistants && at > 0 && !jsonx_is(json_array_get(messages, at - 1), "role", "assistant");
    if ((starts_again || (is_users && json_is_string(content))) && !check_all_answered(walk))
        return false;
    for (walk->block = 0; walk->block < json_array_size(content); walk->block++)
        if (!check_block(walk, json_array_get(content, walk->block), is_users))
            return false;
    return true;
}

static bool check_messages(const struct mock_llm_request *request, struct llm_refusal *refusal)
{
    const json_t *messages = json_object_get(request->body, "messages");
    if (!json_array_size(messages))
        return llm_refuse(refusal, NULL, "at least one message is required", "messages:");
    struct walk walk = {request, refusal, .calls = json_object(), .unanswered = json_object()};
    bool ok = true;
    for (; ok && walk.message < json_array_size(messages); walk.message++)
        ok = check_message(&walk, messages);
    ok = ok && check_all_answered(&walk);
    json_decref(walk.calls);
    json_decref(walk.unanswered);
    return ok;
}

bool llm_anthropic_check_content(const struct mock_llm_request *request,
                                 struct llm_refusal *refusal)
{
    if (!headers_get(request->headers, "anthropic-version"))
        return llm_refuse(refusal, NULL, "header is required", "anthropic-version:");
    return llm_check_basics(request->conversation, refusal) &&
           check_tools(json_object_get(request->body, "tools"), refusal) &&
           check_messages(request, refusal);
}

/* With interleaved thinking, the budget is for a whole turn and may pass `max_tokens`. */
static bool check_budget(const struct mock_llm_request *request, int64_t max_tokens,
                         struct llm_refusal *refusal)
{
    if (!jsonx_is(request->body, "thinking.type", "enabled"))
        return true;
    int64_t budget = jsonx_integer(request->body, "thinking.budget_tokens", 0);
    if (budget < LLM_ANTHROPIC_MIN_THINKING_TOKENS)
        return error_set(
            &refusal->error,
            "thinking.enabled.budget_tokens: Input should be greater than or equal to %d",
            LLM_ANTHROPIC_MIN_THINKING_TOKENS);
    return budget < max_tokens ||
           span_contains(span_of(headers_get(request->headers, "anthropic-beta")),
                         "interleaved-thinking") ||
           error_set(&refusal->error,
                     "`max_tokens` must be greater than `thinking.budget_tokens`.");
}

static bool check_sampling(const struct mock_llm_request *request, struct llm_refusal *refusal)
{
    static const char *const keys[] = {"temperature", "top_p", "top_k"};
    if (strcmp(headers_get(request->headers, "anthropic-version"), VERSION_WITHOUT_SAMPLING) < 0)
        return true;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (jsonx_given(request->body, keys[i]))
            return llm_refuse(refusal, NULL,
                              "is not supported from API version " VERSION_WITHOUT_SAMPLING,
                              "%s:", keys[i]);
    return true;
}

bool llm_anthropic_check(const struct mock_llm_request *request, struct llm_refusal *refusal)
{
    if (!llm_anthropic_check_content(request, refusal))
        return false;
    int64_t max_tokens = jsonx_integer(request->body, "max_tokens", -1);
    if (max_tokens < 0)
        return llm_refuse(refusal, NULL, "Field required, as an integer that is not negative",
                          "max_tokens:");
    return check_budget(request, max_tokens, refusal) && check_sampling(request, refusal);
}
