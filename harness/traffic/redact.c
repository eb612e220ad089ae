/* What is worth hunting, and the parts of an HTTP exchange. scan.h has the search itself. */
#include "harness/traffic/redact.h"

#include <ctype.h>
#include <unistd.h>

#include "harness/traffic/scan.h"
#include "src/base/crypto.h"

/* Sizes below which a value is too likely to stand elsewhere by chance. */
#define MIN_HUNTED_BYTES 6
#define MIN_HUNTED_PLAIN_BYTES 8 /* a word or a number; also any value inside a longer word */
#define MIN_HUNTED_PHRASE_BYTES 16

#define MAX_NAME_BYTES 64

struct redactor *redactor_new(void)
{
    struct redactor *redactor = mem_alloc(sizeof *redactor);
    redactor->known = secret_set_new();
    redactor->names = json_object();
    redactor->kept_headers = json_object();
    redactor->removed = json_object();
    return redactor;
}

void redactor_free(struct redactor *redactor)
{
    if (!redactor)
        return;
    secret_set_free(redactor->known);
    json_decref(redactor->names);
    json_decref(redactor->kept_headers);
    json_decref(redactor->removed);
    buf_release(&redactor->ordinary);
    buf_release(&redactor->made_up);
    free(redactor);
}

/* Settings */

static bool has_name(json_t *names, struct span name)
{
    for (void *at = json_object_iter(names); at; at = json_object_iter_next(names, at))
        if (span_is_ignoring_case(name, json_object_iter_key(at)))
            return true;
    return false;
}

bool redactor_has_name(const struct redactor *redactor, struct span name)
{
    return has_name(redactor->names, name);
}

void redactor_add_name(struct redactor *redactor, const char *name)
{
    json_object_set_new_nocheck(redactor->names, name, json_true());
}

void redactor_keep_header(struct redactor *redactor, const char *name)
{
    json_object_set_new_nocheck(redactor->kept_headers, name, json_true());
}

void redactor_add_ordinary_text(struct redactor *redactor, struct span text)
{
    buf_add(&redactor->ordinary, text);
    buf_add_char(&redactor->ordinary, '\n');
}

void redactor_add_made_up_text(struct redactor *redactor, struct span text)
{
    buf_add(&redactor->made_up, text);
    buf_add_char(&redactor->made_up, '\n');
}

/* Learning */

static bool is_in(const struct buf *text, struct span value)
{
    return span_find(buf_span(text), value) != SPAN_NOT_FOUND;
}

static enum secret_reach reach_of(const struct redactor *redactor, struct span value,
                                  enum certainty certainty)
{
    int64_t number;
    size_t words = clue_count_words(value);
    bool is_plain = words == 1 || span_to_integer(value, &number);
    bool is_small = value.size < (is_plain ? MIN_HUNTED_PLAIN_BYTES : MIN_HUNTED_BYTES);
    if (certainty == SECRET_SEEN && (is_plain || (words && value.size < MIN_HUNTED_PHRASE_BYTES) ||
                                     (span_contains(value, " ") && !span_contains(value, "\n"))))
        return SECRET_IN_PLACE;
    if (certainty != SECRET_GIVEN &&
        (is_small || (words == 1 && is_in(&redactor->ordinary, value))))
        return SECRET_IN_PLACE;
    return is_plain || value.size < MIN_HUNTED_PLAIN_BYTES ? SECRET_AS_WORD : SECRET_ANYWHERE;
}

static void learn_as(struct redactor *redactor, struct span value, enum certainty certainty,
                     const char *marker)
{
    if (!clue_is_stand_in(value) &&
        (certainty == SECRET_GIVEN || !is_in(&redactor->made_up, value)))
        secret_set_add(redactor->known, value, reach_of(redactor, value, certainty), marker);
}

void redactor_learn(struct redactor *redactor, struct span value, enum certainty certainty)
{
    learn_as(redactor, value, certainty, REDACTED);
}

void redactor_learn_secret(struct redactor *redactor, struct span value, const char *marker)
{
    learn_as(redactor, value, SECRET_GIVEN, marker);
}

static struct span unquoted(struct span value)
{
    return span_starts_with(value, "\"") ? span_slice(value, 1, value.size - 1) : value;
}

void redactor_learn_payment(struct redactor *redactor, struct span json)
{
    if (span_starts_with(json, "\""))
        redactor_learn(redactor, unquoted(json), SECRET_SENT);
    for (struct member_walk walk = {.rest = json}; member_walk_next(&walk);)
        if (span_is(walk.key, "signature") || span_is(walk.key, "nonce") ||
            span_is(walk.key, "transaction"))
            redactor_learn(redactor, unquoted(member_walk_take_value(&walk)), SECRET_SENT);
}

static void learn_text(struct redactor *redactor, struct span text, bool sent)
{
    scan_body(&(struct scan){redactor, .learns = true, .sent = sent}, text);
}

/* What follows the first `separator`, or nothing. */
static struct span after(struct span text, const char *separator)
{
    size_t at = span_find(text, span_of(separator));
    return at == SPAN_NOT_FOUND ? span_of(NULL) : span_from(text, at + 1);
}

/* A cookie may as well hold a language as a session. */
static void learn_cookies(struct redactor *redactor, struct span cookies, enum certainty certainty)
{
    for (struct span cookie; span_split(&cookies, ';', &cookie);)
        redactor_learn(redactor, unquoted(after(cookie, "=")), certainty);
}

static void learn_credential(struct redactor *redactor, struct span value, enum certainty certainty)
{
    struct span token = span_contains(value, " ") ? span_trim(after(value, " ")) : value;
    redactor_learn(redactor, token, certainty);
    if (!span_starts_with(value, "Bearer ") && !span_starts_with(value, "Basic "))
        redactor_learn(redactor, value, certainty);

    struct buf plain = {0};
    if (crypto_base64_decode(&plain, token) && span_starts_with(value, "Basic ")) {
        struct span password = after(buf_span(&plain), ":");
        redactor_learn(redactor,
                       password.size ? password : span_slice(buf_span(&plain), 0, plain.size - 1),
                       SECRET_SENT);
    } else if (span_starts_with(buf_span(&plain), "{")) {
        redactor_learn_payment(redactor, buf_span(&plain));
    }
    buf_release(&plain);
}

static bool keeps_header(const struct redactor *redactor, struct span name)
{
    return has_name(redactor->kept_headers, name) ||
           (clue_header_is_harmless(name) && !redactor_has_name(redactor, name));
}

/* A header that is merely unknown loses its value, which is hunted only if it looks like a token.
 */
static void learn_header(struct redactor *redactor, const struct header *field,
                         enum certainty certainty)
{
    static const char credentials[] = " signature payment ";
    struct span name = span_of(field->name), value = span_of(field->value);
    enum name_kind kind = clue_of_name(name);
    learn_text(redactor, value, false);
    if (keeps_header(redactor, name))
        return;
    if (span_is_ignoring_case(name, "Set-Cookie"))
        learn_cookies(redactor, span_slice(value, 0, span_find(value, span_of(";"))), SECRET_SENT);
    else if (span_is_ignoring_case(name, "Cookie"))
        learn_cookies(redactor, value, SECRET_SENT);
    else if (kind >= NAME_VAGUE || clue_name_ends_in(name, credentials) ||
             redactor_has_name(redactor, name))
        learn_credential(redactor, value, certainty);
    else if (certainty == SECRET_GIVEN ||
             (kind != NAME_PUBLIC && (clue_is_random(value) || clue_is_uuid(value))))
        learn_credential(redactor, value, SECRET_SENT);
}

void redactor_learn_credentials(struct redactor *redactor, const struct headers *headers)
{
    for (size_t i = 0; i < headers->count; i++)
        learn_header(redactor, &headers->fields[i], SECRET_GIVEN);
}

void redactor_learn_url(struct redactor *redactor, const char *url)
{
    learn_text(redactor, span_of(url), true);
    for (struct span query = after(span_of(url), "?"), pair; span_split(&query, '&', &pair);)
        redactor_learn(redactor, span_contains(pair, "=") ? after(pair, "=") : pair, SECRET_SENT);
}

/* A variable or an option of any name may hold a key, which then looks random and is no path. */
void redactor_learn_command(struct redactor *redactor, const char *command)
{
    learn_text(redactor, span_of(command), true);
    for (struct span rest = span_of(command), word; span_split(&rest, ' ', &word);) {
        struct span name, value = word;
        span_split(&value, '=', &name);
        if (span_starts_with(value, "'") || span_starts_with(value, "\""))
            value = span_slice(value, 1, value.size - 1);
        if (clue_is_random(value) && isalnum((unsigned char)value.data[0]) &&
            clue_of_name(name) != NAME_PUBLIC)
            redactor_learn(redactor, value, SECRET_SENT);
    }
}

void redactor_learn_environment(struct redactor *redactor, char *const *variables)
{
    for (; *variables; variables++) {
        struct span value = after(span_of(*variables), "=");
        struct span name = {*variables, strcspn(*variables, "=")};
        bool is_telling = clue_of_name(name) >= NAME_TOKEN || span_ends_with(name, "_KEY");
        if (is_telling && clue_of_name(name) != NAME_PUBLIC && !span_starts_with(value, "/"))
            redactor_learn(redactor, value, SECRET_SEEN);
        else if (span_contains(value, "://"))
            learn_text(redactor, value, false);
    }
}

void redactor_learn_request(struct redactor *redactor, const char *target,
                            const struct headers *headers, struct span body)
{
    for (size_t i = 0; i < headers->count; i++)
        learn_header(redactor, &headers->fields[i], SECRET_SENT);
    learn_text(redactor, span_of(target), true);
    learn_text(redactor, body, true);
}

void redactor_learn_reply(struct redactor *redactor, const struct headers *headers,
                          struct span body)
{
    for (size_t i = 0; i < headers->count; i++)
        learn_header(redactor, &headers->fields[i], SECRET_SENT);
    learn_text(redactor, body, false);
}

void redactor_learn_exchange(struct redactor *redactor, const struct fixture_exchange *exchange)
{
    const struct fixture_request *request = &exchange->request;
    redactor_learn_request(redactor, request->target, &request->headers, buf_span(&request->body));
    redactor_learn_reply(redactor, &exchange->response.headers, buf_span(&exchange->response.body));
}

size_t redactor_revision(const struct redactor *redactor)
{
    return secret_set_revision(redactor->known);
}

/* Hiding */

static struct edits find(struct redactor *redactor, struct span text, bool sent)
{
    struct scan scan = {redactor, .sent = sent};
    scan_body(&scan, text);
    return scan.edits;
}

/* Returns whether it found any. */
static bool add_clean(struct redactor *redactor, struct span text, bool sent, struct buf *out)
{
    struct edits found = find(redactor, text, sent);
    bool changed = found.count;
    edits_apply(&found, text, out);
    edits_release(&found);
    return changed;
}

void redactor_add_clean(struct redactor *redactor, struct span text, struct buf *out)
{
    add_clean(redactor, text, false, out);
}

char *redactor_clean(struct redactor *redactor, struct span text)
{
    struct buf clean = {0};
    add_clean(redactor, text, false, &clean);
    return buf_take(&clean);
}

char *redact_command(const char *command)
{
    if (!command)
        return NULL;
    struct redactor *redactor = redactor_new();
    redactor_learn_command(redactor, command);
    redactor_learn_environment(redactor, environ);
    char *clean = redactor_clean(redactor, span_of(command));
    redactor_free(redactor);
    return clean;
}

static char *clean_header(struct redactor *redactor, const struct header *field)
{
    struct span name = span_of(field->name), value = span_of(field->value);
    if (keeps_header(redactor, name))
        return redactor_clean(redactor, value);
    redactor_note(redactor, "header", name);
    return mem_strdup(REDACTED);
}

static bool clean_headers(struct redactor *redactor, struct headers *headers)
{
    bool changed = false;
    for (size_t i = 0; i < headers->count; i++) {
        char *value = clean_header(redactor, &headers->fields[i]);
        changed |= strcmp(value, headers->fields[i].value) != 0;
        free(headers->fields[i].value);
        headers->fields[i].value = value;
    }
    return changed;
}

static bool clean_request(struct redactor *redactor, struct fixture_request *request)
{
    struct buf target = {0}, body = {0};
    bool changed = clean_headers(redactor, &request->headers);
    changed |= add_clean(redactor, span_of(request->target), true, &target);
    changed |= add_clean(redactor, buf_span(&request->body), true, &body);
    free(request->target);
    request->target = buf_take(&target);
    buf_release(&request->body);
    request->body = body;
    return changed;
}

static bool clean_response(struct redactor *redactor, struct fixture_response *response)
{
    bool changed = clean_headers(redactor, &response->headers);
    struct edits found = find(redactor, buf_span(&response->body), false);
    if (!found.count)
        return changed;
    edits_change_response(&found, response);
    edits_release(&found);
    return true;
}

void redactor_clean_exchange(struct redactor *redactor, struct fixture_exchange *exchange)
{
    exchange->redacted |= clean_request(redactor, &exchange->request);
    exchange->redacted |= clean_response(redactor, &exchange->response);
}

/* The summary */

/* One more than is shown tells that there were more. */
void redactor_note(struct redactor *redactor, const char *place, struct span name)
{
    if (json_object_size(redactor->removed) > REDACT_MAX_PLACES)
        return;
    struct buf text = {0};
    buf_printf(&text, "%s%s", place, name.size ? " " : "");
    for (size_t i = 0; i < name.size && name.size <= MAX_NAME_BYTES; i++)
        buf_add_char(&text, isprint((unsigned char)name.data[i]) ? name.data[i] : '?');
    json_object_set_new(redactor->removed, buf_text(&text), json_true());
    buf_release(&text);
}

void redactor_add_summary(struct redactor *redactor, struct buf *out)
{
    struct buf list = {0};
    size_t count = 0;
    json_t *removed = redactor->removed;
    for (void *at = json_object_iter(removed); at; at = json_object_iter_next(removed, at))
        buf_printf(&list, "%s%s", list.size ? ", " : "",
                   count++ < REDACT_MAX_PLACES ? json_object_iter_key(at) : "and more");
    redactor_add_clean(redactor, buf_span(&list), out); /* a name may itself be a secret */
    buf_release(&list);
}
