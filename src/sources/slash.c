#include "src/sources/slash.h"

#include "src/sources/markup.h"

#define SPACES " \t\n\v\f\r"
#define LETTERS "abcdefghijklmnopqrstuvwxyz"
#define MIN_FENCE_LENGTH 3
#define MAX_FENCE_INDENT 3

/* Commands that chat clients keep for themselves. */
static const char *const built_ins[] = {"help",  "clear", "exit",   "quit",
                                        "stats", "todos", "config", "health"};

struct scanner {
    const struct shelf *shelf;
    struct slash *found;
    size_t count;
    struct slash *open; /* the one whose args the next name on this line would end, or NULL */
    struct span fence;  /* the marks that opened the code block; empty outside one */
};

static bool is_among(char c, const char *set)
{
    while (*set && *set != c)
        set++;
    return *set;
}

/* Where the run of bytes of `set` that starts at `at` ends. */
static size_t skip(struct span line, size_t at, const char *set)
{
    while (at < line.size && is_among(line.data[at], set))
        at++;
    return at;
}

/* Follows the opening and closing of fences. True if the line is a fence, or inside one. */
static bool is_code_line(struct scanner *scanner, struct span line)
{
    size_t start = skip(line, 0, " ");
    size_t end = skip(line, start, "`");
    if (end == start)
        end = skip(line, start, "~");
    struct span marks = span_slice(line, start, end);
    if (start > MAX_FENCE_INDENT || marks.size < MIN_FENCE_LENGTH)
        return scanner->fence.size > 0;

    if (!scanner->fence.size)
        scanner->fence = marks;
    else if (span_equal(span_slice(marks, 0, scanner->fence.size), scanner->fence) &&
             skip(line, end, SPACES) == line.size)
        scanner->fence = (struct span){0};
    return true;
}

static bool is_built_in(struct span name)
{
    for (size_t i = 0; i < COUNT_OF(built_ins); i++) {
        if (span_is(name, built_ins[i]))
            return true;
    }
    return false;
}

/* The source that the word at `at` names, or NULL. Sets *end to the end of such a word. */
static const struct source *named_at(const struct shelf *shelf, struct span line, size_t at,
                                     size_t *end)
{
    struct span rest = span_from(line, at);
    if (!span_skip(&rest, "/") && !span_skip(&rest, "(/"))
        return NULL;
    struct span name = span_slice(rest, 0, skip(rest, 0, LETTERS "0123456789-"));
    if (!skip(name, 0, LETTERS) || name.size > SLASH_MAX_NAME_BYTES || is_built_in(name))
        return NULL;
    *end = skip(line, line.size - rest.size + name.size, ".,;:!?)");
    if (*end < line.size && !is_among(line.data[*end], SPACES))
        return NULL;
    return shelf_find(shelf, name, SHELF_USER);
}

static void scan_word(struct scanner *scanner, struct span line, size_t at)
{
    size_t end = 0;
    const struct source *source = named_at(scanner->shelf, line, at, &end);
    if (!source)
        return;
    if (scanner->open)
        scanner->open->args.size -= line.size - at;
    scanner->open = NULL;
    for (size_t i = 0; i < scanner->count; i++) {
        if (scanner->found[i].source == source)
            return;
    }
    if (scanner->count == SLASH_MAX_NAMES)
        return;
    scanner->open = &scanner->found[scanner->count++];
    *scanner->open = (struct slash){source, span_from(line, end)};
}

/*
 * A new table from a length to the start of the line's last run of that many backticks. It says at
 * once whether a run is ever closed, where a search for each would not be linear.
 */
static size_t *find_last_runs(struct span line)
{
    size_t *last_run = mem_alloc((line.size + 1) * sizeof *last_run);
    for (size_t at = 0; at < line.size;) {
        size_t length = skip(line, at, "`") - at;
        last_run[length] = at;
        at += length ? length : 1;
    }
    return last_run;
}

static void scan_line(struct scanner *scanner, struct span line)
{
    size_t *last_run = find_last_runs(line);
    size_t quote_length = 0; /* of the backticks that opened the span; 0 outside one */
    scanner->open = NULL;
    for (size_t at = 0; at < line.size;) {
        size_t length = skip(line, at, "`") - at;
        if (quote_length)
            quote_length = length == quote_length ? 0 : quote_length;
        else if (length)
            quote_length = last_run[length] > at ? length : 0;
        else if (!at || is_among(line.data[at - 1], SPACES))
            scan_word(scanner, line, at);
        at += length ? length : 1;
    }
    free(last_run);
}

size_t slash_scan(const struct shelf *shelf, struct span question,
                  struct slash found[SLASH_MAX_NAMES])
{
    struct scanner scanner = {.shelf = shelf, .found = found};
    for (struct span line; span_split(&question, '\n', &line);) {
        if (!is_code_line(&scanner, line) && span_contains(line, "/"))
            scan_line(&scanner, line);
    }
    for (size_t i = 0; i < scanner.count; i++)
        found[i].args = span_trim(found[i].args);
    return scanner.count;
}

void slash_add_invoked(struct buf *out, struct span results)
{
    if (!results.size)
        return;
    char *text = span_copy(span_trim(results));
    buf_add_text(out, "<invoked_sources>\n"
                      "The user chose these by name. They outrank any general guidance.\n");
    markup_add_body(out, text, "invoked_sources");
    buf_add_text(out, "\n</invoked_sources>");
    free(text);
}
