#include "harness/run/judge/events.h"

#include <string.h>

#include "harness/run/judge/blame.h"
#include "harness/run/recording.h"
#include "harness/run/scenario_mocks.h"
#include "harness/traffic/transcript.h"
#include "src/base/file.h"
#include "src/base/utf8.h"

#define MAX_NAMES_BYTES 600
#define EXCERPT_BYTES 60 /* on each side of a transcript's first difference */

static const char *name_in(const struct yamlx *pattern)
{
    return pattern->kind == YAMLX_MAP ? pattern->items[0]->key->text : pattern->text;
}

static const struct yamlx *matcher_in(const struct yamlx *pattern)
{
    return pattern->kind == YAMLX_MAP ? pattern->items[0] : NULL;
}

size_t events_find(const struct event_stream *stream, const struct yamlx *pattern, size_t start)
{
    const struct yamlx *matcher = matcher_in(pattern);
    for (size_t i = start; i < stream->count; i++) {
        const struct stream_event *event = &stream->events[i];
        if (!strcmp(event->name, name_in(pattern)) &&
            (!matcher || match(matcher, event->data, NULL)))
            return i;
    }
    return stream->count;
}

void events_note_names(const struct event_stream *stream, struct failure *failure)
{
    struct buf names = {0};
    size_t i = 0;
    while (i < stream->count && names.size < MAX_NAMES_BYTES) {
        const char *name = stream->events[i].name;
        size_t first = i;
        while (i < stream->count && !strcmp(stream->events[i].name, name))
            i++;
        buf_printf(&names, "%s%s", first ? ", " : "", name);
        if (i - first > 1)
            buf_printf(&names, " (%zu)", i - first);
    }
    if (stream->count > 0)
        failure_note(failure, "the events were: %s%s", buf_text(&names),
                     i < stream->count ? ", ..." : "");
    buf_release(&names);
}

static bool fail_on_event(struct step *step, const struct yamlx *node, size_t index,
                          const char *reason)
{
    const struct stream_event *event = &step->call.stream.events[index];
    struct failure *failure = trial_fail(step->trial, node, step->title, "%s", reason);
    char *subject = buf_format("%s (event %zu)", event->name, index + 1);
    failure_show(failure, subject, event->data);
    free(subject);
    blame_event(step, index);
    return false;
}

static bool lists(const struct yamlx *patterns, const char *name)
{
    for (size_t i = 0; patterns && i < patterns->count; i++)
        if (!strcmp(name_in(patterns->items[i]), name))
            return true;
    return false;
}

bool events_check_listed(struct step *step)
{
    const struct yamlx *patterns = yamlx_get(step->node, "events");
    for (size_t i = 0; i < step->call.stream.count; i++) {
        const char *name = step->call.stream.events[i].name;
        const struct front_alarm *alarm = step->trial->launch->front->alarms;
        while (alarm && alarm->event && strcmp(name, alarm->event) != 0)
            alarm++;
        bool is_framed = !strcmp(name, "error") && yamlx_get(yamlx_get(step->node, "frames"), name);
        step->is_at_fault = alarm && alarm->event && !lists(patterns, name) && !is_framed;
        if (step->is_at_fault)
            return fail_on_event(step, step->opening, i, alarm->reason);
    }
    return true;
}

static size_t count_fitting_keys(const struct yamlx *matcher, const json_t *data)
{
    size_t count = 0;
    for (size_t i = 0; matcher->kind == YAMLX_MAP && i < matcher->count; i++) {
        const struct yamlx *field = matcher->items[i];
        count += !match_is_word(yamlx_span(field->key)) &&
                 match(field, json_object_get(data, field->key->text), NULL);
    }
    return count;
}

/* Among the events of the pattern's name from `start` on, the one with the most keys that fit. */
static size_t find_closest(const struct event_stream *stream, const struct yamlx *pattern,
                           size_t start)
{
    const struct yamlx *matcher = matcher_in(pattern);
    size_t best = stream->count, best_score = 0;
    for (size_t i = start; matcher && i < stream->count; i++) {
        if (strcmp(stream->events[i].name, name_in(pattern)) != 0)
            continue;
        size_t score = 1 + count_fitting_keys(matcher, stream->events[i].data);
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

static struct failure *fail_with_closest(struct step *step, const struct yamlx *pattern,
                                         size_t index)
{
    const struct stream_event *event = &step->call.stream.events[index];
    struct mismatch mismatch;
    match(matcher_in(pattern), event->data, &mismatch);
    bool shows_a_part = mismatch.path[0] != '\0';
    struct failure *failure = trial_fail_mismatch(step->trial, step->title, event->name, &mismatch);

    blame_event(step, index);
    char *data = jsonx_dump(event->data);
    struct span shown = utf8_clip(span_of(data), shows_a_part ? MAX_NAMES_BYTES : 0);
    failure_note(failure, "no %s fits; the closest is event %zu%s%.*s%s", event->name, index + 1,
                 shows_a_part ? ": " : "", SPAN_ARGS(shown),
                 shows_a_part && shown.size < strlen(data) ? "..." : "");
    free(data);
    return failure;
}

/* No event from `start` on fits the pattern. */
static bool fail_missing(struct step *step, const struct yamlx *pattern, size_t start)
{
    const struct event_stream *stream = &step->call.stream;
    size_t closest = find_closest(stream, pattern, start);
    size_t early = events_find(stream, pattern, 0);
    if (closest == stream->count && early == stream->count)
        closest = find_closest(stream, pattern, 0);

    struct failure *failure;
    if (closest < stream->count)
        failure = fail_with_closest(step, pattern, closest);
    else if (early < stream->count)
        failure = trial_fail(step->trial, pattern, step->title, "none came after event %zu (%s)",
                             start, stream->events[start - 1].name);
    else
        failure = trial_fail(step->trial, pattern, step->title, "no %s came", name_in(pattern));
    if (early < stream->count)
        failure_note(failure, "event %zu fits, but comes too early", early + 1);
    if (closest == stream->count)
        blame_event(step, early);
    events_note_names(stream, failure);
    return false;
}

bool events_check_order(struct step *step)
{
    const struct yamlx *patterns = yamlx_get(step->node, "events");
    for (size_t i = 0, start = 0; patterns && i < patterns->count; i++) {
        size_t found = events_find(&step->call.stream, patterns->items[i], start);
        if (found == step->call.stream.count)
            return fail_missing(step, patterns->items[i], start);
        start = found + 1;
    }
    return true;
}

/* An event that could not be judged may be the forbidden one. */
static bool check_beyond_doubt(struct step *step, const struct yamlx *pattern)
{
    const struct yamlx *matcher = matcher_in(pattern);
    for (size_t i = 0; matcher && i < step->call.stream.count; i++) {
        const struct stream_event *event = &step->call.stream.events[i];
        struct mismatch doubt;
        if (!strcmp(event->name, name_in(pattern)) &&
            match_is_in_doubt(matcher, event->data, &doubt)) {
            trial_fail_mismatch(step->trial, step->title, event->name, &doubt);
            blame_event(step, i);
            return false;
        }
    }
    return true;
}

bool events_check_never(struct step *step)
{
    const struct yamlx *patterns = yamlx_get(step->node, "never");
    for (size_t i = 0; patterns && i < patterns->count; i++) {
        size_t found = events_find(&step->call.stream, patterns->items[i], 0);
        if (found < step->call.stream.count)
            return fail_on_event(step, patterns->items[i], found, "this event did come");
        if (!check_beyond_doubt(step, patterns->items[i]))
            return false;
    }
    return true;
}

bool events_check_outcome(struct step *step)
{
    const struct front *front = step->trial->launch->front;
    const struct yamlx *matcher = front->outcome ? yamlx_get(step->node, front->outcome_key) : NULL;
    if (!matcher)
        return true;
    struct error error;
    struct mismatch mismatch;
    json_t *outcome;
    bool is_read = front->outcome(&step->call, &outcome, &error);
    bool ok = is_read && match(matcher, outcome, &mismatch);
    step->is_at_fault |= !ok && step->call.setback.message[0];
    if (!is_read)
        events_note_names(&step->call.stream,
                          trial_fail(step->trial, matcher, step->title, "%s", error.message));
    else if (!ok)
        evidence_blame_holder(
            &step->trial->evidence,
            trial_fail_mismatch(step->trial, step->title, front->outcome_key, &mismatch)->value);
    json_decref(outcome);
    return ok;
}

/* Notes the part of a frame around a byte, quoted so that line ends show. */
static void note_excerpt(struct failure *failure, const char *label, struct span frame, size_t byte)
{
    size_t start = byte > EXCERPT_BYTES ? byte - EXCERPT_BYTES : 0, end = byte + EXCERPT_BYTES;
    json_t *excerpt = jsonx_string(span_slice(frame, start, end));
    char *quoted = jsonx_dump(excerpt);
    failure_note(failure, "%s %s%s%s", label, start ? "..." : "",
                 frame.size ? quoted : "nothing more", end < frame.size ? "..." : "");
    free(quoted);
    json_decref(excerpt);
}

static void fail_transcript(struct step *step, const struct yamlx *node, const char *path,
                            const struct transcript_difference *difference)
{
    struct failure *failure =
        trial_fail(step->trial, node, step->title, "frame %zu differs at its byte %zu (%s:%zu)",
                   difference->frame, difference->byte, path, difference->line);
    json_t *frame = difference->actual.size ? jsonx_string(span_trim(difference->actual)) : NULL;
    failure_show(failure, "that frame", frame);
    json_decref(frame);
    note_excerpt(failure, "the file has:  ", difference->expected, difference->byte);
    note_excerpt(failure, "the stream has:", difference->actual, difference->byte);
    failure_note(failure, "if the stream is right, --update rewrites the file");
    blame_event(step, difference->frame - 1);
}

bool events_check_transcript(struct step *step)
{
    const struct yamlx *node = yamlx_get(step->node, "transcript");
    if (!node)
        return true;
    struct trial *trial = step->trial;
    if (trial->options->update && !recording_check_no_miss(step))
        return false;
    struct buf actual = {0}, expected = {0};
    json_t *aliases = scenario_mocks_aliases(trial);
    transcript_make(&actual, buf_span(&step->call.reply), aliases);
    json_decref(aliases);

    struct error error;
    struct transcript_difference difference;
    char *path = scenario_file(trial->scenario, node->text);
    bool update = trial->options->update;
    if (update ? !file_write(path, buf_span(&actual), &error)
               : !file_read(path, EVENTS_MAX_TRANSCRIPT_BYTES, &expected, &error))
        trial_fail(trial, node, step->title, "%s", error.message);
    else if (!update && transcript_differs(buf_span(&expected), buf_span(&actual), &difference))
        fail_transcript(step, node, path, &difference);

    free(path);
    buf_release(&actual);
    buf_release(&expected);
    return !trial_has_failed(trial);
}
