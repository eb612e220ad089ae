/*
 * PEM files for TLS: a certificate with its key, a CA, or both. Host names are always checked.
 *
 * The files are looked at again for each new connection, so a renewed certificate is used at once.
 * A pair that does not load or match, as in the middle of a renewal, leaves the old one in use.
 */
#ifndef NET_TLS_H
#define NET_TLS_H

#include "src/base/error.h"

#define TLS_MAX_FILE_BYTES (1024 * 1024)

struct tls_files;

/* Any path may be NULL, but `certificate` and `key` go together. The error names the file. */
struct tls_files *tls_files_new(const char *certificate, const char *key, const char *ca,
                                struct error *error);
void tls_files_free(struct tls_files *files);

#endif
