/* Well-known formats that are not read. Naming one spares its owner advice about encodings. */
#include "base/error.h"
#include "io/load/containers.h"
#include "io/load/xml_parser.h"
#include "platform/bytes.h"

enum {
    BYTES_SEARCHED = 2048
};

typedef struct foreign {
    const char *sign, *name, *advice;
} foreign;

static const char FROM_CYTOSCAPE[] = "export the network from Cytoscape as GraphML",
                  FROM_SPREADSHEET[] = "save it as .xlsx or CSV",
                  FROM_R[] = "save the table with write.csv, or the graph as GraphML",
                  FROM_PANDAS[] = "load it with pandas, and pass or save the table",
                  FROM_PYTHON[] = "load it in Python, and pass the graph to nullnet",
                  UNPACK[] = "unpack it, and name the network's file";

static const foreign BY_FIRST_BYTES[] = {
    {"MATLAB 5.0 MAT", "a MATLAB file",
     "read it with nullnet.read in Python, or save the matrix as CSV with writematrix"},
    {"MATLAB 7.3 MAT", "a MATLAB 7.3 file", "save the matrix as CSV with writematrix"},
    {"\x89HDF\r\n", "an HDF5 file",
     "save the matrix as CSV or .npy; for BIOM, use biom convert --to-tsv"},
    {"\xD0\xCF\x11\xE0", "an old (.xls) or encrypted Excel workbook", FROM_SPREADSHEET},
    {"RDX2\n", "an R workspace", FROM_R},
    {"RDX3\n", "an R workspace", FROM_R},
    {"\x80\x02", "a Python pickle", FROM_PYTHON},
    {"\x80\x03", "a Python pickle", FROM_PYTHON},
    {"\x80\x04", "a Python pickle", FROM_PYTHON},
    {"\x80\x05", "a Python pickle", FROM_PYTHON},
    {"PAR1\x15", "a Parquet file", FROM_PANDAS},
    {"ARROW1", "an Arrow or Feather file", FROM_PANDAS},
    {"SQLite format 3", "an SQLite database", "export the table of edges as CSV"},
    {"\xE2\x9B\xBE gt", "a graph-tool file", "save it as GraphML"},
    {"7z\xBC\xAF", "a 7-Zip archive", UNPACK},
    {"Rar!\x1A", "a RAR archive", UNPACK},
    {"%PDF-", "a PDF document", "copy its table into a spreadsheet"},
    {"LEDA.GRAPH", "a LEDA graph", "convert it with networkx's read_leda and write_graphml"},
    {"(tlp ", "a Tulip graph", "export it from Tulip as GML"},
    {"nodedef>", "a GDF file", "export it from Gephi as GraphML"},
    {"*Node data", "a NetDraw VNA file",
     "export it from Gephi as GraphML, or from NetDraw as Pajek"},
};

static const foreign BY_MEMBER[] = {
    {".npy", "a NumPy .npz archive",
     "read it with nullnet.read in Python, or save one array with numpy.save"},
    {"META-INF/manifest.xml", "an OpenDocument spreadsheet", FROM_SPREADSHEET},
    {"xl/workbook.bin", "a binary Excel workbook", FROM_SPREADSHEET},
    {".xgmml", "a Cytoscape session", FROM_CYTOSCAPE},
    {"Project_xml", "a Gephi project", "export the graph from Gephi as GEXF"},
};

static const foreign BY_XML_ROOT[] = {
    {"graph ", "XGMML", FROM_CYTOSCAPE},
    {"graph>", "XGMML", FROM_CYTOSCAPE},
    {"graph\n", "XGMML", FROM_CYTOSCAPE},
    {"pathway ", "KGML", FROM_CYTOSCAPE},
    {"sbml ", "SBML", FROM_CYTOSCAPE},
    {"entryset ", "PSI-MI XML", "download the interactions as MITAB"},
    {"gxl", "GXL", "convert it to GML with Graphviz's gxl2gv and gv2gml"},
    {"workbook ", "an Excel 2003 workbook", FROM_SPREADSHEET},
    {"html", "a web page", "download the network's own file"},
};

static const foreign DOT = {"", "Graphviz's DOT", "convert it to GML with gv2gml"},
                     CX = {"", "NDEx's CX", FROM_CYTOSCAPE}, RDS = {"", "an R object", FROM_R},
                     BIOM = {"", "a BIOM table", "convert it with biom convert --to-tsv"};

static bool holds(nn_span text, const char *part) {
    return nn_find_text(text.data, text.length, part) != NULL;
}

/* "digraph NAME {", perhaps below comments. */
static bool is_dot(nn_span text) {
    nn_span line = {0}, rest = text = nn_trim(text);
    while (nn_next_line(&rest, &line) && (line.length == 0 || strchr("/#* ", *line.data)))
        text = rest;
    const char *brace = memchr(text.data, '{', text.length);
    nn_span before = nn_span_between(text.data, brace ? brace : text.data), word;
    while (nn_is_word(word = nn_next_word(&before), "strict"))
        continue;
    before = nn_trim(before);
    return nn_is_one_of(word, "graph digraph") && !holds(before, "\n") && !holds(before, "[") &&
           (holds(text, "--") || holds(text, "->") || holds(text, ";") || holds(text, "["));
}

static const foreign *identify(const nn_source *source) {
    nn_span start = {source->data, NN_MIN(source->length, BYTES_SEARCHED)};
    for (size_t member = 0; member < source->members.count; member++)
        for (size_t i = 0; i < NN_COUNT(BY_MEMBER); i++)
            if (strstr(nn_strings_get(&source->members, member), BY_MEMBER[i].sign))
                return &BY_MEMBER[i];
    for (size_t i = 0; i < NN_COUNT(BY_FIRST_BYTES); i++)
        if (nn_has_magic(start, 0, BY_FIRST_BYTES[i].sign))
            return &BY_FIRST_BYTES[i];
    if (nn_has_magic(start, 0, "X\n") && memchr(start.data, '\0', start.length))
        return &RDS;
    start = nn_span_after(start, nn_has_magic(start, 0, "\xEF\xBB\xBF") ? 3 : 0);
    for (size_t i = 0; i < NN_COUNT(BY_XML_ROOT); i++)
        if (nn_starts_with(nn_xml_root(start), BY_XML_ROOT[i].sign))
            return &BY_XML_ROOT[i];
    if (nn_starts_with(nn_trim(start), "[") &&
        (holds(start, "\"numberVerification\"") || holds(start, "\"CXVersion\"") ||
         holds(start, "\"metaData\"") || holds(start, "\"@id\"")))
        return &CX;
    if (nn_starts_with(start, "{") && holds(start, "Biological Observation Matrix"))
        return &BIOM;
    return is_dot(start) ? &DOT : NULL;
}

nullnet_status nn_refuse_foreign(const nn_source *source, nullnet_error *error) {
    const foreign *format = identify(source);
    if (format)
        return NN_FAIL(error, NULLNET_BAD_INPUT, "%s is %s; %s", source->name, format->name,
                       format->advice);
    if (source->members.count > 0)
        return NN_FAIL(error, NULLNET_BAD_INPUT,
                       "%s holds several files ('%.120s', '%.120s'%s); %s", source->name,
                       nn_strings_get(&source->members, 0), nn_strings_get(&source->members, 1),
                       source->members.count > 2 ? ", ..." : "", UNPACK);
    return NULLNET_OK;
}
