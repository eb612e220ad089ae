#include "harness/run/judge/received.h"

#include <string.h>

/* What comes after the last step counts in the last step that counts at all. */
static const struct journal_entry *next_entry(const struct step *step, const char *agent,
                                              size_t *seen)
{
    const struct journal *journal = step->trial->journal;
    while (step->first_entry + *seen < journal_count(journal)) {
        size_t index = step->first_entry + (*seen)++;
        const struct journal_entry *entry = journal_at(journal, index);
        bool is_its = index < step->end_entry || index >= step->trial->late.first_entry;
        if (is_its && entry->kind != JOURNAL_COMPLETION && strcmp(entry->party, agent) == 0)
            return entry;
    }
    return NULL;
}

const struct journal_entry *received_entry(const struct step *step, const char *party,
                                           enum journal_kind kind, size_t index)
{
    size_t seen = 0;
    for (const struct journal_entry *entry; (entry = next_entry(step, party, &seen));)
        if ((kind == RECEIVED_ANY_KIND || entry->kind == kind) && index-- == 0)
            return entry;
    return NULL;
}

size_t received_count(const struct step *step, const char *agent, enum journal_kind kind)
{
    size_t count = 0, seen = 0;
    for (const struct journal_entry *entry; (entry = next_entry(step, agent, &seen));)
        count += entry->kind == kind;
    return count;
}

json_t *received_messages(const struct step *step, const char *agent)
{
    json_t *list = json_array();
    size_t seen = 0;
    for (const struct journal_entry *entry; (entry = next_entry(step, agent, &seen));)
        if (entry->kind == JOURNAL_MESSAGE)
            json_array_append(list, entry->message);
    return list;
}

static json_t *agent_request(const struct journal_entry *entry)
{
    const struct http_request *request = &entry->request;
    json_t *body = entry->json ? jsonx_share(entry->json) : jsonx_string(buf_span(&request->body));
    return json_pack("{so so so so sO* sO*}", "method", jsonx_string(span_of(request->method)),
                     "path", jsonx_string(span_of(request->path)), "headers",
                     headers_to_json(&request->headers), "body", body, "rpc",
                     json_object_get(entry->json, "method"), "params",
                     json_object_get(entry->json, "params"));
}

json_t *received_request(const struct step *step, const struct journal_entry *entry)
{
    json_t *request = trial_find_agent(step->trial, entry->party) ? agent_request(entry)
                                                                  : json_copy(entry->message);
    json_object_set_new(request, "refused", json_boolean(entry->refusal));
    return request;
}

json_t *received_requests(const struct step *step, const char *party)
{
    json_t *list = json_array();
    size_t seen = 0;
    for (const struct journal_entry *entry; (entry = next_entry(step, party, &seen));)
        json_array_append_new(list, received_request(step, entry));
    return list;
}
