#include "src/gateway/comms.h"

#include <sys/queue.h>

#include "src/base/log.h"

struct letter {
    STAILQ_ENTRY(letter) link;
    char *session_id;
    struct buf body;
};

struct comms {
    struct outbound *outbound;
    const char *url;
    STAILQ_HEAD(, letter) queue;
    size_t queued_bytes;
    struct outbound_call *call; /* sends the first in the queue; NULL if that is empty */
};

struct comms *comms_new(struct outbound *outbound, const char *url)
{
    struct comms *comms = mem_alloc(sizeof *comms);
    comms->outbound = outbound;
    comms->url = url;
    STAILQ_INIT(&comms->queue);
    return comms;
}

static void drop_first(struct comms *comms)
{
    struct letter *letter = STAILQ_FIRST(&comms->queue);
    STAILQ_REMOVE_HEAD(&comms->queue, link);
    comms->queued_bytes -= letter->body.size;
    buf_release(&letter->body);
    free(letter->session_id);
    free(letter);
}

void comms_free(struct comms *comms)
{
    if (!comms)
        return;
    outbound_cancel(comms->call);
    while (!STAILQ_EMPTY(&comms->queue))
        drop_first(comms);
    free(comms);
}

static void send_first(struct comms *comms);

static void on_sent(void *arg, const struct http_reply *reply)
{
    struct comms *comms = arg;
    (void)reply;
    comms->call = NULL;
    drop_first(comms);
    if (!STAILQ_EMPTY(&comms->queue))
        send_first(comms);
}

static void send_first(struct comms *comms)
{
    const struct letter *letter = STAILQ_FIRST(&comms->queue);
    json_t *headers = json_pack("{ss}", "Content-Type", "application/json");
    struct plan_call call = {
        .peer = PLAN_PEER_COMMS,
        .purpose = "event",
        .method = "POST",
        .url = comms->url,
        .headers = headers,
        .body = buf_span(&letter->body),
        .timeout_ms = COMMS_TIMEOUT_MS,
        .max_reply_bytes = COMMS_MAX_REPLY_BYTES,
    };
    comms->call = outbound_start(comms->outbound, letter->session_id, &call,
                                 &(struct outbound_listener){.on_end = on_sent, .arg = comms});
    json_decref(headers);
}

bool comms_post(struct comms *comms, const char *session_id, const json_t *event)
{
    struct buf body = {0};
    jsonx_write(&body, event);
    if (body.size > COMMS_MAX_QUEUED_BYTES - comms->queued_bytes) {
        log_event(LOG_LEVEL_WARNING, "comms_dropped",
                  json_pack("{ss sI}", "session_id", session_id, "bytes", (json_int_t)body.size));
        buf_release(&body);
        return false;
    }
    struct letter *letter = mem_alloc(sizeof *letter);
    *letter = (struct letter){.session_id = mem_strdup(session_id), .body = body};
    STAILQ_INSERT_TAIL(&comms->queue, letter, link);
    comms->queued_bytes += body.size;
    if (!comms->call)
        send_first(comms);
    return true;
}
