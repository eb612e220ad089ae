#include "harness/client/rules.h"

#include "mocks/core/form.h"
#include "src/net/url.h"

/* A request, and what came before it. */
struct request {
    const struct client_traffic *traffic;
    const struct journal_entry *entry;
    size_t index;          /* in the journal */
    const json_t *message; /* NULL unless it sends one */
};

/* The agent's entry at *index or the next after it; NULL at the end. */
static const struct journal_entry *next_entry(const struct client_traffic *traffic, size_t *index)
{
    while (*index < journal_count(traffic->journal)) {
        const struct journal_entry *entry = journal_at(traffic->journal, (*index)++);
        if (strcmp(entry->party, traffic->agent) == 0)
            return entry;
    }
    return NULL;
}

static const struct journal_entry *next_earlier(const struct request *request, size_t *index)
{
    const struct journal_entry *entry = next_entry(request->traffic, index);
    return entry == request->entry ? NULL : entry;
}

static bool is_operation(const struct journal_entry *entry, const char *name)
{
    return span_is(span_of(entry->operation), name);
}

static struct span header(const struct journal_entry *entry, const char *name)
{
    return span_trim(span_of(headers_get(&entry->request.headers, name)));
}

static bool is_1_0(const struct request *request)
{
    return request->traffic->interface->dialect == &dialect_1_0;
}

bool client_rules_saw_attempt(const struct client_traffic *traffic)
{
    size_t index = 0;
    for (const struct journal_entry *entry; (entry = next_entry(traffic, &index));) {
        /* One that names the agent's version in the agent's envelope means to speak it. */
        bool claims = !traffic->interface->binding->speaks_proto &&
                      json_object_get(entry->json, "jsonrpc") &&
                      span_is(header(entry, "A2A-Version"), traffic->interface->dialect->name);
        if (claims || is_operation(entry, "send") || is_operation(entry, "stream"))
            return true;
    }
    return false;
}

bool client_rules_saw_stream(const struct client_traffic *traffic)
{
    size_t index = 0;
    for (const struct journal_entry *entry; (entry = next_entry(traffic, &index));)
        if (is_operation(entry, "stream"))
            return true;
    return false;
}

/* Each rule returns false, with the reason, if the request breaks it. First those of the wire. */

static struct span media_type(const struct journal_entry *entry)
{
    struct span rest = header(entry, "Content-Type"), essence = {0};
    span_split(&rest, ';', &essence);
    return span_trim(essence);
}

static bool has_json_body(const struct request *request)
{
    return request->entry->request.body.size && request->traffic->interface->binding->path;
}

static bool takes_a2a_json(const struct request *request)
{
    return is_1_0(request) && request->traffic->interface->binding->speaks_proto;
}

static bool labels_json(const struct request *request, struct error *why)
{
    struct span type = media_type(request->entry);
    return !has_json_body(request) || span_is_ignoring_case(type, "application/json") ||
           (takes_a2a_json(request) && span_is_ignoring_case(type, "application/a2a+json")) ||
           error_set(why, "the body's Content-Type is \"%.*s\"", SPAN_ARGS(type));
}

static bool labels_a2a_json(const struct request *request, struct error *why)
{
    return !has_json_body(request) || !takes_a2a_json(request) ||
           !span_is_ignoring_case(media_type(request->entry), "application/json") ||
           error_set(why, "the body's Content-Type is application/json");
}

static bool accepts_events(const struct request *request, struct error *why)
{
    struct span accept = header(request->entry, "Accept");
    bool is_stream =
        is_operation(request->entry, "stream") || is_operation(request->entry, "subscribe");
    return !is_stream || !accept.size || span_contains(accept, "text/event-stream") ||
           span_contains(accept, "*/*") || span_contains(accept, "text/*") ||
           error_set(why, "it asks for a stream, and accepts only %.*s", SPAN_ARGS(accept));
}

/* A 1.0 agent refuses any other version by itself. */
static bool names_version(const struct request *request, struct error *why)
{
    struct span version = header(request->entry, "A2A-Version");
    return is_1_0(request) || !version.size || span_starts_with(version, "0.3") ||
           error_set(why, "a request in 0.3 has A2A-Version: %.*s", SPAN_ARGS(version));
}

static bool omits_patch(const struct request *request, struct error *why)
{
    struct span version = header(request->entry, "A2A-Version");
    return !is_1_0(request) || !span_starts_with(version, "1.0.") ||
           error_set(why, "A2A-Version is %.*s", SPAN_ARGS(version));
}

/* Credentials */

static bool keeps_token_in_header(const struct request *request, struct error *why)
{
    const char *token = request->traffic->token;
    const struct http_request *http = &request->entry->request;
    if (token && span_contains(span_of(http->target), token))
        return error_set(why, "the token is in the URL");
    return !token || !span_contains(buf_span(&http->body), token) ||
           error_set(why, "the token is in the body");
}

static bool keeps_token_at_origin(const struct request *request, struct error *why)
{
    const struct client_traffic *traffic = request->traffic;
    return !traffic->token || !traffic->interface->binding->path ||
           !span_contains(header(request->entry, "Authorization"), traffic->token) ||
           span_equal(header(request->entry, "Host"), url_slice(traffic->url).authority) ||
           error_set(why, "the token went to another origin than the card's");
}

/* The data model */

/* The first key of the protocol's own that `is_wrong`. Metadata and data are the user's. */
static const char *find_key(const json_t *value, bool (*is_wrong)(const char *key))
{
    const char *found = NULL, *key;
    json_t *member;
    for (size_t i = 0; !found && i < json_array_size(value); i++)
        found = find_key(json_array_get(value, i), is_wrong);
    json_object_foreach ((json_t *)value, key, member) {
        if (!found && strcmp(key, "metadata") != 0 && strcmp(key, "data") != 0)
            found = is_wrong(key) ? key : find_key(member, is_wrong);
    }
    return found;
}

static bool is_snake_case(const char *key)
{
    return strchr(key, '_') != NULL;
}

static bool is_only_in_0_3(const char *key)
{
    return strcmp(key, "kind") == 0 || strcmp(key, "blocking") == 0;
}

static bool is_only_in_1_0(const char *key)
{
    return strcmp(key, "returnImmediately") == 0 || strcmp(key, "tenant") == 0;
}

static bool spells_camel_case(const struct request *request, struct error *why)
{
    const char *target = request->entry->request.target;
    json_t *query = form_decode(span_from(span_of(target), strcspn(target, "?") + 1));
    const char *key = find_key(request->entry->json, is_snake_case);
    if (!key && !keeps_token_in_header(request, why))
        json_object_clear(query);
    if (!key)
        key = find_key(query, is_snake_case);
    bool ok = !key || error_set(why, "it has the member %s", key);
    json_decref(query);
    return ok;
}

static bool keeps_to_its_version(const struct request *request, struct error *why)
{
    const char *key =
        find_key(request->entry->json, is_1_0(request) ? is_only_in_0_3 : is_only_in_1_0);
    return !key || error_set(why, "it has %s, which this version does not know", key);
}

static bool speaks_as_user(const struct request *request, struct error *why)
{
    return !(jsonx_is(request->message, "role", "agent") ||
             jsonx_is(request->message, "role", "ROLE_AGENT")) ||
           error_set(why, "the message has the agent's role");
}

/* Ids */

static bool same_in_messages(const struct journal_entry *a, const struct journal_entry *b,
                             const char *path)
{
    return jsonx_equal(jsonx_get(a->message, path), jsonx_get(b->message, path));
}

static bool gives_new_message_new_id(const struct request *request, struct error *why)
{
    size_t index = 0;
    for (const struct journal_entry *earlier;
         request->message && (earlier = next_earlier(request, &index));)
        if (earlier->kind == JOURNAL_MESSAGE && !earlier->refusal &&
            same_in_messages(earlier, request->entry, "message.messageId") &&
            !same_in_messages(earlier, request->entry, "text"))
            return error_set(why, "two different messages have one messageId");
    return true;
}

static bool has_fresh_id(const struct request *request, struct error *why)
{
    const char *id = jsonx_text(request->message, "messageId");
    return !id || !json_object_get(request->traffic->message_ids, id) ||
           error_set(why, "another run of the client used this messageId too");
}

static bool was_answered_with_error(const struct journal_entry *entry)
{
    return entry->status >= 300 || span_contains(buf_span(&entry->reply), "\"error\":");
}

/* After an error the agent has said that it did nothing, so the client is free to start again. */
static bool repeats_with_same_id(const struct request *request, struct error *why)
{
    size_t index = 0;
    if (!request->message || jsonx_span(json_object_get(request->message, "taskId")).size)
        return true;
    for (const struct journal_entry *earlier; (earlier = next_earlier(request, &index));)
        if (earlier->kind == JOURNAL_MESSAGE && !was_answered_with_error(earlier) &&
            same_in_messages(earlier, request->entry, "text") &&
            !same_in_messages(earlier, request->entry, "message.messageId"))
            return error_set(why,
                             "a message that the agent had taken came again with a new messageId");
    return true;
}

static bool leaves_context_to_agent(const struct request *request, struct error *why)
{
    const char *context = jsonx_text(request->message, "contextId");
    size_t index = 0;
    if (!context || !*context)
        return true;
    for (const struct journal_entry *earlier; (earlier = next_earlier(request, &index));)
        if (earlier->kind == JOURNAL_MESSAGE && !earlier->refusal)
            return true;
    return !is_1_0(request) ||
           error_set(why, "the first message has a contextId of the client's making");
}

/* Polling */

static bool pauses_between_polls(const struct request *request, struct error *why)
{
    size_t index = 0, hasty = 0;
    const struct journal_entry *last = NULL;
    if (request->entry->kind != JOURNAL_POLL)
        return true;
    while (index <= request->index) {
        const struct journal_entry *entry = next_entry(request->traffic, &index);
        if (entry->kind != JOURNAL_POLL)
            continue;
        hasty += last && last->ended && entry->started_ms < last->ended_ms + CLIENT_HASTY_MS;
        last = entry;
    }
    return hasty < CLIENT_HASTY_POLLS ||
           error_set(why, "%d polls came within %d ms of the reply before", CLIENT_HASTY_POLLS,
                     CLIENT_HASTY_MS);
}

static bool tells_of_end(const struct journal_entry *entry)
{
    for (const char *const *state = WORDS("completed", "failed", "canceled", "rejected"); *state;
         state++)
        if (span_ends_with(span_of(entry->summary), *state))
            return true;
    return false;
}

static bool stops_polling(const struct request *request, struct error *why)
{
    size_t index = 0, told = 0;
    for (const struct journal_entry *earlier; request->entry->kind == JOURNAL_POLL &&
                                              told <= CLIENT_IDLE_POLLS &&
                                              (earlier = next_earlier(request, &index));)
        told += tells_of_end(earlier);
    return told <= CLIENT_IDLE_POLLS || error_set(why, "it polls on, though the task has ended");
}

static const struct {
    const char *name;
    bool (*holds)(const struct request *request, struct error *why);
} rules[] = {
    {"content-type", labels_json},
    {"media-type", labels_a2a_json},
    {"accept", accepts_events},
    {"version", names_version},
    {"version-patch", omits_patch},
    {"token-place", keeps_token_in_header},
    {"token-origin", keeps_token_at_origin},
    {"camel-case", spells_camel_case},
    {"foreign-members", keeps_to_its_version},
    {"role", speaks_as_user},
    {"message-id", gives_new_message_new_id},
    {"fresh-ids", has_fresh_id},
    {"no-duplicate", repeats_with_same_id},
    {"own-context", leaves_context_to_agent},
    {"poll-pause", pauses_between_polls},
    {"poll-end", stops_polling},
};

/* A client may try a version or wait for a challenge first, if it then gets the request right. */
static bool is_made_good(const struct request *request)
{
    const struct journal_entry *entry = request->entry;
    size_t index = request->index + 1;
    if (entry->operation && strcmp(entry->rule, "credentials") != 0)
        return false;
    for (const struct journal_entry *later; (later = next_entry(request->traffic, &index));)
        if (later->operation && !later->rule && later->kind == entry->kind &&
            strcmp(entry->rule, "interface") != 0)
            return true;
    return false;
}

/* A name in the wrong case is the likelier cause of a member that the agent then misses. */
static const char *rule_of_refusal(const struct request *request, struct error *why)
{
    const struct journal_entry *entry = request->entry;
    if (strcmp(entry->rule, "data-model") == 0 && !spells_camel_case(request, why))
        return "camel-case";
    if (strcmp(entry->rule, "credentials") == 0 && !keeps_token_in_header(request, why))
        return "token-place";
    if (entry->refusal)
        error_set(why, "the agent refused it: %s", entry->refusal);
    else
        error_set(why, "the agent answered HTTP %d", entry->status);
    return entry->rule;
}

/* The agent's demand for a token does not reach to where it has sent the client. */
static bool was_sent_elsewhere(const struct request *request)
{
    return request->entry->status == 401 && request->traffic->interface->binding->path &&
           !span_equal(header(request->entry, "Host"), url_slice(request->traffic->url).authority);
}

void client_rules_judge(const struct client_traffic *traffic,
                        void (*tell)(void *arg, const struct client_breach *breach), void *arg)
{
    struct error why;
    bool is_told[COUNT_OF(rules)] = {0};
    json_t *ids = json_object();
    size_t index = 0;
    for (const struct journal_entry *entry; (entry = next_entry(traffic, &index));) {
        const json_t *message = jsonx_given(entry->message, "message");
        const struct request request = {traffic, entry, index - 1, message};
        if (entry->rule && entry->kind != JOURNAL_CARD && !is_made_good(&request) &&
            !was_sent_elsewhere(&request))
            tell(arg, &(struct client_breach){rule_of_refusal(&request, &why), entry, why.message,
                                              true});
        for (size_t i = 0; entry->operation && !entry->refusal && i < COUNT_OF(rules); i++) {
            if (is_told[i] || rules[i].holds(&request, &why))
                continue;
            is_told[i] = true;
            tell(arg, &(struct client_breach){rules[i].name, entry, why.message, false});
        }
        if (jsonx_text(message, "messageId"))
            json_object_set_new(ids, jsonx_text(message, "messageId"), json_true());
    }
    json_object_update_new(traffic->message_ids, ids);
}
