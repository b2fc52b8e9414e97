/* expat, with limits, collected text and messages. A build without it refuses XML. */
#ifndef NN_IO_LOAD_XML_PARSER_H
#define NN_IO_LOAD_XML_PARSER_H

#include "io/load/source.h"

constexpr int NN_DEEPEST_XML = 256;

/* A reader's state begins with this. Its handlers get element names without their prefix, and
 * return false to stop. */
typedef struct nn_xml_parser nn_xml_parser;
typedef bool nn_xml_opener(nn_xml_parser *xml, const char *element, const char **attributes);

struct nn_xml_parser {
    const nn_source *source;
    nullnet_error *error;
    nn_xml_opener *open;
    bool (*close)(nn_xml_parser *xml, const char *element); /* may be NULL */

    struct XML_ParserStruct *parser;
    nullnet_status status;
    bool stopped;
    const char *start;
    size_t depth; /* of the current element, from 1 */

    /* The text directly inside the elements that called nn_xml_collect_text. */
    char *text;
    size_t text_length, text_capacity, collecting_at;
};

/* With a NULL `encoding`, the text's own declaration holds. A handler that stops without giving a
 * status leaves NULLNET_OK. */
nullnet_status nn_xml_parse(nn_xml_parser *xml, nn_span text, const char *encoding);

/* For a handler to return. */
static inline bool nn_xml_stop(nn_xml_parser *xml, nullnet_status status) {
    xml->status = status;
    return false;
}

const char *nn_xml_local_name(const char *name);

/* The name of the document's root, and all that follows it; empty if the text is not XML. */
nn_span nn_xml_root(nn_span text);

/* The place in the text of the current element, for messages. */
const char *nn_xml_at(const nn_xml_parser *xml);

/* NULL if it is absent. */
const char *nn_xml_attribute(const char **attributes, const char *name);

/* Adds to what has been collected since `text_length` was last set to 0. */
void nn_xml_collect_text(nn_xml_parser *xml);
nn_span nn_xml_text(const nn_xml_parser *xml);

#endif
