#include "harness/snapshot/made_up.h"

#include <ctype.h>
#include <stdio.h>

#include "harness/snapshot/clock.h"
#include "harness/snapshot/token.h"
#include "harness/traffic/clues.h"
#include "harness/traffic/generated.h"
#include "src/base/crypto.h"

#define MAX_ID_BYTES 128

struct made_up {
    json_t *setup;
    json_t *is_given; /* each text so far, to whether it came from outside the gateway */
    json_t *names;    /* a text of this run or of the recorded one, to its placeholder */
    json_t *dates;    /* those of the recorded run's names that are no UUID or RFC 3339 time */
    json_t *bound;    /* the placeholders that an id of this run has */
    json_t *masked;   /* the names that this step has used */
    bool is_replay, has_old_secrets;
    char own_start[32]; /* how this step's placeholders start: "<id-2." */
    int64_t last_number;
    struct clock clock;
    struct uuid salt;
};

static json_t *find(const json_t *table, struct span key)
{
    return json_object_getn(table, key.data, key.size);
}

static void put(json_t *table, struct span key, json_t *value)
{
    json_object_setn_new_nocheck(table, key.data, key.size, value);
}

static bool is_given(const struct made_up *made_up, struct span text)
{
    return json_is_true(find(made_up->is_given, text));
}

static struct span skipped(struct span before, struct span after)
{
    return span_slice(before, 0, before.size - after.size);
}

/* Moves to the end of the next thing that `skip` knows. */
static bool next(struct span *text, bool (*skip)(struct span *), struct span *found)
{
    for (; text->size > 0; *text = span_from(*text, 1)) {
        struct span before = *text;
        if (skip(text)) {
            *found = skipped(before, *text);
            return true;
        }
    }
    return false;
}

struct made_up *made_up_new(const json_t *setup)
{
    struct made_up *made_up = mem_alloc(sizeof *made_up);
    *made_up = (struct made_up){.setup = jsonx_share(setup),
                                .is_given = json_object(),
                                .names = json_object(),
                                .dates = json_object(),
                                .bound = json_object(),
                                .masked = json_object(),
                                .salt = crypto_uuid()};
    return made_up;
}

void made_up_free(struct made_up *made_up)
{
    if (!made_up)
        return;
    json_decref(made_up->setup);
    json_decref(made_up->is_given);
    json_decref(made_up->names);
    json_decref(made_up->dates);
    json_decref(made_up->bound);
    json_decref(made_up->masked);
    clock_release(&made_up->clock);
    free(made_up);
}

static bool skip_uuid_or_time(struct span *text)
{
    return token_skip_id(text) || clock_skip_instant(text);
}

/* A scenario may replay one step twice, so its placeholders are set free. */
void made_up_begin_step(struct made_up *made_up, size_t step, int64_t start_ms, const json_t *names)
{
    snprintf(made_up->own_start, sizeof made_up->own_start, TOKEN_ID_START "%zu.", step);
    made_up->last_number = 0;
    made_up->is_replay = names != NULL;
    const char *key;
    json_t *value;
    void *spare;
    json_object_foreach_safe(made_up->bound, spare, key, value)
    {
        if (span_starts_with(span_of(key), made_up->own_start))
            json_object_del(made_up->bound, key);
    }
    json_object_foreach ((json_t *)names, key, value) {
        if (!*key || !json_is_string(value))
            continue;
        json_object_set(made_up->names, key, value);
        if (!skip_uuid_or_time(&(struct span){key, strlen(key)}))
            json_object_set(made_up->dates, key, value);
        made_up_reserve(made_up, jsonx_span(value));
    }
    clock_set(&made_up->clock, start_ms, start_ms);
    made_up_note_given_value(made_up, made_up->setup);
}

void made_up_run_until(struct made_up *made_up, int64_t end_ms)
{
    clock_set(&made_up->clock, made_up->clock.start_ms, end_ms);
}

/* Finding */

/* What may be made up, and its placeholder if the clock gives one. */
struct token {
    struct span text;
    bool is_id;
    struct clock_name from_clock;
};

static void skip_recorded_date(const struct made_up *made_up, struct span text, struct token *token)
{
    const char *date;
    json_t *name;
    json_object_foreach (made_up->dates, date, name) {
        if (strlen(date) > token->text.size && span_starts_with(text, date))
            *token = (struct token){.text = span_slice(text, 0, strlen(date))};
    }
}

/* The token at the start of `text`, which is empty if there is none. */
static struct token token_at(const struct made_up *made_up, struct span text)
{
    struct token token = {0};
    struct span rest = text;
    token.is_id = token_skip_id(&rest);
    if (!token.is_id)
        clock_skip(&made_up->clock, &rest, &token.from_clock);
    token.text = skipped(text, rest);
    skip_recorded_date(made_up, text, &token);
    return token;
}

/* An id may stand anywhere, and a date only where a word or a number starts. */
static bool next_token(const struct made_up *made_up, struct span *text, struct token *token)
{
    for (char last = ' '; text->size > 0; last = text->data[0], *text = span_from(*text, 1)) {
        unsigned char c = (unsigned char)text->data[0];
        bool may_start = isdigit(c) ? !isdigit((unsigned char)last)
                                    : isupper(c) && !isupper((unsigned char)last);
        if (!may_start && !token_may_start_id(*text, last))
            continue;
        *token = token_at(made_up, *text);
        if (token->text.size > 0 && (!token->is_id || token_may_start_id(*text, last))) {
            *text = span_from(*text, token->text.size);
            return true;
        }
    }
    return false;
}

/* Traffic */

static void note_one(struct made_up *made_up, struct span text, bool given)
{
    if (!find(made_up->is_given, text))
        put(made_up->is_given, text, json_boolean(given));
}

static void note(struct made_up *made_up, struct span text, bool given)
{
    for (struct token token; next_token(made_up, &text, &token);)
        note_one(made_up, token.text, given);
}

void made_up_note_sent(struct made_up *made_up, struct span body)
{
    note(made_up, body, false);
}

void made_up_note_given(struct made_up *made_up, struct span body)
{
    note(made_up, body, true);
}

void made_up_note_given_value(struct made_up *made_up, const json_t *value)
{
    struct span text = jsonx_span(value);
    note(made_up, text, true);
    if (text.size > 0 && text.size <= MAX_ID_BYTES)
        note_one(made_up, text, true);
    for (size_t i = 0; i < json_array_size(value); i++)
        made_up_note_given_value(made_up, json_array_get(value, i));
    const char *key;
    json_t *member;
    json_object_foreach ((json_t *)value, key, member) {
        note(made_up, span_of(key), true);
        made_up_note_given_value(made_up, member);
    }
}

/* A call within another may have an id such as "call_1/call_2". */
static bool is_built_of_given(const struct made_up *made_up, struct span id)
{
    bool is_built = true;
    for (struct span part; span_split(&id, '/', &part);)
        is_built = is_built && is_given(made_up, part);
    return is_built;
}

/* With the salt, ids that a gateway counts off do not meet those of the recorded run. */
void made_up_reshape_id(const struct made_up *made_up, json_t *object, const char *key)
{
    struct span id = jsonx_span(json_object_get(object, key)), rest = id;
    if (!id.size || is_given(made_up, id) || is_built_of_given(made_up, id) ||
        (token_skip_id(&rest) && !rest.size))
        return;
    char *seed = buf_format("%s%.*s", made_up->salt.text, SPAN_ARGS(id));
    json_object_set_new(object, key, json_string(crypto_uuid_from(span_of(seed), 0).text));
    free(seed);
}

/* Writing */

/*
 * A client may name the day of the recording while the gateway does too, and <today> fits both. No
 * such name is kept for the day of a replay.
 */
static bool stays_as_it_is(const struct made_up *made_up, const struct token *token)
{
    if (!token->is_id && !token->from_clock.text[0])
        return true;
    return is_given(made_up, token->text) &&
           (made_up->is_replay || strcmp(token->from_clock.text, CLOCK_TODAY) != 0);
}

/* NULL if it needs none. */
static json_t *name_token(struct made_up *made_up, const struct token *token)
{
    json_t *name = find(made_up->names, token->text);
    if (name || stays_as_it_is(made_up, token))
        return name;
    name = token->is_id
               ? jsonx_format("%s%lld>", made_up->own_start, (long long)++made_up->last_number)
               : json_string(token->from_clock.text);
    put(made_up->names, token->text, name);
    put(made_up->bound, jsonx_span(name), json_true());
    return name;
}

void made_up_mask(struct made_up *made_up, struct span text, struct buf *out)
{
    struct span rest = text;
    for (struct token token; next_token(made_up, &rest, &token); text = rest) {
        json_t *name = name_token(made_up, &token);
        buf_add(out, span_slice(text, 0, (size_t)(token.text.data - text.data)));
        buf_add(out, name ? jsonx_span(name) : token.text);
        if (name && (!token.is_id || find(made_up->is_given, token.text)))
            put(made_up->masked, token.text, json_incref(name));
    }
    buf_add(out, text);
}

json_t *made_up_take_names(struct made_up *made_up)
{
    json_t *names = made_up->masked;
    made_up->masked = json_object();
    return names;
}

/* Comparing */

void made_up_allow_old_secrets(struct made_up *made_up, bool allowed)
{
    made_up->has_old_secrets = allowed;
}

void made_up_reserve(struct made_up *made_up, struct span expected)
{
    for (struct span name; next(&expected, token_skip_placeholder, &name);) {
        int64_t number;
        if (span_skip(&name, made_up->own_start) &&
            span_to_integer(span_slice(name, 0, name.size - 1), &number) &&
            number > made_up->last_number && number < INT32_MAX)
            made_up->last_number = number;
    }
}

static bool is_new(const struct made_up *made_up, struct span id)
{
    return !find(made_up->names, id) && !is_given(made_up, id);
}

static bool is_free(const struct made_up *made_up, struct span name)
{
    return span_starts_with(name, made_up->own_start) && !find(made_up->bound, name);
}

static void bind_id(struct made_up *made_up, struct span id, struct span name)
{
    put(made_up->names, id, jsonx_string(name));
    put(made_up->bound, name, json_true());
}

/* An id that gets bound is added to *fresh, which is made when it is first needed. */
static bool skip_value(struct made_up *made_up, struct span name, struct span *actual,
                       json_t **fresh)
{
    if (span_is(name, "<time>"))
        return generated_skip_time(actual);
    if (span_is(name, "<id>"))
        return token_skip_id(actual);
    struct token token = token_at(made_up, *actual);
    *actual = span_from(*actual, token.text.size);
    if (!token.text.size)
        return false;
    if (span_equal(jsonx_span(find(made_up->names, token.text)), name))
        return true;
    if (!token.is_id)
        return span_is(name, token.from_clock.text);
    if (!is_new(made_up, token.text) || !is_free(made_up, name))
        return false;
    bind_id(made_up, token.text, name);
    if (!*fresh)
        *fresh = json_object();
    put(*fresh, token.text, jsonx_string(name));
    return true;
}

/* Skips what the two start with, if they agree on it. */
static bool skip_agreed(struct made_up *made_up, struct span *expected, struct span *actual,
                        json_t **fresh)
{
    struct span before = *expected;
    if (!expected->size || !actual->size)
        return false;
    if (expected->data[0] != actual->data[0])
        return token_skip_placeholder(expected) &&
               skip_value(made_up, skipped(before, *expected), actual, fresh);
    *expected = span_from(*expected, 1);
    *actual = span_from(*actual, 1);
    return true;
}

static bool skip_redacted(struct span *text)
{
    return text->size > 0 && text->data[0] == REDACTED[0] && span_skip(text, REDACTED);
}

/* A secret was some text within its line. The latest takes one more byte whenever the rest fails.
 */
static bool agree(struct made_up *made_up, struct span expected, struct span actual, json_t **fresh)
{
    struct span *marked = &expected, *other = &actual, after_mark = {0}, secret_end = {0};
    while (expected.size > 0 || actual.size > 0) {
        bool ends_line = expected.size > 0 && expected.data[0] == '\n';
        bool in_expected = skip_redacted(&expected);
        if (in_expected || (made_up->has_old_secrets && skip_redacted(&actual))) {
            marked = in_expected ? &expected : &actual;
            other = in_expected ? &actual : &expected;
            after_mark = *marked;
            secret_end = *other;
        } else if (skip_agreed(made_up, &expected, &actual, fresh)) {
            secret_end.size = ends_line ? 0 : secret_end.size;
            continue;
        }
        if (!secret_end.size || secret_end.data[0] == '\n')
            return false;
        *marked = after_mark;
        *other = secret_end = span_from(secret_end, 1);
    }
    return true;
}

/* Takes `fresh`. */
static void unbind(struct made_up *made_up, json_t *fresh)
{
    const char *id;
    json_t *name;
    json_object_foreach (fresh, id, name) {
        json_object_del(made_up->names, id);
        json_object_del(made_up->bound, json_string_value(name));
    }
    json_decref(fresh);
}

bool made_up_agrees(void *arg, struct span expected, struct span actual)
{
    json_t *fresh = NULL;
    bool agrees = agree(arg, expected, actual, &fresh);
    unbind(arg, fresh);
    return agrees;
}

bool made_up_bind(struct made_up *made_up, struct span expected, struct span actual)
{
    json_t *fresh = NULL;
    bool agrees = agree(made_up, expected, actual, &fresh);
    if (agrees)
        json_decref(fresh);
    else
        unbind(made_up, fresh);
    return agrees;
}

void made_up_bind_in_order(struct made_up *made_up, struct span expected, struct span actual)
{
    for (struct span name, id; next(&expected, token_skip_placeholder, &name);) {
        while (is_free(made_up, name) && next(&actual, token_skip_id, &id))
            if (is_new(made_up, id))
                bind_id(made_up, id, name);
    }
}
