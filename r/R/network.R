# The package's own type of network. Its edges refer to rows of its nodes.

frame_of <- function(columns) list2DF(columns[!vapply(columns, is.null, TRUE)])

# `drawn` is as the library gives it. The edges are sorted, so that no function can tell a sample
# from the data by their order.
new_network <- function(drawn, nodes) {
  from <- if (drawn$directed) drawn$from else pmin(drawn$from, drawn$to)
  to <- if (drawn$directed) drawn$to else pmax(drawn$from, drawn$to)
  sorted <- order(from, to)
  edges <- frame_of(list(from = from[sorted], to = to[sorted], weight = drawn$weight[sorted]))
  structure(
    list(nodes = nodes, edges = edges, directed = drawn$directed, first_mode = drawn$first_mode),
    class = "nullnet_network"
  )
}

numbered_nodes <- function(count) frame_of(list(name = as.character(seq_len(count))))

# A sample, on some or all of those nodes.
redrawn <- function(drawn, nodes) {
  own <- drawn$nodes_from
  sources <- drawn$attributes_from %or% own
  if (!is.null(sources)) {
    names <- if (is.null(own)) nodes$name else nodes$name[own]
    nodes <- frame_of(lapply(nodes, `[`, sources))
    nodes$name <- names
  }
  new_network(drawn, nodes)
}

# The row and the column of each edge, in both directions if it has none.
entries_of <- function(x) {
  first <- x$first_mode
  count <- nrow(x$nodes)
  rows <- x$edges$from
  columns <- x$edges$to - first
  values <- x$edges[["weight"]] %or% rep(1, length(rows))
  is_mirrored <- !x$directed && first == 0
  names <- x$nodes$name
  list(
    i = c(rows, if (is_mirrored) columns), j = c(columns, if (is_mirrored) rows),
    x = c(values, if (is_mirrored) values),
    dimnames = list(names[seq_len(if (first > 0) first else count)], names[seq_len(count) > first])
  )
}

as.matrix.nullnet_network <- function(x, ...) {
  entries <- entries_of(x)
  size <- lengths(entries$dimnames)
  places <- entries$i + (entries$j - 1) * size[1]
  cells <- matrix(0, size[1], size[2], dimnames = entries$dimnames)
  if (anyDuplicated(places)) {
    cells[sort(unique(places))] <- rowsum(entries$x, places)
  } else {
    cells[places] <- entries$x
  }
  cells
}

as.data.frame.nullnet_network <- function(x, ...) {
  edges <- x$edges
  edges[1:2] <- list(x$nodes$name[edges$from], x$nodes$name[edges$to])
  edges
}

print.nullnet_network <- function(x, ...) {
  kind <- if (x$directed) "directed" else if (x$first_mode > 0) "two-mode" else "undirected"
  cat(sprintf(
    "A network: %s, %d nodes, %d %sedges\n", kind, nrow(x$nodes), nrow(x$edges),
    if (is.null(x$edges[["weight"]])) "" else "weighted "
  ))
  if (ncol(x$nodes) > 1) cat("Node attributes: ", toString(names(x$nodes)[-1]), "\n", sep = "")
  invisible(x)
}
