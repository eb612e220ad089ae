#include "harness/target/port.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "src/base/crypto.h"

#define LOWEST_PORT 10240 /* above those of most services */
#define ATTEMPTS 1000

struct range {
    long first, last;
};

static struct range ephemeral_range(void)
{
    struct range range = {32768, 65535}; /* covers the defaults of the common systems */
    FILE *file = fopen("/proc/sys/net/ipv4/ip_local_port_range", "r");
    if (!file)
        return range;
    char line[32], *rest;
    if (fgets(line, sizeof line, file)) {
        range.first = strtol(line, &rest, 10);
        range.last = strtol(rest, NULL, 10);
    }
    fclose(file);
    return range;
}

/* Returns the socket, or -1 with errno set. */
static int bind_loopback(int type, int number)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons((uint16_t)number)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int fd = socket(AF_INET, type, 0);
    if (fd < 0 || bind(fd, (struct sockaddr *)&address, sizeof address) == 0)
        return fd;
    close(fd);
    return -1;
}

bool port_reserve_number(struct port *port, int number)
{
    int claim_fd = bind_loopback(SOCK_DGRAM, number);
    if (claim_fd < 0)
        return false;
    int trial_fd = bind_loopback(SOCK_STREAM, number);
    if (trial_fd < 0) {
        close(claim_fd);
        return false;
    }
    close(trial_fd);
    *port = (struct port){number, claim_fd};
    return true;
}

bool port_reserve(struct port *port, struct error *error)
{
    struct range ephemeral = ephemeral_range();
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        uint16_t number;
        crypto_random(&number, sizeof number);

        /* Some machines make every port ephemeral, and then a small risk is better than no run. */
        bool is_risky = number >= ephemeral.first && number <= ephemeral.last;
        if (number < LOWEST_PORT || (is_risky && attempt < ATTEMPTS / 2))
            continue;
        if (port_reserve_number(port, number))
            return true;
    }
    return error_set(error, "cannot find a free port on 127.0.0.1: %s", strerror(errno));
}

void port_release(struct port *port)
{
    if (port->number && port->claim_fd >= 0)
        close(port->claim_fd);
    *port = (struct port){0};
}

pid_t port_find_stranger(const struct port *port, pid_t root)
{
    struct process_listeners found = process_listeners_at(port->number);
    pid_t stranger = 0;
    bool has_ipv4 = false;
    for (size_t i = 0; !stranger && i < found.count; i++) {
        const struct process_listener *listener = &found.list[i];
        if (!listener->takes_loopback || (listener->is_ipv6 && has_ipv4))
            continue;
        has_ipv4 = !listener->is_ipv6;
        pid_t holder = process_find_outsider_with_socket(root, listener->inode);
        stranger = holder && !process_is_contained(holder) ? holder : 0;
    }
    free(found.list);
    return stranger;
}
