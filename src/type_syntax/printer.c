/* printer.c - writing strings, names and dialects' text; and collecting what is written. */
#include "type_syntax/builtin_printer.h"
#include "type_syntax/scanner.h"

enum { LONGEST_BEGINNING = 200, HEAVIEST_TYPE_SHOWN = 256 };

static void write_escape(struct writer *out, unsigned char byte)
{
    static const char digits[] = "0123456789ABCDEF";
    write_bytes(out, (const char[]){'\\', digits[byte / 16], digits[byte % 16]}, 3);
}

void print_string(struct writer *out, struct span text)
{
    write_char(out, '"');
    size_t written = 0;
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.start[i];
        if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\')
            continue;
        write_span(out, span_between(text.start + written, text.start + i));
        written = i + 1;
        if (byte == '\\')
            write_string(out, "\\\\");
        else
            write_escape(out, byte);
    }
    if (written < text.length)
        write_bytes(out, text.start + written, text.length - written);
    write_char(out, '"');
}

void print_identifier_or_string(struct writer *out, struct span text)
{
    bool bare = text.length && char_starts_identifier(*text.start);
    for (size_t i = 1; bare && i < text.length; i++)
        bare = char_continues_identifier(text.start[i]);
    if (bare)
        write_span(out, text);
    else
        print_string(out, text);
}

void print_symbol_name(struct writer *out, const struct name *name)
{
    write_char(out, '@');
    print_identifier_or_string(out, name_span(name));
}

void capture_begin(struct printer *printer, struct capture *capture)
{
    *capture = (struct capture){.text.heap = &printer->context->heap,
                                .out = printer->out,
                                .exact_choices = printer->exact_choices};
    printer->out = &capture->text;
}

struct span capture_end(struct printer *printer, struct capture *capture)
{
    printer->out = capture->out;
    printer->out->failed |= capture->text.failed;
    return (struct span){writer_string(&capture->text),
                         capture->text.failed ? 0 : capture->text.length};
}

void capture_spelling(struct printer *printer, struct capture *capture, const struct span *spelling)
{
    struct span text = capture_end(printer, capture);
    write_span(printer->out, text);
    if (printer->exact_choices == capture->exact_choices) {
        text.start = arena_string(&printer->context->arena, text.start, text.length);
        if (text.start)
            *(struct span *)spelling = text;
        else
            printer->out->failed = true;
    }
    writer_release(&capture->text);
}

/* pretty-text ::= letter (letter | digit | `.` | `_`)* (`<` any-text `>`)? */
static bool is_pretty(struct span text)
{
    if (!text.length || !char_is_letter(*text.start))
        return false;
    size_t i = 1;
    while (i < text.length && char_continues_identifier(text.start[i]) && text.start[i] != '$')
        i++;
    return i == text.length || (text.start[i] == '<' && text.start[text.length - 1] == '>');
}

/* The bytes of the control character that starts `text`, or zero. Tabs and newlines are let by. */
static size_t control_length(struct span text)
{
    unsigned char byte = (unsigned char)*text.start;
    if (byte == 0xC2)
        return text.length > 1 && (text.start[1] & 0xE0) == 0x80 ? 2 : 0;
    return (byte < ' ' && byte != '\t' && byte != '\n') || byte == 0x7F;
}

/* A dialect's text may have come from anywhere, so its control characters are escaped. That keeps
 * the meaning of a string; outside one, only a carriage return has a meaning, that of a newline. */
static void write_dialect_text(struct writer *out, struct span text)
{
    const char *written = text.start, *end = text.start + text.length;
    bool in_string = false;
    for (const char *at = written; at < end;) {
        size_t length = control_length(span_between(at, end));
        if (!length) {
            in_string ^= *at == '"';
            at +=
                in_string && *at == '\\' && at + 1 < end && (at[1] == '"' || at[1] == '\\') ? 2 : 1;
            continue;
        }
        write_span(out, span_between(written, at));
        for (written = at + length; at < written; at++)
            if (*at == '\r' && !in_string)
                write_char(out, '\n');
            else
                write_escape(out, (unsigned char)*at);
    }
    write_span(out, span_between(written, end));
}

void print_extended(struct writer *out, char sigil, const struct name *dialect, struct span text)
{
    bool pretty = is_pretty(text);
    write_char(out, sigil);
    write_span(out, name_span(dialect));
    write_char(out, pretty ? '.' : '<');
    write_dialect_text(out, text);
    if (!pretty)
        write_char(out, '>');
}

void print_loaded(struct printer *printer, const inf_type *type, const inf_attr *attr)
{
    const struct type_definition *definition = type ? type->definition : attr->definition;
    struct capture capture;
    capture_begin(printer, &capture);
    write_span(printer->out, name_span(definition->mnemonic));
    if (type)
        printer->context->hooks->print_type(printer, type);
    else
        printer->context->hooks->print_attr(printer, attr);
    struct span text = capture_end(printer, &capture);
    print_extended(printer->out, type ? '!' : '#', definition->dialect, text);
    writer_release(&capture.text);
}

/* Releases the printer and its writer. */
static const char *keep_text(struct printer *printer)
{
    struct writer *out = printer->out;
    const struct name *text =
        out->failed ? NULL : name_get(printer->context, (struct span){out->bytes, out->length});
    printer_release(printer);
    writer_release(out);
    return text ? text->text : "...";
}

const char *whole_type_text(inf_context *ctx, const inf_type *type)
{
    if (type && type->spelling.length)
        return type->spelling.start;
    struct writer out = {.heap = &ctx->heap, .failed = !type};
    struct printer printer = {.context = ctx, .out = &out};
    if (type)
        print_type(&printer, type);
    return keep_text(&printer);
}

/* A sink that stops the printing once its writer has enough. */
static bool take_beginning(void *user, const char *bytes, size_t length)
{
    struct writer *beginning = user;
    size_t room = LONGEST_BEGINNING - beginning->length;
    write_bytes(beginning, bytes, length < room ? length : room);
    if (length > room)
        write_string(beginning, "...");
    return length <= room;
}

/* Of the type, or else of the attribute. */
static const char *beginning_of(inf_context *ctx, const inf_type *type, const inf_attr *attr)
{
    struct writer beginning = {.heap = &ctx->heap, .failed = !type && !attr};
    struct writer out = {.heap = &ctx->heap, .sink = take_beginning, .user = &beginning};
    struct printer printer = {.context = ctx, .out = &out, .verbatim_weights = true};
    if (type)
        print_type(&printer, type);
    else if (attr)
        print_attribute(&printer, attr);
    writer_flush(&out);
    writer_release(&out);
    printer.out = &beginning;
    return keep_text(&printer);
}

const char *type_text(inf_context *ctx, const inf_type *type)
{
    return type && type->weight > HEAVIEST_TYPE_SHOWN ? beginning_of(ctx, type, NULL)
                                                      : whole_type_text(ctx, type);
}

const char *attr_text(inf_context *ctx, const inf_attr *attr)
{
    return beginning_of(ctx, NULL, attr);
}
