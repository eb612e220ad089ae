#include "harness/cli/mock/llm_script.h"

#include "harness/cli/mock/spec.h"
#include "harness/match/llm_subjects.h"
#include "mocks/llm/spec.h"
#include "src/base/utf8.h"

#define SHOWN_BYTES 200
#define COMPARED_BYTES 4096
#define GRAM_BYTES 3

struct chosen {
    const struct yamlx *when;
    size_t number; /* in the file, from 1 */
    json_t *reply;
};

struct llm_script {
    char *path;
    struct yamlx *tree;
    struct chosen *chosen;
    size_t chosen_count;
    json_t *in_order;
    size_t used;
    bool repeats;
};

static struct llm_script *script_new(bool repeats)
{
    struct llm_script *script = mem_alloc(sizeof *script);
    script->in_order = json_array();
    script->repeats = repeats;
    return script;
}

struct llm_script *llm_script_saying(const char *text)
{
    struct llm_script *script = script_new(true);
    json_array_append_new(script->in_order, jsonx_string(span_of(text)));
    return script;
}

static struct yamlx *load_tree(const char *path)
{
    size_t count = 0;
    while (llm_reply_shape.fields[count].name)
        count++;
    struct shape_field *fields = mem_alloc((count + 2) * sizeof *fields);
    memcpy(fields, llm_reply_shape.fields, count * sizeof *fields);
    fields[count] = (struct shape_field){
        "when", &llm_subjects_shape, "Use this reply for any request that matches these matchers"};
    struct shape reply = llm_reply_shape;
    reply.fields = fields;
    struct yamlx *tree = mock_spec_load_script(path, &reply);
    free(fields);
    return tree;
}

struct llm_script *llm_script_load(const char *path, bool repeats)
{
    struct yamlx *tree = load_tree(path);
    if (!tree)
        return NULL;
    struct llm_script *script = script_new(repeats);
    script->path = mem_strdup(path);
    script->tree = tree;
    const struct yamlx *replies = yamlx_get(tree, "replies");
    for (size_t i = 0; i < replies->count; i++) {
        struct chosen chosen = {yamlx_get(replies->items[i], "when"), i + 1,
                                yamlx_to_json(replies->items[i])};
        if (chosen.when) {
            script->chosen = mem_grow(script->chosen, script->chosen_count, sizeof chosen);
            script->chosen[script->chosen_count++] = chosen;
        } else {
            json_array_append_new(script->in_order, chosen.reply);
        }
    }
    return script;
}

void llm_script_free(struct llm_script *script)
{
    if (!script)
        return;
    for (size_t i = 0; i < script->chosen_count; i++)
        json_decref(script->chosen[i].reply);
    free(script->chosen);
    json_decref(script->in_order);
    yamlx_free(script->tree);
    free(script->path);
    free(script);
}

/* The nearest reply */

/* How far a request is from a `when`, and the first subject in which it differs. */
struct distance {
    const struct chosen *chosen;
    double misfits; /* one for each subject that differs, less up to a half if it is alike */
    struct buf account;
};

/* The share of the wanted text's runs of three bytes that are in the actual one. */
static double likeness(struct span wanted, struct span actual)
{
    wanted = span_slice(wanted, 0, SHOWN_BYTES);
    actual = span_slice(actual, 0, COMPARED_BYTES);
    size_t runs = 0, found = 0;
    for (; runs + GRAM_BYTES <= wanted.size; runs++)
        found += span_find(actual, span_slice(wanted, runs, runs + GRAM_BYTES)) != SPAN_NOT_FOUND;
    return runs ? (double)found / (double)runs : 0;
}

static void add_misfit(struct distance *distance, const char *subject,
                       const struct mismatch *mismatch)
{
    json_t *expected = yamlx_to_json(mismatch->node);
    char *wanted = jsonx_dump(expected);
    char *actual = mismatch->actual ? jsonx_dump(mismatch->actual) : mem_strdup("nothing");
    distance->misfits += 1 - likeness(span_of(wanted), span_of(actual)) / 2;
    if (!distance->account.size)
        buf_printf(&distance->account,
                   "%d:%d, differs in %s%s (%s). The script has %.*s, and the request %.*s",
                   mismatch->node->line, mismatch->node->column, subject, mismatch->path,
                   mismatch->reason, SPAN_ARGS(utf8_clip(span_of(wanted), SHOWN_BYTES)),
                   SPAN_ARGS(utf8_clip(span_of(actual), SHOWN_BYTES)));
    free(actual);
    free(wanted);
    json_decref(expected);
}

static struct distance measure(const struct chosen *chosen, const struct mock_llm_request *request)
{
    struct distance distance = {chosen};
    for (size_t i = 0; i < chosen->when->count; i++) {
        const struct yamlx *matcher = chosen->when->items[i];
        struct mismatch mismatch;
        if (!llm_subjects_fit_one(matcher, request, &mismatch, NULL)) {
            add_misfit(&distance, matcher->key->text, &mismatch);
            mismatch_release(&mismatch);
        }
    }
    return distance;
}

static void name_nearest(const struct llm_script *script, const struct mock_llm_request *request,
                         struct error *error)
{
    struct distance nearest = measure(&script->chosen[0], request);
    for (size_t i = 1; i < script->chosen_count; i++) {
        struct distance distance = measure(&script->chosen[i], request);
        buf_release(distance.misfits < nearest.misfits ? &nearest.account : &distance.account);
        if (distance.misfits < nearest.misfits)
            nearest = distance;
    }
    error_set(error, "no reply that is left fits request %zu. The nearest, reply %zu at %s:%s",
              request->number, nearest.chosen->number, script->path, buf_text(&nearest.account));
    buf_release(&nearest.account);
}

json_t *llm_script_pick_reply(void *arg, const struct mock_llm_request *request,
                              struct error *error)
{
    struct llm_script *script = arg;
    for (size_t i = 0; i < script->chosen_count; i++)
        if (llm_subjects_fit(script->chosen[i].when, request, NULL, NULL))
            return jsonx_share(script->chosen[i].reply);
    size_t count = json_array_size(script->in_order);
    if (script->used < count || (script->repeats && count))
        return jsonx_share(json_array_get(script->in_order, script->used++ % count));
    if (script->chosen_count)
        name_nearest(script, request, error);
    else
        error_set(error, "request %zu arrived, but the script ends at reply %zu", request->number,
                  count);
    return NULL;
}
