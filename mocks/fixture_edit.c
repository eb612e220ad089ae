#include "mocks/fixture_edit.h"

#include <string.h>

static struct span take(struct span *rest, size_t size)
{
    struct span front = span_slice(*rest, 0, size);
    *rest = span_from(*rest, size);
    return front;
}

static bool starts_with_one_of(struct span text, const char *set)
{
    return text.size && text.data[0] && strchr(set, text.data[0]);
}

static void skip_space(struct span *rest)
{
    while (starts_with_one_of(*rest, " \t\r\n"))
        take(rest, 1);
}

/* Consumes a string, quotes included. A line end closes it too, so one bad event spoils no more. */
static struct span take_string(struct span *rest)
{
    size_t size = 1;
    while (size < rest->size && rest->data[size] != '"' && rest->data[size] != '\n')
        size += rest->data[size] == '\\' ? 2 : 1;
    return take(rest, size + 1);
}

/* Consumes a string or one byte, keeping count of the brackets. Quotes outside JSON are text. */
static struct span take_token(struct member_walk *walk)
{
    if (walk->depth && span_starts_with(walk->rest, "\""))
        return take_string(&walk->rest);
    if (starts_with_one_of(walk->rest, "{["))
        walk->depth++;
    else if (walk->depth && starts_with_one_of(walk->rest, "}]"))
        walk->depth--;
    return take(&walk->rest, 1);
}

bool member_walk_next(struct member_walk *walk)
{
    while (walk->rest.size) {
        struct span token = take_token(walk);
        if (token.size < 2)
            continue;
        skip_space(&walk->rest);
        if (span_skip(&walk->rest, ":")) {
            skip_space(&walk->rest);
            walk->key = span_slice(token, 1, token.size - 1);
            return true;
        }
    }
    return false;
}

struct span member_walk_take_value(struct member_walk *walk)
{
    struct span start = walk->rest;
    if (starts_with_one_of(start, "\"{[")) {
        size_t depth = walk->depth;
        do
            take_token(walk);
        while (walk->rest.size && walk->depth > depth);
    } else {
        while (walk->rest.size && !starts_with_one_of(walk->rest, ",}] \t\r\n"))
            take(&walk->rest, 1);
    }
    return span_slice(start, 0, start.size - walk->rest.size);
}

void edits_release(struct edits *edits)
{
    for (size_t i = 0; i < edits->count; i++)
        free(edits->items[i].replacement);
    free(edits->items);
    *edits = (struct edits){0};
}

void edits_add(struct edits *edits, struct span part, struct span replacement)
{
    edits->items = mem_grow(edits->items, edits->count, sizeof *edits->items);
    edits->items[edits->count++] = (struct edit){part, span_copy(replacement)};
}

static int compare_edits(const void *left, const void *right)
{
    const struct edit *a = left, *b = right;
    if (a->part.data != b->part.data)
        return a->part.data < b->part.data ? -1 : 1;
    if (a->part.size != b->part.size)
        return a->part.size > b->part.size ? -1 : 1;
    size_t a_size = strlen(a->replacement), b_size = strlen(b->replacement);
    return a_size != b_size ? (a_size < b_size ? -1 : 1) : strcmp(a->replacement, b->replacement);
}

void edits_settle(struct edits *edits)
{
    if (!edits->count)
        return;
    qsort(edits->items, edits->count, sizeof *edits->items, compare_edits);
    size_t kept = 1;
    for (size_t i = 1; i < edits->count; i++) {
        struct span *last = &edits->items[kept - 1].part, next = edits->items[i].part;
        size_t start = (size_t)(next.data - last->data);
        if (start >= last->size) {
            edits->items[kept++] = edits->items[i];
            continue;
        }
        if (start + next.size > last->size)
            last->size = start + next.size;
        free(edits->items[i].replacement);
    }
    edits->count = kept;
}

/* How far a text has been copied, and the first edit that is still to come. */
struct progress {
    size_t offset;
    size_t edit;
};

/* Copies on to `end`, or past it if an edit reaches across. */
static void copy_up_to(const struct edits *edits, struct span text, size_t end, struct progress *at,
                       struct buf *out)
{
    for (; at->edit < edits->count; at->edit++) {
        struct span part = edits->items[at->edit].part;
        size_t start = (size_t)(part.data - text.data);
        if (start >= end)
            break;
        buf_add(out, span_slice(text, at->offset, start));
        buf_add_text(out, edits->items[at->edit].replacement);
        at->offset = start + part.size;
    }
    if (at->offset < end) {
        buf_add(out, span_slice(text, at->offset, end));
        at->offset = end;
    }
}

void edits_apply(const struct edits *edits, struct span text, struct buf *out)
{
    copy_up_to(edits, text, text.size, &(struct progress){0}, out);
}

void edits_apply_to_response(const struct edits *edits, const struct fixture_response *response,
                             struct fixture_response *out)
{
    struct span body = buf_span(&response->body);
    out->chunked = response->chunked;
    if (!response->chunked) {
        edits_apply(edits, body, &out->body);
        return;
    }
    struct progress at = {0};
    struct buf chunk = {0};
    for (size_t i = 0, end = 0; i < response->chunk_count; i++) {
        end += response->chunks[i];
        buf_truncate(&chunk, 0);
        copy_up_to(edits, body, end, &at, &chunk);
        fixture_response_add(out, buf_span(&chunk));
    }
    buf_release(&chunk);
}
