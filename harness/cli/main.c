/* `assay`: picks the command. */
#include "harness/cli/cli.h"
#include "src/base/file.h"
#include "src/base/help.h"
#include "src/base/jsonx.h"

static const struct use uses[] = {
    {"Test your agent, with a scripted LLM and mock tools", "assay init\nassay run\n"},
    {"Check an agent or a client against the A2A specification",
     "assay check http://localhost:9999\nassay check-client 'python client.py'\n"},
    {"Judge a gateway that serves POST /plan",
     "assay run --gateway-cmd \"node $PWD/dist/index.js\" --profile contract\n"},
    {"Record a run with a real LLM, and replay it offline",
     "assay record --llm http://127.0.0.1:8081/v1 --out regressions/hi --send Hi\n"
     "assay run regressions\n"},
    {0},
};

static const struct command commands[] = {
    {"run", cli_run, "Run scenarios and recordings against your program or gateway"},
    {"check", cli_check, "Check an A2A agent against the specification"},
    {"check-client", cli_check_client, "Check an A2A client against the specification"},
    {"init", cli_init, "Write assay.yaml, a first scenario and a CI job"},
    {"list", cli_list, "List scenarios, or the checks of `assay check`"},
    {"lint", cli_lint, "Validate assay.yaml and scenarios without running them"},
    {"merge", cli_merge, "Merge JSON reports, or convert one to another format"},
    {"mock", cli_mock, "Serve one mock: an LLM, an agent or a service"},
    {"record", cli_record, "Record a run for replay, or an agent's traffic as a fixture"},
    {"export", cli_export, "Convert a recorded run into a scenario that you can edit"},
    {"verify", cli_verify, "Check that a live agent still matches its fixture"},
    {"schema", cli_schema, "Print the JSON Schema of scenarios or of assay.yaml"},
    {"demo", cli_demo, "Try the reference gateway with mocks, with no API key"},
    {0},
};

static const struct command_line line = {
    .name = "assay",
    .synopsis = "COMMAND [ARGUMENT...]",
    .about = "Tests A2A agents, their clients and the gateways that orchestrate them.",
    .uses = uses,
    .commands = commands,
    .notes =
        (const struct note[]){
            {"Exit status", "0", "Nothing failed"},
            {NULL, "1", "A scenario or check failed, or a known failure now passes"},
            {NULL, "2", "Bad usage, an invalid file, or nothing to run"},
            {NULL, "3", "The program under test could not be started or reached"},
            {"Manual", NULL,
             "The manual is the folder `docs`: in /usr/share/doc/assay if you have the Debian "
             "package, in PREFIX/share/doc/assay after `make install`, and in the source tree. "
             "Start with docs/guides/test-an-agent.md. `assay COMMAND --help` lists a command's "
             "options."},
            {0},
        },
    .examples = "assay run --help\n"
                "assay demo\n",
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
