/*
 * What sets one way of speaking A2A apart from another: its card, what it accepts, how it spells a
 * reply and how it says no. Between reading and writing, everything is in A2A 0.3's spelling.
 */
#ifndef MOCKS_AGENT_DIALECTS_DIALECT_H
#define MOCKS_AGENT_DIALECTS_DIALECT_H

#include "src/net/http_server.h"

enum operation {
    OPERATION_UNKNOWN,
    OPERATION_SEND,
    OPERATION_STREAM,
    OPERATION_GET,
    OPERATION_LIST,
    OPERATION_CANCEL,
    OPERATION_SUBSCRIBE,
    OPERATION_EXTENDED_CARD,
    OPERATION_PUSH_CREATE, /* this and the rest are about push configurations */
    OPERATION_PUSH_GET,
    OPERATION_PUSH_LIST,
    OPERATION_PUSH_DELETE,
    OPERATION_COUNT
};

enum refusal {
    REFUSE_PARSE,
    REFUSE_REQUEST,
    REFUSE_METHOD,
    REFUSE_VERB,
    REFUSE_PARAMS,
    REFUSE_INTERNAL,
    REFUSE_UNAUTHENTICATED,
    REFUSE_FORBIDDEN,
    REFUSE_TASK_NOT_FOUND,
    REFUSE_NOT_CANCELABLE,
    REFUSE_NO_PUSH,
    REFUSE_UNSUPPORTED,
    REFUSE_CONTENT_TYPE,
    REFUSE_NO_EXTENDED_CARD,
    REFUSE_EXTENSION,
    REFUSE_VERSION,
    REFUSAL_COUNT
};

/* How a dialect's error departs from A2A's. Zero is no departure. */
struct oddity {
    int status, code;
    bool without_id;
};

/* What a card has to say. All is borrowed. */
struct card_facts {
    const char *name, *url, *did, *skill, *about_skill;
    const char *tenant; /* may be NULL */
    json_t *interfaces; /* a list of {url, transport, version?}, as 0.3 has them */
    json_t *more_skills, *extensions;
    bool signs, streams, pushes, has_extended_card, takes_any_type;
    bool knows_token, demands_token; /* for some call, and for every call */
    bool is_proto;                   /* the notation in which it is sent */
};

/* One spelling of a dialect's data: that of its JSON-RPC, or that of its protobuf file. */
struct notation {
    bool is_proto; /* so a result is an object, and a payload stands under the name of its kind */

    /* A task, message or update as it goes on the wire: a new value that shares nothing. */
    json_t *(*write)(const json_t *value);

    /* The same for a task's push configuration, which it takes. */
    json_t *(*write_config)(json_t *task_id, json_t *config);

    /* In a proto's: new JSON-RPC params from a request, which it may change, and the ids beside it.
     */
    json_t *(*read_params)(enum operation operation, json_t *given, json_t *task_id,
                           json_t *config_id);
};

struct dialect {
    const char *name, *title;
    const char *card_path;
    const char *media_type; /* outside JSON-RPC */
    const char *extensions_header;
    const char *methods[OPERATION_COUNT]; /* JSON-RPC's; NULL where it lacks the operation */
    const struct notation *json, *proto;  /* the second may be NULL */

    bool client_names_tasks; /* an unknown taskId starts a task, and a contextId is not checked */
    bool must_block;         /* an agent may not answer a message that blocks with a running task */
    bool has_tenants, has_error_info, wants_card_cached;
    enum refusal task_has_ended, no_extended_card;
    struct oddity oddities[REFUSAL_COUNT];

    /* Where params have a push configuration and its ids. `in_params` is NULL if they are one. */
    struct {
        const char *in_message, *in_params, *task_id, *id, *scheme;
        bool id_is_optional;
        bool sends_events; /* else the whole task, at each new status */
    } push;

    json_t *(*new_card)(const struct card_facts *facts);
    bool (*check_id)(const json_t *id, struct error *error); /* JSON-RPC's */
    bool (*check_task_id)(const json_t *id, struct error *error);

    /* From a call's params: a new message; and the id of the task to get or cancel, or NULL. */
    json_t *(*read_message)(const json_t *params, struct error *error);
    const json_t *(*task_id_in)(const json_t *params);

    /* Optional. The second is whether a message is answered only once its task is at rest. */
    bool (*check_version)(const struct http_request *request, struct error *error);
    bool (*blocks)(const json_t *params);
};

extern const struct dialect dialect_bindu, dialect_0_3, dialect_1_0;
extern const struct notation notation_0_3_proto;

/* The default comes first, and NULL last. */
extern const struct dialect *const dialects[];

/* By the value of a spec's `dialect`; NULL for none. */
const struct dialect *dialect_named(const json_t *name);

/* What a JSON-RPC method does: in this dialect, and in whichever has it. */
enum operation dialect_operation_in(const struct dialect *dialect, struct span method);
enum operation dialect_operation_in_any(struct span method);

/* Takes `written`, which is `value` in this notation, and returns it as a payload. */
json_t *dialect_name_payload(const struct notation *notation, const json_t *value, json_t *written);

/* For dialects: what the versions of A2A have in common. */
json_t *dialect_new_skill(const char *id, const char *description);
json_t *dialect_new_card(const struct card_facts *facts);
void dialect_add_security(json_t *card, const struct card_facts *facts, const char *key);
bool dialect_check_id(const json_t *id, struct error *error);
bool dialect_check_task_id(const json_t *id, struct error *error);
const json_t *dialect_task_id_in(const json_t *params);

/* Checks what every dialect asks of a message in 0.3's spelling: its kind, its id and its parts. */
bool dialect_check_message(const json_t *message, struct error *error);

#endif
