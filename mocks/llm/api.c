#include "mocks/llm/api.h"

#include <fnmatch.h>

static const struct llm_api *const apis[] = {
    &llm_chat_api,
    &llm_responses_api,
    &llm_anthropic_api,
    &llm_gemini_api,
};

static const struct {
    const char *path, *name;
} unserved[] = {
    {"*/model/*/converse*", "Amazon Bedrock's Converse API"},
    {"*/model/*/invoke*", "Amazon Bedrock's InvokeModel API"},
    {"*/models/*:*[rR]awPredict", "Vertex AI's rawPredict API"},
    {"*/models/*:predict*", "Google's predict API"},
    {"*/interactions*", "Gemini's Interactions API"},
    {"*/cachedContents*", "Gemini's caching API"},
    {"*/api/chat", "Ollama's chat API"},
    {"*/api/generate", "Ollama's generate API"},
    {"*/v[12]/chat", "Cohere's Chat API"},
    {"*/v1/complete", "Anthropic's Text Completions API"},
    {"*/v1/completions", "OpenAI's legacy Completions API"},
    {"*/deployments/*/completions", "Azure OpenAI's deployments API"},
    {"*/assistants*", "OpenAI's Assistants API"},
    {"*/threads*", "OpenAI's Assistants API"},
    {"*/conversations*", "OpenAI's Conversations API"},
    {"*/realtime*", "OpenAI's Realtime API"},
    {"*/responses", "OpenAI's Responses API over a WebSocket"},
    {"*/responses/compact", "OpenAI's compaction API"},
    {"*/responses/*", "OpenAI's API for stored responses"},
    {"*/images/*", "OpenAI's Images API"},
    {"*/audio/*", "OpenAI's Audio API"},
    {"*/moderations", "OpenAI's Moderations API"},
    {"*/batches*", "the Batches API"},
    {"*/files*", "the Files API"},
};

static bool fits(const struct llm_route *route, const char *method, const char *path,
                 const struct headers *headers)
{
    const char *star = strrchr(route->path, '*'); /* the end is compared first only for speed */
    return strcmp(route->method, method) == 0 &&
           span_ends_with(span_of(path), star ? star + 1 : route->path) &&
           (!route->header || headers_get(headers, route->header)) &&
           fnmatch(route->path, path, 0) == 0;
}

const struct llm_route *llm_api_find(const char *method, const char *path,
                                     const struct headers *headers, const struct llm_api **api)
{
    const struct llm_route *found = NULL;
    *api = apis[0];
    for (size_t i = 0; i < COUNT_OF(apis); i++) {
        for (const struct llm_route *route = apis[i]->routes; route->method; route++) {
            if ((!found || route->header) && fits(route, method, path, headers)) {
                found = route;
                *api = apis[i];
            }
        }
    }
    return found;
}

const char *llm_api_unserved(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(unserved); i++)
        if (fnmatch(unserved[i].path, path, 0) == 0)
            return unserved[i].name;
    return NULL;
}

const struct llm_api *llm_api_of_target(const char *target)
{
    const struct llm_api *api;
    char *path = mem_copy(target, strcspn(target, "?"));
    llm_api_find("POST", path, NULL, &api);
    free(path);
    return api;
}

struct llm_conversation *llm_api_read(const char *target, const json_t *body)
{
    struct llm_conversation *conversation = llm_conversation_new(llm_api_of_target(target), body);
    conversation->api->read(conversation, target, NULL);
    return conversation;
}
