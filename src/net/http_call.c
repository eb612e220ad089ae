/* One transfer: how libcurl is set up for it, and what its owner is told. */
#include "src/net/http_client_internal.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "src/base/version.h"
#include "src/net/address.h"
#include "src/net/tls_internal.h"
#include "src/net/url.h"

enum {
    MAX_HEAD_BYTES = 256 * 1024,
    /* Each open call holds one. libcurl's 16 KiB would be a quarter of what a stream may take. */
    READ_BUFFER_BYTES = 4095, /* libcurl adds a byte */
    /* Servers drop idle connections after 5 s or so, and a call that cannot repeat must not race.
     */
    MAX_IDLE_AGE_FOR_ONE_ATTEMPT_S = 2,
};

static void note_news(struct http_call *call)
{
    if (!call->has_news)
        TAILQ_INSERT_TAIL(&call->client->news, call, news_link);
    call->has_news = true;
}

static void drop_news(struct http_call *call)
{
    if (call->has_news)
        TAILQ_REMOVE(&call->client->news, call, news_link);
    call->has_news = false;
}

static int before_request(void *arg, char *peer, char *local, int peer_port, int local_port)
{
    struct http_call *call = arg;
    (void)peer;
    (void)local;
    (void)peer_port;
    (void)local_port;
    return call->attempts++ && call->options.at_most_once ? CURL_PREREQFUNC_ABORT
                                                          : CURL_PREREQFUNC_OK;
}

static void end_head(struct http_call *call)
{
    long status = 0;
    curl_easy_getinfo(call->easy, CURLINFO_RESPONSE_CODE, &status);
    if (status < 200) {
        headers_release(&call->reply.headers); /* an interim reply; the real one follows */
        return;
    }
    call->reply.status = (int)status;
    note_news(call);
}

static size_t on_header_line(char *data, size_t one, size_t size, void *arg)
{
    struct http_call *call = arg;
    struct span line = span_trim((struct span){data, size});
    size_t colon = span_find(line, span_of(":"));
    (void)one;
    call->head_bytes += size;
    call->too_large = call->head_bytes > MAX_HEAD_BYTES;
    if (call->too_large)
        return 0;
    if (!line.size) {
        end_head(call);
    } else if (colon != SPAN_NOT_FOUND) {
        char *name = span_copy(span_slice(line, 0, colon));
        char *value = span_copy(span_trim(span_from(line, colon + 1)));
        headers_add(&call->reply.headers, name, value);
        free(name);
        free(value);
    }
    return size;
}

static size_t on_body_piece(char *data, size_t one, size_t size, void *arg)
{
    struct http_call *call = arg;
    (void)one;
    call->body_bytes += size;
    call->too_large = call->body_bytes > call->options.max_reply_bytes;
    if (call->too_large)
        return 0;
    if (!call->options.on_data) {
        buf_add(&call->reply.body, (struct span){data, size});
    } else if (size) {
        buf_add(&call->pieces, (struct span){(const char *)&size, sizeof size});
        buf_add(&call->pieces, (struct span){data, size});
        note_news(call);
    }
    return size;
}

static struct curl_slist *list_headers(const struct headers *headers)
{
    /* A bare "Name:" takes away a field of libcurl's own, and "Name;" sends an empty one. */
    struct curl_slist *list = mem_check(curl_slist_append(NULL, "Expect:"));
    if (!headers_get(headers, "Content-Type"))
        list = mem_check(curl_slist_append(list, "Content-Type:"));
    for (size_t i = 0; headers && i < headers->count; i++) {
        const struct header *field = &headers->fields[i];
        char *line = buf_format("%s%s%s", field->name, *field->value ? ": " : ";", field->value);
        list = mem_check(curl_slist_append(list, line));
        free(line);
    }
    return list;
}

static void set_request(struct http_call *call, const struct http_call_options *options)
{
    CURL *easy = call->easy;
    call->request_headers = list_headers(options->headers);
    curl_easy_setopt(easy, CURLOPT_URL, options->url);
    curl_easy_setopt(easy, CURLOPT_PATH_AS_IS, 1L);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "assay/" ASSAY_VERSION);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, call->request_headers);
    if (options->body.data || !strcmp(options->method, "POST")) {
        curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)options->body.size);
        curl_easy_setopt(easy, CURLOPT_COPYPOSTFIELDS,
                         options->body.size ? options->body.data : "");
    }
    if (!strcmp(options->method, "HEAD"))
        curl_easy_setopt(easy, CURLOPT_NOBODY, 1L);
    curl_easy_setopt(easy, CURLOPT_CUSTOMREQUEST, options->method);
}

static void set_pem(CURL *easy, CURLoption option, const struct buf *pem)
{
    struct curl_blob blob = {pem->data, pem->size, CURL_BLOB_COPY};
    if (pem->size)
        curl_easy_setopt(easy, option, &blob);
}

static void set_tls(struct http_call *call)
{
    struct tls_snapshot *tls = call->options.tls ? tls_snapshot_take(call->options.tls) : NULL;
    if (tls) {
        set_pem(call->easy, CURLOPT_SSLCERT_BLOB, &tls->certificate);
        set_pem(call->easy, CURLOPT_SSLKEY_BLOB, &tls->key);
        set_pem(call->easy, CURLOPT_CAINFO_BLOB, &tls->ca);
    }
    /*
     * A CA of our own takes the place of the system's bundle, and the system's folder then gives
     * the public roots. Otherwise the folder only turns off libcurl 7.88's cache: 50 ms a
     * connection.
     */
    if (!(tls && tls->ca.size) && curl_version_info(CURLVERSION_NOW)->cainfo)
        curl_easy_setopt(call->easy, CURLOPT_CAPATH, NULL);
    tls_snapshot_drop(tls);
    if (call->options.tls_versions == HTTP_TLS_1_3) {
        curl_easy_setopt(call->easy, CURLOPT_SSLVERSION, (long)CURL_SSLVERSION_TLSv1_3);
    } else if (call->options.tls_versions == HTTP_TLS_OBSOLETE) {
        curl_easy_setopt(call->easy, CURLOPT_SSLVERSION,
                         (long)CURL_SSLVERSION_TLSv1_0 | (long)CURL_SSLVERSION_MAX_TLSv1_1);
        /* OpenSSL 3 speaks them only at this level. */
        curl_easy_setopt(call->easy, CURLOPT_SSL_CIPHER_LIST, "DEFAULT:@SECLEVEL=0");
    }
}

/* libcurl 7.88 would blame the server for a socket that we could not have. */
static curl_socket_t open_socket(void *arg, curlsocktype purpose, struct curl_sockaddr *address)
{
    struct http_call *call = arg;
    (void)purpose;
    call->met_link_local = call->options.no_link_local && address_is_link_local(&address->addr);
    if (call->met_link_local)
        return CURL_SOCKET_BAD;
    int fd = socket(address->family, address->socktype | SOCK_CLOEXEC, address->protocol);
    call->lacked_descriptor = fd < 0 && (errno == EMFILE || errno == ENFILE);
    return fd;
}

static void set_transport(struct http_call *call)
{
    CURL *easy = call->easy;
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_NOPROXY, call->client->no_proxy);
    curl_easy_setopt(easy, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_BUFFERSIZE, (long)READ_BUFFER_BYTES);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT_MS, (long)call->options.timeout_ms);
    /* Otherwise cancelling a call blocks the loop until its name lookup has returned. */
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(easy, CURLOPT_OPENSOCKETFUNCTION, open_socket);
    curl_easy_setopt(easy, CURLOPT_OPENSOCKETDATA, call);
    curl_easy_setopt(easy, CURLOPT_FRESH_CONNECT, (long)call->options.new_connection);
    curl_easy_setopt(easy, CURLOPT_FORBID_REUSE, (long)call->options.new_connection);
    if (call->options.at_most_once)
        curl_easy_setopt(easy, CURLOPT_MAXAGE_CONN, (long)MAX_IDLE_AGE_FOR_ONE_ATTEMPT_S);
}

static void set_callbacks(struct http_call *call)
{
    CURL *easy = call->easy;
    curl_easy_setopt(easy, CURLOPT_PRIVATE, call);
    curl_easy_setopt(easy, CURLOPT_ERRORBUFFER, call->curl_error);
    curl_easy_setopt(easy, CURLOPT_PREREQFUNCTION, before_request);
    curl_easy_setopt(easy, CURLOPT_PREREQDATA, call);
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, on_header_line);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, call);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, on_body_piece);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, call);
}

static struct http_call *new_call(struct http_client *client,
                                  const struct http_call_options *options)
{
    struct http_call *call = mem_alloc(sizeof *call);
    call->client = client;
    call->options = *options;
    call->easy = mem_check(curl_easy_init());
    call->socket = -1;
    set_transport(call);
    set_callbacks(call);
    LIST_INSERT_HEAD(&client->calls, call, link);
    return call;
}

struct http_call *http_call_start(struct http_client *client,
                                  const struct http_call_options *options)
{
    struct http_call *call = new_call(client, options);
    set_request(call, options);
    set_tls(call);
    curl_multi_add_handle(client->multi, call->easy);
    return call;
}

/* libcurl is given https as http, so that it leaves TLS alone; it must then be told the proxy. */
struct http_call *http_call_dial(struct http_client *client,
                                 const struct http_call_options *options)
{
    struct http_call *call = new_call(client, options);
    char *origin = url_origin(options->url);
    struct span rest = span_of(origin);
    bool is_https = span_skip(&rest, "https");
    char *url = buf_format("%s%.*s", is_https ? "http" : "", SPAN_ARGS(rest));
    const char *const proxies[] = {"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"};
    const char *proxy = NULL;
    for (size_t i = 0; !proxy && i < COUNT_OF(proxies); i++)
        proxy = getenv(proxies[i]);
    if (is_https)
        curl_easy_setopt(call->easy, CURLOPT_PROXY, proxy ? proxy : "");
    call->only_dials = true;
    curl_easy_setopt(call->easy, CURLOPT_URL, url);
    curl_easy_setopt(call->easy, CURLOPT_CONNECT_ONLY, 1L);
    curl_easy_setopt(call->easy, CURLOPT_HTTPPROXYTUNNEL, 1L);
    curl_multi_add_handle(client->multi, call->easy);
    free(url);
    free(origin);
    return call;
}

int http_call_take_socket(struct http_call *call)
{
    int fd = call->socket;
    call->socket = -1;
    return fd;
}

void http_call_pause(struct http_call *call, bool paused)
{
    if (call->easy)
        curl_easy_pause(call->easy, paused ? CURLPAUSE_RECV : CURLPAUSE_CONT);
}

static void stop_transfer(struct http_call *call)
{
    if (!call->easy)
        return;
    curl_multi_remove_handle(call->client->multi, call->easy);
    curl_easy_cleanup(call->easy);
    call->easy = NULL;
}

static enum http_outcome judge(struct http_call *call, CURLcode code)
{
    struct error *error = &call->reply.error;
    if (code == CURLE_OK && (call->reply.status || call->socket >= 0))
        return HTTP_COMPLETE;
    if (call->too_large) {
        bool head = call->head_bytes > MAX_HEAD_BYTES;
        error_set(error, "the reply's %s is larger than the limit of %zu bytes",
                  head ? "head" : "body", head ? MAX_HEAD_BYTES : call->options.max_reply_bytes);
        return HTTP_TOO_LARGE;
    }
    if (code == CURLE_OK || code == CURLE_ABORTED_BY_CALLBACK)
        error_set(error, "the connection closed with no reply");
    else if (call->met_link_local)
        error_set(error, "the host has a link-local address, which is never dialled");
    else if (call->lacked_descriptor && code == CURLE_COULDNT_CONNECT)
        error_set(error, "cannot open a socket: too many open files");
    else if (code == CURLE_OPERATION_TIMEDOUT && call->options.timeout_ms)
        error_set(error, "timed out after %" PRIu64 " ms", call->options.timeout_ms);
    else
        error_set(error, "%s", *call->curl_error ? call->curl_error : curl_easy_strerror(code));
    if (!call->attempts)
        return HTTP_UNREACHABLE;
    return code == CURLE_OPERATION_TIMEDOUT ? HTTP_TIMED_OUT : HTTP_BROKEN;
}

void http_call_finish(struct http_call *call, CURLcode code)
{
    if (call->only_dials && code == CURLE_OK) { /* libcurl closes its own descriptor */
        curl_socket_t fd = CURL_SOCKET_BAD;
        curl_easy_getinfo(call->easy, CURLINFO_ACTIVESOCKET, &fd);
        call->socket = fcntl(fd, F_DUPFD_CLOEXEC, 0);
    }
    call->reply.outcome = judge(call, code);
    stop_transfer(call);
    note_news(call);
}

static void destroy(struct http_call *call)
{
    LIST_REMOVE(call, link);
    if (call->socket >= 0)
        close(call->socket);
    curl_slist_free_all(call->request_headers);
    headers_release(&call->reply.headers);
    buf_release(&call->reply.body);
    buf_release(&call->pieces);
    free(call);
}

void http_call_tell(struct http_call *call)
{
    const struct http_call_options *owner = &call->options;
    drop_news(call);
    call->client->telling = call;
    if (call->reply.status && !call->head_told && owner->on_head) {
        call->head_told = true;
        owner->on_head(owner->arg, &call->reply);
    }
    for (size_t at = 0; at < call->pieces.size && !call->cancelled;) {
        size_t size;
        memcpy(&size, call->pieces.data + at, sizeof size);
        owner->on_data(owner->arg, (struct span){call->pieces.data + at + sizeof size, size});
        at += sizeof size + size;
    }
    buf_release(&call->pieces);
    if (!call->easy && !call->cancelled)
        owner->on_end(owner->arg, &call->reply);
    call->client->telling = NULL;
    if (!call->easy)
        destroy(call);
}

void http_call_cancel(struct http_call *call)
{
    if (!call)
        return;
    call->cancelled = true;
    stop_transfer(call);
    drop_news(call);
    if (call->client->telling != call)
        destroy(call);
}
