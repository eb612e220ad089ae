/*
 * The laws: what must hold of any session, whatever is said in it. Each is judged on its own, so
 * one that is broken neither hides nor fails another. scenarios/laws/NAME.yaml states the law NAME
 * and its basis, and harness/laws/rules has its code.
 */
#ifndef LAWS_RULES_LAWS_H
#define LAWS_RULES_LAWS_H

#include "harness/report/result.h"
#include "src/base/shape.h"

#define LAWS_ALL "all"
#define LAW_STAYS_UP "stays-up" /* the runner judges it: a trial that fails by itself breaks it */

struct journal_entry;
struct plan;
struct session;

/* One way in which a session broke a law. It borrows from the session. */
struct breach {
    const char *reason;                /* a constant, so that it names a kind of flaw */
    const struct plan *plan;           /* may be NULL */
    const struct journal_entry *entry; /* where it showed; NULL for the plan's own reply */
    bool is_late;                      /* that came after the plan's reply had ended */

    /* As in struct failure. Each may be NULL. */
    char *subject;
    json_t *value;
    char *sought, *note;
};

/* `struct law_verdict verdict = {0}` is empty. */
struct law_verdict {
    size_t cases;            /* how often the law had something to judge */
    struct breach *breaches; /* the first for each reason */
    size_t count;
    bool is_fresh; /* the last case added the last breach */
};

void law_verdict_release(struct law_verdict *verdict);

/* The laws' names in order, and NULL past the last. */
const char *laws_name_at(size_t index);

/* A scenario's `laws`: LAWS_ALL, or a list of names. */
extern const struct shape laws_shape;
bool laws_include(const struct yamlx *laws, const char *name);

/* Adds to *verdict. The session must have been read. */
void laws_judge(const char *name, const struct session *session, struct law_verdict *verdict);

/* Fails a result that has no failure yet. */
struct failure *breach_fail(const struct breach *breach, struct result *result);

#endif
