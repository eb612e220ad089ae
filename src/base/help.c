#include "src/base/help.h"

#include <string.h>

#include "src/base/buf.h"

#define LINE_COLUMNS 80
#define COMMAND_INDENT 15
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

static void print_options(const struct option_spec *option, FILE *file)
{
    fputs("\nOptions:\n", file);
    for (; option && option->name; option++) {
        char *term = option->value ? buf_format("--%s %s", option->name, option->value)
                                   : buf_format("--%s", option->name);
        print_term(term, option->about, OPTION_INDENT, file);
        free(term);
    }
    print_term("--help", "Show how to use this command", OPTION_INDENT, file);
    print_term("--version", "Show the version", OPTION_INDENT, file);
}

void help_print(const struct command_line *line, FILE *file)
{
    fprintf(file, "Usage: %s%s%s%s\n\n", line->name, line->options ? " [OPTION...]" : "",
            line->synopsis ? " " : "", line->synopsis ? line->synopsis : "");
    print_filled(line->about, 0, file);
    if (line->commands)
        fputs("\nCommands:\n", file);
    for (const struct command *command = line->commands; command && command->name; command++)
        print_term(command->name, command->about, COMMAND_INDENT, file);
    print_options(line->options, file);
    if (line->notes)
        fprintf(file, "\n%s", line->notes);
    struct span rest = span_of(line->examples);
    if (rest.size)
        fputs("\nExamples:\n", file);
    for (struct span example; span_split(&rest, '\n', &example);)
        fprintf(file, "  %.*s\n", SPAN_ARGS(example));
}
