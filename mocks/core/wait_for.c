#include "mocks/core/wait_for.h"

#include <assert.h>
#include <sys/queue.h>

struct wait_for_waiter {
    TAILQ_ENTRY(wait_for_waiter) link;
    struct wait_for *wait_for;
    char *party;
    struct yamlx *condition;
    loop_callback *opened;
    void *arg;
};

struct wait_for {
    wait_for_predicate *holds;
    void *arg;
    struct timer *look;
    TAILQ_HEAD(, wait_for_waiter) waiters;
};

/*
 * Lets the first waiter through whose condition holds. Its callback may change the list or the
 * conditions, so the others get a look of their own.
 */
static void look(void *arg)
{
    struct wait_for *wait_for = arg;
    struct wait_for_waiter *waiter = TAILQ_FIRST(&wait_for->waiters);
    while (waiter && !wait_for->holds(wait_for->arg, waiter->condition))
        waiter = TAILQ_NEXT(waiter, link);
    if (!waiter)
        return;
    loop_callback *opened = waiter->opened;
    void *opened_arg = waiter->arg;
    wait_for_cancel(waiter);
    wait_for_look_again(wait_for);
    opened(opened_arg);
}

struct wait_for *wait_for_new(struct loop *loop, wait_for_predicate *holds, void *arg)
{
    struct wait_for *wait_for = mem_alloc(sizeof *wait_for);
    wait_for->holds = holds;
    wait_for->arg = arg;
    wait_for->look = timer_new(loop, look, wait_for);
    TAILQ_INIT(&wait_for->waiters);
    return wait_for;
}

void wait_for_free(struct wait_for *wait_for)
{
    if (!wait_for)
        return;
    assert(TAILQ_EMPTY(&wait_for->waiters));
    timer_free(wait_for->look);
    free(wait_for);
}

void wait_for_look_again(struct wait_for *wait_for)
{
    if (!TAILQ_EMPTY(&wait_for->waiters))
        timer_start(wait_for->look, 0);
}

bool wait_for_describe_waiters(const struct wait_for *wait_for, struct buf *out)
{
    const struct wait_for_waiter *first = TAILQ_FIRST(&wait_for->waiters);
    for (const struct wait_for_waiter *waiter = first; waiter; waiter = TAILQ_NEXT(waiter, link)) {
        buf_printf(out, "%s%s waits for ", waiter == first ? "" : "; ", waiter->party);
        json_t *condition = yamlx_to_json(waiter->condition);
        jsonx_write(out, condition);
        json_decref(condition);
    }
    return first != NULL;
}

struct wait_for_waiter *wait_for_condition(struct wait_for *wait_for, const char *party,
                                           const json_t *condition, loop_callback *opened,
                                           void *arg)
{
    struct yamlx *tree = yamlx_from_json(condition);
    if (wait_for->holds(wait_for->arg, tree)) {
        yamlx_free(tree);
        return NULL;
    }
    struct wait_for_waiter *waiter = mem_alloc(sizeof *waiter);
    waiter->wait_for = wait_for;
    waiter->party = mem_strdup(party);
    waiter->condition = tree;
    waiter->opened = opened;
    waiter->arg = arg;
    TAILQ_INSERT_TAIL(&wait_for->waiters, waiter, link);
    return waiter;
}

void wait_for_cancel(struct wait_for_waiter *waiter)
{
    if (!waiter)
        return;
    TAILQ_REMOVE(&waiter->wait_for->waiters, waiter, link);
    free(waiter->party);
    yamlx_free(waiter->condition);
    free(waiter);
}
