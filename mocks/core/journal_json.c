/* A journal's entry as JSON. */
#include "mocks/core/journal.h"

#include "src/base/crypto.h"
#include "src/base/utf8.h"

static const char *const kind_names[] = {
    [JOURNAL_OTHER] = "other", [JOURNAL_COMPLETION] = "completion",
    [JOURNAL_CARD] = "card",   [JOURNAL_MESSAGE] = "message",
    [JOURNAL_POLL] = "poll",   [JOURNAL_CANCEL] = "cancel",
};

static json_t *text(const char *string)
{
    return jsonx_string(span_of(string));
}

/* Adds the body as text if JSON can hold it unchanged, and else in base64. */
static json_t *with_body(json_t *object, struct span body)
{
    if (utf8_is_valid(body)) {
        json_object_set_new(object, "body", jsonx_string(body));
        return object;
    }
    struct buf encoded = {0};
    crypto_base64_encode(&encoded, body);
    json_object_set_new(object, "body_base64", jsonx_string(buf_span(&encoded)));
    buf_release(&encoded);
    return object;
}

json_t *journal_entry_to_json(const struct journal_entry *entry)
{
    json_t *request =
        json_pack("{so so so}", "method", text(entry->request.method), "target",
                  text(entry->request.target), "headers", headers_to_json(&entry->request.headers));
    json_t *reply = json_pack("{si so}", "status", entry->status, "headers",
                              headers_to_json(&entry->reply_headers));
    json_t *ended_ms = entry->ended ? json_integer((json_int_t)entry->ended_ms) : json_null();
    return json_pack("{sI so ss so sI so so so sb so* so*}", "number", (json_int_t)entry->number,
                     "party", text(entry->party), "kind", kind_names[entry->kind], "summary",
                     text(entry->summary), "started_ms", (json_int_t)entry->started_ms, "ended_ms",
                     ended_ms, "request", with_body(request, buf_span(&entry->request.body)),
                     "reply", with_body(reply, buf_span(&entry->reply)), "abandoned",
                     entry->abandoned, "refusal", entry->refusal ? text(entry->refusal) : NULL,
                     "message", entry->message ? jsonx_share(entry->message) : NULL);
}
