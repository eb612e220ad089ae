#include <assert.h>
#include <signal.h>
#include <string.h>

#include "harness/check/engine.h"
#include "harness/check/rules/card/security.h"
#include "harness/check/rules/topics.h"
#include "harness/check/session.h"
#include "harness/check/tasks.h"
#include "src/net/url.h"

/* The plan: which probe runs where. It is made once, so the count of messages is of what runs. */

struct step {
    const struct probe_spec *spec;
    const struct interface *interface;
};

struct plan {
    struct step *steps;
    size_t count;
    bool wants_all; /* a selected check is an observer's, so any traffic may exercise it */
};

static bool is_named_by_a_probe(const struct verdict *verdict)
{
    for (size_t i = 0; topics[i]; i++) {
        for (const struct probe_spec *spec = topics[i]->probes; spec && spec->run; spec++) {
            if (verdict_is_named_by(verdict, spec))
                return true;
        }
    }
    return span_starts_with(span_of(verdict->check->id), "interface.");
}

bool session_judges_by_card(const struct check *check)
{
    for (size_t i = 0; topics[i]; i++) {
        for (const struct probe_spec *spec = topics[i]->probes; spec && spec->run; spec++) {
            if (spec->scope == SCOPE_CARD && verdict_is_named_by(&(struct verdict){check}, spec))
                return true;
        }
    }
    return false;
}

static bool is_wanted(const struct plan *plan, const struct probe *probe,
                      const struct probe_spec *spec)
{
    for (size_t i = 0; i < probe->session->verdict_count; i++) {
        const struct verdict *verdict = &probe->session->verdicts[i];
        if ((verdict->selected || plan->wants_all) && verdict_applies(verdict, probe) &&
            verdict_is_named_by(verdict, spec))
            return true;
    }
    return false;
}

static const char *unmet_need(const struct agent *agent, unsigned needs)
{
    const struct {
        enum need need;
        bool met;
        const char *reason;
    } table[] = {
        {NEED_STREAMING, json_is_true(view_get(agent->card, "capabilities.streaming")),
         "the card does not declare streaming"},
        {NEED_NO_STREAMING, !json_is_true(view_get(agent->card, "capabilities.streaming")),
         "the card declares streaming"},
        {NEED_PUSH, json_is_true(view_get(agent->card, "capabilities.pushNotifications")),
         "the card does not declare push notifications"},
        {NEED_PAYMENT, view_payment_extension(agent->card) != NULL, ""},
        {NEED_SECURITY, security_is_required(agent->card), "the card requires no credentials"},
        {NEED_CREDENTIALS, agent->has_credentials, "give --bearer-env or --header"},
        {NEED_SECOND_CALLER, agent->has_second_caller,
         "give --second-bearer-env or --second-header"},
        {NEED_LONG_PROMPT, agent->prompts.runs_long != NULL, "give --long-prompt"},
        {NEED_INPUT_PROMPT, agent->prompts.asks_for_input != NULL, "give --input-prompt"},
        {NEED_AUTH_PROMPT, agent->prompts.asks_for_auth != NULL, "give --auth-prompt"},
    };
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        if (needs & table[i].need && !table[i].met)
            return table[i].reason;
    }
    return NULL;
}

static bool add_step(struct plan *plan, struct probe probe, const struct probe_spec *spec)
{
    if (!is_wanted(plan, &probe, spec))
        return false;
    const char *unmet = unmet_need(probe.agent, spec->needs);
    if (unmet) {
        if (*unmet) /* else each check's own hint says more */
            verdicts_skip(&probe, spec, unmet);
        return false;
    }
    plan->steps = mem_grow(plan->steps, plan->count, sizeof *plan->steps);
    plan->steps[plan->count++] = (struct step){spec, probe.interface};
    return true;
}

static void add_steps(struct plan *plan, struct session *session, const struct probe_spec *spec)
{
    if (spec->scope == SCOPE_CARD) {
        add_step(plan, session_probe(session, NULL), spec);
        return;
    }
    for (size_t i = 0; i < session->agent.interface_count; i++) {
        const struct interface *interface = &session->agent.interfaces[i];
        if (!interface->trouble && add_step(plan, session_probe(session, interface), spec) &&
            spec->scope == SCOPE_ONCE)
            return;
    }
}

static void review_prompts(struct probe *probe)
{
    const struct session_options *options = probe->session->options;
    tasks_shared(probe, TASK_FINISHED);
    options->review_prompts(options->review_arg, &probe->session->agent.prompts);
}

/* Puts that before the first probe that sends a message. */
static void add_review(struct plan *plan)
{
    static const struct probe_spec review = {review_prompts, "", .shares = SHARES(TASK_FINISHED)};
    size_t at = 0;
    while (at < plan->count && !plan->steps[at].spec->messages && !plan->steps[at].spec->shares)
        at++;
    if (at == plan->count)
        return;
    plan->steps = mem_grow(plan->steps, plan->count, sizeof *plan->steps);
    memmove(plan->steps + at + 1, plan->steps + at, (plan->count++ - at) * sizeof *plan->steps);
    plan->steps[at].spec = &review;
}

static struct plan make_plan(struct session *session, bool of_card)
{
    struct plan plan = {0};
    for (size_t i = 0; i < session->verdict_count && !plan.wants_all; i++)
        plan.wants_all =
            session->verdicts[i].selected && !is_named_by_a_probe(&session->verdicts[i]);
    for (size_t i = 0; topics[i]; i++) {
        for (const struct probe_spec *spec = topics[i]->probes; spec && spec->run; spec++) {
            if ((spec->scope == SCOPE_CARD) == of_card)
                add_steps(&plan, session, spec);
        }
    }
    return plan;
}

static unsigned count_messages(struct session *session, const struct plan *plan)
{
    unsigned count = 0;
    for (size_t i = 0; i < session->agent.interface_count; i++) {
        struct probe probe = session_probe(session, &session->agent.interfaces[i]);
        unsigned shares = 0;
        for (size_t j = 0; j < plan->count; j++) {
            const struct step *step = &plan->steps[j];
            bool is_here = step->interface == probe.interface;
            count += is_here ? step->spec->messages : 0;
            /* A probe that runs once may use the shared tasks of every interface. */
            if (is_here || (step->spec->scope == SCOPE_ONCE && !probe.interface->trouble))
                shares |= step->spec->shares;
        }
        for (enum task_kind kind = 0; kind < TASK_KIND_COUNT; kind++)
            count += shares & SHARES(kind) && tasks_prompt(&probe, kind);
    }
    return count;
}

/* Running */

static void verdicts_init(struct session *session)
{
    const struct session_options *options = session->options;
    session->verdict_indexes = mem_check(json_object());
    for (const struct check *check; (check = topics_check_at(session->verdict_count));) {
        struct verdict verdict = {check,
                                  topics_select(options->only, options->only_count, check->id)};
        json_object_set_new(session->verdict_indexes, check->id,
                            json_integer((json_int_t)session->verdict_count));
        session->verdicts = mem_grow(session->verdicts, session->verdict_count, sizeof verdict);
        session->verdicts[session->verdict_count++] = verdict;
    }
}

static void verdicts_release(struct session *session)
{
    for (size_t i = 0; i < session->verdict_count; i++) {
        result_free(session->verdicts[i].result);
        free(session->verdicts[i].skipped);
    }
    free(session->verdicts);
    json_decref(session->verdict_indexes);
}

static void run_plan(struct session *session, struct plan plan)
{
    for (size_t i = 0; i < plan.count && !session->stopping; i++) {
        const struct step *step = &plan.steps[i];
        struct probe probe = session_probe(session, step->interface);
        session->running = step->spec;
        session->allowance = step->spec->messages;
        const char *hindrance = step->interface ? step->interface->trouble : NULL;
        if (hindrance || (hindrance = unmet_need(probe.agent, step->spec->needs)))
            verdicts_skip(&probe, step->spec, hindrance);
        else
            step->spec->run(&probe);
        for (size_t j = 0; j < session->exchange_count; j++)
            wire_close(&probe, session->exchanges[j]);
    }
    session->running = NULL;
    session->allowance = 0;
    free(plan.steps);
}

static void report_unchecked(struct session *session, struct report *report)
{
    for (size_t i = 0; i < session->agent.interface_count; i++) {
        const struct interface *interface = &session->agent.interfaces[i];
        if (!interface->trouble)
            continue;
        char *id = buf_format("interface.unchecked-%zu", i + 1);
        char *reason =
            buf_format("%s at %s: %s", interface->label, interface->url, interface->trouble);
        char *clean = finding_redact(session, span_of(reason));
        struct result *result = result_new(id, "A declared interface is checked", NULL);
        result_skip(result, "%s", clean);
        report_add(report, result);
        if (session->lines[i].hangs >= WIRE_MAX_HANGS && !session->end.trouble)
            session->end.trouble = mem_strdup(clean);
        free(clean);
        free(reason);
        free(id);
    }
    if (session->card.has_more) {
        struct result *result =
            result_new("interface.unchecked-rest", "A declared interface is checked", NULL);
        result_skip(result, "only the card's first %d interfaces are checked", CARD_MAX_INTERFACES);
        report_add(report, result);
    }
}

/* An observer's hint to give another prompt would mislead where the plain one met a paywall. */
static void blame_paywall(struct session *session)
{
    const char *lacking = NULL;
    for (size_t i = 0; !lacking && i < session->agent.interface_count; i++)
        lacking = session->lines[i].shared[TASK_FINISHED].lacking;
    if (!span_is(span_of(lacking), SESSION_PAYWALL))
        return;
    for (size_t i = 0; i < session->verdict_count; i++) {
        struct verdict *verdict = &session->verdicts[i];
        if (!verdict->skipped && !is_named_by_a_probe(verdict))
            verdict->skipped = mem_strdup(SESSION_PAYWALL);
    }
}

static void check_agent(struct session *session, struct report *report)
{
    if (!discover_card(session))
        return;
    run_plan(session, make_plan(session, true));
    struct plan plan = {0};
    if (!session->options->card_only && interfaces_confirm(session))
        plan = make_plan(session, false);
    if (session->options->review_prompts)
        add_review(&plan);
    session->end.messages_allowed = count_messages(session, &plan);
    describe_plan(session);
    run_plan(session, plan);
    session->end.idleness = progress_explain_lack(session);
    session->stopping = false; /* only a further signal cuts the cleaning up short */
    tasks_cancel_leftovers(session);
    blame_paywall(session);
    culprits_name(session);
    verdicts_report(session, report);
    report_unchecked(session, report);
    if (session->intake.is_full && !session->end.trouble)
        session->end.trouble = mem_strdup(INTAKE_IS_FULL "; check a part at a time, with --only");
}

struct catcher {
    struct session *session;
    int number;
    struct signal_watch *watch;
};

static void catch_signal(void *arg)
{
    struct catcher *catcher = arg;
    catcher->session->end.signal = catcher->number;
    catcher->session->stopping = true;
    loop_stop(catcher->session->loop);
}

struct session_end session_run(struct loop *loop, const struct session_options *options,
                               struct report *report)
{
    struct session session = {
        .options = options,
        .topics = topics,
        .loop = loop,
        .client = http_client_new(loop),
        .phrases = mem_check(json_array()),
        .agent = {.origin = url_origin(options->url),
                  .card_keys = options->card_keys,
                  .prompts = options->prompts,
                  .webhook = options->webhook,
                  .has_credentials =
                      options->first.headers.count || options->tls != options->anonymous_tls,
                  .has_second_caller = options->second.headers.count > 0},
    };
    assert(session.agent.origin);
    struct catcher catchers[] = {{&session, SIGINT}, {&session, SIGTERM}};
    for (size_t i = 0; i < COUNT_OF(catchers); i++)
        catchers[i].watch = signal_watch_new(loop, catchers[i].number, catch_signal, &catchers[i]);
    for (size_t i = 0; topics[i]; i++) {
        session.states = mem_grow(session.states, i, sizeof *session.states);
        session.states[i] = topics[i]->state_size ? mem_alloc(topics[i]->state_size) : NULL;
    }
    session.agent.grpc_origin = options->grpc_url ? url_origin(options->grpc_url) : NULL;
    verdicts_init(&session);

    check_agent(&session, report);
    report_name_target(report, describe_target(&session));

    for (size_t i = 0; topics[i]; i++) {
        if (topics[i]->release)
            topics[i]->release(session.states[i]);
        free(session.states[i]);
    }
    for (size_t i = 0; i < COUNT_OF(catchers); i++)
        signal_watch_free(catchers[i].watch);
    free(session.states);
    verdicts_release(&session);
    wire_release(&session);
    card_release(&session.card);
    free(session.agent.origin);
    free(session.agent.grpc_origin);
    json_decref(session.phrases);
    http_client_free(session.client);
    return session.end;
}
