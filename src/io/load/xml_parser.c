#include "io/load/xml_parser.h"

#include "base/error.h"
#include "platform/bytes.h"

constexpr int BYTES_SEARCHED = 8192;

const char *nn_xml_local_name(const char *name) {
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

nn_span nn_xml_root(nn_span text) {
    text.length = NN_MIN(text.length, BYTES_SEARCHED);
    for (text = nn_trim(text); nn_starts_with(text, "<?") || nn_starts_with(text, "<!");) {
        const char *closer = nn_starts_with(text, "<!--") ? "-->" : ">";
        const char *end = nn_find_text(text.data, text.length, closer);
        if (!end)
            return nn_span_of("");
        text = nn_trim(nn_span_between(end + strlen(closer), nn_span_end(text)));
    }
    return nn_starts_with(text, "<") ? nn_span_after(text, 1) : nn_span_of("");
}

const char *nn_xml_attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return nullptr;
}

nn_span nn_xml_text(const nn_xml_parser *xml) {
    return nn_trim((nn_span){xml->text ? xml->text : "", xml->text_length});
}

#ifdef NN_WITH_EXPAT
#include <expat.h>

constexpr int CHUNK = 1 << 20;

const char *nn_xml_at(const nn_xml_parser *xml) {
    return xml->start + NN_MAX(XML_GetCurrentByteIndex(xml->parser), 0);
}

static void go_on_if(nn_xml_parser *xml, bool succeeded) {
    if ((xml->stopped = !succeeded))
        XML_StopParser(xml->parser, XML_FALSE);
}

static void XMLCALL on_text(void *opaque, const char *text, int length) {
    nn_xml_parser *xml = opaque;
    if (xml->stopped || xml->depth != xml->collecting_at)
        return;
    size_t total = xml->text_length + (size_t)length;
    if (!NN_GROW(xml->text, xml->text_capacity, total + 1)) {
        go_on_if(xml, nn_xml_stop(xml, nn_no_memory(xml->error)));
        return;
    }
    memcpy(xml->text + xml->text_length, text, (size_t)length);
    xml->text_length = total;
}

void nn_xml_collect_text(nn_xml_parser *xml) {
    xml->collecting_at = xml->depth;
    XML_SetCharacterDataHandler(xml->parser, on_text);
}

static void XMLCALL on_open(void *opaque, const char *element, const char **attributes) {
    nn_xml_parser *xml = opaque;
    if (xml->stopped)
        return;
    if (++xml->depth > NN_DEEPEST_XML)
        nn_xml_stop(xml, NN_FAIL(xml->error, NULLNET_BAD_INPUT,
                                 "%s:%zu: elements are nested more than %d deep", xml->source->name,
                                 nn_line_at(xml->source, nn_xml_at(xml)), NN_DEEPEST_XML));
    go_on_if(xml,
             xml->status == NULLNET_OK &&
                 (xml->collecting_at || xml->open(xml, nn_xml_local_name(element), attributes)));
}

/* Elements inside one that collects its text are passed over. */
static void XMLCALL on_close(void *opaque, const char *element) {
    nn_xml_parser *xml = opaque;
    if (!xml->stopped && xml->close &&
        xml->depth <= (xml->collecting_at ? xml->collecting_at : xml->depth))
        go_on_if(xml, xml->close(xml, nn_xml_local_name(element)));
    if (xml->depth-- == xml->collecting_at) {
        xml->collecting_at = 0;
        XML_SetCharacterDataHandler(xml->parser, nullptr);
    }
}

static nullnet_status explain(const nn_xml_parser *xml) {
    enum XML_Error code = XML_GetErrorCode(xml->parser);
    bool cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
               code == XML_ERROR_PARTIAL_CHAR || code == XML_ERROR_UNCLOSED_CDATA_SECTION;
    if (code == XML_ERROR_NO_MEMORY)
        return nn_no_memory(xml->error);
    return NN_FAIL(xml->error, NULLNET_BAD_INPUT, "%s:%zu: bad XML: %s%s", xml->source->name,
                   nn_line_at(xml->source, nn_xml_at(xml)), XML_ErrorString(code),
                   cut ? "; the file is truncated" : "");
}

nullnet_status nn_xml_parse(nn_xml_parser *xml, nn_span text, const char *encoding) {
    if (!(xml->parser = XML_ParserCreate(encoding)))
        return nn_no_memory(xml->error);
    xml->start = text.data;
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, on_open, on_close);
    bool parsed = true;
    for (size_t size; parsed && text.length > 0; text = nn_span_after(text, size)) {
        size = NN_MIN(text.length, CHUNK);
        parsed = XML_Parse(xml->parser, text.data, (int)size, size == text.length) == XML_STATUS_OK;
    }
    nullnet_status status = parsed || xml->stopped ? xml->status : explain(xml);
    XML_ParserFree(xml->parser);
    free(xml->text);
    return status;
}
#else
const char *nn_xml_at(const nn_xml_parser *xml) {
    return xml->start;
}

void nn_xml_collect_text(nn_xml_parser *) {
}

nullnet_status nn_xml_parse(nn_xml_parser *xml, nn_span, const char *) {
    return NN_FAIL(
        xml->error, NULLNET_BAD_INPUT,
        "%s: this nullnet was built without expat, and cannot read XML; save it as CSV or GML",
        xml->source->name);
}
#endif
