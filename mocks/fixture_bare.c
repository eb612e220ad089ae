/*
 * The layout of Bindu's dry runs: replies under fixed names, with no manifest and no requests.
 * Each file that is there becomes the answer to the request that it stands for.
 */
#include "mocks/fixture_disk.h"
#include "src/base/file.h"

static const struct bare_file {
    const char *name;
    const char *method;
    const char *target;
    const char *rpc;   /* the JSON-RPC method, or NULL */
    bool is_bare_task; /* it lacks its JSON-RPC envelope */
} bare_files[] = {
    {"agent-card.json", "GET", "/.well-known/agent.json"},
    {"did-doc.json", "POST", "/did/resolve"},
    {"negotiation.json", "POST", "/agent/negotiation"},
    {"submit-response.json", "POST", "/", "message/send"},
    {"final-task.json", "POST", "/", "tasks/get", true},
};

static bool add_file(struct fixture_exchange *exchange, const struct bare_file *file,
                     const char *path, struct error *error)
{
    exchange->party = mem_strdup(FIXTURE_AGENT);
    exchange->request.method = mem_strdup(file->method);
    exchange->request.target = mem_strdup(file->target);
    if (file->rpc)
        buf_printf(&exchange->request.body, "{\"jsonrpc\":\"2.0\",\"method\":\"%s\"}", file->rpc);

    struct fixture_response *response = &exchange->response;
    response->status = 200;
    headers_add(&response->headers, "Content-Type", "application/json");
    if (file->is_bare_task)
        buf_add_text(&response->body, "{\"jsonrpc\":\"2.0\",\"id\":\"replay\",\"result\":");
    bool ok = file_read(path, FIXTURE_MAX_BODY_BYTES, &response->body, error);
    if (file->is_bare_task)
        buf_add_char(&response->body, '}');
    return ok;
}

bool fixture_read_bare(struct fixture *fixture, const char *folder, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(bare_files); i++) {
        char *path = file_join(folder, bare_files[i].name);
        if (file_exists(path))
            ok = add_file(fixture_add(fixture), &bare_files[i], path, error);
        free(path);
    }
    if (!fixture->count)
        return error_set(error,
                         "%s: not a fixture: it has no " FIXTURE_MANIFEST
                         ", agent-card.json or submit-response.json",
                         folder);
    fixture->source = json_pack("{ss}", "kind", "recorded");
    return ok;
}
