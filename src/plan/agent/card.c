#include "src/plan/agent/card.h"

#include "src/net/url.h"
#include "src/plan/agent/card_fetch.h"
#include "src/plan/io.h"
#include "src/proto/a2a_card.h"

/* Tried in turn. Bindu serves only the first. */
static const char *const card_names[] = {"/.well-known/agent.json", "/.well-known/agent-card.json"};

#define MAX_PLACES ((CARD_MAX_FOLDERS + 1) * COUNT_OF(card_names))

TAILQ_HEAD(card_waits, card_wait);

struct place {
    struct card_fetch *public;  /* shared with every agent that has this place */
    struct card_fetch *private; /* with the agent's credentials; NULL if it has none */
};

/* A card that has been handed out, and so must last. */
struct edition {
    struct card card;
    struct edition *older;
};

/* The search for one agent's card. */
struct search {
    struct cards *cards;
    const struct plan_agent *agent;
    struct place places[MAX_PLACES]; /* nearest first */
    size_t place_count;
    bool has_ended; /* once, which is all that the plan waits for */

    struct edition *edition; /* NULL until one is asked for */
    json_t *memory;

    struct card_waits waits;
    bool is_awaited;
    bool host_answered;
    bool has_timed_out;
    bool is_stuck; /* a fetch outlasted a wait, so no later call waits for it */
    uint64_t limit_timer;
    uint64_t retry_timer;
};

struct cards {
    struct card_fetcher fetcher;
    const struct plan_request *request;
    struct search *searches; /* one for each agent */
    struct card_fetch **fetches;
    size_t fetch_count;
    size_t open_count; /* of searches that have yet to end */
    uint64_t timer;
    void (*on_done)(void *arg); /* NULL once it has come */
    void *arg;
};

/* Where a search stands */

/* Fetches in order of preference, up to and including the first that has found a card. */
struct standing {
    struct card_fetch *fetches[2 * MAX_PLACES];
    size_t count;
    const json_t *card; /* NULL if none has */
};

static void rank(struct standing *standing, struct card_fetch *fetch)
{
    if (!fetch || standing->card)
        return;
    standing->fetches[standing->count++] = fetch;
    standing->card = fetch->card;
}

static struct standing standing_of(const struct search *search)
{
    struct standing standing = {0};

    for (size_t i = 0; i < search->place_count; i++) {
        rank(&standing, search->places[i].public);
        if (search->places[i].public->state == CARD_FETCH_REFUSED)
            rank(&standing, search->places[i].private);
    }
    /* Some hosts give a stranger a 404, or a page for signing in. */
    for (size_t i = 0; i < search->place_count; i++) {
        if (search->places[i].public->state == CARD_FETCH_ABSENT)
            rank(&standing, search->places[i].private);
    }
    return standing;
}

static struct card_fetch *first_in(const struct standing *standing, enum card_fetch_state state)
{
    for (size_t i = 0; i < standing->count; i++) {
        if (standing->fetches[i]->state == state)
            return standing->fetches[i];
    }
    return NULL;
}

/* Whether a proxy answers for a host that is not up, or not yet. */
static bool is_down(const struct card_fetch *fetch)
{
    return fetch->status >= 502 && fetch->status <= 504;
}

static bool is_waking(const struct standing *standing)
{
    for (size_t i = 0; i < standing->count; i++) {
        if (is_down(standing->fetches[i]))
            return true;
    }
    return false;
}

/* Cards */

/* Names the attempt that tells most: a plain 404 tells least. The query may be a credential. */
static char *explain_absence(const struct standing *standing)
{
    const struct card_fetch *fetch = first_in(standing, CARD_FETCH_OPEN);
    for (size_t i = 0; !fetch && i < standing->count; i++) {
        if (standing->fetches[i]->flaw && standing->fetches[i]->status != 404)
            fetch = standing->fetches[i];
    }
    if (!fetch)
        return mem_strdup("HTTP 404 at each well-known path");
    return buf_format("%.*s: %s", SPAN_ARGS(url_slice(fetch->url).path),
                      fetch->state == CARD_FETCH_OPEN ? "no answer in time" : fetch->flaw);
}

static bool has_yet_to_answer(const struct card_fetch *fetch)
{
    return fetch && (fetch->state == CARD_FETCH_OPEN || is_down(fetch));
}

/* Whether a folder that is nearer than the one in which `card` was found may still have one. */
static bool is_stand_in(const struct search *search, const json_t *card)
{
    size_t first_silent = SIZE_MAX;

    for (size_t i = 0; card && i < search->place_count; i++) {
        const struct place *place = &search->places[i];
        size_t folder = i / COUNT_OF(card_names);
        if (place->public->card == card || (place->private && place->private->card == card))
            return first_silent < folder;
        if (folder < first_silent &&
            (has_yet_to_answer(place->public) || has_yet_to_answer(place->private)))
            first_silent = folder;
    }
    return false;
}

static struct card make_card(const struct search *search)
{
    const struct plan_agent *agent = search->agent;
    struct standing standing = standing_of(search);
    struct a2a_card facts = a2a_card_read(standing.card, url_slice(agent->endpoint).path);
    struct card card = {
        .dialect = facts.dialect,
        .path = a2a_card_choose_path(&facts, agent->endpoint),
        .tenant = facts.tenant,
        .x402_extension = facts.x402_extension,
        .is_stand_in = is_stand_in(search, standing.card),
        .missing = standing.card ? NULL : explain_absence(&standing),
        .memory = search->memory,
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

static void publish(struct search *search)
{
    struct edition *edition = mem_alloc(sizeof *edition);
    *edition = (struct edition){.card = make_card(search), .older = search->edition};
    search->edition = edition;
}

const struct card *cards_get(struct cards *cards, const struct plan_agent *agent)
{
    struct search *search = &cards->searches[agent - cards->request->agents];
    if (!search->edition)
        publish(search);
    return &search->edition->card;
}

/* Waiting */

void card_wait_drop(struct card_wait *wait)
{
    if (wait->queue)
        TAILQ_REMOVE(wait->queue, wait, link);
    wait->queue = NULL;
}

/* A callback may drop another wait, or queue a new one, which starts a new round. */
static void release_waits(struct search *search)
{
    struct card_waits ready = TAILQ_HEAD_INITIALIZER(ready);
    struct card_wait *wait;

    io_cancel(search->cards->fetcher.io, search->limit_timer);
    io_cancel(search->cards->fetcher.io, search->retry_timer);
    search->is_awaited = false;
    publish(search);
    TAILQ_CONCAT(&ready, &search->waits, link);
    TAILQ_FOREACH (wait, &ready, link)
        wait->queue = &ready;
    while ((wait = TAILQ_FIRST(&ready))) {
        card_wait_drop(wait);
        wait->on_ready(wait->arg);
    }
}

static void on_limit(void *arg)
{
    struct search *search = arg;
    struct standing standing = standing_of(search);

    search->has_timed_out = true;
    search->is_stuck = first_in(&standing, CARD_FETCH_OPEN) != NULL;
    release_waits(search);
}

static void set_limit(struct search *search)
{
    struct io *io = search->cards->fetcher.io;
    io_cancel(io, search->limit_timer);
    search->limit_timer =
        io_set_timer(io, search->host_answered ? CARD_PATIENCE_MS : CARD_WAKE_MS, on_limit, search);
}

static void advance(struct search *search);

static void ask_again(void *arg)
{
    struct search *search = arg;
    struct standing standing = standing_of(search);

    for (struct card_fetch *fetch; (fetch = first_in(&standing, CARD_FETCH_FAILED));)
        card_fetch_start(fetch);
    advance(search);
}

bool cards_await(struct cards *cards, const struct plan_agent *agent, struct card_wait *wait)
{
    struct search *search = &cards->searches[agent - cards->request->agents];
    struct standing standing = standing_of(search);
    bool may_improve =
        first_in(&standing, CARD_FETCH_OPEN) || first_in(&standing, CARD_FETCH_FAILED);
    if (!search->is_awaited && (search->is_stuck || !may_improve))
        return false;

    wait->queue = &search->waits;
    TAILQ_INSERT_TAIL(wait->queue, wait, link);
    if (!search->is_awaited) {
        search->is_awaited = true;
        set_limit(search);
        ask_again(search);
    }
    return true;
}

/* Searching */

static void let_plan_go_on(void *arg)
{
    struct cards *cards = arg;
    void (*on_done)(void *arg) = cards->on_done;

    io_cancel(cards->fetcher.io, cards->timer);
    cards->on_done = NULL;
    if (on_done)
        on_done(cards->arg);
}

static void end_round(struct search *search, const struct standing *standing)
{
    struct io *io = search->cards->fetcher.io;

    search->cards->open_count -= !search->has_ended;
    search->has_ended = true;
    if (!search->is_awaited) {
        if (search->edition)
            publish(search);
    } else if (is_waking(standing) && !search->has_timed_out) {
        io_cancel(io, search->retry_timer);
        search->retry_timer = io_set_timer(io, CARD_RETRY_MS, ask_again, search);
    } else {
        release_waits(search);
    }
}

/* Places are asked one at a time. Once a call waits they are all asked, in case one of them hangs.
 */
static void advance(struct search *search)
{
    struct standing standing = standing_of(search);
    bool is_open = false;

    for (size_t i = 0; i < standing.count && (search->is_awaited || !is_open); i++) {
        if (standing.fetches[i]->state == CARD_FETCH_IDLE)
            card_fetch_start(standing.fetches[i]);
        is_open |= standing.fetches[i]->state == CARD_FETCH_OPEN;
    }
    if (!is_open)
        end_round(search, &standing);
}

static bool has_fetch(const struct search *search, const struct card_fetch *fetch)
{
    for (size_t i = 0; i < search->place_count; i++) {
        if (search->places[i].public == fetch || search->places[i].private == fetch)
            return true;
    }
    return false;
}

static void on_fetched(void *arg, const struct card_fetch *fetch)
{
    struct cards *cards = arg;
    bool is_answer = fetch->status != 0;

    for (size_t i = 0; i < cards->request->agent_count; i++) {
        struct search *search = &cards->searches[i];
        if (!has_fetch(search, fetch))
            continue;
        if (is_answer && !search->host_answered) {
            search->host_answered = true;
            if (search->is_awaited)
                set_limit(search);
        }
        advance(search);
    }
    if (cards->open_count == 0)
        let_plan_go_on(cards);
}

/* Life cycle */

static struct card_fetch *add_fetch(struct cards *cards, const char *url,
                                    const struct plan_auth *auth)
{
    cards->fetches = mem_grow(cards->fetches, cards->fetch_count, sizeof(struct card_fetch *));
    return cards->fetches[cards->fetch_count++] = card_fetch_new(&cards->fetcher, url, auth);
}

/* `known` gives the index of the public fetch of each URL that has one. */
static struct card_fetch *public_fetch(struct cards *cards, const char *url, json_t *known)
{
    const json_t *index = json_object_get(known, url);
    if (index && cards->fetches)
        return cards->fetches[json_integer_value(index)];
    json_object_set_new(known, url, json_integer((json_int_t)cards->fetch_count));
    return add_fetch(cards, url, NULL);
}

static void add_places(struct search *search, struct span folder, json_t *known)
{
    struct cards *cards = search->cards;
    const struct plan_auth *auth = &search->agent->auth;
    struct url_slices endpoint = url_slice(search->agent->endpoint);
    struct error ignored; /* the call will report it */
    bool has_credentials =
        auth->type != PLAN_AUTH_NONE && credentials_check(cards->fetcher.identity, auth, &ignored);

    for (size_t i = 0; i < COUNT_OF(card_names); i++) {
        /* The query may be the host's key, or may name the agent. */
        char *url = buf_format("%.*s%.*s%s%.*s", SPAN_ARGS(endpoint.origin), SPAN_ARGS(folder),
                               card_names[i], SPAN_ARGS(endpoint.query));
        struct place *place = &search->places[search->place_count++];
        place->public = public_fetch(cards, url, known);
        place->private = has_credentials ? add_fetch(cards, url, auth) : NULL;
        free(url);
    }
}

static void start_search(struct search *search, json_t *known)
{
    struct span folder = url_slice(search->agent->endpoint).path;

    folder.size -= span_ends_with(folder, "/");
    TAILQ_INIT(&search->waits);
    search->memory = json_object();
    for (size_t i = 0; i < CARD_MAX_FOLDERS && folder.size > 0; i++) {
        add_places(search, folder, known);
        folder.size = (size_t)((const char *)memrchr(folder.data, '/', folder.size) - folder.data);
    }
    add_places(search, span_of(""), known);
    advance(search);
}

struct cards *cards_discover(struct io *io, struct identity *identity,
                             const struct plan_request *request, void (*on_done)(void *arg),
                             void *arg)
{
    struct cards *cards = mem_alloc(sizeof *cards);
    *cards = (struct cards){
        .fetcher = {.io = io, .identity = identity, .on_end = on_fetched, .arg = cards},
        .request = request,
        .searches = mem_alloc(request->agent_count * sizeof *cards->searches),
        .open_count = request->agent_count,
        .on_done = on_done,
        .arg = arg,
    };

    json_t *known = json_object();
    for (size_t i = 0; i < request->agent_count; i++) {
        cards->searches[i] = (struct search){.cards = cards, .agent = &request->agents[i]};
        start_search(&cards->searches[i], known);
    }
    json_decref(known);

    cards->timer =
        io_set_timer(io, cards->open_count > 0 ? CARD_TIMEOUT_MS : 0, let_plan_go_on, cards);
    return cards;
}

static void release_search(struct search *search)
{
    io_cancel(search->cards->fetcher.io, search->limit_timer);
    io_cancel(search->cards->fetcher.io, search->retry_timer);
    for (struct edition *edition = search->edition, *older; edition; edition = older) {
        older = edition->older;
        free(edition->card.path);
        free(edition->card.missing);
        free(edition);
    }
    json_decref(search->memory);
}

void cards_free(struct cards *cards)
{
    if (!cards)
        return;

    io_cancel(cards->fetcher.io, cards->timer);
    for (size_t i = 0; i < cards->request->agent_count; i++)
        release_search(&cards->searches[i]);
    for (size_t i = 0; i < cards->fetch_count; i++)
        card_fetch_free(cards->fetches[i]);
    free(cards->fetches);
    free(cards->searches);
    free(cards);
}
