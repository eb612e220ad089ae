/* A task's push configs: creating, getting, listing and deleting them. */
#include "harness/check/rules/push/push.h"

#define MAX_PAGES 8 /* of a list that holds two configs */

static const struct check checks[] = {
    {"push.create",
     "An agent that declares push notifications creates a config and returns it",
     {{LEVEL_MUST, "3.1.7"}, {LEVEL_MUST, "7.5"}},
     "Store the config and return it, or take pushNotifications out of the card"},
    {"push.create-id",
     "A config that is created without an id is given one",
     {{LEVEL_MUST, "3.1.7"}},
     "Make an id where the client sent none, and return it in `id`"},
    {"push.needs-url",
     "A config without a URL is refused",
     {{LEVEL_SHOULD, "4.3.1, 5.7"}, {LEVEL_MUST, "6.8, 10.2"}},
     "Answer InvalidParams if `url` is missing or empty"},
    {"push.get",
     "A config can be fetched until it is deleted or its task ends",
     {{LEVEL_MUST, "3.1.8"}, {LEVEL_MUST, "7.6"}},
     "Keep each of a task's configs under its own id"},
    {"push.get-same",
     "A fetched config has the URL that was stored",
     {{LEVEL_MUST, "3.1.8"}, {LEVEL_SHOULD, "7.6"}},
     "Look the config up by the task's id and its own, and return it as it was stored"},
    {"push.get-unknown",
     "Fetching a config that does not exist gives TaskNotFound",
     {{LEVEL_MUST, "3.1.8"}},
     "Answer TaskNotFound for an unknown config, as for an unknown task"},
    {"push.list",
     "The list of a task's configs holds every one of them",
     {{LEVEL_MUST, "3.1.9"}, {LEVEL_MUST, "7.7"}},
     "Return them all in `configs`; in 0.3 JSON-RPC, as a bare array"},
    {"push.list-pages",
     "A list of configs that comes in pages ends, and leaves none out",
     {{LEVEL_MAY, "3.1.9"}},
     "Go on from `pageToken`, and leave `nextPageToken` empty on the last page"},
    {"push.delete",
     "A deleted config is gone",
     {{LEVEL_MUST, "3.1.10"}, {LEVEL_MUST, "7.8"}},
     "Remove the config from the store before answering"},
    {"push.delete-twice",
     "Deleting a config again changes nothing",
     {{LEVEL_MUST, "3.1.10"}},
     "Succeed for a config that is already gone, and keep the task's others"},
    {"push.create-unknown-task",
     "Creating a config for an unknown task gives TaskNotFound",
     {{LEVEL_MUST, "3.1.7, 3.3.2"}, {LEVEL_MUST, "8.2, 11.1.5"}},
     "Look the task up before storing a config",
     CHECK_STATUS_IN_0_3},
    {"push.unknown-task",
     "Getting, listing or deleting the configs of an unknown task gives TaskNotFound",
     {{LEVEL_MUST, "3.1.8-3.1.10, 3.3.2"}, {LEVEL_MUST, "8.2, 11.1.5"}},
     "Look the task up before its configs",
     CHECK_STATUS_IN_0_3},
    {"push.undeclared",
     "Without the capability, each push operation gives PushNotificationNotSupported",
     {{LEVEL_MUST, "3.3.4"}, {LEVEL_MUST, "8.2, 11.1.5"}},
     "Refuse all four operations with that error, or declare pushNotifications in the card",
     "the card declares push notifications",
     CHECK_STATUS_IN_0_3},
    {0},
};

/* Shared with webhook.c */

extern const struct topic push_topic;

struct memory {
    struct receiver *receiver;
    struct error error; /* why there is none; empty until that has been tried */
};

static void release(void *state)
{
    receiver_free(((struct memory *)state)->receiver);
}

struct receiver *push_receiver(struct probe *probe)
{
    struct memory *memory = probe_state(probe, &push_topic);
    if (!receiver_suits(&probe->agent->webhook, probe->interface->url)) {
        probe_skip(probe, "the agent is not on loopback; " PUSH_URL_HINT);
        return NULL;
    }
    if (!memory->receiver && !memory->error.message[0])
        memory->receiver = receiver_new(probe->loop, &probe->agent->webhook, &memory->error);
    if (!memory->receiver)
        probe_skip(probe, "there is no webhook receiver: %s", memory->error.message);
    return memory->receiver;
}

struct push_config push_config_of(const struct hook *hook)
{
    return (struct push_config){hook->url, hook->name.text, hook->token.text, "Bearer",
                                hook->credentials.text};
}

static const json_t *config_in(const struct exchange *exchange)
{
    return view_push_config(exchange->reply.result);
}

const char *push_id_of(const struct exchange *created, const struct hook *hook)
{
    const char *id = jsonx_text(config_in(created), "id");
    return id && *id ? id : hook->name.text;
}

enum task_kind push_task_kind(const struct probe *probe)
{
    return tasks_prompt(probe, TASK_WAITING) ? TASK_WAITING
           : tasks_prompt(probe, TASK_LONG)  ? TASK_LONG
                                             : TASK_FINISHED;
}

bool push_task_is_open(struct probe *probe, const char *task_id)
{
    enum state state = view_state(view_task(&tasks_get(probe, task_id)->reply));
    return state != STATE_NONE && !state_is_terminal(state);
}

/* Two configs of one task */

struct pair {
    struct probe *probe;
    const char *task_id;
    const struct hook *first, *second;
    const char *first_id, *second_id;
};

static const struct exchange *call(const struct pair *pair, enum operation operation,
                                   const char *id)
{
    return wire_call(pair->probe, &(struct a2a_request){operation, pair->task_id, .push.id = id});
}

/* As check_that, but an agent owes nothing to the configs of a task that has ended. */
static bool judge(const struct pair *pair, const char *id, bool holds,
                  const struct exchange *exchange, const char *flaw)
{
    bool succeeded = view_succeeded(exchange);
    if (holds)
        check_pass(pair->probe, id);
    else if (view_turned_away(exchange))
        check_skip(pair->probe, id, "%s", view_outcome(exchange).text);
    else if (!push_task_is_open(pair->probe, pair->task_id))
        check_skip(pair->probe, id, "the task had ended; " TASKS_OPEN_HINT);
    else
        check_fail(pair->probe, id, exchange,
                   succeeded ? exchange->reply.result : exchange->reply.error, NULL, "%s",
                   succeeded ? flaw : view_outcome(exchange).text);
    return holds;
}

static void expect_error(struct probe *probe, const char *id, const struct exchange *exchange,
                         enum error_kind kind)
{
    if (view_turned_away(exchange))
        check_skip(probe, id, "%s", view_outcome(exchange).text);
    else
        check_that(probe, id, view_error_is(exchange, kind), exchange, exchange->reply.json, NULL,
                   "%s", view_outcome(exchange).text);
}

/* Any other refusal may be of the URL, and an agent is right to be wary of one. */
static bool denies_the_operation(const struct exchange *exchange)
{
    enum error_kind error = view_error(exchange);
    return error == ERROR_METHOD_NOT_FOUND || error == ERROR_PUSH_NOT_SUPPORTED ||
           error == ERROR_TASK_NOT_FOUND || exchange->status == 404 || exchange->status == 405;
}

/* Returns the config's id, or NULL if there is none to go on with. */
static const char *create(const struct pair *pair, const struct hook *hook, bool with_id)
{
    struct probe *probe = pair->probe;
    struct a2a_request request = {OP_PUSH_CREATE, pair->task_id, .push = push_config_of(hook)};
    request.push.id = with_id ? request.push.id : NULL;
    const struct exchange *made = wire_call(probe, &request);
    if (!view_succeeded(made) && !denies_the_operation(made)) {
        probe_skip(probe, "the agent refused the webhook (%s); " PUSH_URL_HINT,
                   view_outcome(made).text);
        return NULL;
    }
    const json_t *config = config_in(made);
    if (!judge(pair, "push.create", jsonx_is(config, "url", hook->url), made,
               "the result is not a config with the URL that was sent")) {
        probe_skip(probe, "no config was created");
        return NULL;
    }
    if (!with_id && !check_that(probe, "push.create-id", jsonx_span(jsonx_get(config, "id")).size,
                                made, config, "id", "the config has no id")) {
        probe_skip(probe, "the config has no id");
        return NULL;
    }
    return push_id_of(made, hook);
}

static bool fetch(const struct pair *pair, const char *id, const struct hook *hook)
{
    const struct exchange *got = call(pair, OP_PUSH_GET, id);
    return judge(pair, "push.get", view_succeeded(got) && json_is_object(config_in(got)), got,
                 "the result is not a config") &&
           judge(pair, "push.get-same", jsonx_is(config_in(got), "url", hook->url), got,
                 "the URL is not the one that was stored under this id");
}

struct listing {
    const struct exchange *last;
    size_t pages;
    bool has_first, has_second, ends;
};

/* Follows the pages. `patch` is as in struct a2a_request. */
static struct listing list(const struct pair *pair, const char *patch)
{
    struct listing listing = {0};
    const char *token = NULL;
    while (!listing.ends && listing.pages++ < MAX_PAGES) {
        listing.last = wire_call(
            pair->probe, &(struct a2a_request){OP_PUSH_LIST, pair->task_id, .patch = patch,
                                               .more = json_pack("{ss*}", "pageToken", token)});
        const json_t *configs = view_list(listing.last);
        for (size_t i = 0; i < json_array_size(configs); i++) {
            const json_t *config = view_push_config(json_array_get(configs, i));
            listing.has_first |= jsonx_is(config, "url", pair->first->url);
            listing.has_second |= jsonx_is(config, "url", pair->second->url);
        }
        token = view_text(listing.last->reply.result, "nextPageToken");
        listing.ends = !token || !*token;
    }
    return listing;
}

static bool check_lists(const struct pair *pair)
{
    struct listing all = list(pair, NULL);
    if (!judge(pair, "push.list", all.has_first && all.has_second, all.last,
               "two configs were created, and they are not both in the list"))
        return false;
    if (!check_applies(pair->probe, "push.list-pages"))
        return true;
    struct listing paged = list(pair, "{'pageSize': 1}");
    if (paged.pages == 1)
        check_skip(pair->probe, "push.list-pages", "the agent does not page its configs");
    else
        judge(pair, "push.list-pages", paged.ends && paged.has_first && paged.has_second,
              paged.last, paged.ends ? "a config is on none of the pages" : "the pages do not end");
    return true;
}

/* A second deletion may succeed or say that there is no such thing: the effect is the same. */
static void check_deletion(const struct pair *pair, bool can_get, bool can_list)
{
    const struct exchange *deleted = call(pair, OP_PUSH_DELETE, pair->second_id);
    if (!view_succeeded(deleted)) {
        judge(pair, "push.delete", false, deleted, "");
        return;
    }
    const struct exchange *got = can_get ? call(pair, OP_PUSH_GET, pair->second_id) : NULL;
    if (got && !judge(pair, "push.delete", !jsonx_is(config_in(got), "url", pair->second->url), got,
                      "the config can still be fetched"))
        return;
    if (!can_list)
        return;
    struct listing left = list(pair, NULL);
    if (!judge(pair, "push.delete", !left.has_second, left.last, "the config is still listed") ||
        !check_applies(pair->probe, "push.delete-twice"))
        return;
    const struct exchange *again = call(pair, OP_PUSH_DELETE, pair->second_id);
    bool is_calm = view_succeeded(again) || view_error_is(again, ERROR_TASK_NOT_FOUND);
    struct listing after = list(pair, NULL);
    judge(pair, "push.delete-twice",
          is_calm && after.has_first == left.has_first && !after.has_second, again,
          "the task's configs changed");
}

/* These come once the agent has accepted the URL, so that the URL is not why it refuses. */
static void check_refusals(const struct pair *pair, bool can_get)
{
    struct probe *probe = pair->probe;
    struct uuid unknown = crypto_uuid();
    if (can_get)
        expect_error(probe, "push.get-unknown", call(pair, OP_PUSH_GET, unknown.text),
                     ERROR_TASK_NOT_FOUND);
    struct a2a_request request = {OP_PUSH_CREATE, unknown.text,
                                  .push = push_config_of(pair->first)};
    expect_error(probe, "push.create-unknown-task", wire_call(probe, &request),
                 ERROR_TASK_NOT_FOUND);

    request =
        (struct a2a_request){OP_PUSH_CREATE, pair->task_id, .push.id = unknown.text, .odd = true};
    const struct exchange *made = wire_call(probe, &request);
    if (view_succeeded(made)) {
        check_fail(probe, "push.needs-url", made, made->reply.result, NULL, "it was accepted");
        call(pair, OP_PUSH_DELETE, unknown.text);
    } else if (view_error(made) != ERROR_NONE && !view_turned_away(made)) {
        check_pass(probe, "push.needs-url");
    }
}

static void probe_configs(struct probe *probe)
{
    struct receiver *receiver = push_receiver(probe);
    if (!receiver)
        return;
    struct task task = tasks_make(probe, push_task_kind(probe), NULL);
    if (!task.id) {
        probe_skip(probe, "%s", task.lacking);
        return;
    }
    struct pair pair = {probe, task.id};
    pair.first = receiver_add_hook(receiver);
    pair.second = receiver_add_hook(receiver);
    pair.first_id = create(&pair, pair.first, probe_dialect(probe) != DIALECT_1_0);
    pair.second_id = pair.first_id ? create(&pair, pair.second, true) : NULL;
    if (pair.second_id) {
        bool can_get =
            fetch(&pair, pair.first_id, pair.first) && fetch(&pair, pair.second_id, pair.second);
        check_deletion(&pair, can_get, check_lists(&pair));
        check_refusals(&pair, can_get);
    }
    if (pair.first_id)
        call(&pair, OP_PUSH_DELETE, pair.first_id);
}

/* Errors that need no config */

static void probe_unknown_task(struct probe *probe)
{
    struct uuid unknown = crypto_uuid();
    const struct task *task = tasks_shared(probe, TASK_FINISHED);
    probe->twin = wire_find_twin(probe, OP_PUSH_LIST);
    if (!view_accepted(probe->twin))
        probe->twin =
            task->id ? wire_call(probe, &(struct a2a_request){OP_PUSH_LIST, task->id}) : task->sent;
    for (enum operation operation = OP_PUSH_GET; operation <= OP_PUSH_DELETE; operation++) {
        const struct a2a_request request = {operation, unknown.text, .push.id = unknown.text};
        expect_error(probe, "push.unknown-task", wire_call(probe, &request), ERROR_TASK_NOT_FOUND);
    }
}

/* The task is a real one, since an agent may look it up before it thinks of its capabilities. */
static void probe_undeclared(struct probe *probe)
{
    if (json_is_true(view_get(probe->agent->card, "capabilities.pushNotifications")))
        return;
    const struct task *task = tasks_need(probe, TASK_FINISHED);
    if (!task)
        return;
    struct receiver *receiver = push_receiver(probe);
    struct uuid id = crypto_uuid();
    struct a2a_request request = {.task_id = task->id, .push.id = id.text};
    if (receiver)
        request.push.url = receiver_add_hook(receiver)->url;
    for (request.operation = receiver ? OP_PUSH_CREATE : OP_PUSH_GET;
         request.operation <= OP_PUSH_DELETE; request.operation++) {
        const struct exchange *got = wire_call(probe, &request);
        if (request.operation != OP_PUSH_CREATE || view_error(got) != ERROR_INVALID_PARAMS)
            expect_error(probe, "push.undeclared", got, ERROR_PUSH_NOT_SUPPORTED);
    }
}

static const struct probe_spec probes[] = {
    {probe_configs, "push.create* push.needs-url push.get* push.list* push.delete*", .messages = 1,
     .needs = NEED_PUSH},
    {probe_unknown_task, "push.unknown-task", .shares = SHARES(TASK_FINISHED), .needs = NEED_PUSH},
    {probe_undeclared, "push.undeclared", .shares = SHARES(TASK_FINISHED)},
    {0},
};

const struct topic push_topic = {checks, probes, .state_size = sizeof(struct memory),
                                 .release = release};
