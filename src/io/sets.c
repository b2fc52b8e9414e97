#include "io/sets.h"

#include <utf8proc.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/sort.h"
#include "base/text.h"
#include "io/formats.h"
#include "io/table/set_layout.h"

/* A file is refused if it matches less than this share both of its members and of the nodes. */
constexpr double LEAST_MATCHED = 0.1;

typedef struct set_file {
    nn_reader reader; /* its index is of the network's nodes */
    const nullnet_graph *graph;
    nn_rows rows;
    nn_set_layout layout;
    nn_strings names, strangers; /* of sets, and of members that are not nodes */
    nn_name_index name_index, stranger_index;
    uint64_t *entries; /* a set above a member; the strangers are numbered after the nodes */
    size_t count, capacity;
} set_file;

static bool place_of(set_file *file, nn_strings *names, nn_name_index *index, nn_span name,
                     uint32_t *place) {
    if (!nn_normalise(&file->reader, &name))
        return false;
    if ((*place = nn_name_find(index, name)) != NN_NO_NODE)
        return true;
    *place = (uint32_t)names->count;
    return nn_allocated(&file->reader, nn_name_insert(index, name, *place) &&
                                           nn_strings_add(names, name.data, name.length));
}

static bool add_member(set_file *file, uint32_t set, size_t column) {
    nn_span name = nn_field(&file->rows, column);
    uint32_t member = nn_member_in(&file->rows, column);
    if (member == NN_NO_NODE) {
        if (nn_spells_missing(name))
            return true;
        if (!place_of(file, &file->strangers, &file->stranger_index, name, &member))
            return false;
        member += file->graph->list.nodes;
    }
    if (!nn_allocated(&file->reader, NN_GROW(file->entries, file->capacity, file->count + 1)))
        return false;
    file->entries[file->count++] = (uint64_t)set << 32 | member;
    return true;
}

static bool name_set(set_file *file, size_t column, bool must_be_new, uint32_t *set) {
    const nn_rows *rows = &file->rows;
    nn_span name = nn_field(rows, column);
    size_t known = file->names.count;
    if (name.length == 0)
        return NN_REFUSE_ROW(rows, rows->start, "a set has no name");
    return place_of(file, &file->names, &file->name_index, name, set) &&
           (!must_be_new || *set == known ||
            NN_REFUSE_ROW(rows, rows->start, "a second set is named '%.*s'", NN_SHOW(name)));
}

static bool read_row(set_file *file) {
    nn_set_layout layout = file->layout;
    bool is_named = layout.form == NN_ROW_A_SET || layout.form == NN_ROW_A_MEMBER;
    uint32_t set = 0;
    if (is_named && !name_set(file, layout.name, layout.form == NN_ROW_A_SET, &set))
        return false;
    size_t end = layout.form == NN_ROW_A_MEMBER   ? layout.members + 1
                 : layout.form == NN_COLUMN_A_SET ? layout.members + file->names.count
                                                  : file->rows.filled;
    for (size_t column = layout.members; column < end;
         column++, set += layout.form == NN_COLUMN_A_SET)
        if (!add_member(file, set, column))
            return false;
    return true;
}

/* A file's name need not be. */
static bool is_utf8(nn_span name) {
    return utf8proc_decompose((const utf8proc_uint8_t *)name.data, (utf8proc_ssize_t)name.length,
                              nullptr, 0, 0) >= 0;
}

/* A lone set is named after its file. */
static nn_span own_name(const set_file *file) {
    const nn_source *source = file->reader.source;
    nn_span name = source->is_array ? nn_span_of("") : nn_base_name(source->name);
    const char *dot = memchr(name.data, '.', name.length);
    name = dot ? nn_span_between(name.data, dot) : name;
    return name.length > 0 && is_utf8(name) ? name : nn_span_of("set");
}

static bool read_rows(set_file *file) {
    nn_rows *rows = &file->rows;
    nn_set_layout layout = file->layout;
    uint32_t set;
    rows->next = rows->origin;
    if (layout.has_header)
        nn_next_row(rows);
    for (size_t column = layout.members - layout.lacks_corner;
         layout.form == NN_COLUMN_A_SET && column < rows->filled; column++)
        if (!name_set(file, column, true, &set))
            return false;
    if (layout.form == NN_ONE_SET &&
        !place_of(file, &file->names, &file->name_index, own_name(file), &set))
        return false;
    while (nn_next_row(rows))
        if (!read_row(file))
            return false;
    return file->reader.status == NULLNET_OK &&
           (file->count > 0 || NN_REFUSE(&file->reader, nullptr, "it lists no member of any set"));
}

static bool add_sets(const set_file *file, const uint64_t *sorted, nn_sets *sets) {
    if (!NN_GROW(sets->sets, sets->capacity, sets->count + file->names.count) ||
        !NN_GROW(sets->members, sets->member_capacity, sets->member_count + file->count))
        return false;
    for (size_t index = 0, i = 0; index < file->names.count; index++) {
        nn_set *set = &sets->sets[sets->count++];
        *set = (nn_set){.start = sets->member_count};
        for (; i < file->count && sorted[i] >> 32 == index; i++) {
            if (i > 0 && sorted[i] == sorted[i - 1])
                continue;
            if ((uint32_t)sorted[i] < file->graph->list.nodes)
                sets->members[set->start + set->count++] = (uint32_t)sorted[i];
            else
                set->absent++;
        }
        nn_span name = nn_name_at(&file->names, index);
        sets->member_count += set->count;
        set->key = XXH3_64bits_withSeed(sets->members + set->start, set->count * sizeof(uint32_t),
                                        XXH3_64bits(name.data, name.length));
        if (!nn_strings_add(&sets->names, name.data, name.length))
            return false;
    }
    return true;
}

static bool check_match(set_file *file, const nn_sets *sets, const char *option,
                        nullnet_error *note) {
    uint32_t nodes = file->graph->list.nodes;
    bool *is_member = nn_allocate_zeroed(nodes, sizeof *is_member);
    if (!is_member)
        return nn_allocated(&file->reader, false);
    size_t found = 0, absent = 0, covered = 0, count = file->names.count;
    for (const nn_set *set = sets->sets + sets->count - count; set < sets->sets + sets->count;
         set++) {
        found += set->count;
        absent += set->absent;
        for (size_t i = set->start; i < set->start + set->count; i++) {
            covered += !is_member[sets->members[i]];
            is_member[sets->members[i]] = true;
        }
    }
    free(is_member);
    const char *stranger = absent ? nn_strings_get(&file->strangers, 0) : "";
    if ((double)found < LEAST_MATCHED * (double)(found + absent) &&
        (double)covered <= LEAST_MATCHED * nodes)
        return NN_REFUSE(&file->reader, nullptr,
                         "only %zu of its %zu members are in the network: it has names like "
                         "'%.60s', and the network like '%.60s'",
                         found, found + absent, stranger,
                         nodes ? nullnet_graph_node_name(file->graph, nodes / 2) : "");
    nn_error_append(note, "%s--%s has %zu set%s with %zu member%s in the network",
                    *note->message ? " " : "", option, count, nn_plural(count), found,
                    nn_plural(found));
    if (absent > 0)
        nn_error_append(note, "; %zu more, such as '%.*s', %s not in it and left out", absent,
                        NN_SHOW(nn_span_of(stranger)), absent == 1 ? "is" : "are");
    if (file->reader.source->sheets > 1)
        nn_error_append(note, "; only the first of its %zu sheets was read",
                        file->reader.source->sheets);
    nn_error_append(note, ".");
    return true;
}

static bool gather(set_file *file, nn_sets *sets) {
    nn_sortable entries;
    bool allocated = nn_sortable_create(&entries, file->count, false);
    if (allocated) {
        memcpy(entries.keys, file->entries, file->count * sizeof *file->entries);
        nn_sort(&entries, file->count, 0);
        allocated = add_sets(file, entries.keys, sets);
    }
    nn_sortable_free(&entries);
    return nn_allocated(&file->reader, allocated);
}

nullnet_status nn_read_sets(const nullnet_sets *given, const char *option,
                            const nullnet_graph *whole, nn_sets *sets, nullnet_error *note,
                            nullnet_error *error) {
    nn_source source = {.name = "the sets", .table = given->table, .is_array = true};
    set_file file = {.reader = {.options = &(nullnet_read_options){}, .error = error},
                     .graph = whole};
    nn_reader *reader = &file.reader;
    bool repeated;
    if ((given->table ? nn_reader_start(reader, &source)
                      : nn_reader_open(reader, &source, given->path)) &&
        nn_allocated(reader, nn_name_index_all(&reader->names, &whole->names, &repeated)) &&
        nn_find_set_layout(reader, &file.rows, &file.layout) && read_rows(&file) &&
        gather(&file, sets))
        check_match(&file, sets, option, note);
    nn_rows_free(&file.rows);
    nn_strings_free(&file.names);
    nn_strings_free(&file.strangers);
    nn_name_index_free(&file.name_index);
    nn_name_index_free(&file.stranger_index);
    free(file.entries);
    nn_reader_free(reader);
    nn_source_free(&source);
    return reader->status;
}
