/* source_test.c - reading files of every sort, and finding lines in them. */
#include "unit.h"

#include "base/source.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* Opens a temporary file that starts with `start` and is extended with zeros to `size`. */
static struct source *open_file(struct heap *heap, struct span start, off_t size)
{
    char path[] = "source_test_XXXXXX";
    int descriptor = mkstemp(path);
    assert_int_equal(write(descriptor, start.start, start.length), start.length);
    assert_int_equal(ftruncate(descriptor, size), 0);
    close(descriptor);
    struct source *source = source_open(heap, path);
    int error = errno;
    unlink(path);
    errno = error;
    return source;
}

static void assert_text(struct source *source, struct span want)
{
    static const char padding[SOURCE_PADDING];
    assert_non_null(source);
    assert_true(span_equals((struct span){source->text, source->length}, want));
    assert_memory_equal(source->text + source->length, padding, SOURCE_PADDING);
}

static void files_of_any_size_are_padded(void **state)
{
    static char text[3 << 20];
    memset(text, 'x', sizeof text);
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t sizes[] = {0, 1, page - 1, page, page + 1, sizeof text};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct span want = {text, sizes[i]};
        struct source *source = open_file(*state, want, (off_t)sizes[i]);
        assert_text(source, want);
        source_evict(source, source->length);
        assert_text(source, want);
        source_release(source);
    }
}

static void standard_input_may_be_a_pipe(void **state)
{
    int ends[2], saved = dup(STDIN_FILENO);
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], "\xEF\xBB\xBFmodule", 9), 9);
    close(ends[1]);
    dup2(ends[0], STDIN_FILENO);
    struct source *source = source_open(*state, "-");
    dup2(saved, STDIN_FILENO);
    close(ends[0]);
    close(saved);
    assert_text(source, span_of("module"));
    assert_string_equal(source->name, "<stdin>");
    source_release(source);
}

static void failures_set_errno(void **state)
{
    assert_null(source_open(*state, "."));
    assert_int_equal(errno, EISDIR);
    assert_null(source_open(*state, "no such file"));
    assert_int_equal(errno, ENOENT);
    assert_null(open_file(*state, span_of(""), (off_t)1 << 32));
    assert_int_equal(errno, EFBIG);
}

static void positions_may_be_asked_in_any_order(void **state)
{
    static const struct {
        uint32_t offset, line, column;
    } rows[] = {{1, 1, 2}, {4, 2, 1}, {8, 4, 1}, {0, 1, 1}, {3, 1, 4}, {6, 3, 2}, {99, 4, 1}};
    struct source *source = source_copy(*state, "lines", span_of("ab\r\n\ncd\n"));
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct position position = source_position(source, rows[i].offset);
        if (position.line != rows[i].line || position.column != rows[i].column)
            fail_msg("offset %u is at %u:%u", rows[i].offset, position.line, position.column);
    }
    source->first_line = 10;
    assert_int_equal(source_position(source, 5).line, 12);
    source_release(source);
}

int main(void)
{
    struct heap heap = {0};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(files_of_any_size_are_padded, &heap),
        cmocka_unit_test_prestate(standard_input_may_be_a_pipe, &heap),
        cmocka_unit_test_prestate(failures_set_errno, &heap),
        cmocka_unit_test_prestate(positions_may_be_asked_in_any_order, &heap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
