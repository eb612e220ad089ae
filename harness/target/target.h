/*
 * One start of the gateway under test, with the mock LLM, the port and the scratch folder that are
 * its alone. A gateway that has been replaced can therefore reach nothing of its successor's.
 *
 * One that is running already has no process here, and no folder or log. To start it is to find it
 * healthy. To stop it is to refuse its LLM requests for a while, so that what it was doing ends,
 * and then to see that it is still there.
 */
#ifndef TARGET_TARGET_H
#define TARGET_TARGET_H

#include "harness/target/port.h"
#include "mocks/llm/llm.h"
#include "src/net/child.h"
#include "src/net/http_client.h"

#define GATEWAY_START_TIMEOUT_MS 30000
#define GATEWAY_STOP_TIMEOUT_MS 5000
#define GATEWAY_DRAIN_MS 250
#define GATEWAY_MAX_EARLY_PROBES 8
#define GATEWAY_MAX_LOG_BYTES (32 * 1024 * 1024) /* past this, the older half is dropped */

/* What all the gateways of a run have in common. It must outlive them. */
struct gateway_launch {
    struct loop *loop;
    const char *command;
    const char *api_key, *llm_key;
    double timeout_scale;
    const char *url;             /* of a gateway that is running already; else NULL */
    int llm_port;                /* where that one expects its LLM */
    struct child_spares *spares; /* may be NULL */
};

enum gateway_state {
    GATEWAY_STARTING,
    GATEWAY_READY,
    GATEWAY_STOPPING,

    /* From here on, no process is left. */
    GATEWAY_EXITED,  /* unasked, with `status` */
    GATEWAY_SILENT,  /* it never answered /health */
    GATEWAY_OUSTED,  /* another program listens at its port */
    GATEWAY_STOPPED, /* when asked, with `status` */
    GATEWAY_KILLED,  /* it did not end when asked */
};

/* The owner may read the first group. */
struct gateway {
    enum gateway_state state;
    int status;
    int stop_signal; /* the last SIGTERM or SIGINT that it was sent; 0 for none */
    json_t *setup;
    struct mock_llm *llm;
    struct http_client *client; /* NULL once it has been asked to stop */
    char *url;

    const struct gateway_launch *launch;
    struct port port;
    pid_t stranger; /* for GATEWAY_OUSTED */
    char *folder;
    struct child *child;
    struct timer *deadline, *next_probe;
    bool is_probing;
    int early_probes;        /* those that its output has brought forward */
    struct error last_probe; /* why it was not yet ready */
    struct buf log;
    size_t log_dropped; /* bytes */
    loop_callback *changed;
    void *arg;
};

/* A wait of the runner's, scaled. */
uint64_t gateway_scale_ms(const struct gateway_launch *launch, uint64_t wait_ms);

/* `changed` comes after each change of state and each output, and must not free the gateway. */
struct gateway *gateway_start(const struct gateway_launch *launch, const json_t *setup,
                              loop_callback *changed, void *arg, struct error *error);

/* Returns once the signal has arrived. It does nothing to a gateway that has ended. */
void gateway_signal(struct gateway *gateway, int number);

/*
 * Sends SIGTERM unless it has a stop_signal already, and kills it if it has not ended in time.
 * Calls on `client` must have ended.
 */
void gateway_stop(struct gateway *gateway);

/* Kills it if need be, and removes its folder. */
void gateway_free(struct gateway *gateway);

bool gateway_has_ended(const struct gateway *gateway);

/* Whether it was told to stop, and did: with status 0, or by that very signal. */
bool gateway_stopped_well(const struct gateway *gateway);

/* Whether it was ended by a signal, and not by its own choice. */
bool gateway_crashed(const struct gateway *gateway);

/* Appends how it ended, to follow "the gateway ": "exited with status 1". */
void gateway_describe_end(const struct gateway *gateway, struct buf *out);

/* Starts a GET /health on `client`. */
struct http_call *gateway_call_health(struct gateway *gateway,
                                      void (*on_end)(void *arg, const struct http_reply *reply),
                                      void *arg);

/* Brings the log up to date. Its pipe and its sockets are otherwise read in no fixed order. */
void gateway_catch_up_log(struct gateway *gateway);

/* Writes `files`, which maps a path to its text or to null, in its working directory. */
bool gateway_change_files(const struct gateway *gateway, const json_t *files, struct error *error);

/* How much it has printed so far; and what it has printed since then, as far as that is kept. */
size_t gateway_log_position(const struct gateway *gateway);
struct span gateway_log_since(const struct gateway *gateway, size_t position);

/* Whether all of that is kept. */
bool gateway_has_log_since(const struct gateway *gateway, size_t position);

#endif
