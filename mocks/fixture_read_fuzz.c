/* A manifest, sealed afresh so that it is read, in a folder with the bodies of a real recording. */
#include "mocks/fixture_disk.h"
#include "src/base/file.h"
#include "src/base/fuzz/testkit.h"

#define RECORDING "fixtures/bindu-failed"
#define MANIFEST_WITH(members)                                                                     \
    "{\"source\":{\"kind\":\"constructed\"},\"exchanges\":[{\"request\":{\"method\":\"GET\","      \
    "\"target\":\"/\"},\"response\":{\"status\":200," members "}}]}"

static void put_bodies(void)
{
    struct file_list list;
    struct error error;
    fuzz_require(file_list(RECORDING, &list, &error));
    for (size_t i = 0; i < list.count; i++) {
        char *path = file_join(RECORDING, list.names[i]);
        struct buf body = {0};
        fuzz_require(file_read(path, FIXTURE_MAX_BODY_BYTES, &body, &error));
        fuzz_put(list.names[i], buf_span(&body));
        buf_release(&body);
        free(path);
    }
    file_list_release(&list);
}

/* Replay sends these as they are. */
static void check_response(const struct fixture_response *response)
{
    fuzz_require(response->status >= 200 && response->status <= 599);
    size_t size = 0;
    for (size_t i = 0; i < response->chunk_count; i++) {
        fuzz_require(response->chunks[i] > 0);
        size += response->chunks[i];
    }
    fuzz_require(response->chunked ? size == response->body.size : !response->cut);
}

static bool run(struct span input)
{
    static bool has_bodies;
    if (!has_bodies)
        put_bodies();
    has_bodies = true;
    char *seal = fixture_seal(input);
    fuzz_put(FIXTURE_MANIFEST, input);
    fuzz_put(FIXTURE_SEAL, span_of(seal));
    free(seal);

    struct fixture fixture = {0};
    struct error error;
    bool ok = fixture_load(&fixture, fuzz_folder(), &error);
    if (!ok) {
        fuzz_require_error(&error, input);
        fuzz_require(span_contains(span_of(error.message), fuzz_folder()) && !fixture.count);
    }
    for (size_t i = 0; i < fixture.count; i++) {
        fuzz_require(fixture.exchanges[i].request.target[0] == '/');
        check_response(&fixture.exchanges[i].response);
    }
    fixture_release(&fixture);
    return ok;
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .files = FUZZ_LIST(RECORDING "/manifest.json"),
    .samples =
        FUZZ_LIST(MANIFEST_WITH("\"chunks\":[],\"cut\":true"), MANIFEST_WITH("\"cut\":true")),
    .words = FUZZ_LIST("\"chunks\":[1],", "\"cut\":true,", "\\u0000", "\\r\\n", "null", "-1"),
};
