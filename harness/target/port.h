/*
 * A loopback port for another program to listen on. Nothing can hold a port on its behalf, so the
 * port is kept from the two likely rivals in other ways: it lies outside the range from which the
 * system serves port 0 and outgoing connections, and every Assay claims the UDP port of the same
 * number first. That claim ends with its process.
 */
#ifndef TARGET_PORT_H
#define TARGET_PORT_H

#include "src/base/error.h"
#include "src/net/process.h"

/* `struct port port = {0}` holds none. */
struct port {
    int number;
    int claim_fd; /* -1 for a port that the user has fixed */
};

bool port_reserve(struct port *port, struct error *error);

/* Fails, with errno set, if this one is reserved or in use. */
bool port_reserve_number(struct port *port, int number);
void port_release(struct port *port);

/*
 * A process that listens at the port and does not descend from `root`; or 0. One in a container
 * does not count, since a daemon starts it on the command's behalf, and another user's cannot be
 * seen.
 */
pid_t port_find_stranger(const struct port *port, pid_t root);

#endif
