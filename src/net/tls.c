/* libmicrohttpd speaks TLS through GnuTLS, so GnuTLS also judges whether the files are good. */
#include "src/net/tls_internal.h"

#include <arpa/inet.h>
#include <gnutls/x509.h>
#include <string.h>
#include <sys/stat.h>

#include "src/base/file.h"
#include "src/base/log.h"

struct tls_files {
    char *certificate, *key, *ca;
    char *stamp; /* of the files when they were last read, whether or not they were good */
    struct tls_snapshot *current;
};

static gnutls_datum_t datum_of(const struct buf *pem)
{
    return (gnutls_datum_t){(unsigned char *)pem->data, (unsigned)pem->size};
}

static bool load_pair(const struct tls_files *files, struct tls_snapshot *snapshot,
                      struct error *error)
{
    if (!file_read(files->certificate, TLS_MAX_FILE_BYTES, &snapshot->certificate, error) ||
        !file_read(files->key, TLS_MAX_FILE_BYTES, &snapshot->key, error))
        return false;
    gnutls_datum_t certificate = datum_of(&snapshot->certificate);
    gnutls_datum_t key = datum_of(&snapshot->key);
    int status = gnutls_certificate_set_x509_key_mem(snapshot->credentials, &certificate, &key,
                                                     GNUTLS_X509_FMT_PEM);
    return status >= 0 || error_set(error, "%s and %s are not a PEM certificate and its key: %s",
                                    files->certificate, files->key, gnutls_strerror(status));
}

static bool load_ca(const struct tls_files *files, struct tls_snapshot *snapshot,
                    struct error *error)
{
    if (!file_read(files->ca, TLS_MAX_FILE_BYTES, &snapshot->ca, error))
        return false;
    gnutls_datum_t ca = datum_of(&snapshot->ca);
    int count =
        gnutls_certificate_set_x509_trust_mem(snapshot->credentials, &ca, GNUTLS_X509_FMT_PEM);
    return count > 0 || error_set(error, "%s: holds no PEM certificate", files->ca);
}

static struct tls_snapshot *load(const struct tls_files *files, struct error *error)
{
    struct tls_snapshot *snapshot = mem_alloc(sizeof *snapshot);
    snapshot->references = 1;
    if (gnutls_certificate_allocate_credentials(&snapshot->credentials) < 0)
        mem_check(NULL);
    if ((!files->certificate || load_pair(files, snapshot, error)) &&
        (!files->ca || load_ca(files, snapshot, error)))
        return snapshot;
    tls_snapshot_drop(snapshot);
    return NULL;
}

/* Text that changes whenever one of the files is written or replaced. */
static char *stamp_of(const struct tls_files *files)
{
    const char *paths[] = {files->certificate, files->key, files->ca};
    struct buf stamp = {0};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct stat status;
        if (paths[i] && stat(paths[i], &status) == 0)
            buf_printf(&stamp, "%ju %jd %jd.%ld;", (uintmax_t)status.st_ino,
                       (intmax_t)status.st_size, (intmax_t)status.st_ctim.tv_sec,
                       status.st_ctim.tv_nsec);
    }
    return buf_take(&stamp);
}

struct tls_files *tls_files_new(const char *certificate, const char *key, const char *ca,
                                struct error *error)
{
    if (!certificate != !key) {
        error_set(error, "%s: a certificate and its key go together", key ? key : certificate);
        return NULL;
    }
    struct tls_files *files = mem_alloc(sizeof *files);
    *files = (struct tls_files){mem_strdup(certificate), mem_strdup(key), mem_strdup(ca)};
    files->stamp = stamp_of(files);
    files->current = load(files, error);
    if (files->current)
        return files;
    tls_files_free(files);
    return NULL;
}

void tls_files_free(struct tls_files *files)
{
    if (!files)
        return;
    tls_snapshot_drop(files->current);
    free(files->certificate);
    free(files->key);
    free(files->ca);
    free(files->stamp);
    free(files);
}

static void reload(struct tls_files *files)
{
    struct error error;
    struct tls_snapshot *fresh = load(files, &error);
    if (!fresh) {
        log_event(LOG_LEVEL_WARNING, "tls.kept", json_pack("{ss}", "error", error.message));
        return;
    }
    tls_snapshot_drop(files->current);
    files->current = fresh;
    log_event(LOG_LEVEL_INFO, "tls.reloaded", NULL);
}

struct tls_snapshot *tls_snapshot_take(struct tls_files *files)
{
    char *stamp = stamp_of(files);
    if (strcmp(stamp, files->stamp) != 0)
        reload(files);
    free(files->stamp);
    files->stamp = stamp;
    files->current->references++;
    return files->current;
}

void tls_snapshot_drop(struct tls_snapshot *snapshot)
{
    if (!snapshot || --snapshot->references)
        return;
    gnutls_certificate_free_credentials(snapshot->credentials);
    if (snapshot->for_dialling)
        gnutls_certificate_free_credentials(snapshot->for_dialling);
    buf_release(&snapshot->certificate);
    buf_release(&snapshot->key);
    buf_release(&snapshot->ca);
    free(snapshot);
}

void tls_snapshot_serve(const struct tls_snapshot *snapshot, gnutls_session_t session,
                        bool require_client_cert)
{
    /* GnuTLS ignores a certificate's stated purposes unless asked, and keeps this pointer. */
    static gnutls_typed_vdata_st for_clients = {GNUTLS_DT_KEY_PURPOSE_OID,
                                                (unsigned char *)GNUTLS_KP_TLS_WWW_CLIENT};
    gnutls_credentials_set(session, GNUTLS_CRD_CERTIFICATE, snapshot->credentials);
    if (!require_client_cert)
        return;
    gnutls_certificate_server_set_request(session, GNUTLS_CERT_REQUIRE);
    gnutls_session_set_verify_cert2(session, &for_clients, 1, 0);
}

/* The files have loaded once already, and so do again. */
static gnutls_certificate_credentials_t new_dialling_credentials(const struct tls_snapshot *from)
{
    gnutls_certificate_credentials_t credentials;
    gnutls_datum_t certificate = datum_of(&from->certificate), key = datum_of(&from->key);
    gnutls_datum_t ca = datum_of(&from->ca);
    if (gnutls_certificate_allocate_credentials(&credentials) < 0)
        mem_check(NULL);
    gnutls_certificate_set_x509_system_trust(credentials);
    if (ca.size)
        gnutls_certificate_set_x509_trust_mem(credentials, &ca, GNUTLS_X509_FMT_PEM);
    if (key.size)
        gnutls_certificate_set_x509_key_mem(credentials, &certificate, &key, GNUTLS_X509_FMT_PEM);
    return credentials;
}

void tls_snapshot_dial(struct tls_snapshot *snapshot, gnutls_session_t session, const char *host)
{
    struct in_addr address;
    if (!snapshot->for_dialling)
        snapshot->for_dialling = new_dialling_credentials(snapshot);
    gnutls_credentials_set(session, GNUTLS_CRD_CERTIFICATE, snapshot->for_dialling);
    gnutls_session_set_verify_cert(session, host, 0);
    if (!strchr(host, ':') && inet_pton(AF_INET, host, &address) != 1) /* SNI is for names */
        gnutls_server_name_set(session, GNUTLS_NAME_DNS, host, strlen(host));
}

gnutls_session_t tls_session_new(unsigned end, const char *priorities)
{
    gnutls_session_t session;
    if (gnutls_init(&session, end | GNUTLS_NONBLOCK) < 0 ||
        gnutls_priority_set_direct(session, priorities, NULL) < 0)
        mem_check(NULL);
    return session;
}
