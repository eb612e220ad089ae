/* The kinds of `assay mock`, each a command of its own, and the options that they share. */
#ifndef CLI_MOCK_KINDS_H
#define CLI_MOCK_KINDS_H

/* For a table of options; `settings` is a struct mock_settings. */
/* clang-format off */
#define MOCK_SERVER_OPTIONS(settings) \
    {"port", "N", "The port on 127.0.0.1; by default a free one", .integer = &(settings).port, \
     .max = 65535}, \
    {"journal", "FILE", "Adds each request and its reply to FILE, as a line of JSON", \
     .text = &(settings).journal_path}, \
    {"tls-cert", "FILE", "Serves HTTPS with this PEM certificate", .text = &(settings).tls_cert}, \
    {"tls-key", "FILE", "The certificate's key", .text = &(settings).tls_key}, \
    {"tls-client-ca", "FILE", "Requires a client certificate from this CA", \
     .text = &(settings).tls_client_ca}
/* clang-format on */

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
