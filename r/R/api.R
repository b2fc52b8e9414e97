# The commands, as functions.

# A set of one node is told from a path by having no folder or extension.
is_node <- function(value) is_path(value) && !grepl("[./]", value) && !file.exists(value)

forbidden_pairs <- function(pairs, loaded) {
  whole <- described(loaded, TRUE)$network
  kind <- list(
    directed = whole$directed, bipartite = whole$first_mode > 0,
    undirected = !whole$directed && whole$first_mode == 0
  )
  load_network(pairs, if (is.null(as_given(pairs))) kind else list())
}

# Coordinates, forbidden pairs, sets and a second network may be objects, as well as files.
with_surroundings <- function(options, loaded) {
  for (key in names(Filter(Negate(is.null), options))) {
    value <- options[[key]]
    if (is_path(value) && !(endsWith(key, "sets") && is_node(value))) next
    options[[key]] <- switch(key,
      sets = ,
      to_sets = table_argument(set_cells(value)),
      coordinates = table_argument(attribute_cells(value, loaded$given$name)),
      forbid = operand(forbidden_pairs(value, loaded)),
      against = operand(load_network(value, loaded$reading[names(loaded$reading) != "attributes"])),
      value
    )
  }
  options
}

# `use` gets the network, and the options that are not on reading.
with_network <- function(x, options, use, keeps = FALSE) {
  if (length(options) > 0 && !all(nzchar(names(options) %or% ""))) fail("an option needs a name")
  loaded <- load_network(x, options[is_reading(options)])
  if (!keeps) on.exit(.Call(r_release, loaded$pointer))
  use(loaded, with_surroundings(options[!is_reading(options)], loaded))
}

null_test <- function(x, metrics = NULL, null = NULL, samples = NULL, seed = NULL, ...) {
  label <- substitute(metrics)
  options <- list(metrics = metrics, null = null, samples = samples, seed = seed, ...)
  call <- recipe("null_test", "test", x, options)
  with_network(x, options, function(loaded, options) {
    options$metrics <- metric_arguments(metrics, label, loaded)
    new_result(run("test", list(operand(loaded)), options, loaded$files, call), "nullnet_test")
  })
}

measure <- function(x, metrics = NULL, ...) {
  label <- substitute(metrics)
  with_network(x, list(metrics = metrics, ...), keeps = TRUE, function(loaded, options) {
    options$metrics <- metric_arguments(metrics, label, loaded)
    new_result(run("measure", list(operand(loaded)), options, loaded$files), "nullnet_measurement")
  })
}

null_sample <- function(x, null = NULL, samples = 1, seed = NULL, ...) {
  options <- list(null = null, samples = samples, seed = seed, ...)
  if (any(c("output", "to") %in% names(options))) fail("null_sample returns its networks")
  with_network(x, options, function(loaded, options) {
    if (!isTRUE(options[["quiet"]])) tell_notes(loaded)
    drawing <- run("sample", list(operand(loaded)), options)
    on.exit(.Call(r_release, drawing))
    nodes <- described(loaded, TRUE)$network$nodes
    back <- way_back(loaded)
    lapply(seq_len(samples), function(index) {
      drawn <- .Call(r_next_sample, drawing)
      sample <- back(redrawn(drawn, nodes))
      attr(sample, "log_weight") <- drawn$log_weight
      sample
    })
  })
}

# The subjects are along the dimension that leaves square matrices, or else the only one that fits.
networks_in <- function(x, along, count) {
  if (length(dim(x)) != 3) {
    if (is.object(x) || is.matrix(x)) refuse_input("give a list of networks, paths, or an array")
    return(as.list(x))
  }
  fitting <- if (is.null(count)) 1:3 else which(dim(x) == count)
  square <- Filter(function(own) diff(dim(x)[-own]) == 0, fitting)
  along <- along %or% if (length(square) > 0) square else fitting
  if (length(along) != 1) {
    refuse_input("say with along = which dimension of this array has the subjects")
  }
  asplit(x, along)
}

# Labels that have names go by the networks' names, or files.
in_order <- function(labels, keys) {
  if (is.null(names(labels)) || is.null(keys)) return(labels)
  strays <- setdiff(keys, names(labels))
  if (length(strays) > 0) refuse_input("the labels have names, and none is '", strays[1], "'")
  labels[match(keys, names(labels))]
}

null_contrast <- function(x, groups, metrics = NULL, samples = NULL, seed = NULL, ...,
                          subjects = NULL, along = NULL) {
  label <- substitute(metrics)
  options <- list(metrics = metrics, samples = samples, seed = seed, ...)
  call <- recipe("null_contrast", "contrast", NULL, c(list(groups = groups), options))
  networks <- networks_in(x, along, if (!is_path(groups)) NROW(groups))
  if (length(networks) == 0) refuse_input("there are no networks")
  loaded <- lapply(networks, load_network, options[is_reading(options)])
  on.exit(for (own in loaded) .Call(r_release, own$pointer))
  operands <- lapply(loaded, operand)
  if (!is_path(groups) && !is.data.frame(groups)) {
    keys <- names(networks) %or% if (is.character(x)) x
    labels <- list(group = in_order(groups, keys), subject = in_order(subjects, keys))
    if (!all(lengths(labels) %in% c(0, length(networks)))) {
      refuse_input("groups and subjects need a label for each of ", length(networks), " networks")
    }
    if (anyNA(labels, recursive = TRUE)) refuse_input("a network's group or subject is NA")
    groups <- frame_of(labels)
    # The first group is the one that the table begins with, and in R, a factor's first level.
    if (is.factor(groups$group)) {
      sorted <- order(groups$group)
      groups <- frame_of(lapply(groups, `[`, sorted))
      operands <- operands[sorted]
      networks <- networks[sorted]
    }
  }
  for (i in which(vapply(networks, is_path, TRUE))) operands[[i]]$text <- as_path(networks[[i]])
  options <- with_surroundings(options[!is_reading(options)], loaded[[1]])
  options$groups <- if (is_path(groups)) groups else table_argument(cells_of_frame(groups))
  options$metrics <- metric_arguments(metrics, label, loaded[[1]], is_alone = FALSE)
  files <- unlist(lapply(loaded, `[[`, "files"))
  new_result(run("contrast", operands, options, files, call), "nullnet_test")
}

model_argument <- function(value) {
  if (inherits(value, "nullnet_fit")) {
    argument("saved_fit", attr(value, "saved"), text = "fit")
  } else if (is.function(value)) {
    graphon_argument(value)
  } else if (is_path(value) && file.exists(value)) {
    argument("path", text = as_path(value))
  } else {
    as_argument(if (is.numeric(value) && length(value) == 1) as_text(value) else value)
  }
}

generate_network <- function(model, source = NULL, ...) {
  options <- list(...)
  if (any(c("output", "to") %in% names(options))) fail("generate_network returns its network")
  operands <- lapply(c(list(model), if (!is.null(source)) list(source)), model_argument)
  pointer <- run("generate", operands, options)
  on.exit(.Call(r_release, pointer))
  made <- .Call(r_generated, pointer)
  nodes <- numbered_nodes(made$drawn$count)
  nodes$name <- made$names %or% nodes$name
  planted <- stats::setNames(made[c("group", "value")], c(made$group_name, made$value_name))
  planted <- planted[!is.na(names(planted))]
  if (identical(made$group_name, "community")) {
    communities <- frame_of(c(list(node = nodes$name[made$node]), planted))
    network <- new_network(made$drawn, nodes)
    network$communities <- communities
    return(network)
  }
  new_network(made$drawn, frame_of(c(nodes, planted)))
}

fit <- function(model, x, options) {
  call <- recipe(paste0("fit_", model), "fit", x, options)
  with_network(x, options, keeps = TRUE, function(loaded, options) {
    operands <- list(as_argument(model), operand(loaded))
    new_result(run("fit", operands, options, loaded$files, call), "nullnet_fit")
  })
}

fit_blocks <- function(x, k = NULL, ...) fit("blocks", x, list(k = k, ...))

fit_overlap <- function(x, k = NULL, ...) fit("overlap", x, list(k = k, ...))

fit_graphon <- function(x, k = NULL, ...) fit("graphon", x, list(k = k, ...))
