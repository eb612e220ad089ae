#include "src/base/help.h"

#include <string.h>

#include "src/base/buf.h"

#define LINE_COLUMNS 80
#define COMMAND_INDENT 16
#define OPTION_INDENT 28

/* Fills lines with the words of `text`. The first line is at `indent` already. */
static void print_filled(const char *text, int indent, FILE *file)
{
    int column = indent;
    for (const char *word = text; *word; word += strspn(word, " \n")) {
        int size = (int)strcspn(word, " \n");
        if (column > indent && column + 1 + size > LINE_COLUMNS) {
            fprintf(file, "\n%*s", indent, "");
            column = indent;
        }
        column += fprintf(file, "%s%.*s", column > indent ? " " : "", size, word);
        word += size;
    }
    fputc('\n', file);
}

static void print_term(const char *term, const char *about, int indent, FILE *file)
{
    int column = fprintf(file, "  %s", term);
    if (column + 2 > indent) {
        fputc('\n', file);
        column = 0;
    }
    fprintf(file, "%*s", indent - column, "");
    print_filled(about, indent, file);
}

static void print_options(const struct command_line *line, FILE *file)
{
    fputs("\nOptions:\n", file);
    for (const struct option_spec *option = NULL; (option = options_next(line, option));) {
        char *term = option->value ? buf_format("--%s %s", option->name, option->value)
                                   : buf_format("--%s", option->name);
        char *about = options_describe(option);
        print_term(term, about, OPTION_INDENT, file);
        free(about);
        free(term);
    }
}

/* Two spaces past the longest term of the section that starts at `first`. */
static int indent_of(const struct note *first)
{
    size_t longest = 0;
    for (const struct note *note = first; note->term && (note == first || !note->heading); note++)
        longest = strlen(note->term) > longest ? strlen(note->term) : longest;
    return (int)longest + 4;
}

static void print_notes(const struct note *note, FILE *file)
{
    for (int indent = 0; note && note->about; note++) {
        if (note->heading) {
            fprintf(file, "\n%s:\n", note->heading);
            indent = indent_of(note);
        }
        if (note->term) {
            print_term(note->term, note->about, indent, file);
        } else if (note->heading) {
            fputs("  ", file);
            print_filled(note->about, 2, file);
        } else {
            fputc('\n', file);
            print_filled(note->about, 0, file);
        }
    }
}

static void print_commands(const char *heading, const char *lines, FILE *file)
{
    fprintf(file, "\n%s:\n", heading);
    for (struct span rest = span_of(lines), one; span_split(&rest, '\n', &one);)
        fprintf(file, "  %.*s\n", SPAN_ARGS(one));
}

void help_print(const struct command_line *line, FILE *file)
{
    fprintf(file, "Usage: %s%s%s%s\n\n", line->name, line->options ? " [OPTION...]" : "",
            line->synopsis ? " " : "", line->synopsis ? line->synopsis : "");
    print_filled(line->about, 0, file);
    for (const struct use *use = line->uses; use && use->about; use++)
        print_commands(use->about, use->commands, file);
    if (line->commands)
        fputs("\nCommands:\n", file);
    for (const struct command *command = line->commands; command && command->name; command++)
        print_term(command->name, command->about, COMMAND_INDENT, file);
    print_options(line, file);
    print_notes(line->notes, file);
    if (line->examples)
        print_commands("Examples", line->examples, file);
}
