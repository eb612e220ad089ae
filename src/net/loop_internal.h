/* What the rest of src/net needs from the loop, and nothing above it may use. */
#ifndef NET_LOOP_INTERNAL_H
#define NET_LOOP_INTERNAL_H

#include <uv.h>

#include "src/net/loop.h"

uv_loop_t *loop_uv(struct loop *loop);

/* Watches a descriptor, which must stay open until the watch is freed. */
struct fd_watch;

/* `events` is a set of UV_READABLE, UV_WRITABLE and UV_DISCONNECT; an error sets them all. */
typedef void fd_watch_callback(void *arg, int fd, int events);

struct fd_watch *fd_watch_new(struct loop *loop, int fd, fd_watch_callback *ready, void *arg);
void fd_watch_set(struct fd_watch *watch, int events);
void fd_watch_free(struct fd_watch *watch);

#endif
