/* rendering.c - diagnostics as a terminal shows them. */
#include "base/diagnostic.h"
#include "base/excerpt.h"

static void set_style(struct writer *out, bool color, const char *style)
{
    if (color)
        write_format(out, "\x1B[%sm", style);
}

static void render_heading(const inf_diagnostic *diagnostic, bool color, struct writer *out)
{
    static const struct {
        const char *label, *style;
    } severities[] = {
        [INF_ERROR] = {"error", "1;31"},
        [INF_WARNING] = {"warning", "1;35"},
        [INF_NOTE] = {"note", "1;36"},
    };
    bool is_note = diagnostic->severity == INF_NOTE;
    set_style(out, color, "1");
    if (diagnostic->file) {
        write_printable(out, span_of(diagnostic->file));
        write_format(out, ":%u:%u: ", diagnostic->position.line, diagnostic->position.column);
    } else if (!is_note) {
        write_string(out, "infimum: ");
    }
    set_style(out, color, severities[diagnostic->severity].style);
    write_string(out, severities[diagnostic->severity].label);
    if (!is_note)
        write_format(out, "[%s]", code_spelling(diagnostic->code));
    write_string(out, ": ");
    set_style(out, color, is_note ? "0" : "0;1");
    write_string(out, diagnostic->message);
    set_style(out, color, "0");
    write_char(out, '\n');
}

static void render_excerpt(const inf_diagnostic *diagnostic, bool color, struct writer *out)
{
    int gutter = 5;
    for (uint32_t line = diagnostic->position.line; line > 99999; line /= 10)
        gutter++;
    write_format(out, "%*u | %s\n", gutter, diagnostic->position.line, diagnostic->excerpt);
    write_format(out, "%*s | %*s", gutter, "", (int)diagnostic->caret, "");
    set_style(out, color, "1;32");
    write_char(out, '^');
    for (uint32_t i = 1; i < diagnostic->underline; i++)
        write_char(out, '~');
    set_style(out, color, "0");
    write_char(out, '\n');
}

void diagnostic_render(const inf_diagnostic *diagnostic, bool color, struct writer *out)
{
    render_heading(diagnostic, color, out);
    if (diagnostic->excerpt)
        render_excerpt(diagnostic, color, out);
    for (const inf_diagnostic *note = diagnostic->first_note; note; note = note->next_note)
        render_heading(note, color, out);
}
