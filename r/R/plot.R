# Results in base graphics.

most_histograms <- 9
most_dots <- 30
observed_colour <- "#D55E00"

plot_null <- function(values, row, ...) {
  kept <- is.finite(values)
  weights <- attr(values, "log_weight") %or% numeric(length(values))
  bars <- graphics::hist(values[kept], plot = FALSE)
  bins <- cut(values[kept], bars$breaks, include.lowest = TRUE)
  shares <- tapply(exp(weights[kept] - max(weights)), bins, sum, default = 0)
  bars$counts <- as.vector(shares / sum(shares))
  settings <- list(
    main = sprintf("%s: p = %.2g", row$null, row$p), xlab = row$metric, ylab = "share of samples",
    xlim = range(bars$breaks, row$observed), col = "grey80", border = "white"
  )
  do.call(graphics::plot, c(list(bars), utils::modifyList(settings, list(...))))
  graphics::abline(v = row$observed, col = observed_colour, lwd = 2)
}

plot_strongest <- function(rows, ...) {
  rows <- rows[is.finite(rows$z), ]
  if (nrow(rows) == 0) fail("no row has a null distribution to plot")
  rows <- utils::tail(rows[order(abs(rows$z)), ], most_dots)
  labels <- if (length(unique(rows$null)) > 1) paste(rows$null, rows$metric) else rows$metric
  filled <- startsWith(rows$verdict, "significantly")
  graphics::dotchart(
    rows$z, labels,
    pch = ifelse(filled, 19, 1), xlim = range(0, rows$z), xlab = "z (filled if significant)", ...
  )
  graphics::abline(v = 0, col = "grey60")
}

plot.nullnet_test <- function(x, metrics = NULL, ...) {
  rows <- x$results
  is_wanted <- rows$metric %in% (metrics %or% rows$metric)
  chosen <- which(is_wanted & is.finite(rows$mean + rows$observed))
  outcome <- outcome_of(x)
  values <- if (length(chosen) <= most_histograms) {
    lapply(chosen, function(row) .Call(r_null_values, outcome, row))
  }
  if (length(values) == 0 || any(lengths(values) == 0)) {
    plot_strongest(rows[chosen, ], ...)
    return(invisible(x))
  }
  if (length(chosen) > 1) {
    before <- graphics::par(mfrow = grDevices::n2mfrow(length(chosen)))
    on.exit(graphics::par(before))
  }
  for (i in seq_along(chosen)) plot_null(values[[i]], rows[chosen[i], ], ...)
  invisible(x)
}

plot.nullnet_measurement <- function(x, ...) {
  values <- summary(x)
  if (length(values) > most_dots) {
    graphics::hist(values, main = NULL, xlab = "value", ...)
  } else {
    graphics::dotchart(rev(values), ...)
  }
  invisible(x)
}

plot.nullnet_fit <- function(x, ...) {
  if (!is.matrix(x[["matrix"]])) {
    if (x$k == 0) fail("there are no communities to plot")
    graphics::barplot(x$sizes, names.arg = seq_len(x$k) - 1, xlab = "community", ylab = "size", ...)
    return(invisible(x))
  }
  ends <- c(0, cumsum(x$sizes))
  graphics::image(
    ends, ends, t(x$matrix),
    ylim = rev(range(ends)), col = grDevices::hcl.colors(64, "Blues", rev = TRUE),
    xlab = "nodes, by block", ylab = "nodes, by block", ...
  )
  invisible(x)
}
