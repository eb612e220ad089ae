/* Finds secrets in JSON by the names of their members, and by what those members lie within. */
#include <ctype.h>

#include "harness/traffic/escapes.h"
#include "harness/traffic/scan.h"
#include "mocks/x402/x402.h"

#define MAX_DEPTH 64     /* deeper values share one level, and so are judged by name alone */
#define MIN_PIN_DIGITS 4 /* a shorter number is a count */
#define MIN_SECRET_KEY_BYTES 16

enum setting {
    SETTING_PLAIN,
    SETTING_SCHEMA,  /* names here describe secrets: a card's schemes, a tool's parameters */
    SETTING_SUSPECT, /* "auth", "headers": each name counts for one degree more */
    SETTING_SECRET,  /* "credentials": all is secret that does not describe it */
};

/* An object or an array that is open. An array's elements go by the array's own name. */
struct level {
    enum setting setting;
    bool is_array;
    struct span key;
    enum name_kind kind;
    enum name_kind pair_kind; /* as in {"name": "Authorization", "value": ...} */
};

struct walk {
    struct scan *scan;
    struct span rest;
    struct level levels[MAX_DEPTH + 1]; /* from 1 */
    size_t depth;
};

static struct level *level_at(struct walk *walk, size_t depth)
{
    return &walk->levels[depth < MAX_DEPTH ? depth : MAX_DEPTH];
}

static enum setting setting_within(const struct level *outer)
{
    static const char schemas[] = " properties security securityschemes securityrequirements ";
    static const char suspects[] =
        " auth authentication authorization headers cookies notificationconfig ";
    if (outer->is_array || outer->setting == SETTING_SCHEMA)
        return outer->setting;
    if (clue_name_ends_in(outer->key, schemas))
        return SETTING_SCHEMA;
    if (clue_name_ends_in(outer->key, suspects))
        return SETTING_SUSPECT;
    if (outer->kind == NAME_SECRET)
        return SETTING_SECRET;
    return outer->kind == NAME_PUBLIC ? SETTING_PLAIN : outer->setting;
}

static void open_level(struct walk *walk, bool is_array)
{
    struct level outer = *level_at(walk, walk->depth);
    struct level *level = level_at(walk, ++walk->depth);
    *level = (struct level){setting_within(&outer), is_array, .kind = NAME_OTHER};
    if (is_array) {
        level->key = outer.key;
        level->kind = outer.kind == NAME_SECRET && level->setting != SETTING_SUSPECT ? NAME_OTHER
                                                                                     : outer.kind;
    }
}

/* Members */

static bool is_at_payment(struct walk *walk, struct span key)
{
    return span_is(key, X402_PAYLOAD_KEY) || span_is(key, "paymentPayload") ||
           (walk->depth == 3 && span_is(walk->levels[1].key, "resume") && span_is(key, "payment"));
}

static struct span inside_quotes(struct span string)
{
    if (!span_skip(&string, "\""))
        return string;
    size_t backslashes = 0;
    while (backslashes + 1 < string.size && string.data[string.size - 2 - backslashes] == '\\')
        backslashes++;
    string.size -= span_ends_with(string, "\"") && backslashes % 2 == 0; /* unless it was cut */
    return string;
}

/* A value of any type becomes a string. */
static void remove_value(struct scan *scan, struct span value, const char *place, struct span key)
{
    if (scan->learns) {
        redactor_learn(scan->redactor, inside_quotes(value), SECRET_SENT);
    } else if (value.size && !span_is(value, "\"" REDACTED "\"")) {
        edits_add(&scan->edits, value, span_of("\"" REDACTED "\""));
        redactor_note(scan->redactor, place, key);
    }
}

static void begin_member(struct walk *walk, struct span key)
{
    struct scan *scan = walk->scan;
    struct level *level = level_at(walk, walk->depth);
    level->key = key;
    level->kind = clue_of_name(key);
    if (span_is(key, "value") && level->pair_kind > NAME_VAGUE)
        level->kind = level->pair_kind;
    if (span_is(key, "signature") && span_is(level_at(walk, walk->depth - 1)->key, "payload"))
        level->kind = NAME_SECRET;
    if (key.size >= MIN_SECRET_KEY_BYTES && !clue_count_words(key))
        scan_string(scan, key); /* as in a table of tokens */

    bool is_payment = is_at_payment(walk, key) && !scan->redactor->made_up.size; /* a test's own */
    if (!is_payment && !redactor_has_name(scan->redactor, key))
        return;
    struct member_walk member = {.rest = walk->rest, .depth = 1};
    struct span value = member_walk_take_value(&member);
    walk->rest = member.rest;
    if (is_payment && scan->learns)
        redactor_learn_payment(scan->redactor, value);
    else
        remove_value(scan, value, is_payment ? "a payment" : "member",
                     is_payment ? span_of(NULL) : key);
}

/* Values */

static enum name_kind kind_of_value(const struct level *level, struct span value)
{
    if (level->kind == NAME_PUBLIC || level->kind == NAME_SECRET ||
        span_contains(span_slice(value, 0, SCAN_JUDGED_BYTES), " "))
        return level->kind;
    if (level->setting == SETTING_SECRET)
        return NAME_SECRET;
    return level->setting == SETTING_SUSPECT ? level->kind + 1 : level->kind;
}

static void scan_secret_string(struct scan *scan, const struct level *level, struct span string)
{
    struct buf plain = {0};
    if (scan->learns)
        escapes_undo(string, ESCAPES_JSON, &plain);
    bool sent = scan->sent;
    scan->sent = sent && level->kind >= NAME_VAGUE; /* the rest may be a region, or a role */
    scan_found(scan, scan->learns ? buf_span(&plain) : string, "member", level->key);
    scan->sent = sent;
    buf_release(&plain);
}

static void scan_value(struct walk *walk, struct span string)
{
    struct scan *scan = walk->scan;
    struct level *level = level_at(walk, walk->depth);
    if (span_is(level->key, "name") || span_is(level->key, "key"))
        level->pair_kind = clue_of_name(string);
    struct span token = string;
    span_skip(&token, "Bearer ");
    bool is_secret = scan_is_secret(scan, kind_of_value(level, token), token);
    if (is_secret)
        scan_secret_string(scan, level, token);

    /* A secret may be made of others, as a URL is. One that is test data may still hold some. */
    if (is_secret || !scan_takes_piece(scan, level->key, string))
        scan_string(scan, string);
}

static void take_string(struct walk *walk)
{
    struct member_walk member = {.rest = walk->rest, .depth = 1};
    struct span string = inside_quotes(member_walk_take_value(&member));
    walk->rest = member.rest;
    struct span after = member.rest;
    while (after.size && isspace((unsigned char)after.data[0]))
        after = span_from(after, 1);
    if (!span_skip(&after, ":")) {
        scan_value(walk, string);
        return;
    }
    while (after.size && isspace((unsigned char)after.data[0]))
        after = span_from(after, 1);
    walk->rest = after;
    begin_member(walk, string);
}

/* False if what comes next is no number, nor true, false or null. */
static bool take_literal(struct walk *walk)
{
    if (span_skip(&walk->rest, "true") || span_skip(&walk->rest, "false") ||
        span_skip(&walk->rest, "null"))
        return true;
    struct span rest = walk->rest;
    size_t size = 0;
    while (size < rest.size && (isalnum((unsigned char)rest.data[size]) || rest.data[size] == '-' ||
                                rest.data[size] == '+' || rest.data[size] == '.'))
        size++;
    struct span number = span_slice(rest, 0, size);
    for (size_t i = 0; i < size; i++)
        if (!strchr("0123456789+-.eE", number.data[i]))
            return false;
    const struct level *level = level_at(walk, walk->depth);
    if (size >= MIN_PIN_DIGITS &&
        (level->kind == NAME_SECRET ||
         secret_set_marker(walk->scan->redactor->known, number, SECRET_AS_WORD)))
        remove_value(walk->scan, number, "member", level->key);
    walk->rest = span_from(rest, size);
    return size > 0;
}

void scan_json(struct scan *scan, struct span *text)
{
    struct walk walk;
    walk.scan = scan;
    walk.rest = *text;
    walk.levels[walk.depth = 0] = (struct level){.kind = NAME_OTHER};
    while (walk.rest.size) {
        char c = walk.rest.data[0];
        if (c == '"') {
            take_string(&walk);
            continue;
        }
        if (c == '{' || c == '[')
            open_level(&walk, c == '[');
        else if (c == '}' || c == ']')
            walk.depth--;
        else if (c != ',' && !isspace((unsigned char)c) && take_literal(&walk))
            continue;
        else if (c != ',' && !isspace((unsigned char)c))
            break;
        walk.rest = span_from(walk.rest, 1);
        if (!walk.depth)
            break;
    }
    *text = walk.rest;
}
