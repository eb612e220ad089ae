/* Two passes: the first empties each secret's place and learns its value, the second finds quotes.
 */
#include "harness/record/redact.h"

#include <ctype.h>
#include <string.h>

#include "mocks/x402.h"
#include "src/base/crypto.h"

#define NAME_MAX_BYTES 128
#define RESUMED_PAYMENT_DEPTH 3 /* in a plan: resume.AGENT.payment */

/* Names are compared in lower case with only their letters and digits, by how they end. */
static const char *const secret_anywhere[] = {
    "authorization", "apikey",       "secret",      "secretkey",    "privatekey",
    "password",      "credentials",  "accesstoken", "refreshtoken", "idtoken",
    "authtoken",     "sessiontoken", "bearertoken", "paymenttoken", NULL,
};

/* In a body, these would also catch a page token or an artifact's signature, which replay needs. */
static const char *const secret_outside_bodies[] = {
    "token", "key", "cookie", "signature", "auth", "jwt", "payment", NULL,
};
static const char *const never_secret[] = {"idempotencykey", "pagetoken", "allowcredentials", NULL};

struct redactor {
    const char *const *names;
    size_t name_count;
    struct secrets *secrets;
    bool changed; /* the exchange at hand */
};

static bool ends_with_one_of(struct span name, const char *const *endings)
{
    char folded[NAME_MAX_BYTES];
    size_t size = 0;
    for (size_t i = 0; i < name.size && size < sizeof folded; i++)
        if (isalnum((unsigned char)name.data[i]))
            folded[size++] = (char)tolower((unsigned char)name.data[i]);
    for (; *endings; endings++)
        if (span_ends_with((struct span){folded, size}, *endings))
            return true;
    return false;
}

static bool is_named_by_user(const struct redactor *redactor, struct span name)
{
    for (size_t i = 0; i < redactor->name_count; i++)
        if (span_is_ignoring_case(name, redactor->names[i]))
            return true;
    return false;
}

/* For a header or a parameter. */
static bool is_secret_field(const struct redactor *redactor, struct span name)
{
    if (is_named_by_user(redactor, name))
        return true;
    return !ends_with_one_of(name, never_secret) && (ends_with_one_of(name, secret_anywhere) ||
                                                     ends_with_one_of(name, secret_outside_bodies));
}

/* The set may take shorter values, but a short part of a header is too likely an ordinary word. */
static void learn(struct secrets *secrets, struct span value)
{
    if (value.size >= REDACT_MIN_QUOTED_BYTES)
        secrets_add(secrets, value);
}

static struct span unquoted(struct span value)
{
    return span_starts_with(value, "\"") ? span_slice(value, 1, value.size - 1) : value;
}

/* What lets a payment be spent. Its amount and payee are in the offer as well, and must stay. */
static void learn_payment(struct secrets *secrets, struct span json)
{
    for (struct member_walk walk = {.rest = json}; member_walk_next(&walk);)
        if (span_is(walk.key, "signature") || span_is(walk.key, "nonce") ||
            span_is(walk.key, "transaction"))
            learn(secrets, unquoted(member_walk_take_value(&walk)));
}

/* What follows the first `separator`, or nothing. */
static struct span after(struct span text, const char *separator)
{
    size_t at = span_find(text, span_of(separator));
    return at == SPAN_NOT_FOUND ? (struct span){0} : span_from(text, at + 1);
}

void redact_learn_header(struct secrets *secrets, const struct header *field)
{
    struct span name = span_of(field->name);
    struct span value = span_of(field->value);
    learn(secrets, value);

    bool sets_cookie = span_is_ignoring_case(name, "Set-Cookie");
    if (sets_cookie || span_is_ignoring_case(name, "Cookie")) {
        for (struct span cookie; span_split(&value, ';', &cookie);) {
            learn(secrets, unquoted(after(cookie, "=")));
            if (sets_cookie)
                break; /* the rest are its attributes */
        }
        return;
    }

    struct span credential = span_trim(after(value, " "));
    learn(secrets, credential);
    struct buf decoded = {0};
    if (span_starts_with(value, "Basic ") && crypto_base64_decode(&decoded, credential))
        learn(secrets, after(buf_span(&decoded), ":"));
    else if (crypto_base64_decode(&decoded, value))
        learn_payment(secrets, buf_span(&decoded));
    buf_release(&decoded);
}

static void find_parameters(struct redactor *redactor, struct span query, struct edits *found)
{
    for (struct span pair; span_split(&query, '&', &pair);) {
        struct span name = span_slice(pair, 0, span_find(pair, span_of("=")));
        struct span value = after(pair, "=");
        if (!value.size || !is_secret_field(redactor, name))
            continue;
        learn(redactor->secrets, value);
        edits_add(found, value);
    }
}

/* A webhook's or a redirect's URL may hold a password or a token. The second pass removes them. */
static void learn_url(struct redactor *redactor, struct span url)
{
    if (!span_skip(&url, "http:") && !span_skip(&url, "https:"))
        return;
    struct span authority = after(after(url, "/"), "/");
    authority = span_slice(authority, 0, span_find(authority, span_of("/")));
    if (span_contains(authority, "@")) {
        struct span user = span_slice(authority, 0, span_find(authority, span_of("@")));
        learn(redactor->secrets, span_contains(user, ":") ? after(user, ":") : user);
    }
    struct edits found = {0};
    find_parameters(redactor, after(span_slice(url, 0, span_find(url, span_of("#"))), "?"), &found);
    edits_release(&found);
}

/*
 * Only strings count, since a card describes its schemes under names like "apiKey". A plain
 * "token" is a push credential in a request, but may be a currency in a reply.
 */
static void find_members(struct redactor *redactor, struct span body, bool in_request,
                         struct edits *found)
{
    bool resumes = in_request && span_contains(body, "\"resume\"");
    for (struct member_walk walk = {.rest = body}; member_walk_next(&walk);) {
        if (span_starts_with(walk.rest, "\"http")) {
            struct member_walk ahead = walk;
            learn_url(redactor, unquoted(member_walk_take_value(&ahead)));
        }
        bool is_payment =
            span_is(walk.key, X402_PAYLOAD_KEY) ||
            (resumes && walk.depth == RESUMED_PAYMENT_DEPTH && span_is(walk.key, "payment"));
        bool has_secret_name = ends_with_one_of(walk.key, secret_anywhere) ||
                               (in_request && span_is(walk.key, "token"));
        if (!is_payment && !is_named_by_user(redactor, walk.key) &&
            !(has_secret_name && span_starts_with(walk.rest, "\"")))
            continue;
        struct span value = member_walk_take_value(&walk);
        learn(redactor->secrets, unquoted(value));
        if (is_payment)
            learn_payment(redactor->secrets, value);
        edits_add(found, value);
    }
}

/* These three apply the edits, and empty them. */

static void edit_buf(struct redactor *redactor, struct edits *edits, const char *replacement,
                     struct buf *text)
{
    if (!edits->count)
        return;
    struct buf edited = {0};
    edits_apply(edits, buf_span(text), span_of(replacement), &edited);
    buf_release(text);
    *text = edited;
    edits_release(edits);
    redactor->changed = true;
}

static void edit_string(struct redactor *redactor, struct edits *edits, char **text)
{
    if (!edits->count)
        return;
    struct buf edited = {0};
    edits_apply(edits, span_of(*text), span_of(REDACTED), &edited);
    free(*text);
    *text = buf_take(&edited);
    edits_release(edits);
    redactor->changed = true;
}

static void edit_response(struct redactor *redactor, struct edits *edits, const char *replacement,
                          struct fixture_response *response)
{
    if (!edits->count)
        return;
    struct fixture_response edited = {
        .status = response->status, .headers = response->headers, .cut = response->cut};
    edits_apply_to_response(edits, response, span_of(replacement), &edited);
    buf_release(&response->body);
    free(response->chunks);
    *response = edited;
    edits_release(edits);
    redactor->changed = true;
}

static void empty_headers(struct redactor *redactor, struct headers *headers)
{
    for (size_t i = 0; i < headers->count; i++) {
        struct header *field = &headers->fields[i];
        learn_url(redactor, span_of(field->value));
        if (!is_secret_field(redactor, span_of(field->name)))
            continue;
        redact_learn_header(redactor->secrets, field);
        free(field->value);
        field->value = mem_strdup(REDACTED);
        redactor->changed = true;
    }
}

static void empty_places(struct redactor *redactor, struct fixture_exchange *exchange)
{
    struct fixture_request *request = &exchange->request;
    struct fixture_response *response = &exchange->response;
    struct edits found = {0};
    empty_headers(redactor, &request->headers);
    empty_headers(redactor, &response->headers);
    find_parameters(redactor, after(span_of(request->target), "?"), &found);
    edit_string(redactor, &found, &request->target);

    /* Both are tried, because clients such as curl label JSON as a form. */
    find_members(redactor, buf_span(&request->body), true, &found);
    edit_buf(redactor, &found, "\"" REDACTED "\"", &request->body);
    if (headers_have_media_type(&request->headers, "application/x-www-form-urlencoded") &&
        !span_starts_with(span_trim(buf_span(&request->body)), "{"))
        find_parameters(redactor, buf_span(&request->body), &found);
    edit_buf(redactor, &found, REDACTED, &request->body);

    find_members(redactor, buf_span(&response->body), false, &found);
    edit_response(redactor, &found, "\"" REDACTED "\"", response);
}

static void remove_quotes_from_string(struct redactor *redactor, char **text)
{
    struct edits found = {0};
    secrets_find(redactor->secrets, span_of(*text), &found);
    edit_string(redactor, &found, text);
}

/* An LLM quotes a secret a few characters at a time, and a gateway passes that on. */
static void remove_quotes_in_pieces(struct redactor *redactor, struct fixture_response *response)
{
    static const char *const keys[] = {"content", "reasoning", "arguments", "delta"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        size_t count;
        struct secret_piece *pieces =
            secrets_find_in_pieces(redactor->secrets, buf_span(&response->body), keys[i], &count);
        while (count-- > 0) { /* from the last, so that the others' offsets stay true */
            const struct secret_piece *piece = &pieces[count];
            struct edits edit = {0};
            edits_add(&edit, span_slice(buf_span(&response->body), piece->start, piece->end));
            edit_response(redactor, &edit, piece->opens ? REDACTED : "", response);
        }
        free(pieces);
    }
}

static void remove_quotes(struct redactor *redactor, struct fixture_exchange *exchange)
{
    struct fixture_request *request = &exchange->request;
    struct fixture_response *response = &exchange->response;
    remove_quotes_from_string(redactor, &request->target);
    for (size_t i = 0; i < request->headers.count; i++)
        remove_quotes_from_string(redactor, &request->headers.fields[i].value);
    for (size_t i = 0; i < response->headers.count; i++)
        remove_quotes_from_string(redactor, &response->headers.fields[i].value);

    struct edits found = {0};
    secrets_find(redactor->secrets, buf_span(&request->body), &found);
    edit_buf(redactor, &found, REDACTED, &request->body);
    secrets_find(redactor->secrets, buf_span(&response->body), &found);
    edit_response(redactor, &found, REDACTED, response);
    if (headers_have_media_type(&response->headers, "text/event-stream"))
        remove_quotes_in_pieces(redactor, response);
}

static void run_pass(struct redactor *redactor, struct fixture *fixture,
                     void (*pass)(struct redactor *, struct fixture_exchange *))
{
    for (size_t i = 0; i < fixture->count; i++) {
        redactor->changed = fixture->exchanges[i].redacted;
        pass(redactor, &fixture->exchanges[i]);
        fixture->exchanges[i].redacted = redactor->changed;
    }
}

void redact_fixture(struct fixture *fixture, const char *const *names, size_t name_count)
{
    struct redactor redactor = {names, name_count, secrets_new(REDACT_MIN_QUOTED_BYTES), false};
    run_pass(&redactor, fixture, empty_places);
    run_pass(&redactor, fixture, remove_quotes);
    secrets_free(redactor.secrets);
}
