#include "src/sources/shelf_testkit.h"

static const struct source *find(const struct shelf *shelf, const char *name)
{
    return shelf_find(shelf, span_of(name), SHELF_MODEL);
}

static const char *names_of(const struct shelf *shelf, enum source_kind kind)
{
    struct buf *names = shelfkit_buf();
    const struct source *source;
    for (size_t cursor = 0; (source = shelf_next(shelf, kind, &cursor));)
        buf_printf(names, "%s ", source->name);
    return buf_text(names);
}

/* `trip` lists `quote`, whose name a skill has too. */
static struct shelf *open_trip(void)
{
    folderkit_put(".goose/recipes/trip.yaml", "description: D\nprompt: P\nsub_recipes:\n"
                                              "- {name: quote, path: parts/pricing.yaml}\n");
    folderkit_put(".goose/recipes/parts/pricing.yaml", "description: D\nprompt: P\n");
    shelfkit_put_skill("quote", "");
    return shelfkit_open();
}

SHELF_TEST(a_subrecipe_comes_first_once_its_parent_is_active)
{
    struct shelf *shelf = open_trip();
    assert_int_equal(find(shelf, "quote")->kind, SOURCE_SKILL);
    shelf_activate(shelf, find(shelf, "trip"), NULL);
    shelf_activate(shelf, find(shelf, "trip"), NULL);
    assert_int_equal(find(shelf, "quote")->kind, SOURCE_SUBRECIPE);
    assert_string_equal(names_of(shelf, SOURCE_SUBRECIPE), "quote ");
    assert_string_equal(names_of(shelf, SOURCE_SKILL), "");
}

SHELF_TEST(a_subrecipe_denied_by_its_stem_uncovers_nothing)
{
    shelfkit_deny("pricing");
    struct shelf *shelf = open_trip();
    shelf_activate(shelf, find(shelf, "trip"), NULL);
    assert_null(find(shelf, "quote"));
    assert_string_equal(names_of(shelf, SOURCE_SUBRECIPE), "");
}

SHELF_TEST(a_subrecipe_is_denied_by_its_name)
{
    shelfkit_deny("quote");
    struct shelf *shelf = open_trip();
    shelf_activate(shelf, find(shelf, "trip"), NULL);
    assert_null(find(shelf, "quote"));
}

SHELF_TEST(remote_skills_come_last_and_obey_the_rules)
{
    shelfkit_deny("staff-*");
    shelfkit_put_skill("tides", "disable-model-invocation: true\n");
    shelfkit_add_remote("knots", "D");
    shelfkit_add_remote("staff-rota", "D");
    shelfkit_add_remote("tides", "D");
    struct shelf *shelf = shelfkit_open();
    assert_int_equal(find(shelf, "knots")->kind, SOURCE_REMOTE);
    assert_null(find(shelf, "staff-rota"));
    assert_null(find(shelf, "tides"));
    assert_string_equal(names_of(shelf, SOURCE_REMOTE), "knots ");
}

SHELF_TEST(each_flag_closes_one_path)
{
    shelfkit_put_skill("manual", "disable-model-invocation: true\n");
    shelfkit_put_skill("quiet", "user-invocable: false\n");
    struct shelf *shelf = shelfkit_open();
    assert_string_equal(names_of(shelf, SOURCE_SKILL), "quiet ");
    assert_null(shelf_find(shelf, span_of("quiet"), SHELF_USER));
    assert_null(shelf_find(shelf, span_of("manual"), SHELF_FILES));
    shelf_activate(shelf, shelf_find(shelf, span_of("manual"), SHELF_USER), NULL);
    assert_non_null(shelf_find(shelf, span_of("manual"), SHELF_FILES));
    assert_null(find(shelf, "manual"));
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
