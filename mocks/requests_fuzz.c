/*
 * Requests to each kind of mock. This file stands in for net/http_server, so no socket is opened;
 * and the loop is never run, so no webhook is called. An input is lines:
 *
 *     SPEC                  first: a name from `specs`, and maybe a space and a fault's
 *     METHOD TARGET BODY    a request, with ' for " and $ for the id of an agent's first task
 *     HEADER NAME VALUE     for the requests that follow
 *     LEAVE                 the client that has waited longest hangs up
 *
 * One request, chosen by the input, is first sent with each of its values spoiled in turn.
 *
 * Each request is answered once, or held until its client leaves. JSON replies parse, an error has
 * a message, and every entry of the journal ends.
 */
#include "mocks/agent/agent.h"
#include "mocks/agent/faults/fault.h"
#include "mocks/llm/llm.h"
#include "mocks/services/service.h"
#include "src/base/crypto.h"
#include "src/base/fuzz/testkit.h"
#include "src/base/utf8.h"

#define NAME "shop"
#define MAX_REQUESTS 64
#define MAX_SPOILED 40

static const char *const specs[][2] = {
    {"1.0", "{'kind':'echo','dialect':'1.0'}"},
    {"0.3", "{'kind':'echo','dialect':'0.3'}"},
    {"bindu", "{'kind':'echo','signs':true}"},
    {"script",
     "{'kind':'script','dialect':'1.0','replies':[{'state':'input-required','history':'?'},"
     "{'as':'message','text':'a'},{'state':'working','task':{'id':'t'}}]}"},
    {"chunks",
     "{'kind':'script','dialect':'1.0','binding':'all','push':true,'replies':[{'state':'working',"
     "'chunks':['a',{'then':'hang'},{'message':'b'},{'raw':'c'}]},{'chunks':['d',{'error':{'code':"
     "1,'message':'e'}}]}]}"},
    {"payment", "{'kind':'payment','form':'state','after_payment':'quote'}"},
    {"402", "{'kind':'payment','form':'http-402','x402':1}"},
    {"replay", "{'kind':'replay','fixture':'fixtures/bindu-completed','live_id':true}"},
    {"hydra", "{'kind':'hydra'}"},
    {"facilitator", "{'kind':'facilitator'}"},
    {"catalog", "{'kind':'catalog','reply':'sse','skills':[{'name':'a'}]}"},
    {"mcp", "{'kind':'mcp','tools':{'a':{},'b':{'input_schema':{'type':'object','required':['n'],"
            "'properties':{'n':{'type':'integer','x-mcp-header':'N'},'s':{'pattern':'^a'}}}}},"
            "'results':{'b':['one',{'json':{}},{'error':'no'}]}}"},
    {"sink", "{'kind':'sink'}"},
    {"llm", "{}"},
};

/* The server */

struct http_exchange {
    struct http_request request;
    bool is_open;
    loop_callback *gone;
    void *gone_arg;
};

static struct http_server {
    struct http_server_options options;
    struct http_exchange exchanges[MAX_REQUESTS];
    size_t count;
    bool has_fault;
    bool has_answered; /* with something other than a refusal */
} the_server;

struct http_server *http_server_new(struct loop *loop, const struct http_server_options *options,
                                    struct error *error)
{
    (void)loop;
    (void)error;
    the_server.options = *options;
    return &the_server;
}

void http_server_free(struct http_server *server)
{
    for (size_t i = 0; i < server->count; i++)
        fuzz_require(!server->exchanges[i].is_open);
    *server = (struct http_server){0};
}

int http_server_port(const struct http_server *server)
{
    return server->options.port;
}

void http_on_client_gone(struct http_exchange *exchange, loop_callback *gone, void *arg)
{
    exchange->gone = gone;
    exchange->gone_arg = arg;
}

void http_add_header(struct http_exchange *exchange, const char *name, const char *value)
{
    fuzz_require(exchange->is_open && name && value);
}

void http_stream_begin(struct http_exchange *exchange, int status, const char *content_type)
{
    (void)content_type;
    fuzz_require(exchange->is_open && status >= 200 && status < 600);
}

void http_stream_write_chunk(struct http_exchange *exchange, struct span bytes)
{
    fuzz_require(exchange->is_open && (the_server.has_fault || utf8_is_valid(bytes)));
}

/* The request is valid no longer, so that a later use of it is caught. */
void http_stream_end(struct http_exchange *exchange)
{
    fuzz_require(exchange->is_open);
    free(exchange->request.method);
    free(exchange->request.target);
    free(exchange->request.path);
    headers_release(&exchange->request.headers);
    buf_release(&exchange->request.body);
    *exchange = (struct http_exchange){0};
}

void http_abort(struct http_exchange *exchange, enum http_abort how)
{
    (void)how;
    http_stream_end(exchange);
}

void http_respond(struct http_exchange *exchange, int status, const char *content_type,
                  struct span body)
{
    http_stream_begin(exchange, status, content_type);
    if (!the_server.has_fault && span_ends_with(span_of(content_type), "json")) {
        json_t *json = json_loadb(body.data, body.size, JSON_ALLOW_NUL, NULL);
        const json_t *error = json_object_get(json, "error");
        fuzz_require(json_is_object(json));
        if (json_is_null(error) && jsonx_is(json, "object", "response"))
            error = NULL; /* as OpenAI's Responses API spells a success */
        fuzz_require(!error || json_string_length(error) ||
                     json_string_length(json_object_get(error, "message")));
        the_server.has_answered |= status == 200 && !error;
        json_decref(json);
    }
    http_stream_end(exchange);
}

/* The client */

struct client {
    struct headers headers;
    struct span method, target;
    uint64_t random;
    size_t spoiled;
};

static void send_request(const struct client *client, struct span body)
{
    size_t at = 0;
    while (at < the_server.count && the_server.exchanges[at].is_open)
        at++;
    if (at == MAX_REQUESTS)
        return;
    the_server.count += at == the_server.count;
    struct http_exchange *exchange = &the_server.exchanges[at];
    struct http_request *request = &exchange->request;
    exchange->is_open = true;
    request->method = span_copy(client->method);
    request->target = span_copy(client->target);
    request->path = mem_copy(request->target, strcspn(request->target, "?"));
    headers_add_all(&request->headers, &client->headers);
    headers_add(&request->headers, "A2A-Version", "1.0");
    headers_add(&request->headers, "Content-Type",
                span_starts_with(body, "{") ? "application/json"
                                            : "application/x-www-form-urlencoded");
    buf_add(&request->body, body);
    the_server.options.handler(the_server.options.arg, exchange, request);
    fuzz_require(!exchange->is_open || exchange->gone);
}

static void leave(void)
{
    for (size_t i = 0; i < the_server.count; i++) {
        if (the_server.exchanges[i].is_open) {
            the_server.exchanges[i].gone(the_server.exchanges[i].gone_arg);
            return;
        }
    }
}

static json_t *new_wrong_value(struct client *client)
{
    static const char *const values[] = {"null", "true", "-1",  "1e300", "''",   "'\\u0000'",
                                         "[]",   "{}",   "[0]", "[[]]",  "[{}]", "'x'"};
    return fault_json(values[fuzz_random(&client->random, COUNT_OF(values))]);
}

static void send_json(struct client *client, const json_t *root)
{
    char *text = jsonx_dump(root);
    client->spoiled++;
    send_request(client, span_of(text));
    free(text);
}

static void send_spoiled(struct client *client, const json_t *root, json_t *parent)
{
    for (size_t i = 0; i < json_array_size(parent) && client->spoiled < MAX_SPOILED; i++) {
        json_t *good = json_incref(json_array_get(parent, i));
        json_array_set_new(parent, i, new_wrong_value(client));
        send_json(client, root);
        json_array_set_new(parent, i, good);
        send_spoiled(client, root, good);
    }
    for (void *at = json_object_iter(parent); at && client->spoiled < MAX_SPOILED;
         at = json_object_iter_next(parent, at)) {
        json_t *good = json_incref(json_object_iter_value(at));
        json_object_iter_set_new(parent, at, new_wrong_value(client));
        send_json(client, root);
        json_object_iter_set_new(parent, at, good);
        send_spoiled(client, root, good);
    }
}

static void perform(struct client *client, struct span line)
{
    if (span_is(line, "LEAVE"))
        leave();
    if (!span_split(&line, ' ', &client->method) || !span_split(&line, ' ', &client->target))
        return;
    if (span_is(client->method, "HEADER")) {
        char *name = span_copy(client->target), *value = span_copy(line);
        headers_add(&client->headers, name, value);
        free(name);
        free(value);
        return;
    }
    if (!client->spoiled && !fuzz_random(&client->random, 3)) {
        struct error not_json;
        json_t *root = jsonx_parse(line, &not_json);
        send_spoiled(client, root, root);
        json_decref(root);
    }
    send_request(client, line);
}

static bool converse(struct span input)
{
    struct client client = {.random = input.size};
    struct uuid first_task = crypto_uuid_from(span_of(NAME), 1);
    struct buf text = {0};
    for (size_t i = 0; i < input.size; i++) {
        if (input.data[i] == '$')
            buf_add_text(&text, first_task.text);
        else
            buf_add_char(&text, (char)(input.data[i] == '\'' ? '"' : input.data[i]));
    }
    for (struct span rest = buf_span(&text), line; span_split(&rest, '\n', &line);)
        perform(&client, line);
    headers_release(&client.headers);
    buf_release(&text);
    return the_server.has_answered;
}

/* The mocks */

static json_t *pick_reply(void *arg, const struct mock_llm_request *request, struct error *error)
{
    (void)arg;
    (void)request;
    (void)error;
    return json_string("Hello");
}

static json_t *new_spec(struct span line)
{
    struct span name = {0};
    span_split(&line, ' ', &name);
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        if (!span_is(name, specs[i][0]))
            continue;
        json_t *spec = fault_json(specs[i][1]);
        if (line.size && jsonx_is(spec, "kind", "echo"))
            json_object_set_new(spec, "fault", jsonx_string(line));
        return spec;
    }
    return NULL;
}

static bool run(struct span input)
{
    struct span first = {0};
    span_split(&input, '\n', &first);
    json_t *spec = new_spec(first);
    if (!spec)
        return false;
    struct error error;
    struct loop *loop = loop_new();
    struct journal *journal = journal_new(loop, NULL, NULL);
    const struct mock_llm_owner owner = {.journal = journal, .pick_reply = pick_reply};

    /* A spec suits one of the three at most. */
    struct mock_agent *agent =
        mock_agent_new(loop, &(struct mock_agent_options){NAME, spec, .journal = journal}, &error);
    struct mock_service *service = mock_service_new(
        loop, &(struct mock_service_options){NAME, spec, .journal = journal}, &error);
    struct mock_llm *llm =
        json_object_size(spec) ? NULL : mock_llm_new(loop, 0, (struct mock_tls){0}, &error);
    if (llm)
        mock_llm_set_owner(llm, &owner);
    the_server.has_fault = json_object_get(spec, "fault") != NULL;
    bool answered = (agent || service || llm) && converse(input);
    mock_agent_free(agent);
    mock_service_free(service);
    mock_llm_free(llm);

    for (size_t i = 0; i < journal_count(journal); i++) {
        json_t *entry = journal_entry_to_json(journal_at(journal, i));
        fuzz_require(entry && journal_at(journal, i)->ended);
        json_decref(entry);
    }
    journal_free(journal);
    loop_free(loop);
    json_decref(spec);
    return answered;
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .files = FUZZ_LIST("mocks/requests_fuzz.yaml#/*"),
    .words = FUZZ_LIST("\nLEAVE\n", "'taskId':'$',", "assay:long", "assay:input", "assay:parts",
                       "assay:message", "'metadata':{},", "'historyLength':1,", "\\u0000", "%00",
                       "null", "[", "-1"),
};
