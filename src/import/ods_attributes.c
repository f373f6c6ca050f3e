/* ods_attributes.c - enums, attribute constraints, and a dialect's own types and attributes. */
#include "import/ods.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* What holds an attribute, a property or a parameter in C++. */
static const struct {
    const char *class, *constraint;
} holders[] = {
    {"Attribute", "Any"},
    {"TypedAttr", "Any"},
    {"UnitAttr", "unit"},
    {"BoolAttr", "bool"},
    {"StringAttr", "string"},
    {"TypeAttr", "type"},
    {"ArrayAttr", "[Any]"},
    {"DictionaryAttr", "dictionary"},
    {"FlatSymbolRefAttr", "symbol"},
    {"SymbolRefAttr", "symbol_path"},
    {"AffineMapAttr", "affine_map"},
    {"IntegerSetAttr", "integer_set"},
    {"IntegerAttr", "(Any where attribute_kind(self) == \"integer\")"},
    {"FloatAttr", "(Any where attribute_kind(self) == \"float\")"},
    {"ElementsAttr", "Elements"},
    {"DenseElementsAttr", "dense<Any>"},
    {"DenseIntElementsAttr", "dense<Shaped of (Integer or index)>"},
    {"DenseFPElementsAttr", "dense<Shaped of Float>"},
    {"DenseBoolArrayAttr", "array<i1>"},
    {"DenseI8ArrayAttr", "array<i8>"},
    {"DenseI16ArrayAttr", "array<i16>"},
    {"DenseI32ArrayAttr", "array<i32>"},
    {"DenseI64ArrayAttr", "array<i64>"},
    {"DenseF32ArrayAttr", "array<f32>"},
    {"DenseF64ArrayAttr", "array<f64>"},
    {"Type", "type"},
    {"ShapedType", "type<Shaped>"},
    {"MemRefType", "type<RankedMemRef>"},
    {"VectorType", "type<Vector>"},
    {"TensorType", "type<Tensor>"},
    {"RankedTensorType", "type<RankedTensor>"},
    {"IntegerType", "type<Integer>"},
    {"FloatType", "type<Float>"},
    {"FunctionType", "type<FunctionType>"},
    {"StringRef", "string"},
    {"string", "string"},
    {"bool", "bool"},
    {"int", "i32"},
    {"int32_t", "i32"},
    {"int64_t", "i64"},
    {"unsigned", "ui32"},
    {"uint32_t", "ui32"},
    {"uint64_t", "ui64"},
    {"size_t", "ui64"},
    {"float", "f32"},
    {"double", "f64"},
};

static const char *case_name(const struct ods *ods, const json_t *item)
{
    const char *name = ods_string(item, "str");
    bool is_word = isalpha((unsigned char)*name);
    for (const char *at = name; *at; at++)
        is_word &= isalnum((unsigned char)*at) || *at == '_';
    return is_word ? name : outline_text(ods->outline, "\"%s\"", name);
}

/* Declares the enum when it is first used, and returns its name. */
static const char *use_enum(const struct ods *ods, const json_t *record)
{
    struct dialect_outline *outline = ods->outline;
    const char *name = outline_text(outline, "%sEnum", ods_string(record, "className"));
    if (outline_find(outline, name))
        return name;
    bool is_flags = ods_is(record, "BitEnumBase");
    struct outline_entry *entry = outline_add(outline, is_flags ? "flags" : "enum", name);
    json_int_t width = json_integer_value(json_object_get(record, "bitwidth"));
    entry_add(entry, outline_text(outline, ": i%lld { ", width), NULL);
    const json_t *cases = json_object_get(record, "enumerants");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *item = ods_resolve(ods, json_array_get(cases, i));
        const char *text = outline_text(outline, "%s = %lld", case_name(ods, item),
                                        json_integer_value(json_object_get(item, "value")));
        entry_separate(entry, i, text);
        entry_add(entry, text, NULL);
    }
    entry_add(entry, " }", NULL);
    if (is_flags && *ods_string(record, "separator"))
        entry_add(entry,
                  outline_text(outline, " separator \"%s\"", ods_string(record, "separator")),
                  NULL);
    return name;
}

static const json_t *find_enum(const struct ods *ods, const char *class)
{
    const json_t *record;
    for (size_t i = 0; (record = ods_instance(ods, "EnumInfo", i)); i++)
        if (strcmp(ods_string(record, "className"), class) == 0)
            break;
    return record;
}

/* The `T` of `name<T>`; or NULL. */
static const char *template_argument(const struct ods *ods, const char *class, const char *name)
{
    const char *rest = after_prefix(class, name);
    if (!rest || *rest != '<' || strlen(rest) < 3)
        return NULL;
    return outline_text(ods->outline, "%.*s", (int)strlen(rest) - 2, rest + 1);
}

static const char *translate_holder(const struct ods *ods, const char *class)
{
    for (size_t i = 0; i < COUNT_OF(holders); i++)
        if (strcmp(holders[i].class, class) == 0)
            return holders[i].constraint;
    const json_t *record = find_enum(ods, class);
    return record ? use_enum(ods, record) : NULL;
}

/* Past the wrappers that make an attribute optional, give it a default or confine it. */
static const json_t *unwrap(const struct ods *ods, const json_t *record, bool *is_confined)
{
    for (unsigned depth = 0; depth < ODS_DEEPEST && ods_field(ods, record, "baseAttr"); depth++) {
        *is_confined |= ods_is(record, "ConfinedAttr");
        record = ods_field(ods, record, "baseAttr");
    }
    return record;
}

static const char *translate_single(const struct ods *ods, const json_t *record)
{
    const char *class = ods_code(ods, ods_string(record, "storageType"));
    if (ods_is(record, "AttrDef"))
        return outline_knows(ods->outline, ods_kind_name(ods, record)) ? ods_kind_name(ods, record)
                                                                       : NULL;
    if (ods_is(record, "EnumInfo"))
        return use_enum(ods, record);
    if (strcmp(ods_string(record, "!name"), "SymbolNameAttr") == 0)
        return "symbol_name";
    if (strcmp(ods_string(record, "!name"), "UnitProp") == 0)
        return "unit";
    if (ods_is(record, "TypeAttrBase")) {
        const char *held = translate_holder(ods, ods_code(ods, ods_string(record, "returnType")));
        return held && after_prefix(held, "type<") ? held : "type";
    }
    const json_t *type = ods_field(ods, record, "valueType");
    bool is_number = !strcmp(class, "IntegerAttr") || !strcmp(class, "FloatAttr");
    if (is_number && ods_is(type, "BuildableType"))
        return ods_type(ods, type).text;
    return translate_holder(ods, class);
}

struct translation ods_attribute(const struct ods *ods, const json_t *constraint)
{
    bool is_confined = false;
    const json_t *record = unwrap(ods, constraint, &is_confined);
    const json_t *element = unwrap(ods, ods_field(ods, record, "elementAttr"), &is_confined);
    const char *text = translate_single(ods, element ? element : record);
    struct translation attribute = {text ? text : "Any", is_confined || !text};
    if (element)
        attribute.text = outline_text(ods->outline, "[%s]", attribute.text);
    return attribute;
}

const char *ods_default(const struct ods *ods, const json_t *record)
{
    const char *source = ods_string(record, "defaultValue"), *code = ods_code(ods, source);
    bool is_confined = false;
    const json_t *base = unwrap(ods, record, &is_confined), *info = ods_field(ods, base, "enum");
    if (!info && !ods_is(base, "EnumInfo"))
        info = find_enum(ods, ods_code(ods, ods_string(base, "cppType")));
    const json_t *cases = json_object_get(info ? info : base, "enumerants");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *item = ods_resolve(ods, json_array_get(cases, i));
        if (strcmp(ods_string(item, "symbol"), code) == 0)
            return case_name(ods, item);
    }
    char *end;
    long long integer = strtoll(code, &end, 0);
    if (end > code && !*end)
        return outline_text(ods->outline, "%lld", integer);
    if (end > code && *end == '.')
        return outline_text(ods->outline, "%.*s", (int)strcspn(code, "f"), code);
    if (!strcmp(code, "true") || !strcmp(code, "false"))
        return code;
    return *source == '"' ? source : NULL;
}

/* With its `?` or its default. NULL if only C++ can read it. */
static const char *translate_parameter(const struct ods *ods, const json_t *value)
{
    const json_t *record = ods_resolve(ods, value);
    if (*ods_string(record, "parser") && !ods_is(record, "EnumParameter"))
        return NULL;
    const char *class = ods_code(ods, json_is_string(value) ? json_string_value(value)
                                                            : ods_string(record, "cppType"));
    const char *held = template_argument(ods, class, "optional");
    const char *item = template_argument(ods, class, "ArrayRef");
    class = item ? item : held ? held : class;
    const json_t *kind = ods_find_kind(ods, class);
    const char *text = translate_holder(ods, class);
    if (!text && kind)
        text = outline_text(ods->outline, ods_is(kind, "TypeDef") ? "type<%s>" : "%s",
                            ods_kind_name(ods, kind));
    if (text && item)
        text = outline_text(ods->outline, "[%s]", text);
    if (!text || !*ods_string(record, "defaultValue"))
        return text;
    const char *usual = ods_default(ods, record);
    return outline_text(ods->outline, "%s%s%s", text, usual ? " = " : "?", usual ? usual : "");
}

static const char *translate_parameters(const struct ods *ods, const json_t *parameters,
                                        const char **unreadable)
{
    struct outline_draft draft = {0};
    for (size_t i = 0; !*unreadable && i < json_array_size(parameters); i++) {
        const json_t *pair = json_array_get(parameters, i);
        const char *name = json_string_value(json_array_get(pair, 1));
        const char *text = translate_parameter(ods, json_array_get(pair, 0));
        const char *separator = i % 3 ? ", " : ",\n    ";
        if (name && text)
            draft_add(&draft, "%s%s: %s", i ? separator : "", name, text);
        else
            *unreadable = name ? name : "";
    }
    const char *list = draft_keep(ods->outline, &draft);
    return *list ? outline_text(ods->outline, "(%s)", list) : "";
}

/* Bundled ops ask for these interfaces, and would reject a type or attribute that lacked one. */
static void add_interfaces(const struct ods *ods, const json_t *record, struct outline_entry *entry)
{
    static const struct {
        const char *interface, *item;
    } known[] = {
        {"DeviceMappingAttrInterface", "\n  implements scf.DeviceMapping { }"},
        {"DeviceMaskingAttrInterface", "\n  implements scf.DeviceMask { }"},
        {"PoisonAttrInterface", "\n  implements ub.Poison { }"},
    };
    const json_t *traits = json_object_get(record, "traits");
    for (size_t i = 0; i < json_array_size(traits); i++) {
        const char *name =
            ods_string(ods_resolve(ods, json_array_get(traits, i)), "cppInterfaceName");
        for (size_t row = 0; row < COUNT_OF(known); row++)
            if (strcmp(name, known[row].interface) == 0)
                entry_add(entry, known[row].item, "");
        if (strcmp(name, "ShapedType") == 0)
            entry_note(ods->outline, entry, "needs C++ for its shape; add `implements Shaped`");
    }
}

void ods_add_kind(const struct ods *ods, const json_t *record)
{
    struct dialect_outline *outline = ods->outline;
    const json_t *parameters = ods_dag(record, "parameters");
    const char *format = ods_string(record, "assemblyFormat"), *unreadable = NULL;
    bool is_custom =
        !*format && (ods_flag(record, "hasCustomAssemblyFormat") || json_array_size(parameters));
    const char *list = is_custom ? "" : translate_parameters(ods, parameters, &unreadable);
    struct outline_entry *entry = outline_add(
        outline, ods_is(record, "TypeDef") ? "type" : "attribute", ods_kind_name(ods, record));
    const char *syntax = *format ? ods_syntax(ods, entry, format) : "";
    if (is_custom)
        entry_note(outline, entry, "needs C++ for its syntax");
    else if (unreadable)
        entry_note(outline, entry, "needs C++ for its parameter '%s'", unreadable);
    entry->is_dropped = is_custom || unreadable || !syntax;
    if (entry->is_dropped)
        return;
    if (ods_flag(record, "genVerifyDecl"))
        entry_note(outline, entry, "needs C++ for its verifier");
    entry_add(entry, list, NULL);
    entry_add(entry, syntax, NULL);
    add_interfaces(ods, record, entry);
}
