/*
 * A target with a recording proxy on each of its sides:
 *
 *     client -> proxy -> target -> proxy -> LLM
 *                               -> proxy -> agent or service, for each (peers.h)
 *
 * A gateway's client is the user's. Any other target is sent the user's messages (sender.h).
 *
 * Nothing that passes touches the disk. An LLM request does not say which call it serves, so calls
 * are admitted one at a time, and what the target sends while one runs, or soon after, belongs to
 * it.
 */
#ifndef RECORD_RECORDER_H
#define RECORD_RECORDER_H

#include "harness/record/proxy.h"
#include "harness/record/sender.h"

#define RECORDER_PATIENCE_MS 60000

/* Bindu's gateway 0.1.0 drops the frames that it has not yet sent when its LLM's stream ends. */
#define RECORDER_LLM_LINGER_MS 50

struct recorder;

/* What these point to must outlive the recorder. The callbacks must not free it. */
struct recorder_options {
    struct target_launch launch;
    const char *llm_url;
    const json_t *live_peers; /* which peers_check accepts; may be NULL */
    int port;                 /* the client's; 0 picks a free one */
    struct redactor *redactor;
    bool keeps_addresses; /* the target is handed its peers' own */
    uint64_t late_ms;     /* how long what a command leaves running may go on */

    void (*on_ready)(void *arg, const char *url);     /* NULL if it waits for recorder_send */
    void (*on_broken)(void *arg, const char *reason); /* lines; the target is gone */
    void (*on_passed)(void *arg, const char *summary);
    void (*on_answered)(void *arg); /* the client has had a reply, so a plan may have ended */
    sender_callback *on_reply;      /* after recorder_send */
    void (*on_trouble)(void *arg, enum proxy_trouble trouble, const char *message);
    void *arg;
};

/* What was recorded, secrets included. A party is "llm", the front's noun, or a peer's name. */
struct tape {
    const struct front *front;
    struct fixture traffic; /* in order of arrival */
    json_t *peers;          /* from peers_describe */
    json_t *setup;          /* what the target was started with */
    json_t *aliases;        /* the run's addresses and folders, to what stands for each */
};

void tape_release(struct tape *tape);

/* `setup` is from workdir_read, or empty. */
struct recorder *recorder_new(const struct recorder_options *options, const json_t *setup,
                              struct error *error);

/* As sender_send. */
void recorder_send(struct recorder *recorder, struct span text);

/*
 * A target may work on after its reply. `quiet` comes once, from the loop, when no POST to the LLM
 * or a peer is open and nothing has passed for `quiet_ms`; or RECORDER_PATIENCE_MS after that, if
 * it never rests. It comes at once for a target that is no server, or that has a call open.
 * Returns whether there is anything to wait for.
 */
bool recorder_await_quiet(struct recorder *recorder, uint64_t quiet_ms, loop_callback *quiet);

/* Fills an empty tape with what has passed so far. Its traffic is borrowed, as by proxy_lend. */
void recorder_lend(const struct recorder *recorder, struct tape *tape);

/* Ends the target, frees the recorder, and fills an empty tape. */
void recorder_finish(struct recorder *recorder, struct tape *tape);

#endif
