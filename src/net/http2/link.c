/* The bytes of a connection: between the socket, TLS and libnghttp2. */
#include "src/net/http2/link.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    READ_BYTES = 16 * 1024, /* a whole TLS record, so that GnuTLS holds nothing back */
    READS_PER_TURN = 16,
    WRITE_BYTES = 64 * 1024,
    WINDOW_BYTES = 1024 * 1024,
    MUST_WAIT = -1,
};

static void give_up(struct http2_link *link, const char *what, const char *why)
{
    if (!*link->trouble.message)
        error_set(&link->trouble, "%s%s%s", what, why ? ": " : "", why ? why : "");
    link->is_over = true;
}

/* Judges what a read or a write returned: a count, MUST_WAIT, or 0 if the link is over. */
static ssize_t moved(struct http2_link *link, ssize_t result)
{
    bool is_tls = link->options.tls != NULL;
    if (result > 0)
        return result;
    if (result < 0 &&
        (is_tls ? !gnutls_error_is_fatal((int)result) : errno == EAGAIN || errno == EINTR))
        return MUST_WAIT;
    if (!result || (is_tls && result == GNUTLS_E_PREMATURE_TERMINATION))
        give_up(link, "the peer closed the connection", NULL);
    else
        give_up(link, is_tls ? "TLS failed" : "the connection failed",
                is_tls ? gnutls_strerror((int)result) : strerror(errno));
    return 0;
}

static void shake_hands(struct http2_link *link)
{
    gnutls_session_t tls = link->options.tls;
    gnutls_datum_t text = {0};
    int status = gnutls_handshake(tls);
    if (status == GNUTLS_E_CERTIFICATE_VERIFICATION_ERROR) {
        gnutls_certificate_verification_status_print(gnutls_session_get_verify_cert_status(tls),
                                                     GNUTLS_CRT_X509, &text, 0);
        give_up(link, "the peer's certificate was refused", (const char *)text.data);
        gnutls_free(text.data);
    } else if (status < 0 && gnutls_error_is_fatal(status)) {
        gnutls_alert_send_appropriate(tls, status);
        give_up(link, "the TLS handshake failed", gnutls_strerror(status));
    } else if (!status && gnutls_alpn_get_selected_protocol(tls, &text) < 0) {
        give_up(link, "the TLS handshake did not agree on HTTP/2 by ALPN", NULL);
    } else {
        link->is_ready = !status;
    }
}

static void receive(struct http2_link *link)
{
    gnutls_session_t tls = link->options.tls;
    uint8_t bytes[READ_BYTES];
    for (int i = 0; i < READS_PER_TURN && !link->is_over; i++) {
        ssize_t size = moved(link, tls ? gnutls_record_recv(tls, bytes, sizeof bytes)
                                       : read(link->options.fd, bytes, sizeof bytes));
        if (size <= 0)
            return;
        ssize_t used = nghttp2_session_mem_recv(link->session, bytes, (size_t)size);
        if (used < 0)
            give_up(link, "the peer broke the rules of HTTP/2", nghttp2_strerror((int)used));
    }
}

/* Frames are taken from libnghttp2 only as the socket takes them, so its limits stay in force. */
static void refill(struct http2_link *link)
{
    const uint8_t *bytes;
    ssize_t size = 0;
    while (link->unsent.size < WRITE_BYTES &&
           (size = nghttp2_session_mem_send(link->session, &bytes)) > 0)
        buf_add(&link->unsent, (struct span){(const char *)bytes, (size_t)size});
    if (size < 0)
        give_up(link, "HTTP/2 failed", nghttp2_strerror((int)size));
}

static void transmit(struct http2_link *link)
{
    gnutls_session_t tls = link->options.tls;
    struct buf *unsent = &link->unsent;
    while (!link->is_over) {
        if (!unsent->size)
            refill(link);
        if (!unsent->size)
            return;
        ssize_t size = moved(link, tls ? gnutls_record_send(tls, unsent->data, unsent->size)
                                       : write(link->options.fd, unsent->data, unsent->size));
        if (size <= 0)
            return;
        buf_consume(unsent, (size_t)size);
    }
}

static int events_wanted(const struct http2_link *link)
{
    if (link->is_over)
        return 0;
    if (!link->is_ready)
        return gnutls_record_get_direction(link->options.tls) ? UV_WRITABLE : UV_READABLE;
    return UV_READABLE | (link->unsent.size ? UV_WRITABLE : 0);
}

static void take_turn(void *arg)
{
    struct http2_link *link = arg;
    if (!link->is_ready && !link->is_over)
        shake_hands(link);
    if (link->is_ready) {
        receive(link);
        transmit(link);
    }
    if (!nghttp2_session_want_read(link->session) && !nghttp2_session_want_write(link->session))
        give_up(link, "the peer ended the connection", NULL);
    fd_watch_set(link->watch, events_wanted(link));
    link->options.on_news(link->options.arg);
}

static void on_ready(void *arg, int fd, int events)
{
    (void)fd;
    (void)events;
    take_turn(arg);
}

void http2_link_wake(struct http2_link *link)
{
    timer_start(link->next_turn, 0);
}

static void start_session(struct http2_link *link)
{
    bool is_server = link->options.is_server;
    const nghttp2_settings_entry settings[] = {
        {NGHTTP2_SETTINGS_INITIAL_WINDOW_SIZE, WINDOW_BYTES},
        is_server
            ? (nghttp2_settings_entry){NGHTTP2_SETTINGS_MAX_CONCURRENT_STREAMS, HTTP2_MAX_STREAMS}
            : (nghttp2_settings_entry){NGHTTP2_SETTINGS_ENABLE_PUSH, 0},
    };
    nghttp2_session_callbacks *callbacks = NULL;
    nghttp2_session_callbacks_new(&callbacks);
    http2_stream_set_callbacks(mem_check(callbacks));
    if (is_server)
        nghttp2_session_server_new(&link->session, callbacks, link);
    else
        nghttp2_session_client_new(&link->session, callbacks, link);
    nghttp2_session_callbacks_del(callbacks);
    nghttp2_submit_settings(mem_check(link->session), 0, settings, COUNT_OF(settings));
    nghttp2_session_set_local_window_size(link->session, 0, 0, WINDOW_BYTES);
}

struct http2_link *http2_link_new(struct loop *loop, const struct http2_link_options *options)
{
    struct http2_link *link = mem_alloc(sizeof *link);
    link->options = *options;
    link->is_ready = !options->tls;
    link->watch = fd_watch_new(loop, options->fd, on_ready, link);
    link->next_turn = timer_new(loop, take_turn, link);
    setsockopt(options->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (options->tls) {
        gnutls_alpn_set_protocols(options->tls, &(gnutls_datum_t){(unsigned char *)"h2", 2}, 1, 0);
        gnutls_transport_set_int(options->tls, options->fd);
    }
    start_session(link);
    http2_link_wake(link);
    return link;
}

void http2_link_free(struct http2_link *link)
{
    if (!link)
        return;
    if (link->is_ready) {
        transmit(link);
        nghttp2_session_terminate_session(link->session, NGHTTP2_NO_ERROR);
        transmit(link);
    }
    nghttp2_session_del(link->session);
    for (struct http2_stream *stream = LIST_FIRST(&link->streams), *next; stream; stream = next) {
        next = LIST_NEXT(stream, siblings);
        stream->link = NULL;
        if (!stream->owner)
            http2_stream_free(stream);
    }
    if (link->options.tls)
        gnutls_deinit(link->options.tls);
    tls_snapshot_drop(link->options.snapshot);
    fd_watch_free(link->watch);
    timer_free(link->next_turn);
    close(link->options.fd);
    buf_release(&link->unsent);
    free(link);
}
