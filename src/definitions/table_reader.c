/* table_reader.c - tables: functions that are written as rows.
 *
 * table ::= `table` word parameters row*
 *
 * A row is one line of cells, the first of which is its key. With two parameters, a line of the
 * columns' keys comes first. Rows are kept as lists, with that line as the first of them.
 */
#include "definitions/reader.h"

static const struct expression *read_row(struct definition_reader *reader)
{
    const char *start = cursor(reader);
    struct expression_list cells = {0};
    do {
        const struct expression *cell = read_cell(reader);
        if (!cell || !SCRATCH_PUSH(&reader->parser, &cells, cell))
            return NULL;
    } while (on_same_line(reader));
    return expression_with(reader, EXPRESSION_LIST, start, cells.items, cells.count);
}

static bool read_rows(struct definition_reader *reader, bool has_columns,
                      struct expression_list *rows)
{
    do {
        const struct expression *row = read_row(reader);
        if (!row || !SCRATCH_PUSH(&reader->parser, rows, row))
            return false;
        uint32_t wanted = rows->items[0]->count + (has_columns && rows->count > 1);
        if (row->count != wanted || (!has_columns && wanted == 1))
            return fault(reader, row->text.start, "this row has %u cell%s, but needs %u",
                         row->count, row->count == 1 ? "" : "s", wanted == 1 ? 2 : wanted);
    } while (!at_end(&reader->parser));
    return true;
}

bool read_table(struct definition_reader *reader, struct rule_function *function)
{
    const char *start = cursor(reader);
    if (function->parameter_count - 1 > 1 || function->is_variadic)
        return fault(reader, reader->parser.previous_end - 1, "a table has one key, or two");
    struct name_scope names = {.local_count = function->parameter_count, .is_function = true};
    struct expression_list rows = {0};
    reader->names = &names;
    bool is_read = read_rows(reader, function->parameter_count == 2, &rows);
    reader->names = NULL;

    struct expression *table =
        is_read ? expression_with(reader, EXPRESSION_TABLE, start, rows.items, rows.count) : NULL;
    struct statement *body = table ? statement_create(reader, STATEMENT_RETURN, start) : NULL;
    if (!body)
        return false;
    table->index = function->parameter_count;
    body->expression = table;
    function->body = body;
    function->local_count = names.local_count;
    return true;
}
