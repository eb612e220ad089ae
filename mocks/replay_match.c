#include "mocks/replay_match.h"

#include <string.h>

#include "mocks/dialect.h"
#include "mocks/x402.h"
#include "src/base/crypto.h"

/* What a request carries besides its route. */
enum facet {
    SUBJECT,     /* a message's text, the task asked about, or else the query and the body */
    CREDENTIALS, /* which of the recorded secret headers it has */
    CONTENT,     /* its query, its A2A headers and its JSON, with ids only as there or not */
    IDS,         /* the task and the context of its message */
    FACET_COUNT,
};

#define HAS(facet) (1U << (facet))

/* The facets that must agree, from the best match to the least. */
static const unsigned tiers[] = {
    HAS(SUBJECT) | HAS(CREDENTIALS) | HAS(CONTENT) | HAS(IDS),
    HAS(SUBJECT) | HAS(CREDENTIALS) | HAS(CONTENT),
    HAS(SUBJECT) | HAS(CREDENTIALS) | HAS(IDS),
    HAS(SUBJECT) | HAS(CREDENTIALS),
    HAS(SUBJECT) | HAS(CONTENT),
    HAS(SUBJECT),
    HAS(CREDENTIALS),
    0,
};

/* Exchanges that agree in their route and one tier's facets, in their recorded order. */
struct queue {
    size_t *exchanges;
    size_t count;
    size_t next; /* those before it have been served */
};

struct replay_matcher {
    const struct fixture *fixture;
    bool *served; /* for each exchange */
    struct queue *queues;
    size_t queue_count;
    json_t *routes;      /* its keys are those that were recorded */
    json_t *credentials; /* likewise the headers whose value was a secret, in lower case */
    json_t *asked_about; /* and the tasks of polls and cancels */
    json_t *by_key;      /* a hash of route, tier and facets, to the index of its queue */
    json_t *tasks;       /* for each exchange, the task that its request named, or null */
    json_t *renamed;     /* the hash of a task that a live message named, to its recorded name */
    const json_t *latest_task;
};

/* A new string, which people read too: "POST / message/send with a payment". */
static char *route_of(const struct replay_request *request)
{
    struct span path = request->path;
    if (span_ends_with(path, "/"))
        path.size--;
    const char *rpc = jsonx_text(request->json, "method");
    bool pays = x402_has_payment(jsonx_get(request->json, "params.message"), request->headers);
    return buf_format("%s %.*s%s%s%s%s", request->method, SPAN_ARGS(path), path.size ? "" : "/",
                      rpc ? " " : "", rpc ? rpc : "", pays ? " with a payment" : "");
}

/* Facets */

static struct sha256 hash_and_release(struct buf *text)
{
    struct sha256 hash = crypto_sha256(buf_span(text));
    buf_release(text);
    return hash;
}

/* Takes `value`. The order of keys makes no difference. */
static struct sha256 hash_json(json_t *value)
{
    char *text = mem_check(json_dumps(value, JSON_SORT_KEYS | JSON_ENCODE_ANY));
    struct sha256 hash = crypto_sha256(span_of(text));
    free(text);
    json_decref(value);
    return hash;
}

static struct sha256 subject_of(const struct replay_request *request, const char *task)
{
    const json_t *parts = jsonx_get(request->json, "params.message.parts");
    struct buf subject = {0};
    if (parts) {
        for (size_t i = 0; i < json_array_size(parts); i++)
            buf_add(&subject, jsonx_span(jsonx_get(json_array_get(parts, i), "text")));
    } else if (task) {
        buf_add_text(&subject, task);
    } else if (!jsonx_text(request->json, "method")) {
        buf_add(&subject, request->query);
        buf_add(&subject, request->body);
    }
    return hash_and_release(&subject);
}

static struct sha256 credentials_of(const struct replay_matcher *matcher,
                                    const struct replay_request *request)
{
    struct buf present = {0};
    for (void *at = json_object_iter(matcher->credentials); at;
         at = json_object_iter_next(matcher->credentials, at))
        buf_add_char(&present, headers_get(request->headers, json_object_iter_key(at)) ? 'y' : 'n');
    return hash_and_release(&present);
}

static const char *const id_keys[] = {"taskId", "task_id", "contextId", "context_id", "id"};

/* Leaves only the fact that it is there. */
static void blank(json_t *object, const char *key)
{
    if (json_object_get(object, key))
        json_object_set_new(object, key, json_true());
}

static struct sha256 content_of(const struct replay_request *request)
{
    json_t *body = json_deep_copy(request->json);
    json_t *params = json_object_get(body, "params"), *message = json_object_get(params, "message");
    json_object_del(body, "id");
    blank(message, "messageId");
    blank(message, "message_id");
    blank(json_object_get(message, "metadata"), X402_PAYLOAD_KEY);
    for (size_t i = 0; i < COUNT_OF(id_keys); i++)
        blank(message ? message : params, id_keys[i]);
    return hash_json(
        json_pack("[o? o o o o]", body, jsonx_string(request->query),
                  jsonx_string(span_of(headers_get(request->headers, "A2A-Version"))),
                  jsonx_string(span_of(headers_get(request->headers, "A2A-Extensions"))),
                  jsonx_string(span_of(headers_get(request->headers, "X-A2A-Extensions")))));
}

static struct sha256 ids_of(const struct replay_request *request)
{
    const json_t *message = jsonx_get(request->json, "params.message");
    json_t *ids = json_array();
    for (size_t i = 0; i < COUNT_OF(id_keys); i++)
        json_array_append_new(ids, jsonx_string(jsonx_span(json_object_get(message, id_keys[i]))));
    return hash_json(ids);
}

/* One key for each tier. `task` is the one that the request asks about, or NULL. */
static void make_keys(const struct replay_matcher *matcher, const struct replay_request *request,
                      const char *route, const char *task, struct sha256 *keys)
{
    const struct sha256 facets[FACET_COUNT] = {
        [SUBJECT] = subject_of(request, task),
        [CREDENTIALS] = credentials_of(matcher, request),
        [CONTENT] = content_of(request),
        [IDS] = ids_of(request),
    };
    for (size_t tier = 0; tier < COUNT_OF(tiers); tier++) {
        struct buf key = {0};
        buf_printf(&key, "%zu %s\n", tier, route);
        for (unsigned facet = 0; facet < FACET_COUNT; facet++)
            buf_add_text(&key, tiers[tier] & HAS(facet) ? facets[facet].hex : "");
        keys[tier] = hash_and_release(&key);
    }
}

/* The index */

static struct queue *find_queue(struct replay_matcher *matcher, const char *key)
{
    const json_t *index = json_object_get(matcher->by_key, key);
    return index ? &matcher->queues[json_integer_value(index)] : NULL;
}

static void enqueue(struct replay_matcher *matcher, const char *key, size_t exchange)
{
    struct queue *queue = find_queue(matcher, key);
    if (!queue) {
        json_object_set_new(matcher->by_key, key, json_integer((json_int_t)matcher->queue_count));
        matcher->queues = mem_grow(matcher->queues, matcher->queue_count, sizeof *matcher->queues);
        queue = &matcher->queues[matcher->queue_count++];
    }
    queue->exchanges = mem_grow(queue->exchanges, queue->count, sizeof *queue->exchanges);
    queue->exchanges[queue->count++] = exchange;
}

/* A fixture that was written by hand may have its token in clear. */
static void learn_credentials(struct replay_matcher *matcher, const struct headers *headers)
{
    json_t *all = headers_to_json(headers), *value;
    const char *name;
    json_object_foreach (all, name, value) {
        if (strcmp(name, "authorization") == 0 || span_starts_with(jsonx_span(value), "[redacted"))
            json_object_set_new(matcher->credentials, name, json_true());
    }
    json_decref(all);
}

static void index_exchange(struct replay_matcher *matcher, size_t index)
{
    const struct fixture_request *recorded = &matcher->fixture->exchanges[index].request;
    struct span target = span_of(recorded->target);
    size_t query_at = span_find(target, span_of("?"));
    struct error not_json;
    json_t *json = jsonx_parse(buf_span(&recorded->body), &not_json);
    struct replay_request request = {.method = recorded->method,
                                     .path = span_slice(target, 0, query_at),
                                     .query = span_from(target, query_at),
                                     .headers = &recorded->headers,
                                     .body = buf_span(&recorded->body),
                                     .json = json};
    char *route = route_of(&request);
    const char *asked = dialect_task_asked_about(json), *task = dialect_task_of_message(json);
    struct sha256 keys[COUNT_OF(tiers)];
    make_keys(matcher, &request, route, asked, keys);
    for (size_t tier = 0; tier < COUNT_OF(tiers); tier++)
        enqueue(matcher, keys[tier].hex, index);
    json_object_set_new_nocheck(matcher->routes, route, json_true());
    if (asked)
        json_object_set_new(matcher->asked_about, asked, json_true());
    if (task)
        json_array_set_new(matcher->tasks, index, json_string(task));
    free(route);
    json_decref(json);
}

struct replay_matcher *replay_matcher_new(const struct fixture *fixture, const char *party)
{
    struct replay_matcher *matcher = mem_alloc(sizeof *matcher);
    matcher->fixture = fixture;
    matcher->served = mem_alloc(fixture->count + 1);
    matcher->routes = json_object();
    matcher->credentials = json_object();
    matcher->asked_about = json_object();
    matcher->by_key = json_object();
    matcher->tasks = json_array();
    matcher->renamed = json_object();
    for (size_t i = 0; i < fixture->count; i++)
        if (!strcmp(fixture->exchanges[i].party, party))
            learn_credentials(matcher, &fixture->exchanges[i].request.headers);
    for (size_t i = 0; i < fixture->count; i++) {
        json_array_append_new(matcher->tasks, json_null());
        if (!strcmp(fixture->exchanges[i].party, party))
            index_exchange(matcher, i);
    }
    return matcher;
}

void replay_matcher_free(struct replay_matcher *matcher)
{
    if (!matcher)
        return;
    for (size_t i = 0; i < matcher->queue_count; i++)
        free(matcher->queues[i].exchanges);
    free(matcher->queues);
    free(matcher->served);
    json_decref(matcher->routes);
    json_decref(matcher->credentials);
    json_decref(matcher->asked_about);
    json_decref(matcher->by_key);
    json_decref(matcher->tasks);
    json_decref(matcher->renamed);
    free(matcher);
}

/* Picking */

static void describe_miss(const struct replay_matcher *matcher, const char *route,
                          struct error *error)
{
    struct buf known = {0};
    for (void *at = json_object_iter(matcher->routes); at && known.size < ERROR_MAX_BYTES;
         at = json_object_iter_next(matcher->routes, at))
        buf_printf(&known, "%s%s", known.size ? ", " : "", json_object_iter_key(at));
    error_set(error, "the fixture has no recording of %s; it has %s", route,
              known.size ? buf_text(&known) : "no exchanges");
    buf_release(&known);
}

/* In Bindu's dialect the client names a task, so it may poll by a name that is its own. */
static const char *recorded_task(const struct replay_matcher *matcher, const char *asked)
{
    if (!asked || !matcher->latest_task || json_object_get(matcher->asked_about, asked))
        return asked;
    const json_t *task = json_object_get(matcher->renamed, crypto_sha256(span_of(asked)).hex);
    return json_string_value(task ? task : matcher->latest_task);
}

static struct queue *choose_queue(struct replay_matcher *matcher, const char *route,
                                  const struct replay_request *request)
{
    struct sha256 keys[COUNT_OF(tiers)];
    make_keys(matcher, request, route,
              recorded_task(matcher, dialect_task_asked_about(request->json)), keys);
    struct queue *queue = NULL;
    for (size_t tier = 0; !queue && tier < COUNT_OF(tiers); tier++)
        queue = find_queue(matcher, keys[tier].hex);
    return queue;
}

static void note_task(struct replay_matcher *matcher, size_t exchange, const char *live_name)
{
    json_t *recorded = json_array_get(matcher->tasks, exchange);
    if (!json_is_string(recorded))
        return;
    matcher->latest_task = recorded;
    if (json_object_size(matcher->renamed) == FIXTURE_MAX_EXCHANGES)
        json_object_clear(matcher->renamed); /* a mock on its own may run for ever */
    if (live_name)
        json_object_set(matcher->renamed, crypto_sha256(span_of(live_name)).hex, recorded);
}

const struct fixture_exchange *replay_matcher_pick(struct replay_matcher *matcher,
                                                   const struct replay_request *request,
                                                   struct error *error)
{
    char *route = route_of(request);
    struct queue *queue = choose_queue(matcher, route, request);
    if (!queue)
        describe_miss(matcher, route, error);
    free(route);
    if (!queue)
        return NULL;

    while (queue->next + 1 < queue->count && matcher->served[queue->exchanges[queue->next]])
        queue->next++;
    size_t index = queue->exchanges[queue->next];
    matcher->served[index] = true;
    note_task(matcher, index, dialect_task_of_message(request->json));
    return &matcher->fixture->exchanges[index];
}

bool replay_finds_task_working(const struct fixture_response *response)
{
    static const char *const states[] = {"submitted", "working", "TASK_STATE_SUBMITTED",
                                         "TASK_STATE_WORKING"};
    struct error not_json;
    json_t *reply = jsonx_parse(buf_span(&response->body), &not_json);
    bool works = false;
    for (size_t i = 0; i < COUNT_OF(states); i++)
        works = works || jsonx_is(reply, "result.status.state", states[i]) ||
                jsonx_is(reply, "result.task.status.state", states[i]);
    json_decref(reply);
    return works;
}
