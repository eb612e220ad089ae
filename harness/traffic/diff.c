/*
 * Myers's greedy search for the shortest edit. Diagonal k holds the points at which k more pieces
 * of `before` than of `after` are used up. Round d finds how far each diagonal gets with d edits.
 */
#include "harness/traffic/diff.h"

struct search {
    const struct pieces *before, *after;
    diff_same *same;
    void *arg;
    long **rounds; /* rounds[d][(k + d) / 2]: the pieces of `before` used up on diagonal k */
    long count;
};

void pieces_add(struct pieces *pieces, struct span piece)
{
    pieces->items = mem_grow(pieces->items, pieces->count, sizeof *pieces->items);
    pieces->items[pieces->count++] = piece;
}

struct pieces pieces_of_lines(struct span text)
{
    struct pieces lines = {0};
    for (struct span line; span_split(&text, '\n', &line);)
        pieces_add(&lines, line);
    return lines;
}

struct span pieces_between(const struct pieces *pieces, size_t start, size_t end)
{
    if (start == end)
        return span_of("");
    struct span first = pieces->items[start], last = pieces->items[end - 1];
    return (struct span){first.data, (size_t)(last.data - first.data) + last.size};
}

static bool is_same(const struct search *search, size_t x, size_t y)
{
    if (x >= search->before->count || y >= search->after->count)
        return false;
    struct span a = search->before->items[x], b = search->after->items[y];
    return span_equal(a, b) || (search->same && search->same(search->arg, a, b));
}

static long reach(const struct search *search, long d, long k)
{
    return search->rounds[d][(k + d) / 2];
}

/* Whether round d enters diagonal k by adding a piece, and not by removing one. */
static bool enters_by_adding(const struct search *search, long d, long k)
{
    return k == -d || (k != d && reach(search, d - 1, k - 1) < reach(search, d - 1, k + 1));
}

/* Returns true once it has got to the end of both lists. */
static bool run_round(struct search *search)
{
    long d = search->count;
    search->rounds = mem_grow(search->rounds, (size_t)d, sizeof *search->rounds);
    search->rounds[search->count++] = mem_alloc((size_t)(d + 1) * sizeof(long));
    for (long k = -d; k <= d; k += 2) {
        long x = d == 0                           ? 0
                 : enters_by_adding(search, d, k) ? reach(search, d - 1, k + 1)
                                                  : reach(search, d - 1, k - 1) + 1;
        while (is_same(search, (size_t)x, (size_t)(x - k)))
            x++;
        search->rounds[d][(k + d) / 2] = x;
        if ((size_t)x == search->before->count && (size_t)(x - k) == search->after->count)
            return true;
    }
    return false;
}

static void add_hunk(struct hunks *hunks, struct hunk hunk)
{
    hunks->items = mem_grow(hunks->items, hunks->count, sizeof *hunks->items);
    hunks->items[hunks->count++] = hunk;
}

/* Adds the edits that led to diagonal k in round d. */
static void add_edits(struct hunks *hunks, const struct search *search, long d, long k)
{
    if (d == 0)
        return;
    bool adds = enters_by_adding(search, d, k);
    long from = adds ? k + 1 : k - 1;
    add_edits(hunks, search, d - 1, from);
    size_t x = (size_t)reach(search, d - 1, from), y = (size_t)((long)x - from);
    if (!hunks->count || hunks->items[hunks->count - 1].before_end != x ||
        hunks->items[hunks->count - 1].after_end != y)
        add_hunk(hunks, (struct hunk){x, x, y, y});
    hunks->items[hunks->count - 1].before_end += !adds;
    hunks->items[hunks->count - 1].after_end += adds;
}

static struct hunk whole_middle(const struct search *search)
{
    size_t head = (size_t)reach(search, 0, 0);
    struct hunk hunk = {head, search->before->count, head, search->after->count};
    while (hunk.before_end > head && hunk.after_end > head &&
           is_same(search, hunk.before_end - 1, hunk.after_end - 1)) {
        hunk.before_end--;
        hunk.after_end--;
    }
    return hunk;
}

struct hunks diff_compare(const struct pieces *before, const struct pieces *after, diff_same *same,
                          void *arg)
{
    struct search search = {before, after, same, arg};
    struct hunks hunks = {0};
    bool found = false;
    while (!found && search.count <= DIFF_MAX_DISTANCE)
        found = run_round(&search);
    if (found)
        add_edits(&hunks, &search, search.count - 1, (long)before->count - (long)after->count);
    else
        add_hunk(&hunks, whole_middle(&search));
    add_hunk(&hunks, (struct hunk){before->count, before->count, after->count, after->count});
    while (search.count > 0)
        free(search.rounds[--search.count]);
    free(search.rounds);
    return hunks;
}

size_t diff_distance(struct span before, struct span after, diff_same *same, void *arg)
{
    struct pieces a = pieces_of_lines(before), b = pieces_of_lines(after);
    struct hunks hunks = diff_compare(&a, &b, same, arg);
    size_t distance = 0;
    for (const struct hunk *at = hunks.items; at < hunks.items + hunks.count; at++)
        distance += at->before_end - at->before + at->after_end - at->after;
    free(hunks.items);
    free(a.items);
    free(b.items);
    return distance;
}
