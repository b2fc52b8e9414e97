# Usage: vegan.R TABLE HAS_HEADINGS. Prints the time of 999 samples with fixed margins, by the
# faster of two samplers. Curveball makes as many trades a sample as the table has rows.
suppressMessages(library(vegan))
arguments <- commandArgs(TRUE)
headed <- as.logical(arguments[2])
table <- 1 * (as.matrix(read.csv(arguments[1], headed, row.names = if (headed) 1)) > 0)
metrics <- list(nodf = nestednodf, "c-score" = nestedchecker)
for (metric in names(metrics)) {
  seconds <- sapply(c("quasiswap", "curveball"), function(method) {
    system.time(oecosimu(table, metrics[[metric]], method, 999, thin = nrow(table)))[["elapsed"]]
  })
  cat(metric, names(which.min(seconds)), min(seconds), "\n")
}
