/* The command that repeats a request: curl, or a binding's own tool. */
#include "harness/check/engine.h"
#include "harness/traffic/redact.h"
#include "harness/traffic/shell.h"

/* The options that are the user's and not the request's, each after a space. */
struct extras {
    struct buf tls, credentials;
};

static struct extras list_extras(const struct session *session, const struct draft *request)
{
    const struct credentials *credentials = session_credentials(session, request);
    const char *tls = session->options->tls_arguments[!credentials];
    struct extras extras = {0};
    if (tls)
        buf_printf(&extras.tls, " %s", tls);
    for (size_t i = 0; credentials && i < credentials->headers.count; i++) {
        const char *name = credentials->headers.fields[i].name;
        if (credentials->bearer_variable && !strcmp(name, "Authorization"))
            buf_printf(&extras.credentials, " -H \"Authorization: Bearer $%s\"",
                       credentials->bearer_variable);
        else
            shell_add_header(&extras.credentials, name, REDACTED);
    }
    return extras;
}

static void add_curl(struct buf *command, const struct draft *request, const struct extras *extras,
                     const char *data_option, const char *data)
{
    buf_printf(command, "curl -gisSN -X %s%s", request->method, buf_text(&extras->tls));
    for (size_t i = 0; i < request->headers.count; i++)
        shell_add_header(command, request->headers.fields[i].name,
                         request->headers.fields[i].value);
    buf_add(command, buf_span(&extras->credentials));
    if (*data) {
        shell_add_word(command, data_option);
        shell_add_word(command, data);
    }
    shell_add_word(command, "--url");
    shell_add_word(command, request->url);
}

static void add_curl_of_bytes(struct buf *command, const struct binding *binding,
                              const struct draft *request, const struct extras *extras)
{
    struct buf bytes = {0};
    struct error withheld;
    binding->encode(&bytes, request, &withheld);
    buf_add_text(command, "printf '");
    for (size_t i = 0; i < bytes.size; i++)
        buf_printf(command, "\\%03o", (unsigned char)bytes.data[i]);
    buf_add_text(command, "' | ");
    add_curl(command, request, extras, "--data-binary", "@-");
    buf_printf(command, " %s", binding->curl_options);
    buf_release(&bytes);
}

char *rerun_command(const struct session *session, const struct exchange *exchange)
{
    const struct draft *request = &exchange->request;
    const struct binding *binding =
        exchange->interface && exchange->operation > OP_CARD ? exchange->interface->binding : NULL;
    struct extras extras = list_extras(session, request);
    struct buf command = {0};
    if (!binding || !binding->is_binary)
        add_curl(&command, request, &extras, "--data-raw", buf_text(&request->body));
    else if (!binding->add_command(&command, request, buf_text(&extras.tls),
                                   buf_text(&extras.credentials)))
        add_curl_of_bytes(&command, binding, request, &extras);
    buf_release(&extras.tls);
    buf_release(&extras.credentials);
    return buf_take(&command);
}
