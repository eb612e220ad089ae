/* Holds every object in every reply and event to the tables of its members, in every spelling. */
#include "harness/check/rules/protocol/model.h"

#include "harness/check/member.h"
#include "harness/check/tasks.h"

#define PROTO_STATES                                                                               \
    "TASK_STATE_SUBMITTED TASK_STATE_WORKING TASK_STATE_INPUT_REQUIRED TASK_STATE_AUTH_REQUIRED "  \
    "TASK_STATE_COMPLETED TASK_STATE_FAILED TASK_STATE_REJECTED TASK_STATE_UNSPECIFIED"
#define TAGGED_STATES                                                                              \
    "submitted working input-required auth-required completed failed rejected canceled unknown"
#define BINDU_STATES                                                                               \
    "payment-required pending suspended resumed trust-verification-required "                      \
    "negotiation-bid-submitted negotiation-bid-won negotiation-bid-lost"

static const struct member file_members[] = {
    {"bytes", BASE64 | ONLY_IN(IN_0_3), NULL, "model.base64"},
    {"uri", TEXT | ONLY_IN(IN_TAGGED)},
    {"fileWithBytes", BASE64 | ONLY_IN(IN_0_3_PROTO), NULL, "model.base64"},
    {"fileWithUri", TEXT | ONLY_IN(IN_0_3_PROTO)},
    {"name", TEXT | ONLY_IN(IN_TAGGED)},
    {"mimeType", TEXT},
    {0},
};

static const struct member part_members[] = {
    {"kind", WORD | NEEDED | ONLY_IN(IN_TAGGED), NULL, "model.kind", .words = "text file data"},
    {"text", TEXT},
    {"raw", BASE64 | ONLY_IN(IN_1_0), NULL, "model.base64"},
    {"url", TEXT | ONLY_IN(IN_1_0)},
    {"data", ANY | ONLY_IN(IN_1_0)},
    {"data", OBJECT | NOT_IN(IN_1_0), NULL, "model.data-object"},
    {"file", OBJECT | NOT_IN(IN_1_0), file_members},
    {"filename", TEXT | ONLY_IN(IN_1_0)},
    {"mediaType", TEXT | ONLY_IN(IN_1_0)},
    {"metadata", OBJECT},
    {0},
};

/* The proto of 0.3 marks nothing as required, and so may leave out an empty list. */
static const struct member message_members[] = {
    {"kind", WORD | NEEDED | ONLY_IN(IN_TAGGED), NULL, "model.kind", .words = "message"},
    {"messageId", TEXT | FILLED | NEEDED, NULL, "model.message-id"},
    {"role", WORD | NEEDED | ONLY_IN(IN_PROTO), NULL, "model.role",
     .words = "ROLE_USER ROLE_AGENT"},
    {"role", WORD | NEEDED | ONLY_IN(IN_0_3), NULL, "model.role", .words = "user agent"},
    {"role", WORD | NEEDED | ONLY_IN(IN_BINDU), NULL, "model.role", .words = "user agent system"},
    {"parts", OBJECT | LIST | FILLED | NEEDED | NOT_IN(IN_0_3_PROTO), part_members,
     "model.message-parts"},
    {"content", OBJECT | LIST | ONLY_IN(IN_0_3_PROTO), part_members, "model.message-parts"},
    {"contextId", TEXT},
    {"taskId", TEXT},
    {"referenceTaskIds", TEXT | LIST},
    {"extensions", TEXT | LIST},
    {"metadata", OBJECT},
    {0},
};

static const struct member artifact_members[] = {
    {"artifactId", TEXT | FILLED | NEEDED, NULL, "model.artifact-id"},
    {"parts", OBJECT | LIST | FILLED | NEEDED_IN(IN_1_0 | IN_0_3), part_members,
     "model.artifact-parts"},
    {"name", TEXT},
    {"description", TEXT},
    {"extensions", TEXT | LIST},
    {"metadata", OBJECT},
    {0},
};

static const struct member status_members[] = {
    {"state", WORD | NEEDED | ONLY_IN(IN_1_0), NULL, "model.state",
     .words = PROTO_STATES " TASK_STATE_CANCELED"},
    {"state", WORD | NEEDED | ONLY_IN(IN_0_3_PROTO), NULL, "model.state",
     .words = PROTO_STATES " TASK_STATE_CANCELLED"},
    {"state", WORD | NEEDED | ONLY_IN(IN_0_3), NULL, "model.state", .words = TAGGED_STATES},
    {"state", WORD | NEEDED | ONLY_IN(IN_BINDU), NULL, "model.state",
     .words = TAGGED_STATES " " BINDU_STATES},
    {"message", OBJECT, message_members},
    {"timestamp", TIMESTAMP, NULL, "model.timestamp"},
    {0},
};

static const struct member task_members[] = {
    {"kind", WORD | NEEDED | ONLY_IN(IN_TAGGED), NULL, "model.kind", .words = "task"},
    {"id", TEXT | FILLED | NEEDED, NULL, "model.task-id"},
    {"contextId", TEXT | FILLED | NEEDED | ONLY_IN(IN_TAGGED), NULL, "model.task-context"},
    {"contextId", TEXT | ONLY_IN(IN_PROTO)},
    {"status", OBJECT | NEEDED, status_members, "model.task-status"},
    {"artifacts", OBJECT | LIST, artifact_members},
    {"history", OBJECT | LIST, message_members},
    {"metadata", OBJECT},
    {0},
};

static const struct member status_update_members[] = {
    {"kind", WORD | NEEDED | ONLY_IN(IN_TAGGED), NULL, "model.kind", .words = "status-update"},
    {"taskId", TEXT | FILLED | NEEDED, NULL, "model.status-update"},
    {"contextId", TEXT | FILLED | NEEDED, NULL, "model.status-update"},
    {"status", OBJECT | NEEDED, status_members, "model.status-update"},
    {"final", FLAG | NEEDED_IN(IN_TAGGED) | NOT_IN(IN_1_0), NULL, "model.status-update"},
    {"metadata", OBJECT},
    {0},
};

static const struct member artifact_update_members[] = {
    {"kind", WORD | NEEDED | ONLY_IN(IN_TAGGED), NULL, "model.kind", .words = "artifact-update"},
    {"taskId", TEXT | FILLED | NEEDED, NULL, "model.artifact-update"},
    {"contextId", TEXT | FILLED | NEEDED, NULL, "model.artifact-update"},
    {"artifact", OBJECT | NEEDED, artifact_members, "model.artifact-update"},
    {"append", FLAG},
    {"lastChunk", FLAG},
    {"metadata", OBJECT},
    {0},
};

/* What a page and a config must hold is for the topics that ask for them to say. */
static const struct member task_page_members[] = {
    {"nextPageToken", ANY | ONLY_IN(IN_1_0)},
    {"pageSize", ANY | ONLY_IN(IN_1_0)},
    {"totalSize", ANY | ONLY_IN(IN_1_0)},
    {0},
};

static const struct member authentication_members[] = {
    {"scheme", TEXT | ONLY_IN(IN_1_0)},
    {"schemes", TEXT | LIST | ONLY_IN(IN_0_3 | IN_0_3_PROTO)},
    {"credentials", TEXT},
    {0},
};

static const struct member push_config_members[] = {
    {"id", TEXT},
    {"taskId", TEXT},
    {"url", TEXT},
    {"token", TEXT},
    {"authentication", OBJECT, authentication_members},
    {"pushNotificationConfig", OBJECT | NOT_IN(IN_1_0), push_config_members},
    {0},
};

/* Rules that span members */

static size_t count_given(const json_t *object, const char *keys)
{
    size_t count = 0;
    for (struct span rest = span_of(keys), key; span_split(&rest, ' ', &key);) {
        const json_t *value = json_object_getn(object, key.data, key.size);
        count += value && !json_is_null(value);
    }
    return count;
}

static void judge_part(const struct member_walk *walk, const json_t *part)
{
    if (walk->spelling & IN_TAGGED) {
        const char *kind = jsonx_text(part, "kind");
        if (kind && member_is_among(span_of(kind), "text file data"))
            check_that(walk->probe, "model.part-content", jsonx_given(part, kind), walk->exchange,
                       part, kind, "a part of kind %s has no `%s`", kind, kind);
        return;
    }
    bool is_1_0 = walk->spelling == IN_1_0;
    size_t count = count_given(part, is_1_0 ? "text raw url data" : "text file data");
    /* In 1.0, null is one of the values that data can have. */
    bool holds_null = is_1_0 && !count && json_object_get(part, "data");
    check_that(walk->probe, "model.part-content", count == 1 || holds_null, walk->exchange, part,
               NULL, "a part has %zu contents", count);
}

static void judge_file(const struct member_walk *walk, const json_t *file)
{
    size_t count =
        count_given(file, "bytes uri fileWithBytes fileWithUri file_with_bytes file_with_uri");
    check_that(walk->probe, "model.file-content", count == 1, walk->exchange, file, NULL,
               "a file has %s", count ? "both bytes and a URI" : "neither bytes nor a URI");
}

static void judge_artifact_ids(const struct member_walk *walk, const json_t *artifacts)
{
    json_t *seen = mem_check(json_object());
    for (size_t i = 0; i < json_array_size(artifacts); i++) {
        const json_t *artifact = json_array_get(artifacts, i);
        const char *id = view_text(artifact, "artifactId");
        if (!id || !*id)
            continue;
        check_that(walk->probe, "model.artifact-unique", !json_object_get(seen, id), walk->exchange,
                   artifact, "artifactId", "an earlier artifact has the id \"%s\" too", id);
        json_object_set_new(seen, id, json_true());
    }
    json_decref(seen);
}

static void judge_answer(const struct member_walk *walk, const json_t *message)
{
    struct span role = jsonx_span(json_object_get(message, "role"));
    if (role.size)
        check_that(walk->probe, "model.agent-role", !member_is_among(role, "user ROLE_USER"),
                   walk->exchange, message, "role", "the agent's message has the user's role");
}

static bool judge_whole(const struct member_walk *walk, const json_t *object,
                        const struct member *members, const char *id)
{
    (void)id;
    if (members == message_members)
        return !jsonx_get(object, "metadata." MODEL_MALFORMED_KEY);
    if (members == part_members)
        judge_part(walk, object);
    else if (members == file_members)
        judge_file(walk, object);
    else if (members == task_members)
        judge_artifact_ids(walk, json_object_get(object, "artifacts"));
    else if (members == status_members && state_is_interrupted(view_status_state(object)))
        judge_answer(walk, json_object_get(object, "message"));
    return true;
}

/* The walk */

/* In 0.3, a binding that follows the proto may use either spelling, and the proto's own names. */
static void judge_outer(struct probe *probe, const struct exchange *exchange, const json_t *object,
                        const struct member *members)
{
    static const enum a2a_spelling spellings[] = {IN_1_0, IN_0_3, IN_BINDU};
    struct member_walk walk = {probe, exchange, spellings[probe_dialect(probe)],
                               .enter = judge_whole};
    if (probe->interface && probe->interface->spelling == IN_0_3_PROTO &&
        !json_object_get(object, "kind"))
        walk.spelling = IN_0_3_PROTO;
    else
        walk.case_check = "model.camel-case";
    if (json_is_object(object))
        member_walk(&walk, object, members, "model.types", "model.types");
}

void model_judge(struct probe *probe, const struct exchange *exchange,
                 const struct payload *payload)
{
    static const struct member *const members[] = {
        [ITEM_TASK] = task_members,
        [ITEM_MESSAGE] = message_members,
        [ITEM_STATUS_UPDATE] = status_update_members,
        [ITEM_ARTIFACT_UPDATE] = artifact_update_members,
    };
    const json_t *item = payload->item;
    judge_outer(probe, exchange, item, members[payload->kind]);
    if (payload->kind != ITEM_MESSAGE)
        return;
    judge_answer(&(struct member_walk){probe, exchange}, item);
    check_that(probe, "model.message-context", view_context_id(item), exchange, item, "contextId",
               "`contextId` is missing or empty");
}

static void on_event(struct probe *probe, const struct event *event)
{
    if (!event->exchange->odd)
        model_judge(probe, event->exchange, &event->payload);
}

/* The views find an item with or without a wrapper, which a client does not. */
static void judge_wrapper(struct probe *probe, const struct exchange *exchange)
{
    const struct payload *reply = &exchange->reply;
    bool sends = exchange->operation == OP_SEND, is_1_0 = probe_dialect(probe) == DIALECT_1_0;
    /* With HTTP+JSON in 0.3, the proto has a wrapper and the schema has none. */
    if (!reply->item || (sends && exchange->interface->spelling == IN_0_3_PROTO))
        return;
    bool is_wrapped = reply->item != reply->result;
    check_that(probe, "model.wrapper", is_wrapped == (sends && is_1_0), exchange, reply->result,
               NULL, "the result is %s", is_wrapped ? "wrapped" : "not wrapped");
}

/*
 * Only this run's tasks are judged. With those of an earlier run or another client, the verdicts
 * would depend on what the agent happens to hold, and a baseline would fail on a fresh agent.
 */
static void judge_listed_tasks(struct probe *probe, const struct exchange *exchange,
                               const json_t *list)
{
    json_t *ours = tasks_seen(probe);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *task = json_array_get(list, i);
        const char *id = view_task_id(task);
        if (!id || json_object_get(ours, id))
            judge_outer(probe, exchange, task, task_members);
    }
    json_decref(ours);
}

static void on_exchange(struct probe *probe, const struct exchange *exchange)
{
    enum operation operation = exchange->operation;
    if (exchange->odd || !exchange->interface || !view_succeeded(exchange))
        return;
    model_judge(probe, exchange, &exchange->reply);
    if (operation == OP_SEND || operation == OP_GET || operation == OP_CANCEL)
        judge_wrapper(probe, exchange);
    if (operation == OP_PUSH_CREATE || operation == OP_PUSH_GET)
        judge_outer(probe, exchange, exchange->reply.result, push_config_members);
    if (operation != OP_LIST && operation != OP_PUSH_LIST)
        return;
    judge_outer(probe, exchange, exchange->reply.result, task_page_members);
    const json_t *list = view_list(exchange);
    if (operation == OP_LIST) {
        judge_listed_tasks(probe, exchange, list);
        return;
    }
    for (size_t i = 0; i < json_array_size(list); i++)
        judge_outer(probe, exchange, json_array_get(list, i), push_config_members);
}

const struct topic model_topic = {model_checks, .on_event = on_event, .on_exchange = on_exchange};
