test_that("set.seed governs a run that has no seed", {
  means <- vapply(c(1, 1, 2), function(seed) {
    set.seed(seed)
    null_test(planted, "clustering")$results$mean
  }, 0)
  expect_identical(means[1], means[2])
  expect_false(means[1] == means[3])
})

test_that("a function is a metric, like one that is built in", {
  triangles <- function(m) sum(diag(m %*% m %*% m)) / 6
  found <- rows_of(adjacency, list("triangles", own = triangles), threads = 2)
  expect_identical(found$metric, c("triangles", "own"))
  expect_equal(found$mean[2], found$mean[1])
  expect_identical(null_test(web, rowSums, "margins", 19)$results$metric[4], "rowSums/d")
  expect_equal(null_test(web, colSums, "margins", 19)$results$mean, unname(colSums(web)))
  expect_error(rows_of(adjacency, function(m) which(m[, 1] + m[, 2] > 0)), "same parts")
})

test_that("R's conditions pass through a run", {
  calls <- 0
  failing <- function(x) {
    if ((calls <<- calls + 1) == 5) stop(errorCondition("no", class = "own_error")) else 1
  }
  expect_error(rows_of(planted, failing), class = "own_error")
  expect_equal(calls, 5)
  interrupt <- function(...) tools::pskill(Sys.getpid(), tools::SIGINT)
  stopped <- tryCatch(
    null_test(planted, samples = 5e6, threads = 2, progress = interrupt),
    interrupt = function(condition) "interrupted"
  )
  expect_identical(stopped, "interrupted")
})

test_that("errors are conditions, in R's spelling", {
  expect_error(null_test(planted, alpha = 2), "^alpha", class = "nullnet_bad_option")
  expect_error(null_test(planted, stop_earl = TRUE), "stop_early", class = "nullnet_error")
  expect_error(measure(diag(3) + 1, "nodf"), class = "nullnet_error")
  expect_error(measure(adjacency, against = upper.tri(adjacency)), "directed = TRUE")
  expect_error(measure("no such file.csv"), "no such file", class = "nullnet_io_error")
})

test_that("a result survives being stored", {
  result <- null_test(planted, c("clustering", "diameter"), c("degree", "gnm"), 99, 1)
  stored <- unserialize(serialize(result, NULL))
  expect_output(print(stored), "Null model gnm")
  expect_equal(mean(null_values(stored, "diameter", "gnm")), result$results$mean[4])
  page <- write_report(stored, tempfile(fileext = ".html"))
  expect_match(readLines(page), "nullnet::null_test(x, metrics", fixed = TRUE, all = FALSE)
  fit <- unserialize(serialize(fit_blocks(planted, 2, seed = 1), NULL))
  expect_equal(sort(as.vector(table(fit$labels, planted$nodes$block))), c(0, 0, 15, 15))
  expect_identical(generate_network(fit, seed = 1)$nodes$name, planted$nodes$name)
})

test_that("every result prints, sums up and plots", {
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  communities <- generate_network("overlap", nodes = 90, k = 3, size = 30, seed = 1)
  results <- list(
    null_test(planted), null_test(planted, "clustering", per_node = TRUE), measure(planted),
    null_test(web, per_pair = TRUE), fit_blocks(planted), fit_graphon(planted),
    fit_overlap(communities)
  )
  for (result in results) {
    expect_output(print(result), "nodes")
    expect_gt(length(summary(result)), 1)
    expect_gt(nrow(as.data.frame(result)), 1)
    expect_identical(plot(result), result)
  }
})

test_that("a function is a graphon, and a factor orders the groups", {
  expect_identical(
    generate_network("graphon", function(x, y) 0.5 * x * y, nodes = 40, seed = 1),
    generate_network("graphon", "0.5*x*y", nodes = 40, seed = 1)
  )
  scans <- lapply(c(10, 11, 20, 21), function(m) generate_network("gnm", nodes = 9, edges = m))
  groups <- factor(c("b", "b", "a", "a"))
  expect_equal(null_contrast(scans, groups, "edges")$results$observed, 10)
})
