#include "harness/scenario/vocabulary.h"

#include <string.h>

#include "harness/match/word.h"
#include "src/base/shape.h"
#include "src/base/spelling.h"

#define TERMS(...) ((const struct term[]){__VA_ARGS__, {0}})

/* A key, and what is known of its value; or, if that is a list, of each item. */
struct term {
    const char *name;
    const struct term *members; /* they end with an unnamed one */
    const char *const *values;
    bool is_headers;
};

/* clang-format off */
static const char *const states[] = {
    "completed", "failed", "rejected", "canceled", "cancelled", "submitted", "working", "unknown",
    "payment-required", "input-required", "auth-required", "trust-verification-required", NULL,
};

/* The members of all frames. */
static const struct term frame = {.members = TERMS(
    {"session_id"}, {"external_session_id"}, {"created"}, {"in_flight"}, {"message"}, {"summary"},
    {"tokens_before"}, {"tokens_after"}, {"messages_compacted"}, {"plan_id"}, {"part_id"},
    {"delta"}, {"task_id"}, {"agent"}, {"agent_did"}, {"skill"}, {"input"}, {"content"}, {"title"},
    {"error"}, {"code"}, {"warning"}, {"remote_task_id"}, {"resume"},
    {"agent_did_source", .values = WORDS("pinned", "observed")},
    {"state", .values = states},
    {"a2a_state", .values = states},
    {"stop_reason", .values = WORDS("stop", "length", "tool-calls", "content-filter", "error")},
    {"signatures", TERMS({"ok"}, {"signed"}, {"verified"}, {"unsigned"})},
    {"payment", TERMS({"form"}, {"prompt"}, {"required"}, {"receipts"},
        {"outcome", .values = WORDS("settled", "accepted", "refused", "not-sent", "unknown")})},
    {"usage", TERMS({"inputTokens"}, {"outputTokens"}, {"totalTokens"}, {"cachedInputTokens"})},
    {"paused", TERMS({"task_id"}, {"agent"}, {"state", .values = states})})};

static const struct term message = {.members = TERMS(
    {"text"}, {"message"}, {"params"}, {"payment"}, {"headers", .is_headers = true})};

static const struct term request = {.members = TERMS(
    {"method"}, {"path"}, {"body"}, {"rpc"}, {"params"}, {"operation"}, {"refused"},
    {"headers", .is_headers = true})};

static const struct term headers = {.is_headers = true};

static const struct term plan = {.members = TERMS(
    {"question"}, {"session_id"}, {"history"}, {"prior_summary"}, {"prior_task_ids"}, {"resume"},
    {"preferences", TERMS({"timeout_ms"}, {"max_steps"}, {"max_hops"}, {"response_format"})},
    {"agents", TERMS({"name"}, {"endpoint"}, {"auth"}, {"trust"}, {"skills"})})};

static const struct term config = {.members = TERMS(
    {"instructions"}, {"permission"},
    {"gateway", TERMS({"server"}, {"auth"}, {"agents"}, {"limits"}, {"session"})},
    {"provider", TERMS({"openrouter", TERMS({"apiKey"}, {"baseURL"}, {"fallbackModels"})})},
    {"agent", TERMS({"planner", TERMS({"model"}, {"prompt"}, {"temperature"}, {"topP"}, {"steps"},
                                      {"contextWindow"})})})};
/* clang-format on */

static bool is_near(const struct spelling *spelling, size_t max_edits)
{
    return spelling->best && spelling->distance <= max_edits &&
           strcmp(spelling->best, spelling->typed) != 0;
}

static bool refuse_near(const struct yamlx *node, const char *what, const char *best,
                        struct error *error)
{
    return error_set_at(error, node->line, node->column, "unknown %s \"%s\"; did you mean \"%s\"?",
                        what, node->text, best);
}

static bool check_value(const struct yamlx *node, const char *const *values, size_t max_edits,
                        struct error *error)
{
    struct spelling spelling = {.typed = node->text};
    for (; values && *values; values++)
        spelling_consider(&spelling, *values);
    return !is_near(&spelling, max_edits) || refuse_near(node, "value", spelling.best, error);
}

static bool check_key(const struct yamlx *key, const struct term *parent, size_t max_edits,
                      struct error *error)
{
    struct spelling spelling = {.typed = key->text};
    for (const struct term *term = parent->members; term && term->name; term++)
        spelling_consider(&spelling, term->name);
    return !is_near(&spelling, max_edits) || refuse_near(key, "key", spelling.best, error);
}

static const struct term *member_of(const struct term *parent, const struct yamlx *key)
{
    static const struct term unknown;
    for (const struct term *term = parent->members; term && term->name; term++)
        if (span_is(yamlx_span(key), term->name))
            return term;
    return &unknown;
}

/* What is sent */

/* Unknown keys may be sent on purpose, so only the nearest misses count. */
static bool check_sent(const struct yamlx *node, const struct term *term, struct error *error)
{
    for (size_t i = 0; node && term->members && i < node->count; i++) {
        const struct yamlx *item = node->items[i];
        if ((item->key && !check_key(item->key, term, 1, error)) ||
            !check_sent(item, item->key ? member_of(term, item->key) : term, error))
            return false;
    }
    return true;
}

/* Agents do send "input_required" and "COMPLETED", so a script may too. */
static bool check_script(const struct yamlx *replies, struct error *error)
{
    for (size_t i = 0; replies && i < replies->count; i++) {
        const struct yamlx *item = replies->items[i];
        struct span key = yamlx_span(item->key), text = yamlx_span(item);
        bool is_plain = text.size && strspn(text.data, "abcdefghijklmnopqrstuvwxyz-") == text.size;
        if (span_is(key, "state") && is_plain && !check_value(item, states, 1, error))
            return false;
        if (!item->key && !check_script(item, error))
            return false;
    }
    return true;
}

/* Matchers */

static bool check_header_matcher(const struct yamlx *item, struct error *error)
{
    static const char *const names[] = {"authorization",     "cookie", "x-payment",
                                        "payment-signature", "x-did",  "x-did-signature"};
    const struct yamlx *key = item->key;
    if (strpbrk(key->text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
        return error_set_at(error, key->line, key->column,
                            "write a header's name in lower case here");
    for (size_t i = 0; word_of(yamlx_span(key)) == WORD_LACKS && i < COUNT_OF(names); i++) {
        bool names_it = span_is_ignoring_case(yamlx_span(item), names[i]);
        for (size_t k = 0; k < item->count; k++)
            names_it |= span_is_ignoring_case(yamlx_span(item->items[k]), names[i]);
        if (names_it)
            return error_set_at(error, key->line, key->column,
                                "\"lacks\" looks at values, not names; write %s: {absent: true}",
                                names[i]);
    }
    return true;
}

static bool check_matcher(const struct yamlx *matcher, const struct term *term, bool is_never,
                          struct error *error);

static bool check_member(const struct yamlx *item, const struct term *term, bool is_never,
                         struct error *error)
{
    const struct yamlx *key = item->key;
    enum word word = word_of(yamlx_span(key));
    if (term->is_headers && !check_header_matcher(item, error))
        return false;
    if (word == WORD_CONTAINS && is_never && item->count > 1)
        return error_set_at(error, key->line, key->column,
                            "under \"never\" this would fail only if all of these came together; "
                            "give each an entry of its own");
    if (word == WORD_ANY_OF || word == WORD_EACH || word == WORD_INCLUDES)
        return check_matcher(item, term, is_never, error);
    if (word == WORD_EQUALS && item->kind == YAMLX_SCALAR)
        return check_matcher(item, term, is_never, error);
    if (word != WORD_NONE)
        return true;

    const struct yamlx *absent = yamlx_get(item, "absent");
    bool must_be_absent = absent && yamlx_type(absent) == JSON_TRUE;
    return (!(is_never || must_be_absent) ||
            check_key(key, term, is_never ? SIZE_MAX : 1, error)) &&
           check_matcher(item, member_of(term, key), is_never, error);
}

static bool check_matcher(const struct yamlx *matcher, const struct term *term, bool is_never,
                          struct error *error)
{
    if (matcher && matcher->kind == YAMLX_SCALAR)
        return !is_never || check_value(matcher, term->values, SIZE_MAX, error);
    for (size_t i = 0; matcher && i < matcher->count; i++) {
        const struct yamlx *item = matcher->items[i];
        if (!(item->key ? check_member : check_matcher)(item, term, is_never, error))
            return false;
    }
    return true;
}

/* `node` maps names to matchers, or is a list of such maps. */
static bool check_named(const struct yamlx *node, const struct term *term, bool is_never,
                        struct error *error)
{
    for (size_t i = 0; node && i < node->count; i++) {
        const struct yamlx *item = node->items[i];
        if (!(item->key ? check_matcher : check_named)(item, term, is_never, error))
            return false;
    }
    return true;
}

static bool check_turns(const struct yamlx *turns, struct error *error)
{
    for (size_t i = 0; turns && i < turns->count; i++) {
        const struct yamlx *expect = yamlx_get(turns->items[i], "expect");
        const struct yamlx *when = yamlx_get(turns->items[i], "when");
        if (!check_matcher(yamlx_get(expect, "headers"), &headers, false, error) ||
            !check_matcher(yamlx_get(when, "headers"), &headers, false, error))
            return false;
    }
    return true;
}

static bool check_steps(const struct yamlx *steps, const struct term *event, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && steps && i < steps->count; i++) {
        const struct yamlx *step = steps->items[i];
        ok = check_sent(yamlx_get(step, "plan"), &plan, error) &&
             check_turns(yamlx_get(step, "llm"), error) &&
             check_matcher(yamlx_get(yamlx_get(step, "response"), "headers"), &headers, false,
                           error) &&
             check_named(yamlx_get(step, "never"), event, true, error) &&
             check_named(yamlx_get(step, "events"), event, false, error) &&
             check_named(yamlx_get(step, "frames"), event, false, error) &&
             check_matcher(yamlx_get(step, "tasks"), event, false, error) &&
             check_named(yamlx_get(step, "received"), &message, false, error) &&
             check_named(yamlx_get(step, "requests"), &request, false, error) &&
             check_steps(yamlx_get(step, "meanwhile"), event, error);
    }
    return ok;
}

bool vocabulary_check(const struct yamlx *root, bool is_gateways, struct error *error)
{
    const struct yamlx *agents = yamlx_get(root, "agents");
    for (size_t i = 0; agents && i < agents->count; i++)
        if (!check_script(yamlx_get(agents->items[i], "replies"), error))
            return false;
    return check_sent(yamlx_get(root, "config"), &config, error) &&
           check_steps(yamlx_get(root, "steps"), is_gateways ? &frame : &(struct term){0}, error);
}
