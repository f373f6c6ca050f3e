/* literal.h - numbers, elements and dense arrays as text.
 *
 * The parsers report what is wrong and return NULL. Given a NULL type, they read it from a
 * `: type` that follows the literal.
 */
#ifndef TYPE_SYNTAX_LITERAL_H
#define TYPE_SYNTAX_LITERAL_H

#include "type_syntax/parser.h"
#include "type_syntax/printer.h"

/* At `-` or a digit. With no type at all, an integer is an i64 and a float an f64. */
const inf_attr *parse_number_attribute(struct parser *parser, const inf_type *type);

/* At `dense`, `sparse` or `dense_resource`. */
const inf_attr *parse_elements_attribute(struct parser *parser, const inf_type *type);

/* Reports at `start` the types of indices, with a rank of at least 1, and of values, that do not
 * make sparse elements of `type`. */
bool check_sparse_shapes(struct parser *parser, const char *start, const inf_type *type,
                         const inf_type *indices, const inf_type *values);

/* Whether a dense array can hold it. */
bool is_array_element(const inf_type *type);

/* At `array`. */
const inf_attr *parse_dense_array(struct parser *parser);

/* `1, 2, 3` or nothing, with no brackets. */
const inf_attr *parse_dense_array_items(struct parser *parser, const inf_type *element);

/* The bare literal of an integer or float attribute; `true` or `false` for a signless i1. */
void print_number(struct printer *printer, const inf_attr *attr);

/* A dense, sparse or resource attribute, without its type. */
void print_elements(struct printer *printer, const inf_attr *attr);

/* Streams the raw form of dense numbers, which types/elements.h describes. */
void write_raw_elements(inf_context *ctx, const inf_attr *dense, struct writer *out);

void print_dense_array(struct printer *printer, const inf_attr *attr);
void print_dense_array_items(struct printer *printer, const inf_attr *attr);

#endif
