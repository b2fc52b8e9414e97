#include "targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <archive.h>
#include <archive_entry.h>

#include <nullnet/nullnet.h>

constexpr int OPTION_BYTES = 4;
constexpr int SMALL = 2000; /* nodes; larger graphs only slow the search */

static const nullnet_run_options ONE_THREAD = {.threads = 1};

/* The name of a file that holds the bytes, until the next call. */
static const char *file_of(const uint8_t *data, size_t size) {
    static int descriptor;
    static char path[32];
    if (!descriptor)
        snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor = memfd_create("input", 0));
    if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, data, size, 0) != (ssize_t)size)
        abort();
    return path;
}

/* NULL where the text would be taken for a path. */
static char *text_of(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    if (strcmp(text, "-") != 0 && access(text, F_OK) != 0)
        return text;
    free(text);
    return nullptr;
}

static void write_in_some_format(const nullnet_graph *graph, size_t choice) {
    size_t formats = 1;
    while (nullnet_write_format_at(formats))
        formats++;
    nullnet_writer *writer;
    if (nullnet_writer_open("/dev/null", nullnet_write_format_at(choice % formats), nullptr,
                            &writer, nullptr) == NULLNET_OK)
        nullnet_writer_put(writer, graph, nullptr, nullptr);
    nullnet_writer_free(writer);
}

bool fuzz_network(const uint8_t *data, size_t size) {
    if (size < OPTION_BYTES)
        return false;
    const char *path = file_of(data + OPTION_BYTES, size - OPTION_BYTES);
    nullnet_read_options options = {.format = nullnet_read_format_at((size_t)(data[0] & 31) - 2),
                                    .kind = (nullnet_kind)(1 << (data[1] & 3) >> 1),
                                    .header = (nullnet_answer)((data[1] >> 2 & 3) % 3),
                                    .weighted = data[1] & 16,
                                    .giant = data[2] & 1,
                                    .density = data[2] & 2 ? 0.5 : 0,
                                    .attributes = data[2] & 4 ? path : nullptr,
                                    .columns = data[2] & 8 ? "2,1" : nullptr,
                                    .encoding = data[2] & 16 ? "utf-16" : nullptr,
                                    .transpose = data[2] & 32,
                                    .row_labels = (nullnet_answer)((data[2] >> 6) % 3)};
    nullnet_graph *graph;
    nullnet_error error;
    bool accepted = nullnet_read(path, &options, &graph, &error) == NULLNET_OK;
    if (accepted && nullnet_graph_edges(graph)->nodes < SMALL)
        write_in_some_format(graph, size);
    nullnet_graph_free(graph);
    return accepted;
}

/* A checksum would stop the fuzzer from changing an archive's members, so it changes the text of
 * them all, parted by form feeds, and they are packed here. */
static bool reads_archive(const uint8_t *data, size_t size, const char *const *paths) {
    static char packed[1 << 18];
    size_t used = 0;
    struct archive *archive = archive_write_new();
    archive_write_set_format_ustar(archive);
    archive_write_open_memory(archive, packed, sizeof packed, &used);
    for (const uint8_t *end = data + size; *paths && data < end; paths++) {
        const uint8_t *next = memchr(data, '\f', (size_t)(end - data));
        size_t length = (size_t)((next ? next : end) - data);
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, *paths);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)length);
        archive_write_header(archive, entry);
        archive_write_data(archive, data, length);
        archive_entry_free(entry);
        data = next ? next + 1 : end;
    }
    archive_write_free(archive);
    nullnet_graph *graph;
    nullnet_error error;
    nullnet_status status = nullnet_read(file_of((uint8_t *)packed, used), nullptr, &graph, &error);
    nullnet_graph_free(graph);
    return status == NULLNET_OK;
}

/* A workbook, or edges beside nodes. */
bool fuzz_archive(const uint8_t *data, size_t size) {
    static const char *const workbook[] = {"xl/workbook.xml", "xl/_rels/workbook.xml.rels",
                                           "xl/strings.xml", "xl/sheet.xml", nullptr};
    static const char *const tables[] = {"edges.csv", "nodes.csv", "gprops.csv", nullptr};
    return size > 0 && reads_archive(data, size, *data == '<' ? workbook : tables);
}

bool fuzz_pattern(const uint8_t *data, size_t size) {
    static const nullnet_edge edges[] = {{0, 1}, {1, 2}, {2, 0}, {2, 3}};
    char *text = text_of(data, size);
    bool accepted = false;
    for (nullnet_kind kind = NULLNET_UNDIRECTED; text && kind <= NULLNET_DIRECTED; kind *= 2) {
        nullnet_graph *graph;
        nullnet_hom_result *result;
        nullnet_error error;
        nullnet_graph_create(&(nullnet_edge_list){kind, 4, 0, 4, edges}, nullptr, &graph, nullptr);
        accepted |= nullnet_hom(&(nullnet_subject){graph},
                                &(nullnet_hom_options){text, (nullnet_counting)(size % 3)},
                                &ONE_THREAD, &result, &error) == NULLNET_OK;
        nullnet_hom_result_free(result);
        nullnet_graph_free(graph);
    }
    free(text);
    return accepted;
}

static bool generates(const nullnet_model *model) {
    nullnet_generated *generated;
    nullnet_error error;
    bool accepted = nullnet_generate(model, &ONE_THREAD, nullptr, &generated, &error) == NULLNET_OK;
    nullnet_generated_free(generated);
    return accepted;
}

/* Sequences, as text and as a file; and distributions. */
bool fuzz_degrees(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    nullnet_model model = nullnet_model_named("chung-lu");
    model.nodes = 12;
    model.distribution = text;
    bool accepted = generates(&model);
    for (nullnet_kind kind = NULLNET_UNDIRECTED; kind <= NULLNET_TWO_MODE; kind *= 2) {
        nullnet_degrees *degrees;
        nullnet_graph *graph = nullptr;
        nullnet_error error;
        if (nullnet_degrees_read(text && size % 2 ? text : file_of(data, size),
                                 &(nullnet_read_options){.kind = kind}, &degrees,
                                 &error) == NULLNET_OK &&
            degrees->first_count < SMALL)
            accepted |= nullnet_degrees_realise(degrees, &graph, &error) == NULLNET_OK;
        nullnet_graph_free(graph);
        free(degrees);
    }
    free(text);
    return accepted;
}

bool fuzz_run(const uint8_t *data, size_t size) {
    nullnet_result *result, *merged;
    nullnet_page *page;
    nullnet_error error;
    if (nullnet_result_read(file_of(data, size), &result, &error) != NULLNET_OK)
        return false;
    const nullnet_result *const results[] = {result};
    char *text;
    nullnet_report_test(result, (nullnet_style)(size % 3), &text, &error);
    nullnet_page_of_tests(results, 1, &page, &error);
    nullnet_merge(results, nullptr, 1, &merged, &error);
    free(text);
    nullnet_page_free(page);
    nullnet_result_free(merged);
    nullnet_result_free(result);
    return true;
}

bool fuzz_fit(const uint8_t *data, size_t size) {
    nullnet_fit *fit;
    nullnet_page *page;
    nullnet_subject *subject;
    nullnet_error error;
    if (nullnet_fit_read(file_of(data, size), &fit, &error) != NULLNET_OK)
        return false;
    char *text;
    nullnet_model model = nullnet_model_named("fit");
    model.fit = fit;
    generates(&model);
    nullnet_report_fit(nullptr, fit, (nullnet_style)(size % 3), &text, &error);
    nullnet_page_of_fit(nullptr, fit, nullptr, &page, &error);
    nullnet_subject_of_fit(fit, &subject, &error);
    free(text);
    nullnet_subject_free(subject);
    nullnet_page_free(page);
    nullnet_fit_free(fit);
    return true;
}

#ifdef FUZZ_TARGET
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FUZZ_TARGET(data, size);
    return 0;
}
#endif
