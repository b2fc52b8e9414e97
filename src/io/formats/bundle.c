/* An archive of a table of edges beside a table of nodes, as Netzschleuder serves them. */
#include <stdio.h>

#include "io/formats.h"
#include "io/labels.h"
#include "io/load/unpack.h"
#include "io/table/attributes.h"
#include "io/table/rows.h"

typedef enum part {
    EDGES,
    NODES,
    PROPERTIES,
    PARTS
} part;

static part part_named(const char *path) {
    static const char *const words[] = {"edge", "link", "node", "vert", "gprops"};
    char buffer[NN_KEY_SIZE];
    const char *key = nn_label_key(nn_base_name(path), buffer).data;
    size_t word = 0;
    while (word < NN_COUNT(words) && !strstr(key, words[word]))
        word++;
    return word < NN_COUNT(words) && !nn_is_one_of(nn_extension_of(path), "npy xml")
               ? (part)(word / 2)
               : PARTS;
}

/* False unless each member is a different part. One that is absent is at the count of members. */
static bool find_parts(const nn_source *archive, size_t places[PARTS]) {
    size_t count = places[EDGES] = places[NODES] = places[PROPERTIES] = archive->members.count;
    for (size_t member = 0; member < count; member++) {
        part own = part_named(nn_strings_get(&archive->members, member));
        if (own == PARTS || places[own] < count)
            return false;
        places[own] = member;
    }
    return places[EDGES] < count;
}

bool nn_is_bundle(const nn_source *archive) {
    size_t places[PARTS];
    return find_parts(archive, places);
}

static bool read_edges(nn_reader *reader) {
    reader->graph->format = nn_format_edges.name;
    reader->names.direct_limit = reader->text.length / 2 + 1024;
    return nn_format_edges.read(reader);
}

static bool read_nodes(nn_reader *reader) {
    static const char *const HEADINGS[] = {"name", "Name", "label", "Label"};
    if (!nn_read_node_table(reader, reader->source) || !nn_take_modes_from_attributes(reader))
        return false;
    for (size_t i = 0; i < NN_COUNT(HEADINGS); i++)
        if (nn_attribute_find(reader->graph, HEADINGS[i], strlen(HEADINGS[i])))
            return nn_name_nodes_by(reader, HEADINGS[i]);
    return true;
}

/* Only the row "directed" matters. Descriptions are in Python's quotes, which are not CSV's. */
static bool read_properties(nn_reader *reader) {
    const char *row = strstr(reader->text.data, "\ndirected,");
    double number;
    if (!row || !nn_spells_number((nn_span){row + 10, strcspn(row + 10, "\n")}, 0, &number))
        return true;
    reader->is_silent_on_kind = false;
    reader->directed |= number != 0 && !reader->in_second_mode;
    if (reader->directed && reader->ways)
        memset(reader->ways, NN_ARC, reader->graph->list.count);
    return true;
}

bool nn_read_bundle(nn_reader *reader) {
    static bool (*const read[PARTS])(nn_reader *) = {read_edges, read_nodes, read_properties};
    const nn_source *archive = reader->source;
    size_t places[PARTS];
    find_parts(archive, places);
    for (part own = EDGES; own < PARTS && reader->status == NULLNET_OK; own++) {
        if (places[own] == archive->members.count)
            continue;
        char name[sizeof reader->error->message / 2];
        snprintf(name, sizeof name, "%s, %s", archive->name,
                 nn_strings_get(&archive->members, places[own]));
        nn_source member;
        nn_succeeded(reader, nn_take_member(archive, places[own], &member, reader->error));
        member.name = name;
        reader->source = &member;
        if (reader->status == NULLNET_OK &&
            nn_succeeded(reader, nn_source_open(&member, reader->options, reader->error))) {
            reader->text = nn_text_of(&member);
            read[own](reader);
        }
        nn_source_free(&member);
        reader->source = archive;
        reader->text = nn_span_of("");
    }
    return reader->status == NULLNET_OK;
}
