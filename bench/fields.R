# Usage: fields.R JOB FILE. Prints the seconds that one sample of a test takes, and what drew it.
suppressMessages({
  library(bipartite)
  library(sna)
})
arguments <- commandArgs(TRUE)
table <- as.matrix(read.csv(arguments[2], header = FALSE))

# Samples are drawn in batches that double, until one takes a second.
seconds_each <- function(test) {
  time_of <- function(samples) system.time(test(samples))[["elapsed"]]
  samples <- 1
  while ((seconds <- time_of(samples)) < 1) samples <- 2 * samples
  # What a test does only once is not charged to its samples.
  if (samples > 1 || seconds > 5) seconds / samples else (time_of(9) - time_of(1)) / 8
}

by_vegan <- function(method, metric, ...) {
  null <- vegan::nullmodel(table, method)
  function(samples) apply(simulate(null, samples, ...), 3, metric)
}

weighted_nodf <- function(web) nestednodf(web, weighted = TRUE)$statistic[3]
tests <- list(
  "margins, h2" = function() by_vegan("r2dtable", H2fun),
  "margins, weighted-nodf" = function() by_vegan("r2dtable", weighted_nodf),
  "margins, barber-modularity" = function() by_vegan("r2dtable", computeModules),
  "margins-fill, weighted-nodf" = function() by_vegan("quasiswap_count", weighted_nodf),
  "rows, nodf" = function() by_vegan("r0", nestednodf),
  "columns, nodf" = function() by_vegan("c0", nestednodf),
  "degree, shared" = function() {
    function(samples) {
      capture.output(suppressMessages(
        backbone::backbone_from_projection(table, model = "fdsm", signed = TRUE, trials = samples)
      ))
    }
  },
  "relabel, graph-correlation" = function() {
    both <- list(table, t(table))
    function(samples) qaptest(both, gcor, g1 = 1, g2 = 2, reps = samples)
  },
  "dyads, transitivity" = function() {
    function(samples) cug.test(table, gtrans, cmode = "dyad.census", reps = samples)
  }
)
cat(seconds_each(tests[[arguments[1]]]()))
