/*
 * How to write a topic of `assay check`. rules/tasks/basics.c is a whole one to copy.
 *
 * A topic is one file with a table of checks, the probes that exercise them, and optionally
 * observers. It is a row in rules/topics.c. Include
 *
 *     wire.h    to send requests and read streams; harness/a2a/view.h reads what came back
 *     tasks.h   for that and the tasks that probes share
 *
 * A probe is straight-line code: send, wait, look. Every wait is bounded. An observer is shown
 * every reply and event, whichever probe caused it.
 *
 * A check is skipped until something passes or fails it. It has one verdict for all interfaces: its
 * first violation is its one finding, though a broken MUST replaces a broken SHOULD. A probe whose
 * precondition broke returns or calls check_skip, so that one fault gives one finding.
 *
 * Each check needs a fault of the same name in the reference agent: see walk_test.c.
 */
#ifndef CHECK_CHECK_H
#define CHECK_CHECK_H

#include "harness/a2a/view.h"
#include "harness/check/options.h"

struct session;

/* The agent */

struct agent {
    char *origin;      /* of the URL that the user named: "https://host:443" */
    char *grpc_origin; /* of --grpc-url, or of a started target's own port; may be NULL */
    const char *base;  /* the URL under which /.well-known was found, with no final slash */
    const struct exchange *card_exchange;
    const json_t *card;           /* an object, and nothing more is promised */
    enum a2a_dialect dialect;     /* the card's */
    struct interface *interfaces; /* in the card's order, without repeats */
    size_t interface_count;
    const json_t *card_keys; /* the key set from --card-keys; may be NULL */
    struct prompts prompts;
    struct webhook_options webhook;
    bool has_credentials, has_second_caller; /* see enum caller */
};

/* Whether `url` is on an origin that the user named. A URL from the agent may be anywhere. */
bool agent_has_origin(const struct agent *agent, const char *url);

/* What probes and observers are handed. Valid during the call. */
struct probe {
    struct session *session;
    const struct agent *agent;
    struct loop *loop; /* for a server of the topic's own: see wire_wait */

    /*
     * Where requests go, and whose dialect picks a check's level. NULL for a probe of the card and
     * for an exchange with no interface: the card's dialect then counts. To call another interface,
     * copy the probe and change this.
     */
    const struct interface *interface;

    const char *remark; /* a note for any finding, already redacted; may be NULL */

    /*
     * A probe that judges a refusal sets this to the valid twin of its bad request. Unless the twin
     * was accepted, the refusal may have any cause, so a pass becomes a skip. A failure stands.
     */
    const struct exchange *twin;
};

/* Checks */

/*
 * A level is the specification's own keyword. Where it has none, an operation's results and errors
 * and an object's required members are a MUST, and what only a comment or an example says is a
 * SHOULD. A section is that of the keyword, after that of the topic if the two differ.
 */
enum level {
    LEVEL_NONE, /* the check does not apply to this dialect */
    LEVEL_MAY,  /* breaking it warns, also with --strict */
    LEVEL_SHOULD,
    LEVEL_MUST,
};

struct rule {
    enum level level;
    const char *section; /* "3.1.1" of that A2A version; or, if it starts with no digit, a source */
};

/* What a finding says on one binding, in place of the check's own. Any text may be NULL. */
struct wording {
    const struct binding *binding;
    const char *requirement;
    const char *sections[DIALECT_COUNT];
};

/* For a check that a request gives a named error. 0.3 has the codes of section 8 on JSON-RPC only.
 */
#define CHECK_STATUS_IN_0_3 .wordings = {{&a2a_http_json, .sections[DIALECT_0_3] = "3.2.3"}}

struct check {
    const char *id;                   /* stable: "get.same-task" */
    const char *requirement;          /* one sentence, in our words, with no full stop */
    struct rule rules[DIALECT_COUNT]; /* 1.0, 0.3, Bindu's */
    const char *mend;                 /* what to change in the agent */
    const char *hint;                 /* how to provoke it, shown if it is skipped; may be NULL */
    const struct binding *binding;    /* the only one that it applies to; NULL for all */
    struct wording wordings[BINDING_COUNT];
    const struct binding *except; /* one on which it has no meaning; may be NULL */
};

/*
 * Verdicts. An id that is in no table is a bug. They do nothing for a check that --only left out,
 * or that does not apply to the interface's dialect and binding, so a probe need not ask first.
 *
 * A finding shows `exchange` (which may be NULL), and marks the member at the dotted `path` from
 * `object`, which is any object or array inside its reply or one of its events. If the member is
 * missing, the object that lacks it is marked. A NULL `path` marks `object`; a NULL `object`
 * marks nothing. The format says what was seen, not what is required: "the id is \"%s\"".
 * An exchange that was withheld or interrupted (wire.h) fails nothing: the check is skipped.
 * Nor does one that was answered HTTP 402 pass or fail any check but those of x402.
 */
void check_pass(struct probe *probe, const char *id);
void check_fail(struct probe *probe, const char *id, const struct exchange *exchange,
                const json_t *object, const char *path, const char *format, ...) PRINTF_LIKE(6, 7);

/* Passes or fails, and returns `holds`. The arguments are evaluated either way: mind NULLs. */
bool check_that(struct probe *probe, const char *id, bool holds, const struct exchange *exchange,
                const json_t *object, const char *path, const char *format, ...) PRINTF_LIKE(7, 8);

/* Says why it could not be exercised. A pass or a finding, earlier or later, outranks this. */
void check_skip(struct probe *probe, const char *id, const char *format, ...) PRINTF_LIKE(3, 4);

/* The same for every check that the running probe names. */
void probe_skip(struct probe *probe, const char *format, ...) PRINTF_LIKE(2, 3);

/* Whether a verdict on it would count here; and whether it has a finding, selected or not. */
bool check_applies(const struct probe *probe, const char *id);
bool check_is_broken(const struct probe *probe, const char *id);
bool check_is_untried(const struct probe *probe, const char *id); /* it applies, with no verdict */

/* Tasks: see tasks.h */

enum task_kind {
    TASK_FINISHED, /* the plain prompt, sent blocking and followed to a terminal state */
    TASK_WAITING,  /* --input-prompt, followed to input-required */
    TASK_AUTH,     /* --auth-prompt, followed to auth-required */
    TASK_LONG,     /* --long-prompt, not waited for. It was running then, but may since be over */
};
#define TASK_KIND_COUNT 4
#define SHARES(kind) (1u << (kind))

struct task {
    const struct exchange *sent;   /* the message; NULL if there was no prompt for it */
    const struct exchange *latest; /* `sent`, or the last poll that showed the task */
    const json_t *json;            /* the task in `latest`; NULL if the agent made none */
    const char *id, *context_id;   /* as the reply to `sent` gave them; may be NULL */
    enum state state;
    uint64_t held_ms; /* of a long task: how long its reply waited for the work to end; else 0 */

    /* Why it is not what was asked for, fit for check_skip; NULL if it is, and then it has an id.
     */
    const char *lacking;
};

/* Probes */

enum scope {
    SCOPE_INTERFACE, /* runs once for each interface that works */
    SCOPE_ONCE,      /* runs once, on the first interface that works and that it applies to */
    SCOPE_CARD,      /* runs once and first, with no interface; the only kind under --card-only */
};

/* If one is not met, the probe does not run, and its checks are skipped with the reason. */
enum need {
    NEED_STREAMING = 1 << 0, /* the card declares it */
    NEED_PUSH = 1 << 1,
    NEED_CREDENTIALS = 1 << 2,
    NEED_SECOND_CALLER = 1 << 3,
    NEED_LONG_PROMPT = 1 << 4,
    NEED_INPUT_PROMPT = 1 << 5,
    NEED_AUTH_PROMPT = 1 << 6,
    NEED_PAYMENT = 1 << 7, /* the card declares a2a-x402 */
    NEED_NO_STREAMING = 1 << 8,
    NEED_SECURITY = 1 << 9, /* the card requires credentials */
};

struct probe_spec {
    void (*run)(struct probe *probe);

    /*
     * The checks that it exercises: ids or "prefix*", with spaces between. It runs where one of
     * them applies and is selected. A selected check that no probe names is an observer's, and
     * makes every probe run that applies.
     */
    const char *checks;

    /*
     * The most messages that one run sends, bad ones included and shared tasks apart. The user is
     * told the sum beforehand, so one more is withheld, and that fails the walk.
     */
    unsigned messages;
    unsigned shares; /* the shared tasks that it asks for, as SHARES(kind) | ...: see tasks.h */
    unsigned needs;  /* a set of enum need */
    enum scope scope;
};

struct topic {
    const struct check *checks;      /* ends with {0} */
    const struct probe_spec *probes; /* in order, and ends with {0}; may be NULL */

    /*
     * Optional observers, which give verdicts but neither send nor wait. on_event comes for each
     * event of a stream. on_exchange comes once for each exchange, when it has ended in any way,
     * the card's and those with no reply included. Mind `exchange->operation` and `->odd`.
     */
    void (*on_event)(struct probe *probe, const struct event *event);
    void (*on_exchange)(struct probe *probe, const struct exchange *exchange);

    /* Optional: for probe_state. `release` frees what the state owns, once all exchanges ended. */
    size_t state_size;
    void (*release)(void *state);
};

/* The topic's memory for this run, zeroed at first. Topics keep nothing in statics. */
void *probe_state(const struct probe *probe, const struct topic *topic);

/* The interface's dialect, or else the card's. */
enum a2a_dialect probe_dialect(const struct probe *probe);

const char *level_name(enum level level); /* "MUST" */

#endif
