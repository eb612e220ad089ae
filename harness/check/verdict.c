/* The verdict on each check, from the first look at it to its result. */
#include <assert.h>
#include <ctype.h>
#include <string.h>

#include "harness/check/engine.h"

const char *level_name(enum level level)
{
    return (const char *const[]){"-", "MAY", "SHOULD", "MUST"}[level];
}

static struct verdict *verdict_of(const struct probe *probe, const char *id)
{
    const json_t *index = json_object_get(probe->session->verdict_indexes, id);
    assert(index);
    return &probe->session->verdicts[json_integer_value(index)];
}

bool verdict_applies(const struct verdict *verdict, const struct probe *probe)
{
    const struct check *check = verdict->check;
    if (check->except && probe->interface && check->except == probe->interface->binding)
        return false;
    return check->rules[probe_dialect(probe)].level != LEVEL_NONE &&
           (!check->binding || !probe->interface || check->binding == probe->interface->binding);
}

bool verdict_is_named_by(const struct verdict *verdict, const struct probe_spec *spec)
{
    const char *id = verdict->check->id;
    for (const char *word = spec->checks; *word; word += strspn(word, " ")) {
        size_t size = strcspn(word, " *");
        bool is_prefix = word[size] == '*';
        if (!strncmp(id, word, size) && (is_prefix || !id[size]))
            return true;
        word += size + is_prefix;
    }
    return false;
}

bool check_applies(const struct probe *probe, const char *id)
{
    const struct verdict *verdict = verdict_of(probe, id);
    return verdict->selected && verdict_applies(verdict, probe);
}

bool check_is_broken(const struct probe *probe, const char *id)
{
    return verdict_of(probe, id)->broken != LEVEL_NONE;
}

bool check_is_untried(const struct probe *probe, const char *id)
{
    return check_applies(probe, id) && !verdict_of(probe, id)->passed &&
           !check_is_broken(probe, id);
}

static void skip(struct probe *probe, struct verdict *verdict, const char *reason)
{
    if (!verdict->skipped && verdict_applies(verdict, probe))
        verdict->skipped = finding_redact(probe->session, span_of(reason));
}

void check_pass(struct probe *probe, const char *id)
{
    struct verdict *verdict = verdict_of(probe, id);
    if (!probe->twin || view_accepted(probe->twin))
        verdict->passed |= verdict_applies(verdict, probe) && !probe->session->stopping;
    else if (view_error(probe->twin) == ERROR_PAYMENT_REQUIRED)
        skip(probe, verdict, SESSION_PAYWALL);
    else
        check_skip(probe, id, "the valid form of the request failed too: %s",
                   view_outcome(probe->twin).text);
}

void check_skip(struct probe *probe, const char *id, const char *format, ...)
{
    struct buf reason = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&reason, format, args);
    va_end(args);
    skip(probe, verdict_of(probe, id), buf_text(&reason));
    buf_release(&reason);
}

void verdicts_skip(struct probe *probe, const struct probe_spec *spec, const char *reason)
{
    for (size_t i = 0; i < probe->session->verdict_count; i++) {
        if (verdict_is_named_by(&probe->session->verdicts[i], spec))
            skip(probe, &probe->session->verdicts[i], reason);
    }
}

void probe_skip(struct probe *probe, const char *format, ...)
{
    struct buf reason = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&reason, format, args);
    va_end(args);
    verdicts_skip(probe, probe->session->running, buf_text(&reason));
    buf_release(&reason);
}

/* States the rule as it is for the dialect and the binding at hand. */
static void note_rule(struct failure *failure, const struct probe *probe, const struct check *check)
{
    enum a2a_dialect dialect = probe_dialect(probe);
    struct wording own = {0};
    for (size_t i = 0; probe->interface && i < BINDING_COUNT; i++) {
        if (check->wordings[i].binding == probe->interface->binding)
            own = check->wordings[i];
    }
    const char *section =
        own.sections[dialect] ? own.sections[dialect] : check->rules[dialect].section;
    bool is_section = isdigit((unsigned char)section[0]);
    failure_note(failure, "the rule: %s (%s; %s%s%s)",
                 own.requirement ? own.requirement : check->requirement,
                 level_name(check->rules[dialect].level), is_section ? dialect_name(dialect) : "",
                 !is_section            ? ""
                 : strchr(section, ',') ? ", sections "
                                        : ", section ",
                 section);
}

static struct result *new_finding(const struct probe *probe, const struct check *check,
                                  struct span seen)
{
    enum a2a_dialect dialect = probe_dialect(probe);
    const struct rule *rule = &check->rules[dialect];
    struct result *result = result_new(check->id, check->requirement, NULL);
    char *reason = finding_redact(probe->session, seen);
    const char *title = probe->interface ? probe->interface->label : dialect_name(dialect);
    struct failure *failure = result_fail(result, title, "%s", reason);
    free(reason);
    note_rule(failure, probe, check);
    if (probe->remark)
        failure_note(failure, "%s", probe->remark);
    failure->advice = mem_strdup(check->mend);
    if (rule->level < (probe->session->options->strict ? LEVEL_SHOULD : LEVEL_MUST))
        result->status = RESULT_WARNING;
    return result;
}

/* HTTP 402 comes before the agent has looked at a request, so it shows only how payment is asked.
 */
static bool skip_for_paywall(struct probe *probe, const char *id, const struct exchange *exchange)
{
    /* A request that is wrong on purpose has not been accepted by a task that demands payment. */
    bool blocked = view_error(exchange) == ERROR_PAYMENT_REQUIRED ||
                   (exchange && exchange->odd && view_payment_demand(exchange->reply.item));
    if (!blocked || span_starts_with(span_of(id), "x402."))
        return false;
    skip(probe, verdict_of(probe, id), SESSION_PAYWALL);
    return true;
}

PRINTF_LIKE(6, 0)
static void violate(struct probe *probe, const char *id, const struct exchange *exchange,
                    const json_t *object, const char *path, const char *format, va_list args)
{
    struct verdict *verdict = verdict_of(probe, id);
    enum level level = verdict->check->rules[probe_dialect(probe)].level;
    if (probe->session->stopping || !verdict_applies(verdict, probe) || level <= verdict->broken)
        return;
    if (exchange && exchange->ending == ENDING_WITHHELD) {
        skip(probe, verdict, exchange->trouble);
        return;
    }
    if (skip_for_paywall(probe, id, exchange))
        return;
    struct buf seen = {0};
    buf_vprintf(&seen, format, args);
    result_free(verdict->result);
    verdict->broken = level;
    verdict->evidence = exchange;
    verdict->result = new_finding(probe, verdict->check, buf_span(&seen));
    if (exchange)
        finding_add_evidence(probe->session, verdict->result, exchange, object, path);
    buf_release(&seen);
}

void check_fail(struct probe *probe, const char *id, const struct exchange *exchange,
                const json_t *object, const char *path, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    violate(probe, id, exchange, object, path, format, args);
    va_end(args);
}

bool check_that(struct probe *probe, const char *id, bool holds, const struct exchange *exchange,
                const json_t *object, const char *path, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    if (!holds)
        violate(probe, id, exchange, object, path, format, args);
    else if (!exchange ||
             (exchange->ending != ENDING_WITHHELD && !skip_for_paywall(probe, id, exchange)))
        check_pass(probe, id);
    va_end(args);
    return holds;
}

static bool concerns_agent(struct session *session, const struct verdict *verdict)
{
    struct probe probe = session_probe(session, NULL);
    bool concerns = !verdict->check->binding && verdict_applies(verdict, &probe);
    for (size_t i = 0; i < session->agent.interface_count; i++) {
        probe.interface = &session->agent.interfaces[i];
        concerns |= verdict_applies(verdict, &probe);
    }
    return concerns || verdict->passed || verdict->result;
}

static const char *why_skipped(const struct session *session, const struct verdict *verdict)
{
    if (session->end.signal)
        return "interrupted";
    if (verdict->skipped)
        return verdict->skipped;
    if (session->options->card_only)
        return "not run with --card-only";
    if (session->end.trouble)
        return "the agent could not be called";
    return verdict->check->hint ? verdict->check->hint
                                : "nothing that the agent sent is covered by this check";
}

void verdicts_report(struct session *session, struct report *report)
{
    for (size_t i = 0; i < session->verdict_count; i++) {
        struct verdict *verdict = &session->verdicts[i];
        if (!verdict->selected || !concerns_agent(session, verdict))
            continue;
        struct result *result = verdict->result;
        verdict->result = NULL;
        if (!result) {
            result = result_new(verdict->check->id, verdict->check->requirement, NULL);
            if (!verdict->passed)
                result_skip(result, "%s", why_skipped(session, verdict));
        }
        report_add(report, result);
    }
}
