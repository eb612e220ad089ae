#include "harness/laws/shrink.h"

#include "harness/laws/marks.h"
#include "src/base/utf8.h"

#define MAX_FINE_TEXTS 2
#define FINEST_CUT 5 /* a text's length is found to within one part in 2 to this */

/* Edits are counted off until the one that is wanted, which is then made. */
struct editor {
    json_t *session;
    size_t edits_to_skip;
    bool is_done;
};

/* Returns true for the one edit that is to be made. */
static bool is_wanted(struct editor *editor)
{
    if (editor->is_done)
        return false;
    editor->is_done = editor->edits_to_skip-- == 0;
    return editor->is_done;
}

/* Walking */

/* `key` is the one under which `value` stands, or "" in a list. */
typedef void visitor(void *arg, const char *key, json_t *value);

static void walk(json_t *value, const char *key, visitor *visit, void *arg)
{
    visit(arg, key, value);
    for (size_t i = 0; i < json_array_size(value); i++)
        walk(json_array_get(value, i), "", visit, arg);
    json_t *member;
    json_object_foreach (value, key, member)
        walk(member, key, visit, arg);
}

/* The objects of the session that have that key, in a new list. */
struct search {
    const char *key;
    json_t *found;
};

static void collect_holder(void *arg, const char *key, json_t *value)
{
    struct search *search = arg;
    (void)key;
    if (json_object_get(value, search->key))
        json_array_append(search->found, value);
}

static json_t *holders_of(json_t *session, const char *key)
{
    struct search search = {key, json_array()};
    walk(session, "", collect_holder, &search);
    return search.found;
}

/* Texts */

struct replacement {
    struct span old, new;
    bool was_found;
};

static void replace_in_string(void *arg, const char *key, json_t *value)
{
    struct replacement *replacement = arg;
    (void)key;
    struct span text = jsonx_span(value);
    size_t at = span_find(text, replacement->old);
    if (!text.data || at == SPAN_NOT_FOUND)
        return;
    replacement->was_found = true;
    struct buf changed = {0};
    buf_add(&changed, span_slice(text, 0, at));
    buf_add(&changed, replacement->new);
    buf_add(&changed, span_from(text, at + replacement->old.size));
    json_string_setn(value, buf_text(&changed), changed.size);
    buf_release(&changed);
}

/* Puts its mark, or else the reference again, where a text is used. Returns whether it is used. */
static bool replace_text(json_t *session, const char *name, bool with_mark)
{
    char *reference = buf_format("${%s}", name), *mark = buf_format("~%s~", name);
    struct replacement replacement = {span_of(reference), span_of(with_mark ? mark : reference)};
    walk(session, "", replace_in_string, &replacement);
    free(reference);
    free(mark);
    return replacement.was_found;
}

/* Texts that matter only together, as a history's do, are not worth cutting finely. */
static void shorten_text(struct editor *editor, json_t *text, bool is_one_of_many)
{
    json_int_t chars = json_integer_value(json_object_get(text, "chars"));
    size_t least =
        jsonx_span(jsonx_get(text, "start")).size + jsonx_span(jsonx_get(text, "end")).size;
    for (int shift = 4; shift >= 2; shift -= 2)
        if ((size_t)(chars >> shift) > least && is_wanted(editor))
            json_object_set_new(text, "chars", json_integer(chars >> shift));
    if (is_one_of_many)
        return;
    for (int shift = 1; shift <= FINEST_CUT && chars >> shift > 0; shift++)
        if ((size_t)(chars - (chars >> shift)) > least && is_wanted(editor))
            json_object_set_new(text, "chars", json_integer(chars - (chars >> shift)));

    struct span fill = jsonx_span(json_object_get(text, "fill"));
    struct span half = utf8_first(fill, utf8_length(fill) / 2);
    struct span simpler[] = {half, span_from(fill, half.size)};
    for (size_t i = 0; half.size > 0 && i < COUNT_OF(simpler); i++)
        if (is_wanted(editor))
            json_object_set_new(text, "fill", jsonx_string(simpler[i]));
}

/* Where only their total length matters, a text can take over that of the next. */
static void join_texts(struct editor *editor, json_t *texts)
{
    for (void *at = json_object_iter(texts), *next; at; at = next) {
        next = json_object_iter_next(texts, at);
        if (!next || !is_wanted(editor))
            continue;
        json_t *text = json_object_iter_value(at);
        int64_t chars = jsonx_integer(text, "chars", 0) +
                        jsonx_integer(json_object_iter_value(next), "chars", 0);
        json_object_set_new(text, "chars", json_integer(chars));
        replace_text(editor->session, json_object_iter_key(next), true);
    }
}

static void collect_untidy(void *arg, const char *key, json_t *value)
{
    struct span text = jsonx_span(value), mark = mark_first(text);
    bool is_file = span_starts_with(text, "---");
    if (mark.size && mark.size < text.size && !is_file && !span_is(span_of(key), "start"))
        json_array_append(arg, value);
}

static void keep_only_mark(json_t *value)
{
    char *mark = span_copy(mark_first(jsonx_span(value)));
    json_string_set(value, mark);
    free(mark);
}

/* Lists and maps */

static bool is_running(const json_t *reply)
{
    return jsonx_is(reply, "state", "working") || jsonx_is(reply, "state", "submitted");
}

/* A plan must end with an answer, and an agent's last reply, which repeats, with its task. */
static bool may_end_with(const char *key, const json_t *item)
{
    if (span_is(span_of(key), "llm"))
        return !jsonx_get(item, "reply.calls");
    return !is_running(item);
}

static void remove_items(json_t *session, const char *key, json_t *value, size_t first,
                         size_t count)
{
    for (; count > 0; count--) {
        void *at = json_object_iter(value);
        for (size_t i = 0; at && i < first; i++)
            at = json_object_iter_next(value, at);
        if (at && span_is(span_of(key), "texts"))
            replace_text(session, json_object_iter_key(at), true);
        if (at)
            json_object_del(value, json_object_iter_key(at));
        else if (span_is(span_of(key), "untidy"))
            keep_only_mark(json_array_get(value, first++));
        else
            json_array_remove(value, first);
    }
}

/* Tries all of it, then each half, each quarter and so on. A list is never left empty. */
static void thin_out(struct editor *editor, const char *key, json_t *value)
{
    size_t size = json_array_size(value) + json_object_size(value);
    bool may_be_emptied = json_is_object(value) || span_is(span_of(key), "untidy");
    for (size_t width = size; width > 0; width = width > 1 ? (width + 1) / 2 : 0) {
        for (size_t first = 0; first < size; first += width) {
            size_t count = first + width < size ? width : size - first;
            bool is_fit = count == size ? may_be_emptied
                                        : first + count < size ||
                                              may_end_with(key, json_array_get(value, first - 1));
            if (is_fit && is_wanted(editor))
                remove_items(editor->session, key, value, first, count);
        }
    }
}

static void thin_out_each(struct editor *editor, const char *key)
{
    json_t *holders = holders_of(editor->session, key);
    for (size_t i = 0; i < json_array_size(holders); i++)
        thin_out(editor, key, json_object_get(json_array_get(holders, i), key));
    json_decref(holders);
}

/* Everywhere at once, and then in each place alone. A reply keeps its text if it has no calls. */
static void drop_key(struct editor *editor, const char *key)
{
    json_t *holders = holders_of(editor->session, key);
    for (size_t i = json_array_size(holders); span_is(span_of(key), "text") && i-- > 0;)
        if (!json_object_get(json_array_get(holders, i), "calls"))
            json_array_remove(holders, i);
    size_t count = json_array_size(holders);
    bool drops_all = count > 1 && is_wanted(editor);
    for (size_t i = 0; i < count; i++)
        if (drops_all || is_wanted(editor))
            json_object_del(json_array_get(holders, i), key);
    json_decref(holders);
}

static void edit(struct editor *editor)
{
    static const char *const first_lists[] = {"steps", "llm", "calls", "replies", "agents"};
    static const char *const optional_keys[] = {
        "meanwhile", "history",         "prior_summary",   "text",
        "continues", "summariser",      "catalog",         "auth",
        "trust",     "skills",          "dialect",         "session_id",
        "usage",     "chars_per_delta", "bytes_per_write", "prior_task_ids",
        "comments",  "preferences",     "finish",          "stops",
        "agents",
    };
    static const char *const later_lists[] = {"history", "artifacts", "parts", "text", "texts"};
    thin_out_each(editor, "files");
    for (size_t i = 0; i < COUNT_OF(first_lists); i++)
        thin_out_each(editor, first_lists[i]);
    for (size_t i = 0; i < COUNT_OF(optional_keys); i++)
        drop_key(editor, optional_keys[i]);
    for (size_t i = 0; i < COUNT_OF(later_lists); i++)
        thin_out_each(editor, later_lists[i]);
    drop_key(editor, "fill");
    drop_key(editor, "end");

    json_t *untidy = json_array(), *text;
    walk(editor->session, "", collect_untidy, untidy);
    thin_out(editor, "untidy", untidy);
    json_decref(untidy);
    const char *name;
    json_t *texts = json_object_get(editor->session, "texts");
    join_texts(editor, texts);
    json_object_foreach (texts, name, text)
        shorten_text(editor, text, json_object_size(texts) > MAX_FINE_TEXTS);
}

/* Replies go with their call, or else every later call would get another's. */

static bool has_item(const json_t *list, const json_t *item)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_array_get(list, i) == item)
            return true;
    return false;
}

static void drop_replies(json_t *agent, const char *name, const json_t *calls, const json_t *left)
{
    json_t *replies = json_object_get(agent, "replies");
    char *prefix = buf_format("call_%s_", name);
    for (size_t i = 0, first = 0; i < json_array_size(calls); i++) {
        const json_t *call = json_array_get(calls, i);
        if (!span_starts_with(jsonx_span(json_object_get(call, "call")), prefix))
            continue;
        size_t count = 1;
        while (is_running(json_array_get(replies, first + count - 1)))
            count++;
        if (has_item(left, call) || count >= json_array_size(replies))
            first += count;
        else
            while (count-- > 0)
                json_array_remove(replies, first);
    }
    free(prefix);
}

static void drop_orphans(json_t *session, const json_t *calls)
{
    json_t *left = holders_of(session, "call"), *agent;
    const char *name;
    json_object_foreach (json_object_get(session, "agents"), name, agent)
        drop_replies(agent, name, calls, left);
    json_decref(left);
}

/* What says the same in fewer words */

static void simplify(void *arg, const char *key, json_t *value)
{
    const bool *has_meanwhile = arg;
    (void)key;
    json_t *pieces = json_object_get(value, "text");
    for (size_t i = json_array_size(pieces); !*has_meanwhile && i-- > 0;)
        if (json_is_object(json_array_get(pieces, i)))
            json_array_remove(pieces, i);
    if (!*has_meanwhile)
        json_object_del(value, "wait_for");
    if (json_array_size(pieces) == 1 && json_is_string(json_array_get(pieces, 0)))
        json_object_set(value, "text", json_array_get(pieces, 0));
    json_t *reply = json_object_get(value, "reply");
    if (json_object_size(reply) == 1 && json_is_string(json_object_get(reply, "text")))
        json_object_set(value, "reply", json_object_get(reply, "text"));
}

static void tidy(json_t *session)
{
    static const char *const maps[] = {"texts", "files", "agents"};
    json_t *waiting = holders_of(session, "meanwhile"), *texts = json_object_get(session, "texts"),
           *text;
    bool has_meanwhile = json_array_size(waiting) > 0;
    json_decref(waiting);
    walk(session, "", simplify, &has_meanwhile);

    const char *name;
    void *next;
    json_object_foreach_safe(texts, next, name, text)
    {
        if (!replace_text(session, name, false))
            json_object_del(texts, name);
    }
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        if (json_object_size(json_object_get(session, maps[i])) == 0)
            json_object_del(session, maps[i]);
}

json_t *shrink_edit(const json_t *session, size_t index)
{
    struct editor editor = {json_deep_copy(session), index};
    json_t *calls = holders_of(editor.session, "call");
    edit(&editor);
    drop_orphans(editor.session, calls);
    json_decref(calls);
    if (!editor.is_done) {
        json_decref(editor.session);
        return NULL;
    }
    tidy(editor.session);
    return editor.session;
}
