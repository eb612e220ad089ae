/* A listening TCP socket, for the servers of this folder. */
#ifndef NET_LISTENER_H
#define NET_LISTENER_H

#include "src/base/error.h"

/* Returns a socket that does not block, or -1. A NULL `host` is 127.0.0.1; port 0 is any. */
int listener_open(const char *host, int port, struct error *error);
int listener_port(int fd);

#endif
