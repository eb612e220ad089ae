#include "harness/snapshot/change.h"

#include <ctype.h>

#include "harness/snapshot/made_up.h"
#include "harness/snapshot/token.h"
#include "harness/traffic/diff.h"
#include "harness/traffic/generated.h"
#include "src/base/crypto.h"
#include "src/base/utf8.h"

#define IGNORED "<ignored>"
#define LEAD_BYTES 60       /* shown before the change in a long line */
#define MAX_WORDS_BETWEEN 2 /* edits that are no further apart are one change */

/* One side's lines as they are written, and as they are compared. */
struct side {
    struct pieces written, lines;
    struct buf text;
};

struct walk {
    const struct change_reader *reader;
    const char *kind;
    struct side before, after;
    struct buf *out;
};

/* Ignoring */

/* A pattern that gives up on a line ignores nothing in it. */
static void ignore_matches(struct regex *regex, struct buf *line)
{
    struct buf kept = {0};
    size_t done = 0;
    for (struct span found; regex_find(regex, buf_span(line), done, &found);) {
        buf_add(&kept, span_slice(buf_span(line), done, (size_t)(found.data - line->data)));
        buf_add_text(&kept, IGNORED);
        done = (size_t)(found.data - line->data) + found.size;
    }
    buf_add(&kept, span_from(buf_span(line), done));
    buf_release(line);
    *line = kept;
}

static size_t indent_of(struct span line)
{
    size_t indent = 0;
    while (indent < line.size && line.data[indent] == ' ')
        indent++;
    return indent;
}

static struct side read_side(const struct change_reader *reader, struct span text)
{
    struct side side = {.written = pieces_of_lines(text)};
    for (size_t i = 0; i < side.written.count; i++) {
        struct span written = side.written.items[i];
        struct buf line = {0};
        buf_add(&line, span_from(written, indent_of(written)));
        for (size_t k = 0; line.size && k < reader->ignored_count; k++)
            ignore_matches(reader->ignored[k], &line);
        buf_add(&side.text, span_slice(written, 0, indent_of(written)));
        buf_add(&side.text, buf_span(&line));
        buf_add_char(&side.text, '\n');
        buf_release(&line);
    }
    side.lines = pieces_of_lines(buf_span(&side.text));
    return side;
}

static void release_side(struct side *side)
{
    free(side->written.items);
    free(side->lines.items);
    buf_release(&side->text);
}

/* Describing */

/* The key of a line such as `model: "sample"`; empty for any other line. */
static struct span key_of(struct span line)
{
    line = span_trim(line);
    size_t size = 0;
    while (size < line.size && line.data[size] != ' ')
        size++;
    struct span word = span_slice(line, 0, size);
    return span_ends_with(word, ":") ? span_slice(word, 0, size - 1) : span_of("");
}

/* Whether the line is a key with no more than one word after it. */
static bool is_setting(struct span line)
{
    struct span key = key_of(line);
    return key.size && !span_contains(span_from(span_trim(line), key.size + 2), " ");
}

/* Appends the heading above line `at`, and then the keys that lead to it. */
static void add_place(struct buf *heading, struct buf *keys, const struct pieces *lines, size_t at)
{
    size_t indent = indent_of(lines->items[at]), above = at;
    if (lines->items[at].size && !indent) {
        buf_add(heading, utf8_clip(lines->items[at], CHANGE_MAX_SHOWN_BYTES));
        return;
    }
    while (above-- > 0) {
        struct span line = lines->items[above];
        if (!line.size || (indent && indent_of(line) >= indent))
            continue;
        add_place(heading, keys, lines, above);
        if (indent_of(line) && is_setting(line))
            buf_printf(keys, "%s%.*s", keys->size ? "." : "", SPAN_ARGS(key_of(line)));
        return;
    }
}

static void show_lines(struct buf *out, char mark, struct span text, size_t focus)
{
    size_t count = 0;
    for (struct span line; span_split(&text, '\n', &line); focus = 0) {
        if (++count > CHANGE_MAX_SHOWN_LINES)
            continue;
        struct span rest = line;
        if (focus > CHANGE_MAX_SHOWN_BYTES - LEAD_BYTES)
            rest = span_from(rest, utf8_clip(rest, focus - LEAD_BYTES).size);
        struct span shown = utf8_clip(rest, CHANGE_MAX_SHOWN_BYTES);
        buf_printf(out, "%c %s%.*s%s\n", mark, rest.size < line.size ? "..." : "", SPAN_ARGS(shown),
                   shown.size < rest.size ? "..." : "");
    }
    if (count > CHANGE_MAX_SHOWN_LINES)
        buf_printf(out, "%c [and %zu more lines]\n", mark, count - CHANGE_MAX_SHOWN_LINES);
}

static bool offer(const struct change_reader *reader, const char *key, const char *place,
                  struct span before, struct span after)
{
    size_t focus = 0;
    while (focus < before.size && focus < after.size && before.data[focus] == after.data[focus] &&
           before.data[focus] != '\n')
        focus++;
    struct buf lines = {0};
    show_lines(&lines, '-', before, focus);
    show_lines(&lines, '+', after, focus);
    struct change change = {.place = place, .lines = buf_text(&lines)};
    memcpy(change.id, crypto_sha256(span_of(key)).hex, CHANGE_ID_CHARS);
    bool is_accepted = reader->accepts(reader->arg, &change);
    buf_release(&lines);
    return is_accepted;
}

/* An id's number and a line's depth differ from one recording to the next. */
static void add_to_key(struct buf *key, struct span text)
{
    for (struct span line; span_split(&text, '\n', &line);) {
        for (line = span_from(line, indent_of(line)); line.size > 0;) {
            if (span_starts_with(line, "<id") && token_skip_placeholder(&line)) {
                buf_add_text(key, "<id>");
            } else {
                buf_add_char(key, line.data[0]);
                line = span_from(line, 1);
            }
        }
        buf_add_char(key, '\n');
    }
    buf_add_char(key, '\r');
}

bool changes_offer(const struct change_reader *reader, const char *key, struct span before,
                   struct span after)
{
    struct buf whole = {0};
    add_to_key(&whole, before);
    add_to_key(&whole, after);
    bool is_accepted = offer(reader, key ? key : buf_text(&whole), "", before, after);
    buf_release(&whole);
    return is_accepted;
}

/* What is removed and added, and the lines that show it, at line `at` of one side. */
struct edit {
    struct span removed, added;
    struct span before, after;
    const struct pieces *lines;
    size_t at;
};

static bool offer_edit(const struct walk *walk, const struct edit *edit)
{
    struct buf place = {0}, keys = {0}, key = {0};
    add_place(&place, &keys, edit->lines, edit->at);
    struct span line = edit->lines->items[edit->at];
    if (is_setting(line))
        buf_printf(&key, "%s %s.%.*s\n", walk->kind, buf_text(&keys), SPAN_ARGS(key_of(line)));
    add_to_key(&key, edit->removed);
    add_to_key(&key, edit->added);
    if (keys.size)
        buf_printf(&place, ", %s", buf_text(&keys));
    bool is_accepted =
        offer(walk->reader, buf_text(&key), buf_text(&place), edit->before, edit->after);
    buf_release(&place);
    buf_release(&keys);
    buf_release(&key);
    return is_accepted;
}

/* Words */

static bool is_in_word(struct span text, size_t at)
{
    unsigned char c = at < text.size ? (unsigned char)text.data[at] : 0;
    bool joins_digits = c == '.' && at > 0 && at + 1 < text.size &&
                        isdigit((unsigned char)text.data[at - 1]) &&
                        isdigit((unsigned char)text.data[at + 1]);
    return isalnum(c) || c == '_' || c >= 0x80 || joins_digits;
}

static struct pieces split_words(struct span line)
{
    struct pieces words = {0};
    while (line.size > 0) {
        struct span rest = line;
        size_t size = 0;
        if (token_skip_placeholder(&rest) || generated_skip_uuid(&rest) ||
            generated_skip_time(&rest))
            size = line.size - rest.size;
        else
            while (is_in_word(line, size))
                size++;
        size += size == 0;
        pieces_add(&words, span_slice(line, 0, size));
        line = span_from(line, size);
    }
    return words;
}

static bool are_close(const struct pieces *words, const struct hunk *a, const struct hunk *b)
{
    size_t between = 0;
    for (size_t i = a->before_end; i < b->before && i < words->count; i++)
        between += is_in_word(words->items[i], 0);
    return between <= MAX_WORDS_BETWEEN;
}

static void read_words(struct walk *walk, size_t before_at, size_t after_at)
{
    struct span line = walk->before.lines.items[before_at];
    struct pieces a = split_words(line), b = split_words(walk->after.lines.items[after_at]);
    struct hunks hunks = diff_compare(&a, &b, NULL, NULL);
    size_t done = 0;
    for (size_t i = 0; i + 1 < hunks.count; i++) {
        struct hunk hunk = hunks.items[i];
        for (; i + 2 < hunks.count && are_close(&a, &hunk, &hunks.items[i + 1]); i++) {
            hunk.before_end = hunks.items[i + 1].before_end;
            hunk.after_end = hunks.items[i + 1].after_end;
        }
        struct edit edit = {.removed = pieces_between(&a, hunk.before, hunk.before_end),
                            .added = pieces_between(&b, hunk.after, hunk.after_end),
                            .before = line.size ? line : span_of("\n"),
                            .lines = &walk->before.lines,
                            .at = before_at};
        char *edited = buf_format("%.*s%.*s%.*s\n", SPAN_ARGS(pieces_between(&a, 0, hunk.before)),
                                  SPAN_ARGS(edit.added),
                                  SPAN_ARGS(pieces_between(&a, hunk.before_end, a.count)));
        edit.after = span_of(edited);
        buf_add(walk->out, pieces_between(&a, done, hunk.before));
        buf_add(walk->out, offer_edit(walk, &edit) ? edit.added : edit.removed);
        done = hunk.before_end;
        free(edited);
    }
    buf_add(walk->out, pieces_between(&a, done, a.count));
    buf_add_char(walk->out, '\n');
    free(hunks.items);
    free(a.items);
    free(b.items);
}

/* Lines */

static void copy_lines(struct buf *out, const struct pieces *lines, size_t start, size_t end)
{
    for (; start < end; start++) {
        buf_add(out, lines->items[start]);
        buf_add_char(out, '\n');
    }
}

static struct buf lines_that_count(const struct side *side, size_t start, size_t end)
{
    struct buf text = {0};
    for (; start < end; start++)
        if (!span_is(span_trim(side->lines.items[start]), IGNORED))
            copy_lines(&text, &side->lines, start, start + 1);
    return text;
}

/* Lines that have no counterpart. */
static void read_block(struct walk *walk, const struct hunk *hunk)
{
    struct buf removed = lines_that_count(&walk->before, hunk->before, hunk->before_end);
    struct buf added = lines_that_count(&walk->after, hunk->after, hunk->after_end);
    struct edit edit = {buf_span(&removed),
                        buf_span(&added),
                        buf_span(&removed),
                        buf_span(&added),
                        removed.size ? &walk->before.lines : &walk->after.lines,
                        removed.size ? hunk->before : hunk->after};
    if (removed.size + added.size > 0 && offer_edit(walk, &edit))
        copy_lines(walk->out, &walk->after.written, hunk->after, hunk->after_end);
    else
        copy_lines(walk->out, &walk->before.written, hunk->before, hunk->before_end);
    buf_release(&removed);
    buf_release(&added);
}

static bool have_one_key(struct span a, struct span b)
{
    return indent_of(a) == indent_of(b) && span_equal(key_of(a), key_of(b));
}

/* Two lines with one key, unless only one opens a block; or with none, and half of the shorter in
 * common at their ends. */
static bool are_alike(void *arg, struct span a, struct span b)
{
    (void)arg;
    if (is_setting(a) || is_setting(b))
        return have_one_key(a, b) && span_ends_with(a, ":") == span_ends_with(b, ":");
    a = span_trim(a);
    b = span_trim(b);
    size_t shorter = a.size < b.size ? a.size : b.size, head = 0, tail = 0;
    while (head < shorter && a.data[head] == b.data[head])
        head++;
    while (head + tail < shorter && a.data[a.size - 1 - tail] == b.data[b.size - 1 - tail])
        tail++;
    return shorter > 0 && 2 * (head + tail) >= shorter;
}

/* A setting that has gone and another that has come are two changes, though they are neighbours. */
static void read_unpaired(struct walk *walk, const struct hunk *hunk)
{
    size_t removed = hunk->before_end - hunk->before, added = hunk->after_end - hunk->after;
    bool has_setting = (removed && is_setting(walk->before.lines.items[hunk->before])) ||
                       (added && is_setting(walk->after.lines.items[hunk->after]));
    bool is_replaced =
        removed && added &&
        have_one_key(walk->before.lines.items[hunk->before], walk->after.lines.items[hunk->after]);
    if (has_setting && !is_replaced) {
        read_block(walk, &(struct hunk){hunk->before, hunk->before_end, 0, 0});
        read_block(walk, &(struct hunk){0, 0, hunk->after, hunk->after_end});
    } else if (removed == 1 && added == 1) {
        read_words(walk, hunk->before, hunk->after);
    } else {
        read_block(walk, hunk);
    }
}

static void read_hunk(struct walk *walk, const struct hunk *whole)
{
    struct pieces a = {0}, b = {0};
    for (size_t i = whole->before; i < whole->before_end; i++)
        pieces_add(&a, walk->before.lines.items[i]);
    for (size_t i = whole->after; i < whole->after_end; i++)
        pieces_add(&b, walk->after.lines.items[i]);
    struct hunks hunks = diff_compare(&a, &b, are_alike, NULL);
    size_t x = whole->before, y = whole->after;
    for (const struct hunk *at = hunks.items; at < hunks.items + hunks.count; at++) {
        while (x < whole->before + at->before)
            read_words(walk, x++, y++);
        struct hunk rest = {x, whole->before + at->before_end, y, whole->after + at->after_end};
        read_unpaired(walk, &rest);
        x = rest.before_end;
        y = rest.after_end;
    }
    free(hunks.items);
    free(a.items);
    free(b.items);
}

void changes_read(const struct change_reader *reader, const char *kind, struct span before,
                  struct span after, struct buf *out)
{
    struct walk walk = {reader, kind, read_side(reader, before), read_side(reader, after), out};
    struct hunks hunks = diff_compare(&walk.before.lines, &walk.after.lines, NULL, NULL);
    size_t done = 0;
    for (const struct hunk *at = hunks.items; at < hunks.items + hunks.count; at++) {
        copy_lines(out, &walk.before.written, done, at->before);
        read_hunk(&walk, at);
        done = at->before_end;
    }
    free(hunks.items);
    release_side(&walk.before);
    release_side(&walk.after);
}
