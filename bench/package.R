# Usage: package.R PROGRAM FOLDER. Prints a line for each case: its name, the seconds that the R
# package and a rival take, and the rival's name.
library(nullnet)

best_time <- function(task) {
  timings <- numeric()
  while (sum(timings) < 2 && length(timings) < 50) {
    began <- Sys.time()
    task()
    timings <- c(timings, as.numeric(Sys.time() - began, units = "secs"))
  }
  min(timings)
}

# The rival draws as many samples as nullnet's 999 are worth.
race <- function(case, rival, theirs, ...) {
  ours <- function() null_test(..., seed = 1, threads = 1)
  worth <- round(min(ours()$results$effective_samples, 999, na.rm = TRUE))
  cat(case, best_time(ours), best_time(function() theirs(worth)), paste0(rival, "\n"), sep = "\t")
}

data(sipoo, package = "vegan")
race("sipoo, NODF, both margins", "oecosimu, quasiswap", function(samples) {
  vegan::oecosimu(sipoo, vegan::nestednodf, "quasiswap", nsimul = samples)
}, sipoo, "nodf", "degree")
race("sipoo, C-score, both margins", "oecosimu, quasiswap", function(samples) {
  vegan::oecosimu(sipoo, vegan::nestedchecker, "quasiswap", nsimul = samples)
}, sipoo, "c-score", "degree")
race("sipoo, NODF, rows", "oecosimu, r0", function(samples) {
  vegan::oecosimu(sipoo, vegan::nestednodf, "r0", nsimul = samples)
}, sipoo, "nodf", "rows")

data(coleman, package = "sna")
set.seed(1)
example <- sna::rgnm(1, 15, 42)
for (case in list(list("its example", example), list("Coleman", coleman[1, , ]))) {
  for (null in list(c("gnm", "edges"), c("dyads", "dyad.census"))) {
    race(paste(case[[1]], "transitivity", null[1], sep = ", "), "cug.test", function(samples) {
      sna::cug.test(case[[2]], sna::gtrans, cmode = null[2], reps = samples)
    }, case[[2]], "transitivity", null[1])
  }
}

arguments <- commandArgs(trailingOnly = TRUE)
edges <- as.data.frame(generate_network("gnm", nodes = 20000, edges = 1e5, seed = 1))
path <- file.path(arguments[2], "for-r.csv")
write.csv(edges, path, row.names = FALSE)
command <- c("test", shQuote(path), "--metric clustering --seed 1 --threads 1")
forms <- list(path = path, frame = edges, igraph = igraph::graph_from_data_frame(edges, FALSE))
for (form in names(forms)) {
  race(paste("100,000 edges, clustering,", form), "the command", function(samples) {
    system2(arguments[1], command, stdout = FALSE)
  }, forms[[form]], "clustering")
}
