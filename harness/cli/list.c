/* `assay list` and `assay lint`, which read scenarios and run nothing. */
#include "harness/cli/cli.h"

#include <stdio.h>

#include "harness/cli/selection.h"
#include "harness/report/excerpt.h"

/* Returns true if the command should go on, as options_parse does. */
static bool select_scenarios(const struct command_line *line, int argc, char **argv,
                             struct selection *selection, int *status)
{
    struct error error;
    if (!options_parse(line, argc, argv, status))
        return false;
    if (selection_load(selection, &error))
        return true;
    fprintf(stderr, "%s: %s\n", line->name, error.message);
    *status = CLI_EXIT_USAGE;
    return false;
}

static void print_scenario(const struct scenario *scenario, bool with_name)
{
    struct buf line = {0};
    excerpt_add_visible(&line, span_of(scenario->id));
    if (with_name) {
        buf_add_char(&line, '\t');
        excerpt_add_visible(&line, span_trim(span_of(scenario_name(scenario))));
    }
    puts(buf_text(&line));
    buf_release(&line);
}

int cli_list(int argc, char **argv)
{
    struct selection selection = {.transcripts_may_be_missing = true};
    bool names = false;
    const struct option_spec options[] = {
        {"only", "PATTERN", SELECTION_ONLY_ABOUT, .list = &selection.only},
        {"shard", "I/N", SELECTION_SHARD_ABOUT, .text = &selection.shard},
        {"names", NULL, "Put a tab and the scenario's name after each id", .flag = &names},
        {0},
    };
    const struct command_line line = {
        .name = "assay list",
        .synopsis = "[PATH...]",
        .about =
            "Prints the id of each scenario in these files and folders, or in the bundled suite.",
        .options = options,
        .examples = "assay list\nassay list --only payment --names\n",
        .operands = &selection.paths,
    };
    int status;
    if (select_scenarios(&line, argc, argv, &selection, &status)) {
        for (size_t i = 0; i < selection.suite.count; i++)
            print_scenario(selection.suite.scenarios[i], names);
    }
    selection_release(&selection);
    return status;
}

int cli_lint(int argc, char **argv)
{
    struct selection selection = {0};
    const struct option_spec options[] = {
        {"only", "PATTERN", SELECTION_ONLY_ABOUT, .list = &selection.only},
        {0},
    };
    const struct command_line line = {
        .name = "assay lint",
        .synopsis = "[PATH...]",
        .about = "Looks for mistakes in scenarios and their fixtures, without running them.",
        .options = options,
        .examples = "assay lint\nassay lint scenarios/payment\n",
        .operands = &selection.paths,
    };
    int status;
    if (select_scenarios(&line, argc, argv, &selection, &status))
        printf("%zu scenario%s, no mistakes\n", selection.suite.count,
               selection.suite.count == 1 ? "" : "s");
    selection_release(&selection);
    return status;
}
