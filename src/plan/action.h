/*
 * What crosses the line between a plan and the world: inputs go in, actions come out.
 *
 * Calls and timers are numbers from one series, which starts at 1 and never repeats within a plan.
 * An input for a number that has ended or been cancelled is dropped.
 */
#ifndef PLAN_ACTION_H
#define PLAN_ACTION_H

#include "src/base/jsonx.h"

enum plan_call_outcome {
    PLAN_CALL_COMPLETE,    /* a whole reply, whatever its status */
    PLAN_CALL_UNREACHABLE, /* nothing was sent */
    PLAN_CALL_BROKEN,      /* the request may have arrived, but the reply is missing or cut short */
    PLAN_CALL_TIMED_OUT,   /* likewise */
    PLAN_CALL_TOO_LARGE,   /* the body passed max_reply_bytes */
};

/* Who is called. The operator chose the URLs of the LLM and Hydra; the client chose an agent's. */
enum plan_peer {
    PLAN_PEER_AGENT, /* the default, since it is the least trusted */
    PLAN_PEER_LLM,
    PLAN_PEER_HYDRA,
    PLAN_PEER_COMMS,   /* the operator's BINDU_COMMS_URL; only the driver calls it */
    PLAN_PEER_CATALOG, /* the gateway's own cache, which answers with no head: see live/cache.h */
    PLAN_PEER_MCP,     /* one of the operator's `catalogs`; only that cache calls it */
};

/* An HTTP request. */
struct plan_call {
    enum plan_peer peer;
    const char *purpose; /* a word for the log, such as "step"; never NULL in an action */
    const char *method;
    const char *url;
    const json_t *headers;  /* an object of strings, or NULL */
    struct span body;       /* the absent span for none */
    uint64_t timeout_ms;    /* for the whole call; 0 for none */
    size_t max_reply_bytes; /* the driver enforces both limits */
    bool at_most_once;      /* must not be repeated on a dead reused connection */
    bool detached;          /* runs on after the plan has finished; no input is wanted for it */
};

enum plan_input_kind {
    PLAN_INPUT_START,       /* first, and once */
    PLAN_INPUT_HEAD,        /* id, status, headers */
    PLAN_INPUT_BYTES,       /* id, bytes: the next piece of the body */
    PLAN_INPUT_CALL_ENDED,  /* id, outcome, error; with or without a head before it */
    PLAN_INPUT_TIMER,       /* id */
    PLAN_INPUT_CLIENT_GONE, /* the plan cancels what is open and finishes at once */
    PLAN_INPUT_INTERRUPT,   /* error: why; the plan cancels what is open and ends in an `error` */
};

/* Everything is borrowed for the length of the call that takes it. */
struct plan_input {
    enum plan_input_kind kind;
    int64_t now_ms; /* since 1970; set on every input */
    uint64_t id;
    int status;
    const json_t *headers; /* an object of strings with lower-case names, or NULL */
    struct span bytes;
    enum plan_call_outcome outcome;
    const char *error; /* why, unless the outcome is PLAN_CALL_COMPLETE */
};

enum plan_action_kind {
    PLAN_ACTION_EMIT,         /* frames: whole SSE frames, to be sent as they are; events */
    PLAN_ACTION_CALL,         /* id, call */
    PLAN_ACTION_CANCEL_CALL,  /* id */
    PLAN_ACTION_SET_TIMER,    /* id, delay_ms */
    PLAN_ACTION_CANCEL_TIMER, /* id */
    PLAN_ACTION_FINISH,       /* last; every timer, and every call not detached, has ended */
};

struct plan_action {
    enum plan_action_kind kind;
    uint64_t id;
    struct span frames;
    const json_t *events; /* the same frames as values: an array of {event, data} */
    struct plan_call call;
    uint64_t delay_ms;
};

#endif
