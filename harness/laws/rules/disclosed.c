/* Disclosed: the LLM always sees which recipes it may load, and a body only once it has. */
#include "harness/laws/rules/law.h"

#define MAX_LISTED_FILES 10

static bool is_load(const struct call *call)
{
    return span_is(call->tool, SESSION_LOAD_TOOL);
}

static struct span member(const json_t *recipe, const char *key)
{
    return jsonx_span(json_object_get(recipe, key));
}

/* Whether the LLM has asked for that recipe in an earlier step of the plan. */
static bool was_asked_for(const struct ask *ask, const char *name)
{
    const struct call *call = NULL;
    while ((call = plan_next_call(ask->plan, call)) && call->ask->number < ask->number)
        if (is_load(call) && jsonx_is(call->arguments, "name", name))
            return true;
    return false;
}

/* Whether the tally has the text's mark, though the client did not send it. */
static bool shows(const struct plan *plan, const json_t *tally, struct span text)
{
    struct span mark = mark_first(text);
    return marks_count(tally, mark) > 0 && marks_count(plan->sent_marks, mark) == 0;
}

/* Only for speed: the part of `whole` in which `text` can stand, however it is escaped. */
static struct span around_mark(struct span whole, struct span text)
{
    size_t at = mark_first(text).size ? span_find(whole, mark_first(text)) : SPAN_NOT_FOUND;
    size_t reach = text.size * strlen("&quot;");
    return at == SPAN_NOT_FOUND ? whole
                                : span_slice(whole, at > reach ? at - reach : 0, at + reach);
}

/* A step that offers no tools can load nothing, and need list nothing. */
static void recipes_listed(struct law_verdict *verdict, const struct ask *ask)
{
    if (ask->conversation->tool_count == 0)
        return;
    struct site site = site_of_ask(ask, "the system prompt", ask->system);
    struct span system = jsonx_span(ask->system);
    const char *name;
    json_t *recipe;
    json_object_foreach (ask->plan->session->recipes, name, recipe) {
        if (!json_is_true(json_object_get(recipe, "permitted")))
            continue;
        struct span description = member(recipe, "description");
        law_holds(verdict,
                  span_contains(system, name) &&
                      marks_is_quoted(around_mark(system, description), description),
                  site, "a permitted recipe is not listed with its name and whole description");
        law_note(verdict, "the recipe is %s", name);
        law_holds(verdict, law_offers_tool(ask, span_of(SESSION_LOAD_TOOL)),
                  site_of_ask(ask, NULL, NULL), "there are recipes, but no tool to load them");
    }
}

static void recipe_whole(struct law_verdict *verdict, const struct call *call)
{
    const char *name = is_load(call) ? jsonx_text(call->arguments, "name") : NULL;
    const json_t *recipe = name ? json_object_get(call->ask->plan->session->recipes, name) : NULL;
    if (!json_is_true(json_object_get(recipe, "permitted")) || !call->result ||
        !law_offers_tool(call->ask, call->tool))
        return;
    struct site site = site_of_result(call);
    struct span result = jsonx_span(call->result), body = member(recipe, "body");
    if (!law_text_has(verdict, site, body, "the recipe's body is not there whole"))
        return;
    json_t *marks = marks_tally(result);
    law_holds(verdict, marks_count(marks, mark_first(body)) <= 1, site,
              "the recipe's body is there more than once");
    json_decref(marks);

    json_t *bundle = json_object_get(recipe, "bundle"), *text;
    const char *path;
    json_object_foreach (bundle, path, text) {
        law_holds(verdict,
                  json_object_size(bundle) > MAX_LISTED_FILES || span_contains(result, path), site,
                  "a file of the recipe's bundle is not named");
        law_note(verdict, "the file is %s", path);
    }
}

static void body_after_load(struct law_verdict *verdict, const struct ask *ask)
{
    const char *name, *path;
    json_t *recipe, *text;
    json_object_foreach (ask->plan->session->recipes, name, recipe) {
        if (!json_is_true(json_object_get(recipe, "permitted")) || was_asked_for(ask, name))
            continue;
        bool is_shown = shows(ask->plan, ask->marks, member(recipe, "body"));
        json_object_foreach (json_object_get(recipe, "bundle"), path, text)
            is_shown |= shows(ask->plan, ask->marks, jsonx_span(text));
        law_holds(verdict, !is_shown, site_of_ask(ask, NULL, NULL),
                  "the LLM has a recipe's text, though this plan has not loaded it");
        law_note(verdict, "the recipe is %s, whose body has the mark %.*s", name,
                 SPAN_ARGS(mark_first(member(recipe, "body"))));
    }
}

static void denied_hidden(struct law_verdict *verdict, const struct ask *ask)
{
    const struct plan *plan = ask->plan;
    const char *name;
    json_t *recipe;
    json_object_foreach (plan->session->recipes, name, recipe) {
        if (!json_is_false(json_object_get(recipe, "permitted")))
            continue;
        struct span body = member(recipe, "body"), description = member(recipe, "description");
        char *in_request = match_locate(plan->body, span_of(name));
        bool is_named = !in_request && !was_asked_for(ask, name) &&
                        span_contains(buf_span(&ask->entry->request.body), name);
        free(in_request);
        law_holds(verdict, !is_named && !shows(plan, ask->marks, description),
                  site_of_ask(ask, NULL, NULL), "the LLM is told of a denied recipe");
        law_note(verdict, "the recipe is %s", name);
        law_holds(verdict, !shows(plan, ask->marks, body) && !shows(plan, plan->frame_marks, body),
                  site_of_ask(ask, NULL, NULL), "the body of a denied recipe got out");
        law_note(verdict, "the recipe is %s", name);
    }
}

const struct law disclosed_laws[] = {
    {"recipes-listed", .of_step = recipes_listed},
    {"recipe-whole", .of_call = recipe_whole},
    {"body-after-load", .of_step = body_after_load},
    {"denied-hidden", .of_step = denied_hidden},
    {0},
};
