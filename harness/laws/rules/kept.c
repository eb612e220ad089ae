/* Kept: what the LLM had in one step of a plan, it has in the next. */
#include "harness/laws/recipes.h"
#include "harness/laws/rules/law.h"

static struct span text_of(const json_t *message)
{
    return jsonx_span(json_object_get(message, "text"));
}

/* The index of the first message from `first` on that has the role and the text of `wanted`. */
static size_t find_message(const json_t *messages, size_t first, const json_t *wanted)
{
    for (; first < json_array_size(messages); first++) {
        const json_t *message = json_array_get(messages, first);
        if (json_equal(json_object_get(message, "role"), json_object_get(wanted, "role")) &&
            span_find(text_of(message), text_of(wanted)) != SPAN_NOT_FOUND)
            break;
    }
    return first;
}

static json_t *tally_of_texts(const json_t *messages)
{
    json_t *tally = json_object();
    for (size_t i = 0; i < json_array_size(messages); i++)
        marks_add(tally, text_of(json_array_get(messages, i)));
    return tally;
}

static void check_nothing_doubles(struct law_verdict *verdict, const struct ask *ask)
{
    json_t *due = tally_of_texts(ask->messages), *got = tally_of_texts(ask->next->messages);
    marks_add(due, buf_span(&ask->said));
    for (size_t i = 0; i < ask->call_count; i++)
        marks_add(due, jsonx_span(ask->calls[i].result));
    const char *mark;
    json_t *count;
    json_object_foreach (due, mark, count) {
        law_holds(verdict, marks_count(got, span_of(mark)) <= json_integer_value(count),
                  site_of_ask(ask->next, "messages", ask->next->messages),
                  "a message is given more often than in the step before");
        law_note(verdict, "it has the mark %s", mark);
    }
    json_decref(due);
    json_decref(got);
}

/* A message with no mark may be the gateway's own, and meant for one step. */
static void messages_kept(struct law_verdict *verdict, const struct ask *ask)
{
    if (!ask->next || ask->next->follows_summary)
        return;
    const json_t *later = ask->next->messages;
    for (size_t i = 0, at = 0; i < json_array_size(ask->messages); i++) {
        const json_t *message = json_array_get(ask->messages, i);
        if (!mark_first(text_of(message)).size)
            continue;
        at = find_message(later, at, message);
        if (!law_holds(verdict, at++ < json_array_size(later),
                       site_of_ask(ask->next, "that message", message),
                       "a message of the step before is gone, changed or out of place"))
            return;
    }
    check_nothing_doubles(verdict, ask);
}

/* Of the calls, only this step's are looked at: a result that stays needs its call. */
static void own_words_kept(struct law_verdict *verdict, const struct ask *ask)
{
    if (!ask->next || ask->next->follows_summary)
        return;
    const json_t *later = ask->next->messages;
    struct span said = span_trim(buf_span(&ask->said));
    if (said.size > 0) {
        json_t *message = json_pack("{ss so}", "role", "assistant", "text", jsonx_string(said));
        law_holds(verdict, find_message(later, 0, message) < json_array_size(later),
                  site_of_ask(ask->next, "what it wrote", json_object_get(message, "text")),
                  "the LLM did not get back the text that it wrote beside its calls");
        json_decref(message);
    }
    for (size_t i = 0; i < ask->call_count; i++)
        law_holds(verdict, ask->calls[i].echo != NULL,
                  site_of_ask(ask->next, "the call's arguments", ask->calls[i].arguments),
                  "the LLM did not get back a call as it made it");
}

static void instructions_kept(struct law_verdict *verdict, const struct ask *ask)
{
    struct span prompt = recipes_planner_prompt(ask->plan->session->files);
    struct site site = site_of_ask(ask, "the system prompt", ask->system);
    if (prompt.size > 0 &&
        law_text_has(verdict, site, prompt, "the planner's prompt is not there whole"))
        law_holds(verdict, marks_count(ask->marks, mark_first(prompt)) <= 1, site,
                  "the planner's prompt is there more than once");
}

bool law_offers_tool(const struct ask *ask, struct span name)
{
    for (size_t i = 0; i < ask->conversation->tool_count; i++)
        if (span_equal(jsonx_span(ask->conversation->tools[i].name), name))
            return true;
    return false;
}

static size_t count_skills(const json_t *listings)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(listings); i++)
        count += json_array_size(json_object_get(json_array_get(listings, i), "skills"));
    return count;
}

/* On its last step, and once a task waits, a planner may be left with no tools. */
static void tools_offered(struct law_verdict *verdict, const struct ask *ask)
{
    const struct plan *plan = ask->plan;
    if ((int64_t)ask->number >= plan_max_steps(plan) ||
        law_has_paused_before(plan, ask->entry->number))
        return;
    json_t *names = json_array();
    for (size_t i = 0; i < ask->conversation->tool_count; i++) {
        const json_t *name = ask->conversation->tools[i].name;
        if (span_starts_with(jsonx_span(name), "call_"))
            json_array_append_new(names, jsonx_share(name));
    }
    struct site site = site_of_ask(ask, "the agents' tools", names);
    law_holds(verdict, json_array_size(names) == count_skills(jsonx_get(plan->body, "agents")),
              site, "the tools are not one for each skill of this plan's agents");
    for (size_t i = 0; i < ask->call_count; i++)
        if (ask->calls[i].party)
            law_holds(verdict, law_offers_tool(ask, ask->calls[i].tool), site,
                      "a skill of this plan's agents has no tool");
    json_decref(names);
}

const struct law kept_laws[] = {
    {"messages-kept", .of_step = messages_kept},
    {"own-words-kept", .of_step = own_words_kept},
    {"instructions-kept", .of_step = instructions_kept},
    {"tools-offered", .of_step = tools_offered},
    {0},
};
