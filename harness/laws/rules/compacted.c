/* Compacted: a summary stands for exactly the turns that it replaces, at the LLM and the client. */
#include "harness/laws/rules/law.h"
#include "src/base/utf8.h"

#define FRAME "compaction-summary"
#define WINDOW_CHARS (128000 * 4) /* for a model that no table knows */
#define NEEDLESS_BYTES (WINDOW_CHARS / 16)
#define END_BYTES 32

static struct span part_at(const json_t *turn, size_t index)
{
    return jsonx_span(json_object_get(json_array_get(jsonx_get(turn, "parts"), index), "text"));
}

static struct span turn_mark(const json_t *turn)
{
    struct span mark = span_of(NULL);
    for (size_t i = 0; !mark.size && part_at(turn, i).data; i++)
        mark = mark_first(part_at(turn, i));
    return mark;
}

/* The last request for a summary that came before the planner's first, and was answered. */
static const struct ask *last_summariser(const struct plan *plan)
{
    const struct ask *last = NULL;
    for (size_t i = 0; plan->first && plan->asks[i] != plan->first; i++)
        if (plan->asks[i]->is_for_summary && plan->asks[i]->reply)
            last = plan->asks[i];
    return last;
}

/* A question may be asked again, so marks are counted off, from the newest turn back. */
struct fold law_fold(const struct plan *plan)
{
    const struct ask *summariser = last_summariser(plan);
    if (!summariser || (!plan_event(plan, FRAME) &&
                        !marks_count(plan->first->marks, mark_first(buf_span(&summariser->said)))))
        return (struct fold){0};

    const json_t *history = json_object_get(plan->body, "history");
    struct fold fold = {summariser, json_array_size(history), json_array_size(history)};
    json_t *needed = marks_tally(jsonx_span(json_object_get(plan->body, "question")));
    for (; fold.at_least > 0; fold.at_least--) {
        struct span mark = turn_mark(json_array_get(history, fold.at_least - 1));
        marks_add(needed, mark);
        if (marks_count(needed, mark) > marks_count(plan->first->marks, mark))
            break;
        if (mark.size)
            fold.at_most = fold.at_least - 1;
    }
    json_decref(needed);
    return fold;
}

static void summary_whole(struct law_verdict *verdict, const struct plan *plan)
{
    const struct ask *summariser = law_fold(plan).summariser;
    if (!summariser)
        return;
    struct span summary = span_trim(buf_span(&summariser->said));
    const json_t *messages = plan->first->messages, *holder = messages;
    for (size_t i = 0; i < json_array_size(messages); i++) {
        const json_t *text = json_object_get(json_array_get(messages, i), "text");
        if (holder == messages &&
            span_find(jsonx_span(text), mark_first(summary)) != SPAN_NOT_FOUND)
            holder = text;
    }
    law_text_has(verdict, site_of_ask(plan->first, "its message", holder), summary,
                 "the planner did not get the summary whole");
    if (!plan->final)
        return;
    json_t *stored = jsonx_string(summary_text(jsonx_get(plan_event(plan, FRAME), "summary")));
    law_text_is(verdict, site_of_stream(plan, FRAME "'s summary", stored), summary,
                "the client did not get the summary as it was written");
    json_decref(stored);
}

static bool request_quotes(const struct ask *ask, struct span text)
{
    bool quotes = marks_is_quoted(jsonx_span(ask->system), text);
    for (size_t i = 0; !quotes && i < json_array_size(ask->messages); i++)
        quotes =
            marks_is_quoted(jsonx_span(jsonx_get(json_array_get(ask->messages, i), "text")), text);
    return quotes;
}

static size_t count_summarisers_with(const struct plan *plan, struct span text)
{
    size_t count = 0;
    for (size_t i = 0; i < plan->ask_count; i++)
        count += plan->asks[i]->is_for_summary && request_quotes(plan->asks[i], text);
    return count;
}

/* A history that is summarised in several requests may be cut inside a text. */
static bool was_summarised(const struct plan *plan, struct span text)
{
    text = span_trim(text);
    if (text.size == 0 || count_summarisers_with(plan, text) > 0)
        return true;
    struct span end =
        span_from(text, utf8_clip(text, text.size > END_BYTES ? text.size - END_BYTES : 0).size);
    return plan->asks[1]->is_for_summary &&
           count_summarisers_with(plan, utf8_clip(text, END_BYTES)) > 0 &&
           count_summarisers_with(plan, end) > 0;
}

static void nothing_lost(struct law_verdict *verdict, const struct plan *plan)
{
    struct fold fold = law_fold(plan);
    const json_t *history = json_object_get(plan->body, "history");
    for (size_t i = 0; i < fold.at_least; i++) {
        const json_t *turn = json_array_get(history, i);
        for (size_t p = 0; part_at(turn, p).data; p++) {
            law_holds(verdict, was_summarised(plan, part_at(turn, p)),
                      site_of_ask(fold.summariser, "the turn", turn),
                      "a turn that the planner lacks did not reach the summariser whole");
            law_note(verdict, "it is history[%zu]", i);
        }
    }
}

static void summary_carried(struct law_verdict *verdict, const struct plan *plan)
{
    const json_t *prior = json_object_get(plan->body, "prior_summary");
    const struct ask *summariser = law_fold(plan).summariser;
    if (summariser && summary_text(prior).size > 0)
        law_holds(verdict, was_summarised(plan, summary_text(prior)),
                  site_of_ask(summariser, "prior_summary", prior),
                  "the summariser did not get the earlier summary whole");
}

static void compaction_counted(struct law_verdict *verdict, const struct plan *plan)
{
    const json_t *frame = plan_event(plan, FRAME);
    struct fold fold = law_fold(plan);
    if (!frame)
        return;
    struct site site = site_of_stream(plan, FRAME, frame);
    json_t *all = event_stream_data(&plan->stream, FRAME);
    law_holds(verdict, json_array_size(all) == 1, site, "a plan has more than one summary");
    json_decref(all);
    bool was_asked = false;
    for (size_t i = 0; i < plan->ask_count; i++)
        was_asked |= plan->asks[i]->is_for_summary;
    law_holds(verdict, was_asked, site, "a summary was sent, though the LLM was asked for none");
    if (!fold.summariser)
        return;

    int64_t count = jsonx_integer(frame, "messages_compacted", (int64_t)fold.at_least);
    law_holds(verdict, count >= (int64_t)fold.at_least && count <= (int64_t)fold.at_most, site,
              "messages_compacted is not the number of turns that the summary replaced");
    law_note(verdict, "the planner lacks the first %zu", fold.at_least);
    law_holds(verdict,
              jsonx_integer(frame, "tokens_after", 0) <
                  jsonx_integer(frame, "tokens_before", INT64_MAX),
              site, "tokens_after is not less than tokens_before");
}

static size_t count_chars(const json_t *messages)
{
    size_t chars = 0;
    for (size_t i = 0; i < json_array_size(messages); i++)
        chars += utf8_length(jsonx_span(json_object_get(json_array_get(messages, i), "text")));
    return chars;
}

/* Estimates differ, so this judges only what is beyond doubt, on either side. */
static void window_kept(struct law_verdict *verdict, const struct plan *plan)
{
    if (!plan->first || json_array_size(json_object_get(plan->body, "history")) == 0)
        return;
    size_t chars = count_chars(plan->first->messages);
    law_holds(verdict, chars <= WINDOW_CHARS, site_of_ask(plan->first, NULL, NULL),
              "the history passes the context window, and was not compacted");
    law_note(verdict, "the messages have %zu characters", chars);

    const struct ask *summariser = last_summariser(plan);
    if (summariser)
        law_holds(verdict,
                  plan->asks[0]->entry->request.body.size + plan->first->entry->request.body.size >
                      NEEDLESS_BYTES,
                  site_of_ask(summariser, NULL, NULL), "a short history was summarised");
}

const struct law compacted_laws[] = {
    {"summary-whole", .of_plan = summary_whole},
    {"nothing-lost", .of_plan = nothing_lost},
    {"summary-carried", .of_plan = summary_carried},
    {"compaction-counted", .of_plan = compaction_counted},
    {"window-kept", .of_plan = window_kept},
    {0},
};
