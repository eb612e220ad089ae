/* The server and the client over TLS, with certificates that the openssl program makes. */
#include "src/base/file.h"
#include "src/base/testkit.h"
#include "src/net/http_client.h"
#include "src/net/http_server_internal.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <unistd.h>

static struct error error;
static struct loop *loop;
static char *folder;

/* Each certificate signs itself, so it is also its own CA. */
static int make_certificates(void **state)
{
    (void)state;
    folder = file_make_scratch_folder("tls-test", &error);
    loop = loop_new();
    return chdir(folder) ||
           system("for name in server renewed client; do openssl req -x509 -nodes -newkey ec"
                  " -pkeyopt ec_paramgen_curve:P-256 -subj /CN=$name -keyout $name.key"
                  " -addext subjectAltName=IP:127.0.0.1 -out $name.pem 2>/dev/null; done");
}

static int remove_certificates(void **state)
{
    (void)state;
    file_remove_tree(folder, &error);
    free(folder);
    loop_free(loop);
    return 0;
}

static void serve(void *arg, struct http_exchange *exchange, const struct http_request *request)
{
    (void)arg;
    (void)request;
    http_respond(exchange, 200, NULL, span_of("secure"));
}

static void on_end(void *arg, const struct http_reply *reply)
{
    *(bool *)arg = reply->outcome == HTTP_COMPLETE && span_is(buf_span(&reply->body), "secure");
    error = reply->error;
    loop_stop(loop);
}

static struct http_server *start(struct tls_files *tls, bool require_client_cert)
{
    struct http_server_options options = {
        .tls = tls, .require_client_cert = require_client_cert, .handler = serve};
    struct http_server *server = http_server_new(loop, &options, &error);
    assert_non_null(server);
    return server;
}

/* Whether a new client gets an answer. Takes `tls`. */
static bool reaches(const struct http_server *server, const char *host, struct tls_files *tls)
{
    bool answered = false;
    char *url = buf_format("https://%s:%d/", host, http_server_port(server));
    struct http_client *client = http_client_new(loop);
    struct http_call_options options = {.method = "GET",
                                        .url = url,
                                        .max_reply_bytes = 100,
                                        .tls = tls,
                                        .on_end = on_end,
                                        .arg = &answered};
    http_call_start(client, &options);
    loop_run(loop);
    http_client_free(client);
    tls_files_free(tls);
    free(url);
    return answered;
}

static struct tls_files *trusting(const char *ca)
{
    return tls_files_new(NULL, NULL, ca, &error);
}

TEST(a_client_checks_the_ca_and_the_host_name)
{
    struct tls_files *tls = tls_files_new("server.pem", "server.key", NULL, &error);
    struct http_server *server = start(tls, false);
    assert_true(reaches(server, "127.0.0.1", trusting("server.pem")));
    assert_false(reaches(server, "127.0.0.1", trusting("client.pem")));
    assert_false(reaches(server, "localhost", trusting("server.pem")));
    assert_contains(error.message, "name");
    http_server_free(server);
    tls_files_free(tls);
}

TEST(a_server_can_require_a_certificate_from_its_ca)
{
    struct tls_files *tls = tls_files_new("server.pem", "server.key", "client.pem", &error);
    struct http_server *server = start(tls, true);
    assert_true(reaches(server, "127.0.0.1",
                        tls_files_new("client.pem", "client.key", "server.pem", &error)));
    assert_false(reaches(server, "127.0.0.1",
                         tls_files_new("renewed.pem", "renewed.key", "server.pem", &error)));
    assert_false(reaches(server, "127.0.0.1", trusting("server.pem")));
    http_server_free(server);
    tls_files_free(tls);
}

TEST(a_renewed_pair_is_used_once_both_halves_are_there)
{
    assert_int_equal(
        system("for x in pem key; do cp server.$x live.$x; cp renewed.$x new.$x; done"), 0);
    struct tls_files *tls = tls_files_new("live.pem", "live.key", NULL, &error);
    struct http_server *server = start(tls, false);
    assert_int_equal(rename("new.pem", "live.pem"), 0);
    assert_true(reaches(server, "127.0.0.1", trusting("server.pem")));
    assert_int_equal(rename("new.key", "live.key"), 0);
    assert_true(reaches(server, "127.0.0.1", trusting("renewed.pem")));
    http_server_free(server);
    tls_files_free(tls);
}

static void begin_stream(void *arg, struct http_exchange *exchange,
                         const struct http_request *request)
{
    (void)request;
    *(struct http_exchange **)arg = exchange;
    http_stream_begin(exchange, 200, NULL);
    http_stream_write(exchange, span_of("frame"));
}

static void on_frame(void *arg, struct span bytes)
{
    (void)arg;
    assert_span(bytes, "frame");
    loop_stop(loop);
}

TEST(nothing_is_corked_while_a_stream_waits)
{
    struct http_exchange *stream = NULL;
    struct tls_files *tls = tls_files_new("server.pem", "server.key", "server.pem", &error);
    struct http_server_options serving = {.tls = tls, .handler = begin_stream, .arg = &stream};
    struct http_server *server = http_server_new(loop, &serving, &error);
    struct http_client *client = http_client_new(loop);
    char *url = buf_format("https://127.0.0.1:%d/", http_server_port(server));
    struct http_call_options calling = {
        .method = "GET", .url = url, .max_reply_bytes = 100, .tls = tls, .on_data = on_frame};
    http_call_start(client, &calling);
    loop_run(loop);

    int corked = -1;
    getsockopt(stream->connection->fd, IPPROTO_TCP, TCP_CORK, &corked, &(socklen_t){sizeof corked});
    assert_int_equal(corked, 0);
    http_stream_end(stream);
    http_client_free(client);
    http_server_free(server);
    tls_files_free(tls);
    free(url);
}

TEST(bad_files_are_named)
{
    assert_null(tls_files_new("server.pem", "client.key", NULL, &error));
    assert_contains(error.message, "server.pem and client.key are not");
    assert_null(tls_files_new("server.pem", NULL, NULL, &error));
    assert_null(trusting("missing.pem"));
    assert_contains(error.message, "missing.pem: No such file");
    assert_null(trusting("server.key"));
    assert_contains(error.message, "server.key: holds no PEM certificate");
}

TEST(a_file_may_be_as_large_as_the_limit)
{
    assert_int_equal(system("cp server.pem padded.pem"), 0);
    assert_int_equal(truncate("padded.pem", TLS_MAX_FILE_BYTES), 0);
    struct tls_files *tls = trusting("padded.pem");
    assert_non_null(tls);
    tls_files_free(tls);
    assert_int_equal(truncate("padded.pem", TLS_MAX_FILE_BYTES + 1), 0);
    assert_null(trusting("padded.pem"));
    assert_contains(error.message, "padded.pem");
}

int main(void)
{
    return testkit_run(make_certificates, remove_certificates);
}
