/*
 * The one event loop, with its timers and signals. Everything runs on the thread that calls
 * loop_run. Anything made on a loop may be freed at any time, from its own callback too, and never
 * calls back afterwards. No function here or in the rest of this folder calls back before it
 * returns.
 */
#ifndef NET_LOOP_H
#define NET_LOOP_H

#include <stdint.h>

struct loop;
struct timer;
struct signal_watch;

typedef void loop_callback(void *arg);

/* Also makes the process ignore SIGPIPE, and lifts its soft limit on open files. */
struct loop *loop_new(void);

/* Everything made on the loop must have been freed. */
void loop_free(struct loop *loop);

/* Runs callbacks until one of them calls loop_stop. It may be run again. */
void loop_run(struct loop *loop);
void loop_stop(struct loop *loop);

/* A clock that only goes forward. */
uint64_t loop_now_ms(struct loop *loop);

/*
 * A timer fires once for each start. A delay of 0 means "once the current callback has
 * returned".
 */
struct timer *timer_new(struct loop *loop, loop_callback *fired, void *arg);
void timer_start(struct timer *timer, uint64_t delay_ms);
void timer_stop(struct timer *timer);
void timer_free(struct timer *timer);

struct signal_watch *signal_watch_new(struct loop *loop, int number, loop_callback *caught,
                                      void *arg);
void signal_watch_free(struct signal_watch *watch);

#endif
