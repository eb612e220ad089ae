/* Tells JSON from prose, and opens the escapes and the base64 in either. */
#include "harness/traffic/scan.h"

#include <ctype.h>

#include "harness/traffic/escapes.h"
#include "src/base/crypto.h"
#include "src/base/utf8.h"

#define MIN_TOKEN_BYTES 6
#define MIN_BASE64_DIGITS 12

bool scan_is_secret(const struct scan *scan, enum name_kind kind, struct span value)
{
    if (kind <= NAME_OTHER || (value.size <= SCAN_JUDGED_BYTES && clue_is_stand_in(value)))
        return false;
    struct span start = span_slice(value, 0, SCAN_JUDGED_BYTES);
    enum secret_reach reach = kind == NAME_TOKEN ? SECRET_IN_PLACE : SECRET_AS_WORD;
    if (kind == NAME_SECRET || secret_set_marker(scan->redactor->known, start, reach))
        return true;
    if (kind == NAME_VAGUE)
        return clue_is_random(start) && !span_contains(start, ".");
    return !clue_is_asset(start) &&
           (scan->sent || (start.size >= MIN_TOKEN_BYTES && clue_count_words(start) != 1 &&
                           !span_contains(start, " ")));
}

void scan_found(struct scan *scan, struct span value, const char *place, struct span name)
{
    struct redactor *redactor = scan->redactor;
    if (span_find(buf_span(&redactor->made_up), value) != SPAN_NOT_FOUND)
        return;
    if (scan->learns) {
        redactor_learn(redactor, value, scan->sent ? SECRET_SENT : SECRET_SEEN);
        return;
    }
    const char *marker = secret_set_marker(redactor->known, value, SECRET_IN_PLACE);
    edits_add(&scan->edits, value, span_of(marker ? marker : REDACTED));
    redactor_note(redactor, place, name);
}

/* Searches a text that was made from part of the outer one. Returns its edits, in order. */
static struct edits scan_inner(const struct scan *outer, struct span text)
{
    struct scan inner = {outer->redactor, outer->learns, .layers = outer->layers + 1};
    scan_text(&inner, text);
    edits_settle(&inner.edits);
    return inner.edits;
}

static void open_escapes(struct scan *scan, struct span text, enum escapes kind)
{
    struct buf plain = {0};
    escapes_undo(text, kind, &plain);
    if (plain.size < text.size || kind == ESCAPES_JSON) {
        struct edits found = scan_inner(scan, buf_span(&plain));
        escapes_carry_back(&found, buf_span(&plain), text, kind, &scan->edits);
        edits_release(&found);
    }
    buf_release(&plain);
}

/* Base64 */

static inline bool is_base64_digit(char c)
{
    return isalnum((unsigned char)c) || c == '+' || c == '/' || c == '-' || c == '_';
}

/* The digits at the front of `text`, and their padding. Lines of the usual widths are joined. */
static struct span base64_at(struct span text)
{
    size_t size = 0;
    for (size_t line = 0; size < text.size; size++) {
        if (text.data[size] == '\n' && (size - line == 64 || size - line == 76))
            line = size + 1;
        else if (!is_base64_digit(text.data[size]))
            break;
    }
    for (int padding = 0; padding < 2 && size < text.size && text.data[size] == '='; padding++)
        size++;
    return span_slice(text, 0, size);
}

/* The first digits tell most words and binary files from text, at little cost. */
static bool decode_text(struct span digits, struct buf *plain)
{
    buf_truncate(plain, 0);
    bool ok = crypto_base64_decode(plain, span_slice(digits, 0, MIN_BASE64_DIGITS)) &&
              utf8_valid_size(buf_span(plain)) + 3 >= plain->size;
    buf_truncate(plain, 0);
    for (struct span line; ok && span_split(&digits, '\n', &line);)
        ok = crypto_base64_decode(plain, line);
    return ok && utf8_is_valid(buf_span(plain));
}

/* What is left of an encoded text is encoded again, so that a file stays a file. */
static void hide_in_base64(struct scan *scan, struct span digits, struct span plain,
                           const struct edits *found)
{
    struct buf clean = {0}, encoded = {0};
    edits_apply(found, plain, &clean);
    crypto_base64_encode(&encoded, buf_span(&clean));
    bool is_all = found->items[0].part.size == plain.size;
    edits_add(&scan->edits, digits, buf_span(is_all ? &clean : &encoded));
    buf_release(&clean);
    buf_release(&encoded);
}

static void open_base64(struct scan *scan, struct span text)
{
    struct buf plain = {0};
    for (size_t at = 0; at + MIN_BASE64_DIGITS <= text.size; at++) {
        size_t end = at + MIN_BASE64_DIGITS; /* from the back, so that short words are leapt over */
        while (end > at && is_base64_digit(text.data[end - 1]))
            end--;
        if (end > at) {
            at = end - 1;
            continue;
        }
        struct span digits = base64_at(span_from(text, at));
        at += digits.size - 1;
        if (!decode_text(digits, &plain))
            continue;
        struct edits found = scan_inner(scan, buf_span(&plain));
        if (found.count)
            hide_in_base64(scan, digits, buf_span(&plain), &found);
        edits_release(&found);
    }
    buf_release(&plain);
}

/* Texts */

/* A text that is not JSON, or is one of its strings. */
static void scan_stretch(struct scan *scan, struct span text)
{
    scan_prose(scan, text);
    if (!scan->learns)
        secret_set_find(scan->redactor->known, text, &scan->edits);
    if (scan->layers == SCAN_MAX_LAYERS)
        return;
    open_base64(scan, text);
    if (escapes_may_be_in(text, ESCAPES_ANY))
        open_escapes(scan, text, ESCAPES_ANY);
}

void scan_string(struct scan *scan, struct span text)
{
    if (escapes_may_be_in(text, ESCAPES_JSON) && scan->layers < SCAN_MAX_LAYERS) {
        open_escapes(scan, text, ESCAPES_JSON);
        return;
    }
    bool sent = scan->sent;
    scan->sent = false; /* a text speaks of passwords more often than it gives one */
    scan_stretch(scan, text);
    scan->sent = sent;
}

/* The offset of the first bracket that, perhaps after others, is followed by a string. */
static size_t find_json(struct span text)
{
    for (size_t from = 0, quote;
         (quote = span_find(span_from(text, from), span_of("\""))) != SPAN_NOT_FOUND;
         from += quote + 1) {
        size_t bracket = SPAN_NOT_FOUND;
        for (size_t i = from + quote; i > from && strchr("{[, \t\r\n0123456789", text.data[i - 1]);
             i--)
            bracket = text.data[i - 1] == '{' || text.data[i - 1] == '[' ? i - 1 : bracket;
        if (bracket != SPAN_NOT_FOUND)
            return bracket;
    }
    return SPAN_NOT_FOUND;
}

void scan_text(struct scan *scan, struct span text)
{
    while (text.size) {
        size_t json = find_json(text);
        scan_stretch(scan, span_slice(text, 0, json));
        text = span_from(text, json);
        scan_json(scan, &text);
    }
}

void scan_body(struct scan *scan, struct span body)
{
    if (span_starts_with(body, "data:") || span_contains(body, "\ndata:"))
        scan_stream(scan, body);
    else
        scan_text(scan, body);
    edits_settle(&scan->edits);
}
