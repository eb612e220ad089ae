#include "src/plan/card.h"

#include "src/base/jsonx_count.h"
#include "src/plan/io.h"
#include "src/proto/a2a_card.h"

/* Tried in turn. Bindu serves only the first. */
static const char *const card_paths[] = {"/.well-known/agent.json", "/.well-known/agent-card.json"};

/* The search below one URL, an origin or an endpoint, which several agents may share. */
struct search {
    struct cards *cards;
    struct span base;
    size_t paths_tried;
    uint64_t call;
    json_t *json; /* NULL until a card is found */
};

struct entry {
    const struct search *search;
    struct card card;
};

struct cards {
    struct io *io;
    const struct plan_request *request;
    struct entry *entries;   /* one for each agent */
    struct search *searches; /* at most twice as many */
    json_t *started;         /* each search's base, to its index */
    size_t search_count;
    size_t open_count;
    size_t value_count; /* of the cards that were found */
    uint64_t timer;
    void (*on_done)(void *arg);
    void *arg;
};

/* A card's own origin is often wrong, and never trusted. Its path fills in for a missing one. */
static char *choose_path(const struct plan_agent *agent, const struct a2a_card *facts)
{
    struct a2a_url url = a2a_url_split(agent->endpoint);
    struct span path = url.path;
    if (path.size <= 1 && facts->url && a2a_path_is_safe(a2a_url_split(facts->url).path))
        path = a2a_url_split(facts->url).path;

    bool wants_slash = path.size == 0 || (facts->dialect && facts->dialect->path_ends_in_slash);
    const char *slash = wants_slash && !span_ends_with(path, "/") ? "/" : "";
    return buf_format("%.*s%s%.*s", SPAN_ARGS(path), slash, SPAN_ARGS(url.query));
}

static struct card make_card(const struct plan_agent *agent, const json_t *json)
{
    struct a2a_card facts = a2a_card_read(json, a2a_url_split(agent->endpoint).path);
    struct card card = {
        .dialect = facts.dialect,
        .path = choose_path(agent, &facts),
        .tenant = facts.tenant,
        .x402_extension = facts.x402_extension,
    };

    if (agent->trust.pinned_did) {
        card.did = agent->trust.pinned_did;
        card.did_source = "pinned";
    } else if (facts.did) {
        card.did = facts.did;
        card.did_source = "observed";
    }
    return card;
}

static void stop(struct cards *cards)
{
    io_cancel(cards->io, cards->timer);
    for (size_t i = 0; i < cards->search_count; i++)
        io_cancel(cards->io, cards->searches[i].call);
}

static void finish(void *arg)
{
    struct cards *cards = arg;

    stop(cards);
    for (size_t i = 0; i < cards->request->agent_count; i++) {
        struct entry *entry = &cards->entries[i];
        entry->card = make_card(&cards->request->agents[i], entry->search->json);
    }
    cards->on_done(cards->arg);
}

static bool take_card(struct search *search, const struct io_reply *reply)
{
    if (reply->outcome != PLAN_CALL_COMPLETE || reply->status != 200)
        return false;

    struct error ignored;
    json_t *json =
        jsonx_parse_up_to(reply->body, CARDS_MAX_VALUES - search->cards->value_count, &ignored);
    if (!a2a_is_card(json)) {
        json_decref(json);
        return false;
    }
    search->json = json;
    search->cards->value_count += jsonx_count_values(reply->body);
    return true;
}

static void try_next_path(struct search *search);
static const struct search *search_at(struct cards *cards, struct span base);

/* A host with many agents has no card of its own, and serves each one's below its endpoint. */
static void search_below_endpoints(const struct search *failed)
{
    struct cards *cards = failed->cards;

    for (size_t i = 0; i < cards->request->agent_count; i++) {
        struct a2a_url url = a2a_url_split(cards->request->agents[i].endpoint);
        struct span base = {url.origin.data, url.origin.size + url.path.size};
        if (span_ends_with(base, "/"))
            base.size--;
        if (cards->entries[i].search == failed)
            cards->entries[i].search = search_at(cards, base);
    }
}

static void on_reply(void *arg, const struct io_reply *reply)
{
    struct search *search = arg;

    if (!take_card(search, reply) && search->paths_tried < COUNT_OF(card_paths)) {
        try_next_path(search);
        return;
    }
    if (!search->json)
        search_below_endpoints(search);
    if (--search->cards->open_count == 0)
        finish(search->cards);
}

static void try_next_path(struct search *search)
{
    char *url = buf_format("%.*s%s", SPAN_ARGS(search->base), card_paths[search->paths_tried++]);
    /* An agent that serves two versions may give a caller with no version only its 0.3 card. */
    json_t *headers =
        json_pack("{ss ss}", "Accept", "application/json", A2A_VERSION_HEADER, a2a_v1_0.version);
    struct plan_call call = {
        .purpose = "card",
        .method = "GET",
        .url = url,
        .headers = headers,
        .max_reply_bytes = CARD_MAX_BYTES,
    };

    search->call =
        io_call(search->cards->io, &call, (struct io_handler){.on_end = on_reply, .arg = search});
    json_decref(headers);
    free(url);
}

/* Starts a search, unless there has been one. */
static const struct search *search_at(struct cards *cards, struct span base)
{
    const json_t *index = json_object_getn(cards->started, base.data, base.size);
    if (index)
        return &cards->searches[json_integer_value(index)];

    json_object_setn_new(cards->started, base.data, base.size,
                         json_integer((json_int_t)cards->search_count));
    struct search *search = &cards->searches[cards->search_count++];
    *search = (struct search){.cards = cards, .base = base};
    cards->open_count++;
    try_next_path(search);
    return search;
}

struct cards *cards_discover(struct io *io, const struct plan_request *request,
                             void (*on_done)(void *arg), void *arg)
{
    struct cards *cards = mem_alloc(sizeof *cards);
    *cards = (struct cards){
        .io = io,
        .request = request,
        .entries = mem_alloc(request->agent_count * sizeof *cards->entries),
        .started = json_object(),
        .searches = mem_alloc(2 * request->agent_count * sizeof *cards->searches),
        .on_done = on_done,
        .arg = arg,
    };

    for (size_t i = 0; i < request->agent_count; i++) {
        struct span origin = a2a_url_split(request->agents[i].endpoint).origin;
        cards->entries[i].search = search_at(cards, origin);
    }

    cards->timer = io_set_timer(io, cards->open_count > 0 ? CARD_TIMEOUT_MS : 0, finish, cards);
    return cards;
}

void cards_free(struct cards *cards)
{
    if (!cards)
        return;

    stop(cards);
    for (size_t i = 0; i < cards->search_count; i++)
        json_decref(cards->searches[i].json);
    for (size_t i = 0; i < cards->request->agent_count; i++)
        free(cards->entries[i].card.path);
    json_decref(cards->started);
    free(cards->searches);
    free(cards->entries);
    free(cards);
}

const struct card *cards_get(const struct cards *cards, const struct plan_agent *agent)
{
    return &cards->entries[agent - cards->request->agents].card;
}
