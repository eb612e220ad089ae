/*
 * One step of a trial. A step that sends a request goes through these stages:
 *
 *     calling    until the reply has ended or the client has left; the reply is then judged
 *     settling   until what may come late has come, or a bound has passed
 *     listening  for the profile's quiet time, if the step counts what the mocks got; see late.h
 *     barrier    one GET /health, so that what the gateway had begun has shown; the rest is judged
 *
 * A `signal` or a `write` starts by settling. A target that was told to stop gets no GET /health.
 * Only a target whose front `lingers` has the last two stages. For any other, see late.h.
 */
#ifndef RUN_STEP_H
#define RUN_STEP_H

#include "harness/run/trial.h"
#include "harness/run/turns.h"

#define STEP_TIMEOUT_MS 15000
#define STEP_SETTLE_TIMEOUT_MS 3000

enum step_stage {
    STEP_CALLING,
    STEP_SETTLING,
    STEP_LISTENING,
    STEP_BARRIER,
    STEP_BROKEN, /* a call failed; if the gateway has crashed, that is the better thing to say */
    STEP_DONE,
};

enum step_meanwhile {
    MEANWHILE_UNASKED,
    MEANWHILE_RUNNING,
    MEANWHILE_ENDED,
};

struct step {
    struct trial *trial;
    struct step *parent; /* the one in whose `meanwhile` it stands */
    const struct yamlx *written;
    struct yamlx *node;          /* with its captures in place */
    const struct yamlx *opening; /* its `plan`, `request`, `pay`, `signal` or `write` */
    char *title;                 /* "step 2", or "step 2.1" within that */
    size_t first_entry;          /* in the journal */
    size_t end_entry;            /* SIZE_MAX until it has ended */
    size_t log_start;
    struct turns turns;
    size_t requests_settled; /* how many the LLM had got when the step had settled */
    struct sequence meanwhile;
    enum step_meanwhile meanwhile_state;

    enum step_stage stage;
    struct timer *timer;
    bool is_overdue;           /* this stage's time has run out */
    struct http_call *barrier; /* NULL unless it is under way */

    struct front_call call;
    size_t mark;          /* the request's, in the evidence; 0 until it is sent */
    size_t events_marked; /* likewise */
    bool has_left;
    bool is_at_fault;  /* the target itself failed or hung, so what it printed may say why */
    bool got_no_reply; /* the connection was refused, or closed before any head */
    struct plan *plan; /* the session's, if laws judge this step; see lawful.h */
};

/* Does what can be done now. Returns true once the last step has passed. */
bool step_advance_sequence(struct trial *trial, struct sequence *sequence, struct step *parent);
void step_free(struct step *step);

/* The step that began last among those that are running, or NULL. */
struct step *step_innermost(const struct sequence *sequence);

/* Gives the call its whole time again. */
void step_renew_time(struct step *step);

/* A new value: the answer so far. */
json_t *step_answer(const struct step *step);

#endif
