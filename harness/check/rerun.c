/* The command that repeats a request: curl, or grpcurl. */
#include "harness/a2a/grpc.h"
#include "harness/check/engine.h"
#include "harness/traffic/redact.h"
#include "harness/traffic/shell.h"
#include "mocks/grpc/grpc.h"
#include "src/net/url.h"

static void add_header(struct buf *command, const char *name, const char *value)
{
    char *field = buf_format("%s: %s", name, value);
    shell_add_word(command, "-H");
    shell_add_word(command, field);
    free(field);
}

/* Both programs spell these options alike. */
static void add_credentials(struct buf *command, const struct credentials *credentials)
{
    for (size_t i = 0; credentials && i < credentials->headers.count; i++) {
        const char *name = credentials->headers.fields[i].name;
        if (credentials->bearer_variable && !strcmp(name, "Authorization"))
            buf_printf(command, " -H \"Authorization: Bearer $%s\"", credentials->bearer_variable);
        else
            add_header(command, name, REDACTED);
    }
}

static void add_tls(struct buf *command, const struct session *session, const struct draft *request)
{
    const char *tls = session->options->tls_arguments[!session_credentials(session, request)];
    if (tls)
        buf_printf(command, " %s", tls);
}

static void add_curl(struct buf *command, const struct session *session,
                     const struct draft *request, const char *data_option, const char *data)
{
    buf_printf(command, "curl -gisSN -X %s", request->method);
    add_tls(command, session, request);
    for (size_t i = 0; i < request->headers.count; i++)
        add_header(command, request->headers.fields[i].name, request->headers.fields[i].value);
    add_credentials(command, session_credentials(session, request));
    if (*data) {
        shell_add_word(command, data_option);
        shell_add_word(command, data);
    }
    shell_add_word(command, "--url");
    shell_add_word(command, request->url);
}

/* grpcurl sends only what the proto has, so curl is given the bytes of anything else. */
static void add_curl_of_frame(struct buf *command, const struct session *session,
                              const struct draft *request)
{
    struct buf frame = {0};
    struct error withheld;
    a2a_grpc_add_frame(&frame, request, &withheld);
    buf_add_text(command, "printf '");
    for (size_t i = 0; i < frame.size; i++)
        buf_printf(command, "\\%03o", (unsigned char)frame.data[i]);
    buf_add_text(command, "' | ");
    add_curl(command, session, request, "--data-binary", "@-");
    buf_add_text(command, " --http2-prior-knowledge -o -");
    buf_release(&frame);
}

static void add_grpcurl(struct buf *command, const struct session *session,
                        const struct draft *request)
{
    char *origin = url_origin(request->url);
    struct span address = span_of(origin ? origin : request->url);
    uint64_t timeout_ms;
    buf_add_text(command, "grpcurl -proto a2a.proto");
    if (span_skip(&address, "http://"))
        buf_add_text(command, " -plaintext");
    else if (span_skip(&address, "https://"))
        add_tls(command, session, request);
    for (size_t i = 0; i < request->headers.count; i++) {
        const struct header *field = &request->headers.fields[i];
        if (!strcmp(field->name, "grpc-timeout") && grpc_read_timeout(field->value, &timeout_ms))
            buf_printf(command, " -max-time %g", (double)timeout_ms / 1000);
        else if (strcmp(field->name, "Content-Type") != 0 && strcmp(field->name, "TE") != 0)
            add_header(command, field->name, field->value);
    }
    add_credentials(command, session_credentials(session, request));
    shell_add_word(command, "-d");
    shell_add_word(command, buf_text(&request->body));
    shell_add_word(command, address.data);
    shell_add_word(command, url_slice(request->url).path.data + 1);
    free(origin);
}

char *rerun_command(const struct session *session, const struct exchange *exchange)
{
    const struct draft *request = &exchange->request;
    struct buf command = {0};
    if (!exchange->interface || exchange->operation <= OP_CARD ||
        !exchange->interface->binding->is_binary)
        add_curl(&command, session, request, "--data-raw", buf_text(&request->body));
    else if (a2a_grpc_is_ordinary(request))
        add_grpcurl(&command, session, request);
    else
        add_curl_of_frame(&command, session, request);
    return buf_take(&command);
}
