/*
 * What sets one way of speaking A2A apart from another: its card, what it accepts, how it spells a
 * reply and how it says no. Between reading and writing, everything is in A2A 0.3's spelling.
 */
#ifndef MOCKS_AGENT_DIALECTS_DIALECT_H
#define MOCKS_AGENT_DIALECTS_DIALECT_H

#include "mocks/core/journal.h"

enum dialect_fault {
    FAULT_BAD_JSON,
    FAULT_BAD_REQUEST,
    FAULT_BAD_VERSION,
    FAULT_UNKNOWN_METHOD,
    FAULT_BAD_PARAMS,
    FAULT_TASK_NOT_FOUND,
    FAULT_NOT_CANCELABLE,
    FAULT_TASK_FINISHED,
    FAULT_UNSUPPORTED, /* only in a dialect that names its optional methods */
    FAULT_COUNT
};

struct dialect_error {
    int status;
    int code;
    bool without_id;    /* the reply's id is null */
    const char *reason; /* for an ErrorInfo in its data; may be NULL */
};

struct agent_identity {
    const char *name;
    const char *url;
    const char *did;
    const char *skill;
    const char *tenant; /* may be NULL */
};

struct dialect {
    const char *name;
    const char *card_path;
    struct {
        const char *send, *get, *cancel;
        const char *stream, *subscribe, *extended_card; /* if they have an error of their own */
    } methods;
    const char *extensions_header;
    const char *task_id_param; /* the usual name of the task's id in a poll or a cancel */
    bool client_names_tasks;   /* an unknown taskId starts a task, and is no error */
    bool checks_context;       /* a message may not name another context than its task's */
    struct dialect_error errors[FAULT_COUNT];

    json_t *(*new_card)(const struct agent_identity *agent);
    bool (*check_id)(const json_t *id, struct error *error);

    /* From a call's params: a new message; and the id of the task to get or cancel, or NULL. */
    json_t *(*read_message)(const json_t *params, struct error *error);
    const json_t *(*read_task_id)(const json_t *params, struct error *error);

    /* A task, message or update as it goes on the wire: a new value that shares nothing. */
    json_t *(*write)(const json_t *result);

    /* The rest are optional. Two checks on every call, where `tenant` is the agent's or NULL. */
    bool (*check_version)(const struct http_request *request, struct error *error);
    bool (*check_params)(const json_t *params, const char *tenant, struct error *error);

    /* Whether a message with these params is answered only once its task ends or is interrupted. */
    bool (*blocks)(const json_t *params);

    /* Takes a written "task" or "message", and returns the result of a send or of another call. */
    json_t *(*finish_result)(json_t *result, const char *kind, const json_t *params, bool sent);
};

extern const struct dialect dialect_bindu;
extern const struct dialect dialect_0_3;
extern const struct dialect dialect_1_0;

/* What a JSON-RPC method does: JOURNAL_MESSAGE, _POLL, _CANCEL, or else _OTHER. */
enum journal_kind dialect_operation_in(const struct dialect *dialect, const char *method);

/* The same, in whichever dialect has the method. */
enum journal_kind dialect_operation(const char *method);

/* From a JSON-RPC request in any dialect, or NULL: the task of its message; of its poll or cancel.
 */
const char *dialect_task_of_message(const json_t *request);
const char *dialect_task_asked_about(const json_t *request);

/* Whether a message, or the reply to it, names this task. */
bool dialect_names_task(struct span request, struct span reply, const char *task);

/* JSON-RPC's own rule for a request's id. */
bool dialect_check_id(const json_t *id, struct error *error);

/* Checks what every dialect asks of a message in 0.3's spelling: its kind, its id and its parts. */
bool dialect_check_message(const json_t *message, struct error *error);

#endif
