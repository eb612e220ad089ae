/* `assay-gateway sources`: shows the catalog that a gateway started here would have. */
#ifndef GATEWAY_SOURCES_COMMAND_H
#define GATEWAY_SOURCES_COMMAND_H

#define EXIT_USAGE 2

/* `arguments` are those after the command's name, and end with NULL. Returns the exit code. */
int sources_command(char **arguments);

#endif
