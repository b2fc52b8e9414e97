command_says <- function(...) {
  arguments <- shQuote(c(..., "--csv", "--quiet"))
  utils::read.csv(text = system2(in_checkout("build", "nullnet"), arguments, stdout = TRUE))
}

written <- function(x) {
  path <- tempfile(fileext = ".csv")
  utils::write.csv(x, path)
  path
}

test_that("every null gives the command's numbers", {
  set.seed(1)
  states <- in_checkout("examples", "us-states.txt")
  weighted <- in_checkout("tests", "data", "weighted.txt")
  series <- matrix(rnorm(600), 60, dimnames = list(NULL, letters[1:10]))
  places <- cbind(x = runif(30), y = runif(30))
  rownames(places) <- 1:30
  named <- written(adjacency)
  blocks <- written(data.frame(block = planted$nodes$block, row.names = planted$nodes$name))
  cases <- list(
    list(states, c(
      "gnm", "gnp", "degree", "chung-lu", "configuration", "connected", "joint-degree", "pa",
      "blocks", "graphon"
    )),
    list(states, c("reciprocity", "dyads"), directed = TRUE),
    list(weighted, c("weights", "strength", "wiring-strength")),
    list(written(web), c("margins", "margins-fill")),
    list(written(web), c("rows", "columns")),
    list(written(series), c("spectrum", "shift"), series = TRUE, density = 0.3),
    list(named, "labels", attributes = blocks),
    list(named, "space", coordinates = written(places)),
    list(named, "relabel", against = named),
    list(named, "matched", sets = written(data.frame(set = "a", node = 1:9)))
  )
  for (case in cases) {
    options <- case[-(1:2)]
    flags <- unlist(Map(function(name, value) {
      c(paste0("--", name), if (!isTRUE(value)) value)
    }, names(options), options))
    for (null in case[[2]]) {
      wanted <- command_says("test", case[[1]], "--null", null, flags, "--samples", 99, "--seed", 1)
      found <- do.call(rows_of, c(case[1], null = null, options))
      expect_named(found, names(wanted))
      figures <- c("metric", "observed", "mean", "sd", "p", "verdict")
      expect_equal(found[figures], wanted[figures], tolerance = 1e-14, label = null)
    }
  }
  listed <- tryCatch(null_test(states, null = "?"), error = conditionMessage)
  listed <- strsplit(sub(".*: ", "", listed), ", ")[[1]]
  expect_setequal(listed, c("groups", unlist(lapply(cases, `[[`, 2))))
})

test_that("a contrast and a fit give the command's numbers", {
  scans <- lapply(1:18, function(i) {
    as.matrix(generate_network("gnm", nodes = 20, edges = 50 + i, seed = i))
  })
  files <- vapply(scans, written, "")
  groups <- rep(c("a", "b"), each = 9)
  table <- written(data.frame(file = files, group = groups))
  wanted <- command_says("contrast", files, "--groups", table, "--seed", 1)
  for (x in list(files, scans, simplify2array(scans))) {
    expect_equal(null_contrast(x, groups, seed = 1)$results$p, wanted$p)
  }
  wanted <- command_says("fit", "blocks", written(adjacency), "--seed", 1)
  expect_equal(as.data.frame(fit_blocks(adjacency, seed = 1))[-1], wanted[-1])
})
