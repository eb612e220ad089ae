/* The commands of `assay`. Each gets the arguments from its own name on. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

enum cli_exit {
    CLI_EXIT_OK = 0,
    CLI_EXIT_FAILED = 1,       /* a check failed, or a known failure now passes */
    CLI_EXIT_USAGE = 2,        /* bad usage, a bad scenario, or nothing selected */
    CLI_EXIT_UNREACHABLE = 3,  /* the target could not be started or reached */
    CLI_EXIT_UNTESTABLE = 125, /* for `git bisect run`, which then skips the commit */
    CLI_EXIT_ABORT = 128,      /* likewise; it then stops */
    CLI_EXIT_SIGNAL = 128,     /* plus the number of the signal that cut a run short */
};

int cli_run(int argc, char **argv);
int cli_check(int argc, char **argv);
int cli_check_client(int argc, char **argv);
int cli_init(int argc, char **argv);
int cli_list(int argc, char **argv);
int cli_lint(int argc, char **argv);
int cli_merge(int argc, char **argv);
int cli_mock(int argc, char **argv);
int cli_record(int argc, char **argv);
int cli_export(int argc, char **argv);
int cli_verify(int argc, char **argv);
int cli_schema(int argc, char **argv);
int cli_demo(int argc, char **argv);

#endif
