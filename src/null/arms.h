/* The shape of a chain's samples (Besag and Clifford 1989; Howes 2023).
 *
 * A tree has a hub, and arms of marked places. Put the data at a uniformly random place, and run a
 * reversible chain outward from it along every branch. Under the null the tree's graphs then have
 * one law wherever the data is, so its rank among them is uniform, however short the runs. */
#ifndef NN_NULL_ARMS_H
#define NN_NULL_ARMS_H

#include <nullnet/null.h>

/* Arms of at most `longest` for a test of that many samples, with the data's place. */
nullnet_arms nn_plan_arms(uint64_t seed, size_t samples, uint32_t longest);

static inline size_t nn_own_arm(nullnet_arms arms) {
    return (size_t)arms.before + arms.after;
}

/* A walk is the samples that follow from one another. Walk 0 goes from the data towards the hub,
 * walk 1 away from it, and each other is an arm. The first two may be empty. */
constexpr int NN_INWARD_WALK = 0;
constexpr int NN_OUTWARD_WALK = 1;
constexpr int NN_FIRST_ARM = 2;

size_t nn_walk_of(nullnet_arms arms, size_t sample);
size_t nn_walk_start(nullnet_arms arms, size_t walk);

#endif
