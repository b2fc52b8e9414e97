\name{nullnet_result}
\alias{nullnet_result}
\alias{null_values}
\alias{write_report}
\alias{print.nullnet_result}
\alias{as.data.frame.nullnet_result}
\alias{summary.nullnet_test}
\alias{summary.nullnet_fit}
\alias{summary.nullnet_measurement}
\alias{plot.nullnet_test}
\alias{plot.nullnet_fit}
\alias{plot.nullnet_measurement}
\title{Read, plot and report a result}
\description{
A test, a measurement or a fit is a list of the fields of the command's JSON, with its rows in
\code{results}. Each has \code{print}, \code{summary}, \code{plot} and \code{as.data.frame}, and can be kept with
\code{\link{saveRDS}}.
}
\usage{
\method{as.data.frame}{nullnet_result}(x, ...)

\method{summary}{nullnet_test}(object, ...)

\method{plot}{nullnet_test}(x, metrics = NULL, ...)

null_values(x, metric = x$results$metric[1], null = NULL)

write_report(x, file, force = FALSE)
}
\arguments{
  \item{x, object}{A result.}
  \item{metrics, metric}{Names of rows.}
  \item{null}{The name of a null model; by default, the first.}
  \item{file}{Where to write the page.}
  \item{force}{Whether to replace a file that is not a report.}
  \item{\dots}{For the plot.}
}
\value{
\code{as.data.frame} has the columns of the command's CSV, and \code{summary} the main ones. \code{plot} draws
each null distribution, or for many rows, the largest z. \code{null_values} gives one row's value in each
sample. \code{write_report} writes a test or a fit as one HTML page, with findings, methods and figures.
}
\examples{
g <- generate_network("blocks", sizes = c(20, 20), within = 0.4, between = 0.05, seed = 1)
result <- null_test(g, "clustering", seed = 1)
plot(result)
quantile(null_values(result))
write_report(result, tempfile(fileext = ".html"))
}
