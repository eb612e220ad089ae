/*
 * A fake clock and network on which a test drives an io, or a whole planner. Every function here
 * first performs the actions that are queued, so a test sees the world as the driver would.
 *
 *     struct fake *fake = fake_new();
 *     thing_start(fake_io(fake), ...);
 *     struct fake_call *call = fake_next_call(fake);
 *     fake_reply_json(fake, call, 200, "{'result':{}}");
 *     fake_advance(fake, 500);
 */
#ifndef PLAN_IO_TESTKIT_H
#define PLAN_IO_TESTKIT_H

#include "src/base/testkit.h"
#include "src/plan/io.h"

#define FAKE_START_MS INT64_C(1800000000000)

struct fake;

/* Valid until fake_free. */
struct fake_call {
    uint64_t id;
    struct plan_call sent;
    json_t *json; /* the body, parsed; NULL if it is not JSON */
    bool ended;
    bool cancelled;
};

/* A world around an io of its own. Free what uses the io before the fake. */
struct fake *fake_new(void);
struct io *fake_io(struct fake *fake);

/* A world around anything else that takes inputs and gives actions. */
struct fake *fake_new_around(void *subject, void (*feed)(void *, const struct plan_input *),
                             bool (*next_action)(void *, struct plan_action *));
void fake_free(struct fake *fake);

/* Feeds any input, with the time filled in. */
void fake_feed(struct fake *fake, struct plan_input input);

/* Moves the clock, firing timers in order. Calls do not time out by themselves: use fake_end. */
void fake_advance(struct fake *fake, uint64_t ms);

/* The oldest call not yet returned from here. Fails the test if there is none. */
struct fake_call *fake_next_call(struct fake *fake);

/* How many calls fake_next_call could return now; and how many timers are set. */
size_t fake_new_calls(struct fake *fake);
size_t fake_timers(struct fake *fake);
bool fake_finished(struct fake *fake);

/* A reply in steps. `headers` is NULL or JSON with ' for ", such as "{'retry-after':'3'}". */
void fake_head(struct fake *fake, struct fake_call *call, int status, const char *headers);
void fake_bytes(struct fake *fake, struct fake_call *call, const char *bytes);
void fake_end(struct fake *fake, struct fake_call *call, enum plan_call_outcome outcome);

/* A whole reply: exact bytes, or JSON written with ' for ". */
void fake_reply(struct fake *fake, struct fake_call *call, int status, const char *body);
void fake_reply_json(struct fake *fake, struct fake_call *call, int status, const char *body);

/* What the client has been sent: the bytes; and the events' names, joined by spaces. */
const char *fake_stream(struct fake *fake);
const char *fake_events(struct fake *fake);

/* The data of the frame called `event` with this index, from 0. Fails the test if there is none. */
const json_t *fake_frame(struct fake *fake, const char *event, size_t index);

#endif
