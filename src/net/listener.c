#include "src/net/listener.h"

#include <errno.h>
#include <netdb.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define LISTEN_BACKLOG 4096

/* Returns a listening socket, or -1 with errno set. */
static int listen_on(const struct addrinfo *address)
{
    int fd = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0)
        return -1;
    setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(fd, address->ai_addr, address->ai_addrlen) == 0 && listen(fd, LISTEN_BACKLOG) == 0)
        return fd;
    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

int listener_open(const char *host, int port, struct error *error)
{
    host = host ? host : "127.0.0.1";
    struct addrinfo *address = NULL;
    char service[16];
    snprintf(service, sizeof service, "%d", port);
    int status =
        port < 0 || port > UINT16_MAX
            ? EAI_SERVICE
            : getaddrinfo(host, service, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &address);
    int fd = status ? -1 : listen_on(address);
    if (fd < 0)
        error_set(error, "cannot listen on %s port %d: %s", host, port,
                  status ? gai_strerror(status) : strerror(errno));
    if (address)
        freeaddrinfo(address);
    return fd;
}

int listener_port(int fd)
{
    union {
        struct sockaddr_in6 v6;
        struct sockaddr_in v4;
        struct sockaddr any;
    } address = {0};
    getsockname(fd, &address.any, &(socklen_t){sizeof address});
    return ntohs(address.any.sa_family == AF_INET6 ? address.v6.sin6_port : address.v4.sin_port);
}
