/* Finds the card. */
#include "harness/check/engine.h"
#include "harness/check/wire.h"
#include "src/net/url.h"

#define SEARCH_PAUSE_MS 100

const char *discover_advice(const struct probe *probe, const struct exchange *got)
{
    if (view_error(got) != ERROR_UNAUTHENTICATED && view_error(got) != ERROR_FORBIDDEN)
        return "";
    if (!agent_has_origin(probe->agent, got->request.url) && got->interface &&
        got->interface->binding->locate)
        return "; it wants credentials, which go there only if you name it with --grpc-url";
    if (!agent_has_origin(probe->agent, got->request.url))
        return "; it wants credentials, which go only to the origin that you named";
    if (jsonx_is(got->reply.json, "details.reason", "missing_signature_headers"))
        return "; it wants signed requests for this token, whose client is a DID. Give the token "
               "of a client that is not a DID";
    return probe->agent->has_credentials ? "; the credentials were refused"
                                         : "; it wants credentials: give --bearer-env or --header";
}

static const char *plain_prompt(const struct agent *agent)
{
    if (agent->prompts.plain)
        return agent->prompts.plain;
    const json_t *skills = json_object_get(agent->card, "skills");
    for (size_t i = 0; i < json_array_size(skills); i++) {
        const char *example = jsonx_text(json_array_get(skills, i), "examples.0");
        if (example && *example)
            return example;
    }
    return "Hello";
}

struct search {
    struct probe probe;
    struct buf misses;
};

static void add_miss(void *arg, const struct exchange *got)
{
    struct search *search = arg;
    const char *location = headers_get(&got->headers, "Location");
    buf_printf(&search->misses, "\n  %s: %s%s", got->request.url, view_outcome(got).text,
               discover_advice(&search->probe, got));
    if (got->status / 100 == 3 && location)
        buf_printf(&search->misses, "; it redirects to %s, which may be a login page", location);
    else if (view_succeeded(got) && got->reply.json)
        buf_add_text(&search->misses, ", JSON that is not an agent card");
}

/* The card's exchange; or NULL, with what was met in search->misses. Forgets any earlier search. */
static const struct exchange *seek(struct session *session, struct search *search)
{
    const struct exchange *got = NULL;
    wire_release(session);
    buf_truncate(&search->misses, 0);
    buf_printf(&search->misses,
               "found no agent card%s:", session->options->wait_ms ? " within --wait" : "");
    session->card = (struct card){session->options->url, add_miss, search};
    for (struct draft draft; card_seek(&session->card, got, &draft);)
        got = wire_send(&search->probe, &draft);
    if (got && got->ending == ENDING_UNREACHABLE && !session->options->wait_ms)
        buf_add_text(
            &search->misses,
            "\nIs the agent running at that address? If it is still starting, give --wait SECONDS");
    return session->card.json ? got : NULL;
}

/* --grpc-url gives a scheme to an address of the card's, and never stands in for one. */
static bool apply_grpc_url(struct session *session)
{
    const char *named = session->agent.grpc_origin;
    bool is_declared = !named;
    for (size_t i = 0; named && i < session->card.interface_count; i++) {
        struct interface *interface = &session->card.interfaces[i];
        char *origin = url_origin(interface->url);
        if (origin && interface->binding && interface->binding->locate &&
            !strcmp(strchr(origin, ':'), strchr(named, ':'))) {
            free(interface->url);
            interface->url = mem_strdup(named);
            is_declared = true;
        }
        free(origin);
    }
    if (!is_declared)
        session->end.trouble =
            buf_format("--grpc-url: the card declares no gRPC interface of A2A 1.0 at %s",
                       strchr(named, '/') + 2);
    return is_declared;
}

bool discover_card(struct session *session)
{
    struct agent *agent = &session->agent;
    struct card *card = &session->card;
    struct probe probe = session_probe(session, NULL);
    struct search search = {probe};
    uint64_t deadline_ms = loop_now_ms(session->loop) + session->options->wait_ms;
    const struct exchange *got;
    while (!(got = seek(session, &search)) && !session->stopping &&
           loop_now_ms(session->loop) < deadline_ms)
        wire_wait(&probe, NULL, NULL, SEARCH_PAUSE_MS);
    if (!got)
        session->end.trouble = finding_redact(session, buf_span(&search.misses));
    buf_release(&search.misses);
    if (!got || !apply_grpc_url(session))
        return false;
    agent->card_exchange = got;
    agent->card = card->json;
    agent->prompts.plain = plain_prompt(agent);
    agent->base = card->base;
    agent->dialect = card->dialect;
    agent->interfaces = card->interfaces;
    agent->interface_count = card->interface_count;
    for (size_t i = 0; session->topics[i]; i++) {
        if (session->topics[i]->on_exchange)
            session->topics[i]->on_exchange(&probe, agent->card_exchange);
    }
    return true;
}
