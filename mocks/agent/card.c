/* The card and the extended card. Neither has a member that a 1.0 signature would leave out. */
#include "mocks/agent/behaviour.h"
#include "mocks/agent/binding.h"

static bool is_strict(const struct mock_agent *agent)
{
    return json_is_true(json_object_get(agent->spec, "strict_modes"));
}

bool card_takes_media_type(const struct mock_agent *agent, struct span media_type)
{
    struct span essence = {0};
    span_split(&media_type, ';', &essence);
    return !is_strict(agent) || span_is_ignoring_case(span_trim(essence), "text/plain") ||
           span_is_ignoring_case(span_trim(essence), "application/json");
}

/* An interface that a client must pass over, and at which nothing is served. */
static json_t *new_decoy(const struct mock_agent *agent, const char *protocol, const char *version)
{
    return json_pack("{ss+ ss ss*}", "url", agent->url, AGENT_DECOY_PATH, "transport", protocol,
                     "version", version);
}

static void add_decoys(const struct mock_agent *agent, json_t *list)
{
    if (jsonx_is(agent->spec, "decoy", "binding"))
        json_array_insert_new(list, 0, new_decoy(agent, "https://example.com/bindings/post", NULL));
    if (jsonx_is(agent->spec, "decoy", "version"))
        json_array_insert_new(list, 0, new_decoy(agent, jsonx_text(list, "0.transport"), "9.0"));
    for (size_t i = 0; bindings[i] && jsonx_is(agent->spec, "decoy", "later"); i++)
        json_array_append_new(list, new_decoy(agent, bindings[i]->protocol, NULL));
}

static json_t *new_interfaces(const struct mock_agent *agent)
{
    json_t *list = json_array();
    for (const struct binding *const *binding = bindings; *binding; binding++) {
        if ((*binding)->path && agent_binds(agent, *binding))
            json_array_append_new(list,
                                  json_pack("{ss+ ss}", "url", agent->calls_url, (*binding)->path,
                                            "transport", (*binding)->protocol));
    }
    for (const struct door *door = agent->doors; door; door = door->next)
        json_array_append_new(
            list, json_pack("{ss ss}", "url", door->address, "transport", door->binding->protocol));
    add_decoys(agent, list);
    if (breaks(agent, "interface.answers"))
        json_array_append_new(
            list, json_pack("{ss+ ss}", "url", agent->url, "/missing", "transport", "JSONRPC"));
    return list;
}

static json_t *new_extensions(const struct mock_agent *agent)
{
    const char *required = jsonx_text(agent->spec, "requires_extension");
    if (!required)
        return json_array();
    return json_pack("[{ss ss sb}]", "uri", required, "description", "Every call must ask for this",
                     "required", true);
}

static json_t *new_card(const struct mock_agent *agent, bool extended,
                        const struct notation *notation)
{
    struct card_facts facts = {
        .name = agent->name,
        .url = agent->url,
        .did = agent->did,
        .skill = mock_agent_skill(agent),
        .about_skill = "The mock's one skill",
        .tenant = jsonx_text(agent->spec, "tenant"),
        .interfaces = new_interfaces(agent),
        .more_skills = json_array(),
        .extensions = new_extensions(agent),
        .signs = identity_signs(agent->identity),
        .streams = agent_offers(agent, "streaming"),
        .pushes = agent_offers(agent, "push"),
        .has_extended_card = agent_offers(agent, "extended_card"),
        .knows_token = agent_knows_token(agent),
        .demands_token = agent_demands_token(agent),
        .takes_any_type = !is_strict(agent),
        .is_proto = notation->is_proto,
    };
    if (agent->behaviour->describe)
        agent->behaviour->describe(agent->state, &facts);
    if (extended)
        json_array_append_new(facts.more_skills,
                              dialect_new_skill("confide", "Works for a known caller"));
    json_t *card = agent->dialect->new_card(&facts);
    json_decref(facts.interfaces);
    json_decref(facts.more_skills);
    json_decref(facts.extensions);
    jsonx_merge(card, json_object_get(agent->spec, "card"));
    if (json_is_true(json_object_get(agent->spec, "signs_card")))
        card_sign(agent, card);
    return card;
}

void card_serve(struct mock_agent *agent, struct mock_exchange *exchange)
{
    if (span_starts_with(span_of(agent->url), "https://"))
        mock_exchange_add_header(exchange, "Strict-Transport-Security", "max-age=31536000");
    json_t *card = new_card(agent, false, agent->dialect->json);
    if (agent->offers_everything && agent->dialect->proto)
        mock_exchange_respond_cacheable(exchange, 300, card);
    else if (agent->dialect->wants_card_cached) /* the next scenario may have another agent here */
        mock_exchange_respond_cacheable(exchange, 0, card);
    else
        mock_exchange_respond_json(exchange, 200, card);
}

void serve_extended_card(struct call *call)
{
    if (breaks(call->agent, "extended.answered")) {
        refuse(call, REFUSE_INTERNAL, "the extended card could not be loaded");
        return;
    }
    mock_exchange_add_header(call->exchange, "Cache-Control", "private, no-cache");
    respond_result(call, new_card(call->agent, true, call->notation));
}
