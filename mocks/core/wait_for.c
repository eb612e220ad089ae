#include "mocks/core/wait_for.h"

#include <assert.h>
#include <sys/queue.h>

struct gate_waiter {
    TAILQ_ENTRY(gate_waiter) link;
    struct gate *gate;
    char *party;
    json_t *condition;
    loop_callback *opened;
    void *arg;
};

struct gate {
    gate_predicate *holds;
    void *arg;
    struct timer *look;
    TAILQ_HEAD(, gate_waiter) waiters;
};

/*
 * Lets the first waiter through whose condition holds. Its callback may change the list or the
 * conditions, so the others get a look of their own.
 */
static void look(void *arg)
{
    struct gate *gate = arg;
    struct gate_waiter *waiter = TAILQ_FIRST(&gate->waiters);
    while (waiter && !gate->holds(gate->arg, waiter->condition))
        waiter = TAILQ_NEXT(waiter, link);
    if (!waiter)
        return;
    loop_callback *opened = waiter->opened;
    void *opened_arg = waiter->arg;
    gate_cancel(waiter);
    gate_look_again(gate);
    opened(opened_arg);
}

struct gate *gate_new(struct loop *loop, gate_predicate *holds, void *arg)
{
    struct gate *gate = mem_alloc(sizeof *gate);
    gate->holds = holds;
    gate->arg = arg;
    gate->look = timer_new(loop, look, gate);
    TAILQ_INIT(&gate->waiters);
    return gate;
}

void gate_free(struct gate *gate)
{
    if (!gate)
        return;
    assert(TAILQ_EMPTY(&gate->waiters));
    timer_free(gate->look);
    free(gate);
}

void gate_look_again(struct gate *gate)
{
    if (!TAILQ_EMPTY(&gate->waiters))
        timer_start(gate->look, 0);
}

bool gate_describe_waiters(const struct gate *gate, struct buf *out)
{
    const struct gate_waiter *first = TAILQ_FIRST(&gate->waiters);
    for (const struct gate_waiter *waiter = first; waiter; waiter = TAILQ_NEXT(waiter, link)) {
        buf_printf(out, "%s%s waits for ", waiter == first ? "" : "; ", waiter->party);
        jsonx_write(out, waiter->condition);
    }
    return first != NULL;
}

struct gate_waiter *gate_wait(struct gate *gate, const char *party, const json_t *condition,
                              loop_callback *opened, void *arg)
{
    if (gate->holds(gate->arg, condition))
        return NULL;
    struct gate_waiter *waiter = mem_alloc(sizeof *waiter);
    waiter->gate = gate;
    waiter->party = mem_strdup(party);
    waiter->condition = jsonx_share(condition);
    waiter->opened = opened;
    waiter->arg = arg;
    TAILQ_INSERT_TAIL(&gate->waiters, waiter, link);
    return waiter;
}

void gate_cancel(struct gate_waiter *waiter)
{
    if (!waiter)
        return;
    TAILQ_REMOVE(&waiter->gate->waiters, waiter, link);
    free(waiter->party);
    json_decref(waiter->condition);
    free(waiter);
}
