/* Finds the `wait_for` conditions in a spec. */
#include "mocks/spec.h"

bool spec_check_conditions(const struct yamlx *spec, spec_condition_check *check, void *arg,
                           struct error *error)
{
    static const char *const lists[] = {"text", "raw", "replies"};
    const struct yamlx *own = yamlx_get(spec, "wait_for");
    if (own && !check(arg, own, error))
        return false;
    const struct yamlx *host = yamlx_get(spec, "host");
    if (host && !spec_check_conditions(host, check, arg, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const struct yamlx *list = yamlx_get(spec, lists[i]);
        for (size_t at = 0; list && at < list->count; at++) {
            if (!spec_check_conditions(list->items[at], check, arg, error))
                return false;
        }
    }
    return true;
}
