#include "render/grid.h"

#include <stdarg.h>
#include <string.h>

#include <utf8proc.h>

#include "base/memory.h"
#include "base/visible.h"
#include "render/markup.h"
#include "render/words.h"

constexpr int LONGEST_CELL = 512;

void nn_grid_add(nn_grid *grid, const char *format, ...) {
    char text[LONGEST_CELL], cell[LONGEST_CELL];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    nn_make_visible(cell, sizeof cell, text, true);
    grid->failed |= !nn_strings_add(&grid->cells, cell, strlen(cell));
}

void nn_grid_add_number(nn_grid *grid, double number, int digits) {
    nn_grid_add(grid, "%s", nn_number_words(number, digits).text);
}

/* In a terminal's columns. */
static int width_of(const char *text) {
    int width = 0;
    for (utf8proc_ssize_t length; *text; text += length < 0 ? 1 : length) {
        utf8proc_int32_t code;
        length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
        width += length < 0 ? 1 : utf8proc_charwidth(code);
    }
    return width;
}

bool nn_grid_print(nn_grid *grid, FILE *out) {
    size_t columns = strlen(grid->alignment);
    int widths[NN_MOST_COLUMNS] = {};
    for (size_t i = 0; i < grid->cells.count; i++)
        widths[i % columns] =
            NN_MAX(widths[i % columns], width_of(nn_strings_get(&grid->cells, i)));
    for (size_t i = 0; i < grid->cells.count; i++) {
        const char *cell = nn_strings_get(&grid->cells, i);
        bool last = (i + 1) % columns == 0, right = grid->alignment[i % columns] == 'r';
        int spare = widths[i % columns] - width_of(cell);
        fprintf(out, "%*s%s%*s%s", right ? spare : 0, "", cell, right || last ? 0 : spare, "",
                last ? "\n" : "  ");
    }
    nn_strings_free(&grid->cells);
    return !grid->failed;
}

bool nn_grid_print_html(nn_grid *grid, FILE *out) {
    size_t columns = strlen(grid->alignment);
    fputs("<div class=\"wide\"><table>", out);
    for (size_t i = 0; i < grid->cells.count; i++) {
        fprintf(out, "%s<t%c%s>", i % columns ? "" : "\n<tr>", i < columns ? 'h' : 'd',
                grid->alignment[i % columns] == 'l' ? " class=\"l\"" : "");
        nn_print_escaped(out, nn_strings_get(&grid->cells, i));
    }
    fputs("\n</table></div>\n", out);
    nn_strings_free(&grid->cells);
    return !grid->failed;
}
