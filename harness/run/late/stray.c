#include "harness/run/late/stray.h"

#include "harness/target/testbed.h"

/* trial->sent and testbed->sent have the texts as their keys. The first counts each. */

static size_t times_sent(const struct trial *trial, struct span text)
{
    return (size_t)json_integer_value(json_object_getn(trial->sent, text.data, text.size));
}

void stray_note_sent(struct trial *trial, const struct yamlx *send)
{
    if (!trial->sent)
        trial->sent = json_object();
    struct span text = span_trim(yamlx_span(send));
    if (text.size)
        json_object_setn_new(trial->sent, text.data, text.size,
                             json_integer((json_int_t)times_sent(trial, text) + 1));
    else /* with no text to know this scenario's requests by, all are taken for its own */
        trial->is_heard = true;
}

void stray_hand_on(const struct trial *trial)
{
    json_t *texts = trial->sent;
    for (void *at = json_object_iter(texts); at; at = json_object_iter_next(texts, at))
        json_object_setn_new(trial->testbed->sent, json_object_iter_key(at),
                             json_object_iter_key_len(at),
                             jsonx_string(span_of(trial->scenario->id)));
    json_decref(trial->testbed->sent_last);
    trial->testbed->sent_last = json_incref(texts);
}

static bool holds_any(const json_t *value, json_t *texts)
{
    for (void *at = json_is_string(value) ? json_object_iter(texts) : NULL; at;
         at = json_object_iter_next(texts, at))
        if (span_contains(jsonx_span(value), json_object_iter_key(at)))
            return true;
    for (size_t i = 0; i < json_array_size(value); i++)
        if (holds_any(json_array_get(value, i), texts))
            return true;
    json_t *object = (json_t *)value;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        if (holds_any(json_object_iter_value(at), texts))
            return true;
    return false;
}

bool stray_is_request(struct trial *trial, const struct mock_llm_request *request)
{
    if (!trial->sent || trial->is_heard)
        return false;
    const json_t *whole = request->conversation->whole;
    trial->is_heard = holds_any(whole, trial->sent);
    return !trial->is_heard && holds_any(whole, trial->testbed->sent_last);
}

/* Scenarios often say the same, so a text is an earlier one's only if it is there too often. */
static const char *find_in(const struct trial *trial, const struct llm_conversation *asked)
{
    json_t *seen = json_object();
    const char *id = NULL;
    for (size_t i = 0; !id && i < asked->message_count; i++) {
        struct span text = span_trim(jsonx_span(asked->messages[i].text));
        if (asked->messages[i].role != LLM_USER || !text.size)
            continue;
        json_int_t times = json_integer_value(json_object_getn(seen, text.data, text.size)) + 1;
        json_object_setn_new(seen, text.data, text.size, json_integer(times));
        if ((size_t)times > times_sent(trial, text))
            id = json_string_value(json_object_getn(trial->testbed->sent, text.data, text.size));
    }
    json_decref(seen);
    return id;
}

const char *stray_find_remembered(const struct trial *trial)
{
    const char *id = NULL;
    for (size_t i = 0; trial->owns_mocks && !id && i < journal_count(trial->journal); i++) {
        const struct journal_entry *entry = journal_at(trial->journal, i);
        const struct llm_conversation *asked =
            entry->kind == JOURNAL_COMPLETION ? llm_conversation_of(entry) : NULL;
        if (asked && holds_any(asked->whole, trial->sent))
            id = find_in(trial, asked);
    }
    return id;
}
