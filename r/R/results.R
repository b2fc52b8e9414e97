# What the functions return: the JSON's fields, with the CSV's rows in `results`.

# Lists of single values become vectors, and lists of equally long ones matrices.
simplified <- function(value, name = "") {
  if (!is.list(value) || length(value) == 0) return(value)
  is_record <- !is.null(names(value)) && name %in% c("", "graph", "nulls", "components")
  if (!is_record && !any(vapply(value, is.list, TRUE))) {
    value[lengths(value) == 0] <- NA
    return(unlist(value))
  }
  if (name %in% c("matrix", "rates")) return(do.call(rbind, lapply(value, simplified, "row")))
  value[] <- Map(simplified, value, if (is_record) names(value) else name)
  value
}

new_result <- function(pointer, class) {
  fields <- simplified(.Call(r_fields, pointer))
  tables <- .Call(r_tables, pointer)
  fields$results <- list2DF(if (length(tables) == 1) tables[[1]] else do.call(Map, c(c, tables)))
  structure(
    fields,
    class = c(class, "nullnet_result"), pointer = pointer,
    text = .Call(r_lazy_text, pointer, FALSE), saved = .Call(r_lazy_text, pointer, TRUE)
  )
}

# A result that was stored, or sent to another process, opens again from its text.
outcome_of <- function(x) {
  if (!inherits(x, c("nullnet_test", "nullnet_fit"))) fail("this needs a test or a fit")
  if (.Call(r_is_held, attr(x, "pointer"))) return(attr(x, "pointer"))
  type <- if (inherits(x, "nullnet_fit")) "saved_fit" else "saved_run"
  run("report", list(argument(type, attr(x, "saved"), text = "the result")), list())
}

print.nullnet_result <- function(x, ...) {
  cat(attr(x, "text"))
  invisible(x)
}

as.data.frame.nullnet_result <- function(x, ...) x$results

summary.nullnet_test <- function(object, ...) {
  object$results[c("null", "metric", "observed", "mean", "sd", "z", "p", "p_adjusted", "verdict")]
}

summary.nullnet_measurement <- function(object, ...) {
  stats::setNames(object$results$value, object$results$metric)
}

summary.nullnet_fit <- function(object, ...) {
  figures <- c("model", "method", "k", "log_likelihood", "evidence", "sizes", "matrix")
  Filter(length, unclass(object)[figures])
}

row_named <- function(x, metric, null) {
  rows <- x$results
  found <- which(rows$metric == metric & rows$null == null %or% rows$null)
  if (length(found) == 0) fail(sprintf("the test has no row '%s'", metric))
  found[1]
}

null_values <- function(x, metric = x$results$metric[1], null = NULL) {
  values <- .Call(r_null_values, outcome_of(x), row_named(x, metric, null))
  values %or% fail("the test has too many rows to have kept each sample's values")
}

write_report <- function(x, file, force = FALSE) {
  .Call(r_write_report, outcome_of(x), as_path(file), force)
  invisible(file)
}
