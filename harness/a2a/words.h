/* The words of A2A, in every dialect that the harness speaks. No other module spells them. */
#ifndef A2A_WORDS_H
#define A2A_WORDS_H

#include "src/base/jsonx.h"

enum a2a_dialect {
    DIALECT_1_0,
    DIALECT_0_3,
    DIALECT_BINDU,
};
#define DIALECT_COUNT 3
#define DIALECT_EXTENSIONS_HEADER(d) ((d) == DIALECT_1_0 ? "A2A-Extensions" : "X-A2A-Extensions")

/* The ways in which objects are spelt. Bits, so that a table can name several. */
enum a2a_spelling {
    IN_1_0 = 1 << 0,
    IN_0_3 = 1 << 1,       /* its JSON schema */
    IN_0_3_PROTO = 1 << 2, /* its proto */
    IN_BINDU = 1 << 3,
};
#define IN_TAGGED (IN_0_3 | IN_BINDU) /* objects have a `kind` */
#define IN_PROTO (IN_1_0 | IN_0_3_PROTO)
#define IN_ALL (IN_TAGGED | IN_PROTO)

enum operation {
    OP_OTHER, /* no A2A operation: any URL */
    OP_CARD,  /* a fetch of the public card */
    OP_SEND,
    OP_STREAM,
    OP_GET,
    OP_LIST,
    OP_CANCEL,
    OP_SUBSCRIBE,
    OP_PUSH_CREATE,
    OP_PUSH_GET,
    OP_PUSH_LIST,
    OP_PUSH_DELETE,
    OP_EXTENDED_CARD,
};

enum state {
    STATE_NONE, /* missing, unspecified, or no known word */
    STATE_SUBMITTED,
    STATE_WORKING,
    STATE_INPUT_REQUIRED,
    STATE_AUTH_REQUIRED,
    STATE_PAYMENT_REQUIRED, /* Bindu's */
    STATE_COMPLETED,
    STATE_FAILED,
    STATE_CANCELED,
    STATE_REJECTED,
};

enum error_kind {
    ERROR_NONE, /* a success, or no whole reply */
    ERROR_OTHER,
    ERROR_PARSE,
    ERROR_INVALID_REQUEST,
    ERROR_METHOD_NOT_FOUND,
    ERROR_INVALID_PARAMS,
    ERROR_INTERNAL,
    ERROR_TASK_NOT_FOUND,
    ERROR_TASK_NOT_CANCELABLE,
    ERROR_PUSH_NOT_SUPPORTED,
    ERROR_UNSUPPORTED_OPERATION,
    ERROR_CONTENT_TYPE_NOT_SUPPORTED,
    ERROR_INVALID_AGENT_RESPONSE,
    ERROR_EXTENDED_CARD_NOT_CONFIGURED,
    ERROR_EXTENSION_REQUIRED,
    ERROR_VERSION_NOT_SUPPORTED,
    ERROR_UNAUTHENTICATED,  /* HTTP 401 */
    ERROR_PAYMENT_REQUIRED, /* HTTP 402 */
    ERROR_FORBIDDEN,        /* HTTP 403 */
    ERROR_RATE_LIMITED,     /* HTTP 429 */
};

const char *dialect_name(enum a2a_dialect dialect); /* "A2A 1.0" */

/* An operation's name in JSON-RPC. And back, from any dialect: OP_OTHER for NULL or no such name.
 */
const char *operation_method(enum operation operation, enum a2a_dialect dialect);
enum operation operation_of_method(const char *method);
bool operation_is_message(enum operation operation);
bool operation_streams(enum operation operation);

enum state state_of_word(struct span word); /* in any spelling */
bool state_is_running(enum state state);
bool state_is_terminal(enum state state);
bool state_is_interrupted(enum state state);
bool state_is_settled(enum state state);  /* either of those two */
const char *state_name(enum state state); /* "input-required" */

#define ERROR_INFO "type.googleapis.com/google.rpc.ErrorInfo"
#define ERROR_DOMAIN "a2a-protocol.org"

const char *error_kind_name(enum error_kind kind);   /* "TaskNotFound" */
const char *error_kind_reason(enum error_kind kind); /* "TASK_NOT_FOUND"; NULL if not A2A's own */
bool error_kind_has_status(enum error_kind kind, int status); /* with HTTP+JSON */
bool error_kind_has_code(enum error_kind kind, int64_t code); /* with gRPC */

/* What a gRPC code means by itself; ERROR_OTHER if that takes an ErrorInfo. */
enum error_kind error_kind_of_code(int64_t code);

/* Whether an error object names `kind`, by its JSON-RPC code or the reason of its ErrorInfo. */
bool error_kind_is_named(enum error_kind kind, const json_t *error);

#endif
