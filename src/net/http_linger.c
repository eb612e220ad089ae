/*
 * Closing a socket that has unread bytes sends a reset, which can wipe out a reply that the client
 * has yet to read. So a connection that ends in the middle of a request is read for a while longer.
 */
#include "src/net/http_server_internal.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

struct http_linger {
    LIST_ENTRY(http_linger) link;
    int fd;
    struct fd_watch *watch;
    struct timer *limit;
};

static void stop(void *arg)
{
    struct http_linger *linger = arg;
    LIST_REMOVE(linger, link);
    timer_free(linger->limit);
    fd_watch_free(linger->watch);
    close(linger->fd);
    free(linger);
}

static void discard(void *arg, int fd, int events)
{
    char bytes[64 * 1024];
    (void)events;
    ssize_t size = recv(fd, bytes, sizeof bytes, MSG_DONTWAIT);
    if (size == 0 || (size < 0 && errno != EAGAIN))
        stop(arg);
}

void http_linger_start(struct http_server *server, int fd)
{
    int own_fd = fcntl(fd, F_DUPFD_CLOEXEC, 0);
    if (own_fd < 0)
        return;
    struct http_linger *linger = mem_alloc(sizeof *linger);
    linger->fd = own_fd;
    linger->watch = fd_watch_new(server->loop, own_fd, discard, linger);
    linger->limit = timer_new(server->loop, stop, linger);
    LIST_INSERT_HEAD(&server->lingering, linger, link);
    fd_watch_set(linger->watch, UV_READABLE);
    timer_start(linger->limit, server->limits.linger_ms);
}

void http_linger_stop_all(struct http_server *server)
{
    for (struct http_linger *linger = LIST_FIRST(&server->lingering), *next; linger;
         linger = next) {
        next = LIST_NEXT(linger, link);
        stop(linger);
    }
}
