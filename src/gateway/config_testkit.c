#include "src/gateway/config_testkit.h"

#include <unistd.h>

#include "src/base/file.h"

static char *folder;
struct config config;

int enter_folder(void **state __attribute__((unused)))
{
    struct error error;
    folder = file_make_scratch_folder("config-test", &error);
    return folder && clearenv() == 0 ? chdir(folder) : -1;
}

int leave_folder(void **state __attribute__((unused)))
{
    struct error error;
    bool removed = chdir("..") == 0 && file_remove_tree(folder, &error);
    free(folder);
    config_release(&config);
    return removed ? 0 : -1;
}

void put(const char *path, const char *text)
{
    struct error error;
    assert_true(file_write(path, span_of(text), &error));
}

void put_config(const char *json)
{
    json_t *value = testkit_json(json);
    char *text = jsonx_dump(value);
    put("gateway.config.json", text);
    free(text);
    json_decref(value);
}

void load(void)
{
    struct error error;
    config_release(&config);
    if (!config_init(&config, &error))
        fail_msg("%s", error.message);
}

void assert_refused(const char *message)
{
    struct error error;
    config_release(&config);
    assert_false(config_init(&config, &error));
    assert_contains(error.message, message);
}
