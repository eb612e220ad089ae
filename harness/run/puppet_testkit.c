#include "harness/run/puppet_testkit.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "src/base/file.h"
#include "src/net/http_client.h"
#include "src/net/http_server.h"

#define MAX_BYTES (1024 * 1024)

/* The puppet frees nothing, since it only lives for a test. */

static struct http_client *client;
static char *llm_url;
static const char *remembered_url;
static struct loop *loop;
static bool is_deaf;
static int leaving_status;

#define LURK_MS 100

struct show {
    struct show *next_show; /* which waits until this one has done all */
    struct http_exchange *exchange;
    json_t *plan;
    size_t next;
    struct http_call *call;
};

static struct timer *lurking;
static int64_t plans_awaited, onces;
static struct show *lurking_show, *awaiting_show;
static int64_t healths_awaited;

static void perform(struct show *show);

static void on_call_end(void *arg, const struct http_reply *reply)
{
    (void)reply;
    perform(arg);
}

static void drop_call(void *arg, struct span bytes)
{
    (void)bytes;
    struct show *show = arg;
    http_call_cancel(show->call);
    perform(show);
}

static void post(struct show *show, const char *url, json_t *body, bool drop)
{
    struct headers headers = {0};
    char *authorization = buf_format("Bearer %s", getenv("OPENROUTER_API_KEY"));
    char *text = jsonx_dump(body);
    headers_add(&headers, "Authorization", authorization);
    headers_add(&headers, "Content-Type", "application/json");
    struct http_call_options options = {
        .method = "POST",
        .url = url,
        .headers = &headers,
        .body = span_of(text),
        .max_reply_bytes = MAX_BYTES,
        .on_data = drop ? drop_call : NULL,
        .on_end = on_call_end,
        .arg = show,
    };
    show->call = http_call_start(client, &options);
    free(authorization);
    free(text);
}

static void ask(struct show *show, json_t *question, const char *path, bool drop)
{
    json_t *body = json_pack("{ss sb s[{ss sO}]}", "model", "m", "stream", true, "messages", "role",
                             "user", "content", question);
    json_object_update(body, question);
    char *url = buf_format("%s%s", llm_url, path ? path : "/chat/completions");
    post(show, url, body, drop);
    free(url);
}

static void call_agent(struct show *show, const json_t *action)
{
    const char *id = "00000000-0000-4000-8000-000000000001", *text = jsonx_text(action, "text");
    json_t *params = json_pack("{ss}", "taskId", id);
    if (text)
        params =
            json_pack("{s{ss ss ss ss ss s[{ss ss}]} s{s[s]}}", "message", "role", "user", "kind",
                      "message", "messageId", id, "taskId", id, "contextId", id, "parts", "kind",
                      "text", "text", text, "configuration", "acceptedOutputModes", "text/plain");
    post(show, jsonx_is(action, "to", "remembered") ? remembered_url : jsonx_text(action, "to"),
         json_pack("{ss ss ss so}", "jsonrpc", "2.0", "id", id, "method", jsonx_text(action, "rpc"),
                   "params", params),
         false);
}

static void emit(struct show *show, const char *name, const json_t *data)
{
    struct buf frame = {0};
    buf_printf(&frame, "event: %s\ndata: ", name);
    jsonx_write(&frame, data ? data : json_object());
    buf_add_text(&frame, "\n\n");
    http_stream_write(show->exchange, buf_span(&frame));
    buf_release(&frame);
}

static void end_stream(struct show *show)
{
    if (!show->exchange)
        return;
    if (!jsonx_get(show->plan, "bare")) {
        emit(show, "final", NULL);
        emit(show, "done", NULL);
    }
    http_stream_end(show->exchange);
    show->exchange = NULL;
}

static void flood(struct show *show, size_t bytes)
{
    char line[4096];
    memset(line, ':', sizeof line);
    line[sizeof line - 2] = line[sizeof line - 1] = '\n';
    for (size_t size; (size = bytes < sizeof line ? bytes : sizeof line); bytes -= size)
        http_stream_write(show->exchange, (struct span){line + sizeof line - size, size});
}

static void say_file(struct show *show, const char *path)
{
    struct error error;
    struct buf text = {0};
    bool was_read = file_read(path, MAX_BYTES, &text, &error);
    emit(show, "text.delta", json_pack("{ss}", "delta", was_read ? buf_text(&text) : "none"));
    buf_release(&text);
}

static void on_pause_end(void *arg)
{
    perform(arg);
}

static void on_lurking_end(void *arg)
{
    (void)arg;
    plans_awaited = 0;
    timer_stop(lurking);
    perform(lurking_show);
}

static void await_health(struct show *show, int64_t count)
{
    awaiting_show = show;
    healths_awaited = count;
}

static void await_plans(struct show *show, int64_t count)
{
    lurking_show = show;
    plans_awaited = count;
    lurking = timer_new(loop, on_lurking_end, NULL);
    timer_start(lurking, LURK_MS);
}

/* Returns whether the next action may follow at once. */
static bool act(struct show *show, const json_t *action)
{
    if (jsonx_get(action, "event"))
        emit(show, jsonx_text(action, "event"), jsonx_get(action, "data"));
    else if (jsonx_get(action, "raw"))
        http_stream_write(show->exchange, jsonx_span(jsonx_get(action, "raw")));
    else if (jsonx_get(action, "print"))
        fprintf(stderr, "%s\n", jsonx_text(action, "print"));
    else if (jsonx_get(action, "babble"))
        fprintf(stderr, "%*s", (int)jsonx_integer(action, "babble", 0), "");
    else if (jsonx_get(action, "exit"))
        _exit((int)jsonx_integer(action, "exit", 0));
    else if (jsonx_get(action, "signal"))
        raise((int)jsonx_integer(action, "signal", 0));
    else if (jsonx_get(action, "flood"))
        flood(show, (size_t)jsonx_integer(action, "flood", 0));
    else if (jsonx_get(action, "leave"))
        leaving_status = (int)jsonx_integer(action, "leave", 0);
    else if (jsonx_get(action, "cat"))
        say_file(show, jsonx_text(action, "cat"));
    else if (span_is(jsonx_span(action), "once"))
        show->next += onces++ > 0;
    else if (span_is(jsonx_span(action), "deaf"))
        is_deaf = true;
    else if (span_is(jsonx_span(action), "end"))
        end_stream(show);
    else
        return false;
    return true;
}

static void perform(struct show *show)
{
    const json_t *action;
    do
        action = json_array_get(jsonx_get(show->plan, "do"), show->next++);
    while (action && act(show, action));

    if (!action && show->next_show)
        perform(show->next_show);
    if (!action)
        end_stream(show);
    else if (jsonx_get(action, "ask"))
        ask(show, jsonx_get(action, "ask"), jsonx_text(action, "at"),
            jsonx_get(action, "drop") != NULL);
    else if (jsonx_get(action, "rpc"))
        call_agent(show, action);
    else if (jsonx_get(action, "after"))
        await_plans(show, jsonx_integer(action, "after", 0));
    else if (jsonx_get(action, "pause"))
        timer_start(timer_new(loop, on_pause_end, show),
                    (uint64_t)jsonx_integer(action, "pause", 0));
    else if (jsonx_get(action, "health"))
        await_health(show, jsonx_integer(action, "health", 0));
    else if (span_is(jsonx_span(action), "break"))
        http_abort(show->exchange, HTTP_ABORT_CLOSE);
}

static void leave(void *arg)
{
    (void)arg;
    _exit(leaving_status);
}

static void on_request(void *arg, struct http_exchange *exchange,
                       const struct http_request *request)
{
    (void)arg;
    if (span_is(span_of(request->path), "/health") && awaiting_show && --healths_awaited == 0)
        timer_start(timer_new(loop, on_pause_end, awaiting_show), 0);
    if (is_deaf) {
        http_abort(exchange, HTTP_ABORT_CLOSE);
        return;
    }
    struct error error;
    json_t *plan = jsonx_parse(buf_span(&request->body), &error);
    if (strcmp(request->path, "/plan") != 0 || jsonx_get(plan, "mirror")) {
        http_respond_json(exchange, plan ? 202 : 200,
                          json_pack("{si so so*}", "pid", (int)getpid(), "headers",
                                    headers_to_json(&request->headers), "sent", plan));
        if (leaving_status)
            timer_start(timer_new(loop, leave, NULL), 20);
        return;
    }
    static struct show shows[1000];
    static size_t count;
    struct show *show = &shows[count++];
    *show = (struct show){.exchange = exchange, .plan = plan};
    if (jsonx_get(plan, "remember"))
        remembered_url = jsonx_text(plan, "remember");
    const char *type = jsonx_text(plan, "type");
    http_stream_begin(exchange, (int)jsonx_integer(plan, "status", 200),
                      type ? type : "text/event-stream");
    if (!jsonx_get(plan, "bare"))
        emit(show, "session", json_pack("{si}", "pid", (int)getpid()));
    if (plans_awaited == 0 || --plans_awaited > 0) {
        perform(show);
        return;
    }
    lurking_show->next_show = show;
    on_lurking_end(NULL);
}

static int number_in(const char *variable)
{
    int64_t number = 0;
    span_to_integer(span_of(getenv(variable)), &number);
    return (int)number;
}

static void on_terminate(void *arg)
{
    (void)arg;
    fputs("puppet: stopping\n", stderr);
    if (number_in("PUPPET_STATUS") >= 0)
        _exit(number_in("PUPPET_STATUS"));
}

static void on_hang_up(void *arg)
{
    (void)arg;
    fputs("puppet: reloading\n", stderr);
}

static _Noreturn void be_gateway(void)
{
    struct error error;
    struct buf config = {0};
    loop = loop_new();
    struct http_server_options options = {
        .port = number_in("GATEWAY_PORT"), .max_body_bytes = MAX_BYTES, .handler = on_request};
    signal_watch_new(loop, SIGHUP, on_hang_up, NULL);
    signal_watch_new(loop, SIGTERM, on_terminate, NULL);
    const char *config_path = getenv("GATEWAY_CONFIG");
    if ((config_path && !file_read(config_path, MAX_BYTES, &config, &error)) ||
        !http_server_new(loop, &options, &error)) {
        fprintf(stderr, "puppet: %s\n", error.message);
        _exit(1);
    }
    llm_url = buf_format("%s", config_path ? jsonx_text(jsonx_parse(buf_span(&config), &error),
                                                        "provider.openrouter.baseURL")
                                           : getenv("OPENAI_BASE_URL"));
    client = http_client_new(loop);
    if (getenv("PUPPET_GREETS"))
        fputs("puppet: listening\n", stderr);
    loop_run(loop);
    _exit(1);
}

void puppet_main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "puppet") == 0)
        be_gateway();
    char *path = mem_check(realpath(argv[0], NULL));
    setenv("PUPPET", path, 1);
    free(path);
}
