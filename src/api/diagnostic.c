/* diagnostic.c - reading a context's diagnostics. */
#include "api/api.h"
#include "base/limits.h"

#define OUT_OF_MEMORY "ran out of memory"
#define CANCELLED "the work was cancelled"

/* One of these stands after the last recorded diagnostic of a context whose heap is exhausted. */
static const inf_diagnostic out_of_memory = {INF_ERROR, E_MEMORY, .message = OUT_OF_MEMORY};
static const inf_diagnostic cancelled = {INF_ERROR, E_CANCELLED, .message = CANCELLED};

size_t inf_context_diagnostic_count(const inf_context *ctx)
{
    return (size_t)ctx->diagnostics.list.count + ctx->heap.exhausted;
}

const inf_diagnostic *inf_context_diagnostic(const inf_context *ctx, size_t index)
{
    if (index < ctx->diagnostics.list.count)
        return ctx->diagnostics.list.items[index];
    if (index >= inf_context_diagnostic_count(ctx))
        return NULL;
    return ctx->heap.cancelled ? &cancelled : &out_of_memory;
}

size_t inf_context_error_count(const inf_context *ctx)
{
    return (size_t)ctx->diagnostics.error_count + ctx->heap.exhausted;
}

static size_t past_limit(uint32_t count)
{
    return count > LIMIT_ERRORS ? count - LIMIT_ERRORS : 0;
}

size_t inf_context_dropped_count(const inf_context *ctx)
{
    return past_limit(ctx->diagnostics.error_count) + past_limit(ctx->diagnostics.warning_count);
}

void inf_context_clear_diagnostics(inf_context *ctx)
{
    diagnostics_release(&ctx->diagnostics);
}

inf_severity inf_diagnostic_severity(const inf_diagnostic *diagnostic)
{
    return diagnostic->severity;
}

const char *inf_diagnostic_code(const inf_diagnostic *diagnostic)
{
    return code_spelling(diagnostic->code);
}

const char *inf_diagnostic_message(const inf_diagnostic *diagnostic)
{
    return diagnostic->message;
}

const char *inf_diagnostic_file(const inf_diagnostic *diagnostic)
{
    return diagnostic->file;
}

uint32_t inf_diagnostic_line(const inf_diagnostic *diagnostic)
{
    return diagnostic->position.line;
}

uint32_t inf_diagnostic_column(const inf_diagnostic *diagnostic)
{
    return diagnostic->position.column;
}

uint32_t inf_diagnostic_width(const inf_diagnostic *diagnostic)
{
    return diagnostic->width;
}

const inf_diagnostic *inf_diagnostic_first_note(const inf_diagnostic *diagnostic)
{
    return diagnostic->first_note;
}

const inf_diagnostic *inf_diagnostic_next_note(const inf_diagnostic *note)
{
    return note->next_note;
}

bool inf_diagnostic_render(inf_context *ctx, const inf_diagnostic *diagnostic, unsigned flags,
                           inf_sink *sink, void *user)
{
    if (diagnostic == &out_of_memory || diagnostic == &cancelled) {
        const char *text = diagnostic == &cancelled
                               ? "infimum: error[cancelled]: " CANCELLED "\n"
                               : "infimum: error[out-of-memory]: " OUT_OF_MEMORY "\n";
        return sink(user, text, strlen(text));
    }
    struct writer out = {.heap = &ctx->heap};
    diagnostic_render(diagnostic, flags & INF_RENDER_COLOR, &out);
    bool written = !out.failed && sink(user, out.bytes, out.length);
    writer_release(&out);
    return written;
}
