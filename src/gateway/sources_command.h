/* `assay-gateway sources`: shows the library that a gateway started here would have. */
#ifndef GATEWAY_SOURCES_COMMAND_H
#define GATEWAY_SOURCES_COMMAND_H

/* Gets the arguments from its own name on. Returns the exit code. */
int sources_command(int argc, char **argv);

#endif
