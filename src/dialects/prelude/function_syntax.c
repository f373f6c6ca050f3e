/* function_syntax.c - the syntax of functions: `private @f(%x: i32 {a}) -> i32 {...}`. */
#include "dialects/prelude/directives.h"

/* Reading */

/* NULL if the op has no such attribute. */
static struct draft_part *optional_part(struct op_draft *draft, const char *name)
{
    const struct member *member = definition_member(draft->definition, span_of(name));
    return member && member->role == ROLE_ATTRIBUTE ? draft_part(draft, name) : NULL;
}

static bool is_visibility(struct span word)
{
    return span_is(word, "public") || span_is(word, "private") || span_is(word, "nested");
}

/* head ::= (`public` | `private` | `nested`)? symbol-name */
static bool parse_head(struct parser *parser, struct op_draft *draft)
{
    struct draft_part *visibility = optional_part(draft, "sym_visibility");
    struct span word = peek_identifier(parser);
    if (visibility && is_visibility(word)) {
        accept_identifier(parser, &word);
        visibility->attribute = attr_string(parser->context, word);
        if (!visibility->attribute)
            return false;
    }
    const struct name *name = parse_symbol_name(parser);
    struct draft_part *part = draft_part(draft, "sym_name");
    part->attribute = name ? attr_string(parser->context, name_span(name)) : NULL;
    return part->attribute;
}

/* unnamed ::= type dictionary? */
static bool parse_unnamed(struct parser *parser, struct argument *entry)
{
    entry->type = parse_type(parser);
    if (!entry->type || !at_char(parser, '{'))
        return entry->type;
    entry->attributes = parse_dictionary(parser);
    return entry->attributes;
}

/* The location of an argument that has no block is read and dropped. */
static bool skip_location(struct parser *parser)
{
    return !accept_literal(parser, "loc") ||
           (expect_char(parser, '(') && parse_location(parser) && expect_char(parser, ')'));
}

/* arguments ::= `(` (argument (`,` argument)* | unnamed (`,` unnamed)*)? `)` */
static bool parse_arguments(struct op_parser *op_parser, struct argument_list *arguments)
{
    struct parser *parser = &op_parser->parser;
    if (!expect_char(parser, '('))
        return false;
    bool are_named = at_char(parser, '%');
    for (bool more = !at_char(parser, ')'); more; more = accept_char(parser, ',')) {
        struct argument argument = {0};
        bool parsed = are_named ? parse_argument(op_parser, true, true, &argument)
                                : parse_unnamed(parser, &argument) && skip_location(parser);
        if (!parsed || !SCRATCH_PUSH(parser, arguments, argument))
            return false;
    }
    return expect_char(parser, ')');
}

/* results ::= (`->` (type | `(` (unnamed (`,` unnamed)*)? `)`))? */
static bool parse_results(struct parser *parser, struct argument_list *results)
{
    if (!accept_literal(parser, "->"))
        return true;
    if (!accept_char(parser, '(')) {
        struct argument result = {.type = parse_type(parser)};
        return result.type && SCRATCH_PUSH(parser, results, result);
    }
    for (bool more = !at_char(parser, ')'); more; more = accept_char(parser, ',')) {
        struct argument result = {0};
        if (!parse_unnamed(parser, &result) || !SCRATCH_PUSH(parser, results, result))
            return false;
    }
    return expect_char(parser, ')');
}

static bool set_function_type(struct parser *parser, struct op_draft *draft,
                              const struct argument_list *arguments,
                              const struct argument_list *results)
{
    uint32_t inputs = arguments->count;
    const inf_type **types =
        ARENA_ARRAY(&parser->scratch, const inf_type *, (size_t)inputs + results->count);
    if (!types)
        return false;
    for (uint32_t i = 0; i < inputs; i++)
        types[i] = arguments->items[i].type;
    for (uint32_t i = 0; i < results->count; i++)
        types[inputs + i] = results->items[i].type;
    struct draft_part *part = draft_part(draft, "function_type");
    part->attribute = attr_type(parser->context, type_function(parser->context, types, inputs,
                                                               types + inputs, results->count));
    return part->attribute;
}

/* Makes `name` a dictionary for each entry, unless they would all be empty. */
static bool set_dictionaries(struct parser *parser, struct op_draft *draft, const char *name,
                             const struct argument_list *entries, const char *at)
{
    uint32_t first = 0;
    while (first < entries->count && !dictionary_count(entries->items[first].attributes))
        first++;
    if (first == entries->count)
        return true;
    struct draft_part *part = optional_part(draft, name);
    if (!part)
        return parse_error(parser, at, E_INVALID_ATTRIBUTE,
                           "'%s' has no '%s' to hold the attributes in its signature",
                           draft->definition->op.name->text, name);
    const inf_attr *empty = attr_dictionary(parser->context, NULL, 0);
    const inf_attr **items = ARENA_ARRAY(&parser->scratch, const inf_attr *, entries->count);
    if (!empty || !items)
        return false;
    for (uint32_t i = 0; i < entries->count; i++)
        items[i] = entries->items[i].attributes ? entries->items[i].attributes : empty;
    part->attribute = attr_array(parser->context, items, entries->count);
    return part->attribute;
}

static bool parse_other_attributes(struct op_parser *parser, struct op_draft *draft)
{
    static const char *const in_signature[] = {"sym_name", "sym_visibility", "function_type"};
    const char *at = parser->parser.cursor;
    if (!parse_attribute_dictionary(parser, draft, true))
        return false;
    for (size_t i = 0; i < COUNT_OF(in_signature); i++)
        if (dictionary_find(draft->attributes, span_of(in_signature[i])))
            return parse_error(&parser->parser, at, E_INVALID_ATTRIBUTE,
                               "'%s' comes from the signature, and cannot be given here",
                               in_signature[i]);
    return true;
}

static bool parse_body(struct op_parser *parser, struct op_draft *draft,
                       const struct argument_list *arguments)
{
    const char *at = parser->parser.cursor;
    if (*at != '{' || (at[1] == '-' && at[2] == '#'))
        return true;
    struct draft_part *body = draft_part(draft, "body");
    bool are_named = arguments->count && arguments->items->use.name.length;
    if (!parse_region(parser, draft, body, are_named ? arguments : NULL))
        return false;
    return body->regions.items[0]->first ||
           parse_error(&parser->parser, at, E_STRUCTURE,
                       "the body is empty; a declaration has no braces");
}

/* function ::= head arguments results (`attributes` dictionary)? region? */
static bool parse_function(struct op_parser *op_parser, struct op_draft *draft,
                           const struct directive_call *call)
{
    (void)call;
    struct parser *parser = &op_parser->parser;
    struct argument_list arguments = {0}, results = {0};
    const char *at = parser->cursor;
    return parse_head(parser, draft) && parse_arguments(op_parser, &arguments) &&
           parse_results(parser, &results) &&
           set_function_type(parser, draft, &arguments, &results) &&
           set_dictionaries(parser, draft, "arg_attrs", &arguments, at) &&
           set_dictionaries(parser, draft, "res_attrs", &results, at) &&
           parse_other_attributes(op_parser, draft) && parse_body(op_parser, draft, &arguments);
}

/* Writing */

/* An attribute that the op declares, and not a discardable one of the same name. */
static const inf_attr *declared(const inf_op *op, const char *name)
{
    return op_attribute_bit(op, name) ? op_attribute(op, name) : NULL;
}

static const inf_region *body_of(const inf_op *op)
{
    return &op_regions(op)[op_named_slice(op, "body").first];
}

/* NULL unless it has entries. */
static const inf_attr *dictionary_at(const inf_attr *dictionaries, uint32_t index)
{
    return dictionaries && dictionaries->items[index]->count ? dictionaries->items[index] : NULL;
}

/* The bit of a list of dictionaries that the signature shows. One with no entries at all leaves no
 * trace there, so it stays among the other attributes. */
static uint64_t bit_if_shown(const inf_op *op, const char *name)
{
    const inf_attr *dictionaries = declared(op, name);
    for (uint32_t i = 0; dictionaries && i < dictionaries->count; i++)
        if (dictionary_at(dictionaries, i))
            return op_attribute_bit(op, name);
    return 0;
}

/* Entries have names if they are the arguments of `block`, or else if `are_named`. */
static void print_entries(struct op_printer *printer, const inf_type *const *types, uint32_t count,
                          const inf_attr *dictionaries, const inf_block *block, bool are_named)
{
    struct writer *out = printer->printer.out;
    write_char(out, '(');
    for (uint32_t i = 0; i < count; i++) {
        const inf_attr *attributes = dictionary_at(dictionaries, i);
        write_string(out, i ? ", " : "");
        if (block) {
            print_argument(printer, block->arguments[i], true, attributes);
            continue;
        }
        if (are_named)
            write_format(out, "%%arg%u: ", i);
        print_type(&printer->printer, types[i]);
        if (attributes) {
            write_char(out, ' ');
            print_attribute(&printer->printer, attributes);
        }
    }
    write_char(out, ')');
}

static void print_signature(struct op_printer *printer, const inf_op *op, bool names_arguments)
{
    const inf_type *type = declared(op, "function_type")->type;
    uint32_t result_count = type->count - type->input_count;
    print_entries(printer, type->members, type->input_count, declared(op, "arg_attrs"),
                  body_of(op)->first, names_arguments);
    if (!result_count)
        return;
    const inf_type *const *results = type->members + type->input_count;
    const inf_attr *dictionaries = declared(op, "res_attrs");
    write_string(printer->printer.out, " -> ");
    if (result_count == 1 && !dictionary_at(dictionaries, 0))
        print_result_types(&printer->printer, results, 1);
    else
        print_entries(printer, results, result_count, dictionaries, NULL, false);
}

static void print_function(struct op_printer *printer, const inf_op *op,
                           const struct directive_call *call)
{
    struct writer *out = printer->printer.out;
    const inf_attr *visibility = declared(op, "sym_visibility");
    write_char(out, ' ');
    if (visibility) {
        write_span(out, name_span(visibility->name));
        write_char(out, ' ');
    }
    print_symbol_name(out, declared(op, "sym_name")->name);
    print_signature(printer, op, call->count);
    print_attribute_dictionary(printer, op,
                               op_attribute_bit(op, "sym_name") |
                                   op_attribute_bit(op, "sym_visibility") |
                                   op_attribute_bit(op, "function_type") |
                                   bit_if_shown(op, "arg_attrs") | bit_if_shown(op, "res_attrs"),
                               true);
    if (body_of(op)->first) {
        write_char(out, ' ');
        print_region(printer, body_of(op), false);
    }
}

static bool is_plain_string(const inf_attr *attr)
{
    return attr && attr->kind == ATTR_STRING && !attr->type;
}

static bool are_dictionaries(const inf_attr *list, uint32_t count)
{
    if (!list)
        return true;
    if (list->kind != ATTR_ARRAY || list->count != count)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (list->items[i]->kind != ATTR_DICTIONARY)
            return false;
    return true;
}

static bool block_takes_inputs(const inf_module *module, const inf_block *block,
                               const inf_type *function)
{
    if (block->argument_count != function->input_count)
        return false;
    for (uint32_t i = 0; i < block->argument_count; i++)
        if (value_type(module, block->arguments[i]) != function->members[i])
            return false;
    return true;
}

/* A user's op may call this directive without verifying what a function's traits do. */
static bool function_fits(struct op_printer *printer, const inf_op *op,
                          const struct directive_call *call)
{
    (void)call;
    const inf_attr *name = declared(op, "sym_name"), *signature = declared(op, "function_type");
    const inf_attr *visibility = declared(op, "sym_visibility");
    if (op->operand_count || op->result_count || op->successor_count || op->region_count != 1 ||
        op_named_slice(op, "body").count != 1 || !is_plain_string(name) || !signature ||
        signature->kind != ATTR_TYPE || signature->type->kind != TYPE_FUNCTION)
        return false;
    if (visibility ? !is_plain_string(visibility) || !is_visibility(name_span(visibility->name))
                   : op_attribute(op, "sym_visibility") != NULL)
        return false;
    const inf_type *type = signature->type;
    const inf_block *entry = body_of(op)->first;
    return are_dictionaries(declared(op, "arg_attrs"), type->input_count) &&
           are_dictionaries(declared(op, "res_attrs"), type->count - type->input_count) &&
           (!entry || (entry->first && block_takes_inputs(printer->module, entry, type)));
}

const struct directive function_directive = {
    .takes = "attribute:sym_name attribute:function_type region:body string?",
    .parse = parse_function,
    .print = print_function,
    .fits = function_fits,
};
