/*
 * Holds a mock's next bytes until a condition has come true: the machinery behind `wait_for`.
 * Only the wait_for's owner understands a condition. A mock gives it as JSON, and the owner sees it
 * as a tree, as it does every matcher. The wait_for must outlive its waiters.
 */
#ifndef MOCKS_CORE_WAIT_FOR_H
#define MOCKS_CORE_WAIT_FOR_H

#include "src/base/yamlx.h"
#include "src/net/loop.h"

struct wait_for;
struct wait_for_waiter;

/*
 * Asked when a mock first reaches a condition, from inside that mock, and again after each
 * wait_for_look_again. It may start things, but must not free a mock, its journal or the wait_for.
 */
typedef bool wait_for_predicate(void *arg, const struct yamlx *condition);

struct wait_for *wait_for_new(struct loop *loop, wait_for_predicate *holds, void *arg);
void wait_for_free(struct wait_for *wait_for);

/* Says that something has happened. The wait_for looks once the current callback has returned. */
void wait_for_look_again(struct wait_for *wait_for);

/* For a timeout's message: appends `llm waits for "text.delta"`, joined by "; ". False if none. */
bool wait_for_describe_waiters(const struct wait_for *wait_for, struct buf *out);

/*
 * For mocks. Returns NULL if the condition holds already. Otherwise `opened` comes once, by when
 * the waiter has been freed, unless it is cancelled first.
 */
struct wait_for_waiter *wait_for_condition(struct wait_for *wait_for, const char *party,
                                           const json_t *condition, loop_callback *opened,
                                           void *arg);
void wait_for_cancel(struct wait_for_waiter *waiter);

#endif
