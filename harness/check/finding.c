/* The evidence in a finding: the request, the reply with a field marked, and a command. */
#include <string.h>

#include "harness/check/engine.h"
#include "harness/report/message.h"
#include "harness/traffic/redact.h"

/* Credentials */

static struct redactor *new_redactor(const struct session_options *options)
{
    struct redactor *redactor = redactor_new();
    redactor_learn_credentials(redactor, &options->first.headers);
    redactor_learn_credentials(redactor, &options->second.headers);
    redactor_learn_url(redactor, options->url);
    return redactor;
}

char *finding_redact(const struct session *session, struct span text)
{
    struct redactor *redactor = new_redactor(session->options);
    char *clean = redactor_clean(redactor, text);
    redactor_free(redactor);
    return clean;
}

/* The marked reply */

/* Appends the dotted path from `root` to `target`, if that is within it. */
static bool add_path_to(struct buf *path, const json_t *root, const json_t *target)
{
    if (root == target)
        return true;
    size_t size = path->size;
    size_t count = json_is_object(root) ? json_object_size(root) : json_array_size(root);
    void *at = json_object_iter((json_t *)root);
    for (size_t i = 0; i < count; i++, at = json_object_iter_next((json_t *)root, at)) {
        buf_add_text(path, size ? "." : "");
        if (at)
            buf_add_text(path, json_object_iter_key(at));
        else
            buf_printf(path, "%zu", i);
        if (add_path_to(path, at ? json_object_iter_value(at) : json_array_get(root, i), target))
            return true;
        buf_truncate(path, size);
    }
    return false;
}

/* Appends as much of `path` as leads anywhere from `object`, in the object's own spelling. */
static void add_steps(struct buf *out, const json_t *object, struct span path)
{
    for (struct span step; object && span_split(&path, '.', &step);) {
        char *key = span_copy(step);
        const json_t *member = view_get(object, key);
        if (jsonx_get(object, key))
            buf_printf(out, "%s%s", out->size ? "." : "", key);
        else if (member)
            add_path_to(out, object, member);
        object = member;
        free(key);
    }
}

/* The text to show: the event that holds `object`, or else the body. Fills in the path to mark. */
static struct span locate(const struct exchange *exchange, const json_t *object, const char *path,
                          struct buf *marked, struct buf *summary)
{
    for (size_t i = 0; object && i < exchange->event_count; i++) {
        if (add_path_to(marked, exchange->events[i]->payload.json, object)) {
            add_steps(marked, object, span_of(path));
            buf_printf(summary, ", event %zu of the stream", i + 1);
            return span_of(exchange->events[i]->data);
        }
    }
    if (object && add_path_to(marked, exchange->reply.json, object))
        add_steps(marked, object, span_of(path));
    return buf_span(&exchange->body);
}

/* Takes `text`, which may be NULL. */
static char *redacted(struct redactor *redactor, char *text)
{
    char *clean = text ? redactor_clean(redactor, span_of(text)) : NULL;
    free(text);
    return clean;
}

void finding_add_evidence(const struct session *session, struct result *result,
                          const struct exchange *exchange, const json_t *object, const char *path)
{
    const struct draft *request = &exchange->request;
    const char *method = jsonx_text(request->json, "method");
    struct buf summary = {0}, marked = {0};
    buf_add_text(&summary, method ? method : request->method);

    /* A token that a probe made up must stay, or the curl line would not repeat the request. */
    struct redactor *redactor = new_redactor(session->options);
    redactor_add_made_up_text(redactor, buf_span(&request->body));
    for (size_t i = 0; i < request->headers.count; i++)
        redactor_add_made_up_text(redactor, span_of(request->headers.fields[i].value));
    redactor_learn_reply(redactor, &exchange->headers, buf_span(&exchange->body));

    /* The body is redacted before it can be cut, which might leave half a credential. */
    char *body = redactor_clean(redactor, locate(exchange, object, path, &marked, &summary));
    struct moment *moment =
        result_add_moment(result, 0, "assay", "agent", "%s", buf_text(&summary));
    moment->failed = true;
    moment->marked = redacted(redactor, buf_take(&marked));
    moment->detail =
        redacted(redactor, message_request(request->method, request->url, &request->headers,
                                           buf_span(&request->body)));
    moment->reply =
        redacted(redactor, message_reply(exchange->status, &exchange->headers, span_of(body)));
    result->rerun = redacted(redactor, rerun_command(session, exchange));
    redactor_free(redactor);
    buf_release(&summary);
    free(body);
}
