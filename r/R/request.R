# R's values as the library's typed arguments, and running a command. The options come from the
# library's rows.

# As in nullnet_argument_type, nullnet_option_type and nullnet_option_trait.
argument_types <- c(
  truth = 0L, whole = 1L, real = 2L, text = 3L, path = 4L, numbers = 5L, graphon = 6L, table = 7L,
  graph = 8L, metric = 11L, saved_fit = 13L, saved_run = 14L
)
option_types <- c(flag = 0L, text = 6L, path = 7L)
list_trait <- 2L
unquoted_trait <- 8L

known_options <- new.env()

`%or%` <- function(value, otherwise) if (is.null(value)) otherwise else value

# The status is a nullnet_status.
fail <- function(message, status = 1L) {
  kinds <- c("bad_option", "bad_input", "too_large", "no_memory", "io_error", "cancelled")
  stop(errorCondition(message, class = paste0("nullnet_", c(kinds[status], "error"))))
}

refuse_input <- function(...) fail(paste0(...), 2L)

caution <- function(message, ...) warning(warningCondition(message, class = "nullnet_warning"))

options_of <- function(command) {
  if (is.null(known_options[[command]])) {
    rows <- as.list(.Call(r_options, command))
    names(rows) <- chartr("-", "_", vapply(rows, `[[`, "", "name"))
    known_options[[command]] <- rows
  }
  known_options[[command]]
}

is_reading <- function(options) {
  known <- options_of("convert")
  groups <- vapply(known, `[[`, "", "group")
  names(options) %in% names(known)[groups == known$format$group]
}

# 100000 stays so, where as.character would give 1e+05.
as_text <- function(values) {
  text <- as.character(values)
  if (is.double(values) && !is.object(values)) {
    whole <- which(values == round(values))
    text[whole] <- sprintf("%.0f", values[whole])
  }
  enc2utf8(text)
}

as_path <- function(path) enc2native(path.expand(path))

is_path <- function(value) is.character(value) && length(value) == 1 && is.null(dim(value))

# src/run.c counts on the value's being second.
argument <- function(type, value = NULL, ...) {
  structure(list(type = argument_types[[type]], value = value, ...), class = "argument")
}

# A vector, a matrix, or a list of two vectors.
numbers_argument <- function(values) {
  if (!is.list(values)) values <- if (is.matrix(values)) asplit(values, 1) else list(values)
  argument(
    "numbers", as.double(unlist(values)),
    rows = length(values), columns = length(values[[1]])
  )
}

as_argument <- function(value) {
  if (inherits(value, "argument")) {
    value
  } else if (is.character(value) || is.factor(value)) {
    argument("text", text = paste(as_text(value), collapse = ","))
  } else if (length(value) != 1 || is.list(value)) {
    numbers_argument(value)
  } else if (is.logical(value)) {
    argument("truth", value)
  } else {
    argument(if (value == round(value) && abs(value) <= 2^53) "whole" else "real", value)
  }
}

flag_arguments <- function(value, keyword) {
  if (!is.logical(value) || length(value) != 1) fail(paste(keyword, "is TRUE or FALSE"))
  if (value) list(as_argument(TRUE))
}

# A list takes each item in turn.
text_arguments <- function(option, value) {
  items <- if (bitwAnd(option$traits, list_trait)) as.list(value) else list(value)
  lapply(items, function(item) {
    if (is.function(item)) fail(paste(option$name, "cannot be a function"))
    as_argument(if (is.atomic(item)) as_text(item) else item)
  })
}

arguments_for <- function(option, value, keyword) {
  if (inherits(value, "argument")) return(list(value))
  if (is.function(value)) fail(paste(keyword, "cannot be a function"))
  if (anyNA(value)) fail(paste(keyword, "cannot be NA"))
  if (option$type == option_types[["flag"]]) return(flag_arguments(value, keyword))
  if (option$type == option_types[["path"]] && is_path(value)) {
    return(list(argument("text", text = as_path(value))))
  }
  if (option$type == option_types[["text"]]) return(text_arguments(option, value))
  list(as_argument(value))
}

request_arguments <- function(command, operands, options) {
  known <- options_of(command)
  keywords <- names(options) %or% character(length(options))
  keywords[keywords == "metrics"] <- "metric"
  arguments <- stats::setNames(operands, character(length(operands)))
  for (i in seq_along(options)) {
    if (!keywords[i] %in% names(known)) {
      fail(sprintf(
        "there is no option '%s'; choose from: %s", keywords[i], toString(sort(names(known)))
      ))
    }
    if (length(options[[i]]) == 0) next
    option <- known[[keywords[i]]]
    own <- arguments_for(option, options[[i]], keywords[i])
    arguments <- c(arguments, stats::setNames(as.list(own), rep(option$name, length(own))))
  }
  arguments
}

# The call as reports quote it. A page is passed on, so it gets no file's folders.
recipe <- function(name, command, first, options) {
  shown <- function(value) {
    if (is_path(value) && file.exists(value)) value <- basename(value)
    if (is.atomic(value) && length(value) <= 12) deparse1(as.vector(value)) else "..."
  }
  known <- options_of(command)
  is_quoted <- vapply(names(options), function(keyword) {
    !bitwAnd(known[[keyword]]$traits %or% 0L, unquoted_trait) && keyword != "progress"
  }, TRUE)
  options <- options[is_quoted & lengths(options) > 0]
  words <- sprintf("%s = %s", names(options), vapply(options, shown, ""))
  first <- if (is_path(first)) shown(first) else "x"
  enc2utf8(sprintf("nullnet::%s(%s)", name, toString(c(first, words))))
}

# It stays silent for a run's first second. Without arguments, it erases itself.
progress_line <- function() {
  began <- proc.time()[["elapsed"]]
  width <- 0
  function(stage = NULL, done = 0, total = 0) {
    if (if (is.null(stage)) width == 0 else proc.time()[["elapsed"]] - began < 1) return()
    line <- if (total > 0) sprintf("%s: %.0f of %.0f", stage, done, total) else stage %or% ""
    message("\r", formatC(line, width = -width), "\r", appendLF = FALSE)
    width <<- nchar(line)
  }
}

# Returns the pointer that holds the outcome. `files` are those that the operands were read from.
run <- function(command, operands, options, files = character(), call = "") {
  progress <- options[["progress"]] %or% (interactive() && !isTRUE(options[["quiet"]]))
  options[["progress"]] <- NULL
  if (isTRUE(progress)) {
    progress <- progress_line()
    on.exit(progress())
  }
  if (is.null(options[["seed"]]) && "seed" %in% names(options_of(command))) {
    options[["seed"]] <- sample.int(.Machine$integer.max, 1)
  }
  arguments <- request_arguments(command, operands, options)
  # R may be called from its own thread alone.
  if (any(vapply(arguments, function(own) is.function(own$value), TRUE))) {
    arguments <- c(arguments[names(arguments) != "threads"], list(threads = as_argument(1)))
  }
  .Call(r_run, command, arguments, call, files, if (is.function(progress)) progress)
}
