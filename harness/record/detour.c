#include "harness/record/detour.h"

#include <stdio.h>

static void add_edited(const struct detour *detour, struct span text, struct buf *out)
{
    struct edits edits = {0};
    addresses_find(&detour->addresses, text, detour->stand_in, detour->arg, &edits);
    edits_apply(&edits, text, out);
    edits_release(&edits);
}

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
    piece.size -= edits && !is_last ? addresses_count_unfinished(piece) : 0;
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
