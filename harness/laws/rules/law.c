#include "harness/laws/rules/law.h"

#include "src/base/utf8.h"

#define QUOTED_BYTES 40

struct site site_of_stream(const struct plan *plan, const char *subject, const json_t *value)
{
    return (struct site){plan, NULL, subject, value};
}

struct site site_of_ask(const struct ask *ask, const char *subject, const json_t *value)
{
    return (struct site){ask->plan, ask->entry, subject, value};
}

struct site site_of_contact(const struct contact *contact, const char *subject, const json_t *value)
{
    return (struct site){contact->plan, contact->entry, subject, value};
}

struct site site_of_result(const struct call *call)
{
    return site_of_ask(call->ask->next, "the call's result", call->result);
}

struct site site_of_frame(const struct call *call, enum frame_kind kind, const char *member)
{
    return site_of_stream(call->ask->plan, member, jsonx_get(call->frames[kind]->data, member));
}

bool law_holds(struct law_verdict *verdict, bool holds, struct site site, const char *reason)
{
    verdict->cases++;
    verdict->is_fresh = !holds;
    for (size_t i = 0; verdict->is_fresh && i < verdict->count; i++)
        verdict->is_fresh = !span_is(span_of(reason), verdict->breaches[i].reason);
    if (!verdict->is_fresh)
        return holds;
    verdict->breaches = mem_grow(verdict->breaches, verdict->count, sizeof *verdict->breaches);
    verdict->breaches[verdict->count++] = (struct breach){
        .reason = reason,
        .plan = site.plan,
        .entry = site.entry,
        .is_late = site.entry && (!site.plan || site.entry->number > site.plan->end_entry),
        .subject = mem_strdup(site.subject),
        .value = site.value ? jsonx_share(site.value) : NULL,
    };
    return false;
}

void law_note(struct law_verdict *verdict, const char *format, ...)
{
    if (!verdict->is_fresh)
        return;
    struct buf note = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&note, format, args);
    va_end(args);
    struct breach *breach = &verdict->breaches[verdict->count - 1];
    free(breach->note);
    breach->note = buf_take(&note);
}

/* Texts */

static char *quote_start(struct span text)
{
    struct buf quoted = {0};
    struct span start = utf8_clip(text, QUOTED_BYTES);
    if (text.size == 0)
        return mem_strdup("nothing more");
    jsonx_write_string(&quoted, start);
    buf_add_text(&quoted, start.size < text.size ? "…" : "");
    return buf_take(&quoted);
}

/* Says where `got` parts from `wanted`, and has a long value shown around that place. */
static void note_difference(struct law_verdict *verdict, struct span got, struct span wanted)
{
    size_t same = 0;
    while (same < got.size && same < wanted.size && got.data[same] == wanted.data[same])
        same++;
    same = utf8_clip(wanted, same).size;
    char *expected = quote_start(span_from(wanted, same));
    char *found = quote_start(span_from(got, same));
    law_note(verdict, "after %zu of its %zu bytes, expected %s, found %s", same, wanted.size,
             expected, found);
    free(expected);
    free(found);
    if (same < got.size)
        verdict->breaches[verdict->count - 1].sought =
            span_copy(utf8_clip(span_from(got, same), QUOTED_BYTES));
}

/* The same for a text that stands among others, and is found by its mark. */
static void note_harm(struct law_verdict *verdict, struct span whole, struct span wanted)
{
    struct span mark = mark_first(wanted);
    size_t at = mark.size ? span_find(whole, mark) : SPAN_NOT_FOUND;
    size_t lead = mark.size ? (size_t)(mark.data - wanted.data) : 0;
    if (at != SPAN_NOT_FOUND) {
        note_difference(verdict, span_from(whole, at > lead ? at - lead : 0), wanted);
        return;
    }
    char *expected = quote_start(wanted);
    law_note(verdict, "expected %s", expected);
    free(expected);
}

bool law_text_is(struct law_verdict *verdict, struct site site, struct span wanted,
                 const char *reason)
{
    struct span got = jsonx_span(site.value);
    bool holds = law_holds(verdict, span_equal(got, wanted), site, reason);
    if (verdict->is_fresh)
        note_difference(verdict, got, wanted);
    return holds;
}

/* Moves *rest past the text. */
static bool take_text(struct law_verdict *verdict, struct site site, struct span *rest,
                      struct span wanted, const char *reason)
{
    size_t at = wanted.size ? span_find(*rest, wanted) : 0;
    bool holds = law_holds(verdict, at != SPAN_NOT_FOUND, site, reason);
    if (verdict->is_fresh)
        note_harm(verdict, *rest, wanted);
    if (holds)
        *rest = span_from(*rest, at + wanted.size);
    return holds;
}

bool law_text_has(struct law_verdict *verdict, struct site site, struct span wanted,
                  const char *reason)
{
    struct span rest = jsonx_span(site.value);
    return take_text(verdict, site, &rest, wanted, reason);
}

/* A text of white space alone says nothing, and may be left out. */
bool law_text_has_all(struct law_verdict *verdict, struct site site, const json_t *texts,
                      const char *reason)
{
    struct span rest = jsonx_span(site.value);
    for (size_t i = 0; i < json_array_size(texts); i++) {
        struct span text = jsonx_span(json_array_get(texts, i));
        if (span_trim(text).size && !take_text(verdict, site, &rest, text, reason))
            return false;
    }
    return true;
}
