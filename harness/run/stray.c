#include "harness/run/stray.h"

#include "harness/target/testbed.h"

void stray_note_sent(struct trial *trial, const struct yamlx *send)
{
    struct testbed *testbed = trial->testbed;
    if (!trial->has_sent) {
        json_decref(testbed->sent_before);
        testbed->sent_before = testbed->sent;
        testbed->sent = json_array();
        trial->has_sent = true;
    }
    struct span text = span_trim(yamlx_span(send));
    if (text.size)
        json_array_append_new(testbed->sent, jsonx_string(text));
    else /* with no text to know this scenario's requests by, all are taken for its own */
        trial->is_heard = true;
}

static bool holds_any(const json_t *value, const json_t *texts)
{
    for (size_t i = 0; json_is_string(value) && i < json_array_size(texts); i++)
        if (span_contains(jsonx_span(value), json_string_value(json_array_get(texts, i))))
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
    if (!trial->has_sent || trial->is_heard)
        return false;
    const json_t *whole = request->conversation->whole;
    trial->is_heard = holds_any(whole, trial->testbed->sent);
    return !trial->is_heard && holds_any(whole, trial->testbed->sent_before);
}
