/*
 * An LLM spells out a secret a few characters at a time, and gateways and agents pass that on.
 * So the strings that continue one another from event to event are joined, and searched as one.
 */
#include "harness/traffic/scan.h"

static const char *const piece_keys[] = {"content",   "delta",       "text",
                                         "thinking",  "reasoning",   "reasoning_content",
                                         "arguments", "partial_json"};

struct pieces {
    bool may_begin, continues;                  /* the event at hand */
    struct series series[COUNT_OF(piece_keys)]; /* the strings so far under each key */
};

static void end_series(struct scan *scan, struct series *series)
{
    struct scan whole = {scan->redactor, scan->learns};
    scan_string(&whole, buf_span(&series->joined));
    edits_settle(&whole.edits);
    series_spread(series, &whole.edits, &scan->edits);
    edits_release(&whole.edits);
    series_release(series);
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
        series_add(series, string);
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
