#include "harness/record/detour.h"

#include <stdio.h>

#include "mocks/agent/identity.h"
#include "src/net/url.h"

void detour_release(struct detour *detour)
{
    addresses_release(&detour->addresses);
    addresses_release(&detour->own);
    json_decref(detour->ways_back);
}

/* The way out */

static const char *lead_here(void *arg, const struct sighting *sighting)
{
    struct detour *detour = arg;
    const char *own = detour->stand_in(detour->arg, sighting->origin);
    if (!detour->ways_back)
        detour->ways_back = json_object();
    if (!json_object_get(detour->ways_back, own)) {
        addresses_add(&detour->own, span_of(own));
        json_object_set_new(detour->ways_back, own, jsonx_string(span_of(sighting->origin)));
    }
    int scheme_size = (int)(url_slice(sighting->origin).authority.data - sighting->origin);
    char *url = buf_format("%s %.*s", own, SPAN_ARGS(sighting->path));
    json_object_set_new(
        detour->ways_back, url,
        jsonx_format("%.*s%.*s", scheme_size, sighting->origin, SPAN_ARGS(sighting->authority)));
    free(url);
    return own;
}

static void add_edited(struct detour *detour, struct span text, struct buf *out)
{
    struct edits edits = {0};
    addresses_find(&detour->addresses, text, lead_here, detour, &edits);
    edits_apply(&edits, text, out);
    if (edits.count && !detour->has_warned &&
        (span_contains(text, IDENTITY_SIGNATURE_KEY) || span_contains(text, "\"signatures\""))) {
        fprintf(stderr, "assay record: the agent's address was replaced in a signed reply. If the "
                        "client verifies that, record with --no-live-origin.\n");
        detour->has_warned = true;
    }
    edits_release(&edits);
}

/* The way back */

static const char *lead_back(void *arg, const struct sighting *sighting)
{
    const struct detour *detour = arg;
    char *url = buf_format("%s %.*s", sighting->origin, SPAN_ARGS(sighting->path));
    const json_t *spelled = json_object_get(detour->ways_back, url);
    free(url);
    return json_string_value(spelled ? spelled
                                     : json_object_get(detour->ways_back, sighting->origin));
}

static void add_restored(struct detour *detour, bool may_edit, struct span text, struct buf *out)
{
    struct edits edits = {0};
    if (may_edit && detour->ways_back)
        addresses_find(&detour->own, text, lead_back, detour, &edits);
    edits_apply(&edits, text, out);
    edits_release(&edits);
}

/* A request that its client has signed passes as it is. */
void detour_restore(struct detour *detour, const char *target, const struct fixture_request *sent,
                    struct fixture_request *restored)
{
    const struct headers *headers = &sent->headers;
    bool may_edit = !headers_get(headers, "X-DID-Signature") && !headers_get(headers, "Signature");
    struct buf text = {0};
    add_restored(detour, may_edit, span_of(target), &text);
    restored->target = buf_take(&text);
    for (size_t i = 0; i < headers->count; i++) {
        add_restored(detour, may_edit, span_of(headers->fields[i].value), &text);
        headers_add(&restored->headers, headers->fields[i].name, buf_text(&text));
        buf_release(&text);
    }
    add_restored(detour, may_edit && detour->edits_bodies && addresses_may_be_in(headers),
                 buf_span(&sent->body), &restored->body);
}

/* Replies */

static bool edits_body(const struct detour *detour, const struct fixture_response *response)
{
    return detour->addresses.origins && detour->edits_bodies &&
           addresses_may_be_in(&response->headers);
}

static void pass_headers(struct delivery *delivery, const struct fixture_exchange *exchange)
{
    struct detour *detour = delivery->detour;
    bool had_grpc = detour->addresses.has_grpc;
    if (detour->addresses.origins)
        addresses_learn(&detour->addresses, exchange);
    if (detour->addresses.has_grpc && !had_grpc)
        fprintf(stderr, "assay record: the card offers gRPC, which is not recorded. Have the "
                        "client use JSON-RPC or HTTP+JSON.\n");
    const struct headers *headers = &exchange->response.headers;
    for (size_t i = 0; i < headers->count; i++) {
        struct buf value = {0};
        add_edited(detour, span_of(headers->fields[i].value), &value);
        http_add_header(delivery->client, headers->fields[i].name, buf_text(&value));
        buf_release(&value);
    }
    delivery->has_begun = true;
}

/* How much of `piece`, the end of a reply so far, can be edited. An event's data must be whole. */
static size_t count_ready(const struct fixture_response *response, struct span piece)
{
    size_t ready = piece.size - addresses_count_unfinished(piece);
    if (!piece.size || !headers_have_media_type(&response->headers, "text/event-stream"))
        return ready;
    const char *line_end = memrchr(piece.data, '\n', piece.size);
    size_t whole = line_end ? (size_t)(line_end - piece.data) + 1 : 0;
    struct span start = span_slice(piece, whole, whole + strlen("data:"));
    if (addresses_may_go_on(span_slice(piece, 0, whole)))
        return 0;
    bool is_data = span_equal(start, span_slice(span_of("data:"), 0, start.size));
    return is_data && !span_ends_with(piece, "\r\r") ? whole : ready;
}

static void pass_piece(struct delivery *delivery, const struct fixture_exchange *exchange,
                       bool is_last)
{
    const struct fixture_response *response = &exchange->response;
    if (!delivery->has_begun) {
        pass_headers(delivery, exchange);
        http_stream_begin(delivery->client, response->status, NULL);
    }
    struct span piece = span_from(buf_span(&response->body), delivery->passed);
    struct buf edited = {0};
    bool edits = edits_body(delivery->detour, response);
    if (edits && !is_last)
        piece.size = count_ready(response, piece);
    delivery->passed += piece.size;
    if (edits)
        add_edited(delivery->detour, piece, &edited);
    if (piece.size)
        http_stream_write_chunk(delivery->client, edits ? buf_span(&edited) : piece);
    buf_release(&edited);
}

/* A card may name a new address anywhere in it, so it passes only when it is whole. */
static bool may_be_a_card(const struct fixture_exchange *exchange)
{
    const struct headers *headers = &exchange->response.headers;
    return fixture_asks_for_card(&exchange->request) ||
           headers_have_media_type(headers, "application/json") ||
           headers_have_media_type(headers, "application/a2a+json");
}

void delivery_advance(struct delivery *delivery, const struct fixture_exchange *exchange)
{
    if (exchange->response.chunked &&
        !(edits_body(delivery->detour, &exchange->response) && may_be_a_card(exchange)))
        pass_piece(delivery, exchange, false);
}

static void pass_whole(struct delivery *delivery, const struct fixture_exchange *exchange)
{
    const struct fixture_response *response = &exchange->response;
    struct buf edited = {0};
    bool edits = edits_body(delivery->detour, response);
    pass_headers(delivery, exchange);
    if (edits)
        add_edited(delivery->detour, buf_span(&response->body), &edited);
    http_respond(delivery->client, response->status, NULL,
                 buf_span(edits ? &edited : &response->body));
    buf_release(&edited);
}

void delivery_finish(struct delivery *delivery, const struct fixture_exchange *exchange)
{
    if (!exchange->response.chunked) {
        pass_whole(delivery, exchange);
    } else {
        pass_piece(delivery, exchange, true);
        if (exchange->response.cut)
            http_abort(delivery->client, HTTP_ABORT_CLOSE);
        else
            http_stream_end(delivery->client);
    }
    delivery->client = NULL;
}

void delivery_refuse(struct delivery *delivery, int status, const json_t *body)
{
    if (delivery->has_begun)
        http_abort(delivery->client, HTTP_ABORT_CLOSE);
    else
        http_respond_json(delivery->client, status, body);
    delivery->client = NULL;
}
