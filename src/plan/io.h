/*
 * The port through which every part of a plan reaches the world. It queues actions for the driver
 * and routes the driver's inputs to callbacks.
 *
 * A callback runs only from io_feed, never from the function that asked for it, and may start or
 * cancel anything, its own call included. Nothing is heard from what was cancelled, so an object
 * cancels its calls and timers when it is freed. The id 0 stands for none.
 */
#ifndef PLAN_IO_H
#define PLAN_IO_H

#include "src/base/crypto.h"
#include "src/plan/action.h"

struct io;

/* Valid during a callback. */
struct io_reply {
    int status;            /* 0 if no head arrived */
    const json_t *headers; /* strings under lower-case names; may be NULL */
    struct span body;      /* empty if the call has on_data */
    enum plan_call_outcome outcome;
    const char *error; /* why, unless the outcome is PLAN_CALL_COMPLETE; never NULL */
};

/* Whether the status is 2xx. The body may still have been cut short. */
bool io_reply_is_success(const struct io_reply *reply);

struct io_handler {
    /* Optional: takes the body piece by piece, in `reply->body`. */
    void (*on_data)(void *arg, const struct io_reply *reply);

    /* Comes once, unless the call is cancelled. */
    void (*on_end)(void *arg, const struct io_reply *reply);
    void *arg;
};

/* The same seed gives the same UUIDs. */
struct io *io_new(struct span seed);
void io_free(struct io *io);

/* For the parts of a plan. */

/* Starts a call and returns its id. The call is copied, but its headers must not change. */
uint64_t io_call(struct io *io, const struct plan_call *call, struct io_handler handler);

/* Starts a call whose answer nobody waits for, and which may outlive the plan. */
void io_call_detached(struct io *io, const struct plan_call *call);

uint64_t io_set_timer(struct io *io, uint64_t delay_ms, void (*on_time)(void *arg), void *arg);

/* Cancels a call or a timer. Does nothing for 0, or for one that has ended. */
void io_cancel(struct io *io, uint64_t id);

/* Sends the client a frame, unless it has gone. Takes `data`. */
void io_emit(struct io *io, const char *event, json_t *data);

struct uuid io_new_uuid(struct io *io);

/* The time of the latest input, in milliseconds since 1970. */
int64_t io_now_ms(const struct io *io);

/* Cancels whatever is open and queues the last action. Nothing may be queued afterwards. */
void io_finish(struct io *io);

/* For whoever drives them. */

/* Notes the time, and runs the callback that the input is for, if any. */
void io_feed(struct io *io, const struct plan_input *input);

/* Takes the oldest action, which is valid until the next io_next_action. False if there is none. */
bool io_next_action(struct io *io, struct plan_action *action);

#endif
