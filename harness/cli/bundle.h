/*
 * What comes with `assay`, found from where the executable is, so an installed tree may be moved.
 * The gateway is beside it. The rest is in the first of these:
 *
 *   - ../share/assay, where `make install` puts it;
 *   - the nearest folder above the executable that is a checkout;
 *   - the working directory, if that is a checkout.
 */
#ifndef CLI_BUNDLE_H
#define CLI_BUNDLE_H

#include "src/base/error.h"

/* New strings, which need not exist. The gateway's path is absolute. */
char *bundle_gateway(void);
char *bundle_gateway_command(void); /* for sh: it starts that gateway */

/* These are relative to the working directory if they lie within it. */
char *bundle_scenarios(void);
char *bundle_fixtures(void);
char *bundle_profiles(void);
char *bundle_templates(void);

/* Fails, with the cause and the fix, if one of these paths is not there. */
bool bundle_has(const char *path, struct error *error);

#endif
