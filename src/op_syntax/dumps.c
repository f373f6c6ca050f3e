/* dumps.c - finding the headers of a pass dump. */
#include "op_syntax/dumps.h"

struct header {
    const char *line, *end; /* without the line break */
    struct span pass;
};

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static const char *next_line(const char *line, const char *end)
{
    const char *newline = memchr(line, '\n', (size_t)(end - line));
    return newline ? newline + 1 : end;
}

/* header ::= `// -----// IR Dump ` pass ` //----- //` | `// *** IR Dump ` pass ` ***` */
static bool read_header(const char *line, struct header *header)
{
    static const struct {
        const char *opening, *closing;
    } forms[] = {{"// -----// IR Dump ", " //---"}, {"// *** IR Dump ", " ***"}};
    for (size_t i = 0; *line == '/' && i < COUNT_OF(forms); i++) {
        if (!starts_with(line, forms[i].opening))
            continue;
        const char *pass = line + strlen(forms[i].opening), *pass_end = pass;
        const char *end = pass + strcspn(pass, "\r\n");
        while (pass_end < end && !starts_with(pass_end, forms[i].closing))
            pass_end++;
        *header = (struct header){line, end, span_between(pass, pass_end)};
        return true;
    }
    return false;
}

/* The first line from `line` on that is a header, or else `end`. Counts those before it. */
static const char *find_header(const char *line, const char *end, uint32_t *line_count)
{
    for (struct header header; line < end && !read_header(line, &header); ++*line_count)
        line = next_line(line, end);
    return line;
}

bool has_dump_header(const struct source *source, uint32_t reach)
{
    const char *end = source->text + (reach < source->length ? reach : source->length);
    return find_header(source->text, end, &(uint32_t){0}) < end;
}

/* Whether the text has only aliases and comments, which then belong to the first part. */
static bool is_prologue(const char *line, const char *end)
{
    for (; line < end; line = next_line(line, end))
        if (!strchr("#!/\r\n", line[strspn(line, " \t")]))
            return false;
    return true;
}

struct source *next_dump_part(struct dump_cursor *cursor)
{
    struct source *file = cursor->file;
    const char *start = file->text + cursor->offset, *file_end = file->text + file->length;
    if (start == file_end)
        return NULL;
    uint32_t first_line = file->first_line + cursor->line_count;
    const char *end = find_header(start, file_end, &cursor->line_count);
    struct header header = {0};
    if (is_prologue(start, end) && read_header(end, &header)) {
        cursor->line_count++;
        end = find_header(next_line(end, file_end), file_end, &cursor->line_count);
    }
    cursor->offset = (uint32_t)(end - file->text);

    struct source *part = source_copy(file->heap, file->name, span_between(start, end));
    source_evict(file, cursor->offset);
    if (!part)
        return NULL;
    part->first_line = first_line;
    part->is_dump = true;
    if (header.line) {
        const char *copy = part->text + part->length - (end - header.line);
        part->dump_header = (struct span){copy, (size_t)(header.end - header.line)};
        part->dump_pass =
            (struct span){copy + (header.pass.start - header.line), header.pass.length};
    }
    return part;
}
