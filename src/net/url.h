/*
 * URLs and percent-encoding. libcurl does the reading, so what is judged here is what would be
 * dialled. Nothing here does I/O, and so the planner may use it. A char * is the caller's to free.
 */
#ifndef NET_URL_H
#define NET_URL_H

#include "src/base/buf.h"

/* Whether it is http:// or https://, in any case, and then a valid host and port. */
bool url_is_http(const char *url);

/* Whether it is such a URL with its scheme in lower case, and has no user, query or fragment. */
bool url_is_plain(const char *url);

/*
 * The host, or NULL. It is in lower case with no brackets, and an address is in its usual form:
 * 0x7f.1 is 127.0.0.1.
 */
char *url_host(const char *url);

/* "scheme://host:port" in one spelling, to compare. NULL unless it is http(s) and has no user. */
char *url_origin(const char *url);

/* Its scheme, its host and any port that it names, which hold no credential; or NULL. */
char *url_for_log(const char *url);

/*
 * Where a redirect from `url` to `location` leads; NULL unless that is the same scheme, host and
 * port. A server behind a proxy that ends TLS calls itself http, so for https://HOST the location
 * http://HOST counts too. The result has the scheme and user of `url`.
 */
char *url_within_origin(const char *url, const char *location);

/*
 * Cuts any text where a URL's parts would end, and judges nothing. This is for the bytes as they
 * were written, which libcurl does not keep: an origin to find in a recording, or the path of a
 * card's URL whose host is nonsense. origin, path and query, joined, are all but the fragment.
 * NULL gives absent spans.
 */
struct url_slices {
    struct span origin;    /* "https://user@host:port"; empty if the text has no scheme */
    struct span authority; /* the end of that: "user@host:port" */
    struct span path;
    struct span query; /* with its "?" */
};

struct url_slices url_slice(const char *url);

/* Appends `text` with %XX for all but letters, digits and "-._~". */
void url_add_escaped(struct buf *out, struct span text);

/* Appends `text` with a byte for each %XX. A bad escape stays as it is. */
void url_add_unescaped(struct buf *out, struct span text);

#endif
