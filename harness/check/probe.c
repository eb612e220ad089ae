/* What every other file of the engine may ask of a probe and its session. */
#include <assert.h>
#include <string.h>

#include "harness/check/engine.h"
#include "src/net/url.h"

struct probe session_probe(struct session *session, const struct interface *interface)
{
    return (struct probe){session, &session->agent, session->loop, interface};
}

struct line *session_line(const struct probe *probe)
{
    assert(probe->interface);
    return &probe->session->lines[probe->interface - probe->agent->interfaces];
}

void session_give_up_on(const struct probe *probe, const char *trouble)
{
    struct interface *interface =
        &probe->agent->interfaces[probe->interface - probe->agent->interfaces];
    if (!interface->trouble)
        interface->trouble = mem_strdup(trouble);
}

enum a2a_dialect probe_dialect(const struct probe *probe)
{
    return probe->interface ? probe->interface->dialect : probe->agent->dialect;
}

void *probe_state(const struct probe *probe, const struct topic *topic)
{
    size_t i = 0;
    while (probe->session->topics[i] != topic) {
        assert(probe->session->topics[i]);
        i++;
    }
    return probe->session->states[i];
}

bool agent_has_origin(const struct agent *agent, const char *url)
{
    char *origin = url_origin(url);
    bool same =
        origin && (!strcmp(origin, agent->origin) || span_is(span_of(agent->grpc_origin), origin));
    free(origin);
    return same;
}

const struct credentials *session_credentials(const struct session *session,
                                              const struct draft *request)
{
    if (request->caller == CALLER_NOBODY || !agent_has_origin(&session->agent, request->url))
        return NULL;
    return request->caller == CALLER_FIRST ? &session->options->first : &session->options->second;
}
