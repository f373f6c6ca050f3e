/* attribute_printer.c - writing attributes and locations. */
#include "type_syntax/builtin_printer.h"
#include "type_syntax/literal.h"

enum { LARGEST_CACHED_DATA = 128 };

/* When an attribute's `: type` is written. */
enum suffix { SUFFIX_ALWAYS, SUFFIX_UNLESS_DEFAULT, SUFFIX_NEVER };

static void print_bare_location(struct printer *printer, const inf_attr *location);

static void print_inner_location(struct printer *printer, const inf_attr *location)
{
    if (!printer->out->failed && !print_attribute_alias(printer, location))
        print_bare_location(printer, location);
}

static void print_file_location(struct writer *out, const inf_attr *location)
{
    enum { LINE, COLUMN, END_LINE, END_COLUMN };
    const uint32_t *range = (const void *)location->data.start;
    print_string(out, name_span(location->name));
    write_char(out, ':');
    write_unsigned(out, range[LINE]);
    write_char(out, ':');
    write_unsigned(out, range[COLUMN]);
    if (range[END_LINE] == range[LINE] && range[END_COLUMN] == range[COLUMN])
        return;
    write_string(out, " to ");
    if (range[END_LINE] != range[LINE])
        write_unsigned(out, range[END_LINE]);
    write_char(out, ':');
    write_unsigned(out, range[END_COLUMN]);
}

static void print_fused_location(struct printer *printer, const inf_attr *location)
{
    write_string(printer->out, "fused");
    if (location->items[0]) {
        write_char(printer->out, '<');
        print_attribute(printer, location->items[0]);
        write_char(printer->out, '>');
    }
    write_char(printer->out, '[');
    for (uint32_t i = 1; i < location->count; i++) {
        if (i > 1)
            write_string(printer->out, ", ");
        print_inner_location(printer, location->items[i]);
    }
    write_char(printer->out, ']');
}

static void print_bare_location(struct printer *printer, const inf_attr *location)
{
    struct writer *out = printer->out;
    if (location->kind != ATTR_LOCATION) {
        print_attribute(printer, location);
        return;
    }
    switch ((enum location_kind)location->variant) {
    case LOCATION_UNKNOWN:
        write_string(out, "unknown");
        break;
    case LOCATION_FILE:
        print_file_location(out, location);
        break;
    case LOCATION_NAME:
        print_string(out, name_span(location->name));
        if (location->count) {
            write_char(out, '(');
            print_inner_location(printer, location->items[0]);
            write_char(out, ')');
        }
        break;
    case LOCATION_CALL_SITE:
        write_string(out, "callsite(");
        print_inner_location(printer, location->items[0]);
        write_string(out, " at ");
        print_inner_location(printer, location->items[1]);
        write_char(out, ')');
        break;
    case LOCATION_FUSED:
        print_fused_location(printer, location);
        break;
    }
}

void print_location(struct printer *printer, const inf_attr *location)
{
    write_string(printer->out, "loc(");
    allow_deferred_aliases(printer, true);
    print_inner_location(printer, location);
    allow_deferred_aliases(printer, false);
    write_char(printer->out, ')');
}

void print_location_inline(struct printer *printer, const inf_attr *location)
{
    write_string(printer->out, "loc(");
    print_bare_location(printer, location);
    write_char(printer->out, ')');
}

static void print_array(struct printer *printer, const inf_attr *array)
{
    write_char(printer->out, '[');
    for (uint32_t i = 0; i < array->count; i++) {
        if (i)
            write_string(printer->out, ", ");
        if (array->items[i])
            print_attribute_briefly(printer, array->items[i]);
    }
    write_char(printer->out, ']');
}

void print_named_attribute(struct printer *printer, struct named_attr entry)
{
    print_identifier_or_string(printer->out, name_span(entry.name));
    if (entry.value->kind == ATTR_UNIT)
        return;
    write_string(printer->out, " = ");
    print_attribute(printer, entry.value);
}

static void print_entries(struct printer *printer, const inf_attr *dictionary)
{
    write_char(printer->out, '{');
    for (uint32_t i = 0; i < dictionary_count(dictionary); i++) {
        if (i)
            write_string(printer->out, ", ");
        print_named_attribute(printer, dictionary_entry(dictionary, i));
    }
    write_char(printer->out, '}');
}

static void print_symbol_reference(struct writer *out, const inf_attr *reference)
{
    print_symbol_name(out, reference->name);
    for (uint32_t i = 0; i < reference->count; i++) {
        write_string(out, "::");
        print_symbol_name(out, reference->items[i]->name);
    }
}

static void print_strided(struct printer *printer, const inf_attr *layout)
{
    const inf_size *sizes = strided_sizes(layout), offset = sizes[layout->integer];
    write_string(printer->out, "strided<[");
    for (int64_t i = 0; i < layout->integer; i++) {
        if (i)
            write_string(printer->out, ", ");
        print_dimension(printer, sizes[i]);
    }
    write_char(printer->out, ']');
    if (offset != 0) {
        write_string(printer->out, ", offset: ");
        print_dimension(printer, offset);
    }
    write_char(printer->out, '>');
}

static void print_distinct(struct printer *printer, const inf_attr *distinct)
{
    write_string(printer->out, "distinct[");
    write_unsigned(printer->out, distinct_number(printer, distinct));
    write_string(printer->out, "]<");
    if (distinct->items[0]->kind != ATTR_UNIT)
        print_attribute(printer, distinct->items[0]);
    write_char(printer->out, '>');
}

/* All but the `: type`. */
static void print_body(struct printer *printer, const inf_attr *attr)
{
    struct writer *out = printer->out;
    switch ((enum attr_kind)attr->kind) {
    case ATTR_UNIT:
        write_string(out, "unit");
        break;
    case ATTR_INTEGER:
    case ATTR_FLOAT:
        if (attr->type->kind == TYPE_DIALECT && attr->type->width == 1)
            write_string(out, attr->integer ? "true" : "false");
        else
            print_number(printer, attr);
        break;
    case ATTR_STRING:
        print_string(out, name_span(attr->name));
        break;
    case ATTR_TYPE:
        print_type(printer, attr->type);
        break;
    case ATTR_ARRAY:
        print_array(printer, attr);
        break;
    case ATTR_DICTIONARY:
        print_entries(printer, attr);
        break;
    case ATTR_SYMBOL:
        print_symbol_reference(out, attr);
        break;
    case ATTR_DENSE_ARRAY:
        print_dense_array(printer, attr);
        break;
    case ATTR_DENSE:
    case ATTR_SPARSE:
    case ATTR_RESOURCE:
        print_elements(printer, attr);
        break;
    case ATTR_STRIDED:
        print_strided(printer, attr);
        break;
    case ATTR_AFFINE_EXPRESSION:
        print_affine_expression(printer, attr, NULL, NULL);
        break;
    case ATTR_AFFINE_MAP:
    case ATTR_INTEGER_SET:
        write_string(out, attr->kind == ATTR_AFFINE_MAP ? "affine_map<" : "affine_set<");
        print_affine_body(printer, attr);
        write_char(out, '>');
        break;
    case ATTR_DISTINCT:
        print_distinct(printer, attr);
        break;
    case ATTR_LOCATION:
        print_location_inline(printer, attr);
        break;
    case ATTR_DIALECT:
        print_loaded(printer, NULL, attr);
        break;
    case ATTR_OPAQUE:
        print_extended(out, '#', attr->name, attr->data);
        break;
    }
}

/* Every float is cached, since its spelling decides whether its type may be left out. */
static bool is_worth_caching(const inf_attr *attr)
{
    bool costly = attr->kind == ATTR_DIALECT || attr->kind == ATTR_ARRAY ||
                  attr->kind == ATTR_DENSE || attr->kind == ATTR_DENSE_ARRAY;
    return attr->kind == ATTR_FLOAT ||
           (costly && !(attr->contents & (CONTAINS_ALIASED | CONTAINS_RESOURCE)) &&
            !attr->borrowed && attr->weight <= HEAVIEST_CACHED &&
            attr->data.length <= LARGEST_CACHED_DATA);
}

static bool needs_type(const inf_attr *attr, enum suffix suffix)
{
    const inf_type *type = attr->type;
    if (!type || suffix == SUFFIX_NEVER || attr->kind == ATTR_TYPE ||
        attr->kind == ATTR_DENSE_ARRAY)
        return false;
    if (attr->kind == ATTR_INTEGER && type->kind == TYPE_INTEGER && type->signedness == SIGNLESS)
        return type->width != 1 && (suffix == SUFFIX_ALWAYS || type->width != 64);
    if (attr->kind == ATTR_FLOAT && type->kind == TYPE_FLOAT && type->format == FLOAT_F64)
        return suffix == SUFFIX_ALWAYS ||
               (attr->spelling.length > 1 && attr->spelling.start[1] == 'x');
    return type->kind != TYPE_NONE;
}

static void print_with_suffix(struct printer *printer, const inf_attr *attr, enum suffix suffix)
{
    if (attr->spelling.length) {
        write_span(printer->out, attr->spelling);
    } else if (is_worth_caching(attr)) {
        struct capture capture;
        capture_begin(printer, &capture);
        print_body(printer, attr);
        capture_spelling(printer, &capture, &attr->spelling);
    } else if (!printer->out->failed) {
        print_body(printer, attr);
    }
    if (needs_type(attr, suffix)) {
        write_string(printer->out, " : ");
        print_type(printer, attr->type);
    }
}

static void print_alias_or_attribute(struct printer *printer, const inf_attr *attr,
                                     enum suffix suffix)
{
    if (!print_attribute_alias(printer, attr))
        print_with_suffix(printer, attr, suffix);
}

void print_attribute_definition(struct printer *printer, const inf_attr *attr)
{
    print_with_suffix(printer, attr, SUFFIX_ALWAYS);
}

void print_attribute(struct printer *printer, const inf_attr *attr)
{
    print_alias_or_attribute(printer, attr, SUFFIX_ALWAYS);
}

void print_attribute_briefly(struct printer *printer, const inf_attr *attr)
{
    print_alias_or_attribute(printer, attr, SUFFIX_UNLESS_DEFAULT);
}

void print_attribute_without_type(struct printer *printer, const inf_attr *attr)
{
    print_alias_or_attribute(printer, attr, SUFFIX_NEVER);
}
