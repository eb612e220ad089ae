/*
 * Holds a mock's next bytes until a condition has come true: the machinery behind `wait_for`.
 * A condition is JSON that only the gate's owner understands. The gate must outlive its waiters.
 */
#ifndef MOCKS_CORE_WAIT_FOR_H
#define MOCKS_CORE_WAIT_FOR_H

#include "src/base/jsonx.h"
#include "src/net/loop.h"

struct gate;
struct gate_waiter;

/*
 * Asked when a mock first reaches a condition, from inside that mock, and again after each
 * gate_look_again. It may start things, but must not free a mock, its journal or the gate.
 */
typedef bool gate_predicate(void *arg, const json_t *condition);

struct gate *gate_new(struct loop *loop, gate_predicate *holds, void *arg);
void gate_free(struct gate *gate);

/* Says that something has happened. The gate looks once the current callback has returned. */
void gate_look_again(struct gate *gate);

/* For a timeout's message: appends `llm waits for "text.delta"`, joined by "; ". False if none. */
bool gate_describe_waiters(const struct gate *gate, struct buf *out);

/*
 * For mocks. Returns NULL if the condition holds already. Otherwise `opened` comes once, by when
 * the waiter has been freed, unless it is cancelled first.
 */
struct gate_waiter *gate_wait(struct gate *gate, const char *party, const json_t *condition,
                              loop_callback *opened, void *arg);
void gate_cancel(struct gate_waiter *waiter);

#endif
