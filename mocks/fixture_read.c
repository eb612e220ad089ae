/* Follows the chain from the seal to the manifest to the bodies, trusting nothing ahead of it. */
#include <string.h>

#include "mocks/fixture_disk.h"
#include "src/base/crypto.h"
#include "src/base/file.h"

#define SEAL_MAX_BYTES 1024

struct reader {
    const char *folder;
    char *manifest_path;
    json_t *names;
    const json_t *ledger;
    size_t number; /* of the exchange being read, from 1 */
    size_t total_bytes;
    size_t total_chunks;
    struct error *error;
};

char *fixture_seal(struct span manifest)
{
    return buf_format("%s  " FIXTURE_MANIFEST "\n", crypto_sha256(manifest).hex);
}

static bool refuse(struct reader *reader, const char *problem)
{
    return error_set(reader->error, "%s: exchange %zu: %s", reader->manifest_path, reader->number,
                     problem);
}

/* The string under `key`, or NULL if there is none, it is empty or it holds a NUL. */
static const char *word_at(const json_t *object, const char *key)
{
    struct span text = jsonx_span(json_object_get(object, key));
    return text.size && strlen(text.data) == text.size ? text.data : NULL;
}

static bool read_body(struct reader *reader, const json_t *entry, struct buf *body, size_t *size)
{
    *size = 0;
    if (!entry)
        return true;
    const char *name = word_at(entry, "file");
    const char *hash = word_at(entry, "sha256");
    if (!name || !hash || strchr(name, '/'))
        return refuse(reader, "`body` needs a `file` in the fixture's folder, and its `sha256`");
    json_object_set_new(reader->names, name, json_true());

    char *path = file_join(reader->folder, name);
    bool is_known = fixture_ledger_has(reader->ledger, path, hash, size) &&
                    *size <= (size_t)FIXTURE_MAX_BODY_BYTES;
    bool ok = is_known || file_read(path, FIXTURE_MAX_BODY_BYTES, body, reader->error);
    if (ok && !is_known && strcmp(crypto_sha256(buf_span(body)).hex, hash) != 0)
        ok = error_set(reader->error,
                       "%s: the file has changed: its SHA-256 is not the one in the manifest. "
                       "Restore it, or record again",
                       path);
    if (!is_known)
        *size = body->size;
    reader->total_bytes += *size;
    if (ok && reader->total_bytes > FIXTURE_MAX_TOTAL_BYTES)
        ok = error_set(reader->error, "%s: the fixture's bodies pass the limit of %d bytes", path,
                       FIXTURE_MAX_TOTAL_BYTES);
    free(path);
    return ok;
}

static bool add_header_line(struct headers *headers, struct span line)
{
    size_t colon = span_find(line, span_of(":"));
    if (colon == SPAN_NOT_FOUND)
        return false;
    char *name = span_copy(span_slice(line, 0, colon));
    char *value = span_copy(span_trim(span_from(line, colon + 1)));
    bool ok = headers_add(headers, name, value);
    free(name);
    free(value);
    return ok;
}

static bool read_headers(struct reader *reader, const json_t *lines, struct headers *headers)
{
    bool ok = !lines || json_is_array(lines);
    for (size_t i = 0; ok && i < json_array_size(lines); i++)
        ok = add_header_line(headers, jsonx_span(json_array_get(lines, i)));
    return ok || refuse(reader, "`headers` must be a list of \"Name: value\"");
}

static bool read_request(struct reader *reader, const json_t *entry,
                         struct fixture_request *request)
{
    request->method = mem_strdup(word_at(entry, "method"));
    request->target = mem_strdup(word_at(entry, "target"));
    if (!request->method || !request->target || request->target[0] != '/')
        return refuse(reader, "`request` needs a `method`, and a `target` that starts with /");
    size_t size;
    return read_headers(reader, json_object_get(entry, "headers"), &request->headers) &&
           read_body(reader, json_object_get(entry, "body"), &request->body, &size);
}

/* The listed sizes must use up the `rest` of the body. */
static bool read_chunks(struct reader *reader, const json_t *sizes, size_t rest,
                        struct fixture_response *response)
{
    reader->total_chunks += json_array_size(sizes);
    if (reader->total_chunks > FIXTURE_MAX_CHUNKS)
        return error_set(reader->error, "%s: more than the limit of %d chunks",
                         reader->manifest_path, FIXTURE_MAX_CHUNKS);
    bool ok = json_is_array(sizes);
    for (size_t i = 0; ok && i < json_array_size(sizes); i++) {
        json_int_t size = json_integer_value(json_array_get(sizes, i));
        ok = size > 0 && (uint64_t)size <= rest;
        if (ok) {
            response->chunks = mem_grow(response->chunks, i, sizeof *response->chunks);
            response->chunks[response->chunk_count++] = (size_t)size;
            rest -= (size_t)size;
        }
    }
    return (ok && !rest) ||
           refuse(reader, "`chunks` must list sizes above 0 that add up to the body's");
}

static bool read_response(struct reader *reader, const json_t *entry,
                          struct fixture_response *response)
{
    int64_t status = jsonx_integer(entry, "status", 0);
    if (status < 200 || status > 599)
        return refuse(reader, "`response` needs a `status` from 200 to 599");
    response->status = (int)status;
    const json_t *chunks = json_object_get(entry, "chunks");
    response->chunked = chunks != NULL;
    response->cut = json_is_true(json_object_get(entry, "cut"));
    if (response->cut && !chunks)
        return refuse(reader, "a response that is `cut` needs `chunks`");
    if (!read_headers(reader, json_object_get(entry, "headers"), &response->headers))
        return false;
    size_t size;
    return read_body(reader, json_object_get(entry, "body"), &response->body, &size) &&
           (!chunks || read_chunks(reader, chunks, size, response));
}

static bool read_exchange(struct reader *reader, const json_t *entry,
                          struct fixture_exchange *exchange)
{
    const char *party = word_at(entry, "party");
    exchange->party = mem_strdup(party ? party : FIXTURE_AGENT);
    exchange->redacted = json_is_true(json_object_get(entry, "redacted"));
    return read_request(reader, json_object_get(entry, "request"), &exchange->request) &&
           read_response(reader, json_object_get(entry, "response"), &exchange->response);
}

static bool check_outline(const json_t *manifest, struct error *error)
{
    int64_t format = json_object_get(manifest, "format") ? jsonx_integer(manifest, "format", 0) : 1;
    if (format < 1)
        return error_set(error, "`format` must be a whole number from 1");
    if (format > FIXTURE_FORMAT)
        return error_set(error, "format %lld needs a newer assay; this one reads format %d",
                         (long long)format, FIXTURE_FORMAT);
    if (!jsonx_is(manifest, "source.kind", "recorded") &&
        !jsonx_is(manifest, "source.kind", "constructed"))
        return error_set(error, "`source.kind` must be \"recorded\" or \"constructed\"");
    const json_t *exchanges = json_object_get(manifest, "exchanges");
    if (!json_is_array(exchanges))
        return error_set(error, "`exchanges` must be a list");
    if (json_array_size(exchanges) > FIXTURE_MAX_EXCHANGES)
        return error_set(error, "more than the limit of %d exchanges", FIXTURE_MAX_EXCHANGES);
    return true;
}

static bool read_manifest(struct reader *reader, struct span text, struct fixture *fixture)
{
    json_t *manifest = jsonx_parse_stored(text, FIXTURE_MAX_MANIFEST_VALUES, reader->error);
    bool ok = manifest && check_outline(manifest, reader->error);
    if (!ok)
        error_in_file(reader->error, reader->manifest_path);
    const json_t *exchanges = json_object_get(manifest, "exchanges");
    for (size_t i = 0; ok && i < json_array_size(exchanges); i++) {
        reader->number = i + 1;
        ok = read_exchange(reader, json_array_get(exchanges, i), fixture_add(fixture));
    }
    fixture->source = json_incref(json_object_get(manifest, "source"));
    json_decref(manifest);
    return ok;
}

/* A mismatch cannot tell which of the two files has changed, so it names both. */
static bool check_seal(struct reader *reader, struct span manifest)
{
    char *path = file_join(reader->folder, FIXTURE_SEAL);
    char *wanted = fixture_seal(manifest);
    struct buf found = {0};
    bool ok = file_read(path, SEAL_MAX_BYTES, &found, reader->error);
    if (ok && !span_is(buf_span(&found), wanted))
        ok = error_set(reader->error,
                       "%s: the file has changed, or %s has: the SHA-256 no longer matches. "
                       "Restore them, or record again",
                       reader->manifest_path, path);
    buf_release(&found);
    free(wanted);
    free(path);
    return ok;
}

bool fixture_read_sealed(struct fixture *fixture, const char *folder, json_t *names,
                         const json_t *ledger, struct error *error)
{
    struct reader reader = {.folder = folder,
                            .manifest_path = file_join(folder, FIXTURE_MANIFEST),
                            .names = names,
                            .ledger = ledger,
                            .error = error};
    json_object_set_new(names, FIXTURE_MANIFEST, json_true());
    json_object_set_new(names, FIXTURE_SEAL, json_true());
    struct buf text = {0};
    bool ok = file_read(reader.manifest_path, FIXTURE_MAX_MANIFEST_BYTES, &text, error) &&
              check_seal(&reader, buf_span(&text)) &&
              read_manifest(&reader, buf_span(&text), fixture);
    buf_release(&text);
    free(reader.manifest_path);
    return ok;
}

static bool holds(const char *folder, const char *name)
{
    char *path = file_join(folder, name);
    bool found = file_exists(path);
    free(path);
    return found;
}

bool fixture_load(struct fixture *fixture, const char *folder, struct error *error)
{
    if (!file_is_folder(folder))
        return error_set(error, "%s: no such fixture folder", folder);
    json_t *names = json_object();
    bool sealed = holds(folder, FIXTURE_MANIFEST) || holds(folder, FIXTURE_SEAL);
    bool ok = sealed ? fixture_read_sealed(fixture, folder, names, NULL, error)
                     : fixture_read_bare(fixture, folder, error);
    json_decref(names);
    if (!ok)
        fixture_release(fixture);
    return ok;
}
