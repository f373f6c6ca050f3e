/* type_printer.c - writing types. */
#include "type_syntax/builtin_printer.h"

void print_dimension(struct printer *printer, inf_size size)
{
    if (size_is_constant(size)) {
        write_integer(printer->out, size);
    } else if (size == INF_DYNAMIC) {
        write_char(printer->out, '?');
    } else {
        write_char(printer->out, '{');
        print_size(printer->context, printer->out, size);
        write_char(printer->out, '}');
    }
}

void print_dimensions(struct printer *printer, bool trailing_x, int32_t rank, const inf_size *sizes)
{
    if (rank == UNRANKED)
        write_string(printer->out, trailing_x ? "*x" : "*");
    for (int32_t i = 0; i < rank; i++) {
        print_dimension(printer, sizes[i]);
        if (trailing_x || i + 1 < rank)
            write_char(printer->out, 'x');
    }
}

static void print_type_list(struct printer *printer, const inf_type *const *types, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (i)
            write_string(printer->out, ", ");
        print_type(printer, types[i]);
    }
}

static void print_enclosed(struct printer *printer, const char *open, const inf_type *const *types,
                           size_t count, const char *close)
{
    write_string(printer->out, open);
    print_type_list(printer, types, count);
    write_string(printer->out, close);
}

void print_result_types(struct printer *printer, const inf_type *const *types, size_t count)
{
    if (count == 1 && types[0]->kind != TYPE_FUNCTION)
        print_type(printer, types[0]);
    else
        print_enclosed(printer, "(", types, count, ")");
}

static void print_vector(struct printer *printer, const inf_type *vector)
{
    write_string(printer->out, "vector<");
    for (int32_t i = 0; i < vector->rank; i++) {
        bool scalable = i < 64 && vector->scalable >> i & 1;
        write_string(printer->out, scalable ? "[" : "");
        print_dimension(printer, vector->sizes[i]);
        write_string(printer->out, scalable ? "]x" : "x");
    }
    print_enclosed(printer, "", &vector->element, 1, ">");
}

static void print_tensor_or_memref(struct printer *printer, const inf_type *type)
{
    write_string(printer->out, type->kind == TYPE_TENSOR ? "tensor<" : "memref<");
    print_dimensions(printer, true, type->rank, type->sizes);
    print_type(printer, type->element);
    if (type->encoding) {
        write_string(printer->out, ", ");
        print_attribute(printer, type->encoding);
    }
    if (type->memory_space) {
        write_string(printer->out, ", ");
        print_attribute_briefly(printer, type->memory_space);
    }
    write_char(printer->out, '>');
}

void print_type_definition(struct printer *printer, const inf_type *type)
{
    static const char *const integer_prefixes[] = {
        [SIGNLESS] = "i", [SIGNED] = "si", [UNSIGNED] = "ui"};
    struct writer *out = printer->out;
    switch ((enum type_kind)type->kind) {
    case TYPE_UNKNOWN:
        write_string(out, type->is_any ? "!infimum.any" : "!infimum.unknown");
        break;
    case TYPE_INTEGER:
        write_string(out, integer_prefixes[type->signedness]);
        write_unsigned(out, type->width);
        break;
    case TYPE_INDEX:
        write_string(out, "index");
        break;
    case TYPE_FLOAT:
        write_string(out, float_format_name(type->format));
        break;
    case TYPE_NONE:
        write_string(out, "none");
        break;
    case TYPE_COMPLEX:
        print_enclosed(printer, "complex<", &type->element, 1, ">");
        break;
    case TYPE_TENSOR:
    case TYPE_MEMREF:
        print_tensor_or_memref(printer, type);
        break;
    case TYPE_VECTOR:
        print_vector(printer, type);
        break;
    case TYPE_TUPLE:
        print_enclosed(printer, "tuple<", type->members, type->count, ">");
        break;
    case TYPE_FUNCTION:
        print_enclosed(printer, "(", type->members, type->input_count, ") -> ");
        print_result_types(printer, type->members + type->input_count,
                           type->count - type->input_count);
        break;
    case TYPE_DIALECT:
        print_loaded(printer, type, NULL);
        break;
    case TYPE_OPAQUE:
        print_extended(out, '!', type->dialect, name_span(type->body));
        break;
    }
}

static void print_uncached_type(struct printer *printer, const inf_type *type)
{
    if (printer->out->failed)
        return;
    if (type->contents & (CONTAINS_ALIASED | CONTAINS_RESOURCE) || type->weight > HEAVIEST_CACHED) {
        if (!print_type_alias(printer, type))
            print_type_definition(printer, type);
        return;
    }
    struct capture capture;
    capture_begin(printer, &capture);
    print_type_definition(printer, type);
    capture_spelling(printer, &capture, &type->spelling);
}

void print_type(struct printer *printer, const inf_type *type)
{
    if (type->spelling.length)
        write_bytes(printer->out, type->spelling.start, type->spelling.length);
    else
        print_uncached_type(printer, type);
}
