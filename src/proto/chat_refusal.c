#include "src/proto/chat_refusal.h"

#include <ctype.h>

#define MIN_FIGURE 1000 /* a smaller number is a status, an index or the size of a reply */
#define MAX_FIGURE INT32_MAX

#define ANY_OF(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Appends `text` in lower case with spaces for underscores, so that a code reads as a phrase. */
static void add_plainly(struct buf *words, struct span text)
{
    for (size_t i = 0; i < text.size; i++)
        buf_add_char(words,
                     (char)(text.data[i] == '_' ? ' ' : tolower((unsigned char)text.data[i])));
    buf_add_char(words, ' ');
}

static bool says(struct span words, const char *const *phrases)
{
    for (; *phrases; phrases++) {
        if (span_contains(words, *phrases))
            return true;
    }
    return false;
}

static bool is_bad_request(int status)
{
    return status == 400 || status == 422;
}

/* Size */

static bool speaks_of_size(int status, struct span words)
{
    /* One request may be larger than a whole minute's allowance, and then waiting is no use. */
    if (status == 413 || says(words, ANY_OF("request too large")))
        return true;
    if ((status >= 401 && status <= 403) || status == 429 ||
        says(words, ANY_OF("rate limit", "per min", "quota", "credits", "throttl", "please wait")))
        return false;
    if (says(words, ANY_OF("context length", "context window", "context size", "context limit",
                           "prompt length", "input length", "reduce the length")))
        return true;
    if (says(words, ANY_OF("prompt", "input", "payload", "conversation")) &&
        says(words, ANY_OF("too long", "too large")))
        return true;
    return says(words, ANY_OF("token")) &&
           says(words, ANY_OF("exceed", "too many", "too long", "too large", "must be <="));
}

/* Takes the next word of *rest. Returns its value if it is a number, such as 128,000; or else 0. */
static int64_t take_figure(struct span *rest)
{
    int64_t value = 0;
    bool is_number = true;
    size_t size = 0;
    for (; size < rest->size; size++) {
        unsigned char c = (unsigned char)rest->data[size];
        if (!isalnum(c) && c != '-' && c != '_' && c != ',')
            break;
        is_number = is_number && (isdigit(c) || c == ',') && value <= MAX_FIGURE;
        if (is_number && c != ',')
            value = value * 10 + (c - '0');
    }
    *rest = span_from(*rest, size + 1);
    return is_number && value <= MAX_FIGURE ? value : 0;
}

/* Providers give the limit and the size in either order, but before any other large number. */
static struct chat_excess read_figures(struct span message)
{
    int64_t first = 0;
    while (message.size > 0) {
        int64_t figure = take_figure(&message);
        if (figure < MIN_FIGURE || figure == first)
            continue;
        if (first)
            return figure < first ? (struct chat_excess){figure, first}
                                  : (struct chat_excess){first, figure};
        first = figure;
    }
    return (struct chat_excess){0};
}

bool chat_refusal_is_for_size(int status, const char *code, const char *message,
                              struct chat_excess *excess)
{
    struct buf words = {0};
    add_plainly(&words, span_of(code));
    add_plainly(&words, span_of(message));
    bool is_for_size = speaks_of_size(status, buf_span(&words));
    buf_release(&words);
    *excess = read_figures(span_of(message));
    return is_for_size;
}

/* Members */

unsigned chat_refusal_of_extras(int status, struct span body, unsigned sent)
{
    if (!is_bad_request(status))
        return 0;
    unsigned named = 0;
    if (says(body, ANY_OF("cache_control")))
        named |= CHAT_CACHE_CONTROL | CHAT_MODELS; /* this is not OpenRouter */
    if (says(body, ANY_OF("models", "'route'", "\"route\"", "\"route\\\"", ": route")))
        named |= CHAT_MODELS;
    if (says(body, ANY_OF("stream_options", "include_usage")))
        named |= CHAT_STREAM_OPTIONS;

    /* A value that is out of range is the operator's to mend, and must not be hidden. */
    if (says(body, ANY_OF("support", "deprecated")) && says(body, ANY_OF("temperature")))
        named |= CHAT_TEMPERATURE;
    if (says(body, ANY_OF("support", "deprecated", "cannot both")) && says(body, ANY_OF("top_p")))
        named |= CHAT_TOP_P;
    return named & sent;
}

bool chat_refusal_may_be_for_calls(int status, const char *message)
{
    return is_bad_request(status) || says(span_of(message), ANY_OF("tool"));
}
