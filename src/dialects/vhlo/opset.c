/* opset.c - the tables of VHLO's ops and blanks. */
#include "dialects/vhlo/opset.h"

#include "dialects/vhlo/vhlo.h"
#include "types/elements.h"

#define CONVOLUTION(padding)                                                                   \
    "batch_group_count feature_group_count input_batch_dimension input_feature_dimension "     \
    "input_spatial_dimensions kernel_input_feature_dimension kernel_output_feature_dimension " \
    "kernel_spatial_dimensions lhs_dilation output_batch_dimension output_feature_dimension "  \
    "output_spatial_dimensions " padding " precision_config rhs_dilation window_reversal "     \
    "window_strides"

#define GATHER(sizes)                                                       \
    "collapsed_slice_dims index_vector_dim indices_are_sorted offset_dims " \
    "+operand_batching_dims " sizes "start_index_map +start_indices_batching_dims"

static const struct versioned_op ops[] = {
    {"all_gather", "all_gather_dim channel_id replica_groups use_global_device_ids",
     .second = VERSION(1, 5), .was_single = true},
    {"all_reduce", "channel_id replica_groups use_global_device_ids", .second = VERSION(1, 5),
     .was_single = true},
    {"all_to_all", "channel_id concat_dimension replica_groups split_count split_dimension",
     .second = VERSION(1, 5), .was_single = true},
    {"async_done", "", .first = VERSION(1, 15)},
    {"async_start", "", .first = VERSION(1, 15)},
    {"batch_norm_grad", .fields = "epsilon feature_index"},
    {"batch_norm_inference", .fields = "epsilon feature_index"},
    {"batch_norm_training", .fields = "epsilon feature_index"},
    {"broadcast", .fields = "broadcast_sizes"},
    {"broadcast_in_dim", .fields = "broadcast_dimensions"},
    {"call", .fields = "callee"},
    {"cbrt", "+result_accuracy", .second = VERSION(1, 10)},
    {"cholesky", .fields = "lower"},
    {"collective_broadcast", "channel_id +has_dynamic_root replica_groups",
     .second = VERSION(1, 20), .was_single = true},
    {"collective_permute", .fields = "channel_id source_target_pairs"},
    {"collective_reduce", "channel_id has_dynamic_root replica_groups use_global_device_ids",
     .first = VERSION(1, 19)},
    {"compare", .fields = "compare_type comparison_direction"},
    {"composite", "composite_attributes decomposition name version", .second = VERSION(1, 14),
     .was_regionless = true},
    {"concatenate", .fields = "dimension"},
    {"constant", .fields = "value"},
    {"convolution", .fields = CONVOLUTION("padding")},
    {"cosine", "+result_accuracy", .second = VERSION(1, 10)},
    {"cross-replica-sum", .fields = "replica_groups"},
    {"custom_call",
     "api_version backend_config call_target_name called_computations has_side_effect "
     "operand_layouts output_operand_aliases result_layouts +result_tilings",
     .second = VERSION(1, 18)},
    {"dot", .fields = "precision_config"},
    {"dot_general",
     "+accumulation_type +allow_imprecise_accumulation lhs_batching_dimensions "
     "+lhs_component_count lhs_contracting_dimensions +lhs_precision_type "
     "+num_primitive_operations precision_config rhs_batching_dimensions +rhs_component_count "
     "rhs_contracting_dimensions +rhs_precision_type",
     .second = VERSION(1, 6)},
    {"dynamic_broadcast_in_dim",
     .fields = "broadcast_dimensions known_expanding_dimensions known_nonexpanding_dimensions"},
    {"dynamic_conv", CONVOLUTION("-padding"), .second = VERSION(0, 20)},
    {"dynamic_gather", GATHER(""), .second = VERSION(1, 1)},
    {"dynamic_iota", .fields = "iota_dimension"},
    {"dynamic_slice", .fields = "slice_sizes"},
    {"einsum", .fields = "einsum_config"},
    {"exponential", "+result_accuracy", .second = VERSION(1, 9)},
    {"exponential_minus_one", "+result_accuracy", .second = VERSION(1, 10)},
    {"fft", .fields = "fft_length fft_type"},
    {"func", .fields = "arg_attrs function_type res_attrs sym_name sym_visibility"},
    {"gather", GATHER("slice_sizes "), .second = VERSION(1, 1)},
    {"get_dimension_size", .fields = "dimension"},
    {"get_tuple_element", .fields = "index"},
    {"infeed", .fields = "infeed_config layout"},
    {"iota", .fields = "iota_dimension"},
    {"log", "+result_accuracy", .second = VERSION(1, 10)},
    {"log_plus_one", "+result_accuracy", .second = VERSION(1, 10)},
    {"logistic", "+result_accuracy", .second = VERSION(1, 10)},
    {"map", .fields = "dimensions"},
    {"outfeed", .fields = "outfeed_config"},
    {"pad", .fields = "edge_padding_high edge_padding_low interior_padding"},
    {"recv", "channel_id channel_type is_host_transfer +source_target_pairs",
     .second = VERSION(1, 12)},
    {"reduce", .fields = "dimensions"},
    {"reduce_precision", .fields = "exponent_bits mantissa_bits"},
    {"reduce_scatter",
     .fields = "channel_id replica_groups scatter_dimension use_global_device_ids"},
    {"reduce_window",
     .fields = "base_dilations padding window_dilations window_dimensions window_strides"},
    {"reverse", .fields = "dimensions"},
    {"rng", .fields = "rng_distribution"},
    {"rng_bit_generator", .fields = "rng_algorithm"},
    {"rsqrt", "+result_accuracy", .second = VERSION(1, 10)},
    {"scatter",
     "index_vector_dim indices_are_sorted +input_batching_dims inserted_window_dims "
     "scatter_dims_to_operand_dims +scatter_indices_batching_dims unique_indices "
     "update_window_dims",
     .second = VERSION(1, 1)},
    {"select_and_scatter", .fields = "padding window_dimensions window_strides"},
    {"send", "channel_id channel_type is_host_transfer +source_target_pairs",
     .second = VERSION(1, 12)},
    {"set_dimension_size", .fields = "dimension"},
    {"sine", "+result_accuracy", .second = VERSION(1, 10)},
    {"slice", .fields = "limit_indices start_indices strides"},
    {"sort", .fields = "dimension is_stable"},
    {"sqrt", "+result_accuracy", .second = VERSION(1, 10)},
    {"tan", "+result_accuracy", .second = VERSION(1, 10), .first = VERSION(1, 4)},
    {"tanh", "+result_accuracy", .second = VERSION(1, 10)},
    {"torch_index_select", .fields = "batch_dims dim"},
    {"transpose", .fields = "permutation"},
    {"triangular_solve", .fields = "left_side lower transpose_a unit_diagonal"},
    {"unary_einsum", .fields = "einsum_config"},
};

struct versioned_op versioned_op_named(struct span name)
{
    for (size_t i = 0; name.length && i < COUNT_OF(ops); i++)
        if (*ops[i].name == *name.start && span_is(name, ops[i].name))
            return ops[i];
    return (struct versioned_op){.fields = ""};
}

/* Fields */

static struct stored_field find_field(const struct definition *definition, struct span name)
{
    struct stored_field field = {name, .attribute = definition_member(definition, name)};
    if (field.attribute && field.attribute->role == ROLE_ATTRIBUTE)
        return field;
    struct span parameter = span_is(name, "channel_id")     ? span_of("handle")
                            : span_is(name, "channel_type") ? span_of("type")
                                                            : name;
    for (uint32_t i = 0; i < definition->member_count; i++) {
        field.attribute = &definition->members[i];
        if (field.attribute->role != ROLE_ATTRIBUTE)
            continue;
        const struct constraint *storage = constraint_storage(field.attribute->constraint);
        if (storage->kind == CONSTRAINT_DEFINED &&
            (field.parameter = definition_member(storage->definition, parameter)))
            return field;
    }
    return (struct stored_field){.name = name};
}

uint32_t list_fields(struct versioned_op row, const struct definition *definition,
                     struct stored_field fields[MOST_FIELDS])
{
    uint32_t count = 0;
    for (const char *at = row.fields; *at; at += *at == ' ') {
        unsigned only_in = *at == '-' ? 1 : *at == '+' ? 2 : 0;
        const char *start = at + (only_in != 0);
        at += strcspn(at, " ");
        fields[count] = find_field(definition, span_between(start, at));
        fields[count++].only_in = only_in;
    }
    return count;
}

/* Blanks, other than the defaults that definitions give */

#define NO_INTEGERS "dense<> : tensor<0xi64>"

/* A window's blank has one element, or two, for each of the window's dimensions. */
static const struct blank {
    const char *field, *spelling;
    unsigned per_dimension;
} blanks[] = {
    {"algorithm", "none", 0}, /* for each of its parameters */
    {"arg_attrs", "[]", 0},
    {"backend_config", "\"\"", 0},
    {"base_dilations", "1", 1},
    {"channel_handle", "0", 0},
    {"compare_type", "#stablehlo<comparison_type NOTYPE>", 0},
    {"has_dynamic_root", "false", 0},
    {"known_expanding_dimensions", NO_INTEGERS, 0},
    {"known_nonexpanding_dimensions", NO_INTEGERS, 0},
    {"layout", "[]", 0},
    {"lhs_dilation", "1", 1},
    {"operand_layouts", "[]", 0},
    {"padding", "0", 2},
    {"precision_config", "[#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]", 0},
    {"res_attrs", "[]", 0},
    {"result_accuracy",
     "#stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<DEFAULT>>", 0},
    {"result_layouts", "[]", 0},
    {"result_tilings", "[]", 0},
    {"rhs_dilation", "1", 1},
    {"source_target_pairs", NO_INTEGERS, 0},
    {"sym_visibility", "\"\"", 0},
    {"use_global_device_ids", "false", 0},
    {"version", "0", 0}, /* an i64, unlike the default */
    {"window_dilations", "1", 1},
    {"window_dimensions", NO_INTEGERS, 0},
    {"window_reversal", "false", 1},
    {"window_strides", "1", 1},
};

static bool is_optional(const struct stored_field *field)
{
    return !field->attribute || field->attribute->arity == ARITY_OPTIONAL;
}

static const struct blank *find_blank(const struct stored_field *field)
{
    struct span name = field->attribute ? name_span(field->attribute->name) : field->name;
    for (size_t i = 0; is_optional(field) && i < COUNT_OF(blanks); i++)
        if (*blanks[i].field == *name.start && span_is(name, blanks[i].field))
            return &blanks[i];
    return NULL;
}

const inf_attr *blank_of(inf_context *ctx, const struct stored_field *field, int64_t rank)
{
    const struct blank *blank = find_blank(field);
    if (!blank)
        return field->attribute ? field->attribute->fallback : NULL;
    const inf_attr *value = spelt_attribute(ctx, blank->spelling);
    if (!value || !blank->per_dimension)
        return value;
    const inf_type *type =
        type_tensor(ctx, (int32_t)blank->per_dimension, (inf_size[]){rank, 2}, value->type);
    return attr_dense_integers(ctx, type, &value->integer, rank != 0);
}

bool is_blank(inf_context *ctx, const struct stored_field *field, const inf_attr *stored)
{
    if (!is_optional(field))
        return false;
    if (stored->kind == ATTR_DICTIONARY && !stored->count && span_is(field->name, "backend_config"))
        return true;
    bool has_rows = stored->kind == ATTR_DENSE && stored->type->rank > 0;
    return stored == blank_of(ctx, field, has_rows ? stored->type->sizes[0] : 0) ||
           (field->attribute && stored == field->attribute->fallback);
}

bool is_flag(const struct stored_field *field)
{
    return span_is(field->name, "has_dynamic_root") ||
           span_is(field->name, "use_global_device_ids");
}

bool has_field_for(const struct stored_field *fields, uint32_t count, const struct name *name)
{
    for (uint32_t i = 0; i < count; i++)
        if (span_equals(fields[i].name, name_span(name)) ||
            (fields[i].attribute && fields[i].attribute->name == name))
            return true;
    return false;
}
