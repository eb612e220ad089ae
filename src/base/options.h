/*
 * Command-line options as a table, which also gives --help, suggestions, man pages and completion:
 *
 *     int64_t port = 0;
 *     const struct command_line line = {
 *         .name = "assay mock llm",
 *         .about = "Serves a scripted LLM.",
 *         .options = (const struct option_spec[]){
 *             {"port", "N", "The port to listen on", .integer = &port, .max = 65535},
 *             {0},
 *         },
 *         .examples = "assay mock llm --port 8080\n",
 *     };
 *     int status;
 *     if (!options_parse(&line, argc, argv, &status))
 *         return status;
 *
 * A value follows as `--port 80` or `--port=80`. Options and operands mix; `--` ends the options.
 * Every command also takes --help and --version.
 */
#ifndef BASE_OPTIONS_H
#define BASE_OPTIONS_H

#include <stdint.h>

#include "src/base/error.h"

#define OPTIONS_EXIT_USAGE 2

/* Strings borrowed from argv. The caller frees `items`, whatever options_parse returned. */
struct arguments {
    const char **items;
    size_t count;
};

struct option_spec {
    const char *name; /* without the dashes */

    /*
     * What --help calls its value; NULL for a flag. Shells complete it from this: "json|sse" as
     * those words, FILE and PATH as files, and DIR and FOLDER as folders.
     */
    const char *value;
    const char *about;

    /* Where the value goes. Exactly one is set, and is left alone if the option is not given. */
    bool *flag;
    const char **text;
    struct arguments *list; /* the option may be repeated */
    int64_t *integer;
    double *real;

    double min, max;        /* bounds on a number */
    const char *by_default; /* for --help: what applies if it is not given; may be NULL */
};

struct command {
    const char *name;
    int (*run)(int argc, char **argv); /* gets the arguments from the command's name on */
    const char *about;
};

/* One row of what --help says after the options. */
struct note {
    const char *heading; /* if a section starts here */
    const char *term;    /* NULL for a paragraph */
    const char *about;
};

/* Something that people come to do, which --help shows before anything else. */
struct use {
    const char *about;
    const char *commands; /* lines, each with its newline */
};

struct command_line {
    const char *name;                  /* "assay run" */
    const char *synopsis;              /* the operands, for --help: "[PATH...]"; may be NULL */
    const char *about;                 /* a sentence or a few lines, with no final newline */
    const struct use *uses;            /* end with an empty one; may be NULL */
    const struct command *commands;    /* likewise */
    const struct option_spec *options; /* likewise */
    const struct note *notes;          /* likewise */
    const char *examples;              /* lines, each with its newline */
    struct arguments *operands;        /* NULL if the command takes none */
};

/*
 * Reads argv[1] onwards. Returns true if the command should go on. Otherwise it has printed the
 * help, the version or the first mistake, or has run the one of `commands` that argv[1] names; and
 * *status is the exit code. Options after a mistake are still read.
 */
bool options_parse(const struct command_line *line, int argc, char **argv, int *status);

/* The same with no commands, and a mistake is not printed. --help and --version set *helped. */
bool options_read(const struct command_line *line, int argc, char **argv, bool *helped,
                  struct error *error);

/* The option after `option`, or the first after NULL. --help and --version are last; then NULL. */
const struct option_spec *options_next(const struct command_line *line,
                                       const struct option_spec *option);

/* A new string: the option's `about`, with its default, its bounds and whether it is repeatable. */
char *options_describe(const struct option_spec *option);

/* Prints a mistake in the use of `command`, and where to find help. Returns OPTIONS_EXIT_USAGE. */
int options_refuse(const char *command, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
