/*
 * A shell command, with everything that it starts, as one thing that can be stopped.
 *
 * The command runs under a small keeper process that adopts its orphans. When the command ends,
 * when the child is freed, or when this process dies in any way at all, the keeper kills every
 * descendant, those that left for a session of their own included.
 */
#ifndef NET_CHILD_H
#define NET_CHILD_H

#include "src/base/buf.h"
#include "src/base/error.h"
#include "src/net/loop.h"
#include "src/net/process.h"

/* A word made of these means itself to the shell. */
#define CHILD_PLAIN_CHARACTERS                                                                     \
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@"

struct child;

/*
 * Keepers whose children have been freed, waiting for the next. They save a fork for each
 * command. All zeros is empty. It must outlive the children that are given it.
 */
struct child_spares {
    struct keeper *keepers;
    size_t count;
};

void child_spares_release(struct child_spares *spares);

struct child_options {
    const char *command;      /* for sh -c; "exec /plain/path" alone needs no shell */
    const char *folder;       /* its working directory; NULL for ours */
    char *const *environment; /* the whole of it, as NAME=VALUE ending with NULL; NULL for ours */

    /* Optional: an absolute path that the keeper removes if this process dies before it can. */
    const char *scratch_folder;
    struct child_spares *spares; /* optional */
    uint64_t grace_ms;           /* how long what the command leaves running has to end by itself */

    /* Standard output and error, mixed as they come. Standard input is empty. */
    void (*on_output)(void *arg, struct span bytes);

    /* Comes once, after the last output. `status` is the exit code, or 128 plus the signal. */
    void (*on_exit)(void *arg, int status);
    void *arg;
};

struct child *child_start(struct loop *loop, const struct child_options *options,
                          struct error *error);

/*
 * Sends a signal to the programs that the command runs. The shell that stands in front of them is
 * spared, so that on_exit reports how the program itself chose to end.
 */
void child_signal(struct child *child, int number);

/* Returns once the signals that were sent have reached the programs. */
void child_await_signals(struct child *child);

/* Appends the output that has been written by now, but that on_output has yet to be given. */
void child_take_output(struct child *child, struct buf *out);

/* The process from which the command and all that it started descend; 0 if there is none left. */
pid_t child_root(const struct child *child);

/* What the command and all that it started are using now. All zeros once it has ended. */
struct process_usage child_usage(const struct child *child);

/* Kills what is still running and waits until it is gone. No callback follows. */
void child_free(struct child *child);

#endif
