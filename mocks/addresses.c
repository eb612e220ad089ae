#include "mocks/addresses.h"

#include <ctype.h>

#define MAX_ORIGIN_BYTES 300 /* a host has at most 253 */

static const char *const schemes[] = {"http://", "https://", "http:\\/\\/", "https:\\/\\/"};

/* An origin as it stands in a text. A bare one has no scheme. */
struct origin {
    struct span scheme; /* with its colon and slashes */
    struct span user;   /* with its at sign */
    struct span host, port;
    struct span authority; /* host and port */
};

void addresses_release(struct addresses *addresses)
{
    json_decref(addresses->origins);
    json_decref(addresses->paths);
    *addresses = (struct addresses){0};
}

/* Reading */

static bool is_host_byte(char c)
{
    return isalnum((unsigned char)c) || c == '.' || c == '-' || c == '_';
}

static bool skip_scheme(struct span *text)
{
    for (size_t i = 0; i < COUNT_OF(schemes); i++) {
        if (span_is_ignoring_case(span_slice(*text, 0, strlen(schemes[i])), schemes[i])) {
            *text = span_from(*text, strlen(schemes[i]));
            return true;
        }
    }
    return false;
}

static size_t size_of_user(struct span text)
{
    size_t size = 0;
    while (size < text.size && !strchr("@/?#\"'\\<> \t\r\n", text.data[size]))
        size++;
    return size < text.size && text.data[size] == '@' ? size + 1 : 0;
}

/* A full stop after a host ends the sentence. */
static size_t size_of_host(struct span text)
{
    if (span_starts_with(text, "["))
        return span_find(text, span_of("]")) + 1;
    size_t size = 0;
    while (size < text.size && is_host_byte(text.data[size]))
        size++;
    while (size && text.data[size - 1] == '.')
        size--;
    return size;
}

/* Reads the origin at the front of `text`. A bare one must have a port. */
static bool read_origin(struct span text, struct origin *origin)
{
    struct span rest = text = span_slice(text, 0, MAX_ORIGIN_BYTES);
    bool has_scheme = skip_scheme(&rest);
    *origin = (struct origin){.scheme = span_slice(text, 0, text.size - rest.size),
                              .user = span_slice(rest, 0, has_scheme ? size_of_user(rest) : 0)};
    rest = span_from(rest, origin->user.size);
    origin->host = span_slice(rest, 0, size_of_host(rest));
    size_t colon = origin->host.size, end = colon + 1;
    while (end < rest.size && rest.data[colon] == ':' && isdigit((unsigned char)rest.data[end]))
        end++;
    origin->port = span_slice(rest, colon + 1, end);
    origin->authority = span_slice(rest, 0, origin->port.size ? end : colon);
    return origin->host.size && (has_scheme || origin->port.size);
}

static bool is_secure(const struct origin *origin)
{
    return span_is_ignoring_case(span_slice(origin->scheme, 0, strlen("https")), "https");
}

/* A new string, the same for every spelling of an origin. */
static char *key_of(const struct origin *origin)
{
    static const char *const loopback[] = {"127.0.0.1", "0.0.0.0", "[::1]", "[::]"};
    struct span host = origin->host;
    for (size_t i = 0; i < COUNT_OF(loopback); i++)
        host = span_is(host, loopback[i]) ? span_of("localhost") : host;
    struct span port = origin->port.size ? origin->port : span_of(is_secure(origin) ? "443" : "80");
    char *key = buf_format("%.*s:%.*s", SPAN_ARGS(host), SPAN_ARGS(port));
    for (char *at = key; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return key;
}

/* Learning */

static struct span add_origin(struct addresses *addresses, struct span url)
{
    struct origin origin;
    if (!read_origin(url, &origin))
        return span_of(NULL);
    if (!addresses->origins)
        *addresses = (struct addresses){json_object(), json_object()};
    char *key = key_of(&origin);
    if (!json_object_get(addresses->origins, key))
        json_object_set_new_nocheck(addresses->origins, key,
                                    jsonx_format("http%s://%.*s", is_secure(&origin) ? "s" : "",
                                                 SPAN_ARGS(origin.authority)));
    free(key);
    return span_from(url, origin.scheme.size + origin.user.size + origin.authority.size);
}

void addresses_add(struct addresses *addresses, struct span url)
{
    struct span path = add_origin(addresses, url);
    while (span_ends_with(path, "/"))
        path.size--;
    if (span_starts_with(path, "/"))
        json_object_setn_new_nocheck(addresses->paths, path.data, path.size, json_true());
}

/* An extended card is the result of a call. Only the first interface can have been the endpoint. */
static void learn_card(struct addresses *addresses, const struct fixture_exchange *exchange)
{
    static const char *const lists[] = {"supportedInterfaces", "additionalInterfaces",
                                        "supported_interfaces", "additional_interfaces"};
    struct span body = buf_span(&exchange->response.body);
    bool is_card = fixture_asks_for_card(&exchange->request);
    if (!is_card && !span_contains(body, "\"capabilities\"") && !span_contains(body, "\"skills\""))
        return;
    struct error not_json;
    json_t *reply = jsonx_parse(body, &not_json);
    const json_t *card = jsonx_get(reply, "result") ? jsonx_get(reply, "result") : reply;
    if (is_card || jsonx_get(card, "capabilities") || jsonx_get(card, "skills")) {
        addresses_add(addresses, jsonx_span(jsonx_get(card, "url")));
        addresses_add(addresses, jsonx_span(jsonx_get(card, "supportedInterfaces.0.url")));
        for (size_t i = 0; i < COUNT_OF(lists); i++) {
            const json_t *list = json_object_get(card, lists[i]);
            for (size_t j = 0; j < json_array_size(list); j++)
                add_origin(addresses, jsonx_span(jsonx_get(json_array_get(list, j), "url")));
        }
    }
    json_decref(reply);
}

/* With 302 or 303 a server more often points to somebody else: a login, or a file's host. */
void addresses_learn(struct addresses *addresses, const struct fixture_exchange *exchange)
{
    int status = exchange->response.status;
    if (status == 301 || status == 307 || status == 308 ||
        (status / 100 == 3 && fixture_asks_for_card(&exchange->request)))
        add_origin(addresses, span_of(headers_get(&exchange->response.headers, "Location")));
    else if (status == 200)
        learn_card(addresses, exchange);
}

/* Finding */

bool addresses_may_be_in(const struct headers *headers)
{
    static const char *const signs[] = {"text/", "json", "/xml", "+xml", "yaml", "javascript"};
    const char *type = headers_get(headers, "Content-Type");
    for (size_t i = 0; type && i < COUNT_OF(signs); i++)
        if (strcasestr(type, signs[i]))
            return true;
    return !type;
}

/* Where the scheme or the host starts that ends at `colon`. */
static size_t start_of_word(struct span text, size_t from, size_t colon)
{
    size_t start = colon;
    if (span_starts_with(span_from(text, colon), ":/") ||
        span_starts_with(span_from(text, colon), ":\\/")) {
        size_t size = colon > from && tolower((unsigned char)text.data[colon - 1]) == 's' ? 5 : 4;
        return colon - from >= size ? colon - size : colon;
    }
    while (start > from && is_host_byte(text.data[start - 1]))
        start--;
    bool is_in_a_name = start > 0 && text.data[start - 1] == ':'; /* did:web:HOST:PORT */
    return is_in_a_name ? colon : start;
}

static void add_edits(const struct origin *origin, const char *url, struct edits *found)
{
    struct span authority = span_of(url);
    skip_scheme(&authority);
    if (origin->scheme.size)
        edits_add(found, origin->scheme, (struct span){url, (size_t)(authority.data - url)});
    edits_add(found, origin->authority, authority);
}

void addresses_find(const struct addresses *addresses, struct span text,
                    addresses_stand_in *stand_in, void *arg, struct edits *found)
{
    for (size_t from = 0, colon;
         (colon = span_find(span_from(text, from), span_of(":"))) != SPAN_NOT_FOUND;) {
        colon += from;
        struct origin origin;
        bool is_origin = read_origin(span_from(text, start_of_word(text, from, colon)), &origin);
        from = colon + 1;
        if (!is_origin)
            continue;
        char *key = key_of(&origin);
        const char *named = json_string_value(json_object_get(addresses->origins, key));
        free(key);
        if (named)
            add_edits(&origin, stand_in(arg, named), found);
        size_t end = (size_t)(origin.authority.data - text.data) + origin.authority.size;
        from = end > from ? end : from;
    }
}

size_t addresses_count_unfinished(struct span text)
{
    size_t start = text.size; /* of the bytes at the end that a URL may have */
    while (start && text.size - start < MAX_ORIGIN_BYTES &&
           (is_host_byte(text.data[start - 1]) || strchr(":/\\[]@", text.data[start - 1])))
        start--;
    for (; start < text.size; start++) {
        struct span tail = span_from(text, start), rest = tail;
        if (skip_scheme(&rest) && !span_contains(rest, "/"))
            return tail.size;
        for (size_t i = 0; i < COUNT_OF(schemes); i++)
            if (span_equal(span_slice(span_of(schemes[i]), 0, tail.size), tail))
                return tail.size;
    }
    return 0;
}
