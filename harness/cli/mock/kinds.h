/* The kinds of `assay mock`, each a command of its own, and the options that they share. */
#ifndef CLI_MOCK_KINDS_H
#define CLI_MOCK_KINDS_H

#include "src/base/options.h"

/* For a table of options; `settings` is a struct mock_settings. */
/* clang-format off */
#define MOCK_SERVER_OPTIONS(settings) \
    {"port", "N", "Listen on this port of 127.0.0.1", .integer = &(settings).port, .max = 65535, \
     .by_default = "a free port"}, \
    {"journal", "FILE", "Append each request and its reply to FILE, as a line of JSON", \
     .text = &(settings).journal_path}, \
    {"tls-cert", "FILE", "Serve HTTPS with this PEM certificate. Needs --tls-key", \
     .text = &(settings).tls_cert}, \
    {"tls-key", "FILE", "The certificate's private key", .text = &(settings).tls_key}, \
    {"tls-client-ca", "FILE", "With --tls-cert: require a client certificate from this CA", \
     .text = &(settings).tls_client_ca}

/* The end of a table of notes. */
#define MOCK_NOTES \
    {"Exit status", "0", "Stopped by Ctrl-C or SIGTERM"}, \
    {NULL, "1", "The journal could not be written"}, \
    {NULL, "2", "Bad usage, or an invalid script or TLS file"}, \
    {NULL, "3", "The mock could not start, such as when its port is in use"}, \
    {"Manual", NULL, "docs/guides/use-the-mocks.md and docs/reference/mocks.md"}
/* clang-format on */

extern const struct note mock_notes[]; /* MOCK_NOTES alone */

int cli_mock_echo(int argc, char **argv);
int cli_mock_script(int argc, char **argv);
int cli_mock_payment(int argc, char **argv);
int cli_mock_replay(int argc, char **argv);

int cli_mock_hydra(int argc, char **argv);
int cli_mock_facilitator(int argc, char **argv);
int cli_mock_sink(int argc, char **argv);
int cli_mock_mcp(int argc, char **argv);
int cli_mock_catalog(int argc, char **argv);

#endif
