/* `assay list` and `assay lint`, which read scenarios and run nothing. */
#include "harness/cli/cli.h"

#include <stdio.h>

#include "harness/check/rules/topics.h"
#include "harness/cli/selection.h"
#include "harness/report/excerpt.h"

/* Returns true if the command should go on, as options_parse does. */
static bool select_scenarios(const struct command_line *line, struct selection *selection,
                             int *status)
{
    struct error error;
    selection->target_path = selection_find_target(selection->target_path);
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

/* The id, the level and section in each dialect, and the requirement, with tabs between. */
static int print_checks(const struct arguments *only)
{
    struct error error;
    if (!topics_know_patterns(only->items, only->count, &error))
        return options_refuse("assay list", "%s", error.message);
    const struct check *check;
    for (size_t i = 0; (check = topics_check_at(i)); i++) {
        if (!topics_select(only->items, only->count, check->id))
            continue;
        fputs(check->id, stdout);
        for (const struct rule *rule = check->rules; rule < check->rules + DIALECT_COUNT; rule++)
            printf("\t%s%s%s", level_name(rule->level), rule->level ? " " : "",
                   rule->level ? rule->section : "");
        printf("\t%s\n", check->requirement);
    }
    return CLI_EXIT_OK;
}

int cli_list(int argc, char **argv)
{
    struct selection selection = {.transcripts_may_be_missing = true};
    bool names = false, checks = false;
    const struct option_spec options[] = {
        {"target", "FILE", SELECTION_TARGET_ABOUT, .text = &selection.target_path},
        {"only", "PATTERN", SELECTION_ONLY_ABOUT, .list = &selection.only},
        {"shard", "I/N", SELECTION_SHARD_ABOUT, .text = &selection.shard},
        {"names", NULL, "Add a tab and the scenario's name after each id", .flag = &names},
        {"checks", NULL,
         "List the checks of `assay check` instead. The columns are the id, the level and section "
         "in A2A 1.0, 0.3 and Bindu's dialect, and the requirement",
         .flag = &checks},
        {0},
    };
    const struct command_line line = {
        .name = "assay list",
        .synopsis = "[PATH...]",
        .about = "Prints the id of each scenario in these files and folders, one to a line. With "
                 "no PATH, it lists what `assay run` would run.",
        .options = options,
        .notes =
            (const struct note[]){
                {"Exit status", "0", "The list was printed"},
                {NULL, "2", "Bad usage, an invalid file, or nothing was selected"},
                {0},
            },
        .examples = "assay list\n"
                    "assay list --only payment --names\n"
                    "assay list --checks\n",
        .operands = &selection.paths,
    };
    int status;
    bool goes_on = options_parse(&line, argc, argv, &status);
    if (goes_on && checks) {
        status = print_checks(&selection.only);
    } else if (goes_on && select_scenarios(&line, &selection, &status)) {
        for (size_t i = 0; i < selection.suite.count; i++)
            print_scenario(selection.suite.scenarios[i], names);
    }
    selection_release(&selection);
    return status;
}

int cli_lint(int argc, char **argv)
{
    struct selection selection = {.may_be_empty = true, .suite.keeps = SUITE_BOTH};
    const struct option_spec options[] = {
        {"target", "FILE", SELECTION_TARGET_ABOUT, .text = &selection.target_path},
        {"only", "PATTERN", SELECTION_ONLY_ABOUT, .list = &selection.only},
        {0},
    };
    const struct command_line line = {
        .name = "assay lint",
        .synopsis = "[PATH...]",
        .about = "Validates assay.yaml, scenarios and their fixtures without running them, and "
                 "shows the first mistake in each file. With no PATH, it validates what `assay "
                 "run` would run.",
        .options = options,
        .notes =
            (const struct note[]){
                {"Exit status", "0", "There are no mistakes"},
                {NULL, "2", "Bad usage, or an invalid file"},
                {0},
            },
        .examples = "assay lint\nassay lint scenarios/payment\n",
        .operands = &selection.paths,
    };
    int status;
    if (options_parse(&line, argc, argv, &status) && select_scenarios(&line, &selection, &status))
        printf("%s%s%zu scenario%s, no mistakes\n", selection.target ? selection.target->path : "",
               selection.target ? " and " : "", selection.suite.count,
               selection.suite.count == 1 ? "" : "s");
    selection_release(&selection);
    return status;
}
