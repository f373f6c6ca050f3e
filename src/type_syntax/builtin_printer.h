/* builtin_printer.h - what the printers of types, attributes and aliases share among themselves. */
#ifndef TYPE_SYNTAX_BUILTIN_PRINTER_H
#define TYPE_SYNTAX_BUILTIN_PRINTER_H

#include "type_syntax/printer.h"

/* Spellings are cached up to this weight, which keeps the cache linear in the input. */
enum { HEAVIEST_CACHED = 32 };

/* The type or attribute itself, even if it has an alias. */
void print_type_definition(struct printer *printer, const inf_type *type);
void print_attribute_definition(struct printer *printer, const inf_attr *attr);

/* Distinct attributes are numbered as they are first printed, around the reserved numbers. */
uint64_t distinct_number(struct printer *printer, const inf_attr *distinct);

/* Sends the printer's output to a buffer, from `capture_begin` until `capture_end`. */
struct capture {
    struct writer text, *out;
    uint32_t exact_choices; /* of the printer, when it began */
};

void capture_begin(struct printer *printer, struct capture *capture);

/* The text, which lasts until `capture->text` is released. */
struct span capture_end(struct printer *printer, struct capture *capture);

/* Ends the capture and writes its text. If every printer would have written the same, keeps it in
 * `spelling`, which is a cache inside a uniqued record. */
void capture_spelling(struct printer *printer, struct capture *capture,
                      const struct span *spelling);

/* `!dialect.text` if the text is simple enough, or else `!dialect<text>`. */
void print_extended(struct writer *out, char sigil, const struct name *dialect, struct span text);

/* Likewise for a loaded dialect. One of `type` and `attr` is NULL. */
void print_loaded(struct printer *printer, const inf_type *type, const inf_attr *attr);

#endif
