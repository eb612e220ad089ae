/* `assay`: picks the command. */
#include "harness/cli/cli.h"
#include "src/base/file.h"
#include "src/base/help.h"
#include "src/base/jsonx.h"

static const struct command commands[] = {
    {"run", cli_run, "Run scenarios against a gateway"},
    {"check", cli_check, "Check an A2A agent against the specification"},
    {"check-client", cli_check_client, "Check an A2A client against the specification"},
    {"init", cli_init, "Write a first scenario and a CI job"},
    {"list", cli_list, "Print the ids of scenarios"},
    {"lint", cli_lint, "Look for mistakes in scenarios, without running them"},
    {"merge", cli_merge, "Merge the JSON reports of shards"},
    {"mock", cli_mock, "Serve one mock LLM or agent"},
    {"record", cli_record, "Record an agent as a fixture, or a gateway's run as a scenario"},
    {"export", cli_export, "Write a recorded run as a scenario to edit"},
    {"verify", cli_verify, "Report how a live agent has drifted from a fixture"},
    {"schema", cli_schema, "Print a JSON Schema of scenarios, for editors"},
    {"demo", cli_demo, "Watch a plan stream, pause for payment and resume, with no key"},
    {0},
};

static const struct command_line line = {
    .name = "assay",
    .synopsis = "COMMAND [ARGUMENT...]",
    .about = "Tests whether an A2A gateway or agent behaves, and shows where it does not.\n"
             "`assay COMMAND --help` has each command's options and examples.",
    .commands = commands,
    .notes =
        (const struct note[]){
            {"Exit status", "0", "All passed"},
            {NULL, "1", "A check failed, or a known failure now passes"},
            {NULL, "2", "Bad usage, a bad scenario, or nothing selected"},
            {NULL, "3", "The gateway or agent could not be started or reached"},
            {0},
        },
    .examples = "assay run\n"
                "assay run --gateway-cmd \"node $PWD/dist/index.js\" --profile bindu\n"
                "assay check http://localhost:9999\n",
};

int main(int argc, char **argv)
{
    int status;
    file_fill_standard_streams();
    jsonx_abort_without_memory();
    if (options_parse(&line, argc, argv, &status)) {
        help_print(&line, stderr);
        return CLI_EXIT_USAGE;
    }
    if (status == CLI_EXIT_OK && (fflush(stdout) != 0 || ferror(stdout))) {
        fputs("assay: cannot write to standard output\n", stderr);
        return CLI_EXIT_USAGE;
    }
    return status;
}
