#include "src/plan/agent/verify.h"

#include "src/net/url.h"
#include "src/plan/io.h"
#include "src/proto/a2a_card.h"

struct signed_text {
    struct span text;
    struct span signature;
};

struct verify {
    struct verify_options options;
    uint64_t pending; /* the call or timer that leads to on_done */

    struct signed_text *texts;
    size_t signed_count;
    size_t unsigned_count; /* parts that show something which no signature covers */
    bool has_remark;       /* it has not completed, so more may be shown than was counted */
    bool shows_message;    /* and its status message is */

    struct verify_result result;
    struct error error;
};

/* Counting. What counts is what a2a_add_artifact_text would show. */

static void count_part(struct verify *verify, const json_t *part)
{
    struct span text = jsonx_span(json_object_get(part, "text"));
    const json_t *signature = json_object_get(json_object_get(part, "metadata"), DID_SIGNATURE_KEY);
    const json_t *data = json_object_get(part, "data");
    bool is_signed = text.size > 0 && signature && !json_is_null(signature);
    bool has_data = data && !json_is_null(data);
    bool is_file = json_is_object(json_object_get(part, "file")) || jsonx_text(part, "raw") ||
                   jsonx_text(part, "url");

    if (is_signed) {
        verify->texts = mem_grow(verify->texts, verify->signed_count, sizeof *verify->texts);
        verify->texts[verify->signed_count++] = (struct signed_text){text, jsonx_span(signature)};
    }
    /* A signature covers the text alone, so data in the same part is still unsigned. */
    if (has_data || (!is_signed && (text.size > 0 || is_file)))
        verify->unsigned_count++;
}

static void count_parts(struct verify *verify, const json_t *holder)
{
    const json_t *parts = json_object_get(holder, "parts");
    for (size_t i = 0; i < json_array_size(parts); i++)
        count_part(verify, json_array_get(parts, i));
}

static void count_task(struct verify *verify, const struct a2a_reply *task)
{
    for (size_t i = 0; i < json_array_size(task->artifacts); i++)
        count_parts(verify, json_array_get(task->artifacts, i));
    if (verify->signed_count + verify->unsigned_count == 0)
        count_parts(verify, task->message);
    verify->has_remark = task->phase != A2A_COMPLETED;
    verify->shows_message = verify->has_remark && task->message;
}

/* Verdicts. A later one replaces an earlier one. */

static void set_counts(struct verify *verify, bool ok, size_t verified)
{
    json_decref(verify->result.signatures);
    verify->result.signatures =
        json_pack("{sb sI sI sI}", "ok", ok, "signed", (json_int_t)verify->signed_count, "verified",
                  (json_int_t)verified, "unsigned", (json_int_t)verify->unsigned_count);
}

static void accept_all(struct verify *verify)
{
    bool covered = verify->signed_count > 0 && verify->unsigned_count == 0;

    set_counts(verify, true, verify->signed_count);
    verify->result.verified = covered && !verify->shows_message ? "yes" : "unsigned";
    verify->result.error = NULL;
}

/* The reason is in verify->error. */
static void reject(struct verify *verify, size_t verified)
{
    set_counts(verify, false, verified);
    error_prefix(&verify->error, "signature verification failed, so the answer is withheld");
    verify->result.verified = "no";
    verify->result.error = verify->error.message;
}

static bool judge(struct verify *verify, const struct did_key *key)
{
    size_t verified = 0;

    for (size_t i = 0; i < verify->signed_count; i++)
        verified += did_verify_text(key, verify->texts[i].text, verify->texts[i].signature);
    if (verified == verify->signed_count) {
        accept_all(verify);
        return true;
    }
    error_set(&verify->error, "%zu of %zu signatures do not match the %s key",
              verify->signed_count - verified, verify->signed_count,
              verify->options.agent->trust.pinned_key ? "pinned" : "agent's");
    reject(verify, verified);
    return false;
}

/* Nothing short of "yes" will do. */
static void insist(struct verify *verify)
{
    struct span verdict = span_of(verify->result.verified);

    if (span_is(verdict, "unsigned")) {
        error_set(&verify->error, "trust.requireSignature is set, and %s",
                  verify->signed_count ? "part of it is unsigned" : "it is unsigned");
        reject(verify, verify->signed_count);
    } else if (span_is(verdict, "unknown")) {
        error_set(&verify->error, "trust.requireSignature is set, and no key was found");
        reject(verify, 0);
    }
}

static void report(void *arg)
{
    struct verify *verify = arg;

    if (verify->options.agent->trust.require_signature && !verify->has_remark)
        insist(verify);
    verify->options.on_done(verify->options.arg, &verify->result);
}

/* Resolving */

/* With no key in the document the verdict stays as it was: unknown, or that of a remembered key. */
static void judge_by_document(struct verify *verify, const json_t *document)
{
    const struct verify_options *options = &verify->options;
    struct did_key key;

    if (!did_document_read_key(document, &key))
        return;
    if (!span_is(jsonx_span(json_object_get(document, "id")), options->did)) {
        error_set(&verify->error, "the id of the agent's DID document is not the %s",
                  options->agent->trust.pinned_did ? "pinned DID" : "DID on its card");
        reject(verify, 0);
        return;
    }
    identity_keep_key(options->identity, options->agent->endpoint, options->did,
                      io_now_ms(options->io), &key);
    judge(verify, &key);
}

static void on_resolved(void *arg, const struct io_reply *reply)
{
    struct verify *verify = arg;

    if (reply->outcome == PLAN_CALL_COMPLETE && reply->status == 200) {
        struct error ignored;
        json_t *document = jsonx_parse(reply->body, &ignored);
        judge_by_document(verify, document);
        json_decref(document);
    }
    report(verify);
}

static void resolve(struct verify *verify)
{
    struct url_slices endpoint = url_slice(verify->options.agent->endpoint);
    while (span_ends_with(endpoint.path, "/"))
        endpoint.path.size--;

    char *url = buf_format("%.*s%.*s/did/resolve%.*s", SPAN_ARGS(endpoint.origin),
                           SPAN_ARGS(endpoint.path), SPAN_ARGS(endpoint.query));
    json_t *headers = json_pack("{ss}", "Content-Type", "application/json");
    struct buf body = {0};

    buf_add_text(&body, "{\"did\":");
    jsonx_write_string(&body, span_of(verify->options.did));
    buf_add_char(&body, '}');
    struct plan_call call = {
        .method = "POST",
        .url = url,
        .headers = headers,
        .body = buf_span(&body),
        .timeout_ms = VERIFY_TIMEOUT_MS,
        .max_reply_bytes = VERIFY_MAX_DOCUMENT_BYTES,
        .purpose = "did/resolve",
    };
    verify->pending = io_call(verify->options.io, &call,
                              (struct io_handler){.on_end = on_resolved, .arg = verify});
    buf_release(&body);
    json_decref(headers);
    free(url);
}

/* Reaches a verdict with what is at hand. False if the agent's document might change it. */
static bool judge_at_once(struct verify *verify)
{
    const struct verify_options *options = &verify->options;
    const char *pinned_key = options->agent->trust.pinned_key;
    struct did_key key;

    if (!pinned_key && !options->did)
        return true;
    if (verify->signed_count == 0) {
        accept_all(verify);
    } else if (verify->signed_count > VERIFY_MAX_SIGNATURES) {
        error_set(&verify->error, "it has more than %d signed parts", VERIFY_MAX_SIGNATURES);
        reject(verify, 0);
    } else if (!pinned_key) {
        return identity_recall_key(options->identity, options->agent->endpoint, options->did,
                                   io_now_ms(options->io), &key) &&
               judge(verify, &key);
    } else if (did_key_decode(span_of(pinned_key), &key)) {
        judge(verify, &key);
    } else {
        error_set(&verify->error, "trust.pinnedKey is not an Ed25519 key in base58");
        reject(verify, 0);
    }
    return true;
}

bool verify_is_wanted(const struct plan_agent *agent)
{
    return agent->trust.verify_did || agent->trust.pinned_key || agent->trust.require_signature;
}

struct verify *verify_start(const struct verify_options *options)
{
    struct verify *verify = mem_alloc(sizeof *verify);

    verify->options = *options;
    verify->result = (struct verify_result){.signatures = json_null(), .verified = "unknown"};
    count_task(verify, options->task);
    if (judge_at_once(verify))
        verify->pending = io_set_timer(options->io, 0, report, verify);
    else
        resolve(verify);
    return verify;
}

void verify_free(struct verify *verify)
{
    if (!verify)
        return;

    io_cancel(verify->options.io, verify->pending);
    json_decref(verify->result.signatures);
    free(verify->texts);
    free(verify);
}
