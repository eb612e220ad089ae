#include "src/net/child.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "src/net/keeper.h"
#include "src/net/loop_internal.h"

#define READ_BYTES (64 * 1024)
#define UNTOLD (-1)

struct keeper {
    pid_t pid; /* 0 once it has been waited for */
    int control_fd;
};

struct child {
    struct keeper keeper;
    struct child_spares *spares;
    int output_fd; /* the keeper holds the other end, so this ends only when all is over */
    int status;    /* the command's; UNTOLD until the keeper has sent it */
    uv_poll_t poll;
    void (*on_output)(void *arg, struct span bytes);
    void (*on_exit)(void *arg, int status);
    void *arg;
};

/* Keepers */

/* Returns 0 or an errno. */
static int fork_keeper(struct keeper *keeper)
{
    uv_os_sock_t control[2];
    int problem = -uv_socketpair(SOCK_STREAM, 0, control, 0, 0);
    if (problem)
        return problem;

    /* Our handlers would pass the keeper's signals on to our loop. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    *keeper = (struct keeper){fork(), control[0]};
    if (keeper->pid == 0)
        keeper_main(control[1]);
    problem = keeper->pid < 0 ? errno : 0;
    sigprocmask(SIG_SETMASK, &before, NULL);
    close(control[1]);
    if (problem)
        close(control[0]);
    return problem;
}

/* Ends a keeper that has no job, or has died, and returns its status. */
static int dismiss(struct keeper *keeper)
{
    int status = 0;
    shutdown(keeper->control_fd, SHUT_RDWR); /* a keeper just forked may still have a copy */
    close(keeper->control_fd);
    while (waitpid(keeper->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    keeper->pid = 0;
    return keeper_exit_status(status);
}

/* Returns 0 once the command is running, or else an errno, with the keeper dismissed. */
static int hand_over(struct keeper *keeper, const struct child_options *options, int output_fd)
{
    int problem;
    if (!keeper_send_job(keeper->control_fd, options, output_fd) ||
        !keeper_receive(keeper->control_fd, &problem))
        problem = ECHILD;
    if (problem)
        dismiss(keeper);
    return problem;
}

/* A spare may have been killed while it waited, so only a new keeper's word is final. */
static int start_job(struct keeper *keeper, const struct child_options *options, int output_fd)
{
    struct child_spares *spares = options->spares;
    if (spares && spares->count) {
        *keeper = spares->keepers[--spares->count];
        if (hand_over(keeper, options, output_fd) == 0)
            return 0;
    }
    int problem = fork_keeper(keeper);
    return problem ? problem : hand_over(keeper, options, output_fd);
}

static void retire(struct keeper *keeper, struct child_spares *spares)
{
    if (!spares) {
        dismiss(keeper);
        return;
    }
    spares->keepers = mem_resize(spares->keepers, spares->count + 1, sizeof *keeper);
    spares->keepers[spares->count++] = *keeper;
}

void child_spares_release(struct child_spares *spares)
{
    for (size_t i = 0; i < spares->count; i++)
        dismiss(&spares->keepers[i]);
    free(spares->keepers);
    *spares = (struct child_spares){0};
}

/* Children */

/* Waits for the keeper's next message, and notes a status. False if the keeper has died. */
static bool hear_keeper(struct child *child, int *message)
{
    if (keeper_receive(child->keeper.control_fd, message)) {
        child->status = *message >= 0 ? *message : child->status;
        return true;
    }
    int status = dismiss(&child->keeper);
    child->status = child->status == UNTOLD ? status : child->status;
    return false;
}

/* Sends a message that the keeper repeats, and waits for that. False if the keeper has died. */
static bool ask_keeper(struct child *child, int question)
{
    if (!child->keeper.pid)
        return false;
    keeper_send(child->keeper.control_fd, question);
    for (int answer; hear_keeper(child, &answer);) {
        if (answer == question)
            return true;
    }
    return false;
}

static void on_readable(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    struct child *child = poll->data;
    char bytes[READ_BYTES];
    ssize_t size = read(child->output_fd, bytes, sizeof bytes);
    if (size < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    if (size > 0) {
        if (child->on_output)
            child->on_output(child->arg, (struct span){bytes, (size_t)size});
        return;
    }

    uv_poll_stop(poll);
    int message;
    if (child->status == UNTOLD)
        hear_keeper(child, &message);
    if (child->on_exit)
        child->on_exit(child->arg, child->status);
}

/* Returns 0 or an errno. */
static int start(struct child *child, const struct child_options *options)
{
    uv_file output[2];
    int problem = -uv_pipe(output, UV_NONBLOCK_PIPE, 0);
    if (problem)
        return problem;
    child->output_fd = output[0];
    problem = start_job(&child->keeper, options, output[1]);
    close(output[1]);
    if (problem)
        close(output[0]);
    return problem;
}

struct child *child_start(struct loop *loop, const struct child_options *options,
                          struct error *error)
{
    struct child *child = mem_alloc(sizeof *child);
    int problem = start(child, options);
    if (problem) {
        error_set(error, "cannot start a command in %s: %s",
                  options->folder ? options->folder : ".", strerror(problem));
        free(child);
        return NULL;
    }
    child->spares = options->spares;
    child->status = UNTOLD;
    child->on_output = options->on_output;
    child->on_exit = options->on_exit;
    child->arg = options->arg;
    uv_poll_init(loop_uv(loop), &child->poll, child->output_fd);
    child->poll.data = child;
    uv_poll_start(&child->poll, UV_READABLE, on_readable);
    return child;
}

void child_signal(struct child *child, int number)
{
    if (child->keeper.pid)
        keeper_send(child->keeper.control_fd, number);
}

void child_await_signals(struct child *child)
{
    ask_keeper(child, KEEPER_ECHO);
}

/* It reads only what the pipe holds at first, so a program that never stops cannot keep it here. */
void child_take_output(struct child *child, struct buf *out)
{
    int waiting = 0;
    ioctl(child->output_fd, FIONREAD, &waiting);
    while (waiting > 0) {
        char bytes[READ_BYTES];
        ssize_t size = read(child->output_fd, bytes, sizeof bytes);
        if (size <= 0)
            return;
        buf_add(out, (struct span){bytes, (size_t)size});
        waiting -= (int)size;
    }
}

pid_t child_root(const struct child *child)
{
    return child->keeper.pid;
}

struct process_usage child_usage(const struct child *child)
{
    pid_t keeper = child->keeper.pid;
    return keeper ? process_descendants_usage(keeper) : (struct process_usage){0};
}

static void on_closed(uv_handle_t *poll)
{
    free(poll->data);
}

void child_free(struct child *child)
{
    if (!child)
        return;
    if (ask_keeper(child, KEEPER_FINISH))
        retire(&child->keeper, child->spares);
    uv_close((uv_handle_t *)&child->poll, on_closed);
    close(child->output_fd);
}
