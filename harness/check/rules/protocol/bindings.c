/*
 * Agreement between an agent's bindings: the same request is put to two, and costs no message.
 * What a more exact check has found on one binding is not reported again here.
 */
#include <string.h>

#include "harness/check/tasks.h"
#include "src/base/crypto.h"

#define HINT "it takes interfaces of one version on two bindings"

static const struct check checks[] = {
    {"bindings.same-operations",
     "Every binding offers the same operations",
     {{LEVEL_MUST, "5.1"}, {LEVEL_MUST, "3.4.1"}},
     "Route every operation on each binding to one handler",
     HINT},
    {"bindings.same-task",
     "A task is the same through every binding",
     {{LEVEL_MUST, "5.1"}, {LEVEL_MUST, "3.4.1"}},
     "Serve all bindings from one handler and one store of tasks",
     HINT},
    {"bindings.same-errors",
     "The same bad request is refused alike on every binding",
     {{LEVEL_MUST, "5.1"}, {LEVEL_MUST, "3.4.1"}},
     "Raise errors in the shared handler, and map each to the binding's code",
     HINT},
    {"bindings.same-auth",
     "Every binding asks for the same credentials",
     {{LEVEL_MUST, "5.1"}, {LEVEL_MUST, "3.4.1"}},
     "Put the same authentication in front of each binding",
     HINT ", and an agent that asks for credentials"},
    {0},
};

/* The probe's interface and another, and their answers to one request. */
struct pair {
    struct probe probes[2];
    const struct exchange *answers[2];
};

/* Returns whether both answered. */
static bool ask(struct pair *pair, const struct a2a_request *request)
{
    for (size_t i = 0; i < 2; i++) {
        if (!binding_offers(pair->probes[i].interface, request->operation))
            return false;
        pair->answers[i] = wire_call(&pair->probes[i], request);
        if (pair->answers[i]->ending != ENDING_COMPLETE ||
            (request->caller == CALLER_FIRST && view_turned_away(pair->answers[i])))
            return false;
    }
    return true;
}

/* Passes, or blames the one at index `odd_one`. */
static void judge(struct pair *pair, const char *id, bool agree, size_t odd_one)
{
    const struct exchange *blamed = pair->answers[odd_one], *other = pair->answers[!odd_one];
    check_that(&pair->probes[odd_one], id, agree, blamed, blamed->reply.json, NULL,
               "%s; but %s gave %s", view_outcome(blamed).text, other->interface->label,
               view_outcome(other).text);
}

static void compare_operations(struct pair *pair, const struct task *task)
{
    static const enum operation reads[] = {OP_LIST, OP_PUSH_LIST, OP_EXTENDED_CARD};
    for (size_t i = 0; i < COUNT_OF(reads); i++) {
        const struct a2a_request request = {reads[i], .odd = true,
                                            .task_id = reads[i] == OP_PUSH_LIST ? task->id : NULL};
        if ((reads[i] == OP_LIST && check_is_broken(pair->probes, "list.answers")) ||
            (reads[i] == OP_PUSH_LIST && check_is_broken(pair->probes, "push.list")) ||
            !ask(pair, &request))
            continue;
        size_t suspect = view_succeeded(pair->answers[0]);
        if (view_succeeded(pair->answers[!suspect]))
            judge(pair, "bindings.same-operations", view_succeeded(pair->answers[suspect]),
                  suspect);
    }
}

/* The path of the first thing in which two views of a finished task differ; or NULL. */
static const char *difference(const json_t *a, const json_t *b)
{
    if (view_state(a) && view_state(b) && view_state(a) != view_state(b))
        return "status.state";
    const json_t *ours = json_object_get(a, "artifacts"), *theirs = json_object_get(b, "artifacts");
    if (json_array_size(ours) != json_array_size(theirs))
        return "artifacts";
    for (size_t i = 0; i < json_array_size(ours); i++) {
        const json_t *these = view_parts(json_array_get(ours, i));
        const json_t *those = view_parts(json_array_get(theirs, i));
        if (json_array_size(these) != json_array_size(those))
            return "artifacts";
        for (size_t j = 0; j < json_array_size(these); j++) {
            const char *one = jsonx_text(json_array_get(these, j), "text");
            const char *other = jsonx_text(json_array_get(those, j), "text");
            if (strcmp(one ? one : "", other ? other : "") != 0)
                return "artifacts";
        }
    }
    return NULL;
}

static void compare_task(struct pair *pair, const struct task *task)
{
    const char *id = "bindings.same-task";
    if (!ask(pair, &(struct a2a_request){OP_GET, .task_id = task->id}) ||
        !view_task(&pair->answers[0]->reply))
        return;
    const json_t *shown = view_task(&pair->answers[1]->reply);
    const char *path = difference(pair->answers[0]->reply.item, shown);
    if (!shown)
        judge(pair, id, false, 1);
    else
        check_that(&pair->probes[1], id, !path, pair->answers[1], shown, path,
                   "`%s` is not as %s shows it", path ? path : "",
                   pair->probes[0].interface->label);
}

static void compare_errors(struct pair *pair)
{
    struct uuid id = crypto_uuid();
    if (!ask(pair, &(struct a2a_request){OP_PUSH_GET, .task_id = id.text, .push.id = id.text,
                                         .odd = true}))
        return;
    /* JSON-RPC's code always names the error, so the other is held to that. */
    size_t rest = !pair->probes[1].interface->binding->has_envelope;
    enum error_kind kind = view_error(pair->answers[!rest]);
    if (view_broke_down(pair->answers[0]) && view_broke_down(pair->answers[1]))
        return;
    bool both_refuse = kind && !view_succeeded(pair->answers[rest]);
    /* Only A2A's own errors, and only in 1.0, have a spelling on each binding. */
    if (probe_dialect(pair->probes) == DIALECT_1_0 && kind >= ERROR_TASK_NOT_FOUND)
        judge(pair, "bindings.same-errors", view_error_is(pair->answers[rest], kind), rest);
    else if (kind || !view_succeeded(pair->answers[rest]))
        judge(pair, "bindings.same-errors", both_refuse, kind ? rest : !rest);
}

static void compare_auth(struct pair *pair, const struct task *task)
{
    if (!ask(pair, &(struct a2a_request){OP_GET, .task_id = task->id, .caller = CALLER_NOBODY,
                                         .odd = true}))
        return;
    size_t suspect = !view_succeeded(pair->answers[0]);
    enum error_kind refusal = view_error(pair->answers[!suspect]);
    if (refusal == ERROR_UNAUTHENTICATED || refusal == ERROR_FORBIDDEN)
        judge(pair, "bindings.same-auth", !view_succeeded(pair->answers[suspect]), suspect);
}

static bool is_twin(const struct interface *a, const struct interface *b)
{
    return !b->trouble && a->dialect == b->dialect && a->binding != b->binding &&
           span_equal(span_of(a->tenant), span_of(b->tenant));
}

/* Each interface is compared with the twins that follow it in the card. */
static void probe_twins(struct probe *probe)
{
    const struct interface *end = probe->agent->interfaces + probe->agent->interface_count;
    for (const struct interface *twin = probe->interface + 1; twin < end; twin++) {
        /* Where only one gets the credentials, the two are asked by different callers. */
        if (!is_twin(probe->interface, twin) ||
            (probe->agent->has_credentials &&
             agent_has_origin(probe->agent, twin->url) !=
                 agent_has_origin(probe->agent, probe->interface->url)))
            continue;
        const struct task *task = tasks_need(probe, TASK_FINISHED);
        if (!task)
            return;
        struct pair pair = {{*probe, *probe}};
        pair.probes[1].interface = twin;
        compare_task(&pair, task);
        if (!check_is_broken(probe, "bindings.same-task"))
            compare_operations(&pair, task);
        if (!check_is_broken(probe, "push.unknown-task"))
            compare_errors(&pair);
        compare_auth(&pair, task);
    }
}

static const struct probe_spec probes[] = {
    {probe_twins, "bindings.*", .shares = SHARES(TASK_FINISHED)},
    {0},
};

const struct topic bindings_topic = {checks, probes};
