forms <- function() {
  ties <- as.data.frame(planted)
  list(
    planted, adjacency, unname(adjacency), adjacency > 0, as.data.frame(adjacency),
    as.table(adjacency), ties, as.matrix(planted$edges),
    data.frame(a = factor(ties$from), b = factor(ties$to)),
    Matrix::Matrix(adjacency, sparse = TRUE), Matrix::Matrix(adjacency, sparse = FALSE),
    igraph::graph_from_adjacency_matrix(adjacency, "undirected"),
    igraph::graph_from_adjacency_matrix(unname(adjacency), "undirected"),
    network::network(adjacency, directed = FALSE)
  )
}

degrees_of <- function(x) rowSums(as.matrix(read_network(x)))

test_that("every type gives the same test, and samples of its own type", {
  for (package in c("Matrix", "igraph", "network")) skip_if_not_installed(package)
  for (x in forms()) {
    expect_equal(rows_of(x), rows_of(planted))
    drawn <- null_sample(x, seed = 1)[[1]]
    if (isS4(x)) expect_s4_class(drawn, "Matrix") else expect_identical(class(drawn), class(x))
    if (is.matrix(x)) expect_identical(attributes(drawn), attributes(x))
    if (is.matrix(x)) expect_identical(typeof(drawn), typeof(x))
    expect_identical(degrees_of(drawn), degrees_of(planted))
    expect_false(identical(as.matrix(read_network(drawn)), adjacency))
  }
})

test_that("a table of counts keeps its margins and names", {
  skip_if_not_installed("Matrix")
  long <- as.data.frame(as.table(web), responseName = "count")
  tables <- list(
    web, as.data.frame(web), xtabs(count ~ ., long), Matrix::Matrix(web, sparse = TRUE)
  )
  for (x in tables) {
    expect_equal(rows_of(x, null = "margins"), rows_of(web, null = "margins"))
    drawn <- as.matrix(null_sample(x, "margins", seed = 1)[[1]])
    expect_identical(dimnames(drawn), dimnames(as.matrix(x)))
    expect_equal(unname(c(rowSums(drawn), colSums(drawn))), unname(c(rowSums(web), colSums(web))))
  }
})

test_that("two-mode graph objects keep their nodes", {
  for (package in c("igraph", "network")) skip_if_not_installed(package)
  graph <- igraph::make_bipartite_graph(rep(c(TRUE, FALSE), 3), c(1, 2, 1, 4, 3, 4, 5, 6, 3, 6))
  drawn <- null_sample(graph, seed = 1)[[1]]
  expect_identical(igraph::degree(drawn), igraph::degree(graph))
  expect_identical(igraph::vertex_attr(drawn), igraph::vertex_attr(graph))
  statnet <- network::network(web > 0, bipartite = TRUE, directed = FALSE)
  expect_equal(value_of(statnet, "nodf"), value_of(web, "nodf"))
  expect_equal(rowSums(as.matrix(null_sample(statnet, seed = 1)[[1]])), rowSums(web > 0))
})

test_that("names, factors and NA mean what they mean in R", {
  expect_identical(read_network(unname(adjacency))$nodes$name, as.character(1:30))
  ties <- data.frame(from = factor(c("z", "NA", "\u00e9")), to = c("NA", "\u00e9", "q"))
  ties$to <- iconv(ties$to, "UTF-8", "latin1")
  expect_setequal(read_network(ties)$nodes$name, c("z", "NA", "\u00e9", "q"))
  numbers <- data.frame(from = c(1e5, 2e5), to = c(2e5, 7))
  expect_identical(null_sample(numbers, seed = 1)[[1]]$to, c(2e5, 2e5))
  holed <- adjacency
  diag(holed) <- NA
  expect_equal(rows_of(holed), rows_of(adjacency))
  holed[2, 5] <- NA
  expect_error(measure(holed), "missing", class = "nullnet_bad_input")
  expect_error(measure(data.frame(from = c(1L, NA, 3L), to = 2:4)), "row 2")
  turned <- adjacency[, 30:1]
  expect_equal(rows_of(turned), rows_of(adjacency))
})

test_that("attributes and sets go by their names", {
  blocks <- stats::setNames(factor(planted$nodes$block), planted$nodes$name)
  wanted <- rows_of(planted, null = "labels", attribute = "block")$observed
  frame <- data.frame(blocks)[c(9:30, 1:8), , drop = FALSE]
  for (given in list(blocks[c(2:30, 1)], unname(blocks), frame)) {
    expect_equal(rows_of(adjacency, null = "labels", attributes = given)$observed, wanted)
  }
  for (set in list(1:15, list(a = as.character(1:15)), blocks == 0)) {
    if (is.logical(set)) names(set) <- names(blocks)
    expect_equal(value_of(adjacency, "set-edges", sets = set), sum(adjacency[1:15, 1:15]) / 2)
  }
  expect_error(measure(adjacency, sets = unname(blocks) == 0), "lists its members")
})

test_that("a network that was cut on reading is tested as its source", {
  sparse <- as.matrix(generate_network("gnm", nodes = 60, edges = 50, seed = 1))
  giant <- read_network(sparse, giant = TRUE)
  expect_lt(nrow(giant$nodes), 60)
  expect_equal(rows_of(giant), rows_of(sparse, giant = TRUE))
})

test_that("what has no names follows a graph object's own order", {
  skip_if_not_installed("igraph")
  graph <- igraph::make_bipartite_graph(rep(c(FALSE, TRUE), 3), c(1, 2, 3, 4, 5, 6, 1, 4))
  groups <- c(1, 1, 1, 1, 2, 2)
  for (given in list(groups, data.frame(groups))) {
    expect_equal(value_of(graph, "modularity", attributes = given), 0.375)
  }
  expect_equal(value_of(graph, "set-edges", sets = igraph::make_clusters(graph, groups)), c(3, 1))
  expect_error(measure(planted, sets = planted$nodes$block + 1), "a label for each node")
  ties <- data.frame(from = c("z", "b"), to = c("b", "a"))
  expect_error(measure(ties, "modularity", attributes = c(1, 1, 2)), "need names")
})

test_that("a function sees the table that was given", {
  sites <- data.frame(site = rownames(web), unname(web), row.names = NULL)
  own <- function(x) sum(x[, -1] * seq_len(20)) + match("c", x$site)
  expect_equal(value_of(sites, own), own(sites))
  expect_warning(null_test(sites, own, samples = 9), "does not keep the weights")
  expect_error(measure(cbind(sites, plot = factor(c(1, 2, 1, 2)))), "'plot' is a factor")
  correlations <- stats::cor(datasets::mtcars)
  expect_equal(value_of(correlations, det), det(correlations))
  expect_equal(value_of(data.frame(correlations), function(x) det(as.matrix(x))), det(correlations))
  expect_identical(dimnames(null_sample(adjacency[, 30:1])[[1]]), dimnames(adjacency[, 30:1]))
})

test_that("an edge list of network keeps its direction and its isolated nodes", {
  skip_if_not_installed("network")
  arcs <- adjacency * upper.tri(adjacency)
  arcs[, 30] <- 0
  listed <- network::as.edgelist(network::network(arcs))
  expect_identical(as.matrix(read_network(listed)), arcs)
  expect_identical(degrees_of(null_sample(listed)[[1]]), rowSums(arcs))
})
