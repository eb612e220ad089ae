/* Writes a fixture into a hidden folder beside its place, and renames it once it is whole. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "mocks/fixture_disk.h"
#include "src/base/crypto.h"
#include "src/base/file.h"

struct writer {
    char *folder; /* the hidden one */
    const char *earlier;
    json_t *ledger;
    size_t number; /* of the exchange being written, from 1 */
    struct error *error;
};

/* Only for the reader's editor: replay goes by the recorded headers. */
static const char *extension_for(const struct headers *headers)
{
    struct span type = span_of(headers_get(headers, "Content-Type"));
    if (span_contains(type, "json"))
        return "json";
    if (headers_have_media_type(headers, "text/event-stream"))
        return "sse";
    return span_starts_with(type, "text/") ? "txt" : "bin";
}

static bool write_body(const struct writer *writer, const char *name, struct span body,
                       const char *hash)
{
    char *path = file_join(writer->folder, name);
    char *twin = writer->earlier ? file_join(writer->earlier, name) : NULL;
    size_t size;
    bool ok =
        (twin && fixture_ledger_has(writer->ledger, twin, hash, &size) && link(twin, path) == 0) ||
        file_write(path, body, writer->error);
    if (ok)
        fixture_ledger_add(writer->ledger, path, hash);
    free(twin);
    free(path);
    return ok;
}

/* Adds `headers` and `body` to one side of an exchange, and writes the body's file. */
static bool write_side(const struct writer *writer, json_t *side, const char *role,
                       const struct headers *headers, struct span body, struct sha256 hash)
{
    json_t *lines = json_array();
    for (size_t i = 0; i < headers->count; i++) {
        const struct header *field = &headers->fields[i];
        json_array_append_new(lines, jsonx_format("%s: %s", field->name, field->value));
    }
    json_object_set_new(side, "headers", lines);
    if (!body.size)
        return true;

    if (!hash.hex[0])
        hash = crypto_sha256(body);
    char *name = buf_format("%03zu-%s.%s", writer->number, role, extension_for(headers));
    json_object_set_new(side, "body", json_pack("{ssss}", "file", name, "sha256", hash.hex));
    bool ok = write_body(writer, name, body, hash.hex);
    free(name);
    return ok;
}

static void describe_chunks(json_t *side, const struct fixture_response *response)
{
    json_t *sizes = json_array();
    for (size_t i = 0; i < response->chunk_count; i++)
        json_array_append_new(sizes, json_integer((json_int_t)response->chunks[i]));
    json_object_set_new(side, "chunks", sizes);
    if (response->cut)
        json_object_set_new(side, "cut", json_true());
}

static bool write_exchange(struct writer *writer, json_t *exchanges,
                           const struct fixture_exchange *exchange)
{
    const struct fixture_request *request = &exchange->request;
    const struct fixture_response *response = &exchange->response;
    json_t *asked = json_pack("{soso}", "method", jsonx_string(span_of(request->method)), "target",
                              jsonx_string(span_of(request->target)));
    json_t *answered = json_pack("{si}", "status", response->status);
    json_t *entry = json_pack("{sososo}", "party", jsonx_string(span_of(exchange->party)),
                              "request", asked, "response", answered);
    if (exchange->redacted)
        json_object_set_new(entry, "redacted", json_true());
    json_array_append_new(exchanges, entry);

    writer->number = json_array_size(exchanges);
    bool ok = write_side(writer, asked, "request", &request->headers, buf_span(&request->body),
                         exchange->request_hash) &&
              write_side(writer, answered, "response", &response->headers,
                         buf_span(&response->body), exchange->response_hash);
    if (response->chunked)
        describe_chunks(answered, response);
    return ok;
}

static bool write_manifest(const json_t *manifest, const char *folder, struct error *error)
{
    struct buf text = {0};
    jsonx_write_pretty(&text, manifest);
    buf_add_char(&text, '\n');
    char *seal = fixture_seal(buf_span(&text));
    char *manifest_path = file_join(folder, FIXTURE_MANIFEST);
    char *seal_path = file_join(folder, FIXTURE_SEAL);
    bool ok = file_write(manifest_path, buf_span(&text), error) &&
              file_write(seal_path, span_of(seal), error);
    free(seal_path);
    free(manifest_path);
    free(seal);
    buf_release(&text);
    return ok;
}

static bool write_files(struct writer *writer, const struct fixture *fixture)
{
    json_t *exchanges = json_array();
    json_t *manifest = mem_check(json_pack("{sisOso}", "format", FIXTURE_FORMAT, "source",
                                           fixture->source, "exchanges", exchanges));
    bool ok = file_make_folders(writer->folder, writer->error);
    for (size_t i = 0; ok && i < fixture->count; i++)
        ok = write_exchange(writer, exchanges, &fixture->exchanges[i]);
    ok = ok && write_manifest(manifest, writer->folder, writer->error);
    json_decref(manifest);
    return ok;
}

/* Whether `folder`, which holds the files in `list`, is an intact fixture and no more. */
static bool is_only_a_fixture(const char *folder, const struct file_list *list,
                              const json_t *ledger, struct error *error)
{
    struct fixture fixture = {0};
    json_t *names = json_object();
    bool ok = fixture_read_sealed(&fixture, folder, names, ledger, error);
    for (size_t i = 0; ok && i < list->count; i++)
        if (!json_object_get(names, list->names[i]))
            ok = error_set(error, "its manifest does not list %s", list->names[i]);
    json_decref(names);
    fixture_release(&fixture);
    return ok || error_prefix(error, "%s is not just a fixture, so it is left alone", folder);
}

/* A new string: `folder` with no slash at its end, which would hide that it is a link. */
static char *without_final_slashes(const char *folder)
{
    struct span path = span_of(folder);
    while (path.size > 1 && span_ends_with(path, "/"))
        path.size--;
    return span_copy(path);
}

static bool may_replace(const char *folder, const json_t *ledger, struct error *error)
{
    const char *slash = strrchr(folder, '/');
    const char *name = slash ? slash + 1 : folder;
    if (!*name || !strcmp(name, ".") || !strcmp(name, ".."))
        return error_set(error, "\"%s\" does not end in a name for the fixture's folder", folder);
    struct stat status;
    if (lstat(folder, &status) != 0)
        return errno == ENOENT || error_set(error, "%s: %s", folder, strerror(errno));
    if (!S_ISDIR(status.st_mode))
        return error_set(error, "%s is a file or a link, so it is left alone", folder);

    struct file_list list;
    bool ok = file_list(folder, &list, error) &&
              (!list.count || is_only_a_fixture(folder, &list, ledger, error));
    file_list_release(&list);
    return ok;
}

bool fixture_may_replace(const char *folder, struct error *error)
{
    char *path = without_final_slashes(folder);
    bool ok = may_replace(path, NULL, error);
    free(path);
    return ok;
}

/* A manifest's size is known only once it is written, and it may be over the reader's limit. */
static bool loads(const char *folder, const json_t *ledger, struct error *error)
{
    struct fixture fixture = {0};
    json_t *names = json_object();
    bool ok = fixture_read_sealed(&fixture, folder, names, ledger, error);
    json_decref(names);
    fixture_release(&fixture);
    return ok;
}

/* A folder cannot be renamed over one that has files, so the old one steps aside first. */
bool fixture_swap_in(const char *fresh, const char *folder, struct error *error)
{
    char *old = buf_format("%s-old", fresh);
    bool ok = (rename(folder, old) == 0 || errno == ENOENT) && rename(fresh, folder) == 0;
    if (ok) {
        struct error ignored; /* the new fixture is in place, whatever becomes of the old */
        file_remove_tree(old, &ignored);
    } else {
        error_set(error, "%s: %s", folder, strerror(errno));
        rename(old, folder);
    }
    free(old);
    return ok;
}

bool fixture_write(const struct fixture *fixture, const char *folder, struct error *error)
{
    return fixture_write_again(fixture, folder, NULL, NULL, error);
}

bool fixture_write_again(const struct fixture *fixture, const char *folder, const char *earlier,
                         json_t *ledger, struct error *error)
{
    char *path = without_final_slashes(folder);
    char *parent = file_parent(path);
    char *fresh = buf_format("%s/.fixture-%s", parent, crypto_uuid().text);
    struct writer writer = {fresh, earlier, ledger, .error = error};
    bool ok = write_files(&writer, fixture) && loads(fresh, ledger, error) &&
              may_replace(path, ledger, error) && fixture_swap_in(fresh, path, error);
    if (!ok) {
        struct error ignored; /* the first failure is the one to report */
        file_remove_tree(fresh, &ignored);
    }
    free(fresh);
    free(parent);
    free(path);
    return ok;
}
