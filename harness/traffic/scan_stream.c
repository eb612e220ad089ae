/*
 * An LLM spells out a secret a few characters at a time, and gateways and agents pass that on.
 * So the strings that continue one another from event to event are joined, and searched as one.
 */
#include <assert.h>

#include "harness/traffic/scan.h"

static const char *const piece_keys[] = {"content",   "delta",       "text",
                                         "thinking",  "reasoning",   "reasoning_content",
                                         "arguments", "partial_json"};

/* The strings so far under one of those keys. */
struct series {
    struct span *strings;
    size_t count;
    struct buf joined;
};

struct pieces {
    bool may_begin, continues; /* the event at hand */
    struct series series[COUNT_OF(piece_keys)];
};

/* An edit's replacement goes into the first string that it touches, and the others lose theirs. */
static void spread(const struct series *series, const struct edits *found, struct edits *out)
{
    size_t string = 0, string_start = 0; /* the one at hand, and its place in `joined` */
    for (size_t i = 0; i < found->count; i++) {
        const struct edit *edit = &found->items[i];
        size_t first = (size_t)(edit->part.data - series->joined.data);
        for (size_t at = first, end = first + edit->part.size; at < end;) {
            assert(series->strings);
            while (at >= string_start + series->strings[string].size)
                string_start += series->strings[string++].size;
            struct span part =
                span_slice(series->strings[string], at - string_start, end - string_start);
            edits_add(out, part, span_of(at == first ? edit->replacement : ""));
            at += part.size;
        }
    }
}

static void end_series(struct scan *scan, struct series *series)
{
    struct scan whole = {scan->redactor, scan->learns};
    scan_string(&whole, buf_span(&series->joined));
    edits_settle(&whole.edits);
    spread(series, &whole.edits, &scan->edits);
    edits_release(&whole.edits);
    free(series->strings);
    buf_release(&series->joined);
    *series = (struct series){0};
}

bool scan_takes_piece(struct scan *scan, struct span key, struct span string)
{
    struct pieces *pieces = scan->pieces;
    for (size_t i = 0; pieces && pieces->may_begin && i < COUNT_OF(piece_keys); i++) {
        if (!span_is(key, piece_keys[i]))
            continue;
        struct series *series = &pieces->series[i];
        if (!pieces->continues)
            end_series(scan, series);
        series->strings = mem_grow(series->strings, series->count, sizeof *series->strings);
        series->strings[series->count++] = string;
        buf_add(&series->joined, string);
        return true;
    }
    return false;
}

void scan_stream(struct scan *scan, struct span body)
{
    struct pieces pieces = {0};
    scan->pieces = &pieces;
    while (body.size) {
        size_t next = span_find(span_from(body, 1), span_of("\ndata:"));
        struct span event = span_slice(body, 0, next == SPAN_NOT_FOUND ? next : next + 1);
        body = span_from(body, event.size);
        pieces.continues = span_contains(event, "\"delta\"") ||
                           span_contains(event, "\"append\":true") ||
                           span_contains(event, "\"append\": true");
        pieces.may_begin = pieces.continues || span_contains(event, "\"artifact\"");
        scan_text(scan, event);
    }
    for (size_t i = 0; i < COUNT_OF(pieces.series); i++)
        end_series(scan, &pieces.series[i]);
    scan->pieces = NULL;
}
