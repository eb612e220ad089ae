/*
 * Each object here starts with its libuv handle. libuv closes handles on a later turn, so freeing
 * an object only silences it; the close callback returns the memory.
 */
#include "src/net/loop_internal.h"

#include <signal.h>
#include <stdio.h>
#include <sys/queue.h>
#include <sys/resource.h>

#include "src/base/mem.h"

/*
 * Timers with no delay wait in `due`, not in libuv: version 1.44 fires one that restarts itself
 * again and again without ever looking at the sockets.
 */
struct loop {
    uv_loop_t uv;
    uv_idle_t each_turn; /* active while anything is due */
    TAILQ_HEAD(, timer) due;
    uint64_t turn;
};

struct timer {
    uv_timer_t handle;
    struct loop *loop;
    TAILQ_ENTRY(timer) link;
    uint64_t due_turn; /* 0 unless it is in loop->due */
    loop_callback *fired;
    void *arg;
};

struct signal_watch {
    uv_signal_t handle;
    loop_callback *caught;
    void *arg;
};

struct fd_watch {
    uv_poll_t handle;
    int fd;
    fd_watch_callback *ready;
    void *arg;
};

/* These calls fail only through a bug, or with no descriptor left to start on. */
static void require(int status, const char *what)
{
    if (status < 0) {
        fprintf(stderr, "%s: %s\n", what, uv_strerror(status));
        abort();
    }
}

static void free_closed(uv_handle_t *handle)
{
    free(handle);
}

static void close_and_free(void *object)
{
    if (object)
        uv_close(object, free_closed);
}

struct loop *loop_new(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
    signal(SIGPIPE, SIG_IGN);
    struct loop *loop = mem_alloc(sizeof *loop);
    require(uv_loop_init(&loop->uv), "starting the event loop");
    require(uv_idle_init(&loop->uv, &loop->each_turn), "starting the event loop");
    loop->each_turn.data = loop;
    TAILQ_INIT(&loop->due);
    return loop;
}

void loop_free(struct loop *loop)
{
    if (!loop)
        return;
    uv_close((uv_handle_t *)&loop->each_turn, NULL);
    /* A stop that is still pending uses up the first run; the second closes the handles. */
    uv_run(&loop->uv, UV_RUN_NOWAIT);
    uv_run(&loop->uv, UV_RUN_NOWAIT);
    require(uv_loop_close(&loop->uv), "the loop was freed before something that lives on it");
    free(loop);
}

uv_loop_t *loop_uv(struct loop *loop)
{
    return &loop->uv;
}

void loop_run(struct loop *loop)
{
    uv_run(&loop->uv, UV_RUN_DEFAULT);
}

void loop_stop(struct loop *loop)
{
    uv_stop(&loop->uv);
}

uint64_t loop_now_ms(struct loop *loop)
{
    uv_update_time(&loop->uv);
    return uv_now(&loop->uv);
}

struct timer *timer_new(struct loop *loop, loop_callback *fired, void *arg)
{
    struct timer *timer = mem_alloc(sizeof *timer);
    require(uv_timer_init(&loop->uv, &timer->handle), "making a timer");
    timer->loop = loop;
    timer->fired = fired;
    timer->arg = arg;
    return timer;
}

static void on_timer(uv_timer_t *handle)
{
    struct timer *timer = (struct timer *)handle;
    timer->fired(timer->arg);
}

static void on_turn(uv_idle_t *handle)
{
    struct loop *loop = handle->data;
    loop->turn++;
    for (struct timer *timer; (timer = TAILQ_FIRST(&loop->due)) && timer->due_turn == loop->turn;) {
        timer_stop(timer);
        timer->fired(timer->arg);
    }
    if (TAILQ_EMPTY(&loop->due))
        uv_idle_stop(handle);
}

void timer_start(struct timer *timer, uint64_t delay_ms)
{
    struct loop *loop = timer->loop;
    if (!delay_ms && timer->due_turn)
        return;
    timer_stop(timer);
    if (delay_ms) {
        /* The loop's clock stands still within a turn, and a long turn would shorten the delay. */
        uv_update_time(&loop->uv);
        require(uv_timer_start(&timer->handle, on_timer, delay_ms, 0), "starting a timer");
        return;
    }
    timer->due_turn = loop->turn + 1;
    TAILQ_INSERT_TAIL(&loop->due, timer, link);
    uv_idle_start(&loop->each_turn, on_turn);
}

void timer_stop(struct timer *timer)
{
    if (timer->due_turn)
        TAILQ_REMOVE(&timer->loop->due, timer, link);
    timer->due_turn = 0;
    uv_timer_stop(&timer->handle);
}

void timer_free(struct timer *timer)
{
    if (timer)
        timer_stop(timer);
    close_and_free(timer);
}

static void on_signal(uv_signal_t *handle, int number)
{
    struct signal_watch *watch = (struct signal_watch *)handle;
    (void)number;
    watch->caught(watch->arg);
}

struct signal_watch *signal_watch_new(struct loop *loop, int number, loop_callback *caught,
                                      void *arg)
{
    struct signal_watch *watch = mem_alloc(sizeof *watch);
    watch->caught = caught;
    watch->arg = arg;
    require(uv_signal_init(&loop->uv, &watch->handle), "watching a signal");
    require(uv_signal_start(&watch->handle, on_signal, number), "watching a signal");
    return watch;
}

void signal_watch_free(struct signal_watch *watch)
{
    close_and_free(watch);
}

struct fd_watch *fd_watch_new(struct loop *loop, int fd, fd_watch_callback *ready, void *arg)
{
    struct fd_watch *watch = mem_alloc(sizeof *watch);
    watch->fd = fd;
    watch->ready = ready;
    watch->arg = arg;
    require(uv_poll_init(&loop->uv, &watch->handle, fd), "watching a descriptor");
    return watch;
}

static void on_fd(uv_poll_t *handle, int status, int events)
{
    struct fd_watch *watch = (struct fd_watch *)handle;
    watch->ready(watch->arg, watch->fd,
                 status < 0 ? UV_READABLE | UV_WRITABLE | UV_DISCONNECT : events);
}

void fd_watch_set(struct fd_watch *watch, int events)
{
    require(uv_poll_start(&watch->handle, events, on_fd), "watching a descriptor");
}

void fd_watch_free(struct fd_watch *watch)
{
    close_and_free(watch);
}
