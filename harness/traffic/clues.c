#include "harness/traffic/clues.h"

#include <ctype.h>

#include "src/base/mem.h"

#define NAME_TAIL_BYTES 24 /* no ending is longer */
#define MAX_WORD_LETTERS 20
#define MAX_CONSONANT_RUN 4
#define MIN_RANDOM_RUN 12
#define MIN_RANDOM_CHANGES 4

/* Names. In a list, a space stands before and after each entry. */

static const char public_endings[] =
    " pagetoken nexttoken continuationtoken paginationtoken progresstoken synctoken"
    " idempotencykey idempotencytoken allowcredentials publickey publickeyhex"
    " publickeybase58 publickeybase64"
    " publickeymultibase pubkey pinnedkey verifykey verificationkey cachekey objectkey"
    " partitionkey cursor description ";
static const char public_words[] =
    " id did type in name user username scheme schemes scope scopes url uri format title"
    " location required enum version var sha hash digest ";
static const char secret_endings[] =
    " authorization apikey secret secrets secretkey privatekey accesskey signingkey masterkey"
    " encryptionkey subscriptionkey apikeys password passwords passwd passphrase passcode"
    " credential credentials creds accesstoken refreshtoken idtoken authtoken apitoken"
    " sessiontoken bearertoken paymenttoken jwt jwtassertion clientassertion codeverifier"
    " mnemonic seedphrase ";
static const char token_endings[] = " token cookie ";
static const char token_words[] = " pass pwd pw otp pat bearer ";
static const char vague_endings[] = " key keys tokens auth seed ";

/* The last letters and digits of a name, in lower case. */
struct tail {
    char bytes[NAME_TAIL_BYTES];
    size_t start;      /* they stand at the end of `bytes` */
    size_t word_start; /* of the last word, as in "page_size" or "pageSize" */
};

static struct tail tail_of(struct span name)
{
    struct tail tail = {.start = NAME_TAIL_BYTES};
    for (size_t i = name.size; i-- > 0 && tail.start > 0;) {
        unsigned char c = (unsigned char)name.data[i];
        if (!isalnum(c))
            continue;
        tail.bytes[--tail.start] = (char)tolower(c);
        unsigned char before = i ? (unsigned char)name.data[i - 1] : ' ';
        if (!tail.word_start && (!isalnum(before) || (isupper(c) && islower(before))))
            tail.word_start = tail.start;
    }
    return tail;
}

/* Few entries share a name's last two letters, so only those are compared. */
static bool tail_ends_in(const struct tail *tail, const char *endings, bool as_word)
{
    const char last[] = {tail->bytes[NAME_TAIL_BYTES - 2], tail->bytes[NAME_TAIL_BYTES - 1], ' ',
                         0};
    for (const char *found = endings; last[0] && (found = strstr(found + 1, last));) {
        size_t at = NAME_TAIL_BYTES - 2;
        const char *start = found;
        for (; at > tail->start && start[-1] == tail->bytes[at - 1]; at--)
            start--;
        if (start[-1] == ' ' && (!as_word || at == tail->word_start))
            return true;
    }
    return false;
}

bool clue_name_ends_in(struct span name, const char *endings)
{
    struct tail tail = tail_of(name);
    return tail_ends_in(&tail, endings, false);
}

enum name_kind clue_of_name(struct span name)
{
    struct tail tail = tail_of(name);
    if (tail_ends_in(&tail, public_endings, false) || tail_ends_in(&tail, public_words, true))
        return NAME_PUBLIC;
    if (tail_ends_in(&tail, secret_endings, false))
        return NAME_SECRET;
    if (tail_ends_in(&tail, token_endings, false) || tail_ends_in(&tail, token_words, true))
        return NAME_TOKEN;
    return tail_ends_in(&tail, vague_endings, false) ? NAME_VAGUE : NAME_OTHER;
}

static bool is_listed(const char *list, struct span entry)
{
    char padded[40] = " ";
    if (entry.size + 3 > sizeof padded)
        return false;
    for (size_t i = 0; i < entry.size; i++) {
        int c = tolower((unsigned char)entry.data[i]);
        padded[i + 1] = (char)(c == ' ' || c == '\0' ? '-' : c);
    }
    padded[entry.size + 1] = ' ';
    return strstr(list, padded);
}

bool clue_header_is_harmless(struct span name)
{
    static const char names[] =
        " a2a-extensions a2a-version accept accept-charset accept-encoding accept-language"
        " grpc-accept-encoding grpc-encoding grpc-status grpc-timeout te"
        " accept-ranges age allow anthropic-beta anthropic-version"
        " cache-control connection content-disposition content-encoding"
        " content-language content-length content-location content-range content-security-policy"
        " content-type date etag expires host idempotency-key if-match if-modified-since"
        " if-none-match last-event-id last-modified link location mcp-method mcp-name"
        " mcp-protocol-version origin"
        " payment-required payment-response pragma prefer range referer referrer-policy"
        " retry-after retry-after-ms server strict-transport-security traceparent"
        " transfer-encoding user-agent vary via www-authenticate x-a2a-extensions"
        " x-accel-buffering x-content-type-options x-correlation-id x-did x-did-timestamp"
        " x-frame-options x-goog-api-client x-payment-response x-powered-by x-request-id ";
    static const char *const families[] = {"Access-Control-", "Sec-Fetch-", "X-RateLimit-",
                                           "X-Stainless-"};
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (span_is_ignoring_case(span_slice(name, 0, strlen(families[i])), families[i]))
            return true;
    return is_listed(names, name);
}

/* Values */

/* "word", "Word" or "WORD", such as a person could pronounce. */
static bool is_word(struct span letters)
{
    size_t consonants = 0, capitals = 0;
    for (size_t i = 0; i < letters.size; i++) {
        unsigned char c = (unsigned char)letters.data[i];
        consonants = strchr("aeiouy", tolower(c)) ? 0 : consonants + 1;
        capitals += i > 0 && isupper(c);
        if (consonants > MAX_CONSONANT_RUN)
            return false;
    }
    return letters.size <= MAX_WORD_LETTERS && (!capitals || capitals + 1 == letters.size);
}

size_t clue_count_words(struct span value)
{
    size_t count = 0, start = 0;
    for (size_t i = 0; i <= value.size; i++) {
        unsigned char c = i < value.size ? (unsigned char)value.data[i] : ' ';
        if (isalpha(c))
            continue;
        if (!is_word(span_slice(value, start, i)) || (c < 0x80 && !strchr(" -_.,:'!?", c)))
            return 0;
        count += i > start || c >= 0xC0; /* each letter of another script counts as one */
        start = i + 1;
    }
    return count;
}

bool clue_is_uuid(struct span value)
{
    static const char pattern[] = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    if (value.size != strlen(pattern))
        return false;
    for (size_t i = 0; i < value.size; i++)
        if (pattern[i] == 'x' ? !isxdigit((unsigned char)value.data[i]) : value.data[i] != '-')
            return false;
    return true;
}

/* Chance makes long runs of letters and digits, which switch between kinds more than names do. */
bool clue_is_random(struct span value)
{
    if (clue_is_uuid(value) || clue_is_asset(value) || span_contains(value, " ") ||
        span_contains(value, "://") || span_starts_with(value, "did:"))
        return false;
    size_t run = 0, changes = 0;
    for (size_t i = 0; i < value.size; i++) {
        unsigned char c = (unsigned char)value.data[i];
        if (!isalnum(c)) {
            run = changes = 0;
            continue;
        }
        unsigned char before = run++ ? (unsigned char)value.data[i - 1] : c;
        changes += !isdigit(c) != !isdigit(before) || (isupper(c) && islower(before));
        if (run >= MIN_RANDOM_RUN && changes >= MIN_RANDOM_CHANGES)
            return true;
    }
    return false;
}

static bool has_only(struct span value, const char *characters)
{
    for (size_t i = 0; i < value.size; i++)
        if (!strchr(characters, value.data[i]))
            return false;
    return true;
}

bool clue_is_asset(struct span value)
{
    if (span_skip(&value, "0x"))
        return value.size == 40 && has_only(value, "0123456789abcdefABCDEF");
    return value.size >= 2 && value.size <= 5 && has_only(value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
}

/* The second list is of the protocols' own words, which no replay could do without. */
bool clue_is_stand_in(struct span value)
{
    static const char words[] =
        " true false null none undefined string required optional missing invalid expired hidden"
        " redacted bearer basic"
        " submitted working completed canceled failed rejected unknown input-required"
        " auth-required payment-required message messages artifact assistant system function ";
    if (span_starts_with(value, "$") && has_only(value, "$ABCDEFGHIJKLMNOPQRSTUVWXYZ_"))
        return true;
    if (span_starts_with(value, "[") &&
        clue_count_words(span_slice(value, 1, span_find(value, span_of("]")))))
        return true;
    return has_only(value, "*. ") || span_starts_with(value, "${") ||
           span_starts_with(value, "{{") ||
           (span_starts_with(value, "<") && span_ends_with(value, ">")) || is_listed(words, value);
}

/* Three parts in base64, of which the first is a JSON object. */
static bool is_jwt(struct span word)
{
    struct span header, claims;
    return span_starts_with(word, "eyJ") && span_split(&word, '.', &header) &&
           span_split(&word, '.', &claims) && header.size >= 10 && word.size >= 10;
}

const char *clue_issuer_of(struct span word)
{
    static const struct form {
        const char *prefix;
        size_t min_bytes; /* after it */
        const char *issuer;
    } forms[] = {
        {"sk-", 16, "an API key"},           {"gsk_", 20, "an API key"},
        {"xai-", 20, "an API key"},          {"pplx-", 20, "an API key"},
        {"nvapi-", 20, "an API key"},        {"tvly-", 20, "an API key"},
        {"hf_", 30, "a Hugging Face token"}, {"AIza", 30, "a Google key"},
        {"GOCSPX-", 20, "a Google key"},     {"ya29.", 20, "a Google token"},
        {"AKIA", 16, "an AWS key"},          {"ASIA", 16, "an AWS key"},
        {"ghp_", 20, "a GitHub token"},      {"gho_", 20, "a GitHub token"},
        {"ghu_", 20, "a GitHub token"},      {"ghs_", 20, "a GitHub token"},
        {"ghr_", 20, "a GitHub token"},      {"github_pat_", 20, "a GitHub token"},
        {"glpat-", 20, "a GitLab token"},    {"xoxb-", 16, "a Slack token"},
        {"xoxp-", 16, "a Slack token"},      {"xapp-", 16, "a Slack token"},
        {"sk_live_", 16, "a Stripe key"},    {"sk_test_", 16, "a Stripe key"},
        {"rk_live_", 16, "a Stripe key"},    {"whsec_", 16, "a webhook's secret"},
        {"SG.", 60, "a SendGrid key"},       {"npm_", 30, "an npm token"},
        {"pypi-", 50, "a PyPI token"},       {"hvs.", 20, "a Vault token"},
        {"ory_", 24, "an Ory token"},
    };
    if (word.size < CLUE_MIN_KEY_BYTES)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        struct span rest = word;
        if (word.data[0] == forms[i].prefix[0] && span_skip(&rest, forms[i].prefix) &&
            rest.size >= forms[i].min_bytes && clue_count_words(rest) < 2)
            return forms[i].issuer;
    }
    return is_jwt(word) ? "a JWT" : NULL;
}
