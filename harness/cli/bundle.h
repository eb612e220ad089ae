/*
 * What comes with `assay`, found from where the executable is: the gateway beside it, and the rest
 * in the nearest folder above it that is a checkout, or else in the working directory.
 */
#ifndef CLI_BUNDLE_H
#define CLI_BUNDLE_H

/* New strings, which need not exist. The gateway's path is absolute. */
char *bundle_gateway(void);

/* These are relative to the working directory if they lie within it. */
char *bundle_scenarios(void);
char *bundle_fixtures(void);
char *bundle_profiles(void);

#endif
