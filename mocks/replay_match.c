#include "mocks/replay_match.h"

#include <string.h>

#include "mocks/dialect.h"
#include "mocks/x402.h"
#include "src/base/crypto.h"

/* Exchanges that answer one route, or one subject on it, in their recorded order. */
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
    json_t *routes;   /* route to the index of its queue */
    json_t *subjects; /* the same, by a hash of route and subject */
    json_t *tasks;    /* for each exchange, the task that its request named, or null */
    json_t *renamed;  /* the hash of a task that a live message named, to its recorded name */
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

static struct sha256 subject_key(const char *route, struct span subject)
{
    struct buf key = {0};
    buf_printf(&key, "%s\n", route);
    buf_add(&key, subject);
    struct sha256 hash = crypto_sha256(buf_span(&key));
    buf_release(&key);
    return hash;
}

/* The subject is a message's text, or the task asked about, or else the query and the body. */
static struct sha256 subject_of(const char *route, const struct replay_request *request)
{
    const json_t *parts = jsonx_get(request->json, "params.message.parts");
    const char *task = dialect_task_asked_about(request->json);
    struct buf subject = {0};
    if (parts) {
        for (size_t i = 0; i < json_array_size(parts); i++)
            buf_add(&subject, jsonx_span(jsonx_get(json_array_get(parts, i), "text")));
    } else if (task) {
        buf_add_text(&subject, task);
    } else {
        buf_add(&subject, request->query);
        buf_add(&subject, request->body);
    }
    struct sha256 key = subject_key(route, buf_span(&subject));
    buf_release(&subject);
    return key;
}

static struct queue *find_queue(struct replay_matcher *matcher, const json_t *table,
                                const char *key)
{
    const json_t *index = json_object_get(table, key);
    return index ? &matcher->queues[json_integer_value(index)] : NULL;
}

static void enqueue(struct replay_matcher *matcher, json_t *table, const char *key, size_t exchange)
{
    struct queue *queue = find_queue(matcher, table, key);
    if (!queue) {
        json_object_set_new_nocheck(table, key, json_integer((json_int_t)matcher->queue_count));
        matcher->queues = mem_grow(matcher->queues, matcher->queue_count, sizeof *matcher->queues);
        queue = &matcher->queues[matcher->queue_count++];
    }
    queue->exchanges = mem_grow(queue->exchanges, queue->count, sizeof *queue->exchanges);
    queue->exchanges[queue->count++] = exchange;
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
    enqueue(matcher, matcher->routes, route, index);
    enqueue(matcher, matcher->subjects, subject_of(route, &request).hex, index);
    const char *task = dialect_task_of_message(json);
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
    matcher->subjects = json_object();
    matcher->tasks = json_array();
    matcher->renamed = json_object();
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
    json_decref(matcher->subjects);
    json_decref(matcher->tasks);
    json_decref(matcher->renamed);
    free(matcher);
}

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

static struct queue *choose_queue(struct replay_matcher *matcher, const char *route,
                                  const struct replay_request *request)
{
    struct queue *queue = find_queue(matcher, matcher->subjects, subject_of(route, request).hex);

    /* In Bindu's dialect the client names a task, so it may poll by a name that is its own. */
    const char *asked = dialect_task_asked_about(request->json);
    if (!queue && matcher->latest_task && asked) {
        const json_t *task = json_object_get(matcher->renamed, crypto_sha256(span_of(asked)).hex);
        queue = find_queue(matcher, matcher->subjects,
                           subject_key(route, jsonx_span(task ? task : matcher->latest_task)).hex);
    }
    return queue ? queue : find_queue(matcher, matcher->routes, route);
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
