/* Holds every object in every reply and event to the shapes in model_shapes.c. */
#include "harness/check/rules/protocol/model.h"

#include <ctype.h>
#include <string.h>

#include "harness/check/rules/protocol/model_shapes.h"
#include "harness/check/rules/topics.h"
#include "harness/check/wire.h"
#include "src/base/crypto.h"

struct walk {
    struct probe *probe;
    const struct exchange *exchange;
    enum a2a_spelling spelling;
};

/* Values */

/* Skips `pattern`, in which 9 stands for a digit; or leaves *text alone. */
static bool skip_digits(struct span *text, const char *pattern)
{
    size_t size = strlen(pattern);
    for (size_t i = 0; i < size; i++) {
        if (i == text->size || (pattern[i] == '9' ? !isdigit((unsigned char)text->data[i])
                                                  : pattern[i] != text->data[i]))
            return false;
    }
    *text = span_from(*text, size);
    return true;
}

/* Skips `lead` and then a number of two digits within the bounds. */
static bool skip_field(struct span *text, const char *lead, int min, int max)
{
    if (!span_skip(text, lead))
        return false;
    const char *digits = text->data;
    if (!skip_digits(text, "99"))
        return false;
    int value = (digits[0] - '0') * 10 + digits[1] - '0';
    return value >= min && value <= max;
}

static bool is_timestamp(struct span text, bool must_be_utc)
{
    if (!skip_digits(&text, "9999") || !skip_field(&text, "-", 1, 12) ||
        !skip_field(&text, "-", 1, 31) || !skip_field(&text, "T", 0, 24) ||
        !skip_field(&text, ":", 0, 59) || !skip_field(&text, ":", 0, 60))
        return false;
    for (bool more = skip_digits(&text, ".9"); more;)
        more = skip_digits(&text, "9");
    if (must_be_utc || span_is(text, "Z"))
        return span_is(text, "Z");
    if (span_skip(&text, "+") || span_skip(&text, "-"))
        return (skip_digits(&text, "99:99") || skip_digits(&text, "9999") ||
                skip_digits(&text, "99")) &&
               !text.size;
    return !text.size;
}

static bool is_base64(struct span text)
{
    struct buf bytes = {0};
    bool valid = crypto_base64_decode(&bytes, text);
    buf_release(&bytes);
    return valid;
}

static bool is_among(struct span text, const char *words)
{
    for (struct span rest = span_of(words), word; span_split(&rest, ' ', &word);) {
        if (span_equal(word, text))
            return true;
    }
    return false;
}

static bool is_list_of(const json_t *list, json_type type)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_typeof(json_array_get(list, i)) != type)
            return false;
    }
    return json_is_array(list);
}

/* What is wrong with a value that is present; NULL if nothing is. */
static const char *flaw_of(const json_t *value, const struct member *member, unsigned spelling)
{
    bool required = member->required & spelling, is_text = json_is_string(value);
    struct span text = jsonx_span(value);
    switch (member->form) {
    case FORM_ANY:
        break;
    case FORM_TEXT:
        return is_text ? NULL : "is not a string";
    case FORM_ID:
        return !is_text ? "is not a string" : required && !text.size ? "is empty" : NULL;
    case FORM_FLAG:
        return json_is_boolean(value) ? NULL : "is neither true nor false";
    case FORM_WORD:
        return is_text && is_among(text, member->words) ? NULL : "is none of: ";
    case FORM_BASE64:
        return is_text && is_base64(text) ? NULL : "is not base64";
    case FORM_TIMESTAMP:
        if (!is_text || !is_timestamp(text, false))
            return "is no ISO 8601 date and time";
        return is_timestamp(text, spelling == IN_1_0) ? NULL : "does not end in Z";
    case FORM_OBJECT:
        return json_is_object(value) ? NULL : "is not an object";
    case FORM_TEXTS:
        return is_list_of(value, JSON_STRING) ? NULL : "is not a list of strings";
    case FORM_OBJECTS:
        if (!is_list_of(value, JSON_OBJECT))
            return "is not a list of objects";
        return required && spelling == IN_1_0 && !json_array_size(value) ? "is empty" : NULL;
    }
    return NULL;
}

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

static void judge_part(const struct walk *walk, const json_t *part)
{
    if (walk->spelling & IN_TAGGED) {
        const char *kind = jsonx_text(part, "kind");
        if (kind && is_among(span_of(kind), "text file data"))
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

static void judge_file(const struct walk *walk, const json_t *file)
{
    size_t count =
        count_given(file, "bytes uri fileWithBytes fileWithUri file_with_bytes file_with_uri");
    check_that(walk->probe, "model.file-content", count == 1, walk->exchange, file, NULL,
               "a file has %s", count ? "both bytes and a URI" : "neither bytes nor a URI");
}

static void judge_artifact_ids(const struct walk *walk, const json_t *artifacts)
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

static void judge_answer(const struct walk *walk, const json_t *message)
{
    struct span role = jsonx_span(json_object_get(message, "role"));
    if (role.size)
        check_that(walk->probe, "model.agent-role", !is_among(role, "user ROLE_USER"),
                   walk->exchange, message, "role", "the agent's message has the user's role");
}

static void judge_whole(const struct walk *walk, const json_t *object, const struct member *members)
{
    if (members == part_members)
        judge_part(walk, object);
    else if (members == file_members)
        judge_file(walk, object);
    else if (members == task_members)
        judge_artifact_ids(walk, json_object_get(object, "artifacts"));
    else if (members == status_members && state_is_interrupted(view_status_state(object)))
        judge_answer(walk, json_object_get(object, "message"));
}

/* The walk */

static void judge_object(const struct walk *walk, const json_t *object,
                         const struct member *members);

static void judge_member(const struct walk *walk, const json_t *object, const struct member *member)
{
    const char *name = member->name, *check = member->check ? member->check : "model.types";
    const json_t *value = view_get(object, name);
    if (!value || json_is_null(value)) {
        if (member->required & walk->spelling)
            check_fail(walk->probe, check, walk->exchange, object, name, "`%s` is missing", name);
        return;
    }
    /* The proto's own names are as good as any to 0.3, which does not choose. */
    if (walk->spelling != IN_0_3_PROTO)
        check_that(walk->probe, "model.camel-case", json_object_get(object, name), walk->exchange,
                   object, NULL, "`%s` is written in snake_case", name);
    const char *flaw = flaw_of(value, member, walk->spelling);
    if (flaw) {
        check_fail(walk->probe, check, walk->exchange, object, name, "`%s` %s%s", name, flaw,
                   member->words ? member->words : "");
        return;
    }
    check_pass(walk->probe, check);
    judge_object(walk, value, member->object);
    for (size_t i = 0; i < json_array_size(value); i++)
        judge_object(walk, json_array_get(value, i), member->object);
}

static void judge_object(const struct walk *walk, const json_t *object,
                         const struct member *members)
{
    if (!members || !json_is_object(object) ||
        (members == message_members && jsonx_get(object, "metadata." MODEL_MALFORMED_KEY)))
        return;
    for (const struct member *member = members; member->name; member++) {
        if (member->in & walk->spelling)
            judge_member(walk, object, member);
    }
    judge_whole(walk, object, members);
}

/* `outer` is the outermost object. In 0.3, only JSON-RPC is bound to one of the two spellings. */
static struct walk walk_of(struct probe *probe, const struct exchange *exchange,
                           const json_t *outer)
{
    struct walk walk = {probe, exchange, IN_0_3};
    if (probe_dialect(probe) != DIALECT_0_3)
        walk.spelling = probe_dialect(probe) == DIALECT_1_0 ? IN_1_0 : IN_BINDU;
    else if (probe->interface && probe->interface->spelling == IN_0_3_PROTO &&
             !json_object_get(outer, "kind"))
        walk.spelling = IN_0_3_PROTO;
    return walk;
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
    struct walk walk = walk_of(probe, exchange, item);
    judge_object(&walk, item, members[payload->kind]);
    if (payload->kind != ITEM_MESSAGE)
        return;
    judge_answer(&walk, item);
    check_that(probe, "model.message-context", view_context_id(item), exchange, item, "contextId",
               "`contextId` is missing or empty");
}

static void on_event(struct probe *probe, const struct event *event)
{
    if (!event->exchange->odd)
        model_judge(probe, event->exchange, &event->payload);
}

static void judge_outer(struct probe *probe, const struct exchange *exchange, const json_t *object,
                        const struct member *members)
{
    struct walk walk = walk_of(probe, exchange, object);
    judge_object(&walk, object, members);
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
    for (size_t i = 0; i < json_array_size(list); i++)
        judge_outer(probe, exchange, json_array_get(list, i),
                    operation == OP_LIST ? task_members : push_config_members);
}

const struct subject model_subject = {model_checks, .on_event = on_event,
                                      .on_exchange = on_exchange};
