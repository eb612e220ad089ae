#include "src/plan/agent/card_fetch.h"

#include "src/base/jsonx_count.h"
#include "src/plan/agent/card.h"
#include "src/plan/io.h"
#include "src/proto/a2a_card.h"

struct card_fetch *card_fetch_new(struct card_fetcher *fetcher, const char *url,
                                  const struct plan_auth *auth)
{
    struct card_fetch *fetch = mem_alloc(sizeof *fetch);
    fetch->fetcher = fetcher;
    fetch->url = mem_strdup(url);
    fetch->credentials = auth ? credentials_new(fetcher->io, fetcher->identity, auth) : NULL;
    return fetch;
}

void card_fetch_free(struct card_fetch *fetch)
{
    if (!fetch)
        return;
    io_cancel(fetch->fetcher->io, fetch->call);
    credentials_free(fetch->credentials);
    json_decref(fetch->card);
    free(fetch->flaw);
    free(fetch->url);
    free(fetch);
}

/* `flaw` is NULL if a card was found. */
static void end(struct card_fetch *fetch, enum card_fetch_state state, const char *flaw)
{
    fetch->state = state;
    free(fetch->flaw);
    fetch->flaw = mem_strdup(flaw);
    fetch->fetcher->on_end(fetch->fetcher->arg, fetch);
}

/* The parser's own words are left out, because they quote the body. */
static void read_card(struct card_fetch *fetch, struct span body)
{
    size_t room = CARDS_MAX_VALUES - fetch->fetcher->value_count;
    struct error error;
    if (!jsonx_count_fits(body, room, &error)) {
        end(fetch, CARD_FETCH_ABSENT, "the plan's cards have too many JSON values");
        return;
    }

    json_t *json = jsonx_parse_up_to(body, room, &error);
    if (!a2a_is_card(json)) {
        json_decref(json);
        end(fetch, CARD_FETCH_ABSENT, "the reply is not a card");
        return;
    }
    fetch->card = json;
    fetch->fetcher->value_count += jsonx_count_values(body);
    end(fetch, CARD_FETCH_FOUND, NULL);
}

/* A redirect that gets this far leaves the origin, as one to a page for signing in does. */
static enum card_fetch_state state_after(int status)
{
    if (status == 401 || status == 403 || status / 100 == 3)
        return CARD_FETCH_REFUSED;
    return status == 408 || status == 429 || status >= 500 ? CARD_FETCH_FAILED : CARD_FETCH_ABSENT;
}

static void on_reply(void *arg, const struct io_reply *reply)
{
    struct card_fetch *fetch = arg;

    fetch->status = reply->status;
    if (reply->status == 401 && fetch->credentials)
        credentials_refused(fetch->credentials);

    if (reply->outcome == PLAN_CALL_TOO_LARGE) {
        end(fetch, CARD_FETCH_ABSENT, reply->error);
    } else if (reply->outcome != PLAN_CALL_COMPLETE) {
        end(fetch, CARD_FETCH_FAILED, reply->error);
    } else if (reply->status != 200) {
        char *flaw = buf_format("HTTP %d", reply->status);
        end(fetch, state_after(reply->status), flaw);
        free(flaw);
    } else {
        read_card(fetch, reply->body);
    }
}

static void send_request(void *arg, const char *credentials_error)
{
    struct card_fetch *fetch = arg;
    if (credentials_error) {
        end(fetch, CARD_FETCH_FAILED, credentials_error);
        return;
    }

    /* An agent that serves two versions may give a caller with no version only its 0.3 card. */
    json_t *headers =
        json_pack("{ss ss}", "Accept", "application/json", A2A_VERSION_HEADER, a2a_v1_0.version);
    if (fetch->credentials)
        credentials_add(fetch->credentials, headers, span_of(""));
    struct plan_call call = {
        .purpose = "card",
        .method = "GET",
        .url = fetch->url,
        .headers = headers,
        .max_reply_bytes = CARD_MAX_BYTES,
    };
    fetch->call =
        io_call(fetch->fetcher->io, &call, (struct io_handler){.on_end = on_reply, .arg = fetch});
    json_decref(headers);
}

void card_fetch_start(struct card_fetch *fetch)
{
    fetch->state = CARD_FETCH_OPEN;
    if (!fetch->credentials || credentials_ready(fetch->credentials))
        send_request(fetch, NULL);
    else
        credentials_fetch(fetch->credentials, send_request, fetch);
}
