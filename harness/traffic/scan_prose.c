/*
 * Finds secrets in text that is not JSON: a message, a log, a URL, a form or a shell command. It
 * goes word by word. A word may be a secret by its shape, or a name that announces one:
 *
 *     password=VALUE   password: VALUE   'password': 'VALUE'   <password>VALUE   --password VALUE
 *     password is VALUE   Bearer VALUE   scheme://user:VALUE@host
 *
 * People and programs also talk about passwords, so the looser the form, the less the value may
 * look like ordinary words.
 */
#include <ctype.h>

#include "harness/traffic/byte_set.h"
#include "harness/traffic/scan.h"
#include "src/base/crypto.h"

#define MIN_LOOSE_BYTES 6
#define MIN_PARAMETER_BYTES 8
#define MIN_UNNAMED_BYTES 20

#define ENDS_A_WORD " \t\r\n\"'`\\<>"
#define ENDS_A_PARAMETER ENDS_A_WORD "&#)"
#define ENDS_A_VALUE ENDS_A_WORD "&;,)}"

/* A word, and the text around it. */
struct place {
    struct span before, word, after;
};

static const struct byte_set *word_bytes(void)
{
    static struct byte_set set;
    if (!set.has['_'])
        for (int c = 0; c <= UCHAR_MAX; c++)
            set.has[c] = isalnum(c) || c == '_' || c == '-' || c == '.';
    return &set;
}

static struct span up_to(struct span text, const char *stops)
{
    size_t size = 0;
    while (size < text.size && !strchr(stops, text.data[size]))
        size++;
    return span_slice(text, 0, size);
}

/* The start of a value, which is all that is read unless it proves to be a secret. */
static struct span glance(struct span text, const char *stops)
{
    return up_to(span_slice(text, 0, SCAN_JUDGED_BYTES), stops);
}

static struct span without_full_stop(struct span text)
{
    while (span_ends_with(text, "."))
        text.size--;
    return text;
}

static void skip_blanks(struct span *text)
{
    while (span_skip(text, " ") || span_skip(text, "\t"))
        continue;
}

static bool looks_like_a_token(struct span value)
{
    int64_t number;
    return value.size >= MIN_LOOSE_BYTES && !clue_count_words(value) && !clue_is_stand_in(value) &&
           !clue_is_asset(value) && !span_to_integer(value, &number) && value.data[0] != '/' &&
           !span_contains(value, "://") && up_to(value, "([").size == value.size;
}

/* Each of the find_ functions returns the secret that it has reported, or the absent span. */

static struct span report(struct scan *scan, struct span value, const char *place, struct span name)
{
    if (value.size)
        scan_found(scan, value, place, name);
    return value.size ? value : span_of(NULL);
}

/* Shapes */

/* One that was cut goes to the end of the text. */
static struct span find_private_key(struct scan *scan, const struct place *at)
{
    struct span label = glance(at->after, "-\n");
    if (!span_contains(label, "PRIVATE KEY"))
        return span_of(NULL);
    struct span key = span_from(at->after, label.size);
    if (!span_skip(&key, "-----"))
        return span_of(NULL);
    key = span_trim(span_slice(key, 0, span_find(key, span_of("-----"))));
    if (clue_is_stand_in(span_slice(key, 0, SCAN_JUDGED_BYTES)) || span_starts_with(key, "\\"))
        return span_of(NULL);
    return report(scan, key, "a private key", span_of(NULL));
}

/* These hosts take a message from anyone who knows the last part of the path. */
static struct span find_webhook(struct scan *scan, struct span url)
{
    static const char *const starts[] = {"hooks.slack.com/services/", "discord.com/api/webhooks/",
                                         "api.telegram.org/bot"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (span_skip(&url, starts[i]) && !clue_is_stand_in(glance(url, ENDS_A_PARAMETER)))
            return report(scan, up_to(url, ENDS_A_PARAMETER), "a webhook's URL", span_of(NULL));
    return span_of(NULL);
}

/* `url` is what follows "://". A user with no password may be a token. */
static struct span find_in_url(struct scan *scan, struct span url)
{
    struct span user = up_to(url, ENDS_A_WORD "/?#");
    while (user.size && !span_ends_with(user, "@"))
        user.size--;
    if (!user.size--)
        return find_webhook(scan, url);
    size_t colon = span_find(user, span_of(":"));
    bool has_password = colon != SPAN_NOT_FOUND && colon + 1 < user.size;
    struct span secret = has_password ? span_from(user, colon + 1) : span_slice(user, 0, colon);
    if (has_password ? clue_is_stand_in(secret) : !looks_like_a_token(secret))
        return span_of(NULL);
    return report(scan, secret, "a URL's password", span_of(NULL));
}

static bool is_basic_credential(struct span value)
{
    struct buf plain = {0};
    bool is = value.size % 4 == 0 && crypto_base64_decode(&plain, value) &&
              span_count_ascii(buf_span(&plain)) == plain.size &&
              span_contains(buf_span(&plain), ":");
    buf_release(&plain);
    return is;
}

/* What a server says after "Bearer" when it asks for a token: realm="agents". */
static bool is_challenge(struct span text)
{
    struct span name = glance(text, ENDS_A_VALUE "=");
    return clue_count_words(name) && span_starts_with(span_from(text, name.size), "=");
}

static struct span find_after_scheme(struct scan *scan, const struct place *at, bool is_bearer)
{
    struct span rest = span_from(at->after, 1);
    struct span value = without_full_stop(glance(rest, ENDS_A_VALUE));
    bool is_secret =
        is_bearer ? looks_like_a_token(value) && !is_challenge(rest) : is_basic_credential(value);
    if (span_ends_with(at->before, "uthorization: "))
        is_secret = !clue_is_stand_in(value);
    if (!is_secret)
        return span_of(NULL);
    return report(scan, without_full_stop(up_to(rest, ENDS_A_VALUE)), "a token in a text",
                  span_of(NULL));
}

/* Names */

static bool is_variable(struct span word)
{
    for (size_t i = 0; i < word.size; i++)
        if (islower((unsigned char)word.data[i]))
            return false;
    return true;
}

static enum name_kind kind_of(const struct scan *scan, struct span name)
{
    return redactor_has_name(scan->redactor, name) ? NAME_SECRET : clue_of_name(name);
}

/* If *rest starts with a quote, finds the text up to the next, or to the end of the line. */
static bool take_quoted(struct span rest, struct span *value)
{
    bool is_double = span_skip(&rest, "\"");
    if (!is_double && !span_skip(&rest, "'"))
        return false;
    size_t size = 0;
    while (size < rest.size && rest.data[size] != "'\""[is_double] && rest.data[size] != '\n')
        size += rest.data[size] == '\\' ? 2 : 1;
    *value = span_slice(rest, 0, size);
    return true;
}

/* In a URL or a form, where more names are telling, and no value is prose. */
static struct span find_parameter(struct scan *scan, const struct place *at, struct span rest)
{
    static const char always[] = " key signature auth payment ";
    static const char often[] = " code sig session sessionid ticket ";
    struct span value = glance(rest, ENDS_A_PARAMETER);
    enum name_kind kind = kind_of(scan, at->word);
    bool is_secret =
        kind != NAME_PUBLIC &&
        (kind >= NAME_TOKEN || clue_name_ends_in(at->word, always) ||
         (clue_name_ends_in(at->word, often) && value.size >= MIN_PARAMETER_BYTES &&
          !clue_count_words(value)) ||
         (value.size >= MIN_UNNAMED_BYTES && clue_is_random(value) && !span_contains(value, "%")));
    if (!is_secret || clue_is_stand_in(value) || (kind == NAME_TOKEN && clue_is_asset(value)))
        return span_of(NULL);
    return report(scan, up_to(rest, ENDS_A_PARAMETER), "parameter", at->word);
}

/* `is_exact` if the form leaves no doubt that what follows is the value. */
static struct span find_value(struct scan *scan, const struct place *at, struct span rest,
                              bool is_exact)
{
    enum name_kind kind = kind_of(scan, at->word);
    if (kind <= NAME_OTHER || span_is(at->word, "PWD"))
        return span_of(NULL);
    bool sent = scan->sent;
    scan->sent = sent || is_exact;
    if (kind == NAME_VAGUE && is_exact && span_ends_with(at->word, "_KEY"))
        kind = NAME_SECRET;

    struct span value, secret = {0};
    if (take_quoted(rest, &value)) {
        if (scan_is_secret(scan, kind, value))
            secret = value;
    } else {
        value = without_full_stop(glance(rest, ENDS_A_VALUE));
        bool is_known = secret_set_marker(scan->redactor->known, value, SECRET_IN_PLACE);
        int64_t pin;
        bool is_pin =
            kind == NAME_SECRET && value.size >= MIN_LOOSE_BYTES && span_to_integer(value, &pin);
        if (scan_is_secret(scan, kind, value) && !span_starts_with(value, "$(") &&
            (is_exact || is_pin || is_known || looks_like_a_token(value)))
            secret = without_full_stop(up_to(rest, is_exact ? ENDS_A_WORD ";&" : ENDS_A_VALUE));
    }
    scan->sent = sent;
    return report(scan, secret, "the value of", at->word);
}

static struct span find_after_equals(struct scan *scan, const struct place *at, struct span rest)
{
    struct span quoted;
    bool starts_form = !at->before.size && !is_variable(at->word);
    if (!take_quoted(span_slice(rest, 0, 1), &quoted) &&
        (starts_form || span_ends_with(at->before, "?") || span_ends_with(at->before, "&") ||
         span_ends_with(at->before, "#")))
        return find_parameter(scan, at, rest);
    return find_value(scan, at, rest,
                      is_variable(at->word) || span_starts_with(at->word, "--") ||
                          span_ends_with(at->before, ";"));
}

static struct span find_after_name(struct scan *scan, const struct place *at)
{
    struct span rest = at->after;
    if (span_skip(&rest, "="))
        return find_after_equals(scan, at, rest);
    if (span_ends_with(at->before, "<") && span_skip(&rest, ">"))
        return find_value(scan, at, rest, true);
    if (span_ends_with(at->before, "name=\"") && span_skip(&rest, "\"\r\n\r\n"))
        return find_value(scan, at, rest, true); /* a part of a multipart form */
    if (span_starts_with(at->word, "--") && span_skip(&rest, " "))
        return span_starts_with(rest, "-") ? span_of(NULL) : find_value(scan, at, rest, scan->sent);

    if (!span_skip(&rest, "\"") && !span_skip(&rest, "**"))
        span_skip(&rest, "'");
    skip_blanks(&rest);
    if (!span_skip(&rest, "is:") && !span_skip(&rest, "is ") && !span_skip(&rest, ":") &&
        !span_skip(&rest, "="))
        return span_of(NULL);
    span_skip(&rest, "**");
    skip_blanks(&rest);
    span_skip(&rest, "`");
    return find_value(scan, at, rest, false);
}

static struct span find_at(struct scan *scan, const struct place *at)
{
    struct span word = at->word, after = at->after;
    const char *issuer = clue_issuer_of(word);
    if (issuer)
        return report(scan, without_full_stop(word), issuer, span_of(NULL));
    if (span_skip(&after, "://"))
        return find_in_url(scan, after);
    if (span_is(word, "-----BEGIN"))
        return find_private_key(scan, at);
    bool is_bearer = span_is_ignoring_case(word, "Bearer");
    if ((is_bearer || span_is(word, "Basic")) && span_starts_with(after, " "))
        return find_after_scheme(scan, at, is_bearer);
    return find_after_name(scan, at);
}

/* For speed alone: most words are followed by nothing that find_at would take an interest in. */
static bool may_tell(const char *word, size_t size, const char *end_of_text)
{
    const char *after = word + size;
    if (size >= CLUE_MIN_KEY_BYTES || word[0] == '-' || word[0] == 'B' || word[0] == 'b')
        return true;
    if (end_of_text - after < 2 || (after[0] == ' ' && after[1] == 'i'))
        return end_of_text - after > 3 && after[2] == 's';
    return after[0] == ' ' ? !isalnum((unsigned char)after[1]) : after[0] != ',';
}

void scan_prose(struct scan *scan, struct span text)
{
    const struct byte_set *in_words = word_bytes();
    for (size_t start = 0; start < text.size; start++) {
        start = byte_set_find(in_words, text, start);
        size_t end = start;
        while (end < text.size && in_words->has[(unsigned char)text.data[end]])
            end++;
        if (end == start)
            break;
        if (!may_tell(text.data + start, end - start, text.data + text.size)) {
            start = end;
            continue;
        }
        struct place at = {span_slice(text, 0, start), span_slice(text, start, end),
                           span_from(text, end)};
        struct span secret = find_at(scan, &at);
        size_t past = secret.data ? (size_t)(secret.data - text.data) + secret.size : end;
        start = (past > end ? past : end) - 1;
    }
}
