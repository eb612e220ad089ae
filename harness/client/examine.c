#include "harness/client/examine.h"

#include <assert.h>

#include "harness/client/findings.h"
#include "harness/client/rules.h"
#include "harness/match/llm_subjects.h"
#include "harness/report/console.h"
#include "harness/run/trial.h"

enum fluency {
    FLUENCY_NONE,
    FLUENCY_BROKEN, /* it tried, and the first exchange failed */
    FLUENCY_SPEAKS,
};

/* One case on one interface. */
struct sitting {
    struct scenario *instance;
    size_t finding, interface;
    bool is_foreign; /* a first exchange in which the client did not try the interface */
    size_t requests; /* that the agent got */
};

struct examination {
    const struct examine_options *options;
    struct report *report;
    struct finding *findings; /* one for each case */
    size_t first;             /* the first exchange's */
    enum fluency fluency[CLIENT_MAX_INTERFACES];
    struct sitting *sittings; /* of the run under way */
    size_t sitting_count, done, failed;
    struct finding stranger; /* the foreign exchange that got furthest */
    json_t *message_ids;
    struct buf usual_results; /* see run_options */
    bool has_connected;
};

static struct sitting *find_sitting(const struct examination *exam, const char *id)
{
    for (size_t i = 0; i < exam->sitting_count; i++)
        if (strcmp(exam->sittings[i].instance->id, id) == 0)
            return &exam->sittings[i];
    return NULL;
}

static size_t rank_of(const struct examination *exam, const struct sitting *sitting)
{
    return sitting->interface * (exam->options->cases->count + 1) +
           (sitting->finding == exam->first ? 0 : sitting->finding + 1);
}

static char *new_rerun(const struct examination *exam, const struct sitting *sitting)
{
    const struct examine_options *options = exam->options;
    return options->rerun(options->arg, exam->findings[sitting->finding].a_case->id,
                          &options->interfaces[sitting->interface]);
}

/* Rules */

static const char *rule_of(const struct scenario *a_case)
{
    return yamlx_text(yamlx_get(a_case->root, "client"), "rule");
}

static struct finding *find_rule(const struct examination *exam, const char *rule)
{
    for (size_t i = 0; i < exam->options->cases->count; i++)
        if (span_is(span_of(rule_of(exam->findings[i].a_case)), rule))
            return &exam->findings[i];
    return NULL;
}

struct hearing {
    struct examination *exam;
    const struct sitting *sitting;
    struct trial *trial;
    const struct finding *cause; /* the rule of the first refusal, if the trial has failed */
};

static void on_breach(void *arg, const struct client_breach *breach)
{
    struct hearing *hearing = arg;
    struct examination *exam = hearing->exam;
    struct trial *trial = hearing->trial;
    struct finding *finding = find_rule(exam, breach->rule);
    if (!finding || (breach->was_refused && hearing->cause))
        return;
    enum result_status status = finding_status_of(finding->a_case, exam->options->is_strict);
    if (breach->was_refused && trial_has_failed(trial)) {
        hearing->cause = finding;
        if (trial->result->status == RESULT_FAILED)
            status = RESULT_FAILED;
    }
    if (!finding_count(finding, status, hearing->sitting->interface,
                       rank_of(exam, hearing->sitting)))
        return;

    const struct scenario *rule = finding->a_case;
    struct result *result = result_new(rule->id, scenario_name(rule), rule->path);
    struct failure *failure = result_fail(result, NULL, "%s", breach->reason);
    if (breach->entry->json)
        failure_show(failure, "the request's body", breach->entry->json);
    failure_note(failure, "met in %s%s", exam->findings[hearing->sitting->finding].a_case->id,
                 hearing->cause == finding ? ", which failed because of it" : "");
    result->status = status;
    result->rerun = new_rerun(exam, hearing->sitting);
    size_t blamed = trial->evidence.blamed;
    evidence_blame(&trial->evidence, breach->entry);
    trial_add_evidence(trial, result);
    trial->evidence.blamed = blamed;
    finding_keep(finding, result);
}

/* Trials */

static void grade(const struct examination *exam, const struct sitting *sitting,
                  struct result *result)
{
    bool is_strict = exam->options->is_strict;
    if (result->failure && !result->failure->is_fatal &&
        (result->status == RESULT_FAILED || is_strict))
        result->status = finding_status_of(exam->findings[sitting->finding].a_case, is_strict);
}

static void note_fluency(struct examination *exam, struct sitting *sitting,
                         const struct client_traffic *traffic, bool has_failed)
{
    for (size_t i = 0; i < journal_count(traffic->journal); i++)
        sitting->requests += strcmp(journal_at(traffic->journal, i)->party, traffic->agent) == 0;
    exam->has_connected |= sitting->requests > 0;
    sitting->is_foreign = !client_rules_saw_attempt(traffic);
    if (!sitting->is_foreign && has_failed)
        exam->fluency[sitting->interface] = FLUENCY_BROKEN;
    else if (!sitting->is_foreign &&
             client_rules_saw_stream(traffic) >= traffic->interface->streams)
        exam->fluency[sitting->interface] = FLUENCY_SPEAKS;
}

static void note_usual_result(struct examination *exam, const struct journal *journal)
{
    for (size_t i = 0; i < journal_count(journal); i++) {
        const struct journal_entry *entry = journal_at(journal, i);
        if (entry->kind != JOURNAL_COMPLETION || entry->refusal)
            continue;
        json_t *result = llm_subjects_tool_result(llm_conversation_of(entry));
        buf_add(&exam->usual_results, jsonx_span(result));
        json_decref(result);
    }
}

static void set_aside(struct result *result, const char *rule)
{
    struct result *skipped = result_new(result->id, result->name, result->path);
    struct result failed = *result;
    result_skip(skipped, "it cannot be judged while %s is broken", rule);
    *result = *skipped;
    *skipped = failed;
    result_free(skipped);
}

/* A client that gives up early has shown nothing about the replies that it never came to. */
static const char *find_shortfall(const struct client_traffic *traffic,
                                  const struct scenario *a_case)
{
    size_t messages = 0, follow_ups = 0;
    for (size_t i = 0; i < journal_count(traffic->journal); i++) {
        const struct journal_entry *entry = journal_at(traffic->journal, i);
        if (strcmp(entry->party, traffic->agent) != 0)
            continue;
        messages += entry->kind == JOURNAL_MESSAGE;
        follow_ups +=
            entry->kind == JOURNAL_POLL || span_is(span_of(entry->operation), "subscribe");
    }
    if (client_case_needs_a_poll(a_case) && !follow_ups)
        return "the client did not ask for its running task again";
    if (yamlx_get(yamlx_get(a_case->root, "client"), "reply") && messages < 2)
        return "the client did not answer the agent's question";
    return NULL;
}

static void on_trial(void *arg, struct trial *trial)
{
    struct examination *exam = arg;
    struct sitting *sitting = find_sitting(exam, trial->scenario->id);
    const struct front_agent *agent = trial_find_agent(trial, exam->options->client->agent);
    grade(exam, sitting, trial->result);
    if (!trial->has_begun)
        return;
    char *path = buf_format("agents.%s.url", agent->name);
    const struct client_traffic traffic = {
        .journal = trial->journal,
        .agent = agent->name,
        .url = jsonx_text(trial->captures, path),
        .interface = &exam->options->interfaces[sitting->interface],
        .token = yamlx_text(agent->spec, "demands_token"),
        .message_ids = exam->message_ids,
    };
    free(path);
    if (sitting->finding == exam->first)
        note_fluency(exam, sitting, &traffic, trial_has_failed(trial));
    if (sitting->finding == exam->first && !trial_has_failed(trial))
        note_usual_result(exam, trial->journal);
    struct hearing hearing = {exam, sitting, trial};
    if (!sitting->is_foreign)
        client_rules_judge(&traffic, on_breach, &hearing);
    if (hearing.cause)
        set_aside(trial->result, hearing.cause->a_case->id);
    const char *shortfall = find_shortfall(&traffic, exam->findings[sitting->finding].a_case);
    if (shortfall && trial->result->status == RESULT_PASSED)
        result_skip(trial->result, "%s", shortfall);
}

static void on_result(void *arg, struct result *result)
{
    struct examination *exam = arg;
    const struct sitting *sitting = find_sitting(exam, result->id);
    if (!sitting) { /* the target has died between two cases */
        report_add(exam->report, result);
        return;
    }
    struct finding *finding =
        sitting->is_foreign ? &exam->stranger : &exam->findings[sitting->finding];
    size_t rank = rank_of(exam, sitting);
    if (sitting->is_foreign && sitting->requests < 2) /* it asked for no more than a card */
        rank += SIZE_MAX / 2;
    exam->failed += result->status == RESULT_FAILED && !sitting->is_foreign;
    console_show_progress(++exam->done, exam->sitting_count, exam->failed);
    finding->duration_ms += result->duration_ms;
    if (!finding_count(finding, result->status, sitting->interface, rank)) {
        result_free(result);
        return;
    }
    if (result->failure)
        result->rerun = new_rerun(exam, sitting);
    finding_keep(finding, result);
}

/* Runs */

static void seat(struct examination *exam, size_t finding, size_t interface)
{
    const struct examine_options *options = exam->options;
    exam->sittings = mem_grow(exam->sittings, exam->sitting_count, sizeof *exam->sittings);
    exam->sittings[exam->sitting_count++] =
        (struct sitting){client_new_instance(options->client, exam->findings[finding].a_case,
                                             &options->interfaces[interface]),
                         finding, interface};
}

static struct run_end run_sittings(struct examination *exam)
{
    const struct target_file *file = exam->options->client->file;
    struct run_options options = exam->options->run;
    options.target_file = file;
    options.gateway_command = yamlx_text(file->settings, "start");
    options.llm_port = target_file_port(file, "llm");
    if (exam->usual_results.size > 0) /* which then grows no more */
        options.usual_results = buf_span(&exam->usual_results);
    options.on_trial = on_trial;
    options.on_result = on_result;
    options.arg = exam;
    struct scenario **instances = mem_resize(NULL, exam->sitting_count + 1, sizeof *instances);
    for (size_t i = 0; i < exam->sitting_count; i++)
        instances[i] = exam->sittings[i].instance;
    struct run_end end = run_scenarios(instances, exam->sitting_count, &options);
    for (size_t i = 0; i < exam->sitting_count; i++)
        scenario_free(instances[i]);
    free(instances);
    free(exam->sittings);
    exam->sittings = NULL;
    exam->sitting_count = exam->done = 0;
    return end;
}

static bool can_sit(const struct examination *exam, const struct finding *finding, size_t interface)
{
    return finding->is_selected && exam->fluency[interface] == FLUENCY_SPEAKS &&
           client_interface_suits(&exam->options->interfaces[interface], finding->a_case) &&
           !client_lacks(exam->options->client, finding->a_case);
}

/* The slow ones come first. Then each interface in turn, since a target may restart for each. */
static void seat_the_rest(struct examination *exam)
{
    for (int is_slow = 1; is_slow >= 0; is_slow--) {
        for (size_t interface = 0; interface < exam->options->interface_count; interface++) {
            for (size_t i = 0; i < exam->options->cases->count; i++) {
                const struct yamlx *root = exam->findings[i].a_case->root;
                if (i != exam->first && yamlx_get(root, "steps") &&
                    scenario_has_tag(root, "slow") == is_slow &&
                    can_sit(exam, &exam->findings[i], interface))
                    seat(exam, i, interface);
            }
        }
    }
}

/* The report */

static struct result *new_interface_result(const struct examination *exam, size_t index)
{
    const struct client_interface *interface = &exam->options->interfaces[index];
    char *id = buf_format("client/speaks/%s", interface->slug);
    char *name = buf_format("It speaks %s %s", interface->dialect->title, interface->title);
    struct result *result = result_new(id, name, NULL);
    if (exam->fluency[index] == FLUENCY_NONE)
        result_skip(result, "the client does not speak this other version or binding");
    else if (exam->fluency[index] == FLUENCY_BROKEN)
        result_skip(result, "the first exchange failed here");
    free(name);
    free(id);
    return result;
}

/* For a case that never ran. NULL if it is for none of the run's interfaces. */
static struct result *new_idle_result(const struct examination *exam, const struct finding *finding,
                                      bool is_whole)
{
    const struct scenario *a_case = finding->a_case;
    bool suits = false, could_sit = false, is_broken = false;
    for (size_t i = 0; i < exam->options->interface_count; i++) {
        bool is_its = client_interface_suits(&exam->options->interfaces[i], a_case);
        suits |= is_its;
        could_sit |= can_sit(exam, finding, i);
        is_broken |= is_its && exam->fluency[i] == FLUENCY_BROKEN;
    }
    if (!suits || !finding->is_selected)
        return NULL;
    struct result *result = result_new(a_case->id, scenario_name(a_case), a_case->path);
    const char *lack = client_lacks(exam->options->client, a_case);
    if (!is_whole)
        result_skip(result, "not run, since the run stopped early");
    else if (!could_sit)
        result_skip(result, "%s",
                    lack ? lack
                    : is_broken
                        ? "the first exchange failed"
                        : "the client uses no version and binding that the case applies to");
    return result; /* or else a rule with no steps, which the other cases' traffic has kept */
}

static void add_results(struct examination *exam, bool is_whole)
{
    const struct examine_options *options = exam->options;
    for (size_t i = 0; i < options->interface_count; i++)
        report_add(exam->report, new_interface_result(exam, i));
    if (!exam->findings[exam->first].worst) {
        exam->findings[exam->first] = exam->stranger;
        exam->stranger.worst = NULL;
    }
    for (size_t i = 0; i < options->cases->count; i++) {
        struct result *result = finding_take(&exam->findings[i], options->interfaces);
        if (!result)
            result = new_idle_result(exam, &exam->findings[i], is_whole);
        if (result)
            report_add(exam->report, result);
    }
}

static void list_cases(struct examination *exam)
{
    const struct examine_options *options = exam->options;
    exam->findings = mem_alloc(options->cases->count * sizeof *exam->findings);
    for (size_t i = 0; i < options->cases->count; i++) {
        struct finding *finding = &exam->findings[i];
        *finding = (struct finding){options->cases->scenarios[i], options->only_count == 0};
        for (size_t p = 0; p < options->only_count; p++)
            finding->is_selected |= suite_selects(options->only[p], finding->a_case);
        if (strcmp(finding->a_case->id, EXAMINE_FIRST_CASE) == 0)
            exam->first = i;
        if (rule_of(finding->a_case))
            evidence_discard(&(struct result){.id = finding->a_case->id},
                             options->run.results_folder);
    }
    exam->stranger.a_case = exam->findings[exam->first].a_case;
    assert(strcmp(exam->stranger.a_case->id, EXAMINE_FIRST_CASE) == 0);
}

struct examine_end examine_client(const struct examine_options *options, struct report *report)
{
    struct examination exam = {options, report, .message_ids = mem_check(json_object())};
    list_cases(&exam);
    for (size_t i = 0; i < options->interface_count; i++)
        seat(&exam, exam.first, i);
    struct examine_end end = {run_sittings(&exam)};
    end.has_connected = exam.has_connected;
    for (size_t i = 0; i < options->interface_count; i++)
        end.has_worked |= exam.fluency[i] == FLUENCY_SPEAKS;
    if (end.run.outcome == RUN_FINISHED) {
        seat_the_rest(&exam);
        end.run = run_sittings(&exam);
    }
    add_results(&exam, end.run.outcome == RUN_FINISHED);
    result_free(exam.stranger.worst);
    json_decref(exam.message_ids);
    buf_release(&exam.usual_results);
    free(exam.findings);
    return end;
}
