# A network as the library holds it, with the way back to the caller's own type.

deriving_options <- c("project", "threshold", "density", "giant")
reshaping_options <- c(deriving_options[-4], "directed", "undirected", "bipartite", "transpose")

is_given <- function(options) !vapply(options, function(own) is.null(own) || isFALSE(own), TRUE)

# The nodes of a graph object keep their attributes in R's own types.
as_given <- function(x) {
  if (inherits(x, "nullnet_network")) return(x)
  if (inherits(x, "igraph")) return(from_igraph(x))
  if (inherits(x, "network")) return(from_statnet(x))
  if (is_edgelist(x)) from_edgelist(x)
}

form_of <- function(x) {
  if (is_path(x)) return(as_path(x))
  if (inherits(x, "sparseMatrix")) return(from_sparse(x))
  if (inherits(x, "dist")) refuse_input("to take distances as weights, pass as.matrix() of them")
  if (length(dim(x)) == 2) return(cells_of(x))
  refuse_input(
    "a network is a path, a matrix, a table, a data frame, or an igraph or network object, not ",
    if (is.array(x)) "an array of several; pass one at a time" else paste("a", class(x)[1])
  )
}

# What `read_network` cut from a network is cut from each sample too.
as_stored <- function(x, reading) {
  origin <- attr(x, "origin")
  is_reshaped <- any(is_given(reading[names(reading) %in% reshaping_options]))
  if (is.null(origin) || !identical(origin$edges, x$edges) ||
        is_reshaped && length(origin$deriving) > 0) {
    return(list(x = x, reading = reading))
  }
  whole <- origin$whole
  places <- match(whole$nodes$name, x$nodes$name)
  for (title in names(x$nodes)[-1]) {
    values <- x$nodes[[title]][places]
    others <- whole$nodes[[title]]
    if (identical(class(others), class(values))) values[is.na(places)] <- others[is.na(places)]
    whole$nodes[[title]] <- values
  }
  list(x = whole, reading = utils::modifyList(reading, origin$deriving))
}

# The library sees a factor's labels, and so takes those that are numbers for numbers.
check_factors <- function(x, loaded) {
  if (loaded$is_matrix && is.data.frame(x) && any(vapply(x, is.factor, TRUE))) {
    counted <- intersect(names(Filter(is.factor, x)), .Call(r_describe, loaded$pointer, TRUE)$names)
    if (length(counted) > 0) {
      refuse_input("the column '", counted[1], "' is a factor; drop it, or make it numeric")
    }
  }
}

check_order <- function(x, loaded, attributes) {
  is_unnamed <- is.atomic(attributes) && length(attributes) > 1 &&
    is.null(c(names(attributes), dim(attributes)))
  if (is_unnamed && !loaded$is_matrix && !is.numeric(x[, loaded$columns[1], drop = TRUE])) {
    refuse_input("a table of edges puts its nodes in no order, so the attributes need names")
  }
}

# Returns the library's graph in `pointer`, and what is needed to describe it.
load_network <- function(x, reading) {
  source <- x
  if (inherits(x, "nullnet_network")) {
    stored <- as_stored(x, reading)
    x <- stored$x
    reading <- stored$reading
  }
  files <- as.character(Filter(is_path, list(x, reading[["attributes"]])))
  given <- as_given(x)
  attributes <- reading[["attributes"]]
  if (!is.null(attributes) && !is_path(attributes)) {
    reading[["attributes"]] <- table_argument(attribute_cells(attributes, given$nodes$name))
  }
  if (is.table(x) && is.null(reading[["format"]])) reading[["format"]] <- "matrix"
  form <- if (is.null(given)) form_of(x) else arrays(given)
  if (is.numeric(reading[["columns"]]) && inherits(form, "cells")) {
    reading[["columns"]] <- reading[["columns"]] + form$has_row_labels
  }
  loaded <- .Call(r_read, form, request_arguments("convert", list(), reading))
  if (inherits(form, "cells")) {
    loaded$columns[] <- loaded$columns - form$has_row_labels
    check_factors(x, loaded)
    check_order(x, loaded, attributes)
  }
  c(loaded, list(source = source, given = given$nodes, reading = reading, files = as_path(files)))
}

operand <- function(loaded) argument("graph", loaded$pointer)

# The library puts a letter before each name if two modes share one.
without_prefixes <- function(names, first_mode) {
  letters <- ifelse(seq_along(names) > first_mode, "c", "r")
  bare <- substring(names, 2)
  if (first_mode > 0 && all(startsWith(names, letters)) && anyDuplicated(bare)) bare else names
}

described <- function(loaded, whole) {
  parts <- .Call(r_describe, loaded$pointer, whole)
  names <- parts$names
  if (loaded$has_prefixes || inherits(loaded$source, "sparseMatrix")) {
    names <- without_prefixes(names, parts$drawn$first_mode)
  }
  nodes <- c(list(name = names), parts$attributes[names(parts$attributes) != "name"])
  if (!is.null(loaded$given)) {
    own <- lapply(as.list(loaded$given)[-1], `[`, match(names, loaded$given$name))
    nodes[names(own)] <- own
  }
  list(network = new_network(parts$drawn, frame_of(nodes)), surplus = parts$surplus)
}

# A result prints these itself.
tell_notes <- function(loaded) {
  for (note in .Call(r_notes, loaded$pointer)) message("On reading the network: ", note, ".")
}

way_back <- function(loaded) {
  x <- loaded$source
  reading <- loaded$reading
  is_transposed <- isTRUE(reading[["transpose"]]) && !isTRUE(reading[["directed"]])
  if (inherits(x, "igraph")) {
    function(network) to_igraph(network, loaded$given, igraph::is_named(x))
  } else if (inherits(x, "network")) {
    to_statnet
  } else if (is_edgelist(x)) {
    function(network) to_edgelist(network, x)
  } else if (inherits(x, "sparseMatrix")) {
    function(network) to_sparse(network, x, is_transposed)
  } else if (length(dim(x)) != 2 || isTRUE(reading[["series"]])) {
    identity
  } else if (loaded$is_matrix) {
    function(network) to_matrix(network, x, is_transposed)
  } else {
    columns <- loaded$columns
    if (is_transposed) columns[1:2] <- columns[2:1]
    function(network) to_edge_table(network, x, columns)
  }
}

read_network <- function(x, ...) {
  reading <- list(...)
  unknown <- names(reading)[!is_reading(reading)]
  if (length(unknown) > 0) fail(sprintf("there is no option '%s' for reading", unknown[1]))
  loaded <- load_network(x, reading)
  on.exit(.Call(r_release, loaded$pointer))
  tell_notes(loaded)
  network <- described(loaded, FALSE)$network
  stored <- described(loaded, TRUE)
  deriving <- loaded$reading[names(loaded$reading) %in% deriving_options]
  deriving <- deriving[is_given(deriving)]
  surplus <- stored$surplus
  if (length(deriving) == 0 && length(surplus$from) == 0) return(network)
  # Loops and repeats, whose weights are in the edges already.
  edges <- stored$network$edges
  stored$network$edges <- frame_of(list(
    from = c(edges$from, surplus$from), to = c(edges$to, surplus$to),
    weight = if (ncol(edges) > 2) c(edges$weight, numeric(length(surplus$from)))
  ))
  origin <- list(whole = stored$network, deriving = deriving, edges = network$edges)
  structure(network, origin = origin)
}
