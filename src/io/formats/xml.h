/* What the GraphML and GEXF readers share: nested nodes, and declared attributes. */
#ifndef NN_IO_FORMATS_XML_H
#define NN_IO_FORMATS_XML_H

#include "io/labels.h"
#include "io/load/xml_parser.h"

/* What is inherited by an element's children. */
typedef struct nn_xml_scope {
    uint32_t node; /* or NN_NO_NODE */
    nn_way way;    /* of edges that do not say */
    size_t edge;   /* 1 + its index, or 0 */
} nn_xml_scope;

typedef struct nn_xml nn_xml;

/* A reader's state begins with this. Its handlers get element names without their prefix, and
 * `close` is called only for elements that collect their text. */
struct nn_xml {
    nn_xml_parser parser;
    nn_reader *reader;
    bool (*open)(nn_xml *xml, const char *element, const char **attributes);
    bool (*close)(nn_xml *xml, const char *element);

    nn_xml_scope scopes[NN_DEEPEST_XML + 1];
    size_t graphs, skipped_below; /* graphs after the first are skipped */
    nn_declarations nodes;

    /* Attributes are declared with an id, a title and perhaps a default for nodes. */
    nn_name_index key_index;
    nn_strings key_ids, key_titles, default_titles, default_values;
};

/* Parses the text, applies the attributes' defaults, and frees all but the caller's struct. */
bool nn_xml_read(nn_xml *xml);

static inline nn_xml_scope *nn_xml_scope_of(nn_xml *xml) {
    return &xml->scopes[xml->parser.depth];
}

bool nn_xml_open_node(nn_xml *xml, const char **attributes);
/* Adds an edge between the element's source and target. */
bool nn_xml_add_edge(nn_xml *xml, const char **attributes, double weight, nn_way way);

/* Without a title, or a declaration, an attribute is called by its id. */
bool nn_xml_declare_key(nn_xml *xml, const char *id, const char *title);
nn_span nn_xml_title_of(const nn_xml *xml, const char *id);
/* For the key declared last. */
nn_span nn_xml_last_title(const nn_xml *xml);
bool nn_xml_add_default(nn_xml *xml, nn_span value);

#endif
