#include "harness/record/messages.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "src/base/utf8.h"

#define LOOK_AGAIN_MS 20 /* the loop cannot watch a regular file, so this asks */
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

struct messages {
    const struct arguments *texts;
    int fd;
    messages_callback *got;
    void *arg;
    struct timer *timer;
    size_t taken; /* texts or lines */
    struct buf unread;
    bool has_ended;
};

bool messages_check(struct span text, struct error *error)
{
    if (text.size > MESSAGES_MAX_BYTES)
        return error_set(error, "a message may have %d bytes", MESSAGES_MAX_BYTES);
    if (!utf8_is_valid(text) || (text.size && memchr(text.data, 0, text.size)))
        return error_set(error, "a message must be UTF-8 text");
    return span_trim(text).size || error_set(error, "a message cannot be empty");
}

static bool has_line(const struct messages *messages)
{
    return messages->has_ended ||
           messages->unread.size > MESSAGES_MAX_BYTES + strlen(BYTE_ORDER_MARK "\r") ||
           span_contains(buf_span(&messages->unread), "\n");
}

static bool read_more(struct messages *messages, struct error *error)
{
    while (!has_line(messages) && poll(&(struct pollfd){messages->fd, POLLIN}, 1, 0) > 0) {
        char bytes[65536];
        ssize_t size = read(messages->fd, bytes, sizeof bytes);
        if (size < 0)
            return errno == EINTR || errno == EAGAIN ||
                   error_set(error, "the messages cannot be read: %s", strerror(errno));
        messages->has_ended = size == 0;
        buf_add(&messages->unread, (struct span){bytes, (size_t)size});
    }
    return true;
}

static void take_line(struct messages *messages)
{
    struct span rest = buf_span(&messages->unread), line = {0};
    struct error error;
    span_split(&rest, '\n', &line);
    if (!messages->taken++)
        span_skip(&line, BYTE_ORDER_MARK);
    line.size -= span_ends_with(line, "\r");
    if (!span_trim(line).size) {
        timer_start(messages->timer, 0);
    } else if (messages_check(line, &error)) {
        messages->got(messages->arg, line, NULL);
    } else {
        error_prefix(&error, "line %zu", messages->taken);
        messages->got(messages->arg, span_of(""), error.message);
    }
    buf_consume(&messages->unread, messages->unread.size - rest.size);
}

static void look(void *arg)
{
    struct messages *messages = arg;
    const struct arguments *texts = messages->texts;
    struct error error;
    if (texts->count)
        messages->got(
            messages->arg,
            span_of(messages->taken < texts->count ? texts->items[messages->taken++] : ""), NULL);
    else if (!read_more(messages, &error))
        messages->got(messages->arg, span_of(""), error.message);
    else if (!has_line(messages))
        timer_start(messages->timer, LOOK_AGAIN_MS);
    else if (messages->unread.size)
        take_line(messages);
    else
        messages->got(messages->arg, span_of(""), NULL);
}

struct messages *messages_new(struct loop *loop, const struct arguments *texts, int fd,
                              messages_callback *got, void *arg)
{
    struct messages *messages = mem_alloc(sizeof *messages);
    *messages = (struct messages){texts, fd, got, arg, timer_new(loop, look, messages)};
    return messages;
}

void messages_free(struct messages *messages)
{
    if (!messages)
        return;
    timer_free(messages->timer);
    buf_release(&messages->unread);
    free(messages);
}

void messages_ask(struct messages *messages)
{
    timer_start(messages->timer, 0);
}
