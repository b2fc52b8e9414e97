/* DIMACS: "p PROBLEM NODES EDGES", and then "e" lines for edges or "a" lines for arcs. */
#include "io/formats.h"

typedef struct problem {
    const char *at;
    nn_span name;
    uint64_t nodes, edges;
} problem;

/* Takes the comments and the problem line off the front of `text`. */
static bool read_problem(nn_span *text, problem *problem) {
    for (nn_span line; nn_next_line(text, &line);) {
        nn_span type = nn_next_word(&line);
        if (type.length == 0 || type.data[0] == 'c')
            continue;
        problem->at = type.data;
        problem->name = nn_next_word(&line);
        return nn_is_word(type, "p") && problem->name.length > 1 &&
               !nn_is_digit(*problem->name.data) &&
               nn_parse_count(nn_next_word(&line), &problem->nodes) &&
               nn_parse_count(nn_next_word(&line), &problem->edges);
    }
    return false;
}

/* In a minimum-cost flow problem, an arc's capacity follows its lower bound. */
static bool read_link(nn_reader *reader, const problem *problem, nn_span line, nn_way way) {
    uint32_t from, to;
    if (!nn_parse_node(reader, nn_next_word(&line), problem->nodes, &from) ||
        !nn_parse_node(reader, nn_next_word(&line), problem->nodes, &to))
        return false;
    if (nn_is_word(problem->name, "min"))
        nn_next_word(&line);
    nn_span given = nn_next_word(&line);
    double weight = NN_NO_WEIGHT;
    return (given.length == 0 || nn_parse_weight(reader, given.data, given, &weight)) &&
           nn_add_edge(reader, from, to, weight, way);
}

static bool read_dimacs(nn_reader *reader) {
    nn_span text = reader->text;
    problem problem = {};
    if (!read_problem(&text, &problem))
        return NN_REFUSE(reader, problem.at,
                         "a DIMACS file begins with a line like 'p edge NODES EDGES'");
    bool read = nn_add_numbered_nodes(reader, "", 1, problem.nodes), has_node_lines = false;
    for (nn_span line; read && nn_next_line(&text, &line);) {
        nn_span type = nn_next_word(&line);
        if (type.length == 1 && (type.data[0] == 'e' || type.data[0] == 'a'))
            read = read_link(reader, &problem, line, type.data[0] == 'a' ? NN_ARC : NN_LINK);
        else if (nn_is_one_of(type, "n v d x"))
            has_node_lines = true;
        else if (type.length > 0 && type.data[0] != 'c')
            read =
                NN_REFUSE(reader, type.data, "'%.*s' does not begin a DIMACS line", NN_SHOW(type));
    }
    return read &&
           nn_check_count(reader, problem.at, "edges", problem.edges, reader->graph->list.count) &&
           (!has_node_lines || NN_NOTE(reader, "node descriptors not used"));
}

static bool recognise(nn_span text) {
    problem problem;
    return read_problem(&text, &problem);
}

const nn_format nn_format_dimacs = {.name = "dimacs",
                                    .extensions = "dimacs col clq max",
                                    .recognise = recognise,
                                    .read = read_dimacs};
