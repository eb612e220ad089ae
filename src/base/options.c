#include "src/base/options.h"

#include <stdio.h>
#include <string.h>

#include "src/base/buf.h"
#include "src/base/help.h"
#include "src/base/spelling.h"
#include "src/base/version.h"

static const struct option_spec standard[] = {
    {"help", NULL, "Show this help"},
    {"version", NULL, "Show the version"},
};

const struct option_spec *options_next(const struct command_line *line,
                                       const struct option_spec *option)
{
    if (option == &standard[COUNT_OF(standard) - 1])
        return NULL;
    const struct option_spec *next = option ? option + 1 : line->options;
    return next && next->name ? next : standard;
}

char *options_describe(const struct option_spec *option)
{
    struct buf facts = {0};
    if (option->list)
        buf_add_text(&facts, "repeatable");
    if (option->integer || option->real)
        buf_printf(&facts, "%.15g to %.15g", option->min, option->max);
    if (option->by_default)
        buf_printf(&facts, "%sdefault: %s", facts.size ? "; " : "", option->by_default);
    char *text = facts.size ? buf_format("%s (%s)", option->about, buf_text(&facts))
                            : mem_strdup(option->about);
    buf_release(&facts);
    return text;
}

static void append(struct arguments *list, const char *item)
{
    list->items = mem_grow(list->items, list->count, sizeof *list->items);
    list->items[list->count++] = item;
}

static bool store_number(const struct option_spec *option, const char *value, struct error *error)
{
    char *end = NULL;
    int64_t integer = 0;
    double number = strtod(value, &end);
    bool read = option->integer ? span_to_integer(span_of(value), &integer) : *value && !*end;
    if (!read || !(number >= option->min && number <= option->max))
        return error_set(error, "--%s takes a %snumber from %.15g to %.15g, not \"%s\"",
                         option->name, option->integer ? "whole " : "", option->min, option->max,
                         value);
    if (option->integer)
        *option->integer = integer;
    else
        *option->real = number;
    return true;
}

static bool store(const struct option_spec *option, const char *value, struct error *error)
{
    if (option->flag && value)
        return error_set(error, "--%s takes no value", option->name);
    if (option->flag)
        *option->flag = true;
    else if (!value)
        return error_set(error, "--%s needs a value: %s", option->name, option->value);
    else if (option->text)
        *option->text = value;
    else if (option->list)
        append(option->list, value);
    else
        return store_number(option, value, error);
    return true;
}

static const struct option_spec *find(const struct command_line *line, struct span word,
                                      struct error *error)
{
    struct span name = word;
    bool is_long = span_skip(&name, "--");
    span_skip(&name, is_long ? "" : "-");
    for (const struct option_spec *option = line->options; is_long && option && option->name;
         option++) {
        if (span_is(name, option->name))
            return option;
    }
    char *typed = span_copy(name);
    struct spelling spelling = {.typed = typed};
    spelling_consider(&spelling, "help");
    spelling_consider(&spelling, "version");
    for (const struct option_spec *option = line->options; option && option->name; option++) {
        spelling_consider(&spelling, option->name);
        if (!spelling.best && name.size && span_starts_with(span_of(option->name), typed))
            spelling = (struct spelling){typed, option->name, strlen(option->name) - name.size};
    }
    if (spelling.best)
        error_set(error, "unknown option %.*s; did you mean --%s?", SPAN_ARGS(word), spelling.best);
    else
        error_set(error, "unknown option %.*s", SPAN_ARGS(word));
    free(typed);
    return NULL;
}

/* Reads the option at argv[*at], and moves *at on to its value if that stands apart. */
static bool read_option(const struct command_line *line, int argc, char **argv, int *at,
                        struct error *error)
{
    const char *word = argv[*at];
    size_t size = strcspn(word, "=");
    const struct option_spec *option = find(line, (struct span){word, size}, error);
    if (!option)
        return false;
    const char *value = word[size] ? word + size + 1 : NULL;
    if (!value && !option->flag && *at + 1 < argc)
        value = argv[++*at];
    return store(option, value, error);
}

static bool read_operand(const struct command_line *line, const char *word, struct error *error)
{
    if (!line->operands)
        return error_set(error, "unexpected argument \"%s\"", word);
    append(line->operands, word);
    return true;
}

bool options_read(const struct command_line *line, int argc, char **argv, bool *helped,
                  struct error *error)
{
    struct error later;
    bool ok = true;
    bool options_ended = false;
    bool wants_help = false, wants_version = false;
    for (int at = 1; at < argc; at++) {
        const char *word = argv[at];
        struct error *mistake = ok ? error : &later;
        if (options_ended || word[0] != '-' || !word[1])
            ok &= read_operand(line, word, mistake);
        else if (!strcmp(word, "--"))
            options_ended = true;
        else if (!strcmp(word, "--help") || !strcmp(word, "-h"))
            wants_help = true;
        else if (!strcmp(word, "--version"))
            wants_version = true;
        else
            ok &= read_option(line, argc, argv, &at, mistake);
    }
    if (wants_help)
        help_print(line, stdout);
    else if (wants_version)
        printf("%.*s " ASSAY_VERSION "\n", (int)strcspn(line->name, " "), line->name);
    *helped = wants_help || wants_version;
    return ok || *helped;
}

/* Turns `help A B` into `A B --help`. */
static void rewrite_help(int argc, char **argv)
{
    static char option[] = "--help";
    for (int at = 1; at + 1 < argc; at++)
        argv[at] = argv[at + 1];
    argv[argc - 1] = option;
}

static int run_command(const struct command_line *line, int argc, char **argv)
{
    struct spelling spelling = {.typed = argv[0]};
    struct buf known = {0};
    for (const struct command *command = line->commands; command->name; command++) {
        if (!strcmp(argv[0], command->name))
            return command->run(argc, argv);
        spelling_consider(&spelling, command->name);
    }
    spelling_consider(&spelling, "help");
    spelling_consider(&spelling, "--version");
    if (spelling.best)
        return options_refuse(line->name, "unknown command \"%s\"; did you mean \"%s\"?", argv[0],
                              spelling.best);
    for (const struct command *command = line->commands; command->name; command++)
        buf_printf(&known, "%s%s", known.size ? ", " : "", command->name);
    int status = options_refuse(line->name, "unknown command \"%s\"; expected one of: %s", argv[0],
                                buf_text(&known));
    buf_release(&known);
    return status;
}

bool options_parse(const struct command_line *line, int argc, char **argv, int *status)
{
    if (line->commands && argc > 1 && !strcmp(argv[1], "help"))
        rewrite_help(argc, argv);
    if (line->commands && argc > 1 && argv[1][0] != '-') {
        *status = run_command(line, argc - 1, argv + 1);
        return false;
    }
    struct error error;
    bool helped;
    bool ok = options_read(line, argc, argv, &helped, &error);
    *status = ok ? EXIT_SUCCESS : options_refuse(line->name, "%s", error.message);
    return ok && !helped;
}

int options_refuse(const char *command, const char *format, ...)
{
    struct buf message = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&message, format, args);
    va_end(args);
    fprintf(stderr, "%s: %s\nTry `%s --help`.\n", command, buf_text(&message), command);
    buf_release(&message);
    return OPTIONS_EXIT_USAGE;
}
