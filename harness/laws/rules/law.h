/*
 * How a law is written: a row with its name, and a function for each kind of thing that it judges.
 * A function returns early when there is nothing for it to judge, or when what it needs is missing
 * for a reason that another law covers.
 */
#ifndef LAWS_RULES_LAW_H
#define LAWS_RULES_LAW_H

#include "harness/laws/marks.h"
#include "harness/laws/rules/laws.h"
#include "harness/laws/session.h"

struct law {
    const char *name;
    void (*of_plan)(struct law_verdict *verdict, const struct plan *plan);
    void (*of_step)(struct law_verdict *verdict, const struct ask *ask); /* the planner's asks */
    void (*of_call)(struct law_verdict *verdict, const struct call *call);
    void (*of_contact)(struct law_verdict *verdict, const struct contact *contact);
};

/* Each ends with an unnamed one. */
extern const struct law whole_laws[], kept_laws[], disclosed_laws[], compacted_laws[], apart_laws[],
    paused_laws[], identified_laws[], framed_laws[], loop_laws[];

/* Where something is looked for, and what stands there. */
struct site {
    const struct plan *plan;
    const struct journal_entry *entry; /* NULL for the plan's own reply */
    const char *subject;               /* may be NULL */
    const json_t *value;
};

struct site site_of_stream(const struct plan *plan, const char *subject, const json_t *value);
struct site site_of_ask(const struct ask *ask, const char *subject, const json_t *value);
struct site site_of_contact(const struct contact *contact, const char *subject,
                            const json_t *value);

/* Where the LLM is given a call's result; and a member of one of its frames, which must be there.
 */
struct site site_of_result(const struct call *call);
struct site site_of_frame(const struct call *call, enum frame_kind kind, const char *member);

/* Each counts a case, records a breach unless the law holds, and returns whether it does. */
bool law_holds(struct law_verdict *verdict, bool holds, struct site site, const char *reason);

/* The site's text is `wanted`; or has each of `texts`, a list, whole and in order. */
bool law_text_is(struct law_verdict *verdict, struct site site, struct span wanted,
                 const char *reason);
bool law_text_has(struct law_verdict *verdict, struct site site, struct span wanted,
                  const char *reason);
bool law_text_has_all(struct law_verdict *verdict, struct site site, const json_t *texts,
                      const char *reason);

/* Says more of the breach that the last of those calls recorded, if it recorded one. */
void law_note(struct law_verdict *verdict, const char *format, ...) PRINTF_LIKE(2, 3);

/* Shared by several laws. */

/* Whether a request lets the LLM call that tool. */
bool law_offers_tool(const struct ask *ask, struct span name);

/* Whether a call of this plan was left waiting, by a reply that came before entry `number`. */
bool law_has_paused_before(const struct plan *plan, size_t number);

/* The waiting call that this contact disturbs, or NULL. */
const struct call *law_disturbed_pause(const struct contact *contact);

/* Whether another call of its step waits. */
bool law_is_beside_pause(const struct call *call);

/* The call was followed until its task ended or paused. */
void law_check_followed(struct law_verdict *verdict, const struct call *call);

/*
 * How many leading turns of the history a summary replaced in the planner's first request. Turns
 * with no mark cannot be told, so this is a range; both ends are 0 if no summary was used.
 */
struct fold {
    const struct ask *summariser; /* the last; NULL if no summary was used */
    size_t at_least, at_most;
};
struct fold law_fold(const struct plan *plan);

#endif
