/* What the server and the client take from a set of TLS files. */
#ifndef NET_TLS_INTERNAL_H
#define NET_TLS_INTERNAL_H

#include <gnutls/gnutls.h>

#include "src/base/buf.h"
#include "src/net/tls.h"

/* For a server. Debian 12's GnuTLS would also agree to TLS 1.0 and 1.1. */
#define TLS_PRIORITIES "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"

/* The files as they were at one moment. A connection keeps its own through a renewal. */
struct tls_snapshot {
    struct buf certificate, key, ca; /* PEM; empty if there is no such file */
    gnutls_certificate_credentials_t credentials;
    gnutls_certificate_credentials_t for_dialling; /* with the system's roots; made on first use */
    size_t references;
};

/* Returns a reference to the newest contents that were good. */
struct tls_snapshot *tls_snapshot_take(struct tls_files *files);
void tls_snapshot_drop(struct tls_snapshot *snapshot);

/* Sets up a server's session before its handshake. The snapshot must outlive the session. */
void tls_snapshot_serve(const struct tls_snapshot *snapshot, gnutls_session_t session,
                        bool require_client_cert);

/* The same for a client's, which checks the server's certificate. `host` must outlive it too. */
void tls_snapshot_dial(struct tls_snapshot *snapshot, gnutls_session_t session, const char *host);

/* A session that never blocks. `end` is GNUTLS_SERVER or GNUTLS_CLIENT. */
gnutls_session_t tls_session_new(unsigned end, const char *priorities);

#endif
