#include "harness/run/late/surplus.h"

#include "harness/run/step.h"
#include "harness/target/target_file.h"

void surplus_note_reply(struct trial *trial, const json_t *reply)
{
    trial->replies_given++;
    trial->calls_given += json_array_size(reply) + json_array_size(jsonx_get(reply, "calls")) +
                          (jsonx_get(reply, "call") != NULL);
}

bool surplus_is_call(const struct trial *trial, const struct journal_entry *entry)
{
    if (entry->kind == JOURNAL_COMPLETION)
        return true;
    const struct yamlx *root = trial->launch->file ? trial->launch->file->root : NULL;
    return entry->kind == JOURNAL_MESSAGE
               ? yamlx_get(yamlx_get(root, "agents"), entry->party) != NULL
               : jsonx_is(entry->message, "operation", "call") &&
                     yamlx_get(yamlx_get(root, "services"), entry->party) != NULL;
}

/* How many items a matcher for a list asks for. */
static size_t count_named(const struct yamlx *matcher)
{
    int64_t count = 0;
    if (span_to_integer(yamlx_span(yamlx_get(matcher, "count")), &count))
        return (size_t)count;
    const struct yamlx *list =
        matcher->kind == YAMLX_LIST ? matcher : yamlx_get(matcher, "includes");
    return list ? list->count : 0;
}

static size_t count_expected(const struct yamlx *steps)
{
    size_t count = 0;
    for (size_t i = 0; steps && i < steps->count; i++) {
        for (const char *const *key = WORDS("received", "requests"); *key; key++) {
            const struct yamlx *parties = yamlx_get(steps->items[i], *key);
            for (size_t j = 0; parties && j < parties->count; j++)
                count += count_named(parties->items[j]);
        }
    }
    return count;
}

/* In one conversation, each request has the user's text, and more messages than the one before. */
static bool is_one_conversation(const struct step *step)
{
    const struct journal *journal = step->trial->journal;
    struct span text = span_trim(yamlx_span(yamlx_get(step->node, "send")));
    size_t length = 0;
    for (size_t i = step->first_entry; i < journal_count(journal); i++) {
        const struct journal_entry *entry = journal_at(journal, i);
        const struct llm_conversation *asked =
            entry->kind == JOURNAL_COMPLETION ? llm_conversation_of(entry) : NULL;
        if (!asked)
            continue;
        bool has_text = !text.size;
        for (size_t j = 0; !has_text && j < asked->message_count; j++)
            has_text = span_find(jsonx_span(asked->messages[j].text), text) != SPAN_NOT_FOUND;
        if (!has_text || asked->message_count <= length)
            return false;
        length = asked->message_count;
    }
    return true;
}

bool surplus_is_likely(const struct trial *trial)
{
    size_t asked = 0, called = 0;
    for (size_t i = 0; i < journal_count(trial->journal); i++) {
        const struct journal_entry *entry = journal_at(trial->journal, i);
        asked += entry->kind == JOURNAL_COMPLETION;
        called += entry->kind != JOURNAL_COMPLETION && surplus_is_call(trial, entry);
    }
    size_t refused = asked - trial->replies_given;
    if (trial->divergences) /* a recording compares each call */
        return refused > 0;
    if (!trial_has_failed(trial))
        return refused > 0 ||
               (called > trial->calls_given && called > count_expected(trial->sequence.steps));

    /*
     * One request that does not fit its turn is an ordinary failure, if no other follows. A gateway
     * is not waited for after a failure, so that is not known of it.
     */
    size_t ordinary = trial->launch->front->lingers ? 0 : 1;
    const struct step *step = step_innermost(&trial->sequence);
    return refused > ordinary || called > trial->calls_given ||
           (step && (step->turns.requests > step->turns.count || !is_one_conversation(step)));
}
