# R's tables as the library's typed columns. What they mean is for the library to say.

typed <- function(values) {
  is_plain <- !is.object(values) || is.table(values)
  if (is_plain && (is.numeric(values) || is.logical(values))) return(values)
  if (is.list(values) && !is.object(values) || is.complex(values)) {
    refuse_input("a column must hold numbers, text, factors or logical values")
  }
  structure(as_text(values), dim = dim(values))
}

# A block is a column, or a matrix of them.
cells <- function(blocks, names = NULL, row_labels = NULL) {
  if (!is.null(row_labels)) {
    blocks <- c(list(row_labels), blocks)
    if (!is.null(names)) names <- c("", names)
  }
  if (!is.null(names)) names <- enc2utf8(names)
  structure(
    list(blocks = lapply(blocks, typed), names = names, has_row_labels = !is.null(row_labels)),
    class = "cells"
  )
}

cells_of_matrix <- function(x) cells(list(x), colnames(x), rownames(x))

cells_of_frame <- function(x) {
  if (any(vapply(x, NCOL, 1L) > 1)) x <- do.call(data.frame, c(x, check.names = FALSE))
  cells(as.list(x), names(x), if (.row_names_info(x) > 0) attr(x, "row.names"))
}

cells_of <- function(x) if (is.data.frame(x)) cells_of_frame(x) else cells_of_matrix(as.matrix(x))

table_argument <- function(table) argument("table", table)

# A frame or a matrix, a vector, or a list of vectors. They go by node if they have names, and
# otherwise follow `nodes`, which are those of a graph object in its own order.
attribute_cells <- function(x, nodes = NULL) {
  if (is.matrix(x) && is.null(colnames(x))) colnames(x) <- paste("axis", seq_len(ncol(x)))
  table <- if (length(dim(x)) == 2) cells_of(x) else cells_of_vectors(x)
  names_nodes <- function(block) all(nodes %in% as_text(block))
  if (table$has_row_labels || any(vapply(table$blocks, names_nodes, TRUE)) ||
        NROW(table$blocks[[1]]) != length(nodes)) {
    return(table)
  }
  cells(table$blocks, table$names, nodes)
}

cells_of_vectors <- function(x) {
  if (!is.list(x)) x <- list(attribute = x)
  if (is.null(names(x))) refuse_input("a list of attributes must have names")
  x <- lapply(x, function(own) if (inherits(own, "membership")) unclass(own) else own)
  if (any(vapply(x, function(own) is.null(names(own)), TRUE))) return(cells(x, names(x)))
  nodes <- unique(unlist(lapply(x, names)))
  cells(lapply(x, function(own) own[match(nodes, names(own))]), names(x), nodes)
}

members_of <- function(set) {
  if (inherits(set, "igraph.vs")) return(as_text(igraph::as_ids(set)))
  if (is.logical(set) && length(set) > 0) {
    return(names(set)[which(set)] %or% refuse_input(
      "a set lists its members; use the names of the nodes, or name the logical vector"
    ))
  }
  if (length(set) > 0) as_text(unlist(set)) else NA_character_
}

# A list of sets, a table of set and node, or the nodes of one set.
set_cells <- function(x) {
  if (length(dim(x)) == 2) return(cells_of(x))
  if (inherits(x, "communities")) x <- igraph::membership(x)
  if (inherits(x, "membership")) x <- split(names(x) %or% seq_along(x), as.vector(x))
  if (!is.list(x) && !is.logical(x) && length(x) > 2 * length(unique(x)) + 2) {
    refuse_input("a set lists its members, and this looks like a label for each node; see split()")
  }
  if (!is.list(x)) x <- list(set = x)
  members <- lapply(x, members_of)
  sets <- rep(names(x) %or% as_text(seq_along(x)), lengths(members))
  cells(list(sets, unlist(members)), c("set", "node"))
}
