#include "harness/check/rules/protocol/model_shapes.h"

#define PROTO_STATES                                                                               \
    "TASK_STATE_SUBMITTED TASK_STATE_WORKING TASK_STATE_INPUT_REQUIRED TASK_STATE_AUTH_REQUIRED "  \
    "TASK_STATE_COMPLETED TASK_STATE_FAILED TASK_STATE_REJECTED TASK_STATE_UNSPECIFIED"
#define TAGGED_STATES                                                                              \
    "submitted working input-required auth-required completed failed rejected canceled unknown"
#define BINDU_STATES                                                                               \
    "payment-required pending suspended resumed trust-verification-required "                      \
    "negotiation-bid-submitted negotiation-bid-won negotiation-bid-lost"

#define KIND(word)                                                                                 \
    {                                                                                              \
        "kind", FORM_WORD, IN_TAGGED, IN_TAGGED, "model.kind", .words = (word)                     \
    }
#define METADATA                                                                                   \
    {                                                                                              \
        "metadata", FORM_OBJECT, IN_ALL                                                            \
    }

const struct member file_members[] = {
    {"bytes", FORM_BASE64, IN_0_3, 0, "model.base64"},
    {"uri", FORM_TEXT, IN_TAGGED},
    {"fileWithBytes", FORM_BASE64, IN_0_3_PROTO, 0, "model.base64"},
    {"fileWithUri", FORM_TEXT, IN_0_3_PROTO},
    {"name", FORM_TEXT, IN_TAGGED},
    {"mimeType", FORM_TEXT, IN_ALL},
    {0},
};

const struct member part_members[] = {
    KIND("text file data"),
    {"text", FORM_TEXT, IN_ALL},
    {"raw", FORM_BASE64, IN_1_0, 0, "model.base64"},
    {"url", FORM_TEXT, IN_1_0},
    {"data", FORM_ANY, IN_1_0},
    {"data", FORM_OBJECT, IN_ALL & ~IN_1_0, 0, "model.data-object"},
    {"file", FORM_OBJECT, IN_ALL & ~IN_1_0, .object = file_members},
    {"filename", FORM_TEXT, IN_1_0},
    {"mediaType", FORM_TEXT, IN_1_0},
    METADATA,
    {0},
};

/* The proto of 0.3 marks nothing as required, and so may leave out an empty list. */
const struct member message_members[] = {
    KIND("message"),
    {"messageId", FORM_ID, IN_ALL, IN_ALL, "model.message-id"},
    {"role", FORM_WORD, IN_PROTO, IN_ALL, "model.role", .words = "ROLE_USER ROLE_AGENT"},
    {"role", FORM_WORD, IN_0_3, IN_ALL, "model.role", .words = "user agent"},
    {"role", FORM_WORD, IN_BINDU, IN_ALL, "model.role", .words = "user agent system"},
    {"parts", FORM_OBJECTS, IN_ALL & ~IN_0_3_PROTO, IN_ALL, "model.message-parts", part_members},
    {"content", FORM_OBJECTS, IN_0_3_PROTO, 0, "model.message-parts", part_members},
    {"contextId", FORM_TEXT, IN_ALL},
    {"taskId", FORM_TEXT, IN_ALL},
    {"referenceTaskIds", FORM_TEXTS, IN_ALL},
    {"extensions", FORM_TEXTS, IN_ALL},
    METADATA,
    {0},
};

static const struct member artifact_members[] = {
    {"artifactId", FORM_ID, IN_ALL, IN_ALL, "model.artifact-id"},
    {"parts", FORM_OBJECTS, IN_ALL, IN_1_0 | IN_0_3, "model.artifact-parts", part_members},
    {"name", FORM_TEXT, IN_ALL},
    {"description", FORM_TEXT, IN_ALL},
    {"extensions", FORM_TEXTS, IN_ALL},
    METADATA,
    {0},
};

const struct member status_members[] = {
    {"state", FORM_WORD, IN_1_0, IN_ALL, "model.state",
     .words = PROTO_STATES " TASK_STATE_CANCELED"},
    {"state", FORM_WORD, IN_0_3_PROTO, IN_ALL, "model.state",
     .words = PROTO_STATES " TASK_STATE_CANCELLED"},
    {"state", FORM_WORD, IN_0_3, IN_ALL, "model.state", .words = TAGGED_STATES},
    {"state", FORM_WORD, IN_BINDU, IN_ALL, "model.state", .words = TAGGED_STATES " " BINDU_STATES},
    {"message", FORM_OBJECT, IN_ALL, .object = message_members},
    {"timestamp", FORM_TIMESTAMP, IN_ALL, 0, "model.timestamp"},
    {0},
};

const struct member task_members[] = {
    KIND("task"),
    {"id", FORM_ID, IN_ALL, IN_ALL, "model.task-id"},
    {"contextId", FORM_ID, IN_TAGGED, IN_ALL, "model.task-context"},
    {"contextId", FORM_TEXT, IN_PROTO},
    {"status", FORM_OBJECT, IN_ALL, IN_ALL, "model.task-status", status_members},
    {"artifacts", FORM_OBJECTS, IN_ALL, .object = artifact_members},
    {"history", FORM_OBJECTS, IN_ALL, .object = message_members},
    METADATA,
    {0},
};

const struct member status_update_members[] = {
    KIND("status-update"),
    {"taskId", FORM_ID, IN_ALL, IN_ALL, "model.status-update"},
    {"contextId", FORM_ID, IN_ALL, IN_ALL, "model.status-update"},
    {"status", FORM_OBJECT, IN_ALL, IN_ALL, "model.status-update", status_members},
    {"final", FORM_FLAG, IN_ALL & ~IN_1_0, IN_TAGGED, "model.status-update"},
    METADATA,
    {0},
};

const struct member artifact_update_members[] = {
    KIND("artifact-update"),
    {"taskId", FORM_ID, IN_ALL, IN_ALL, "model.artifact-update"},
    {"contextId", FORM_ID, IN_ALL, IN_ALL, "model.artifact-update"},
    {"artifact", FORM_OBJECT, IN_ALL, IN_ALL, "model.artifact-update", artifact_members},
    {"append", FORM_FLAG, IN_ALL},
    {"lastChunk", FORM_FLAG, IN_ALL},
    METADATA,
    {0},
};

/* What a page and a config must hold is for the subjects that ask for them to say. */
const struct member task_page_members[] = {
    {"nextPageToken", FORM_ANY, IN_1_0},
    {"pageSize", FORM_ANY, IN_1_0},
    {"totalSize", FORM_ANY, IN_1_0},
    {0},
};

static const struct member authentication_members[] = {
    {"scheme", FORM_TEXT, IN_1_0},
    {"schemes", FORM_TEXTS, IN_0_3 | IN_0_3_PROTO},
    {"credentials", FORM_TEXT, IN_ALL},
    {0},
};

const struct member push_config_members[] = {
    {"id", FORM_TEXT, IN_ALL},
    {"taskId", FORM_TEXT, IN_ALL},
    {"url", FORM_TEXT, IN_ALL},
    {"token", FORM_TEXT, IN_ALL},
    {"authentication", FORM_OBJECT, IN_ALL, .object = authentication_members},
    {"pushNotificationConfig", FORM_OBJECT, IN_ALL & ~IN_1_0, .object = push_config_members},
    {0},
};
