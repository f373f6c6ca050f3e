/* parts.c - passing a file through a session, whole or in parts. */
#include "cli/parts.h"

#include "cli/command.h"
#include "cli/session.h"
#include "cli/solution.h"
#include "cli/watch.h"

#include <stdlib.h>
#include <string.h>

#define MARKER "// -----"
#define DUMP_HEADER MARKER "// IR Dump "

const char *next_line(const char *line, const char *end)
{
    const char *newline = memchr(line, '\n', (size_t)(end - line));
    return newline ? newline + 1 : end;
}

/* One input on its way through a session. */
struct passage {
    struct session *session;
    module_action *act;
    inf_options *plain_options; /* with nothing given; made on first use */
    bool has_entry;             /* some part of the dump has */
};

static const char *entry_name(const struct call *call)
{
    const char *entry = call_value(call, FLAG_ENTRY);
    return entry ? entry + (*entry == '@') : "main";
}

struct entry_search {
    const char *name;
    bool is_found;
};

static void look_for_entry(void *user, const inf_op *scope)
{
    struct entry_search *search = user;
    search->is_found |= scope_name(scope) && strcmp(scope_name(scope), search->name) == 0;
}

static bool gives_anything(const struct call *call)
{
    return call->flags & SOLVING_FLAGS & ~FLAG(STRICT);
}

/* A pass that runs on each function dumps each apart, and what is given is for just one of them. */
static inf_options *options_for_part(struct passage *passage, inf_module *module)
{
    struct session *session = passage->session;
    struct entry_search search = {entry_name(session->call), false};
    visit_scopes(&(struct solution){.module = module},
                 (struct visitor){.op = look_for_entry, .user = &search});
    passage->has_entry |= search.is_found;
    if (search.is_found)
        return session->options;
    if (!passage->plain_options) {
        passage->plain_options = must_have(inf_options_create(session->context));
        inf_options_set_unchecked(passage->plain_options, unchecked_policy(session->call->flags));
    }
    return passage->plain_options;
}

/* A dump may have thousands of parts, so each has its say before the next is read. */
static bool act_on(void *user, inf_module *module)
{
    struct passage *passage = user;
    struct session *session = passage->session;
    inf_options *given = session->options;
    if (module && inf_module_dump_header(module)) {
        session->dump_part_count++;
        session->options = options_for_part(passage, module);
    }
    if (module)
        passage->act(session, module);
    session->options = given;
    inf_module_destroy(module);
    if (inf_context_is_exhausted(session->context))
        return false;
    if (session->dump_part_count && !(session->call->flags & FLAG(VERIFY)))
        report_all(session->reporter, session->context);
    return session->reporter->status != STATUS_CANNOT_RUN || !session->dump_part_count;
}

static void finish_passage(struct passage *passage)
{
    struct session *session = passage->session;
    if (passage->plain_options && !passage->has_entry && gives_anything(session->call))
        complain(session->reporter,
                 (struct complaint){.status = STATUS_INPUT_ERRORS, .code = "argument"},
                 "no part of the dump has a function @%s; name the entry with --entry",
                 entry_name(session->call));
    inf_options_destroy(passage->plain_options);
}

static unsigned parse_flags(const struct session *session)
{
    return session->call->flags & FLAG(LOCAL) ? INF_PARSE_REFUSE_UNKNOWN : 0;
}

void write_dump_header(struct session *session, const inf_module *module)
{
    const char *header = inf_module_dump_header(module);
    if (!header)
        return;
    output_escaped(session->out, header, FOR_TERMINAL);
    output_string(session->out, "\n");
}

static void read_part(struct session *session, struct part part, module_action *act)
{
    inf_context *ctx = session->context;
    struct passage passage = {.session = session, .act = act};
    inf_module_parse_parts(ctx, part.file, part.first_line, part.start,
                           (size_t)(part.end - part.start), parse_flags(session), act_on, &passage);
    finish_passage(&passage);

    const char *which = call_value(session->call, FLAG_VERIFY);
    if (which && !inf_context_is_exhausted(ctx))
        verify_diagnostics(session->reporter, ctx, part, strcmp(which, "only-expected") == 0);
    else
        report_all(session->reporter, ctx);
}

static void read_parts(struct session *session, const struct text *text, module_action *act)
{
    const struct call *call = session->call;
    bool marks_output = call->command->flags & FLAG(OUTPUT) && !(call->flags & FLAG(JSON));
    const char *end = text->bytes + text->length, *line = after_byte_order_mark(text->bytes);
    struct part part = {text->name, line, end, 1};
    for (uint32_t number = 1; call->flags & FLAG(SPLIT) && line < end; number++) {
        const char *next = next_line(line, end);
        if (after_prefix(line + strspn(line, " \t"), MARKER) && !after_prefix(line, DUMP_HEADER)) {
            part.end = line;
            read_part(session, part, act);
            if (inf_context_is_exhausted(session->context))
                return;
            if (marks_output)
                output_string(session->out, MARKER "\n");
            part = (struct part){text->name, next, end, number + 1};
        }
        line = next;
    }
    read_part(session, part, act);
}

/* What is found in a file that changes under the reader says nothing about any version of it. */
static void read_whole(struct session *session, const char *path, module_action *act)
{
    struct watch watch;
    watch_start(&watch, path, session->reporter);
    struct passage passage = {.session = session, .act = act};
    inf_module_parse_file_parts(session->context, path, parse_flags(session), act_on, &passage);
    finish_passage(&passage);
    if (watch_finish(&watch, session->reporter))
        report_all(session->reporter, session->context);
}

void session_read(struct session *session, const char *path, module_action *act)
{
    struct text text;
    if (!(session->call->flags & (FLAG(SPLIT) | FLAG(VERIFY)))) {
        read_whole(session, path, act);
    } else if (read_text(path, &text)) {
        read_parts(session, &text, act);
        free(text.bytes);
    } else {
        complain_unreadable(session->reporter, path);
    }
}
