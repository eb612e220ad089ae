#include "harness/scenario/references.h"

#include <ctype.h>

#include "harness/scenario/expand.h"
#include "harness/scenario/grammar.h"
#include "harness/scenario/named_files.h"
#include "mocks/core/spec.h"
#include "mocks/services/mcp/spec.h"
#include "src/base/spelling.h"

/* What may be mentioned at some point of a scenario. Sets are objects whose keys matter. */
struct scope {
    const struct scenario *scenario;
    const struct scenario_terms *terms; /* NULL for a gateway */
    struct named_files files;
    json_t *agents;   /* name to kind */
    json_t *parties;  /* the agents and the services */
    json_t *built_in; /* whole references, such as "agents.shop.url" */
    json_t *captures;
    bool agents_wait_for_meanwhile;
    bool waits_for_meanwhile; /* in the conditions seen since this was last cleared */
    struct error *error;
};

static bool has(const json_t *set, struct span name)
{
    return name.size && json_object_getn(set, name.data, name.size);
}

static void add(json_t *set, const char *name)
{
    json_object_set_new(set, name, json_true());
}

static bool refuse(struct scope *scope, const struct yamlx *node, const char *message)
{
    return error_set_at(scope->error, node->line, node->column, "%s", message);
}

/* Refuses `name`, which is not in `known`, and offers the nearest that is or else all of them. */
static bool refuse_unknown(struct scope *scope, const struct yamlx *node, const char *what,
                           struct span name, json_t *known)
{
    char *typed = span_copy(name);
    struct spelling spelling = {.typed = typed};
    struct buf all = {0};
    for (void *at = json_object_iter(known); at; at = json_object_iter_next(known, at)) {
        spelling_consider(&spelling, json_object_iter_key(at));
        buf_printf(&all, "%s%s", all.size ? ", " : "", json_object_iter_key(at));
    }
    if (spelling.best)
        error_set_at(scope->error, node->line, node->column,
                     "unknown %s \"%s\"; did you mean \"%s\"?", what, typed, spelling.best);
    else
        error_set_at(scope->error, node->line, node->column, "unknown %s \"%s\"; known here: %s",
                     what, typed, all.size ? all.data : "none");
    buf_release(&all);
    free(typed);
    return false;
}

static bool check_agent_name(struct scope *scope, const struct yamlx *node, struct span name)
{
    return has(scope->agents, name) || refuse_unknown(scope, node, "agent", name, scope->agents);
}

/* Only `requests` may name a service. */
static bool check_name_under(struct scope *scope, struct span key, const struct yamlx *node,
                             struct span name)
{
    if (!span_is(key, "requests"))
        return check_agent_name(scope, node, name);
    return has(scope->parties, name) ||
           refuse_unknown(scope, node, "agent or service", name, scope->parties);
}

/* Captures */

/* A scenario with no services may have a capture of that name. */
static bool is_built_in(const struct scope *scope, struct span name)
{
    return has(scope->built_in, name) || span_is(name, "agents") ||
           (span_is(name, "services") && yamlx_get(scope->scenario->root, "services"));
}

static bool check_reference(struct scope *scope, const struct yamlx *node, struct span reference)
{
    struct span rest = reference;
    struct span name = {0};
    span_split(&rest, '.', &name);
    if (has(scope->built_in, reference) || has(scope->captures, name))
        return true;
    json_t *known = mem_check(json_copy(scope->captures));
    json_object_update(known, scope->built_in);
    refuse_unknown(scope, node, "capture", is_built_in(scope, name) ? reference : name, known);
    json_decref(known);
    return false;
}

static bool check_references(struct scope *scope, const struct yamlx *node)
{
    struct span rest = yamlx_span(node);
    struct span piece;
    for (enum expand_piece kind; (kind = expand_next(&rest, &piece));) {
        if (kind == EXPAND_UNCLOSED)
            return refuse(scope, node, "${ is not closed; write $${ for a literal ${");
        if (kind == EXPAND_REFERENCE && !check_reference(scope, node, piece))
            return false;
    }
    for (size_t i = 0; node && i < node->count; i++) {
        if (!check_references(scope, node->items[i]))
            return false;
    }
    return true;
}

static bool define_capture(struct scope *scope, const struct yamlx *name)
{
    bool plain = name->size > 0;
    for (size_t i = 0; i < name->size; i++)
        plain &=
            isalnum((unsigned char)name->text[i]) || name->text[i] == '_' || name->text[i] == '-';
    if (!plain)
        return refuse(scope, name, "a capture's name is made of letters, digits, _ and -");
    if (is_built_in(scope, yamlx_span(name)))
        return refuse(scope, name, "this name is built in; choose another");
    add(scope->captures, name->text);
    return true;
}

/* Whether `path` is `name`, or leads on from it. */
static bool leads_from(struct span path, const char *name)
{
    return span_skip(&path, name) && (!path.size || path.data[0] == '.');
}

/* Checks that `path`, a part of `node`, starts with one of `names`, which may hold dots. */
static bool check_start(struct scope *scope, const struct yamlx *node, const char *what,
                        struct span path, const char *const *names)
{
    for (const char *const *name = names; *name; name++) {
        if (leads_from(path, *name))
            return true;
    }
    json_t *known = mem_check(json_object());
    for (; *names; names++)
        add(known, *names);
    refuse_unknown(scope, node, what, path, known);
    json_decref(known);
    return false;
}

static bool is_among(const char *const *words, struct span word)
{
    while (*words && !span_is(word, *words))
        words++;
    return *words != NULL;
}

static bool front_has(const struct scope *scope, struct span key)
{
    return scope->terms && is_among(scope->terms->keys, key);
}

/* `path` is an event's name, or leads on from one. */
static bool check_event(struct scope *scope, const struct yamlx *node, struct span path)
{
    const char *const *names = scope->terms ? scope->terms->events : grammar_event_name.words;
    return !names || check_start(scope, node, "event", path, names);
}

static bool check_capture_path(struct scope *scope, const struct yamlx *node)
{
    static const char *const roots[] = {"events",   "answer",   "response",
                                        "received", "requests", NULL};
    static const char *const response_parts[] = {"status", "headers", "body", NULL};
    struct span rest = yamlx_span(node);
    struct span root = {0};
    span_split(&rest, '.', &root);
    if (span_is(root, "events"))
        return check_event(scope, node, rest);
    if ((span_is(root, "task") || span_is(root, "exit")) && front_has(scope, root))
        return true;
    if (span_is(root, "response"))
        return check_start(scope, node, "part of a response", rest, response_parts);
    if (!span_is(root, "received") && !span_is(root, "requests"))
        return check_start(scope, node, "subject", root, roots);
    struct span agent = {0};
    span_split(&rest, '.', &agent);
    return check_name_under(scope, root, node, agent);
}

static bool check_compared(struct scope *scope, const struct yamlx *node)
{
    for (size_t i = 0; node && i < node->count; i++)
        if (!check_compared(scope, node->items[i]))
            return false;
    return !node || node->kind != YAMLX_SCALAR || check_capture_path(scope, node);
}

static bool check_captures(struct scope *scope, const struct yamlx *map)
{
    for (size_t i = 0; map && i < map->count; i++) {
        if (!check_capture_path(scope, map->items[i]) || !define_capture(scope, map->items[i]->key))
            return false;
    }
    return true;
}

/* Steps */

static bool check_awaited_event(struct scope *scope, const struct yamlx *condition)
{
    const struct yamlx *name = condition->count ? condition->items[0]->key : condition;
    return is_among(WORDS("meanwhile", "answer", "received", "polled", "llm_requests"),
                    yamlx_span(name)) ||
           check_event(scope, name, yamlx_span(name));
}

/* `node` is a name, a map with names as its keys, or a list of either. */
static bool check_events(struct scope *scope, const struct yamlx *node)
{
    for (size_t i = 0; node && i < node->count; i++)
        if (!check_events(scope, node->items[i]->key ? node->items[i]->key : node->items[i]))
            return false;
    return !node || node->kind != YAMLX_SCALAR || check_event(scope, node, yamlx_span(node));
}

/* A gateway's grammar has said all this of it. */
static bool check_front_keys(struct scope *scope, const struct yamlx *step)
{
    for (const char *const *key = grammar_front_keys; scope->terms && *key; key++) {
        const struct yamlx *node = yamlx_get(step, *key);
        if (!node)
            node = yamlx_get(yamlx_get(step, "send"), *key);
        if (node && !front_has(scope, span_of(*key)))
            return error_set_at(scope->error, node->key->line, node->key->column,
                                "the front \"%s\" has no \"%s\"", scope->terms->front, *key);
    }
    return check_events(scope, yamlx_get(step, "events")) &&
           check_events(scope, yamlx_get(step, "never")) &&
           check_events(scope, yamlx_get(step, "frames"));
}

static bool check_condition(void *arg, const struct yamlx *condition, struct error *error)
{
    struct scope *scope = arg;
    if (!shape_check(scope->scenario->grammar->condition, condition, error) ||
        !check_awaited_event(scope, condition))
        return false;
    scope->waits_for_meanwhile |= span_is(yamlx_span(condition), "meanwhile");
    const struct yamlx *agent = yamlx_get(condition, "received");
    if (!agent)
        agent = yamlx_get(condition, "polled");
    return !agent || check_agent_name(scope, agent, yamlx_span(agent));
}

static bool check_waiting(struct scope *scope, const struct yamlx *step)
{
    const struct yamlx *turns = yamlx_get(step, "llm");
    const struct yamlx *leave = yamlx_get(step, "leave_after");
    const struct yamlx *meanwhile = yamlx_get(step, "meanwhile");
    scope->waits_for_meanwhile = false;
    for (size_t i = 0; turns && i < turns->count; i++) {
        const struct yamlx *reply = yamlx_get(turns->items[i], "reply");
        if (!spec_check_conditions(reply, check_condition, scope, scope->error))
            return false;
        if (scope->waits_for_meanwhile && !meanwhile)
            return refuse(scope, reply, "this waits for \"meanwhile\", but the step has none");
    }
    if (leave && !check_condition(scope, leave, scope->error))
        return false;
    return !meanwhile || scope->waits_for_meanwhile || scope->agents_wait_for_meanwhile ||
           refuse(scope, meanwhile->key,
                  "these steps would never run; give a mock \"wait_for: meanwhile\"");
}

static bool check_agents_named(struct scope *scope, const struct yamlx *step)
{
    static const char *const keys[] = {"received", "polls", "cancels", "requests"};
    for (size_t k = 0; k < COUNT_OF(keys); k++) {
        const struct yamlx *map = yamlx_get(step, keys[k]);
        for (size_t i = 0; map && i < map->count; i++) {
            const struct yamlx *name = map->items[i]->key;
            if (!check_name_under(scope, span_of(keys[k]), name, yamlx_span(name)))
                return false;
        }
    }
    return true;
}

static bool check_pay(struct scope *scope, const struct yamlx *pay)
{
    const struct yamlx *agent = yamlx_get(pay, "agent");
    if (!check_agent_name(scope, agent, yamlx_span(agent)))
        return false;
    if (!span_is(jsonx_span(json_object_get(scope->agents, agent->text)), "payment"))
        return refuse(scope, agent, "only an agent with \"kind: payment\" can be paid");
    return define_capture(scope, yamlx_get(pay, "as"));
}

static bool check_steps(struct scope *scope, const struct yamlx *steps);

static bool check_step(struct scope *scope, const struct yamlx *step)
{
    const struct yamlx *meanwhile = yamlx_get(step, "meanwhile");
    for (size_t i = 0; i < step->count; i++) {
        if (step->items[i] != meanwhile && !check_references(scope, step->items[i]))
            return false;
    }
    if (yamlx_get(step, "summariser") && !yamlx_get(scope->scenario->root, "laws"))
        return refuse(scope, yamlx_get(step, "summariser")->key,
                      "this needs \"laws\"; without them, the summary is a turn of \"llm\"");
    if (yamlx_get(step, "pay"))
        return check_pay(scope, yamlx_get(step, "pay"));
    return check_front_keys(scope, step) && check_compared(scope, yamlx_get(step, "same")) &&
           check_compared(scope, yamlx_get(step, "different")) && check_agents_named(scope, step) &&
           check_waiting(scope, step) &&
           named_files_check_transcript(&scope->files, yamlx_get(step, "transcript")) &&
           named_files_check_recording(&scope->files, yamlx_get(step, "recording")) &&
           check_steps(scope, meanwhile) && check_captures(scope, yamlx_get(step, "capture"));
}

static bool check_steps(struct scope *scope, const struct yamlx *steps)
{
    for (size_t i = 0; steps && i < steps->count; i++) {
        if (!check_step(scope, steps->items[i]))
            return false;
    }
    return true;
}

static bool check_texts(struct scope *scope, const struct yamlx *texts)
{
    for (size_t i = 0; texts && i < texts->count; i++) {
        if (!define_capture(scope, texts->items[i]->key))
            return false;
    }
    return true;
}

/* Agents and services */

static bool check_services(struct scope *scope, const struct yamlx *services)
{
    for (size_t i = 0; services && i < services->count; i++) {
        const struct yamlx *name = services->items[i]->key;
        if (yamlx_get(yamlx_get(scope->scenario->root, "agents"), name->text))
            return refuse(scope, name, "an agent has this name too; rename one");
        if (!check_references(scope, services->items[i]) ||
            !named_files_check_fixture(&scope->files, yamlx_get(services->items[i], "fixture")))
            return false;
        char *reference = buf_format("services.%s.url", name->text);
        add(scope->built_in, reference);
        add(scope->parties, name->text);
        free(reference);
    }
    return true;
}

/* After the agents, which a tool's result may wait for. */
static bool check_results(struct scope *scope, const struct yamlx *services)
{
    for (size_t i = 0; services && i < services->count; i++) {
        const struct yamlx *service = services->items[i];
        if (!mcp_spec_check_results(yamlx_get(service, "tools"), yamlx_get(service, "results"),
                                    scope->error) ||
            !spec_check_conditions(service, check_condition, scope, scope->error))
            return false;
    }
    scope->agents_wait_for_meanwhile = scope->waits_for_meanwhile;
    return true;
}

static void declare_agent(struct scope *scope, const struct yamlx *agent)
{
    static const char *const members[] = {"url", "origin", "did", "key"};
    add(scope->parties, agent->key->text);
    json_object_set_new(scope->agents, agent->key->text, yamlx_to_json(yamlx_get(agent, "kind")));
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        char *reference = buf_format("agents.%s.%s", agent->key->text, members[i]);
        add(scope->built_in, reference);
        free(reference);
    }
}

static bool check_agents(struct scope *scope, const struct yamlx *agents)
{
    for (size_t i = 0; agents && i < agents->count; i++)
        declare_agent(scope, agents->items[i]);
    for (size_t i = 0; agents && i < agents->count; i++) {
        const struct yamlx *agent = agents->items[i];
        if (!check_references(scope, agent) ||
            !spec_check_conditions(agent, check_condition, scope, scope->error) ||
            !named_files_check_fixture(&scope->files, yamlx_get(agent, "fixture")))
            return false;
    }
    scope->agents_wait_for_meanwhile = scope->waits_for_meanwhile;
    return true;
}

static bool check_setup(struct scope *scope)
{
    static const char *const keys[] = {"files", "config", "env", "refuses_to_start"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!check_references(scope, yamlx_get(scope->scenario->root, keys[i])))
            return false;
    }
    return true;
}

bool references_check(const struct scenario *scenario, const struct scenario_checks *checks,
                      struct error *error)
{
    struct scope scope = {
        .scenario = scenario,
        .terms = checks->terms,
        .files = {scenario, checks, error},
        .agents = mem_check(json_object()),
        .parties = mem_check(json_object()),
        .built_in = mem_check(json_pack("{sbsbsb}", "run", 1, "api_key", 1, "llm_key", 1)),
        .captures = mem_check(json_object()),
        .error = error,
    };
    bool ok = check_texts(&scope, yamlx_get(scenario->root, "texts")) &&
              check_services(&scope, yamlx_get(scenario->root, "services")) &&
              check_agents(&scope, yamlx_get(scenario->root, "agents")) &&
              check_results(&scope, yamlx_get(scenario->root, "services")) && check_setup(&scope) &&
              check_steps(&scope, yamlx_get(scenario->root, "steps")) &&
              named_files_check_workdir(&scope.files, yamlx_get(scenario->root, "workdir"));
    json_decref(scope.agents);
    json_decref(scope.parties);
    json_decref(scope.built_in);
    json_decref(scope.captures);
    return ok;
}
