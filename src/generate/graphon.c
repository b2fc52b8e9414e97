/* Graphs from a graphon: nodes get uniform positions, and link with chance W(x, y), or with
 * rho W(x, y) / (the integral of W) if the density rho is given.
 *
 * A grid is a block model. For a function, small graphs try every pair. Larger ones cut the square
 * into cells, and bound W in each by probing it, at as many points as the largest small graph has
 * pairs; a candidate that exceeds its bound raises it, and the cell is drawn again. */
#include "generate/models.h"
#include "generate/surface.h"
#include "graph/graph.h"

constexpr int MOST_NODES_FOR_EVERY_PAIR = 2048;
constexpr int MOST_CELLS = 128; /* along a side */
constexpr int PROBES = 4;       /* steps along a cell's side */
/* Fibonacci numbers, for which the lattice is most even. */
constexpr int FEW_POINTS = 17711;
constexpr int MANY_POINTS = 1346269;

constexpr double MARGIN = 1.1;
constexpr double FLOOR = 0.05; /* the second is a share of the density */

typedef struct graphon {
    nn_generation *generation;
    nullnet_graphon_fn *function;
    void *data;
    double scale;
    const uint32_t *order;
    double *positions; /* by place */
    size_t probes;     /* inside each cell */
    double highest;    /* since it was last cleared */
} graphon;

/* A value that is no probability sets the emitter's status. */
static double chance_at(graphon *graphon, double x, double y) {
    nn_emitter *emitter = &graphon->generation->emitter;
    double chance = graphon->scale * graphon->function(x, y, graphon->data);
    if (!(chance >= 0 && chance <= 1 + 1e-12) && emitter->status == NULLNET_OK)
        emitter->status =
            NN_FAIL(emitter->error, NULLNET_BAD_OPTION,
                    "the probability of an edge at x = %.4g, y = %.4g is %g, which is %s", x, y,
                    chance, chance > 1 ? "above 1; give a smaller --rho" : "negative or undefined");
    graphon->highest = fmax(graphon->highest, chance);
    return chance;
}

static double chance_of(void *opaque, uint32_t row, uint32_t column) {
    graphon *graphon = opaque;
    return chance_at(graphon, graphon->positions[row], graphon->positions[column]);
}

typedef struct point {
    double x, y;
} point;

/* Of a golden-ratio lattice, whose points all differ in x, in y and in x - y, so that steps and
 * bands are measured finely. */
static point lattice_point(size_t index, size_t points) {
    double y = ((double)index + 0.5) * 0.6180339887498949;
    return (point){.x = ((double)index + 0.5) / (double)points, .y = y - floor(y)};
}

/* It also checks symmetry. */
static nullnet_status integrate(graphon *graphon, size_t points, double *integral) {
    *integral = 0;
    for (size_t i = 0; i < points; i++) {
        double x = lattice_point(i, points).x, y = lattice_point(i, points).y;
        double value = graphon->function(x, y, graphon->data);
        if (i % (points / FEW_POINTS) == 0 &&
            fabs(value - graphon->function(y, x, graphon->data)) > 1e-9 * fabs(value))
            return NN_FAIL(graphon->generation->error, NULLNET_BAD_OPTION,
                           "a graphon must be symmetric, and this one is not at x = %.4g, y = %.4g",
                           x, y);
        *integral += value / (double)points;
    }
    if (*integral > 0 || !nn_given(graphon->generation->model->rho))
        return NULLNET_OK;
    return NN_FAIL(graphon->generation->error, NULLNET_BAD_OPTION,
                   "--rho needs a graphon whose integral is above 0");
}

static void link_cell(graphon *graphon, const nn_group *a, const nn_group *b, double floor) {
    nn_emitter *emitter = &graphon->generation->emitter;
    const double *positions = graphon->positions;
    double x = positions[a->places.first], width = positions[a->places.end - 1] - x;
    double y = positions[b->places.first], height = positions[b->places.end - 1] - y;
    graphon->highest = 0;
    for (int i = 0; floor < 1 && i <= PROBES; i++)
        for (int j = 0; j <= PROBES; j++)
            chance_at(graphon, x + width * i / PROBES, y + height * j / PROBES);
    for (size_t i = 0; floor < 1 && i < graphon->probes; i++) {
        point at = lattice_point(i, graphon->probes);
        chance_at(graphon, x + width * at.x, y + height * at.y);
    }
    size_t before = emitter->count;
    for (double bound = -1; graphon->highest > bound + 1e-12 && emitter->status == NULLNET_OK;) {
        bound = fmin(1, fmax(MARGIN * graphon->highest, floor));
        emitter->count = before;
        nn_link_pairs(emitter, &graphon->generation->random, a->places, b->places, bound, chance_of,
                      graphon, graphon->order);
    }
}

/* Puts a cell's lowest and highest positions at its two ends. */
static void frame_cell(nn_groups *cells, nn_places places) {
    for (uint32_t place = places.first; place < places.end; place++) {
        for (int side = 0; side < 2; side++) {
            uint32_t end = side ? places.end - 1 : places.first, node = cells->nodes[place];
            double position = cells->weights[place];
            if (side ? position > cells->weights[end] : position < cells->weights[end]) {
                cells->nodes[place] = cells->nodes[end];
                cells->weights[place] = cells->weights[end];
                cells->nodes[end] = node;
                cells->weights[end] = position;
            }
        }
    }
}

static nullnet_status link_function(graphon *graphon, const nullnet_planted *in_cells) {
    nn_generation *generation = graphon->generation;
    nn_emitter *emitter = &generation->emitter;
    double rho = generation->model->rho, integral = generation->model->integral;
    nullnet_status status =
        integral > 0 ? NULLNET_OK
                     : integrate(graphon, nn_given(rho) ? MANY_POINTS : FEW_POINTS, &integral);
    generation->result->integral = integral;
    if (status != NULLNET_OK)
        return status;
    graphon->scale = nn_given(rho) ? rho / integral : 1;
    double density = fmin(fmax(graphon->scale * integral, 0), 1);
    nn_groups cells;
    if (!nn_groups_create(&cells, in_cells, emitter->shape.nodes))
        emitter->status = nn_no_memory(generation->error);
    else if (nn_emitter_expect(emitter, density * (double)nn_possible_edges(&emitter->shape)))
        for (uint32_t place = 0; place < emitter->shape.nodes; place++)
            cells.weights[place] = generation->result->planted[cells.nodes[place]].value;
    bool every_pair = emitter->shape.nodes <= MOST_NODES_FOR_EVERY_PAIR;
    graphon->probes = (size_t)MOST_NODES_FOR_EVERY_PAIR * MOST_NODES_FOR_EVERY_PAIR /
                      NN_MAX(cells.count * cells.count, 1);
    graphon->order = cells.nodes;
    graphon->positions = cells.weights;
    for (size_t a = 0; emitter->status == NULLNET_OK && a < cells.count; a++) {
        frame_cell(&cells, cells.groups[a].places);
        for (size_t b = 0; b <= a; b++)
            link_cell(graphon, &cells.groups[a], &cells.groups[b],
                      every_pair ? 1 : FLOOR * density);
    }
    nn_groups_free(&cells);
    return emitter->status;
}

static nullnet_status link_formula(nn_generation *generation, const nullnet_planted *in_cells) {
    nn_surface surface;
    nullnet_status status = nn_surface_open(
        &surface, &(nullnet_graphon){.formula = generation->model->formula}, generation->error);
    if (status == NULLNET_OK)
        status = link_function(
            &(graphon){.generation = generation, .function = nn_surface_at, .data = &surface},
            in_cells);
    nn_surface_close(&surface);
    return status;
}

static nullnet_status link_grid(nn_generation *generation, const nullnet_planted *in_cells) {
    const nullnet_model *model = generation->model;
    double mean = 0;
    for (size_t i = 0; i < nn_length_of(model->matrix); i++)
        mean += model->matrix.values[i] / (double)nn_length_of(model->matrix);
    if (model->matrix.rows != model->matrix.columns || (nn_given(model->rho) && mean == 0))
        return NN_FAIL(generation->error, NULLNET_BAD_OPTION,
                       "a graphon's grid must be square, and not all 0");
    return nn_link_blocks(generation, in_cells, model->matrix,
                          nn_given(model->rho) ? model->rho / mean : 1);
}

nullnet_status nn_generate_graphon(nn_generation *generation) {
    const nullnet_model *model = generation->model;
    uint32_t nodes = generation->emitter.shape.nodes;
    double cells =
        model->matrix.values ? (double)model->matrix.rows : fmin(MOST_CELLS, ceil(sqrt(nodes) / 4));
    nullnet_planted *planted = nn_plant(generation, nodes, nullptr, "position");
    nullnet_planted *in_cells = planted ? nn_allocate(nodes, sizeof *in_cells) : nullptr;
    if (!in_cells)
        return nn_no_memory(generation->error);
    for (uint32_t node = 0; node < nodes; node++) {
        double position = nullnet_random_unit(&generation->random);
        planted[node] = (nullnet_planted){.node = node, .group = 0, .value = position};
        in_cells[node] = (nullnet_planted){
            .node = node, .group = (uint32_t)fmin(position * cells, cells - 1), .value = 1};
    }
    nullnet_status status = model->matrix.values ? link_grid(generation, in_cells)
                            : model->formula
                                ? link_formula(generation, in_cells)
                                : link_function(&(graphon){.generation = generation,
                                                           .function = model->graphon,
                                                           .data = model->graphon_data},
                                                in_cells);
    free(in_cells);
    return status;
}
