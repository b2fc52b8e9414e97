# Networks in R's types, and the way back to each. A form is what the library reads: a path, cells,
# or arrays.

arrays <- function(network, is_matrix = FALSE, could_be_two_mode = FALSE) {
  edges <- network$edges
  weight <- edges[["weight"]]
  if (!is.null(weight) && !is.numeric(weight)) refuse_input("the weights must be numbers")
  attributes <- Filter(is.atomic, as.list(network$nodes)[-1])
  list(
    from = as.integer(edges$from), to = as.integer(edges$to),
    weight = if (!is.null(weight)) as.double(weight),
    names = as_text(network$nodes$name), directed = network$directed,
    first_mode = network$first_mode, is_matrix = is_matrix, could_be_two_mode = could_be_two_mode,
    attributes = stats::setNames(lapply(attributes, as_text), enc2utf8(as_text(names(attributes))))
  )
}

plain_network <- function(nodes, from, to, weight, directed, first_mode = 0L) {
  edges <- frame_of(list(from = from, to = to, weight = weight))
  list(nodes = frame_of(nodes), edges = edges, directed = directed, first_mode = first_mode)
}

# Names need not differ in igraph or network. Then the nodes are numbered, and keep them aside.
keyed_nodes <- function(names, attributes, count) {
  if (!is.null(names) && !anyDuplicated(names) && !anyNA(names)) {
    return(c(list(name = as_text(names)), attributes))
  }
  c(numbered_nodes(count), attributes, list(.name = names))
}

from_igraph <- function(x) {
  attributes <- igraph::vertex_attr(x)
  ends <- igraph::as_edgelist(x, names = FALSE)
  nodes <- keyed_nodes(
    attributes[["name"]], attributes[names(attributes) != "name"], igraph::vcount(x)
  )
  plain_network(nodes, ends[, 1], ends[, 2], igraph::edge_attr(x, "weight"), igraph::is_directed(x))
}

# The nodes go back to their first order, which is all that tells unnamed ones apart.
to_igraph <- function(network, given, is_named) {
  nodes <- as.list(network$nodes)
  if (network$first_mode > 0 && is.null(nodes[["type"]])) {
    nodes$type <- seq_along(nodes$name) > network$first_mode
  }
  places <- rank(match(nodes$name, given$name), ties.method = "first")
  ends <- rbind(places[network$edges$from], places[network$edges$to])
  graph <- igraph::make_graph(as.vector(ends), length(places), directed = network$directed)
  nodes$name <- if (is_named) nodes[[".name"]] %or% nodes$name
  igraph::vertex_attr(graph) <- lapply(nodes[names(nodes) != ".name"], `[`, order(places))
  weight <- network$edges[["weight"]]
  if (is.null(weight)) graph else igraph::set_edge_attr(graph, "weight", value = weight)
}

from_statnet <- function(x) {
  if (network::network.naedgecount(x) > 0) {
    refuse_input("the network has edges that are NA; delete them, or say that they are present")
  }
  titles <- setdiff(network::list.vertex.attributes(x), c("na", "vertex.names"))
  attributes <- sapply(titles, network::get.vertex.attribute, x = x, simplify = FALSE)
  is_weighted <- "weight" %in% network::list.edge.attributes(x)
  ends <- network::as.matrix.network.edgelist(x, attrname = if (is_weighted) "weight")
  first_mode <- as.integer(network::get.network.attribute(x, "bipartite") %or% 0)
  plain_network(
    keyed_nodes(network::network.vertex.names(x), attributes, network::network.size(x)),
    ends[, 1], ends[, 2], if (is_weighted) ends[, 3], network::is.directed(x), first_mode
  )
}

to_statnet <- function(network) {
  nodes <- as.list(network$nodes)
  edges <- network$edges
  out <- network::network.initialize(
    length(nodes$name), network$directed,
    loops = any(edges$from == edges$to),
    bipartite = if (network$first_mode > 0) network$first_mode else FALSE
  )
  out <- network::add.edges(out, edges$from, edges$to)
  nodes$vertex.names <- nodes[[".name"]] %or% nodes$name
  for (title in setdiff(names(nodes), c("name", ".name"))) {
    out <- network::set.vertex.attribute(out, title, as.vector(nodes[[title]]))
  }
  weight <- edges[["weight"]]
  if (is.null(weight)) out else network::set.edge.attribute(out, "weight", weight)
}

# The edge lists of network and sna say in attributes what their cells do not. Those of sna have a
# weight, and give an undirected edge both ways.
is_edgelist <- function(x) is.matrix(x) && !is.null(attr(x, "n", exact = TRUE))

from_edgelist <- function(x) {
  nodes <- keyed_nodes(attr(x, "vnames"), list(), attr(x, "n", exact = TRUE))
  weight <- if (ncol(x) > 2 && !isTRUE(all(x[, 3] == 1))) x[, 3]
  is_mutual <- function() setequal(paste(x[, 1], x[, 2], weight), paste(x[, 2], x[, 1], weight))
  first_mode <- as.integer(attr(x, "bipartite") %or% 0)
  directed <- first_mode == 0 && attr(x, "directed") %or% !is_mutual()
  plain_network(nodes, x[, 1], x[, 2], weight, directed, first_mode)
}

to_edgelist <- function(network, x) {
  edges <- network$edges
  out <- cbind(edges$from, edges$to, if (ncol(x) > 2) edges[["weight"]] %or% rep(1, nrow(edges)))
  if (!network$directed && is.null(attr(x, "directed"))) out <- rbind(out, out[, c(2, 1, 3)])
  own <- list(dim = dim(out), dimnames = NULL, n = nrow(network$nodes))
  if (!is.null(attr(x, "vnames"))) own$vnames <- network$nodes[[".name"]] %or% network$nodes$name
  if (network$first_mode > 0) own$bipartite <- network$first_mode
  attributes(out) <- utils::modifyList(attributes(x), own)
  out
}

# Rows and columns are the same nodes if they have the same names, or none.
from_sparse <- function(x) {
  x <- methods::as(methods::as(methods::as(x, "dMatrix"), "generalMatrix"), "CsparseMatrix")
  rows <- rownames(x) %or% (if (nrow(x) == ncol(x)) colnames(x)) %or% seq_len(nrow(x))
  columns <- colnames(x) %or% if (nrow(x) == ncol(x)) rows else seq_len(ncol(x))
  is_square <- nrow(x) == ncol(x) && setequal(rows, columns)
  places <- if (is_square) match(columns, rows) else nrow(x) + seq_along(columns)
  network <- plain_network(
    list(name = c(rows, if (!is_square) columns)), x@i + 1L, rep(places, diff(x@p)),
    if (!isTRUE(all(x@x == 1))) x@x, is_square, if (is_square) 0L else nrow(x)
  )
  arrays(network, is_matrix = TRUE, could_be_two_mode = is_square)
}

# Its names, where it had any, and the titles of its dimensions.
dimnames_like <- function(names, x, is_transposed) {
  given <- dimnames(x) %or% list(NULL, NULL)
  if (is_transposed) given <- rev(given)
  size <- if (is_transposed) rev(dim(x)) else dim(x)
  names[lengths(given) == 0 & lengths(names) == size] <- list(NULL)
  if (any(lengths(names) > 0)) stats::setNames(names, names(given))
}

to_sparse <- function(network, x, is_transposed) {
  entries <- entries_of(network)
  Matrix::sparseMatrix(
    entries$i, entries$j,
    x = entries$x, dims = lengths(entries$dimnames),
    dimnames = dimnames_like(entries$dimnames, x, is_transposed) %or% list(NULL, NULL)
  )
}

# In the type of `like`, if that loses nothing.
cast <- function(values, like) {
  if (is.factor(like)) return(factor(values, union(levels(like), values)))
  narrowed <- values
  suppressWarnings(storage.mode(narrowed) <- typeof(like))
  if (!is.object(like) && identical(as_text(narrowed), values)) narrowed else values
}

# The frame itself with new cells, where it can be, so that its labels stay in their columns.
to_frame <- function(cells, x) {
  is_label <- !vapply(x, function(own) is.numeric(own) || is.logical(own), TRUE)
  is_label <- is_label | !names(x) %in% colnames(cells) & vapply(x, anyDuplicated, 0) == 0
  keys <- c(list(rownames(x), paste0("r", rownames(x))), lapply(x[is_label], as_text))
  key <- Find(function(own) all(rownames(cells) %in% own), keys)
  if (is.null(key) || !all(colnames(cells) %in% names(x))) return(as.data.frame(cells))
  kept <- key %in% rownames(cells)
  out <- x[if (all(kept)) TRUE else kept, is_label | names(x) %in% colnames(cells), drop = FALSE]
  out[colnames(cells)] <- as.data.frame(cells[key[kept], , drop = FALSE])
  out
}

is_correlations <- function(x) {
  x <- as.matrix(x)
  nrow(x) == ncol(x) && is.double(x) && isTRUE(all(abs(diag(x) - 1) < 1e-8)) &&
    any(x != round(x), na.rm = TRUE)
}

to_matrix <- function(network, x, is_transposed) {
  cells <- as.matrix.nullnet_network(network)
  if (network$first_mode == 0 && ncol(network$edges) > 2 && is_correlations(x)) diag(cells) <- 1
  if (is.data.frame(x)) return(to_frame(cells, x))
  if (setequal(colnames(cells), colnames(x))) cells <- cells[, colnames(x), drop = FALSE]
  stored_like(cells, x, is_transposed)
}

stored_like <- function(cells, x, is_transposed) {
  dimnames(cells) <- dimnames_like(dimnames(cells), x, is_transposed)
  if (is.logical(x) && all(cells %in% 0:1)) storage.mode(cells) <- "logical"
  if (is.integer(x) && all(cells == round(cells))) storage.mode(cells) <- "integer"
  if (is.table(x)) class(cells) <- "table"
  if (isS4(x)) Matrix::Matrix(cells, sparse = FALSE) else cells
}

# `columns` are those of `x` that held the two ends and any weights.
to_edge_table <- function(network, x, columns) {
  edges <- as.data.frame.nullnet_network(network)
  for (end in 1:2) edges[[end]] <- cast(edges[[end]], x[, columns[end], drop = TRUE])
  titles <- colnames(x)[columns]
  shared <- seq_len(min(length(titles), ncol(edges)))
  names(edges)[shared] <- titles[shared]
  if (is.data.frame(x)) return(edges)
  matrix(unlist(edges), ncol = ncol(edges), dimnames = if (length(titles)) list(NULL, names(edges)))
}
