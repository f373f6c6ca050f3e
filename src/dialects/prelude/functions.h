/* functions.h - the C behind the prelude's `extern def`s, which functions.inf describes. */
#ifndef DIALECTS_PRELUDE_FUNCTIONS_H
#define DIALECTS_PRELUDE_FUNCTIONS_H

#include "interpreter/run.h"

/* The second column says whether the function is called with arguments that are unknown. Each of
 * them observes what it reads of a size; see interpreter/recorder.h. */
// clang-format off
#define PRELUDE_FUNCTIONS(F)                                                                       \
    F(floordiv, 0) F(ceildiv, 0) F(quotient, 0) F(mod, 0) F(remainder, 0) F(min, 0) F(max, 0)      \
    F(broadcast, 0) F(fresh, 0) F(between, 0) F(dynamic, 0) F(known, 1) F(surely, 1)               \
    F(unsigned, 0) F(dynamic_marker, 0) F(bit_and, 0) F(bit_or, 0) F(bit_xor, 0) F(power, 0)       \
    F(compare, 0) F(len, 1) F(range, 0) F(zip, 0) F(repeat, 0) F(flatten, 0) F(sum, 0)             \
    F(product, 0) F(all, 0) F(any, 0) F(find, 0) F(sorted, 0) F(distinct, 0) F(indices, 0)         \
    F(type, 1) F(shape, 0) F(rank, 0) F(element, 1) F(written_shape, 0) F(kind, 0)                 \
    F(attribute_kind, 0) F(width, 0) F(signedness, 0) F(encoding, 0) F(memory_space, 0)            \
    F(strides, 0) F(offset, 0) F(scalable, 0) F(members, 0) F(inputs_of, 0) F(results_of, 0)       \
    F(tensor, 1) F(vector, 0) F(memref, 0) F(tuple, 0) F(complex, 0) F(integer, 0)                 \
    F(with_element, 0) F(with_shape, 0) F(with_encoding, 0) F(compatible, 0)                       \
    F(compatible_ignoring, 0) F(meet, 0) F(join, 0) F(values, 0) F(written_layout, 0)              \
    F(is_written, 0) F(is_splat, 0) F(number, 0) F(attribute, 0) F(keys, 0) F(starts_with, 0)      \
    F(symbol_parts, 0) F(has_dialect_prefix, 0) F(dimension_count, 0) F(symbol_count, 0)           \
    F(expressions, 0) F(apply, 0) F(dimension_of, 0) F(arguments, 0) F(yields, 0) F(is_empty, 0)   \
    F(blocks, 0) F(ops, 0) F(regions_of, 0) F(parent, 0) F(op_name, 0) F(definer, 0)               \
    F(argument_owner, 0) F(has_trait, 0) F(lookup, 0) F(is_targeted, 0) F(as_solved, 0)            \
    F(followed_values, 0) F(divide, 0) F(floor, 0) F(ceil, 0) F(round, 0) F(fraction, 0)           \
    F(characters, 0) F(split, 0) F(held, 1) F(sequence, 1) F(refines, 0) F(sqrt, 0)
// clang-format on

#define DECLARE_FUNCTION(name, sees_unknown) inf_function builtin_##name;
PRELUDE_FUNCTIONS(DECLARE_FUNCTION)
#undef DECLARE_FUNCTION

/* A list whose items are all sizes; an item that is unknown becomes a `?`. Otherwise NULL. */
const inf_term *size_list(inf_rule *rule, const inf_term *list);

#endif
