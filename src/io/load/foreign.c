/* Well-known formats that are not read. Naming one spares its owner advice about encodings. */
#include "base/error.h"
#include "io/load/containers.h"
#include "io/load/xml_parser.h"
#include "platform/bytes.h"

constexpr int BYTES_SEARCHED = 2048;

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
    {.sign = "MATLAB 5.0 MAT",
     .name = "a MATLAB file",
     .advice = "read it with nullnet.read in Python, or save the matrix as CSV with writematrix"},
    {.sign = "MATLAB 7.3 MAT",
     .name = "a MATLAB 7.3 file",
     .advice = "save the matrix as CSV with writematrix"},
    {.sign = "\x89HDF\r\n",
     .name = "an HDF5 file",
     .advice = "save the matrix as CSV or .npy; for BIOM, use biom convert --to-tsv"},
    {.sign = "\xD0\xCF\x11\xE0",
     .name = "an old (.xls) or encrypted Excel workbook",
     .advice = FROM_SPREADSHEET},
    {.sign = "RDX2\n", .name = "an R workspace", .advice = FROM_R},
    {.sign = "RDX3\n", .name = "an R workspace", .advice = FROM_R},
    {.sign = "\x80\x02", .name = "a Python pickle", .advice = FROM_PYTHON},
    {.sign = "\x80\x03", .name = "a Python pickle", .advice = FROM_PYTHON},
    {.sign = "\x80\x04", .name = "a Python pickle", .advice = FROM_PYTHON},
    {.sign = "\x80\x05", .name = "a Python pickle", .advice = FROM_PYTHON},
    {.sign = "PAR1\x15", .name = "a Parquet file", .advice = FROM_PANDAS},
    {.sign = "ARROW1", .name = "an Arrow or Feather file", .advice = FROM_PANDAS},
    {.sign = "SQLite format 3",
     .name = "an SQLite database",
     .advice = "export the table of edges as CSV"},
    {.sign = "\xE2\x9B\xBE gt", .name = "a graph-tool file", .advice = "save it as GraphML"},
    {.sign = "7z\xBC\xAF", .name = "a 7-Zip archive", .advice = UNPACK},
    {.sign = "Rar!\x1A", .name = "a RAR archive", .advice = UNPACK},
    {.sign = "%PDF-", .name = "a PDF document", .advice = "copy its table into a spreadsheet"},
    {.sign = "LEDA.GRAPH",
     .name = "a LEDA graph",
     .advice = "convert it with networkx's read_leda and write_graphml"},
    {.sign = "(tlp ", .name = "a Tulip graph", .advice = "export it from Tulip as GML"},
    {.sign = "nodedef>", .name = "a GDF file", .advice = "export it from Gephi as GraphML"},
    {.sign = "*Node data",
     .name = "a NetDraw VNA file",
     .advice = "export it from Gephi as GraphML, or from NetDraw as Pajek"},
};

static const foreign BY_MEMBER[] = {
    {.sign = ".npy",
     .name = "a NumPy .npz archive",
     .advice = "read it with nullnet.read in Python, or save one array with numpy.save"},
    {.sign = "META-INF/manifest.xml",
     .name = "an OpenDocument spreadsheet",
     .advice = FROM_SPREADSHEET},
    {.sign = "xl/workbook.bin", .name = "a binary Excel workbook", .advice = FROM_SPREADSHEET},
    {.sign = ".xgmml", .name = "a Cytoscape session", .advice = FROM_CYTOSCAPE},
    {.sign = "Project_xml",
     .name = "a Gephi project",
     .advice = "export the graph from Gephi as GEXF"},
};

static const foreign BY_XML_ROOT[] = {
    {.sign = "graph ", .name = "XGMML", .advice = FROM_CYTOSCAPE},
    {.sign = "graph>", .name = "XGMML", .advice = FROM_CYTOSCAPE},
    {.sign = "graph\n", .name = "XGMML", .advice = FROM_CYTOSCAPE},
    {.sign = "pathway ", .name = "KGML", .advice = FROM_CYTOSCAPE},
    {.sign = "sbml ", .name = "SBML", .advice = FROM_CYTOSCAPE},
    {.sign = "entryset ", .name = "PSI-MI XML", .advice = "download the interactions as MITAB"},
    {.sign = "gxl", .name = "GXL", .advice = "convert it to GML with Graphviz's gxl2gv and gv2gml"},
    {.sign = "workbook ", .name = "an Excel 2003 workbook", .advice = FROM_SPREADSHEET},
    {.sign = "html", .name = "a web page", .advice = "download the network's own file"},
};

static const foreign DOT = {.sign = "",
                            .name = "Graphviz's DOT",
                            .advice = "convert it to GML with gv2gml"},
                     CX = {.sign = "", .name = "NDEx's CX", .advice = FROM_CYTOSCAPE},
                     RDS = {.sign = "", .name = "an R object", .advice = FROM_R},
                     BIOM = {.sign = "",
                             .name = "a BIOM table",
                             .advice = "convert it with biom convert --to-tsv"};

static bool holds(nn_span text, const char *part) {
    return nn_find_text(text.data, text.length, part) != nullptr;
}

/* "digraph NAME {", perhaps below comments. */
static bool is_dot(nn_span text) {
    nn_span line = {}, rest = text = nn_trim(text);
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
    return is_dot(start) ? &DOT : nullptr;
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
