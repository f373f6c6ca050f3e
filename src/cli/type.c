/* type.c - `infimum type meet` and `infimum type join`. */
#include "cli/command.h"
#include "cli/session.h"

#include <stdlib.h>
#include <string.h>

static void write_combination(struct session *session, const char *operation,
                              const inf_type *const *types, size_t count)
{
    inf_context *ctx = session->context;
    const char *reason = NULL;
    const inf_type *type = (strcmp(operation, "meet") == 0 ? inf_type_meet : inf_type_join)(
        ctx, types, count, &reason);
    const char *text = type ? inf_type_text(ctx, type) : NULL;
    if (text) {
        output_escaped(session->out, text, FOR_TERMINAL);
        output_string(session->out, "\n");
    } else if (!inf_context_is_exhausted(ctx)) {
        complain(session->reporter,
                 (struct complaint){.status = STATUS_INPUT_ERRORS, .code = "type-conflict"},
                 "there is no %s: %s", operation, reason);
    }
    report_all(session->reporter, ctx);
}

static void combine_operands(struct session *session)
{
    const struct strings *operands = &session->call->operands;
    size_t count = operands->count - 1, parsed = 0;
    const inf_type **types = allocate(count, sizeof(const inf_type *));
    while (parsed < count &&
           (types[parsed] = inf_type_parse(session->context, operands->items[parsed + 1])))
        parsed++;
    if (parsed == count)
        write_combination(session, operands->items[0], types, count);
    else
        session_refuse(session);
    free(types);
}

void run_type(const struct call *call, struct output *out, struct reporter *reporter)
{
    const char *operation = call->operands.items[0];
    if (strcmp(operation, "meet") != 0 && strcmp(operation, "join") != 0) {
        complain(reporter, WRONG_CALL, "'type' takes meet or join, not '%s'", operation);
        return;
    }
    struct session session;
    if (session_open(&session, call, out, reporter))
        combine_operands(&session);
    session_close(&session);
}
