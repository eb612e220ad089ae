/*
 * A session as it was seen from outside: its plans, what the LLM was asked and said in each, the
 * calls that it made, and what became of them at the agents and in the stream. Laws judge this
 * alone, so they need no expected values, and any part of a session can be judged like the whole.
 *
 *     session_new; for each plan session_begin_plan, session_add_ask ..., session_end_plan;
 *     session_read
 *
 * Reading pairs things up by their likeness and not by equality, so that a call whose text was
 * harmed on the way is still one call, and breaks one law.
 */
#ifndef LAWS_SESSION_H
#define LAWS_SESSION_H

#include "harness/traffic/event_stream.h"
#include "mocks/llm/conversation.h"
#include "src/base/yamlx.h"

#define SESSION_LOAD_TOOL "load_recipe"

/* How the agent last left a call's task. */
enum outcome {
    OUTCOME_NONE, /* it got no message, or gave no answer that can be read */
    OUTCOME_RUNNING,
    OUTCOME_COMPLETED,
    OUTCOME_FAILED,
    OUTCOME_WAITING,
    OUTCOME_PAYWALL, /* HTTP 402 */
};

enum frame_kind {
    FRAME_STARTED,
    FRAME_ARTIFACT,
    FRAME_FINISHED,
    FRAME_KINDS,
};

/* One tool call of the LLM's. */
struct call {
    const struct ask *ask;
    struct span tool;
    const json_t *arguments;

    /* For a call to an agent of the plan; else all NULL. */
    const json_t *listing, *skill; /* in the plan's `agents` */
    const char *party;             /* the mock's name */

    const struct contact *message; /* the one that carried it, or NULL */
    const struct contact *settled; /* the one whose reply gave the outcome */
    enum outcome outcome;
    struct span task_id, context_id; /* as the agent gave them */
    json_t *texts;                   /* its answer, prompt or reason: a list of strings */

    /* In the planner's next request: the call as it was handed back, and its result. May be NULL.
     */
    const struct llm_past_call *echo;
    const json_t *result;

    const struct stream_event *frames[FRAME_KINDS]; /* the first of each kind, or NULL */
    size_t frame_count;
};

/* One request to the LLM. */
struct ask {
    const struct plan *plan;
    const struct journal_entry *entry;
    const struct llm_conversation *conversation;
    json_t *reply; /* NULL if it was refused, or the script had run out */
    bool is_for_summary;

    json_t *system;   /* may be NULL */
    json_t *messages; /* the others, as {role, text} */
    json_t *marks;    /* the tally of the whole request */
    struct buf said;  /* the reply's text */
    struct call *calls;
    size_t call_count;

    /* Among the planner's requests that were answered. */
    size_t number; /* from 1; 0 for any other request */
    const struct ask *next;
    bool follows_summary;
};

/* One message, poll or cancel that an agent got. */
struct contact {
    const struct journal_entry *entry;
    json_t *reply;           /* may be NULL */
    struct span task_id;     /* the one that the request names, if any */
    const struct call *call; /* whose message or task it is; may be NULL */
    const struct plan *plan; /* the call's; or else the last to have begun. May be NULL */
};

struct plan {
    const struct session *session;
    char *title;
    const struct yamlx *node; /* the step, as it is written */
    size_t first_entry;       /* how many entries the journal had when it began */

    /* Set by the runner before session_end_plan. */
    size_t end_entry; /* how many it had when the reply ended; SIZE_MAX until then */
    size_t mark;      /* its request's, in the evidence */
    int status;
    struct error flaw; /* why the reply is no whole and valid stream; empty if it is one */
    bool has_left;     /* the client hung up, by its own choice or since the trial had failed */

    json_t *body;
    json_t *sent_marks, *frame_marks; /* the tallies of its request and of its reply */
    struct event_stream stream;       /* as much as can be read, also of one that is not valid */
    json_t *answer;                   /* its deltas, joined */
    const json_t *final;              /* NULL if it did not end so */
    struct ask **asks;
    size_t ask_count;
    const struct ask *first, *last; /* of the planner's that were answered; may be NULL */
};

struct session {
    const struct journal *journal;
    const json_t *agents; /* each mock's name to its {url, did} */
    const json_t *files;  /* path to text; may be NULL */
    json_t *recipes;      /* see recipes.h */
    int64_t planner_steps;
    struct plan **plans;
    size_t plan_count;
    struct contact *contacts;
    size_t contact_count;
};

/* It borrows all three. */
struct session *session_new(const struct journal *journal, const json_t *agents,
                            const json_t *files);
void session_free(struct session *session);

struct plan *session_begin_plan(struct session *session, const char *title,
                                const struct yamlx *node, struct span request);

/*
 * Whether a request to the LLM is the summariser's. No document says how to tell, so this goes by
 * what a planner's request cannot do without.
 */
bool session_asks_for_summary(const struct plan *plan, const struct llm_conversation *request);
void session_add_ask(struct plan *plan, const struct journal_entry *entry, const json_t *reply);

/* Takes the contents of `stream`, which has read `reply` as far as that is valid. */
void session_end_plan(struct plan *plan, struct span reply, struct event_stream *stream);

/* Fills in all the rest. It is called once, when no more traffic is to be judged. */
void session_read(struct session *session);

/* For the laws. */

/* The data of the plan's first event with that name, or NULL. */
const json_t *plan_event(const struct plan *plan, const char *name);

/* The cap on its steps, or INT64_MAX. */
int64_t plan_max_steps(const struct plan *plan);

/* A summary, as a frame or a request has it: trimmed, and without the marker that may lead it. */
struct span summary_text(const json_t *summary);

/* The call's one `input`, if its skill has no schema; else the absent span. */
struct span call_input(const struct call *call);
bool call_waits(const struct call *call);

/* The client's entry in `resume` for the call's agent, or NULL. */
const json_t *call_resume_entry(const struct call *call);

/* The plan's calls in order: the first after `call`, or the first of all for NULL. */
const struct call *plan_next_call(const struct plan *plan, const struct call *call);

/* Whether it came after its plan's reply had ended. */
bool contact_is_late(const struct contact *contact);

/* For session_read. */
void session_read_contacts(struct session *session);
void session_read_frames(struct plan *plan);

#endif
