#include "page/page.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

#include "base/memory.h"
#include "base/span.h"
#include "render/markup.h"

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<link rel=\"icon\" href=\"data:,\">\n<style>\n"
    "body{font:16px/1.5 system-ui,sans-serif;color:#222;background:#fff;max-width:62rem;"
    "margin:2rem auto;padding:0 1rem;overflow-wrap:anywhere}\n"
    "h1{font-size:1.6rem;line-height:1.2}\n"
    "h2{font-size:1.2rem;margin-top:2rem;border-bottom:1px solid #ccc}\n"
    "h3{font-size:1rem;margin-bottom:0}\n"
    ".figures{margin-bottom:1.5rem;display:grid;gap:1.5rem;grid-template-columns:repeat(auto-fill,"
    "minmax(min(24rem,100%)"
    ",1fr))}\n"
    "figure{margin:0}svg{width:100%;height:auto;display:block}\n"
    "figcaption,.small{font-size:.875rem;color:#555}a{color:#0072b2;white-space:nowrap}\n"
    ".wide{overflow-x:auto;margin:1rem 0}\n"
    "table{border-collapse:collapse;font-size:.9rem;font-variant-numeric:tabular-nums}\n"
    "td,th{padding:.2rem .6rem;text-align:right;white-space:nowrap;border-bottom:1px solid "
    "#e4e4e4}\n"
    ".l{text-align:left}pre{white-space:pre-wrap;background:#f4f4f4;padding:.75rem}\n"
    "</style>\n";

nullnet_status nn_page_open(nn_page *page, const char *title, const char *subject,
                            nullnet_error *error) {
    *page = (nn_page){.result = calloc(1, sizeof *page->result)};
    nullnet_status status = page->result ? nn_text_open(&page->html, error) : nn_no_memory(error);
    if (status != NULLNET_OK) {
        free(page->result);
        return status;
    }
    page->out = page->html.stream;
    fputs(HEAD, page->out);
    const char *const tags[] = {"title", "h1"};
    for (size_t i = 0; i < NN_COUNT(tags); i++) {
        fprintf(page->out, "<%s>%s ", tags[i], title);
        nn_print_escaped(page->out, subject);
        fprintf(page->out, "</%s>\n", tags[i]);
    }
    return NULLNET_OK;
}

nullnet_status nn_page_close(nn_page *page, nullnet_page **result, nullnet_error *error) {
    fputs("</html>\n", page->out);
    if (nn_text_close(&page->html, &page->result->html, error) != NULLNET_OK || page->failed) {
        nullnet_page_free(page->result);
        return nn_no_memory(error);
    }
    *result = page->result;
    return NULLNET_OK;
}

void nullnet_page_free(nullnet_page *page) {
    if (!page)
        return;
    for (size_t i = 0; i < page->figure_count; i++)
        free(page->figures[i].svg);
    free(page->figures);
    free(page->html);
    free(page);
}

/* After a failure the text goes to the page itself, which is then thrown away. */
void nn_page_begin_lines(nn_page *page) {
    page->failed = page->failed || nn_text_open(&page->part, nullptr) != NULLNET_OK;
    page->out = page->failed ? page->html.stream : page->part.stream;
}

static char *end_part(nn_page *page) {
    char *text = nullptr;
    if (page->out != page->html.stream)
        page->failed |= nn_text_close(&page->part, &text, nullptr) != NULLNET_OK;
    page->out = page->html.stream;
    return text;
}

void nn_page_end_lines(nn_page *page, const char *tag) {
    char *text = end_part(page);
    for (char *line = text, *end; line; line = end) {
        char *mark = strchr(line, '\n');
        end = mark ? mark + 1 : nullptr;
        if (mark)
            *mark = '\0';
        if (!*line)
            continue;
        fprintf(page->out, "<%s>", tag);
        nn_print_escaped(page->out, line);
        fprintf(page->out, "</%s>\n", tag);
    }
    free(text);
}

static void name_figure(const nullnet_page *page, nullnet_figure *figure) {
    for (char *at = figure->name; *at; at++)
        *at = isalnum((unsigned char)*at) ? *at : '-';
    size_t length = strlen(figure->name);
    for (const nullnet_figure *other = page->figures; other < figure; other++)
        if (nn_equal_ignoring_case(other->name, figure->name))
            snprintf(figure->name + length, sizeof figure->name - length, "_%zu",
                     page->figure_count);
}

void nn_figure_begin(nn_page *page, double width, double height, const char *name, ...) {
    nullnet_page *result = page->result;
    page->failed |= !NN_GROW(result->figures, page->capacity, result->figure_count + 1);
    nn_page_begin_lines(page);
    if (page->failed)
        return;
    nullnet_figure *figure = &result->figures[result->figure_count++];
    figure->svg = nullptr;
    va_list arguments;
    va_start(arguments, name);
    vsnprintf(figure->name, sizeof figure->name - 8, name, arguments);
    va_end(arguments);
    name_figure(result, figure);
    fprintf(
        page->out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" "
        "viewBox=\"0 0 %g %g\" role=\"img\" aria-label=\"%s\" font-family=\"sans-serif\" "
        "font-size=\"12\" fill=\"#222\">\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
        width, height, width, height, figure->name);
}

/* The link holds the picture itself, so saving needs no script. */
static void print_download_link(FILE *out, const nullnet_figure *figure) {
    fprintf(out, " <a download=\"%s.svg\" href='data:image/svg+xml,", figure->name);
    for (const unsigned char *at = (const unsigned char *)figure->svg; *at; at++) {
        if (*at < ' ' || *at > '~' || strchr("%#&'<>", *at))
            fprintf(out, "%%%02X", *at);
        else
            fputc(*at, out);
    }
    fputs("'>Save as SVG</a>", out);
}

void nn_figure_end(nn_page *page, const char *caption, ...) {
    fputs("</svg>\n", page->out);
    char *svg = end_part(page), words[1024];
    if (!svg)
        return;
    nullnet_figure *figure = &page->result->figures[page->result->figure_count - 1];
    figure->svg = svg;
    va_list arguments;
    va_start(arguments, caption);
    vsnprintf(words, sizeof words, caption, arguments);
    va_end(arguments);
    fprintf(page->out, "<figure>%s<figcaption>", svg);
    nn_print_escaped(page->out, words);
    print_download_link(page->out, figure);
    fputs("</figcaption></figure>\n", page->out);
}

void nn_page_end_figures(nn_page *page, bool at_limit) {
    fprintf(page->out, "</div>\n%s<h2>Numbers</h2>\n",
            at_limit ? "<p class=\"small\">A page has room for no more figures than these.</p>\n"
                     : "");
}
