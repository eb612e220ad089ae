/* `assay`: picks the command. */
#include <stdio.h>
#include <string.h>

#include "harness/cli/cli.h"
#include "harness/cli/options.h"
#include "src/base/spelling.h"
#include "src/base/version.h"

static const struct command {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *about;
} commands[] = {
    {"run", cli_run, "Run scenarios against a gateway"},
    {"check", cli_check, "Check an A2A agent against the specification"},
    {"list", cli_list, "Print the ids of scenarios"},
    {"lint", cli_lint, "Look for mistakes in scenarios, without running them"},
    {"merge", cli_merge, "Merge the JSON reports of shards"},
    {"mock", cli_mock, "Serve one mock LLM or agent"},
    {"record", cli_record, "Record an agent's traffic as a fixture"},
    {"verify", cli_verify, "Report how a live agent has drifted from a fixture"},
};

static void print_help(FILE *file)
{
    fputs("Usage: assay COMMAND [OPTION...]\n\n"
          "Tests whether an A2A gateway behaves, offline, and shows where it does not.\n\n"
          "Commands:\n",
          file);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(file, "  %-8s %s\n", commands[i].name, commands[i].about);
    fputs("\n`assay COMMAND --help` has options and examples; `assay --version` has the version.\n",
          file);
}

static int dispatch(int argc, char **argv)
{
    struct spelling spelling = {.typed = argv[0]};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (!strcmp(argv[0], commands[i].name))
            return commands[i].run(argc, argv);
        spelling_consider(&spelling, commands[i].name);
    }
    if (!strcmp(argv[0], "--version")) {
        puts("assay " ASSAY_VERSION);
        return CLI_EXIT_OK;
    }
    if (!strcmp(argv[0], "--help") || !strcmp(argv[0], "-h") || !strcmp(argv[0], "help")) {
        print_help(stdout);
        return CLI_EXIT_OK;
    }
    spelling_consider(&spelling, "--version");
    spelling_consider(&spelling, "--help");
    if (spelling.best)
        return options_refuse("assay", "unknown command \"%s\"; did you mean \"%s\"?", argv[0],
                              spelling.best);
    return options_refuse("assay", "unknown command \"%s\"", argv[0]);
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return CLI_EXIT_USAGE;
    }
    int status = dispatch(argc - 1, argv + 1);
    if (status == CLI_EXIT_OK && (fflush(stdout) != 0 || ferror(stdout))) {
        fputs("assay: cannot write to standard output\n", stderr);
        return CLI_EXIT_USAGE;
    }
    return status;
}
