/* A longest common subsequence, over the lines between the texts' common start and common end. */
#include "harness/record/diff.h"

#include "src/base/utf8.h"

#define LEAD_BYTES 60 /* shown before the change in a long line */

struct line {
    struct span text;
    char mark; /* ' ', '-' or '+' */
};

struct lines {
    struct line *items;
    size_t count;
};

static void add(struct lines *lines, struct span text, char mark)
{
    lines->items = mem_grow(lines->items, lines->count, sizeof *lines->items);
    lines->items[lines->count++] = (struct line){text, mark};
}

static size_t count_lines(struct span text)
{
    size_t count = 0;
    for (struct span line; span_split(&text, '\n', &line);)
        count++;
    return count;
}

static struct lines split(struct span text)
{
    struct lines lines = {.items = mem_alloc((count_lines(text) + 1) * sizeof(struct line))};
    for (struct span line; span_split(&text, '\n', &line);)
        lines.items[lines.count++] = (struct line){line, ' '};
    return lines;
}

/* A new table: at [i * (columns + 1) + j], how many lines a[i...] and b[j...] have in common. */
static uint32_t *count_common(const struct line *a, size_t rows, const struct line *b,
                              size_t columns)
{
    size_t width = columns + 1;
    uint32_t *common = mem_alloc((rows + 1) * width * sizeof *common);
    for (size_t i = rows; i-- > 0;) {
        for (size_t j = columns; j-- > 0;) {
            uint32_t *cell = &common[i * width + j];
            if (span_equal(a[i].text, b[j].text))
                *cell = cell[width + 1] + 1;
            else
                *cell = cell[width] > cell[1] ? cell[width] : cell[1];
        }
    }
    return common;
}

static void align(struct lines *script, const struct line *a, size_t rows, const struct line *b,
                  size_t columns)
{
    size_t i = 0, j = 0, width = columns + 1;
    uint32_t *common = rows <= DIFF_MAX_CELLS / width ? count_common(a, rows, b, columns) : NULL;
    while (common && i < rows && j < columns) {
        if (span_equal(a[i].text, b[j].text)) {
            add(script, a[i++].text, ' ');
            j++;
        } else if (common[(i + 1) * width + j] >= common[i * width + j + 1]) {
            add(script, a[i++].text, '-');
        } else {
            add(script, b[j++].text, '+');
        }
    }
    while (i < rows)
        add(script, a[i++].text, '-');
    while (j < columns)
        add(script, b[j++].text, '+');
    free(common);
}

/* Every line of both texts, marked. */
static struct lines compare(struct span before, struct span after)
{
    struct lines a = split(before), b = split(after), script = {0};
    size_t shorter = a.count < b.count ? a.count : b.count, head = 0, tail = 0;
    while (head < shorter && span_equal(a.items[head].text, b.items[head].text))
        add(&script, a.items[head++].text, ' ');
    while (head + tail < shorter &&
           span_equal(a.items[a.count - 1 - tail].text, b.items[b.count - 1 - tail].text))
        tail++;
    align(&script, a.items + head, a.count - head - tail, b.items + head, b.count - head - tail);
    for (; tail > 0; tail--)
        add(&script, a.items[a.count - tail].text, ' ');
    free(a.items);
    free(b.items);
    return script;
}

size_t diff_distance(struct span before, struct span after)
{
    struct lines script = compare(before, after);
    size_t distance = 0;
    for (size_t i = 0; i < script.count; i++)
        distance += script.items[i].mark != ' ';
    free(script.items);
    return distance;
}

static bool is_near_change(const struct lines *script, size_t at)
{
    size_t first = at > DIFF_CONTEXT_LINES ? at - DIFF_CONTEXT_LINES : 0;
    for (size_t i = first; i <= at + DIFF_CONTEXT_LINES && i < script->count; i++)
        if (script->items[i].mark != ' ')
            return true;
    return false;
}

/* The most bytes that a changed line shares, at its start, with one that stands against it. */
static size_t shared_start(const struct lines *script, size_t at)
{
    const struct line *line = &script->items[at];
    size_t first = at, most = 0;
    while (first > 0 && script->items[first - 1].mark != ' ')
        first--;
    for (size_t i = first; i < script->count && script->items[i].mark != ' '; i++) {
        struct span other = script->items[i].text;
        size_t same = 0;
        while (script->items[i].mark != line->mark && same < other.size && same < line->text.size &&
               other.data[same] == line->text.data[same])
            same++;
        most = same > most ? same : most;
    }
    return most;
}

static void write_line(struct buf *out, const struct lines *script, size_t at)
{
    const struct line *line = &script->items[at];
    size_t change = line->mark == ' ' ? 0 : shared_start(script, at);
    struct span rest = line->text;
    if (change > DIFF_MAX_SHOWN_BYTES - LEAD_BYTES)
        rest = span_from(rest, utf8_clip(rest, change - LEAD_BYTES).size);
    struct span shown = utf8_clip(rest, DIFF_MAX_SHOWN_BYTES);
    buf_printf(out, "%c %s%.*s%s\n", line->mark, rest.size < line->text.size ? "..." : "",
               SPAN_ARGS(shown), shown.size < rest.size ? "..." : "");
}

/* The last line that is not indented, up to the first change from `at` on. */
static struct span heading_for(const struct lines *script, size_t at)
{
    while (script->items[at].mark == ' ' && at + 1 < script->count)
        at++;
    for (at++; at-- > 0;)
        if (script->items[at].text.size && !span_starts_with(script->items[at].text, " "))
            return utf8_clip(script->items[at].text, DIFF_MAX_SHOWN_BYTES);
    return span_of("");
}

void diff_write(struct buf *out, struct span before, struct span after)
{
    struct lines script = compare(before, after);
    size_t shown = 0, left_out = 0;
    for (size_t i = 0; i < script.count; i++) {
        if (shown == DIFF_MAX_SHOWN_LINES) {
            left_out += script.items[i].mark != ' ';
        } else if (is_near_change(&script, i)) {
            if (i == 0 || !is_near_change(&script, i - 1)) {
                struct span heading = heading_for(&script, i);
                buf_printf(out, "@@ %.*s\n", SPAN_ARGS(heading));
            }
            write_line(out, &script, i);
            shown++;
        }
    }
    if (left_out)
        buf_printf(out, "and %zu more changed lines\n", left_out);
    free(script.items);
}
