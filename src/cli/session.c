/* session.c - setting up a context from the call. */
#include "cli/session.h"

#include <ctype.h>
#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

bool session_refuse(struct session *session)
{
    report_all(session->reporter, session->context);
    raise_status(session->reporter, STATUS_CANNOT_RUN);
    return false;
}

static bool load_dialects(struct session *session)
{
    bool loaded = true;
    for (size_t i = 0; loaded && i < session->call->dialect_count; i++) {
        const struct text *text = &session->call->dialects[i];
        loaded = inf_context_load(session->context, text->name, text->bytes, text->length);
    }
    report_all(session->reporter, session->context);
    return loaded && !inf_context_is_exhausted(session->context);
}

/* The `=` of `NAME=TYPE`, or NULL. A name may hold anything between square brackets, as the path
 * `params['a=b']` does, and a type has `=` only after a `<`. */
static const char *find_equals(const char *argument)
{
    int depth = 0;
    for (const char *at = argument; *at && (depth || *at != '<'); at++) {
        depth += (*at == '[') - (*at == ']');
        if (*at == '=' && !depth)
            return at;
    }
    return NULL;
}

/* Whether the parser stopped at a size such as the `b` or `2*b` of `tensor<2*bx3xf32>`. */
static bool lacks_braces(const char *text, const inf_diagnostic *error)
{
    size_t offset = (size_t)inf_diagnostic_column(error) - 1;
    if (inf_diagnostic_line(error) != 1 || offset >= strlen(text) || !memchr(text, '<', offset) ||
        strchr(text, '{'))
        return false;
    const char *size = text + offset, *end = size + strcspn(size, "<>");
    const char *cross = strchr(size + 1, 'x');
    return (isalpha((unsigned char)*size) || strchr("_*+", *size)) && cross && cross + 1 < end;
}

static const inf_type *parse_argument(struct session *session, const char *text, const char *name)
{
    const inf_type *type = inf_type_parse(session->context, text);
    if (type)
        return type;
    bool hints = lacks_braces(text, inf_context_diagnostic(session->context, 0));
    session_refuse(session);
    remark(session->reporter, "in the type given for argument %s", name);
    if (hints)
        remark(session->reporter, "a symbolic size goes in braces, as in 'tensor<{b}x{2*t}xf32>'");
    return NULL;
}

static bool set_all_arguments(struct session *session, struct strings texts)
{
    const inf_type **types = allocate(texts.count, sizeof(const inf_type *));
    bool set = true;
    for (size_t i = 0; set && i < texts.count; i++) {
        char *number = format_text("%zu", i);
        set = (types[i] = parse_argument(session, texts.items[i], number)) != NULL;
        free(number);
    }
    set = set && (inf_options_set_arguments(session->options, types, texts.count) ||
                  session_refuse(session));
    free(types);
    return set;
}

static bool set_ordered_arguments(struct session *session)
{
    const struct strings *given = &session->call->values[FLAG_ARG];
    const json_t *listed = session->call->listed_arguments;
    struct strings texts = {0};
    for (size_t i = 0; i < given->count; i++)
        if (!find_equals(given->items[i]))
            APPEND(texts.items, texts.count, given->items[i]);
    bool set = !listed || !texts.count ||
               complain(session->reporter, WRONG_CALL,
                        "'--args-file' gives every argument; use '--arg N=TYPE' to replace one");
    for (size_t i = 0; i < json_array_size(listed); i++)
        APPEND(texts.items, texts.count, json_string_value(json_array_get(listed, i)));
    if (set && (listed || texts.count))
        set = set_all_arguments(session, texts);
    free(texts.items);
    return set;
}

static bool set_argument(struct session *session, const char *name, const char *text)
{
    uint32_t index;
    const char *end = scan_number(name, &index);
    const inf_type *type = parse_argument(session, text, name);
    return type && ((end && !*end ? inf_options_set_argument(session->options, index, type)
                                  : inf_options_set_named_argument(session->options, name, type)) ||
                    session_refuse(session));
}

static bool set_single_arguments(struct session *session)
{
    const struct strings *given = &session->call->values[FLAG_ARG];
    bool set = true;
    for (size_t i = 0; set && i < given->count; i++) {
        const char *equals = find_equals(given->items[i]);
        if (!equals)
            continue;
        char *name = format_text("%.*s", (int)(equals - given->items[i]), given->items[i]);
        set = set_argument(session, name, equals + 1);
        free(name);
    }
    return set;
}

/* sizes ::= name `=` digits (`,` name `=` digits)* */
static bool set_listed_sizes(struct session *session, const char *list)
{
    for (const char *item = list;;) {
        item += strspn(item, " ");
        const char *equals = find_equals(item);
        char *end = NULL;
        errno = 0;
        int64_t value =
            equals && isdigit((unsigned char)equals[1]) ? strtoll(equals + 1, &end, 10) : 0;
        if (!end || errno || equals == item || (*end && *end != ','))
            return complain(session->reporter, WRONG_CALL,
                            "'--size' takes names and sizes, as in 'b=8,t=128', not '%s'", list);
        char *name = format_text("%.*s", (int)(equals - item), item);
        bool set = inf_options_set_size(session->options, name, value) || session_refuse(session);
        free(name);
        if (!set || !*end)
            return set;
        item = end + 1;
    }
}

static bool set_sizes(struct session *session)
{
    const struct strings *lists = &session->call->values[FLAG_SIZE];
    for (size_t i = 0; i < lists->count; i++)
        if (!set_listed_sizes(session, lists->items[i]))
            return false;
    return true;
}

static bool set_entry_and_assumptions(struct session *session)
{
    const char *entry = call_value(session->call, FLAG_ENTRY);
    if (entry && !inf_options_set_entry(session->options, entry))
        return session_refuse(session);
    const struct strings *facts = &session->call->values[FLAG_ASSUME];
    for (size_t i = 0; i < facts->count; i++)
        if (!inf_options_assume(session->options, facts->items[i]))
            return session_refuse(session);
    return true;
}

static bool find_targets(struct session *session)
{
    const struct strings *names = &session->call->values[FLAG_TARGET];
    session->targets = allocate(names->count, sizeof(const inf_target *));
    for (size_t i = 0; i < names->count; i++) {
        session->targets[i] = inf_context_find_target(session->context, names->items[i]);
        if (!session->targets[i])
            return session_refuse(session);
    }
    return true;
}

inf_unchecked unchecked_policy(flag_set flags)
{
    return flags & FLAG(STRICT)         ? INF_UNCHECKED_ERROR
           : flags & FLAG(UNREGISTERED) ? INF_UNCHECKED_ALLOW
                                        : INF_UNCHECKED_WARN;
}

bool session_open(struct session *session, const struct call *call, struct output *out,
                  struct reporter *reporter)
{
    *session = (struct session){.call = call, .out = out, .reporter = reporter};
    session->context = must_have(inf_context_create());
    inf_context_set_caching(session->context, !(call->flags & FLAG(NO_CACHE)));
    session->options = must_have(inf_options_create(session->context));
    inf_options_set_unchecked(session->options, unchecked_policy(call->flags));
    return load_dialects(session) && set_ordered_arguments(session) &&
           set_single_arguments(session) && set_sizes(session) &&
           set_entry_and_assumptions(session) && find_targets(session);
}

void session_close(struct session *session)
{
    free(session->targets);
    inf_options_destroy(session->options);
    inf_context_destroy(session->context);
}

void run_on_file(const struct call *call, struct output *out, struct reporter *reporter,
                 const char *path, module_action *act)
{
    struct session session;
    if (session_open(&session, call, out, reporter))
        session_read(&session, path, act);
    session_close(&session);
}
