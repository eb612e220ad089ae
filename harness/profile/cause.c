#include "harness/profile/cause.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

#define SEPARATORS " \t\r\n\"'`,;:=()[]{}<>"
#define ID_HEX_LETTERS 8 /* in a row, which no word has */
#define ID_MIN_BYTES 16  /* of one that is known only by its mix of cases */

/* A * would be taken for the pattern's own. */
static void add_printable(struct buf *out, struct span text)
{
    for (size_t i = 0; i < text.size; i++) {
        char byte = text.data[i];
        buf_add_char(out, (char)(byte >= ' ' && byte <= '~' && byte != '*' ? byte : '?'));
    }
}

/* Whether a word looks made for one run: a number, an id, a path, or the place before ":80". */
static bool may_vary(struct span word)
{
    if (span_is(word, "A2A") || span_starts_with(word, "x402"))
        return false;
    size_t slashes = 0, capitals = 0, small = 0, hex_run = 0;
    for (size_t i = 0; i < word.size; i++) {
        unsigned char byte = (unsigned char)word.data[i];
        hex_run = isxdigit(byte) ? hex_run + 1 : 0;
        if (isdigit(byte) || hex_run == ID_HEX_LETTERS)
            return true;
        slashes += byte == '/';
        capitals += isupper(byte) != 0;
        small += islower(byte) != 0;
    }
    const char *next = word.data + word.size;
    return slashes > 1 || (next[0] == ':' && isdigit((unsigned char)next[1])) ||
           (word.size >= ID_MIN_BYTES && small > 0 && capitals > word.size / 4);
}

/* Whether a number names something, as in "step 2" and "HTTP 500", or says that nothing came. */
static bool is_telling_number(struct span before, struct span word)
{
    static const char *const labels[] = {"step", "request", "A2A", "HTTP", "status", "was", "code"};
    if (strspn(word.data, "-.0123456789") < word.size)
        return false;
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        if (span_is(before, labels[i]))
            return word.size <= strlen("-32600");
    bool is_rpc_code = word.size == strlen("-32600") && span_starts_with(word, "-32");
    return is_rpc_code ||
           (span_is(word, "0") && (span_is(before, "found") || span_is(before, "got")));
}

/* Appends `text` with a # for each word that may vary. `before` is the word that precedes it. */
static void add_masked(struct buf *out, const char *text, struct span before)
{
    while (*text) {
        struct span gap = {text, strspn(text, SEPARATORS)};
        struct span word = {text + gap.size, strcspn(text + gap.size, SEPARATORS)};
        add_printable(out, gap);
        add_printable(out,
                      may_vary(word) && !is_telling_number(before, word) ? span_of("#") : word);
        before = word;
        text = word.data + word.size;
    }
}

static void cut_part(struct buf *out, size_t start)
{
    if (out->size - start > CAUSE_MAX_PART_BYTES)
        buf_truncate(out, start + CAUSE_MAX_PART_BYTES);
}

static void add_part(struct buf *out, const char *text, const char *ending)
{
    size_t start = out->size;
    add_masked(out, text, span_of(""));
    cut_part(out, start);
    buf_add_text(out, ending);
}

static void add_all_but_value(struct buf *out, const struct failure *failure)
{
    if (failure->title)
        add_part(out, failure->title, ": ");
    if (failure->expectation) {
        size_t start = out->size;
        add_printable(out, span_of(failure->expectation));
        cut_part(out, start);
        buf_add_text(out, ": ");
    } else if (failure->subject) {
        add_part(out, failure->subject, ": ");
    }
    add_part(out, failure->reason, "");
}

/* A list's length follows how deltas were cut, and a long text changes with any wording in it. */
static void add_value(struct buf *out, const struct failure *failure)
{
    if (!failure->expectation || !failure->value || json_is_array(failure->value))
        return;
    struct span subject = span_of(failure->subject);
    bool is_code = span_ends_with(subject, "status") || span_ends_with(subject, "code");
    char *json = jsonx_dump(failure->value);
    struct buf value = {0};
    add_masked(&value, json, span_of(is_code ? "code" : "got"));
    if (value.size <= CAUSE_MAX_VALUE_BYTES)
        buf_printf(out, ", got %s", buf_text(&value));
    buf_release(&value);
    free(json);
}

char *cause_of(const struct failure *failure)
{
    struct buf cause = {0};
    add_all_but_value(&cause, failure);
    add_value(&cause, failure);
    return buf_take(&cause);
}

char *cause_with_any_value(const struct failure *failure)
{
    struct buf pattern = {0};
    add_all_but_value(&pattern, failure);
    buf_add_char(&pattern, '*');
    return buf_take(&pattern);
}

bool cause_fits(struct span pattern, const char *cause)
{
    struct buf glob = {0};
    for (size_t i = 0; i < pattern.size; i++) {
        if (pattern.data[i] != '*')
            buf_add_char(&glob, '\\');
        buf_add_char(&glob, pattern.data[i]);
    }
    bool fits = fnmatch(buf_text(&glob), cause, 0) == 0;
    buf_release(&glob);
    return fits;
}

/* Expectations */

static bool share_place(const struct yamlx *a, const struct yamlx *b)
{
    return a->line == b->line && a->column == b->column && a->end_line == b->end_line &&
           a->end_column == b->end_column;
}

static void add_key(struct buf *path, const struct yamlx *node)
{
    if (node->key)
        buf_printf(path, "%s%s", path->size ? "." : "", node->key->text);
}

/* The node below `parent` that is written where `node` is, with the keys to it added to `path`. */
static const struct yamlx *find_written(const struct yamlx *parent, const struct yamlx *node,
                                        struct buf *path)
{
    size_t size = path->size;
    for (size_t i = 0; i < parent->count; i++) {
        const struct yamlx *item = parent->items[i];
        add_key(path, item);
        const struct yamlx *found = share_place(item, node) ? item : find_written(item, node, path);
        if (found)
            return found;
        buf_truncate(path, size);
    }
    return NULL;
}

char *cause_name_expectation(const struct yamlx *scenario, const struct yamlx *node)
{
    struct buf path = {0};
    const struct yamlx *written = find_written(scenario, node, &path);
    if (!written)
        add_key(&path, node);
    else if (written->kind == YAMLX_SCALAR)
        buf_printf(&path, " %s", written->text);
    else if (!written->key && written->count == 1)
        add_key(&path, written->items[0]); /* an event's name */
    struct span name = buf_span(&path);
    span_skip(&name, "steps.");
    char *copy = span_copy(name);
    buf_release(&path);
    return copy;
}
