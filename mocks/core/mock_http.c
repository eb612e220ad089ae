/* A host's HTTP/1.1 server, and its carrier. */
#include "mocks/core/mock_carrier.h"

static void on_gone(void *line, loop_callback *gone, void *arg)
{
    http_on_client_gone(line, gone, arg);
}

static void add_header(void *line, const char *name, const char *value)
{
    http_add_header(line, name, value);
}

static void respond(void *line, int status, const char *content_type, struct span body)
{
    http_respond(line, status, content_type, body);
}

static void begin(void *line, int status, const char *content_type)
{
    http_stream_begin(line, status, content_type);
}

static void write_chunk(void *line, struct span bytes)
{
    http_stream_write_chunk(line, bytes);
}

static void end(void *line, enum mock_exchange_ending ending)
{
    if (ending == MOCK_END)
        http_stream_end(line);
    else
        http_abort(line, ending == MOCK_RESET ? HTTP_ABORT_RESET : HTTP_ABORT_CLOSE);
}

static void drop(void *line)
{
    http_abort(line, HTTP_ABORT_NOW);
}

static void on_request(void *arg, struct http_exchange *http, const struct http_request *request)
{
    static const struct mock_carrier carrier = {on_gone,     add_header, respond, begin,
                                                write_chunk, end,        drop};
    struct mock_host *host = arg;
    struct error not_json;
    json_t *json = body_parse(request, &not_json);
    mock_host_receive(host, &(struct mock_arrival){&carrier, http, request, json, not_json.message,
                                                   host->handler, host->arg});
}

bool mock_host_listen(struct mock_host *host, struct loop *loop, int port, struct error *error)
{
    const struct http_server_options options = {
        .port = port,
        .max_body_bytes = MOCK_MAX_REQUEST_BYTES,
        .tls = host->tls.files,
        .require_client_cert = host->tls.require_client_cert,
        .handler = on_request,
        .arg = host,
    };
    host->loop = loop;
    host->server = http_server_new(loop, &options, error);
    return host->server != NULL;
}

char *mock_host_url(const struct mock_host *host, const char *path)
{
    return buf_format("%s://127.0.0.1:%d%s", host->tls.files ? "https" : "http",
                      http_server_port(host->server), path);
}
