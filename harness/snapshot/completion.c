#include "harness/snapshot/completion.h"

#include "harness/traffic/sse_strict.h"
#include "mocks/llm/api.h"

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
