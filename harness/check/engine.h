/*
 * What the files of the engine share; topics have no need of it. Each file calls only those that
 * are above it here, and only session.c knows the topics.
 */
#ifndef CHECK_ENGINE_H
#define CHECK_ENGINE_H

#include "harness/a2a/card.h"
#include "harness/check/check.h"
#include "harness/report/report.h"

#define SESSION_PAYWALL "the agent demands payment, and Assay never pays"

struct verdict {
    const struct check *check;
    bool selected, passed;
    enum level broken;               /* LEVEL_NONE while there is no finding */
    struct result *result;           /* the finding */
    const struct exchange *evidence; /* for that; may be NULL */
    bool is_sdks;  /* it is a known fault of the SDK that the agent seems to use */
    char *skipped; /* the first reason given */
};

/* What the session keeps for each of agent.interfaces. */
struct line {
    struct task shared[TASK_KIND_COUNT];
    unsigned shared_made; /* as SHARES */
    unsigned hangs;       /* in a row */
};

struct session {
    const struct session_options *options;
    const struct topic *const *topics;
    struct loop *loop;
    struct http_client *client;
    struct card card;
    struct agent agent;
    struct line lines[CARD_MAX_INTERFACES];
    void **states; /* one for each topic */

    struct verdict *verdicts;
    size_t verdict_count;
    json_t *verdict_indexes; /* by id */
    struct exchange **exchanges;
    size_t exchange_count;
    struct intake intake;
    json_t *phrases; /* strings that live as long as the session */

    const struct probe_spec *running;
    unsigned allowance; /* the messages that it may still send */
    bool stopping;      /* a signal came, so nothing is sent or waited for */
    struct session_end end;
};

/* probe.c. The credentials that go with a request are NULL for none. */
struct probe session_probe(struct session *session, const struct interface *interface);
struct line *session_line(const struct probe *probe);
void session_give_up_on(const struct probe *probe, const char *trouble);
const struct credentials *session_credentials(const struct session *session,
                                              const struct draft *request);

/* rerun.c: a new command for sh that repeats the request, not yet redacted. */
char *rerun_command(const struct session *session, const struct exchange *exchange);

/* finding.c: adds the exchange to a failed result, as check_fail describes. */
void finding_add_evidence(const struct session *session, struct result *result,
                          const struct exchange *exchange, const json_t *object, const char *path);

/* A copy of `text` without the user's credentials, for the caller to free. */
char *finding_redact(const struct session *session, struct span text);

/* verdict.c */
bool verdict_applies(const struct verdict *verdict, const struct probe *probe);
bool verdict_is_named_by(const struct verdict *verdict, const struct probe_spec *spec);
void verdicts_skip(struct probe *probe, const struct probe_spec *spec, const char *reason);
void verdicts_report(struct session *session, struct report *report);

/* wire.c and tasks.c */
void wire_release(struct session *session);
void tasks_cancel_leftovers(struct session *session);

/* discover.c and interfaces.c. Each says in session->end.trouble why it failed. */
bool discover_card(struct session *session);
bool interfaces_confirm(struct session *session);

/* What to add to the outcome of a call that was refused for its credentials; else "". */
const char *discover_advice(const struct probe *probe, const struct exchange *got);

/* progress.c: why an interface got no work done, for the caller to free. NULL if none is so. */
char *progress_explain_lack(struct session *session);

/* culprit.c: gives each finding its likely cause, where one can be told. */
void culprits_name(struct session *session);

/* describe.c. The second is a new object for report_name_target. */
void describe_plan(const struct session *session);
json_t *describe_target(const struct session *session);

#endif
