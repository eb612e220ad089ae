/* What can be told about an address without dialling it. */
#ifndef NET_ADDRESS_H
#define NET_ADDRESS_H

#include <stdbool.h>
#include <sys/socket.h>

/* In 169.254.0.0/16, also when mapped into IPv6, or in fe80::/10. */
bool address_is_link_local(const struct sockaddr *address);

/* Whether `host`, from url_host, is a link-local address. A name never is. */
bool address_host_is_link_local(const char *host);

/* Whether `host`, from url_host, is localhost, ::1 or in 127.0.0.0/8. */
bool address_host_is_loopback(const char *host);

/*
 * Whether such a host looks reachable from the internet: no loopback, private or link-local
 * address, no name of one label, and none in a domain kept for local use. Nothing is resolved.
 */
bool address_host_is_public(const char *host);

#endif
