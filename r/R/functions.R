# R functions as metrics.

numbers_from <- function(value, name) {
  if (is.list(value)) value <- unlist(value)
  if (!is.numeric(value) && !is.logical(value)) {
    refuse_input("the metric '", name, "' must give numbers, and gave a ", class(value)[1])
  }
  stats::setNames(as.double(value), names(value))
}

# Rows that the data chose would bias p, so a sample may have no part of its own, unless that is one
# of the `nodes` that were cut from the data. NULL if it has.
in_parts_of <- function(first, values, nodes) {
  if (length(first) > 1 && !is.null(names(first)) && !is.null(names(values))) {
    parts <- make.unique(names(first))
    own <- make.unique(names(values))
    if (all(own %in% c(parts, nodes))) values[match(parts, own)]
  } else if (length(values) == length(first)) {
    values
  } else if (identical(unname(values), NA_real_)) {
    rep(NA_real_, length(first))
  }
}

# Its parts are those that it gives for the data.
function_metric <- function(metric, name, convert, observed, nodes) {
  first <- numbers_from(metric(observed), name)
  parts <- if (length(first) > 1) make.unique(as_text(names(first) %or% seq_along(first)))
  evaluate <- function(drawn) {
    in_parts_of(first, numbers_from(metric(convert(drawn)), name), nodes) %or%
      refuse_input("the metric '", name, "' must give the same parts for every network")
  }
  argument("metric", evaluate, text = enc2utf8(name), parts = parts)
}

# `label` is the expression that was typed, which names a function that has no other name.
metric_arguments <- function(metrics, label, loaded, is_alone = TRUE) {
  if (is.function(metrics)) {
    name <- if (is.call(label) && identical(label[[1]], quote(`::`))) label[[3]] else label
    metrics <- stats::setNames(list(metrics), if (is.name(name)) as.character(name) else "")
  }
  is_function <- vapply(metrics, is.function, TRUE)
  if (!any(is_function)) return(metrics)
  titles <- names(metrics) %or% character(length(metrics))
  titles[is_function] <- make.unique(sub("^$", "statistic", titles[is_function]))
  nodes <- described(loaded, TRUE)$network$nodes
  back <- way_back(loaded)
  observed <- described(loaded, FALSE)$network
  has_weights <- ncol(observed$edges) > 2
  convert <- function(drawn) {
    if (has_weights && is.null(drawn$weight)) {
      has_weights <<- FALSE
      caution(paste(
        "the null model does not keep the weights, so a function sees only which edges there are;",
        "for counts, use null = 'margins', and for other weights, 'strength'"
      ))
    }
    # Among several networks, the library does not say which one a metric is given.
    back(if (is_alone) redrawn(drawn, nodes) else new_network(drawn, numbered_nodes(drawn$count)))
  }
  if (!is_alone) observed$nodes <- numbered_nodes(nrow(observed$nodes))
  metrics[is_function] <- Map(
    function_metric, metrics[is_function], titles[is_function],
    MoreArgs = list(convert, back(observed), setdiff(nodes$name, observed$nodes$name))
  )
  metrics
}

graphon_argument <- function(graphon) {
  argument("graphon", function(point) as.double(graphon(point[1], point[2])))
}
