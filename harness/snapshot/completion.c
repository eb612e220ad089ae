#include "harness/snapshot/completion.h"

#include "harness/traffic/sse_strict.h"
#include "mocks/fixture/match.h"
#include "mocks/llm/api.h"

#define BYTES_PER_PAUSE 2048
#define MAX_PAUSES 100

static bool hear(const struct llm_api *api, struct llm_heard *heard, struct span data)
{
    struct error not_json;
    json_t *event = jsonx_parse(data, &not_json);
    bool is_json = event != NULL;
    api->hear(heard, event);
    json_decref(event);
    return is_json;
}

json_t *completion_read(const char *target, struct span body)
{
    const struct llm_api *api = llm_api_of_target(target);
    struct llm_heard heard = {0};
    if (!hear(api, &heard, body)) {
        /* Gemini may end a stream with an error that is bare JSON, and no event. */
        struct span bare = span_from(body, span_find(body, span_of("\n{")));
        struct sse_strict reader = {.tolerant = true};
        struct sse_strict_event event;
        struct error passed_over;
        while (sse_strict_next(&reader, &body, &event, &passed_over) == SSE_STRICT_EVENT)
            hear(api, &heard, event.data);
        sse_strict_release(&reader);
        hear(api, &heard, bare);
    }
    return llm_heard_take(&heard);
}

json_t *completion_as_reply(const struct fixture_response *response, size_t number)
{
    if (response->abandoned && !response->chunked)
        return json_pack("{s[] ss si}", "raw", "then", "hang", "delay_ms", INT32_MAX);
    json_t *pieces = json_array();
    struct span body = buf_span(&response->body);
    for (size_t i = 0; body.size > 0; i++) {
        size_t size = i < response->chunk_count ? response->chunks[i] : body.size;
        json_array_append_new(pieces, json_stringn_nocheck(body.data, size));
        body = span_from(body, size);
    }

    /* Each empty piece is one of the profile's pauses: more frames take longer to send. */
    for (size_t i = 0; i <= response->body.size / BYTES_PER_PAUSE && i < MAX_PAUSES; i++)
        json_array_append_new(pieces, json_string(""));

    /* Whatever wait the provider asked for, a replay has no reason to keep it. */
    return json_pack("{si so ss* ss* s{sI}}", "status", response->status, "raw", pieces,
                     "retry_after", response->status == 200 ? NULL : "0", "then",
                     response->abandoned ? "hang"
                     : response->cut     ? "close"
                                         : NULL,
                     "wait_for", REPLAY_ENDS_CALL, (json_int_t)number);
}
