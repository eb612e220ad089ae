/*
 * ListTasks. Other clients may be making and changing tasks all the while, so the whole list is
 * judged only a page at a time. Counting and paging are done inside a context of our own, whose
 * tasks have ended.
 */
#include <string.h>

#include "harness/check/outcome.h"
#include "harness/check/tasks.h"
#include "src/base/timestamp.h"

#define RECEIVED_HINT "give a --prompt that makes a task, and credentials if the list needs them"
#define PAGES_HINT "it takes two finished tasks in one context, which the list shows"

enum {
    DEFAULT_PAGE_SIZE = 50,
    MAX_PAGES = 10,
    MARGIN_MS = 1000, /* between a task's time and a filter's, so that no rounding matters */
};

static const struct check checks[] = {
    {"list.answers",
     "ListTasks is answered",
     {{LEVEL_MUST, "3.1.4"}},
     "Implement ListTasks, with every parameter optional"},
    {"list.members",
     "A list has `tasks`, `pageSize` and `totalSize`",
     {{LEVEL_MUST, "3.1.4"}},
     "Write these members even when they are empty or 0"},
    {"list.next-token",
     "A list has a `nextPageToken`, which is a string",
     {{LEVEL_MUST, "3.1.4"}},
     "Write \"nextPageToken\": \"\" on the last page, though ProtoJSON would leave it out"},
    {"list.page-size",
     "A page has no more tasks than pageSize, or than 50 without it",
     {{LEVEL_MUST, "3.1.4"}},
     "Cut the page at pageSize, and give a token for the rest",
     PAGES_HINT},
    {"list.pages",
     "Following the page tokens yields each task once",
     {{LEVEL_MUST, "3.1.4"}},
     "Start a page just after the last task of the one before, and break ties by id",
     PAGES_HINT},
    {"list.last-page",
     "The last page's `nextPageToken` is empty",
     {{LEVEL_MUST, "3.1.4"}},
     "Give a token only if more tasks follow",
     PAGES_HINT},
    {"list.total-size",
     "`totalSize` counts the matching tasks of all pages",
     {{LEVEL_MUST, "3.1.4"}},
     "Count after filtering and before paging",
     PAGES_HINT},
    {"list.order",
     "Tasks are listed by the time of their status, newest first",
     {{LEVEL_MUST, "3.1.4"}},
     "Sort by status.timestamp, descending",
     "it takes two listed tasks whose statuses have different times"},
    {"list.no-artifacts",
     "Without includeArtifacts, a listed task has no `artifacts` member",
     {{LEVEL_MUST, "3.1.4"}},
     "Leave the member out; do not write null or []",
     RECEIVED_HINT},
    {"list.artifacts",
     "With includeArtifacts, a listed task has its artifacts",
     {{LEVEL_SHOULD, "3.1.4"}},
     "Read includeArtifacts, which in a query is the word true",
     "give a --prompt whose task has an artifact"},
    {"list.by-context",
     "The contextId filter gives that context's tasks, and no others",
     {{LEVEL_MUST, "3.1.4"}},
     "Filter by contextId, in a query too",
     RECEIVED_HINT},
    {"list.by-status",
     "The status filter gives the tasks in that state, and no others",
     {{LEVEL_MUST, "3.1.4"}},
     "Filter by status, which is a name such as TASK_STATE_COMPLETED",
     RECEIVED_HINT},
    {"list.by-time",
     "The statusTimestampAfter filter gives the tasks whose status is that recent, and no others",
     {{LEVEL_MUST, "3.1.4"}},
     "Percent-decode the time, and compare it with status.timestamp",
     "it takes a listed task whose status has a timestamp"},
    {"list.bad-page-size",
     "A pageSize outside 1 to 100 is refused as invalid",
     {{LEVEL_MUST, "3.1.4, 3.3.2"}},
     "Answer with -32602, or with 400 on HTTP+JSON"},
    {"list.bad-status",
     "A status filter that is no state is refused as invalid",
     {{LEVEL_MUST, "3.3.2"}},
     "Answer with -32602, or with 400 on HTTP+JSON"},
    {"list.bad-token",
     "A page token that the agent never gave is refused as invalid",
     {{LEVEL_MUST, "3.3.2"}},
     "Answer with -32602, or with 400 on HTTP+JSON"},
    {0},
};

/* Takes `more`. */
static const struct exchange *list(struct probe *probe, const char *context_id, json_t *more)
{
    return wire_call(probe, &(struct a2a_request){OP_LIST, .context_id = context_id, .more = more});
}

static bool time_of(const json_t *task, int64_t *unix_ms)
{
    return timestamp_parse(jsonx_text(task, "status.timestamp"), unix_ms);
}

/* Any page */

static void check_members(struct probe *probe, const struct exchange *page)
{
    const json_t *result = page->reply.result;
    static const char *const members[] = {"tasks", "pageSize", "totalSize"};
    for (size_t i = 0; i < COUNT_OF(members); i++)
        check_that(probe, "list.members", view_get(result, members[i]), page, result, members[i],
                   "`%s` is missing", members[i]);
    check_that(probe, "list.next-token", view_text(result, "nextPageToken"), page, result,
               "nextPageToken", "there is no such string");
}

/*
 * 3.1.4 sorts both by last update and by status time. These agree only for tasks that ran one
 * after another, as those in our own context did.
 */
static void check_order(struct probe *probe, const struct exchange *page, const json_t *earlier,
                        const json_t *later)
{
    int64_t earlier_ms, later_ms;
    if (time_of(earlier, &earlier_ms) && time_of(later, &later_ms) && earlier_ms != later_ms)
        check_that(probe, "list.order", earlier_ms > later_ms, page, later, "status.timestamp",
                   "this task is newer than the one before it, of %s",
                   jsonx_text(earlier, "status.timestamp"));
}

/* For a page that was asked for without artifacts. */
static void check_page(struct probe *probe, const struct exchange *page, size_t limit)
{
    const json_t *tasks = view_list(page);
    size_t count = json_array_size(tasks);
    check_members(probe, page);
    if (count >= limit)
        check_that(probe, "list.page-size", count == limit, page, tasks, NULL,
                   "%zu tasks came, and the limit was %zu", count, limit);
    for (size_t i = 0; i < count; i++) {
        const json_t *task = json_array_get(tasks, i);
        check_that(probe, "list.no-artifacts", !json_object_get(task, "artifacts"), page, task,
                   "artifacts", "the member is there");
    }
}

/* Filters */

/* Fails `id` if a filter that should keep the task loses it. */
static const json_t *check_keeps(struct probe *probe, const char *id, const struct exchange *page,
                                 const struct task *task)
{
    const json_t *listed = view_listed_task(page, task->id);
    const char *token = view_text(page->reply.result, "nextPageToken");
    if (outcome_succeeds(probe, id, page) && !listed && !(token && *token))
        check_fail(probe, id, page, page->reply.result, "tasks",
                   "task \"%s\" matches, and is missing", task->id);
    return listed;
}

static void filter_by_context(struct probe *probe, const struct exchange *page,
                              const char *context_id)
{
    const json_t *tasks = view_list(page);
    for (size_t i = 0; i < json_array_size(tasks); i++) {
        const json_t *task = json_array_get(tasks, i);
        const char *shown = view_context_id(task);
        if (shown)
            check_that(probe, "list.by-context", !strcmp(shown, context_id), page, task,
                       "contextId", "the context is not \"%s\"", context_id);
    }
}

static void filter_by_status(struct probe *probe, const struct task *task)
{
    const char *id = "list.by-status";
    if (task->state == STATE_COMPLETED)
        check_keeps(
            probe, id,
            list(probe, task->context_id, json_pack("{ss}", "status", "TASK_STATE_COMPLETED")),
            task);
    const struct exchange *page =
        list(probe, task->context_id, json_pack("{ss}", "status", "TASK_STATE_INPUT_REQUIRED"));
    const json_t *listed = view_listed_task(page, task->id);
    if (outcome_succeeds(probe, id, page) && listed)
        check_fail(probe, id, page, listed, "status.state", "this task is not input-required");
    check_members(probe, page);
}

static const struct exchange *list_since(struct probe *probe, const char *context_id,
                                         int64_t unix_ms)
{
    return list(probe, context_id,
                json_pack("{ss}", "statusTimestampAfter", timestamp_from_ms(unix_ms).text));
}

/* The times come from the agent's own clock. */
static void filter_by_time(struct probe *probe, const struct task *task, const json_t *listed)
{
    const char *id = "list.by-time";
    int64_t at_ms;
    if (!time_of(listed, &at_ms))
        return;
    check_keeps(probe, id, list_since(probe, task->context_id, at_ms - MARGIN_MS), task);
    const struct exchange *page = list_since(probe, task->context_id, at_ms + MARGIN_MS);
    const json_t *stale = view_listed_task(page, task->id);
    int64_t now_at_ms;
    if (outcome_succeeds(probe, id, page) && time_of(stale, &now_at_ms) && now_at_ms == at_ms)
        check_fail(probe, id, page, stale, "status.timestamp", "this task is older than that");
}

static void include_artifacts(struct probe *probe, const struct task *task)
{
    const char *id = "list.artifacts";
    if (!jsonx_get(task->json, "artifacts.0"))
        return;
    const struct exchange *page =
        list(probe, task->context_id, json_pack("{sb}", "includeArtifacts", true));
    const json_t *listed = check_keeps(probe, id, page, task);
    if (listed)
        check_that(probe, id, jsonx_get(listed, "artifacts.0"), page, listed, "artifacts",
                   "the task's artifacts are missing");
}

/* Paging */

static int64_t total_of(const struct exchange *page)
{
    const json_t *total = view_get(page->reply.result, "totalSize");
    return json_is_integer(total) ? json_integer_value(total) : -1;
}

/* Whether two pages have the same tasks with the same statuses, in the same order. */
static bool is_unchanged(const struct exchange *before, const struct exchange *after)
{
    const json_t *was = view_list(before), *is = view_list(after);
    bool same = json_array_size(was) == json_array_size(is);
    for (size_t i = 0; same && i < json_array_size(was); i++)
        same = jsonx_equal(json_array_get(was, i), json_array_get(is, i));
    return same;
}

/* Judges the pages of one task each against `whole`, the single page with all of them. */
static void judge_pages(struct probe *probe, const struct exchange *whole,
                        const struct exchange *const *pages, size_t count, bool ended)
{
    const json_t *tasks = view_list(whole), *previous = NULL;
    const struct exchange *last = pages[count - 1];
    for (size_t i = 0; i < json_array_size(tasks); i++) {
        const char *id = view_task_id(json_array_get(tasks, i));
        size_t times = 0;
        for (size_t j = 0; id && j < count; j++)
            times += view_listed_task(pages[j], id) != NULL;
        if (id && (ended || times) &&
            !check_that(probe, "list.pages", times == 1, last, last->reply.result, NULL,
                        "task \"%s\" came %zu times in %zu pages", id, times, count))
            return;
    }
    check_that(probe, "list.last-page", ended, last, last->reply.result, "nextPageToken",
               "there is still a token after %zu pages, for %zu tasks", count,
               json_array_size(tasks));
    for (size_t i = 0; i < count; i++) {
        const json_t *task = json_array_get(view_list(pages[i]), 0);
        check_order(probe, pages[i], previous, task);
        previous = task;
    }
    if (total_of(pages[0]) >= 0)
        check_that(probe, "list.total-size", total_of(pages[0]) == (int64_t)json_array_size(tasks),
                   pages[0], pages[0]->reply.result, "totalSize", "%zu tasks match",
                   json_array_size(tasks));
}

static void walk_pages(struct probe *probe, const char *context_id, const struct exchange *whole)
{
    const struct exchange *pages[MAX_PAGES];
    size_t count = 0;
    const char *token = NULL;
    do {
        const struct exchange *page =
            list(probe, context_id, json_pack("{si ss*}", "pageSize", 1, "pageToken", token));
        if (!view_succeeded(page)) {
            outcome_succeeds(probe, "list.pages", page);
            return;
        }
        check_page(probe, page, 1);
        pages[count++] = page;
        token = view_text(page->reply.result, "nextPageToken");
    } while (token && *token && count < MAX_PAGES);
    if (token && is_unchanged(whole, list(probe, context_id, NULL)))
        judge_pages(probe, whole, pages, count, !*token);
}

/* Probes */

static void refuse_bad_parameters(struct probe *probe)
{
    static const struct {
        const char *id, *patch, *twin, *what;
        bool is_for_binary; /* where an enum has no names */
    } cases[] = {
        {"list.bad-page-size", "{'pageSize': 101}", "{'pageSize': 100}", "pageSize 101"},
        {"list.bad-page-size", "{'pageSize': -1}", "{'pageSize': 1}", "pageSize -1"},
        {"list.bad-status", "{'status': 'TASK_STATE_ASLEEP'}", "{'status': 'TASK_STATE_WORKING'}",
         "the status TASK_STATE_ASLEEP"},
        {"list.bad-status", "{'status': 99}", "{'status': 'TASK_STATE_WORKING'}", "the status 99",
         true},
        {"list.bad-token", "{'pageToken': 'not a token!'}", "{}", "a made-up token"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (cases[i].is_for_binary && !probe->interface->binding->is_binary)
            continue;
        const struct a2a_request request = {OP_LIST, .patch = cases[i].patch, .odd = true};
        struct probe wary = *probe;
        wary.twin = wire_call(probe, &(struct a2a_request){OP_LIST, .patch = cases[i].twin});
        outcome_is_error(&wary, cases[i].id, wire_call(probe, &request), ERROR_INVALID_PARAMS,
                         cases[i].what);
    }
}

/* `all` is the first page of the whole list. */
static void examine_context(struct probe *probe, const struct task *task,
                            const struct exchange *all)
{
    const struct exchange *page = list(probe, task->context_id, NULL);
    /* An agent may hide every task from a caller whom it does not know. */
    if (view_listed_task(all, task->id))
        check_keeps(probe, "list.by-context", page, task);
    filter_by_context(probe, page, task->context_id);
    const json_t *listed = view_listed_task(page, task->id);
    if (!listed)
        return;
    check_page(probe, page, DEFAULT_PAGE_SIZE);
    filter_by_status(probe, task);
    filter_by_time(probe, task, listed);
    include_artifacts(probe, task);

    /* Another probe has usually put a second task in this context already. */
    if (json_array_size(view_list(page)) == 1 && !check_is_broken(probe, "context.continues")) {
        tasks_make(probe, TASK_FINISHED, &(struct a2a_request){.context_id = task->context_id});
        page = list(probe, task->context_id, NULL);
    }
    const json_t *tasks = view_list(page);
    size_t count = json_array_size(tasks);
    for (size_t i = 1; i < count && !check_is_broken(probe, "list.by-context"); i++)
        check_order(probe, page, json_array_get(tasks, i - 1), json_array_get(tasks, i));
    const char *token = view_text(page->reply.result, "nextPageToken");
    if (count > 1 && count < MAX_PAGES - 1 && !check_is_broken(probe, "list.by-context") &&
        (!token || !*token || total_of(page) == (int64_t)count))
        walk_pages(probe, task->context_id, page);
}

static void probe_list(struct probe *probe)
{
    const struct task *task = tasks_shared(probe, TASK_FINISHED);
    const struct exchange *all = list(probe, NULL, NULL);
    if (!outcome_succeeds(probe, "list.answers", all)) {
        probe_skip(probe, "%s", "ListTasks was not answered");
        return;
    }
    check_page(probe, all, DEFAULT_PAGE_SIZE);
    refuse_bad_parameters(probe);
    if (tasks_need(probe, TASK_FINISHED) && task->context_id)
        examine_context(probe, task, all);
}

static const struct probe_spec probes[] = {
    {probe_list, "list.*", 1, SHARES(TASK_FINISHED)},
    {0},
};

const struct topic listing_topic = {checks, probes};
