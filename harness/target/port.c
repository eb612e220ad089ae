#include "harness/target/port.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "src/base/crypto.h"
#include "src/base/span.h"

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

/* Listeners */

enum column {
    COLUMN_ADDRESS = 1,
    COLUMN_STATE = 3,
    COLUMN_INODE = 9,
    COLUMN_COUNT,
};

#define STATE_LISTEN "0A"

/* `address` is hexadecimal, and ends with the IPv4 address if there is one in it. */
static bool takes_our_calls(const char *address, int number)
{
    char any[16], loopback[16];
    snprintf(any, sizeof any, "%08X:%04X", (unsigned)INADDR_ANY, (unsigned)number);
    snprintf(loopback, sizeof loopback, "%08X:%04X", htonl(INADDR_LOOPBACK), (unsigned)number);
    return span_ends_with(span_of(address), any) || span_ends_with(span_of(address), loopback);
}

static pid_t find_stranger_with(unsigned long inode, pid_t root)
{
    pid_t holder = process_find_outsider_with_socket(root, inode);
    return holder && !process_is_contained(holder) ? holder : 0;
}

/* Returns whether the table has a listener at the port. Listeners come first, after a heading. */
static bool search_table(const char *path, int number, pid_t root, pid_t *stranger)
{
    FILE *table = fopen(path, "re");
    if (!table)
        return false;
    bool has_listener = false;
    char line[256];
    for (int row = 0; !*stranger && fgets(line, sizeof line, table); row++) {
        char *columns[COLUMN_COUNT], *rest = line;
        for (int i = 0; i < COLUMN_COUNT; i++)
            columns[i] = strtok_r(i == 0 ? line : NULL, " ", &rest);
        if (row == 0)
            continue;
        if (!columns[COLUMN_INODE] || strcmp(columns[COLUMN_STATE], STATE_LISTEN) != 0)
            break;
        if (takes_our_calls(columns[COLUMN_ADDRESS], number)) {
            has_listener = true;
            *stranger = find_stranger_with(strtoul(columns[COLUMN_INODE], NULL, 10), root);
        }
    }
    fclose(table);
    return has_listener;
}

pid_t port_find_stranger(const struct port *port, pid_t root)
{
    pid_t stranger = 0;
    if (!search_table("/proc/net/tcp", port->number, root, &stranger))
        search_table("/proc/net/tcp6", port->number, root, &stranger);
    return stranger;
}
