/* A session's life, and the reading of its requests to the LLM. */
#include "harness/laws/session.h"

#include <ctype.h>

#include "harness/laws/marks.h"
#include "harness/laws/recipes.h"
#include "harness/match/llm_subjects.h"
#include "mocks/llm/reply.h"

struct session *session_new(const struct journal *journal, const json_t *agents,
                            const json_t *files)
{
    struct session *session = mem_alloc(sizeof *session);
    session->journal = journal;
    session->agents = agents;
    session->files = files;
    return session;
}

static void ask_free(struct ask *ask)
{
    for (size_t i = 0; i < ask->call_count; i++)
        json_decref(ask->calls[i].texts);
    free(ask->calls);
    json_decref(ask->reply);
    json_decref(ask->system);
    json_decref(ask->messages);
    json_decref(ask->marks);
    buf_release(&ask->said);
    free(ask);
}

static void plan_free(struct plan *plan)
{
    for (size_t i = 0; i < plan->ask_count; i++)
        ask_free(plan->asks[i]);
    free(plan->asks);
    free(plan->title);
    json_decref(plan->body);
    json_decref(plan->sent_marks);
    json_decref(plan->frame_marks);
    json_decref(plan->answer);
    event_stream_release(&plan->stream);
    free(plan);
}

void session_free(struct session *session)
{
    if (!session)
        return;
    for (size_t i = 0; i < session->plan_count; i++)
        plan_free(session->plans[i]);
    for (size_t i = 0; i < session->contact_count; i++)
        json_decref(session->contacts[i].reply);
    free(session->plans);
    free(session->contacts);
    json_decref(session->recipes);
    free(session);
}

struct plan *session_begin_plan(struct session *session, const char *title,
                                const struct yamlx *node, struct span request)
{
    struct error not_json;
    struct plan *plan = mem_alloc(sizeof *plan);
    plan->session = session;
    plan->title = mem_strdup(title);
    plan->node = node;
    plan->first_entry = journal_count(session->journal);
    plan->end_entry = SIZE_MAX;
    plan->body = jsonx_parse(request, &not_json);
    plan->sent_marks = marks_tally(request);
    session->plans = mem_grow(session->plans, session->plan_count, sizeof *session->plans);
    return session->plans[session->plan_count++] = plan;
}

static struct span first_text(const struct llm_conversation *request)
{
    return jsonx_span(request->message_count ? request->messages[0].text : NULL);
}

/* A planner's later requests may lack tools and be told as text, but they start as its first did.
 */
static bool has_planners_prompt(const struct plan *plan, const struct llm_conversation *request)
{
    struct span start = first_text(request);
    for (size_t i = 0; i < plan->ask_count; i++) {
        struct span earlier = first_text(plan->asks[i]->conversation);
        if (!plan->asks[i]->is_for_summary && earlier.size &&
            span_equal(span_slice(start, 0, earlier.size), earlier))
            return true;
    }
    return false;
}

bool session_asks_for_summary(const struct plan *plan, const struct llm_conversation *request)
{
    if (has_planners_prompt(plan, request) || llm_conversation_last(request, LLM_TOOL))
        return false;
    if (json_array_size(json_object_get(plan->body, "history")) == 0 &&
        !json_object_get(plan->body, "prior_summary"))
        return false;

    struct span question = span_trim(jsonx_span(json_object_get(plan->body, "question")));
    const struct llm_message *last = llm_conversation_last(request, LLM_USER);
    const json_t *user = last ? last->text : NULL;
    bool offers_tools = request->tool_count > 0 && !request->forbids_calls;
    struct span mark = mark_first(question);
    bool puts_question = offers_tools
                             ? !mark.size || span_find(jsonx_span(user), mark) != SPAN_NOT_FOUND
                             : span_equal(span_trim(jsonx_span(user)), question);
    return !puts_question;
}

void session_add_ask(struct plan *plan, const struct journal_entry *entry, const json_t *reply)
{
    struct ask *ask = mem_alloc(sizeof *ask);
    ask->plan = plan;
    ask->entry = entry;
    ask->conversation = llm_conversation_of(entry);
    ask->reply = reply ? jsonx_share(reply) : NULL;
    ask->is_for_summary = session_asks_for_summary(plan, ask->conversation);
    plan->asks = mem_grow(plan->asks, plan->ask_count, sizeof *plan->asks);
    plan->asks[plan->ask_count++] = ask;
}

/* Calls */

static bool is_tool_of(struct span tool, const json_t *listing, const json_t *skill)
{
    char *name = buf_format("call_%.*s_%.*s", SPAN_ARGS(jsonx_span(jsonx_get(listing, "name"))),
                            SPAN_ARGS(jsonx_span(jsonx_get(skill, "id"))));
    for (char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at))
            *at = '_';
    bool is = span_is(tool, name);
    free(name);
    return is;
}

static const char *party_at(const struct session *session, const json_t *endpoint)
{
    const char *name;
    json_t *facts;
    json_object_foreach ((json_t *)session->agents, name, facts) {
        if (json_equal(json_object_get(facts, "url"), endpoint))
            return name;
    }
    return NULL;
}

static void find_agent(struct call *call, const struct plan *plan)
{
    const json_t *listings = json_object_get(plan->body, "agents");
    for (size_t i = 0; i < json_array_size(listings); i++) {
        const json_t *listing = json_array_get(listings, i);
        const json_t *skills = json_object_get(listing, "skills");
        const char *party = party_at(plan->session, json_object_get(listing, "endpoint"));
        for (size_t s = 0; party && s < json_array_size(skills); s++) {
            if (is_tool_of(call->tool, listing, json_array_get(skills, s))) {
                call->listing = listing;
                call->skill = json_array_get(skills, s);
                call->party = party;
            }
        }
    }
}

static void add_call(struct ask *ask, const json_t *written)
{
    ask->calls = mem_grow(ask->calls, ask->call_count, sizeof *ask->calls);
    struct call *call = &ask->calls[ask->call_count++];
    call->ask = ask;
    call->tool = jsonx_span(json_object_get(written, "call"));
    call->arguments = json_object_get(written, "with");
    find_agent(call, ask->plan);
}

static void read_reply(struct ask *ask)
{
    const json_t *reply = ask->reply;
    const json_t *text = json_is_string(reply) ? reply : json_object_get(reply, "text");
    llm_pieces_join(text, &ask->said);
    if (json_object_get(reply, "json"))
        jsonx_write(&ask->said, json_object_get(reply, "json"));

    const json_t *calls = json_is_array(reply) ? reply : json_object_get(reply, "calls");
    for (size_t i = 0; i < json_array_size(calls); i++)
        add_call(ask, json_array_get(calls, i));
    if (json_object_get(reply, "call"))
        add_call(ask, reply);
}

static bool is_echo_of(const struct llm_past_call *echo, const struct call *call)
{
    struct error not_json;
    if (!span_equal(jsonx_span(echo->name), call->tool))
        return false;
    json_t *arguments = jsonx_parse(jsonx_span(echo->arguments), &not_json);
    bool is = jsonx_equal(arguments, call->arguments);
    json_decref(arguments);
    return is;
}

/* The text of the last result for that call. */
static const json_t *find_result(const struct llm_conversation *request,
                                 const struct llm_past_call *echo)
{
    for (size_t i = request->message_count; i-- > 0;)
        if (jsonx_equal(request->messages[i].answers, echo->id))
            return request->messages[i].text;
    return NULL;
}

/* A gateway may rename and reorder a step's calls, but they are the last of the next request. */
static void find_results(struct ask *ask)
{
    const struct llm_conversation *next = ask->next->conversation;
    size_t count = ask->call_count, room = count;
    const struct llm_past_call **echoes =
        mem_alloc((count + 1) * sizeof(void *)); /* NULL once paired */
    for (size_t i = next->message_count; i-- > 0;)
        for (size_t n = next->messages[i].call_count; room > 0 && n-- > 0;)
            echoes[--room] = &next->messages[i].calls[n];

    for (size_t n = 0; n < count; n++) {
        struct call *call = &ask->calls[n];
        for (size_t i = 0; !call->echo && i < count; i++) {
            if (echoes[i] && is_echo_of(echoes[i], call)) {
                call->echo = echoes[i];
                call->result = find_result(next, call->echo);
                echoes[i] = NULL;
            }
        }
    }
    for (size_t n = 0, i = 0; n < count; n++) {
        while (i < count && !echoes[i])
            i++;
        if (!ask->calls[n].echo && i < count)
            ask->calls[n].result = find_result(next, echoes[i++]);
    }
    free(echoes);
}

static void read_asks(struct plan *plan)
{
    struct ask *previous = NULL;
    bool follows_summary = false;
    for (size_t i = 0; i < plan->ask_count; i++) {
        struct ask *ask = plan->asks[i];
        ask->system = llm_subjects_system(ask->conversation);
        ask->messages = llm_subjects_messages(ask->conversation, NULL);
        ask->marks = marks_tally(buf_span(&ask->entry->request.body));
        read_reply(ask);
        follows_summary |= ask->is_for_summary;
        if (ask->is_for_summary || !ask->reply)
            continue;

        ask->follows_summary = follows_summary;
        follows_summary = false;
        ask->number = previous ? previous->number + 1 : 1;
        if (previous) {
            previous->next = ask;
            find_results(previous);
        } else {
            plan->first = ask;
        }
        plan->last = previous = ask;
    }
}

void session_read(struct session *session)
{
    session->recipes = recipes_read(session->files);
    session->planner_steps = recipes_planner_steps(session->files);
    for (size_t i = 0; i < session->plan_count; i++) {
        read_asks(session->plans[i]);
        session_read_frames(session->plans[i]);
    }
    session_read_contacts(session);
}

/* For the laws */

int64_t plan_max_steps(const struct plan *plan)
{
    return jsonx_integer(plan->body, "preferences.max_steps", plan->session->planner_steps);
}

struct span summary_text(const json_t *summary)
{
    struct span text = span_trim(jsonx_span(summary));
    span_skip(&text, "[Prior session context, compacted]");
    return span_trim(text);
}

struct span call_input(const struct call *call)
{
    bool is_plain = call->skill && !json_object_get(call->skill, "inputSchema");
    return jsonx_span(is_plain ? json_object_get(call->arguments, "input") : NULL);
}

bool call_waits(const struct call *call)
{
    return call->outcome == OUTCOME_WAITING || call->outcome == OUTCOME_PAYWALL;
}

const json_t *call_resume_entry(const struct call *call)
{
    const char *name = jsonx_text(call->listing, "name");
    return name ? json_object_get(json_object_get(call->ask->plan->body, "resume"), name) : NULL;
}

const struct call *plan_next_call(const struct plan *plan, const struct call *call)
{
    if (call && call + 1 < call->ask->calls + call->ask->call_count)
        return call + 1;
    const struct ask *ask = call ? call->ask->next : plan->first;
    while (ask && ask->call_count == 0)
        ask = ask->next;
    return ask ? ask->calls : NULL;
}
