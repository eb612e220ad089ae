/*
 * One start of the program under test, with the port and the scratch folder that are its alone.
 * How it is called is its front's business (front.h), and its mocks are its owner's (testbed.h).
 *
 * One that is running already has no process here, and no folder or log. To start it is to find it
 * healthy. To stop it is to refuse its LLM requests for a while, so that what it was doing ends,
 * and then to see that it is still there.
 */
#ifndef TARGET_TARGET_H
#define TARGET_TARGET_H

#include "harness/target/front.h"
#include "harness/target/port.h"
#include "src/net/child.h"
#include "src/net/http_client.h"

#define TARGET_START_TIMEOUT_MS 30000
#define TARGET_STOP_TIMEOUT_MS 5000
#define TARGET_DRAIN_MS 250
#define TARGET_MAX_EARLY_PROBES 8
#define TARGET_MAX_LOG_BYTES (32 * 1024 * 1024) /* past this, the older half is dropped */

struct target_file;

/* What all the targets of a run have in common. It must outlive them. */
struct target_launch {
    struct loop *loop;
    const struct front *front;
    const char *command;
    const char *api_key, *llm_key;
    double timeout_scale;
    const char *url;                /* of a target that is running already; else NULL */
    int llm_port;                   /* where that one expects its LLM */
    struct child_spares *spares;    /* may be NULL */
    const struct target_file *file; /* NULL for a gateway that options describe */
    bool passes_keys;               /* the user's real ones, which only a recording may do */
};

enum target_state {
    TARGET_STARTING,
    TARGET_READY,
    TARGET_STOPPING,

    /* From here on, no process is left. */
    TARGET_EXITED,  /* unasked, with `status` */
    TARGET_SILENT,  /* it never became ready */
    TARGET_OUSTED,  /* another program listens at its port */
    TARGET_STOPPED, /* when asked, with `status` */
    TARGET_KILLED,  /* it did not end when asked */
};

/* The owner may read the first group. */
struct target {
    enum target_state state;
    int status;
    int stop_signal; /* the last SIGTERM or SIGINT that it was sent; 0 for none */
    json_t *setup;
    const struct front *front;
    json_t *addresses;          /* as it was given them, and its own `port` */
    struct http_client *client; /* NULL once it has been asked to stop */
    char *url;
    char *entry;       /* that, and the file's `path`: what `assay check` would be given */
    char *ready_path;  /* NULL if it is no server */
    char *command;     /* with the addresses in place */
    json_t *variables; /* what its environment has beyond ours */
    json_t *stand_ins; /* those of them that hide the user's secrets */
    void *front_state;
    uint64_t start_ms; /* how long it took to become ready */
    char *folder;      /* scratch, and absolute */
    char *work;        /* its working directory */

    const struct target_launch *launch;
    struct port port;
    pid_t stranger; /* for TARGET_OUSTED */
    struct child *child;
    struct timer *deadline, *next_probe;
    uint64_t launched_ms;
    bool is_probing;
    int early_probes;        /* those that its output has brought forward */
    struct error last_probe; /* why it was not yet ready */
    struct buf log;
    size_t log_dropped; /* bytes */
    loop_callback *changed;
    void *arg;
};

/* A wait of the runner's, scaled. */
uint64_t target_scale_ms(const struct target_launch *launch, uint64_t wait_ms);

/* A new object {llm: {url, origin}}. A target's addresses may also have `agents` and `services`. */
json_t *target_addresses(const char *llm_url);

/*
 * `setup` may be NULL. `changed` comes after each change of state and each output, and must not
 * free the target. One that is no server is ready at once, and its front runs `command` for each
 * call.
 */
struct target *target_start(const struct target_launch *launch, const json_t *setup,
                            const json_t *addresses, loop_callback *changed, void *arg,
                            struct error *error);

/* Gives a target that is ready to another owner, whose launch describes the same program. */
void target_hand_over(struct target *target, const struct target_launch *launch,
                      loop_callback *changed, void *arg);

/* Returns once the signal has arrived. It does nothing to a target that has ended. */
void target_signal(struct target *target, int number);

/*
 * Sends SIGTERM unless it has a stop_signal already, and kills it if it has not ended in time.
 * Calls on `client` must have ended.
 */
void target_stop(struct target *target);

/* Kills it if need be, and removes its folder. */
void target_free(struct target *target);

bool target_has_ended(const struct target *target);

/* Whether it was told to stop, and did: with status 0, or by that very signal. */
bool target_stopped_well(const struct target *target);

/* Whether it was ended by a signal, and not by its own choice. */
bool target_crashed(const struct target *target);

/* Appends how it ended, to follow "the target ": "exited with status 1". */
void target_describe_end(const struct target *target, struct buf *out);

/* Adds to `aliases` its folders and its address, each to what a recording calls it. */
void target_add_aliases(const struct target *target, json_t *aliases);

/* Starts a GET of the path that shows it to be ready, on `client`. */
struct http_call *target_probe(struct target *target,
                               void (*on_end)(void *arg, const struct http_reply *reply),
                               void *arg);

void target_add_to_log(struct target *target, struct span bytes);

/* Brings the log up to date. Its pipe and its sockets are otherwise read in no fixed order. */
void target_catch_up_log(struct target *target);

/* How much it has printed so far; and what it has printed since then, as far as that is kept. */
size_t target_log_position(const struct target *target);
struct span target_log_since(const struct target *target, size_t position);

/* Whether all of that is kept. */
bool target_has_log_since(const struct target *target, size_t position);

#endif
