\name{null_test}
\alias{null_test}
\alias{measure}
\alias{nullnet}
\title{Test a network against a null model}
\description{
\code{null_test} finds which metrics are higher or lower than a null model makes them. \code{measure} computes them without a test.
}
\usage{
null_test(x, metrics = NULL, null = NULL, samples = NULL, seed = NULL, ...)

measure(x, metrics = NULL, ...)
}
\arguments{
  \item{x}{A network, of any type that \code{\link{read_network}} takes.}
  \item{metrics}{Names, such as \code{"clustering"}, \code{"path-length"} or \code{"nodf"}; or a function; or a named list of both. A wrong name gets the list. The default suits the network.}
  \item{null}{One or more names, such as \code{"degree"} (the default), \code{"gnm"} or \code{"margins"}.}
  \item{samples}{How many null networks to draw; 999 by default.}
  \item{seed}{A whole number. Without one, R draws it, so \code{\link{set.seed}} governs the run.}
  \item{\dots}{Any option of the command \code{nullnet test}, with \code{_} for \code{-}. A wrong name gets the list.}
}
\details{
A function gets each network in the type of \code{x}, with its nodes' attributes. It gets weights if the null model
keeps them, and no other attribute of the edges. It returns a number or a vector, of the same parts every time, and
\code{NA} where it is undefined. A run that has one uses one thread.

Some options take objects as well as paths:
\describe{
  \item{\code{sets}, \code{to_sets}}{A named list of sets, a table of set and node, igraph's communities, or the nodes of one set.}
  \item{\code{against}, \code{forbid}}{Any network.}
  \item{\code{coordinates}}{A matrix or a data frame, with a row for each node.}
}

\code{progress} is \code{TRUE}, \code{FALSE}, or a function of the stage, the steps done and their
total. By default an interactive session shows progress after a second. Results do not depend on
\code{threads}, which is all cores by default.

An error has the class \code{nullnet_error}, and one of \code{nullnet_bad_option},
\code{nullnet_bad_input}, \code{nullnet_too_large}, \code{nullnet_no_memory} and \code{nullnet_io_error}.
}
\value{
A \link[=nullnet_result]{result}.
}
\seealso{\code{\link{null_sample}}, \code{\link{null_contrast}}, and \code{vignette("vegan", "nullnet")}.}
\examples{
g <- generate_network("blocks", sizes = c(20, 20), within = 0.4, between = 0.05, seed = 1)
result <- null_test(g, c("clustering", "path-length"), seed = 1)
summary(result)
measure(g, "diameter")

# Is each block more tightly knit than nodes of like degree?
null_test(g, "set-edges", sets = split(g$nodes$name, g$nodes$block), seed = 1)

# Any function of a network is a metric.
largest_eigenvalue <- function(m) eigen(m, only.values = TRUE)$values[1]
null_test(as.matrix(g), largest_eigenvalue, samples = 99, seed = 1)
}
