#include "harness/client/interface.h"

#include <assert.h>

static bool is_wanted(const char *wanted, const char *name)
{
    return !wanted || strcmp(wanted, name) == 0;
}

static struct client_interface describe(const struct dialect *dialect,
                                        const struct binding *binding, bool streams)
{
    struct client_interface interface = {dialect, binding, streams};
    snprintf(interface.slug, sizeof interface.slug, "%s-%s%s", dialect->name, binding->name,
             streams ? "-stream" : "");
    snprintf(interface.title, sizeof interface.title, "%s%s", binding->protocol,
             streams ? " streamed" : "");
    return interface;
}

size_t client_interfaces(struct client_interface list[CLIENT_MAX_INTERFACES], const char *dialect,
                         const char *binding)
{
    size_t count = 0, left = 0;
    while (dialects[left])
        left++;
    while (left-- > 0) {
        const struct dialect *version = dialects[left];
        if (!version->proto || !is_wanted(dialect, version->name))
            continue;
        for (const struct binding *const *row = bindings; *row; row++) {
            if (!is_wanted(binding, (*row)->name) || ((*row)->only && (*row)->only != version))
                continue;
            assert(count + 2 <= CLIENT_MAX_INTERFACES);
            list[count++] = describe(version, *row, false);
            list[count++] = describe(version, *row, true);
        }
    }
    return count;
}

bool client_interface_suits(const struct client_interface *interface, const struct scenario *a_case)
{
    const struct yamlx *terms = yamlx_get(a_case->root, "client");
    const struct yamlx *names = yamlx_get(terms, "bindings"),
                       *streams = yamlx_get(terms, "streams");
    bool is_listed = !names;
    for (size_t i = 0; names && i < names->count; i++)
        is_listed |= span_is(yamlx_span(names->items[i]), interface->binding->name) ||
                     span_is(yamlx_span(names->items[i]), "all");
    return is_listed && is_wanted(yamlx_text(terms, "dialect"), interface->dialect->name) &&
           (!streams || (yamlx_type(streams) == JSON_TRUE) == interface->streams);
}
