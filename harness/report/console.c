#include "harness/report/console.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "harness/report/changes.h"
#include "harness/report/digest.h"
#include "harness/report/terminal.h"

#define WIPE_LINE "\r\x1b[K"
#define RED "\x1b[1;31m"
#define GREEN "\x1b[32m"
#define YELLOW "\x1b[33m"
#define DIM "\x1b[2m"
#define PLAIN "\x1b[0m"

enum {
    BAR_WIDTH = 20
};

static bool is_terminal(void)
{
    return isatty(STDOUT_FILENO) && !span_is(span_of(getenv("TERM")), "dumb");
}

static void wipe_progress(void)
{
    if (is_terminal())
        fputs(WIPE_LINE, stdout);
}

/* Prints `text`, with the bytes from `start` up to `end` in colour. */
static void paint(struct span text, size_t start, size_t end, const char *colour)
{
    bool is_on = start < end && is_terminal() && !span_of(getenv("NO_COLOR")).size;
    printf("%.*s%s%.*s%s%.*s", SPAN_ARGS(span_slice(text, 0, start)), is_on ? colour : "",
           SPAN_ARGS(span_slice(text, start, end)), is_on ? PLAIN : "",
           SPAN_ARGS(span_from(text, end)));
}

void console_show_progress(size_t done, size_t total, size_t failed)
{
    if (!is_terminal() || !total)
        return;
    fputs(WIPE_LINE "[", stdout);
    for (size_t i = 0; i < BAR_WIDTH; i++)
        putchar(i < done * BAR_WIDTH / total ? '#' : '.');
    printf("] %zu/%zu, %zu failed\r", done, total, failed);
    fflush(stdout);
}

void console_print_headline(const struct result *result)
{
    static const char *const colours[] = {
        [RESULT_PASSED] = GREEN, [RESULT_FAILED] = RED,           [RESULT_WARNING] = YELLOW,
        [RESULT_SKIPPED] = DIM,  [RESULT_KNOWN_FAILURE] = YELLOW,
    };
    struct buf line = {0};
    terminal_add_headline(&line, result);
    wipe_progress();
    paint(buf_span(&line), 0, strcspn(buf_text(&line), " "), colours[result->status]);
    fflush(stdout);
    buf_release(&line);
}

/* Where a line of details starts to point at the flaw; its end if it does not. */
static size_t find_pointer(struct span line)
{
    if (span_ends_with(line, TERMINAL_FAILED_HERE))
        return line.size - strlen(TERMINAL_FAILED_HERE);
    if (span_starts_with(line, "   > "))
        return 0;
    struct span rest = span_trim(line);
    if (span_skip(&rest, "|") && span_starts_with(span_trim(rest), "^"))
        return span_find(line, span_of("^"));
    return line.size;
}

static void print_details(const struct result *result)
{
    struct buf text = {0};
    terminal_add_details(&text, result);
    struct span rest = buf_span(&text);
    for (struct span line; span_split(&rest, '\n', &line);) {
        paint(line, find_pointer(line), line.size, RED);
        putchar('\n');
    }
    buf_release(&text);
}

static void print_in_full(const struct report *report, enum result_status status)
{
    wipe_progress();
    for (size_t i = 0; i < report->count; i++) {
        if (report->results[i]->status != status || changes_tell_all_of(report, report->results[i]))
            continue;
        putchar('\n');
        console_print_headline(report->results[i]);
        putchar('\n');
        print_details(report->results[i]);
    }
    fflush(stdout);
}

void console_print_failures(const struct report *report)
{
    print_in_full(report, RESULT_FAILED);
    struct buf text = {0};
    digest_add_culprits(&text, report);
    fputs(text.size ? "\n" : "", stdout);
    changes_add_summary(&text, report);
    fputs(buf_text(&text), stdout);
    buf_release(&text);
}

void console_print_warnings(const struct report *report)
{
    print_in_full(report, RESULT_WARNING);
}

void console_print_summary(const struct report *report)
{
    struct buf text = {0};
    buf_add_char(&text, '\n');
    terminal_add_summary(&text, report);
    size_t end = text.size - 1, start = end;
    while (text.data[start - 1] != '\n')
        start--;
    wipe_progress();
    paint(buf_span(&text), start, end, report->exit_code ? RED : GREEN);
    fflush(stdout);
    buf_release(&text);
}
