#include "mocks/llm/api.h"

#include <fnmatch.h>

static const struct llm_api *const apis[] = {
    &llm_chat_api,
};

const struct llm_api *llm_api_find(const char *method, const char *path)
{
    for (size_t i = 0; i < COUNT_OF(apis); i++)
        for (const struct llm_route *route = apis[i]->routes; route->method; route++)
            if (strcmp(route->method, method) == 0 && fnmatch(route->path, path, 0) == 0)
                return apis[i];
    return NULL;
}

const struct llm_api *llm_api_of_target(const char *target)
{
    char *path = mem_copy(target, strcspn(target, "?"));
    const struct llm_api *api = llm_api_find("POST", path);
    free(path);
    return api ? api : apis[0];
}

struct llm_conversation *llm_api_read(const char *target, const json_t *body)
{
    struct llm_conversation *conversation = llm_conversation_new(llm_api_of_target(target), body);
    conversation->api->read(conversation, target);
    return conversation;
}
