/* libcurl's place on the loop: its sockets, its timer, and the telling of what they brought. */
#include "src/net/http_client_internal.h"

#include <string.h>

enum {
    /* By default the cache shrinks with the number of live calls, and a busy client reconnects. */
    MAX_IDLE_CONNECTIONS = 256
};

static void destroy(struct http_client *client)
{
    curl_multi_cleanup(client->multi);
    /* libcurl 7.88 may close a socket at clean-up without saying so. */
    for (size_t fd = 0; fd < client->watch_count; fd++)
        fd_watch_free(client->watches[fd]);
    free(client->watches);
    timer_free(client->timer);
    free(client->no_proxy);
    tls_files_free(client->no_files);
    free(client);
    curl_global_cleanup();
}

static void act(struct http_client *client, curl_socket_t fd, int events)
{
    int count;
    curl_multi_socket_action(client->multi, fd, events, &count);
    for (CURLMsg *message; (message = curl_multi_info_read(client->multi, &count));) {
        char *call = NULL;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &call);
        http_call_finish((struct http_call *)call, message->data.result);
    }
    while (!TAILQ_EMPTY(&client->news))
        http_call_tell(TAILQ_FIRST(&client->news));
    if (client->closing)
        destroy(client);
}

static void on_socket_ready(void *arg, int fd, int events)
{
    act(arg, fd,
        (events & UV_READABLE ? CURL_CSELECT_IN : 0) |
            (events & UV_WRITABLE ? CURL_CSELECT_OUT : 0));
}

static void on_timer(void *arg)
{
    act(arg, CURL_SOCKET_TIMEOUT, 0);
}

static int watch_socket(CURL *easy, curl_socket_t fd, int what, void *arg, void *unused)
{
    struct http_client *client = arg;
    (void)easy;
    (void)unused;
    for (; client->watch_count <= (size_t)fd; client->watch_count++)
        client->watches = mem_grow(client->watches, client->watch_count, sizeof *client->watches);
    struct fd_watch **watch = &client->watches[fd];
    if (what == CURL_POLL_REMOVE) {
        fd_watch_free(*watch);
        *watch = NULL;
        return 0;
    }
    if (!*watch)
        *watch = fd_watch_new(client->loop, fd, on_socket_ready, client);
    fd_watch_set(*watch, (what & CURL_POLL_IN ? UV_READABLE : 0) |
                             (what & CURL_POLL_OUT ? UV_WRITABLE : 0));
    return 0;
}

static int set_timer(CURLM *multi, long delay_ms, void *arg)
{
    struct http_client *client = arg;
    (void)multi;
    if (delay_ms < 0)
        timer_stop(client->timer);
    else
        timer_start(client->timer, (uint64_t)delay_ms);
    return 0;
}

/* The user's own exceptions to their proxy, and loopback, which libcurl would also divert. */
static char *hosts_without_proxy(void)
{
    const char *theirs = getenv("no_proxy");
    if (!theirs)
        theirs = getenv("NO_PROXY");
    if (theirs && !strcmp(theirs, "*"))
        return mem_strdup(theirs);
    return buf_format("localhost,127.0.0.1,127.0.0.0/8,::1,%s", theirs ? theirs : "");
}

struct http_client *http_client_new(struct loop *loop)
{
    struct http_client *client = mem_alloc(sizeof *client);
    curl_global_init(CURL_GLOBAL_DEFAULT);
    client->loop = loop;
    client->multi = mem_check(curl_multi_init());
    client->timer = timer_new(loop, on_timer, client);
    client->no_proxy = hosts_without_proxy();
    TAILQ_INIT(&client->news);
    curl_multi_setopt(client->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl_multi_setopt(client->multi, CURLMOPT_SOCKETDATA, client);
    curl_multi_setopt(client->multi, CURLMOPT_TIMERFUNCTION, set_timer);
    curl_multi_setopt(client->multi, CURLMOPT_TIMERDATA, client);
    curl_multi_setopt(client->multi, CURLMOPT_MAXCONNECTS, (long)MAX_IDLE_CONNECTIONS);
    return client;
}

void http_client_free(struct http_client *client)
{
    if (!client)
        return;
    for (struct http_call *call = LIST_FIRST(&client->calls), *next; call; call = next) {
        next = LIST_NEXT(call, link);
        http_call_cancel(call);
    }
    client->closing = true;
    if (!client->telling)
        destroy(client);
}
