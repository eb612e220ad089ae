#include "harness/laws/rules/laws.h"

#include "harness/laws/rules/law.h"
#include "src/base/spelling.h"

static const struct law *law_at(size_t index)
{
    static const struct law *const kinds[] = {
        whole_laws,  kept_laws,       disclosed_laws, compacted_laws, apart_laws,
        paused_laws, identified_laws, framed_laws,    loop_laws,
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        for (const struct law *law = kinds[i]; law->name; law++)
            if (index-- == 0)
                return law;
    return NULL;
}

static const struct law *law_named(struct span name)
{
    const struct law *law = law_at(0);
    for (size_t i = 1; law && !span_is(name, law->name); i++)
        law = law_at(i);
    return law;
}

const char *laws_name_at(size_t index)
{
    const struct law *law = law_at(index);
    return law ? law->name : NULL;
}

static bool check_name(const struct yamlx *node, struct error *error)
{
    if (law_named(yamlx_span(node)))
        return true;
    struct spelling spelling = {.typed = node->text};
    for (size_t i = 0; laws_name_at(i); i++)
        spelling_consider(&spelling, laws_name_at(i));
    if (spelling.best)
        return error_set_at(error, node->line, node->column,
                            "unknown law \"%s\"; did you mean \"%s\"?", node->text, spelling.best);
    return error_set_at(error, node->line, node->column,
                        "unknown law \"%s\"; `assay list --only laws` shows them", node->text);
}

static bool check_some(const struct yamlx *node, struct error *error)
{
    return node->size || node->count ||
           error_set_at(error, node->line, node->column, "this is empty; fill it or remove it");
}

static const struct shape name_shape = {.scalars = SHAPE_TEXT, .check = check_name};
const struct shape laws_shape = {
    .words = WORDS(LAWS_ALL), .items = &name_shape, .check = check_some};

bool laws_include(const struct yamlx *laws, const char *name)
{
    for (size_t i = 0; laws && i < laws->count; i++)
        if (span_is(yamlx_span(laws->items[i]), name))
            return true;
    return span_is(yamlx_span(laws), LAWS_ALL);
}

static void judge_plan(const struct law *law, const struct plan *plan, struct law_verdict *verdict)
{
    if (law->of_plan)
        law->of_plan(verdict, plan);
    for (const struct ask *ask = plan->first; law->of_step && ask; ask = ask->next)
        law->of_step(verdict, ask);
    for (const struct call *call = NULL; law->of_call && (call = plan_next_call(plan, call));)
        law->of_call(verdict, call);
}

void laws_judge(const char *name, const struct session *session, struct law_verdict *verdict)
{
    const struct law *law = law_named(span_of(name));
    for (size_t i = 0; i < session->plan_count; i++)
        judge_plan(law, session->plans[i], verdict);
    for (size_t i = 0; law->of_contact && i < session->contact_count; i++)
        law->of_contact(verdict, &session->contacts[i]);
}

void law_verdict_release(struct law_verdict *verdict)
{
    for (size_t i = 0; i < verdict->count; i++) {
        struct breach *breach = &verdict->breaches[i];
        free(breach->subject);
        json_decref(breach->value);
        free(breach->sought);
        free(breach->note);
    }
    free(verdict->breaches);
    *verdict = (struct law_verdict){0};
}

struct failure *breach_fail(const struct breach *breach, struct result *result)
{
    struct failure *failure =
        result_fail(result, breach->plan ? breach->plan->title : NULL, "%s", breach->reason);
    if (breach->subject)
        failure_show(failure, breach->subject, breach->value);
    failure->sought = mem_strdup(breach->sought);
    if (breach->note)
        failure_note(failure, "%s", breach->note);
    return failure;
}
