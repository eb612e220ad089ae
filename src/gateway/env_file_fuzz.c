/* A .env file. A byte order mark and CRLF change nothing, and no message quotes a value. */
#include "src/gateway/env_file.h"

#include "src/base/fuzz/testkit.h"

static void note_variables(struct buf *log, json_t *variables)
{
    for (void *at = json_object_iter(variables); at; at = json_object_iter_next(variables, at)) {
        /* What setenv refuses. */
        struct span name = span_of(json_object_iter_key(at));
        fuzz_require(name.size > 0 && !span_contains(name, "="));
        fuzz_note(log, name);
        fuzz_note(log, jsonx_span(json_object_iter_value(at)));
    }
}

static bool read_file(struct span input, struct buf *log)
{
    json_t *variables = json_object(), *warnings = json_array();
    struct error error;
    bool ok = env_file_read(fuzz_put(".env", input), variables, warnings, &error);
    jsonx_write(log, warnings);
    if (!ok) {
        fuzz_require_error(&error, input);
        buf_add_text(log, error.message);
    }
    fuzz_require(!span_contains(buf_span(log), "s3cret!"));
    note_variables(log, variables);
    json_decref(warnings);
    json_decref(variables);
    return ok;
}

static bool run(struct span input)
{
    return fuzz_any_editor(read_file, input);
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .samples =
        FUZZ_LIST("# é\nexport A=s3cret! # b\n\tB = \"s3cret!\\n\\\"\n\"\nC='d'\nD=`e`\nE=f#g\nh"),
    .words = FUZZ_LIST("export ", "=", "\"", "'", "#", "\\", "\n", "s3cret!", "\xFF\xFE"),
};
