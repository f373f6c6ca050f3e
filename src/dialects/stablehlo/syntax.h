/* syntax.h - the parts of StableHLO's syntax that a format cannot say. */
#ifndef DIALECTS_STABLEHLO_SYNTAX_H
#define DIALECTS_STABLEHLO_SYNTAX_H

#include "dialects/prelude/directives.h"

/* In type_syntax.c: an op's types in short. The first three read a function type as well. */
extern const struct directive stablehlo_one_type, stablehlo_complex_type, stablehlo_select_types,
    stablehlo_tuple_type, stablehlo_pairwise;

/* In attribute_syntax.c. */
extern const struct directive stablehlo_fields, stablehlo_bounds, stablehlo_ranges,
    stablehlo_float_format, stablehlo_contraction, stablehlo_accuracy;

/* In convolution_syntax.c. */
extern const struct directive stablehlo_layouts, stablehlo_window;

/* In op_syntax.c: the whole syntax of three ops. */
extern const struct directive stablehlo_constant, stablehlo_reduce, stablehlo_while;

/* A list is a dense array, or in MHLO a tensor. The first makes the kind that the member takes; the
 * second says whether it would make this one, and whether that is short enough to be printed. */
const inf_attr *list_attribute(inf_context *ctx, const struct member *member, uint32_t width,
                               const struct integer_list *list);
bool is_plain_list(const inf_attr *list);

/* `[1, 2]`, or `[true, false]`. */
void print_integers(struct writer *out, const inf_attr *list);

/* `name = value, ...` for the members of an attribute, in any order and perhaps with a last comma.
 * The printer leaves out those that are at their defaults. */
bool parse_fields(struct parser *parser, const struct definition *definition,
                  const inf_attr **parameters);
void print_fields(struct printer *printer, const struct definition *definition,
                  const inf_attr *const *parameters);

/* The dialect attribute that an op's directive has as its first argument. */
const struct definition *first_argument_kind(const struct directive_call *call);

/* Gives the op's operands and results the types of a function type, which was read at `at`. The
 * operands must have been read. A NULL type is passed on. */
bool assign_signature(struct parser *parser, struct op_draft *draft, const inf_type *type,
                      const char *at);

#endif
