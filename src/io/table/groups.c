/* The table that puts a cohort's files in groups. */
#include "base/text.h"
#include "io/cohort.h"
#include "io/formats.h"
#include "io/table/head.h"
#include "platform/files.h"

static const char FILE_TITLES[] = "file filename files path network";
static const char GROUP_TITLES[] = "group groups condition";
static const char SUBJECT_TITLES[] = "subject subjectid pair";

/* How closely a cell names a file. */
typedef enum likeness {
    UNLIKE = 0,
    SAME_STEM,
    SAME_ENDING,
    SAME_FILE
} likeness;

typedef struct entry {
    const char *file, *group, *subject;
    size_t place;   /* of its row */
    size_t network; /* its number, plus one; or 0 */
} entry;

typedef struct group_table {
    nn_reader reader;
    nn_survey survey;
    size_t file, group, subject; /* columns */
    entry *entries;
    size_t count, capacity;
    nn_arena *arena;
} group_table;

static bool find_columns(group_table *table, bool needs_files) {
    nn_survey *survey = &table->survey;
    if (!nn_add_corner(survey))
        return false;
    table->file = nn_find_column(&survey->head, FILE_TITLES);
    table->group = nn_find_column(&survey->head, GROUP_TITLES);
    table->subject = nn_find_column(&survey->head, SUBJECT_TITLES);
    if (table->group == NN_NO_COLUMN || (needs_files && table->file == NN_NO_COLUMN))
        return NN_REFUSE(&table->reader, nullptr,
                         "no column is headed '%s'; the table needs file and group, and for paired "
                         "data, subject",
                         table->group == NN_NO_COLUMN ? "group" : "file");
    return true;
}

static const char *copy_cell(group_table *table, size_t column) {
    nn_span cell = nn_field(&table->survey.rows, column);
    char *copy = nn_spells_missing(cell) ? nullptr : NN_TAKE(table->arena, cell.length + 1, char);
    return copy ? memcpy(copy, cell.data, cell.length) : nullptr;
}

static bool read_entries(group_table *table) {
    nn_rows *rows = &table->survey.rows;
    for (rows->next = table->survey.body; nn_next_row(rows); table->count++) {
        if (!nn_allocated(&table->reader,
                          NN_GROW(table->entries, table->capacity, table->count + 1)))
            return false;
        table->entries[table->count] =
            (entry){copy_cell(table, table->file), copy_cell(table, table->group),
                    copy_cell(table, table->subject), rows->start};
    }
    return table->reader.status == NULLNET_OK &&
           nn_allocated(&table->reader, !table->arena->failed);
}

static bool ends_path(const char *path, const char *ending) {
    size_t length = strlen(path), own = strlen(ending);
    if (own > length)
        return false;
    const char *start = path + length - own;
    for (size_t i = 0; i < own; i++)
        if (start[i] != ending[i] && !(nn_parts_folders(start[i]) && nn_parts_folders(ending[i])))
            return false;
    return start == path || nn_parts_folders(start[-1]);
}

/* A table may have been made in another folder, or leave out the extensions. */
static likeness likeness_of(const char *cell, const char *path) {
    if (strcmp(cell, path) == 0)
        return SAME_FILE;
    cell += strncmp(cell, "./", 2) == 0 ? 2 : 0;
    if (ends_path(path, cell) || ends_path(cell, path))
        return SAME_ENDING;
    const char *name = nn_file_name(path), *own = nn_file_name(cell);
    size_t length = strlen(own);
    return strncmp(name, own, length) == 0 && (name[length] == '.' || !name[length]) ? SAME_STEM
                                                                                     : UNLIKE;
}

static bool find_entry(group_table *table, const char *const *paths, size_t index) {
    const nn_rows *rows = &table->survey.rows;
    entry *best = nullptr, *rival = nullptr;
    likeness closest = UNLIKE;
    for (entry *own = table->entries; own < table->entries + table->count; own++) {
        likeness found = own->file ? likeness_of(own->file, paths[index]) : UNLIKE;
        rival = found > closest ? nullptr : found == closest && !rival ? own : rival;
        best = found > closest ? own : best;
        closest = NN_MAX(found, closest);
    }
    if (!best)
        return NN_REFUSE(&table->reader, nullptr, "no row has the file %s", paths[index]);
    if (rival)
        return NN_REFUSE_ROW(rows, rival->place, "a second row for the file %s", paths[index]);
    if (best->network)
        return NN_REFUSE_ROW(rows, best->place, "this one row would be for both %s and %s",
                             paths[best->network - 1], paths[index]);
    best->network = index + 1;
    return true;
}

static bool match_entries(group_table *table, const char *const *paths, size_t count,
                          bool by_files) {
    if (!by_files && table->count != count)
        return NN_REFUSE(&table->reader, nullptr, "it has %zu rows, for %zu networks", table->count,
                         count);
    for (size_t i = 0; i < count; i++) {
        if (!by_files)
            table->entries[i].network = i + 1;
        else if (!find_entry(table, paths, i))
            return false;
    }
    return true;
}

static bool fill_cohort(group_table *table, const char *const *paths, nullnet_cohort *cohort,
                        size_t *order) {
    const char **groups = NN_TAKE(table->arena, table->count, const char *),
               **subjects = NN_TAKE(table->arena, table->count, const char *),
               **names = NN_TAKE(table->arena, table->count, const char *);
    *cohort = (nullnet_cohort){.groups = groups,
                               .subjects = table->subject == NN_NO_COLUMN ? nullptr : subjects,
                               .names = names};
    for (const entry *own = table->entries;
         !table->arena->failed && own < table->entries + table->count; own++) {
        if (!own->network)
            continue;
        char numbered[NN_NUMBER_SIZE];
        snprintf(numbered, sizeof numbered, "network %zu", own->network - 1);
        size_t place = cohort->count++;
        order[place] = own->network - 1;
        names[place] = paths[order[place]] ? paths[order[place]]
                       : own->file         ? own->file
                                           : nn_arena_copy_text(table->arena, numbered);
        groups[place] = own->group;
        subjects[place] = own->subject;
        if (names[place] && (!own->group || (cohort->subjects && !own->subject)))
            return NN_REFUSE_ROW(&table->survey.rows, own->place, "%s has no %s", names[place],
                                 own->group ? "subject" : "group");
    }
    return nn_allocated(&table->reader, !table->arena->failed);
}

nullnet_status nn_read_groups(const nn_group_table *given, const char *const *paths, size_t count,
                              nullnet_cohort *cohort, size_t *order, nn_arena *arena,
                              nullnet_error *error) {
    nn_source source = {.name = "the groups", .table = given->table, .is_array = true};
    group_table table = {.reader = {.options = &(nullnet_read_options){}, .error = error},
                         .arena = arena};
    nn_reader *reader = &table.reader;
    bool are_files = true;
    for (size_t i = 0; i < count; i++)
        are_files &= paths[i] != nullptr;
    if ((given->table ? nn_reader_start(reader, &source)
                      : nn_reader_open(reader, &source, given->path)) &&
        nn_survey_table(&table.survey, reader) &&
        find_columns(&table, are_files && !given->table) && read_entries(&table) &&
        match_entries(&table, paths, count, are_files && table.file != NN_NO_COLUMN))
        fill_cohort(&table, paths, cohort, order);
    free(table.entries);
    nn_survey_free(&table.survey);
    nn_reader_free(reader);
    nn_source_free(&source);
    return reader->status;
}
