/* The state of a search for overlapping communities. Two nodes stay unlinked only if the background
 * and each community that they share all fail to link them; a community succeeds with the product
 * of their propensities. */
#ifndef NN_FIT_COMMUNITIES_H
#define NN_FIT_COMMUNITIES_H

#include "fit/network.h"

constexpr int NN_FEWEST_MEMBERS = 3;

typedef struct nn_member {
    uint32_t node;
    double propensity;
} nn_member;

typedef struct nn_community {
    nn_member *members;
    size_t count, capacity;
    double worth; /* its gain in likelihood, less the cost of naming its members */
} nn_community;

typedef struct nn_cover {
    nn_network *network;
    nullnet_adjacency lists;
    double background;
    double *unexplained; /* beside each neighbour: the chance that no community links the two */
    nn_community *communities;
    size_t count, capacity;
    /* By node. The first two are all zeros between uses. */
    double *propensities;
    uint32_t *links, *touched;
    double *rates; /* these two are for one candidate */
    uint32_t *linked;
    double work; /* in entries of lists */
    bool ran_out;
} nn_cover;

void nn_add_member(nn_cover *cover, nn_community *community, uint32_t node, double propensity);

/* Counts each node's links into the set, over edges that are at least that unexplained, and lists
 * the nodes that have any. Sets the members' mean. */
size_t nn_count_links(nn_cover *cover, const nn_community *set, double least, double *mean);

/* Adds a community to the explanation of its edges, or takes it out. */
void nn_explain(const nn_cover *cover, const nn_community *community, bool adds);

/* Of a community that is not part of the explanation. */
double nn_worth_of(const nn_cover *cover, const nn_community *community);

/* Fits the members and propensities of a community that is not part of the explanation, given those
 * that are, and sets its worth. */
void nn_refit_community(nn_cover *cover, nn_community *community);

/* Adds the dense sets that grow from edges that are not yet explained. */
nullnet_status nn_seed_communities(nn_cover *cover);

/* Two communities that overlap can pass for one that is sparser. If a clearly denser set grows from
 * this one's members, and the two parts are worth more than the whole, they replace it. */
void nn_split_community(nn_cover *cover, size_t index);

/* Joins pairs that share many members, where their union is worth more. It leaves empty ones. */
void nn_merge_communities(nn_cover *cover);

#endif
