/* What can be told about an address without dialling it. */
#ifndef NET_ADDRESS_H
#define NET_ADDRESS_H

#include <stdbool.h>
#include <sys/socket.h>

/* In 169.254.0.0/16, also when mapped into IPv6, or in fe80::/10. */
bool address_is_link_local(const struct sockaddr *address);

/*
 * The host that the HTTP client would dial for `url`, for the caller to free; NULL if there is
 * none. It is in lower case with no brackets, and an address is in its usual form: 0x7f.1 is
 * 127.0.0.1.
 */
char *address_host_of_url(const char *url);

/*
 * Where a redirect from `url` to `location` leads, for the caller to free; NULL unless that is the
 * same scheme, host and port. A server behind a proxy that ends TLS calls itself http, so for
 * https://HOST the location http://HOST counts too. The result has the scheme and user of `url`.
 */
char *address_within_origin(const char *url, const char *location);

/* Whether `host`, from address_host_of_url, is a link-local address. A name never is. */
bool address_host_is_link_local(const char *host);

/* Whether `host`, from address_host_of_url, is localhost, ::1 or in 127.0.0.0/8. */
bool address_host_is_loopback(const char *host);

/*
 * Whether such a host looks reachable from the internet: no loopback, private or link-local
 * address, no name of one label, and none in a domain kept for local use. Nothing is resolved.
 */
bool address_host_is_public(const char *host);

#endif
