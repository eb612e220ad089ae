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

struct child {
    pid_t keeper; /* 0 once it has been waited for */
    int control_fd;
    int output_fd; /* the keeper holds the other end, so this ends only when all is over */
    int status;    /* the command's; UNTOLD until the keeper has sent it */
    uv_poll_t poll;
    void (*on_output)(void *arg, struct span bytes);
    void (*on_exit)(void *arg, int status);
    void *arg;
};

static int wait_for_keeper(struct child *child)
{
    int status = 0;
    while (waitpid(child->keeper, &status, 0) < 0 && errno == EINTR)
        continue;
    child->keeper = 0;
    return keeper_exit_status(status);
}

/* Waits for the keeper's next message: an echo, or the status, which is its last. */
static void hear_keeper(struct child *child)
{
    int message;
    if (child->status == UNTOLD && keeper_receive(child->control_fd, &message) &&
        message != KEEPER_ECHO)
        child->status = message;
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
    int keeper_status = wait_for_keeper(child);
    hear_keeper(child);
    if (child->on_exit)
        child->on_exit(child->arg, child->status == UNTOLD ? keeper_status : child->status);
}

/* Returns 0 once the command is running, or else an errno. It closes the keeper's two files. */
static int fork_keeper(struct child *child, const struct child_options *options, int control_fd,
                       int output_fd)
{
    /* Our handlers would pass the keeper's signals on to our loop. */
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    child->keeper = fork();
    if (child->keeper == 0)
        keeper_main(options, control_fd, output_fd);
    int problem = errno;
    sigprocmask(SIG_SETMASK, &before, NULL);
    close(control_fd);
    close(output_fd);
    if (child->keeper < 0)
        return problem;

    if (!keeper_receive(child->control_fd, &problem))
        problem = ECHILD;
    if (problem)
        wait_for_keeper(child);
    return problem;
}

static int start_keeper(struct child *child, const struct child_options *options)
{
    uv_os_sock_t control[2];
    uv_file output[2];
    int problem = -uv_socketpair(SOCK_STREAM, 0, control, 0, 0);
    if (problem)
        return problem;
    child->control_fd = control[0];

    problem = -uv_pipe(output, UV_NONBLOCK_PIPE, 0);
    if (problem) {
        close(control[1]);
    } else {
        child->output_fd = output[0];
        problem = fork_keeper(child, options, control[1], output[1]);
        if (problem)
            close(output[0]);
    }
    if (problem)
        close(control[0]);
    return problem;
}

struct child *child_start(struct loop *loop, const struct child_options *options,
                          struct error *error)
{
    struct child *child = mem_alloc(sizeof *child);
    int problem = start_keeper(child, options);
    if (problem) {
        error_set(error, "cannot start a command in %s: %s",
                  options->folder ? options->folder : ".", strerror(problem));
        free(child);
        return NULL;
    }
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
    if (child->keeper)
        keeper_send(child->control_fd, number);
}

void child_await_signals(struct child *child)
{
    if (child->keeper && keeper_send(child->control_fd, KEEPER_ECHO))
        hear_keeper(child);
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

struct process_usage child_usage(const struct child *child)
{
    return child->keeper ? process_descendants_usage(child->keeper) : (struct process_usage){0};
}

static void on_closed(uv_handle_t *poll)
{
    free(poll->data);
}

void child_free(struct child *child)
{
    if (!child)
        return;
    if (child->keeper) {
        keeper_send(child->control_fd, KEEPER_QUIT);
        wait_for_keeper(child);
    }
    uv_close((uv_handle_t *)&child->poll, on_closed);
    close(child->output_fd);
    close(child->control_fd);
}
